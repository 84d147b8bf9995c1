"""egitim_gecmisi.csv: the history of one run."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..export.csv import write_csv
from ..messages import InputError

if TYPE_CHECKING:
    from ..tables import Sheet

MOST_ROWS = 2001


class Row(NamedTuple):
    step: int
    hard_acc: float
    soft_acc: float
    hard_loss: float  # the hard student's cross-entropy on its training points
    soft_kl: float  # the distilled student's mean KL on its training points at T, without the T²


def write_history(rows: Iterable[Row], excel: bool = False) -> str:
    return write_csv(Row._fields, rows, excel)


def read_history(sheet: Sheet) -> list[Row] | None:
    """The history in a file of either variant, or None if the file is some other table."""
    if not any(set(Row._fields) <= {cell.strip().lower() for cell in row} for row in sheet.rows.cells[:20]):
        return None
    # Nothing in a history reaches a thousand with a fraction, so 0.715 and 1,201 both have a decimal mark.
    columns = sheet.body(header=True, decimal=".").columns
    if any("," in value for column in columns for value in column.values):
        columns = sheet.body(header=True, decimal=",").columns
    by_name = {column.name.lower(): column.numbers for column in columns}
    table = np.array([by_name[name] for name in Row._fields]).T
    if (
        len(table) > MOST_ROWS
        or not np.isfinite(table[:, 0]).all()
        or (np.abs(table[:, 1:3] - 0.5) > 0.5).any()
    ):
        raise InputError("data.bad_history")
    return [Row(int(step), *rest) for step, *rest in table[table[:, 0].argsort()].tolist()]
