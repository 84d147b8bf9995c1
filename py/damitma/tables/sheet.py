"""From bytes to columns: everything that does not depend on which column is the label."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from ..messages import InputError, Message
from .column import Column
from .decimals import settle
from .errors import first_few, lines_note
from .layout import Row, find_layout
from .limits import MAX_BYTES, MEGABYTE
from .rows import Line, Rows
from .summaries import summary_rows
from .text import decode, split_text


class Body(NamedTuple):
    columns: Sequence[Column]
    notes: Sequence[Message]
    named: Column | None = None  # Among several files, the last column: the class that each row's file names.
    files: Column | None = None  # And each row's file itself.


@dataclass
class Sheet:
    """A file's rows. `name` and `names` are a workbook's chosen sheet and all its sheets."""

    rows: Rows
    name: str | None = None
    names: tuple[str, ...] = ()
    encoding: str | None = None  # Of a text file.
    _last: tuple[object, Body] | None = field(default=None, repr=False)

    def body(self, header: bool | None = None, decimal: str | None = None, narrow: bool = False) -> Body:
        """The columns, cached so that another label costs little. `narrow` lets one column be enough."""
        if self._last is not None and self._last[0] == (header, decimal, narrow):
            return self._last[1]
        headings, (rows, lines, separator), notes = find_layout(self.rows, header, narrow)
        cells = (list(map(itemgetter(at), rows)) for at in range(len(rows[0])))
        columns = to_columns(headings, cells, lines, decimal, separator)
        if (summaries := summary_rows(columns)).any():
            notes += lines_note("tables.note.summaries", list(compress(lines, summaries)))
            cells = (list(compress(column.cells, ~summaries)) for column in columns)
            columns = to_columns(headings, cells, list(compress(lines, ~summaries)), decimal, separator)
        if others := [name for name in self.names if name != self.name]:
            notes.insert(0, Message("tables.note.sheet", {"sheet": self.name, "others": first_few(others)}))
        self._last = (header, decimal, narrow), Body(columns, notes)
        return self._last[1]


def to_columns(
    names: Row | None, cells: Iterable[Row], lines: Sequence[Line], decimal: str | None, separator: str | None
) -> list[Column]:
    """`cells` has a list for each column."""
    columns: list[Column] = []
    taken: set[str] = set()
    for position, own in enumerate(cells, 1):
        heading = unicodedata.normalize("NFC", names[position - 1]) if names else None
        name = heading or str(position)
        while name in taken:
            name += f" ({position})"
        taken.add(name)
        columns.append(Column.of(position, heading, name, own, lines))
    while len(columns) > 1 and not columns[-1].heading and not any(columns[-1].values):
        columns.pop()  # A separator at the end of each line.
    settle(columns, decimal, separator)
    return columns


def read_sheet(data: bytes, sheet: str | None = None, encoding: str | None = None) -> Sheet:
    """Parse a text file, or one sheet of a workbook. The bytes tell which it is, whatever the file's name."""
    if len(data) > MAX_BYTES:
        raise InputError("tables.too_large", limit=MAX_BYTES // MEGABYTE)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("tables.old_workbook")
    if data.startswith(b"PK\x03\x04"):
        from .workbook import read_workbook

        found = Sheet(*read_workbook(data, sheet))
    else:
        text, encoding = decode(data, encoding)
        found = Sheet(split_text(text), encoding=encoding)
    if found.rows.cells and all(len(row) == 1 for row in found.rows.cells):
        # Excel puts whole lines into column A when it expects another separator, and saves them so.
        found.rows = split_text("\n".join(row[0] for row in found.rows.cells))
    return found


def read_cells(data: bytes) -> dict[str, Column]:
    """Any table's columns by name, each with its `cells` and `numbers`. No label is looked for."""
    return {column.name: column for column in read_sheet(data).body().columns}
