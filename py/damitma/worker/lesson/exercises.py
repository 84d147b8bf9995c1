"""The runs of "Try this". Each gives rows of a value and both students' figures."""

from ...experiment.all_rows import on_all_rows
from ...experiment.run import STUDENTS
from ..cache import finished, taught
from ..dispatch import Given, Source, Views
from .maps import picture


def vary(source: Source, settings: Given, name: str, values: list[float | None]) -> Views:
    """Test accuracy at each value of one setting, and the last run's maps.

    Where a class is left out, the figure is how much of that class is found.
    """
    rows = []
    for value in values:
        run = yield from finished(source, settings | {name: value})
        if name == "missing":
            assert values[-1] is not None
            found = run.recalls()
            rows.append([value, *(found[who][int(values[-1])] for who in STUDENTS)])
        else:
            rows.append([value, run.hard_acc, run.soft_acc])
    yield {"rows": rows, "picture": picture(run)}


def all_rows(source: Source, settings: Given) -> Views:
    data, _ = yield from taught(source, settings)
    hard, soft = yield from on_all_rows(data)
    yield {"rows": [[len(data.train.y), hard, soft]]}
