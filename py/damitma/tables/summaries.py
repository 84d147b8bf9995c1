"""Rows that sum other rows up, and so are no examples."""

import re
from collections.abc import Sequence

import numpy as np

from ..arrays import Array, Mask
from .column import NUMBERS_PER_WORD, Column
from .limits import SOME_COLUMNS

LAST_ROWS = 8  # Closing statistics take no more.
FEWEST_ABOVE = 10  # Below fewer rows, an example may equal the mean by chance.
CAPTIONS = 2  # The word for a sum is in so many first columns: its own, or the one after a row number.
ROUNDING = 0.01  # Of a column's spread: how far a printed sum or mean is from the true one.
_SUBTOTAL = re.compile(r"(?i)(?:\b|sub|ara)(?:total|toplam[ıi]?)\b|\b(?:mean|average|ortalama(?:s[ıi])?)\b")


def summary_rows(columns: Sequence[Column]) -> Mask:
    """Subtotals by their first cell; and, in any language, everything from a closing sum or mean on."""
    first = columns[0]
    found = np.zeros(len(first.codes), dtype=bool)
    if (first.is_numeric or not first.repeats) and first.strays.any():  # Among classes, "Average" is one.
        named = [at for at in np.unique(first.codes[first.strays]) if _SUBTOTAL.search(first.values[at])]
        found = np.isin(first.codes, named) if NUMBERS_PER_WORD * len(named) < len(found) else found
    measured = [c.numbers for c in columns if c.is_numeric and c.levels > 2][:SOME_COLUMNS]
    for row in range(max(FEWEST_ABOVE, len(found) - LAST_ROWS), len(found)):
        remarks = [c for c in columns[:CAPTIONS] if c.strays[row] and (c.codes == c.codes[row]).sum() == 1]
        if remarks and _sums_up([numbers[: row + 1] for numbers in measured]):
            found[row:] = True
            break
    return found


def _sums_up(columns: list[Array]) -> bool:
    """Whether the last number of each column is the sum, or each the mean, of those above it."""
    pairs = [(numbers[-1], numbers[:-1][np.isfinite(numbers[:-1])]) for numbers in columns]
    pairs = [(last, above) for last, above in pairs if np.isfinite(last) and len(above)]
    return len(pairs) > 1 and any(
        all(abs(last - statistic(above)) <= ROUNDING * above.std() for last, above in pairs)
        for statistic in (np.sum, np.mean)
    )
