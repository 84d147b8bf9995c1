"""Text that is nearly CSV: what a board prints to its serial port, and Weka's ARFF."""

import re
from collections import Counter

from ..messages import InputError
from .limits import SOME_ROWS, SOME_TEXT
from .rows import Rows

ARFF_HEAD = 1_000_000  # Characters. They hold the widest table's attributes, each with a long comment.
_MONITOR_TIME = re.compile(r"(?m)^\d\d:\d\d:\d\d[.:]\d{3} -> ")  # the Arduino IDE's "Toggle Timestamp"
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_NAME = r"[^\W\d][\w.()/%°²-]*"
_NAMED_CELL = re.compile(rf"\s*({_NAME})[:=](?!//)(.*)")
_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)""")


def as_csv(text: str) -> str:
    """The same lines at the same line numbers, without what only wraps the table."""
    if data := re.search(r"(?im)^[ \t]*@data\b.*", text[:ARFF_HEAD]):
        return _from_arff(text[: data.start()], text[data.end() :])
    if " -> " in text[:SOME_TEXT]:
        text = _MONITOR_TIME.sub("", text)
    text = _TERMINAL_COLOUR.sub("", text)
    lines = text[:SOME_TEXT].split("\n")
    if 2 * sum(len(re.findall(rf"{_NAME} ?[:=] ?-?\d", line)) > 1 for line in lines) > len(lines):
        text = re.sub(r" ?([:=]) *", r"\1", text)  # So that `ax: 0.09` stays one cell.
    return text


def _from_arff(head: str, data: str) -> str:
    if re.search(r"(?m)^\s*\{", data[:SOME_TEXT]):
        raise InputError("tables.sparse_arff")
    names = ",".join(_ATTRIBUTE.findall(head))
    table = "\n" * head.count("\n") + names + re.sub(r"(?m)^[ \t]*%.*", "", data)
    return re.sub(r"'((?:[^'\\\n]|\\.)*)'", lambda quoted: '"' + quoted[1].replace('"', '""') + '"', table)


def with_names_on_top(rows: Rows) -> Rows:
    """The Serial Plotter's rows name each value, as in `ax:0.09,ay:0.20`. Those names become a header."""

    def names(row: list[str]) -> tuple[str, ...]:
        return tuple(named[1] if (named := _NAMED_CELL.fullmatch(cell)) else "" for cell in row)

    sample = rows.cells[:SOME_ROWS]
    usual, count = Counter(map(names, sample)).most_common(1)[0] if sample else ((), 0)
    if len(set(usual) - {""}) < 2 or 2 * count <= len(sample):
        return rows
    # Any other line, such as a greeting or one cut short, becomes a remark.
    cells = [
        [cell.strip()[len(name) + bool(name) :] for cell, name in zip(row, usual, strict=True)]
        if names(row) == usual
        else [" ".join(row)]
        for row in rows.cells
    ]
    return Rows([list(usual), *cells], [rows.lines[0], *rows.lines], rows.separator)
