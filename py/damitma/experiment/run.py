"""The experiment: two students with the same points, start and steps. Only their targets differ."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from ..data.dataset import Dataset, Teacher
from ..messages import InputError
from ..nn import Network, kl_divergence
from ..settings import Settings
from .history import Row, write_history
from .students import CHECKS, STEPS, Task, grouped, hard_task, soft_task, train_students, unstable
from .verdicts import Verdict, judge, majority, recalls, right

HISTORY_STEPS = range(0, STEPS + 1, 40)
# The scene's steps. The distilled student learns nearly everything at once, so they start densely.
FRAME_STEPS = (0, 1, 2, 4, 8, 12, 16, 24, 32, *range(40, 1361, 40), *range(1440, STEPS + 1, 80))
STOPS = sorted({*HISTORY_STEPS, *FRAME_STEPS, *CHECKS})
STUDENTS = ("hard", "soft")


class Run:
    """One run of the experiment, finished or under way."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        self.data, self.settings = data, settings
        self.samples = data.points(settings)
        self.tasks = (hard_task(data, self.samples), soft_task(data, settings))
        self.students: dict[int, Network] = {}  # by step: a stack of the hard and the distilled student
        self._history: list[Row] = []

    def __repr__(self) -> str:
        scores = f"teacher_acc={self.teacher_acc and format(self.teacher_acc, '.3f')}"
        if self.students:
            scores += f", hard_acc={self.hard_acc:.3f}, soft_acc={self.soft_acc:.3f}"
        return f"Run(T={self.settings.T}, n={self.settings.n}, {scores})"

    @property
    def step(self) -> int:
        return next(reversed(self.students))

    @property
    def hard(self) -> Network:
        return self.students[self.step][0]

    @property
    def soft(self) -> Network:
        return self.students[self.step][1]

    @property
    def teacher(self) -> Teacher:
        return self.data.teacher

    @property
    def teacher_acc(self) -> float | None:
        return self.data.teacher_acc

    @property
    def hard_acc(self) -> float:
        return self.history[-1].hard_acc

    @property
    def soft_acc(self) -> float:
        return self.history[-1].soft_acc

    @property
    def history(self) -> list[Row]:
        """One row for every 40th step so far."""
        if steps := [step for step in HISTORY_STEPS[len(self._history) :] if step in self.students]:
            self._history += self.measure(steps)
        return self._history

    def history_csv(self, excel: bool = False) -> str:
        return write_history(self.history, excel)

    def measure(self, steps: Sequence[int]) -> list[Row]:
        both = Network.stack([self.students[step] for step in steps])
        accuracy = both.accuracy(*self.data.test)
        losses = [_mean_kl(both[i::2], task) for i, task in enumerate(self.tasks)]
        columns = np.array([accuracy[0::2], accuracy[1::2], *losses])
        return [Row(step, *values) for step, values in zip(steps, columns.T.tolist(), strict=True)]

    @cached_property
    def diverged(self) -> list[str]:
        """The names of the students whose training was unstable, in a finished run."""
        return list(compress(STUDENTS, unstable(self.tasks, self.students)))

    @cached_property
    def verdict(self) -> Verdict:
        """Who won, in a finished run."""
        hard, soft = right(self.data, self.students[STEPS])
        return judge(self.data, hard, soft, unstable=bool(self.diverged))

    @property
    def majority_acc(self) -> float:
        return float(majority(self.data).mean())

    def recalls(self) -> dict[str, list[float | None]]:
        """For each model that has a test accuracy, the share of each class's test rows that it finds."""
        found = {"teacher": self.data.teacher_right}
        found |= {name: right(self.data, getattr(self, name)) for name in STUDENTS}
        return {name: recalls(self.data, rows) for name, rows in found.items() if rows is not None}

    def exportable(self) -> Network:
        """The distilled student, unless its training diverged."""
        if "soft" in self.diverged:
            raise InputError("data.diverged", rate=self.settings.rate)
        return self.soft


def _mean_kl(students: Network, task: Task) -> np.ndarray:
    # In one memory layout NumPy adds in one order, however many steps are measured together.
    logits, loss = np.ascontiguousarray(students.logits(task.x)), task.losses[0]
    return kl_divergence(logits, loss.targets, loss.temperature).mean(axis=-1)


def train_runs(runs: Sequence[Run], stops: Sequence[int] = STOPS) -> Iterator[None]:
    """Trains runs on one data set, under any of its teachers, in as few stacks as it can. Yields often."""
    for places in grouped([run.settings.affecting("training") for run in runs]):
        yield from _train_alike([runs[place] for place in places], stops)


def _train_alike(runs: Sequence[Run], stops: Sequence[int]) -> Iterator[None]:
    tasks: list[Task] = []
    hard_at: dict[object, int] = {}  # runs on the same sample share their hard student
    pairs = []
    for run in runs:
        sample = run.settings.affecting("sample")
        if sample not in hard_at:
            hard_at[sample] = len(tasks)
            tasks.append(run.tasks[0])
        pairs.append([hard_at[sample], len(tasks)])
        tasks.append(run.tasks[1])

    for snapshot in train_students(runs[0].data, runs[0].settings, tasks, stops):
        if snapshot:
            for run, pair in zip(runs, pairs, strict=True):
                run.students[snapshot.step] = snapshot.network[pair] if len(runs) > 1 else snapshot.network
        yield None
