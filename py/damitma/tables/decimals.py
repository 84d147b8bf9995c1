"""Is 1.234 near one, or over a thousand?"""

from collections.abc import Sequence

import numpy as np

from ..arrays import Labels
from ..messages import Message
from .column import Column
from .errors import Ambiguous, place_of
from .numbers import distance


def settle(columns: Sequence[Column], chosen: str | None, separator: str | None) -> None:
    """The user decides, else the column's own cells, else the other columns unless its sizes disagree."""
    marks = [column.readings.marks for column in columns]
    # Numbers among text, such as the name of a version, prove nothing about other columns.
    numeric = [2 * np.isfinite(c.readings.with_decimal("."))[c.codes].sum() > len(c.codes) for c in columns]
    in_file = set().union(*(own for own, counts in zip(marks, numeric, strict=True) if counts))
    for column, own in zip(columns, marks, strict=True):
        usual = {"."} if separator == "," and "," not in "".join(column.values) else set()
        proven = own or {mark for mark in in_file or usual if len(in_file) > 1 or _fits(column, mark)}
        column.decimal = chosen or (next(iter(proven)) if len(proven) == 1 else None)


def _fits(column: Column, mark: str) -> bool:
    """Beside 794, the cell 2,344 is hardly two and a bit, whatever the other columns do."""
    doubtful = column.readings.doubtful
    this, other = (column.readings.with_decimal(each) for each in (mark, ",."[mark == ","]))
    return not distance(this[doubtful], this[~doubtful]) > distance(other[doubtful], this[~doubtful])


def ask_if_in_doubt(column: Column, rows: Labels) -> None:
    if column.decimal or not column.is_numeric:
        return
    for row in rows[column.readings.doubtful[column.codes[rows]]][:1]:
        value, options = column.cell(row), []
        for mark, key in ((".", "point"), (",", "comma")):
            # Four decimals, so that the answer is not as ambiguous as the question.
            number = f"{column.readings.with_decimal(mark)[column.codes[row]]:.4f}".removesuffix(".0000")
            said = Message(f"tables.option.{key}", {"value": value, "number": number.replace(".", mark)})
            options.append((mark, said))
        raise Ambiguous("tables.ask.decimal", "decimal", options, **place_of(column, row))
