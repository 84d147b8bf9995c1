"""Split a text file into rows, finding out what separates its cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..messages import InputError, Message
from .errors import Ambiguous
from .formats import as_csv, with_names_on_top
from .limits import MAX_BYTES, SOME_COLUMNS, SOME_ROWS, SOME_TEXT
from .numbers import LONG, is_number
from .rows import Rows, collect
from .words import is_date

# Aligned columns. A wide gap is a tab or several spaces, which lets a cell hold single spaces.
WIDE_GAP, ANY_GAP = "  ", " "
SEPARATORS = ("\t", ";", ",", "|", WIDE_GAP, ANY_GAP)  # The earlier wins a tie.
# How likely a cell is to be one: with another separator, two numbers, a number first, or a comma and a space.
HARDLY, UNLIKELY, PERHAPS, LIKELY = 0.1, 0.2, 0.5, 0.9
JUDGED = 8  # Rows whose cells are judged so: the sample's last, which are past any titles.
WIDE_LINE = 1000  # Characters. Of wider lines, fewer show the separator as well.
NAME_WORDS, DATE_WORDS = 2, 4  # The most in one cell, as in `light (lux)` and `26 Mar 2024 14:05`.
SPACES_FIT = 0.85  # Single spaces are common inside cells, so they separate only where nothing else does.

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1254": "Windows-1254",
    "cp857": "DOS 857",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1256": "Windows-1256",
}


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    import chardet

    if encoding is None:
        known = ["utf-8", "utf-8-sig", "utf-16", "cp1254", "cp1252", "cp857"]
        found = chardet.detect(data, include_encodings=known, no_match_encoding="utf-8", max_bytes=MAX_BYTES)
        if found["encoding"] is None:
            picture = (found["mime_type"] or "").startswith("image/")
            raise InputError("tables.picture" if picture else "tables.not_text")
        encoding = codecs.lookup(found["encoding"]).name
        # A short Turkish table can pass for Western European. Only Icelandic's letters differ in the two.
        encoding = {"cp1252": "cp1254", "utf-8-sig": "utf-8"}.get(encoding, encoding)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        options = [(name, Message("tables.option.encoding", {"name": ENCODINGS[name]})) for name in ENCODINGS]
        line = data.count(b"\n", 0, error.start) + 1
        raise Ambiguous("tables.encoding", "encoding", options, line=line) from None
    return text, "utf-8" if len(text) == len(data) and text.isascii() else encoding


def split_text(text: str) -> Rows:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    for invisible in "\0\x1a\u200b\ufeff":
        text = text.replace(invisible, "")
    if not text.strip(" \t\n,;"):
        raise InputError("tables.empty")
    if re.match(r'\s*(<[!?]|<html|<table|(\[\s*)?\{\s*"|\[\s*\[|\{\\rtf)', text[:SOME_TEXT], re.I):
        raise InputError("tables.markup")
    text = as_csv(text)
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text, re.I):  # Excel's hint.
        text = text[declared.end() :]
    head = text[: SOME_ROWS * WIDE_LINE].split("\n", SOME_ROWS)[:SOME_ROWS]
    sample = "\n".join([line for line in head if not line.startswith(("#", "%"))] or head)
    if re.match(r"[^\d,;\s][^,;\t\n]*(\n-?\d+(,\d+)?)+\s*$", sample) and len(head[0].split()) <= NAME_WORDS:
        return collect(_split(text, ";"), ";")  # One name, over numbers with a decimal comma.
    separator = max(SEPARATORS, key=lambda separator: _fit(sample, separator))
    return with_names_on_top(collect(_split(text, separator), separator[0]))


def _fit(sample: str, separator: str) -> float:
    """From 0 to 1: how far this separator gives rows of one width, with cells that need no more splitting."""
    rows: list[list[str]] = []
    with suppress(InputError):  # The sample may end inside quotes.
        rows.extend(row for _, row in _split(sample, separator) if any(map(str.strip, row)))
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    if not wide:
        return 0
    width, count = Counter(map(len, wide)).most_common(1)[0]
    typical = [row for row in wide if len(row) == width]
    cells = [cell.strip() for row in typical[-JUDGED:] for cell in row[:SOME_COLUMNS]]
    # Rows of another width count for half: a table may leave out its empty last cells.
    even = (count + len(wide)) / (2 * len(rows))
    whole = sum(_whole(cell, separator) for cell in cells) / len(cells)
    return even * whole * (SPACES_FIT if separator == ANY_GAP else 1)


def _whole(cell: str, separator: str) -> float:
    """From 0 to 1: how much this looks like exactly one cell."""
    if is_number(cell) and not (separator == "," and " " in cell):
        return 1
    if any(mark in cell for mark in '\t;|"' if mark != separator):
        return HARDLY
    if sum(map(is_number, parts := cell[:LONG].split())) > 1 and not (
        len(parts) <= DATE_WORDS and is_date(cell)
    ):
        return UNLIKELY
    if separator == ",":
        return PERHAPS if re.match(r"\d+ ", cell) else 1  # Half of a decimal, then the next cell.
    if "," in cell:
        return LIKELY if ", " in cell else UNLIKELY
    return 1


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines: Iterator[str] = io.StringIO(text)
    if separator in (WIDE_GAP, ANY_GAP):
        gap, separator = re.compile(r"\t[ \t]*| [ \t]+"), "\t" if separator == WIDE_GAP else " "
        lines = (gap.sub(separator, line.strip()) for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    source, passed = io.StringIO(text if '"' in text else ""), 0
    line = 1
    try:
        for row in reader:
            if reader.line_num > line:
                # A quoted cell may hold line breaks, but a stray quote would swallow rows unnoticed.
                span = "".join(islice(source, line - 1 - passed, reader.line_num - passed))
                passed = reader.line_num
                list(csv.reader([span], delimiter=separator, skipinitialspace=True, strict=True))
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise InputError("tables.open_quote", line=line) from None
