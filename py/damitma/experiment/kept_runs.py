"""deneyler.csv: kept runs, one in each row, with their settings as columns."""

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..export.csv import write_csv
from ..messages import InputError
from ..settings import SETTINGS

if TYPE_CHECKING:
    from ..tables import Sheet

VERSION = 2  # version 1 lacks the columns `missing` and `points`
SCORES = ("teacher_acc", "hard_acc", "soft_acc")
HEADER = ("data", *SETTINGS, *SCORES, "note", "release", "version")

# "data", "settings", the SCORES, "note" and "release". A score that is no number is None.
KeptRun = Mapping[str, Any]


def write_runs(runs: Iterable[KeptRun], excel: bool = False) -> str:
    flat = ({**run, **run["settings"], "version": VERSION} for run in runs)
    return write_csv(HEADER, ([run.get(name) for name in HEADER] for run in flat), excel)


def read_runs(sheet: Sheet) -> list[KeptRun] | None:
    """The runs in a file of either variant, or None if the file is some other table."""
    rows = [[cell.strip() for cell in row] for row in sheet.rows.cells]
    top = next(
        (at for at, row in enumerate(rows[:20]) if {"data", *SCORES} <= set(map(str.lower, row))), None
    )
    if top is None:
        return None
    names = ["T" if name == "t" else name for name in map(str.lower, rows[top])]
    return [_run(dict(zip(names, row, strict=False))) for row in rows[top + 1 :]]


def _run(cells: dict[str, str]) -> KeptRun:
    given = [name for name in (*SETTINGS, *SCORES, "version") if cells.get(name)]
    worded = [name for name, setting in SETTINGS.items() if setting.pattern]
    numbers = {name: _number(cells[name]) for name in given if name not in worded}
    if numbers.get("version", VERSION) > VERSION:
        raise InputError("class.refused.newer")
    texts = {name: cells.get(name, "").removeprefix("'") for name in ("data", "note", "release")}
    settings = {name: numbers.get(name, cells[name]) for name in SETTINGS if name in given}
    return texts | {"settings": settings} | {name: numbers.get(name) for name in SCORES}


def _number(cell: str) -> float:
    """Nothing here is written with a thousands mark, so a comma is a decimal one."""
    try:
        if math.isfinite(number := float(cell.replace(",", "."))):
            return int(number) if number.is_integer() else number
    except ValueError:
        pass
    raise InputError("class.refused.damaged")
