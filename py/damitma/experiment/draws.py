"""Was it luck? The experiment on twenty fresh draws, against its rivals, and across n and T."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..data.dataset import Dataset, Points, Samples, nearest
from ..nn import Network
from ..settings import Settings
from .students import CHECKS, STEPS, Task, hard_task, soft_task, train_students, unstable
from .verdicts import Verdict, judge, right

DRAWS = range(1, 21)
EARLY_STOP = 40
SAMPLE_COUNTS = (6, 12, 24, 48, 120, 300)
TEMPERATURES = (1, 2, 4, 8, 12, 20)


class Scores(NamedTuple):
    """One method's test accuracy on each draw. NaN where training diverged."""

    study: str  # "draws" is at the given settings; "n" and "T" vary that one
    method: str
    n: int
    T: int
    accuracies: list[float]
    verdict: Verdict | None = None  # on the distilled student's scores, against the hard student's


class Trained(NamedTuple):
    students: dict[int, Network]  # by step, a stack with one student for each task
    failed: NDArray[np.bool_]


def _train(data: Dataset, settings: Settings, tasks: list[Task]) -> Generator[None, None, Trained]:
    students = {}
    for snapshot in train_students(data, settings, tasks, sorted({EARLY_STOP, *CHECKS})):
        if snapshot:
            students[snapshot.step] = snapshot.network
        yield None
    return Trained(students, unstable(tasks, students))


def _scores(data: Dataset, settings: Settings, tasks: list[Task]) -> Generator[None, None, list[float]]:
    students, failed = yield from _train(data, settings, tasks)
    return np.where(failed, np.nan, students[STEPS].accuracy(*data.test)).tolist()


def _draws(settings: Settings) -> list[Settings]:
    """An edit by hand belongs to the sample that it was made on."""
    return [settings._replace(draw=draw, points="") for draw in DRAWS]


def both_students(data: Dataset, settings: Settings, study: str = "draws") -> Iterator[Scores | None]:
    draws = _draws(settings)
    tasks = [hard_task(data, data.points(draw)) for draw in draws] + [soft_task(data, draw) for draw in draws]
    students, failed = yield from _train(data, settings, tasks)
    hard, soft = np.split(right(data, students[STEPS]), 2)
    stable = ~failed.reshape(2, -1).any(
        axis=0
    )  # the students are compared in pairs, so they drop out in pairs
    verdict = judge(data, hard[stable], soft[stable], unstable=2 * int(stable.sum()) <= len(draws))
    found = {"hard": hard.mean(axis=1), "soft": soft.mean(axis=1)}
    if study == "draws":
        found["early"] = students[EARLY_STOP][: len(draws)].accuracy(*data.test)
    for method, accuracies in found.items():
        scores = np.where(stable, accuracies, np.nan).tolist()
        yield Scores(study, method, settings.n, settings.T, scores, verdict if method == "soft" else None)


def rivals(data: Dataset, settings: Settings) -> Iterator[Scores | None]:
    """Class means; the teacher's first choice as a hard label; the small network on all the labels."""
    samples = [data.points(draw) for draw in _draws(settings)]
    yield Scores("draws", "means", settings.n, settings.T, [_class_means(data, sample) for sample in samples])

    taught = [data.taught(draw) for draw in _draws(settings)]
    tasks = [hard_task(data, Samples(points.x, data.teacher_says(points))) for points in taught]
    scores = yield from _scores(data, settings, tasks)
    yield Scores("draws", "argmax", settings.n, settings.T, scores)

    scores = yield from _scores(data, settings, [hard_task(data, data.train)])
    yield Scores("draws", "all_labels", len(data.train.y), settings.T, scores)


def _class_means(data: Dataset, samples: Points) -> float:
    seen = np.flatnonzero(np.bincount(samples.y))
    means = np.array([samples.x[samples.y == label].mean(axis=0) for label in seen])
    return float(np.mean(seen[nearest(data.test.x, means)] == data.test.y))


def across_temperatures(data: Dataset, settings: Settings) -> Iterator[Scores | None]:
    for temperature in TEMPERATURES:
        tasks = [soft_task(data, draw) for draw in _draws(settings._replace(T=temperature))]
        scores = yield from _scores(data, settings, tasks)
        yield Scores("T", "soft", settings.n, temperature, scores)


def sample_counts(data: Dataset) -> list[int]:
    return sorted({min(n, int(data.limits["n"].high)) for n in SAMPLE_COUNTS})


def study(data: Dataset, settings: Settings) -> Iterator[Scores | None]:
    """Everything, the quickest first. Yields each result when it is ready, and None in between."""
    yield from both_students(data, settings)
    yield from rivals(data, settings)
    yield from across_temperatures(data, settings)
    for n in sample_counts(data):
        yield from both_students(data, settings._replace(n=n), "n")


def study_size(data: Dataset) -> int:
    """How many results `study` yields."""
    return 6 + len(TEMPERATURES) + 2 * len(sample_counts(data))
