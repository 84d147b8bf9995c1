"""Turn cells into numbers, whichever mark is the decimal one.

Every cell is read both ways. `1,5` and `1,234.5` fit one way only, and so show which way their column
is written. `1.234` fits both, and stays in doubt until something else decides.
"""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Mask

LARGEST = float(np.finfo(np.float32).max)  # The exported student computes in float.
LONG = 100  # Characters. Such a cell is prose, and not worth searching for numbers.


def _grammar(decimal: str, thousands: str) -> str:
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+|\d+"
    return rf"[+-]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?"


_OTHER = {".": ",", ",": "."}
_GRAMMAR = {mark: _grammar(mark, other) for mark, other in _OTHER.items()}
_NUMBER = re.compile("|".join(_GRAMMAR.values()))
_UNUSUAL = re.compile(r"[^0-9.,eE+\-\n]")
_SIGN = re.compile(r" ?(?:[%$€£₺¥]|TL|USD|EUR) ?")
_GROUPING = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_DEBIT = re.compile(r"^(?:\(([\d.,]+)\)|([\d.,]+)-)$", re.M)  # (3.10) or 3.10-
_UNIT = re.compile(r"[+-]?[\d.,]*\d( ?(?:[^\W\d_]|°)(?:[^\W\d_]|/){0,7}[23²³]?)")


class Readings(NamedTuple):
    """The same cells under each decimal mark. NaN where a cell is no number that way."""

    point: Array
    comma: Array

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some cell proves."""
        no_point, no_comma = np.isnan(self.point), np.isnan(self.comma)
        proofs = {".": no_comma & ~no_point, ",": no_point & ~no_comma}
        return {mark for mark, cells in proofs.items() if cells.any()}

    @property
    def doubtful(self) -> Mask:
        return np.abs(self.point - self.comma) > 0

    def with_decimal(self, decimal: str) -> Array:
        first, second = (self.point, self.comma) if decimal == "." else (self.comma, self.point)
        return np.where(np.isnan(first), second, first)


def is_number(cell: str, with_unit: bool = False) -> bool:
    return len(cell) < LONG and bool(
        _NUMBER.fullmatch(_undress(_without_unit([cell]) if with_unit else cell))
    )


def read_numbers(cells: Sequence[str]) -> Readings:
    """Read single-line cells. They are joined into one text, so that each step is one call into C."""
    text = _without_unit(cells)
    readings = _both_ways(_undress(text))
    if 0 < text.count("%") < len(cells):
        # Beside 0.74, 49% is 0.49. Beside 74 it is 49.
        signed, numbers = np.array(["%" in cell for cell in cells]), readings.with_decimal(".")
        if distance(numbers[signed] / 100, numbers[~signed]) < distance(numbers[signed], numbers[~signed]):
            return Readings(*(np.where(signed, each / 100, each) for each in readings))
    return readings


def distance(some: Array, others: Array) -> float:
    """How many powers of ten lie between their typical sizes. NaN if one side has no size."""
    sizes = [np.log10(np.abs(each[np.abs(each) > 0])) for each in (some, others)]
    return abs(float(np.median(sizes[0]) - np.median(sizes[1]))) if all(map(len, sizes)) else np.nan


def _both_ways(text: str) -> Readings:
    if "." not in text and "," not in text:
        whole = _read(text, ".")
        return Readings(whole, whole)
    for mark, other in _OTHER.items():
        grouped = re.compile(rf"[{mark}]\d{{3}}[{mark}]")
        plainly_decimal = re.compile(rf"(?m)^-?\d+[{mark}](?!\d{{3}}$)\d+$")
        if other not in text and plainly_decimal.search(text) and not grouped.search(text):
            # The usual column: one mark, plainly decimal. There is no second way to read it.
            numbers = _read(text, mark)
            none = np.full_like(numbers, np.nan)
            return Readings(numbers, none) if mark == "." else Readings(none, numbers)
    return Readings(_read(text, "."), _read(text, ","))


def _without_unit(cells: Sequence[str]) -> str:
    """Join the cells, dropping a unit that all of them end in: `5 kg`, `7 kg`."""
    text = "\n".join(cells)
    unit = _UNIT.fullmatch(cells[0])
    if unit and (text + "\n").count(unit[1] + "\n") == len(cells):
        return (text + "\n").replace(unit[1] + "\n", "\n")[:-1]
    return text


def _undress(text: str) -> str:
    """Drop currency and percent signs and the spaces between thousands."""
    if not _UNUSUAL.search(text) and "-\n" not in text and not text.endswith("-"):
        return text
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    return _DEBIT.sub(r"-\1\2", _GROUPING.sub("", _SIGN.sub("", text)))


def _read(text: str, decimal: str) -> Array:
    thousands = _OTHER[decimal]
    if thousands not in text and not _UNUSUAL.search(text):
        with suppress(ValueError):  # The usual column needs no checking but float's own.
            return _floats(text.replace(",", "."))
    text = re.sub(rf"(?m)^(?!{_GRAMMAR[decimal]}$).*", "nan", text)
    return _floats(text.replace(thousands, "").replace(",", "."))


def _floats(text: str) -> Array:
    numbers = np.fromiter(map(float, text.split("\n")), np.float64)
    return np.where(np.abs(numbers) <= LARGEST, numbers, np.nan)
