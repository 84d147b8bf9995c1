"""Anyone's table as a data set."""

from typing import TYPE_CHECKING

import numpy as np

from ..messages import InputError
from .answers import check_order
from .rows import Given, Rows
from .split import split_rows
from .teacher import affordable_rows

if TYPE_CHECKING:
    from ..tables import Table

MOST_TRAIN_ROWS, MOST_TEST_ROWS = 5000, 2000


class Tabular(Rows):
    def __init__(self, table: Table, split: int = 0) -> None:
        self.table = table
        if table.answers is not None:
            try:
                check_order(table.answers, table.y, np.array(table.classes))
            except InputError as error:
                raise InputError("data.other_order", **error.message.values) from None
        given = Given(table.x, table.y, table.inputs, table.classes, table.answers, table.unseen)
        affordable = affordable_rows(len(table.inputs), len(table.classes))
        parts = split_rows(table.x, given.for_split(), table.groups, split)
        super().__init__(given, parts, min(affordable, MOST_TRAIN_ROWS), min(affordable, MOST_TEST_ROWS))
