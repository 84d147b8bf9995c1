"""Find the table among a file's rows: titles, header and units above it, totals and notes below."""

from collections import Counter

from ..messages import InputError, Message
from .errors import Ambiguous, excerpt, lines_note
from .limits import MAX_MARGIN, SOME_CELLS, SOME_COLUMNS, SOME_ROWS
from .numbers import is_number
from .rows import Rows, check_size
from .words import CLASS, ID, LABEL, MISSING, NO_NUMBER, TARGET, TOTAL, UNIT, fold, words

Row = list[str]
TOTAL_WORDS = 3  # A total says so this early, as in "Whole class average".


class Pattern:
    """What a row of data looks like, learnt from a sample of the rows."""

    def __init__(self, rows: list[Row], ragged: bool) -> None:
        sample = rows[:: 1 + len(rows) // SOME_ROWS]
        widths = Counter(len(row) for row in reversed(sample) if len(row) > 1)
        self.width = max(widths) if ragged and widths else max(widths, key=widths.__getitem__, default=1)
        self.sample = [row for row in sample if len(row) > 1] or sample
        self.filled = sorted(map(_filled, self.sample))[len(self.sample) // 2]
        self.numeric: dict[int, bool] = {}  # For each column of numbers, whether they carry a unit.
        self.repeated: dict[int, set[str]] = {}  # For each column of categories, its values.
        # The columns at both ends of a wide table say enough.
        for at in (at for at in range(self.width) if not SOME_COLUMNS <= at < self.width - SOME_COLUMNS):
            cells = [row[at].strip() for row in self.sample if at < len(row)]
            few = [cell for cell in cells[1:] if cell not in NO_NUMBER]
            few = few[:: -1 - len(few) // SOME_CELLS]
            if few and 2 * sum(is_number(cell, with_unit=True) for cell in few) >= len(few):
                self.numeric[at] = not any(map(is_number, few))
            elif 2 * len(set(cells)) <= len(cells) + 1:
                counts = Counter(row[at].strip().casefold() for row in rows if at < len(row))
                self.repeated[at] = {cell for cell, count in counts.items() if count > 1}

    def votes(self, row: Row) -> tuple[list[bool], list[bool]]:
        """Whether each cell suits its column, for the columns of numbers and those of categories."""
        cells = [cell.strip() for cell in row] + [""] * (self.width - len(row))
        return (
            [is_number(cells[at], unit) for at, unit in self.numeric.items() if cells[at] not in NO_NUMBER],
            [cells[at].casefold() in seen for at, seen in self.repeated.items() if cells[at] not in MISSING],
        )

    def is_sparse(self, row: Row) -> bool:
        return 2 * _filled(row) <= self.filled

    def is_data(self, row: Row) -> bool:
        numbers, categories = self.votes(row)
        votes = numbers + categories
        if self.is_sparse(row):
            return len(row) > 1 and bool(votes) and all(votes)
        if numbers and not any(numbers):
            return False
        return 2 * sum(votes) >= len(votes) > 0

    def is_footer(self, row: Row) -> bool:
        numbers, categories = self.votes(row)
        at, first = next((at, cell.strip()) for at, cell in enumerate(row) if cell.strip())
        if not TOTAL.isdisjoint(words(first)[:TOTAL_WORDS]) and first.casefold() not in self.repeated.get(
            at, ()
        ):
            return at in self.numeric or not any(categories)
        if self.is_sparse(row) or len(row) != self.width:
            return not self.is_data(row)
        return bool(numbers) and not any(numbers + categories)


def find_layout(source: Rows, header: bool | None, narrow: bool) -> tuple[Row | None, Rows, list[Message]]:
    """The header if there is one, the rows of data at one width, and notes on the other rows."""
    rows, lines = source.cells, source.lines
    if not rows:
        raise InputError("tables.empty")
    pattern = Pattern(rows, ragged=source.separator is None)
    if pattern.width < 2 and not (narrow and pattern.numeric):
        raise InputError("tables.one_column", line=lines[0], text=excerpt(" ".join(rows[0]).strip()))
    named, start = _find_top(source, pattern, header)
    end = len(rows)
    while end > max(start, len(rows) - MAX_MARGIN) and pattern.is_footer(rows[end - 1]):
        end -= 1

    # Joined files repeat their header, and a lone cell among wide rows is a remark.
    top = None if named is None else rows[named]
    inside = [at for at in range(start, end) if rows[at] != top and (len(rows[at]) > 1 or pattern.width <= 2)]
    if not inside:
        raise InputError("tables.no_rows")
    skipped = sorted(set(range(len(rows))) - {named, *inside})

    body = Rows([rows[at] for at in inside], [lines[at] for at in inside], source.separator)
    names = None if named is None else _names(rows[named], lines[named], body, pattern.width)
    width = max(pattern.width, len(names or ()))
    if source.separator is None:
        width = max(width, *map(len, body.cells))
    check_size(len(inside), len(inside) * width)
    short = _square(body, width, pattern.width)
    notes = lines_note("tables.note.skipped", [lines[at] for at in skipped])
    notes += lines_note("tables.note.short", short)
    return names and names + [""] * (width - len(names)), body, notes


def _find_top(source: Rows, pattern: Pattern, header: bool | None) -> tuple[int | None, int]:
    """The header's index, if there is one, and that of the first row of data."""
    rows = source.cells[:MAX_MARGIN]
    full = [at for at, row in enumerate(rows) if not pattern.is_sparse(row)] or [0]
    data = [at for at in full if pattern.is_data(rows[at])]
    flawless = (at for at in data if all(map(all, pattern.votes(rows[at]))))
    start = next(flawless, data[0] if data else full[0] + 1)
    above = [at for at in full if at < start and at not in data]
    named = None
    if above:
        # Names differ from each other; group titles above them and units below them do not.
        named = max(reversed(above), key=lambda at: _name_count(rows[at], pattern.width))
    elif data and (header or (header is None and _is_header(source, data[0], pattern))):
        named = data[0]
    if named is None:
        return None, next((at for at, row in enumerate(rows) if pattern.is_data(row)), 0)
    if header is False:
        return None, named if len(rows[named]) == pattern.width else start
    # Data begins at the first row with any cell that suits its column.
    below = (at for at in range(named + 1, start) if any(map(any, pattern.votes(rows[at]))))
    return named, next(below, max(start, named + 1))


def _name_count(row: Row, width: int) -> tuple[bool, int]:
    names = {cell.strip() for cell in row}
    fits = width - 1 <= len(row) and _extent(row) <= width + (row[0] == "#")
    return fits, sum(len(name) == 1 or not UNIT.fullmatch(name) for name in names if name)


def _is_header(source: Rows, at: int, pattern: Pattern) -> bool:
    """Decide about a first row that is mostly like data. Names can be numbers: `0,1,2,target`."""
    row = [cell.strip() for cell in source.cells[at]]
    numbers, categories = pattern.votes(row)
    if categories and 2 * sum(categories) > len(categories):
        return False
    digits = [cell for cell in row if is_number(cell)]
    counting = len(digits) > 1 and any(
        digits == [str(n + first) for n in range(len(digits))] for first in (0, 1)
    )
    if all(numbers) and not categories and not (counting and len(digits) > 2):
        return False
    if any(fold(cell) in TARGET | CLASS | ID or (counting and fold(cell) in LABEL) for cell in row):
        return True
    if counting and any("." in cell or "," in cell for cell in pattern.sample[-1]):
        return True
    if any(categories) and numbers and all(numbers):
        return False
    options = [(True, Message("tables.option.header", {})), (False, Message("tables.option.no_header", {}))]
    raise Ambiguous(
        "tables.ask.header", "header", options, line=source.lines[at], text=excerpt(" | ".join(row))
    )


def _names(row: Row, line: int, body: Rows, width: int) -> Row:
    names = [" ".join(cell.split()) for cell in row]
    if names[0] == "#" and len(names) == width + 1:  # NumPy writes its header as a comment.
        del names[0]
    names[0] = names[0].removeprefix("# ")
    needed = min(map(_extent, body.cells[:MAX_MARGIN]))
    if len(names) == width - 1 < needed and len({row[0] for row in body.cells}) == len(body.cells):
        return ["", *names]  # R gives its row names no heading.
    too_many = body.separator == " " and len(names) > width
    if too_many or (len(names) < needed and body.separator is not None):
        raise InputError("tables.header_width", line=line, names=len(names), cells=width)
    return names


def _square(body: Rows, width: int, usual: int) -> list[int]:
    """Bring every row to one width. Returns the lines that were cut short."""
    short = []
    for at in [at for at, row in enumerate(body.cells) if len(row) != width]:
        row = body.cells[at]
        if body.separator == "\t" and len(row) > width and _filled(row) == usual:
            row = [cell for cell in row if cell.strip()]  # Tabs doubled to line the columns up.
        # Between aligned columns, nothing shows which cell is the absent one.
        if _extent(row) > width or (body.separator == " " and len(row) < usual):
            key = "tables.long_row" if len(row) > width else "tables.short_row"
            raise InputError(key, line=body.lines[at], cells=_extent(row), expected=width)
        if len(row) < usual and body.separator is not None:
            short.append(body.lines[at])
        body.cells[at] = row[:width] + [""] * (width - len(row))
    return short


def _filled(row: Row) -> int:
    return sum(map(bool, map(str.strip, row)))


def _extent(row: Row) -> int:
    """The width without the empty cells at the end."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1].strip()), 0)
