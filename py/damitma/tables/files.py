"""One or several files as one table."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from ..messages import InputError, Message
from .choices import AUTOMATIC, Choices
from .column import Column
from .errors import Ambiguous, first_few, within
from .layout import Row
from .limits import MAX_BYTES, MEGABYTE
from .rows import check_size
from .sheet import Body, Sheet, read_sheet, to_columns
from .table import Table, from_body, to_table
from .takes import classes_of, tables_among
from .words import fold

FILE_COLUMN = "(file)"


class Files:
    """Files, each a name and its bytes. Other choices mostly need no second parse."""

    def __init__(self, files: Iterable[tuple[str, bytes]]) -> None:
        self.files = list(files)
        if sum(len(data) for _, data in self.files) > MAX_BYTES:
            raise InputError("tables.too_large", limit=MAX_BYTES // MEGABYTE)
        self._readers = [lru_cache(1)(partial(read_sheet, data)) for _, data in self.files]

    @staticmethod
    def at(paths: Iterable[Path]) -> Files:
        """A folder stands for the tables in it. Each file is named from the folder that they all share."""

        def start(path: Path) -> bytes:
            with path.open("rb") as file:
                return file.read(MAX_BYTES + 1)  # enough to refuse a file that is too large

        found: list[Path] = []
        for path in paths:
            inside = tables_among(sorted(each.relative_to(path).as_posix() for each in path.rglob("*")))
            if path.is_dir() and not inside:
                raise InputError("tables.no_tables", name=str(path))
            found += [path / each for each in inside] or [path]
        top = os.path.commonpath([path.parent.resolve() for path in found])
        return Files(((p.parent.resolve() / p.name).relative_to(top).as_posix(), start(p)) for p in found)

    def sheet(self, at: int = 0, choices: Choices = AUTOMATIC) -> Sheet:
        return self._readers[at](choices.sheet, choices.encoding)

    def table(self, choices: Choices = AUTOMATIC) -> Table:
        return self._joined(choices) if len(self.files) > 1 else self._usable_sheet(choices)

    def _usable_sheet(self, choices: Choices) -> Table:
        sheet = self.sheet(0, choices)
        try:
            return to_table(sheet, choices)
        except InputError as error:
            others = [name for name in sheet.names if name != sheet.name]
            if not others:
                raise
            if choices.sheet is None and not isinstance(error, Ambiguous):
                for name in others:
                    with suppress(InputError):
                        return self._usable_sheet(replace(choices, sheet=name))
            raise within(error, "tables.in_sheet", sheet=sheet.name, others=others) from None

    def _joined(self, choices: Choices) -> Table:
        classes = choices.classes or classes_of([name for name, _ in self.files])
        if len(classes) != len(self.files) or not "".join(classes).strip():
            raise Ambiguous("tables.class_count", "classes", count=len(self.files))
        used = [at for at, each in enumerate(classes) if each.strip()]
        names, bodies = [self.files[at][0] for at in used], [self._body(at, choices) for at in used]
        notes = [Message("tables.note.joined", {"count": len(used), "files": first_few(names)})]
        lines: list[str] = []
        for name, body in zip(names, bodies, strict=True):
            lines += [f"{name}:{line}" for line in body.columns[0].lines]
            notes += [Message("tables.in_file", {"file": name, "cause": note}) for note in body.notes]
        check_size(len(lines), len(lines) * len(bodies[0].columns))

        # The cells are read again as one column, since one file may settle another's decimal mark.
        headings, parts = _aligned(names, [body.columns for body in bodies])
        cells = ([cell for part in same for cell in part.cells] for same in zip(*parts, strict=True))
        sheet = self.sheet(used[0], choices)
        columns = to_columns(headings, cells, lines, choices.decimal, sheet.rows.separator)
        whose = [at for at, part in zip(used, parts, strict=True) for _ in part[0].lines]
        named = Column.of(len(columns) + 1, None, FILE_COLUMN, [classes[at] for at in whose], lines)
        files = Column.of(len(columns) + 1, None, FILE_COLUMN, list(map(str, whose)), lines)
        return from_body(Body([*columns, named], notes, named, files), sheet, choices)

    def _body(self, at: int, choices: Choices) -> Body:
        try:
            return self.sheet(at, choices).body(choices.header, choices.decimal, narrow=True)
        except InputError as error:
            raise within(error, "tables.in_file", file=self.files[at][0]) from None


def _aligned(names: list[str], files: list[Sequence[Column]]) -> tuple[Row | None, list[Sequence[Column]]]:
    """The first header, and each file's columns in its order: by name, or by place if they have none."""
    first = next((at for at, columns in enumerate(files) if columns[0].heading is not None), 0)
    model, aligned = files[first], []
    for name, columns in zip(names, files, strict=True):
        own, wanted = ([fold(column.name) for column in each] for each in (columns, model))
        if own == wanted or (columns[0].heading is None and len(own) == len(wanted)):
            aligned.append(columns)
        elif sorted(own) == sorted(wanted) and len(set(own)) == len(own):
            aligned.append([columns[own.index(each)] for each in wanted])
        else:
            found, expected = (first_few([column.name for column in each]) for each in (columns, model))
            error = InputError("tables.unlike_files", found=found, other=names[first], expected=expected)
            raise within(error, "tables.in_file", file=name)
    return None if model[0].heading is None else [column.heading or "" for column in model], aligned


def read_table(data: bytes, choices: Choices = AUTOMATIC) -> Table:
    return Files([("", data)]).table(choices)


def read_file(path: Path, choices: Choices = AUTOMATIC) -> Table:
    return Files.at([path]).table(choices)
