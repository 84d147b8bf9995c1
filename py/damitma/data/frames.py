"""Rows that a program holds: an array, or a DataFrame of pandas or the like, which is never imported."""

from collections.abc import Iterator
from numbers import Number
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array, Labels
from ..messages import InputError

MOST_CATEGORIES = 50
MOST_INPUTS = 1000  # more could overflow the 32-bit sums of the INT8 student
LARGEST = float(np.finfo(np.float32).max)

Cells = NDArray[Any]


def is_frame(rows: Any) -> bool:
    return hasattr(rows, "columns")


def as_rows(given: Any) -> Any:
    """A frame or an array as it is, and a list of lists as an array."""
    rows = given
    if not hasattr(given, "shape"):
        rows = np.array(given, dtype=object)
        rows = np.array(given) if all(isinstance(cell, Number) for cell in rows.flat) else rows
    if hasattr(rows, "toarray"):
        raise InputError("distil.sparse")
    if len(rows.shape) != 2 or 0 in rows.shape:
        raise InputError("distil.not_rows", shape=str(tuple(rows.shape)))
    if is_frame(rows) and len(set(rows.columns)) < len(rows.columns):
        raise InputError("distil.same_names")
    return rows


def pick(rows: Any, donors: Labels) -> Any:
    """New rows of the same type, whose cell (i, c) is that of the row `donors[i, c]`."""
    if not is_frame(rows):
        return rows[donors, np.arange(rows.shape[1])]
    is_pandas = hasattr(rows, "iloc")
    return type(rows)(
        {
            name: rows[name].iloc[which].reset_index(drop=True) if is_pandas else rows[name][which]
            for name, which in zip(rows.columns, donors.T, strict=True)
        }
    )


def is_missing(cells: Cells) -> NDArray[np.bool_]:
    """None, an empty text, and whatever does not equal itself: NaN, and pandas' NA and NaT."""
    if cells.dtype.kind not in "OUT":
        return cells != cells
    return np.array([not _has_value(cell) for cell in cells.tolist()], dtype=bool)


def _has_value(cell: Any) -> bool:
    same = cell == cell
    return isinstance(same, bool | np.bool_) and bool(same) and cell is not None and cell != ""


class Column(NamedTuple):
    key: Any  # its name in a frame, or its place in an array
    name: str
    categories: tuple[Any, ...] | None  # None for numbers. Empty where it is no input, as with free text

    @property
    def inputs(self) -> list[str]:
        return [self.name] if self.categories is None else [f"{self.name}={c}" for c in self.categories]

    def encode(self, cells: Cells) -> Array:
        if self.categories is not None:
            places = {category: place for place, category in enumerate(self.categories)}
            codes = np.array([places.get(cell, -1) if places else -1 for cell in cells.tolist()])
            return (codes[:, None] == np.arange(len(places))).astype(np.float64)
        numbers, known = np.full(len(cells), np.nan), ~is_missing(cells)
        try:
            numbers[known] = cells[known]
        except TypeError, ValueError:
            raise InputError("distil.not_numbers", column=self.name) from None
        if (np.abs(numbers) > LARGEST).any():
            raise InputError("distil.infinite", column=self.name)
        return numbers[:, None]


def _categories(cells: Cells, declared: bool) -> tuple[Any, ...] | None:
    if cells.dtype.kind in "biuf" and not declared:
        return None
    values = cells[~is_missing(cells)].tolist()
    if cells.dtype.kind == "O" and not declared and all(isinstance(v, Number | np.bool_) for v in values):
        return None
    if cells.dtype.kind in "mM" or not all(isinstance(v, str | Number | np.bool_) for v in values):
        return ()
    if len(set(values)) <= MOST_CATEGORIES:
        return tuple(sorted(set(values), key=str))
    try:
        np.array(values, dtype=np.float64)  # an array with one column of text holds its numbers as text too
    except ValueError:
        return ()
    return () if declared else None


class Encoding:
    """From such rows to a student's inputs. A number is one input, and so is each category of a text."""

    def __init__(self, rows: Any) -> None:
        self.by_name = is_frame(rows)
        self.columns = []
        for key in rows.columns if self.by_name else range(rows.shape[1]):
            cells = rows[key] if self.by_name else rows[:, key]
            categories = _categories(np.asarray(cells), declared=str(cells.dtype) == "category")
            self.columns.append(Column(key, str(key) if self.by_name else f"x{key}", categories))
        self.inputs = tuple(name for column in self.columns for name in column.inputs)
        if not 0 < len(self.inputs) <= MOST_INPUTS:
            raise InputError("distil.inputs", count=len(self.inputs), most=MOST_INPUTS)

    @property
    def left_out(self) -> list[str]:
        return [column.name for column in self.columns if not column.inputs]

    def apply(self, rows: Any) -> Array:
        """In raw units, with NaN for a missing number."""
        pairs = zip(self.columns, self._cells(as_rows(rows)), strict=True)
        return np.hstack([column.encode(cells) for column, cells in pairs])

    def numbers(self, x: Array) -> list[Array | None]:
        """For each column its part of what `apply` gave, if it is one of numbers."""
        ends = np.cumsum([len(column.inputs) for column in self.columns])
        return [
            x[:, end - 1] if c.categories is None else None for end, c in zip(ends, self.columns, strict=True)
        ]

    def _cells(self, rows: Any) -> Iterator[Cells]:
        if self.by_name and is_frame(rows):
            if absent := [column.name for column in self.columns if column.key not in rows.columns]:
                raise InputError("distil.absent_columns", columns=absent[:8])
            return (np.asarray(rows[column.key]) for column in self.columns)
        if rows.shape[1] != len(self.columns):
            raise InputError("distil.other_columns", count=rows.shape[1], wanted=len(self.columns))
        return iter(np.asarray(rows).T)
