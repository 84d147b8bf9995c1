"""One column of the file. A cell that repeats is stored and read once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Labels, Mask
from .categories import Categories, group
from .limits import MAX_CLASSES, SOME_CELLS
from .numbers import Readings, is_number, read_numbers
from .rows import Line
from .words import ID, MISSING, NO_NUMBER, fold, id_word, is_date, words

FEW = 12  # So few different numbers may be codes rather than measurements.
FEWEST = 3  # So few different cells may be classes even in a table too short to repeat them.
MOST_SPELLINGS = 20 * MAX_CLASSES  # A column with more is not worth grouping.
SPARSE = 0.25  # A column with fewer of its cells filled would be mostly made up.
SERIAL = 500_000  # Different whole numbers this large, first in a file without a header, are serial numbers.
NUMBERS_PER_WORD = 4  # With so many numbers for each word, the words are slips and no categories.
RECURS = 3  # A text that comes this often is an answer, where a rarer one is a remark or a gap.
FREQUENT = 0.1  # `NA` in this share of the labels, or half as common as the mean class, is a class.
DENSE = 0.8  # Row numbers fill this much of their range, even after some rows were deleted.
PROBED, DISTINCT = 2000, 0.9  # If so many cells differ in this share, storing each once gains nothing.


class ColumnInfo(NamedTuple):
    """What a menu needs to know about a column of the file."""

    position: int  # From 1.
    name: str
    kind: str  # number, category, text, date, constant or empty
    role: str  # label, feature, teacher or left_out
    can_be_label: bool
    can_be_feature: bool
    can_be_groups: bool


@dataclass(eq=False)
class Column:
    position: int  # From 1.
    heading: str | None  # None when the file has no header.
    name: str  # Never empty, and no other column has it.
    values: list[str]  # The cells, as a rule without repeats.
    codes: Labels  # For each row, its index into `values`.
    lines: Sequence[Line]  # For each row, where the file has it.
    gaps: Mask  # For each value, whether it stands for a missing number.
    readings: Readings  # For each value.
    decimal: str | None = None  # None while nothing has shown which mark it is.

    @classmethod
    def of(
        cls, position: int, heading: str | None, name: str, cells: Sequence[str], lines: Sequence[Line]
    ) -> Column:
        distinct, codes = _factorise(cells)
        values = list(map(str.strip, distinct))
        if "\n" in "".join(values):
            values = [value.replace("\n", " ") for value in values]
        gaps = np.fromiter(map(NO_NUMBER.__contains__, values), np.bool_, len(values))
        present = list(compress(values, (~gaps).tolist()))
        readings = Readings(np.full(len(values), np.nan), np.full(len(values), np.nan))
        if any(is_number(value, with_unit=True) for value in present[:: 1 + len(present) // MAX_CLASSES]):
            readings.point[~gaps], readings.comma[~gaps] = read_numbers(present)
        return cls(position, heading, name, values, codes, lines, gaps, readings)

    def cell(self, row: int) -> str:
        return self.values[self.codes[row]]

    @property
    def cells(self) -> list[str]:
        return list(map(self.values.__getitem__, self.codes.tolist()))

    @cached_property
    def numbers(self) -> Array:
        """For each row, its number or NaN."""
        return self._value_numbers[self.codes]

    @cached_property
    def strays(self) -> Mask:
        """The rows that hold neither a number nor a gap."""
        return np.isnan(self.numbers) & ~self.gaps[self.codes]

    @cached_property
    def is_numeric(self) -> bool:
        numbers, strays = int(np.count_nonzero(np.isfinite(self.numbers))), self.codes[self.strays]
        if len(strays) and len(self.values) <= FEW and np.bincount(strays).max() > 1:
            return False  # 0, 1, 2, 3+
        return numbers > 0 and numbers >= NUMBERS_PER_WORD * len(strays)

    @property
    def low(self) -> float:
        return float(np.fmin.reduce(self._value_numbers))

    @property
    def high(self) -> float:
        return float(np.fmax.reduce(self._value_numbers))

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and not (self._value_numbers > np.floor(self._value_numbers)).any()

    @cached_property
    def present(self) -> Mask:
        """The rows that are not missing."""
        return ~self._missing[self.codes]

    @cached_property
    def filled(self) -> int:
        return int(np.count_nonzero(self.present))

    @cached_property
    def levels(self) -> int:
        """How many different things the column holds."""
        if self.is_numeric:
            return len(np.unique(self._value_numbers[np.isfinite(self._value_numbers)]))
        spellings = int((~self._missing).sum())
        return spellings if spellings > MOST_SPELLINGS else len(self.categories.names)

    @cached_property
    def categories(self) -> Categories:
        return group(self.values, self._missing, self.codes)

    @cached_property
    def classes(self) -> Categories:
        """The column as a label. There a frequent `NA` or `yok` is a class, and a stray one is a gap."""
        counts = np.bincount(self.codes, minlength=len(self.values))
        frequent = counts >= max(RECURS, min(FREQUENT, 0.5 / len(self.values)) * len(self.codes))
        worded = np.array([value.isalpha() and value.lower() != "nan" for value in self.values])
        lone_word = np.isnan(self._value_numbers) & (counts == 1) & self.is_numeric
        return group(self.values, (self._missing | lone_word) & ~(frequent & worded), self.codes)

    @cached_property
    def repeats(self) -> bool:
        """Whether there are few enough levels, each met often enough, to be classes or categories."""
        return self.levels <= min(MAX_CLASSES, max(FEWEST, self.filled // 2))

    @cached_property
    def kind(self) -> str:
        if self.levels < 2:
            return "constant" if self.levels else "empty"
        if self.is_numeric:
            return "number"
        some = list(compress(self.values[:SOME_CELLS], ~self._missing[:SOME_CELLS]))
        if 2 * sum(map(is_date, some)) > len(some):
            return "date"
        return "category" if self.repeats else "text"

    @property
    def keys(self) -> Array:
        """For each row, something to sort it by. Missing cells come last."""
        if self.is_numeric:
            return np.where(np.isnan(self.numbers), np.inf, self.numbers)
        return np.where(self.present, self.codes if self.kind == "text" else self.categories.codes, np.inf)

    @property
    def is_sparse(self) -> bool:
        return self.filled < SPARSE * len(self.codes)

    @cached_property
    def is_row_id(self) -> bool:
        """Whether it numbers or names the rows, in any order."""
        rows, heading = self.filled, self.heading
        if self.levels < max(DENSE * rows, 2) or (self.is_numeric and not self.is_whole):
            return False
        named = heading in ("#", "") or fold(self.name) in ID or not ID.isdisjoint(words(self.name)[-1:])
        if id_word(self.name) or (named and self.levels == rows):
            return True
        numbers = self.numbers[self.present]
        long_codes = heading is None and self.position == 1 and numbers.mean() > SERIAL
        dense = DENSE * np.ptp(numbers) < self.levels == rows
        return self.is_numeric and rows > FEW and bool(long_codes or dense)

    @property
    def can_be_label(self) -> bool:
        few = self.repeats and (self.is_whole or self.levels <= FEW) if self.is_numeric else True
        return few and len(self.values) <= MOST_SPELLINGS and 2 <= len(self.classes.names) <= MAX_CLASSES

    @property
    def can_be_feature(self) -> bool:
        return self.is_numeric or 0 < self.levels <= MAX_CLASSES

    def info(self, role: str = "left_out") -> ColumnInfo:
        groups = role not in ("label", "teacher") and 1 < self.levels <= self.filled / 2
        return ColumnInfo(
            self.position, self.name, self.kind, role, self.can_be_label, self.can_be_feature, groups
        )

    @cached_property
    def _value_numbers(self) -> Array:
        return self.readings.with_decimal(self.decimal or ".")

    @cached_property
    def _missing(self) -> Mask:
        # A dash is a gap, unless it is one of two answers, as in + and -.
        dash = {"-"} if len(self.values) > 2 and "+" not in self.values else set()
        if self.is_numeric and (dash or "-" not in self.values):
            return self.gaps
        return np.fromiter(map((MISSING | dash).__contains__, self.values), np.bool_, len(self.values))


def _factorise(cells: Sequence[str]) -> tuple[Sequence[str], Labels]:
    """The distinct cells, and each row's index among them."""
    sample = cells[:: 1 + len(cells) // PROBED]
    seldom_repeat = len(set(sample)) > max(PROBED / 2, DISTINCT * len(sample))
    if seldom_repeat and any(map(is_number, sample[: NUMBERS_PER_WORD + 1])):
        return cells, np.arange(len(cells), dtype=np.intp)  # Measurements repeat too seldom to gain by it.
    index: dict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(index.__getitem__, cells), np.intp, len(cells))
    return list(index), codes
