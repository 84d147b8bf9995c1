"""The hand-ins that an instructor drops, CSVs of kept runs, and zips of them. One bad file stops no other."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from ..experiment.kept_runs import read_runs
from ..messages import InputError, Message
from ..tables import read_sheet
from ..tables.limits import MEGABYTE
from .hand_in import Work, digest, read_hand_in

LARGEST_FILE, LARGEST_DROP = 2 * MEGABYTE, 200 * MEGABYTE
MOST_FILES, MOST_KEPT_RUNS = 2000, 100
DEEPEST = 2  # Moodle's archive may hold a student's own
RUNS_ONLY = ""  # the one "task" of a CSV

# How "Download all submissions" names a student's files, and text that was typed into the LMS.
MOODLE = re.compile(r"(?:^|/)([^/]+?)_(\d+)_assignsubmission_")
CANVAS = re.compile(r"(?:^|/)([^\W_A-Z]+)_(?:LATE_)?(\d+)_\d+_[^/]*(?:$|\.(?i:zip)/)")  # never a folder
TYPED_IN = re.compile(r"_assignsubmission_onlinetext|_\d+_(text|link)\.html$")


class Sender(NamedTuple):
    """Who handed a file in, by the LMS's word."""

    name: str
    number: str  # Moodle's for this participant in this assignment, or Canvas's for this user
    download: str  # the archive and folder that the LMS made; empty for a file that was dropped alone

    def __str__(self) -> str:
        return f"{self.name}_{self.number}"


@dataclass
class Item:
    file: str
    sender: Sender | None = None
    work: Work = field(default_factory=dict)
    refusal: Message | None = None
    digest: str = ""  # of a file that cannot be read

    @property
    def is_edited(self) -> bool:
        return bool(self.work.get("edited"))


def sender_of(file: str, archive: str = "") -> Sender | None:
    """Canvas's names are so plain that they count only inside a zip or a folder."""
    file = unicodedata.normalize("NFC", file)  # a Mac takes the accents off a folder's letters
    named = MOODLE.search(file) or (CANVAS.search(file) if archive or "/" in file else None)
    return Sender(named[1], named[2], archive + file[: named.start()]) if named else None


def read_items(name: str, data: bytes) -> Iterator[Item]:
    """What one dropped file holds."""
    archive = digest(data) if name.lower().endswith(".zip") else ""
    for file, content in _unpacked(name, data, DEEPEST):
        if TYPED_IN.search(file):
            continue
        sender = sender_of(file, archive)
        if isinstance(content, Message):
            yield Item(file, sender, refusal=content)
            continue
        try:
            yield Item(file, sender, read_work(content))
        except InputError as error:
            yield Item(file, sender, refusal=error.message, digest=digest(content))


def _too_large() -> Message:
    return Message("class.refused.too_large", {"limit": LARGEST_FILE // MEGABYTE})


def _unpacked(name: str, data: bytes, depth: int) -> Iterator[tuple[str, bytes | Message]]:
    if not (depth and name.lower().endswith(".zip")):
        yield name, data if len(data) <= LARGEST_FILE else _too_large()
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile, ValueError, NotImplementedError:
        yield name, Message("class.refused.damaged", {})
        return
    for member in archive.infolist():
        path = PurePosixPath(member.filename)
        if member.is_dir() or path.name.startswith(".") or "__MACOSX" in path.parts:
            continue
        shown = (
            member.filename if depth == DEEPEST and not MOODLE.search(name) else f"{name}/{member.filename}"
        )
        is_download = depth == DEEPEST and path.suffix.lower() == ".zip" and not MOODLE.search(shown)
        limit = LARGEST_DROP // 4 if is_download else LARGEST_FILE  # a student's own zip is small
        try:
            with archive.open(member) as file:
                content = file.read(limit + 1)  # whatever size the archive states
        except zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError:
            yield shown, Message("class.refused.damaged", {})
        else:
            yield from _unpacked(shown, content, depth - 1 if len(content) <= limit else 0)


def read_work(data: bytes) -> Work:
    """A hand-in, or a CSV of kept runs as work without a student."""
    if len(data) > LARGEST_FILE:
        raise InputError("class.refused.too_large", limit=LARGEST_FILE // MEGABYTE)
    if b"<html" in data[:2000].lower():
        return read_hand_in(data.decode(errors="replace"))
    try:
        runs = read_runs(read_sheet(data))
    except InputError as error:
        if error.message.key.startswith("class."):
            raise
        runs = None
    if runs is None:
        raise InputError("class.refused.workbook" if data.startswith(b"PK") else "class.refused.not_hand_in")
    if len(runs) > MOST_KEPT_RUNS:
        raise InputError("class.refused.too_many_runs", limit=MOST_KEPT_RUNS)
    nobody = dict.fromkeys(("student", "typed", "name", "saved"), "")
    return nobody | {"edited": False, "tasks": {RUNS_ONLY: {"runs": runs}}}
