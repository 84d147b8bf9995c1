"""What each kind of student is asked to learn, and training many of them at once."""

from collections.abc import Generator, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from ..data.dataset import Dataset, Points, Samples
from ..nn import Descent, Network, Snapshot, SoftTargets, one_hot, softmax, train
from ..settings import Settings

STEPS = 2000
_LATE = (STEPS - 160, STEPS - 80, STEPS)
CHECKS = sorted({0, *_LATE, *(step - 1 for step in _LATE)})  # the steps that `unstable` looks at
MOST_OVERSHOOT = 0.07  # of the first loss. The lesson's own rate, at the edge of stability, gives 0.01


class Task(NamedTuple):
    x: Array
    losses: tuple[SoftTargets, ...]

    def loss(self, student: Network) -> Array:
        logits = student.logits(self.x)
        return np.sum([loss.value(logits) for loss in self.losses], axis=0)


def hard_task(data: Dataset, samples: Samples | Points) -> Task:
    """Cross-entropy on the labels."""
    return Task(samples.x, (SoftTargets(one_hot(samples.y, len(data.classes))),))


def soft_task(data: Dataset, settings: Settings) -> Task:
    """mix · T² · KL to the teacher on every point + (1 − mix) · cross-entropy on the labelled ones."""
    points = data.taught(settings)
    x = points.x
    teacher = SoftTargets(softmax(data.teacher.answers(points), settings.T), settings.T, settings.mix)
    if settings.mix == 1:
        return Task(x, (teacher,))
    y = data.points(settings).y
    has_label = np.arange(len(x)) < len(y)
    labels = one_hot(np.resize(y, len(x)), len(data.classes))  # the rows without a label weigh nothing
    return Task(x, (teacher, SoftTargets(labels, 1, (1 - settings.mix) * has_label / has_label.mean())))


def _stack(tasks: list[Task]) -> Task:
    x = np.stack([task.x for task in tasks])
    losses = []
    for i in range(max(len(task.losses) for task in tasks)):
        # A task with fewer losses gets one of weight zero, which changes no bit of its result.
        parts = [t.losses[i] if i < len(t.losses) else replace(t.losses[0], weight=0) for t in tasks]
        targets = np.stack([part.targets for part in parts])
        temperatures = np.array([part.temperature for part in parts], dtype=float)
        weights = np.stack([np.full(x.shape[1], part.weight, dtype=float) for part in parts])
        losses.append(SoftTargets(targets, temperatures, weights))
    return Task(x, tuple(losses))


def grouped(keys: Sequence[Hashable]) -> list[list[int]]:
    """The places of equal keys."""
    groups: dict[Hashable, list[int]] = {}
    for place, key in enumerate(keys):
        groups.setdefault(key, []).append(place)
    return list(groups.values())


def _stacks(tasks: Sequence[Task]) -> list[tuple[list[int], Task]]:
    """Tasks with equally many points can share a stack. Gives each stack with its tasks' places."""
    return [
        (places, _stack([tasks[i] for i in places])) for places in grouped([len(task.x) for task in tasks])
    ]


def train_students(
    data: Dataset, settings: Settings, tasks: Sequence[Task], stops: Sequence[int]
) -> Iterator[Snapshot | None]:
    """Trains one student for each task, all from the same initial weights.

    Yields the stack of students at each stop, and None in between.
    """
    start, stacks = data.untrained(settings.hidden), _stacks(tasks)
    trainers = [
        train(Network.stack([start] * len(places)), task.x, task.losses, Descent(settings.rate), stops)
        for places, task in stacks
    ]
    in_task_order = np.argsort(np.concatenate([places for places, _ in stacks])).tolist()
    for stop in stops:
        parts = []
        for trainer in trainers:
            parts.append((yield from _advance(trainer, stop)))
        yield Snapshot(stop, parts[0] if len(parts) == 1 else Network.stack(parts)[in_task_order])


def _advance(trainer: Iterator[Snapshot], stop: int) -> Generator[None, None, Network]:
    while (snapshot := next(trainer)).step < stop:
        yield None
    return snapshot.network


def unstable(tasks: Sequence[Task], students: Mapping[int, Network]) -> NDArray[np.bool_]:
    """For each task's student, whether its training failed. `students` holds their stack at each of `CHECKS`.

    It failed if its loss ends above its start or is no number; or if its last steps jump back and forth
    across a valley, so that stopping halfway would have been much better.
    """
    midway = [_between(students[step - 1], students[step]) for step in _LATE]
    moments = Network.stack([*(students[step] for step in (0, *_LATE)), *midway])
    losses = np.column_stack([task.loss(moments[at :: len(tasks)]) for at, task in enumerate(tasks)])
    (start,), after, halfway = np.split(losses, [1, 1 + len(_LATE)])
    with np.errstate(invalid="ignore"):
        overshoot = (after - halfway).mean(axis=0)
    return ~((after[-1] <= start) & (overshoot <= MOST_OVERSHOOT * start))


def _between(a: Network, b: Network) -> Network:
    return Network(tuple(x / 2 + y / 2 for x, y in zip(a.layers, b.layers, strict=True)))
