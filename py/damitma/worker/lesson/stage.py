"""The lesson's data set and its current run."""

from importlib import import_module
from time import perf_counter

import numpy as np

from ...data.dataset import Dataset
from ...experiment.run import FRAME_STEPS, HISTORY_STEPS, STUDENTS, Run, train_runs
from ...experiment.students import STEPS
from ...experiment.verdicts import beats_majority, majority, recalls, right
from ...settings import Settings
from ..cache import data_and_settings, entry_for, finished, taught
from ..dispatch import Given, Source, View, Views
from .frames import peak
from .maps import picture, places, teacher_regions
from .opinions import example

# A run under way shows its curves about as often as a screen can, and its costly maps less often.
CURVE_SECONDS, MAP_SECONDS = 0.02, 0.1
QUIET_SECONDS = 0.08  # a run that is over by then is shown only once
AHEAD_WORK = 20_000  # numbers × points: above this, training every T in advance would take too long


def data_set(source: Source) -> Views:
    """What was read, then the teacher's progress, and last the data set with its teacher."""
    entry = entry_for(source)
    yield {"summary": entry.summary, "rows": _rows(entry.data)}
    yield from _teaching(entry.data)
    label = entry.summary and entry.summary["label"]
    yield {"dataSet": data_set_view(entry.data, entry.data.settings()) | {"label": label}}


def _rows(data: Dataset) -> View:
    return {"train": len(data.train.y), "test": len(data.test.y)}


def _teaching(data: Dataset) -> Views:
    """A teacher that is there already has no progress to tell."""
    shown = 0.0
    for share in data.teach():
        is_due = share - shown >= 0.04 and (shown > 0 or share < 1)
        shown = share if is_due else shown
        yield {"progress": share} if is_due else None


def _teacher_settings(settings: Settings) -> Given:
    return dict(settings.affecting("teacher"))


def data_set_view(data: Dataset, settings: Settings) -> View:
    network, teacher_right = data.teacher.network, data.teacher_right
    # Without a map, the teacher's first choices for the rows show what it knows.
    shown = (data.train_points if network else data.transfer).take(slice(1500))
    return {
        "teacherSettings": _teacher_settings(settings),
        "rows": _rows(data),
        "inputs": data.inputs,
        "classes": data.classes,
        "limits": {name: setting._asdict() for name, setting in data.limits.items()},
        "shown": data.plane.shown,
        "corner": data.plane.low.tolist(),
        "span": data.plane.size.tolist(),
        "ceiling": data.ceiling,
        "majority": float(majority(data).mean()),
        "largestClass": data.largest_class,
        "frameSteps": FRAME_STEPS,
        "points": places(data, shown.x, shown.y if network else data.teacher_says(shown)),
        "hasLabels": data.has_labels,
        "teacher": {
            "accuracy": data.teacher_acc,
            "learnt": teacher_right is None or beats_majority(data, teacher_right),
            "sizes": network and network.sizes,
            "numbers": network and network.numbers,
            "regions": teacher_regions(data, 1),
        },
    }


def run(source: Source, settings: Given, known: Given | None = None, pace: str = "whole") -> Views:
    """A new teacher's progress, and last the finished run. The `pace` says what else is wanted:

    whole    nothing else
    stream   the run as it trains
    moving   less: a finger that is still moving gets only the maps, unless the whole run is at hand

    `known` is the `teacherSettings` of the page's data set. If this run has another, that comes along.
    """
    entry, (data, chosen) = entry_for(source), data_and_settings(source, settings)
    yield from _teaching(data)
    current = entry.runs.get(chosen) or Run(data, chosen)
    if known and known != _teacher_settings(chosen):
        yield {"dataSet": data_set_view(data, chosen)}
    if chosen not in entry.runs:
        if pace == "moving":
            yield from train_runs([current], [STEPS])
            yield _maps(current)
            return
        yield from _under_way(current) if pace == "stream" else train_runs([current])
        entry.remember(current)
    yield _so_far(current) | {"outcome": _outcome(current)}


def _under_way(run: Run) -> Views:
    shown_step = 0
    mapped_at = perf_counter()
    shown_at = mapped_at + QUIET_SECONDS
    for _ in train_runs([run]):
        step, now = run.step if run.students else 0, perf_counter()
        if not (shown_step < step < STEPS and step in HISTORY_STEPS and now - shown_at > CURVE_SECONDS):
            yield None
            continue
        if now - mapped_at > MAP_SECONDS:
            yield _so_far(run)
            mapped_at = perf_counter()
        else:
            yield {"step": step, "history": run.history}
        shown_step, shown_at = step, perf_counter()


def _so_far(run: Run) -> View:
    return _maps(run) | {"history": run.history}


def _maps(run: Run) -> View:
    student = run.students[run.step]
    return picture(run) | {
        "settings": {name: getattr(run.settings, name) for name in run.data.limits},
        "step": run.step,
        "sizes": student.sizes,
        "numbers": student.numbers,
        "ids": (run.samples.rows + 1).tolist(),
        "example": example(run),
    }


def ahead(source: Source, settings: Given) -> Views:
    """Trains every other T in one stack, so that moving T only has to draw."""
    data, chosen = yield from taught(source, settings)
    entry = entry_for(source)
    if data.untrained(chosen.hidden).numbers * (chosen.n + chosen.extra) > AHEAD_WORK:
        return
    every = range(int(data.limits["T"].low), int(data.limits["T"].high) + 1)
    runs = []
    for other in (chosen._replace(T=temperature) for temperature in every):
        if other not in entry.runs:
            runs.append(Run(data, other))
            yield None
    if runs:
        yield from train_runs(runs)
    for done in sorted(runs, key=lambda run: abs(run.settings.T - chosen.T)):
        entry.remember(done)
        _ = done.history  # measured now, and remembered
        yield None
    import_module("numpy.random")  # the page opens without it, and a fresh draw should not wait for it


def history(source: Source, settings: Given) -> Views:
    current = yield from finished(source, settings)
    yield {"plain": current.history_csv(), "excel": current.history_csv(excel=True)}


def _outcome(run: Run) -> View:
    best, missing = peak(run), run.settings.missing
    outcome = {
        "verdict": run.verdict.name,
        "gap": run.verdict.gap,
        "diverged": run.diverged,
        "peak": {"step": best.step, "accuracy": best.hard_acc},
        "disputed": np.flatnonzero(run.data.teacher_says(run.samples) != run.samples.y).tolist(),
    }
    if missing is None:
        return outcome
    found = (recalls(run.data, model)[missing] for model in right(run.data, run.students[STEPS]))
    return outcome | {"missingFound": dict(zip(STUDENTS, found, strict=True))}
