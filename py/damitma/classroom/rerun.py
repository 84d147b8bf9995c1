"""Trains claimed runs again, many in one stack and each only once."""

import json
from collections import defaultdict
from collections.abc import Collection, Generator, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..data.dataset import Dataset
from ..experiment.run import Run, train_runs
from ..experiment.students import CHECKS, STEPS, unstable
from ..experiment.verdicts import Right, right
from ..nn import Network
from ..settings import Settings
from .tasks import DataByName

if TYPE_CHECKING:
    from ..labs.kit.report import Report

Key = tuple[str, Settings]  # a data set's name, and checked settings


class Outcome(NamedTuple):
    scores: tuple[float | None, ...]  # the teacher's, the hard student's and the distilled student's
    right: Right  # (2, test rows)
    unstable: bool


class Reruns:
    def __init__(self, names: Collection[str], load: DataByName) -> None:
        self.names, self.data_set = names, cache(load)
        self.outcomes: dict[Key, Outcome] = {}
        self._teacher_accs: dict[object, float | None] = {}
        self.reports: dict[str, Report] = {}

    def data(self, key: Key) -> Dataset:
        return self.data_set(key[0]).variant_for(key[1])

    def train(self, keys: Iterable[Key]) -> Generator[None]:
        stacks: dict[object, list[Key]] = defaultdict(list)
        for name, settings in dict.fromkeys(key for key in keys if key not in self.outcomes):
            stacks[name, settings.affecting("training")].append((name, settings))
        for stack in stacks.values():
            yield from self._train_stack(stack)

    def _train_stack(self, keys: list[Key]) -> Generator[None]:
        runs = []
        for key in keys:
            data, teacher = self.data(key), (key[0], key[1].affecting("teacher"))
            yield from (None for _ in data.teach())
            if teacher not in self._teacher_accs:
                self._teacher_accs[teacher] = data.teacher_acc
            runs.append((Run(data, key[1]), self._teacher_accs[teacher]))
        yield from train_runs([run for run, _ in runs], CHECKS)
        # Asking each run whether it has diverged would take far longer.
        students = {step: Network.stack([run.students[step] for run, _ in runs]) for step in CHECKS}
        tasks = [task for run, _ in runs for task in run.tasks]
        failed = unstable(tasks, students).reshape(-1, 2)
        for key, (run, teacher_acc), has_failed in zip(keys, runs, failed, strict=True):
            found = right(run.data, run.students[STEPS])
            finite = [np.isfinite(weights).all() for weights in run.students[STEPS].layers[-1]]
            scores = [float(row.mean()) if ok else None for row, ok in zip(found, finite, strict=True)]
            self.outcomes[key] = Outcome((teacher_acc, *scores), found, bool(has_failed.any()))
            yield None

    def report(self, lab: str, settings: Mapping[str, Any]) -> Generator[None, None, Report]:
        from .. import labs  # a lab's bundle loads only for homework that has one

        key = json.dumps([lab, settings], sort_keys=True)
        if key not in self.reports:
            for latest in labs.load(lab).start(settings):
                if latest:
                    report = latest
                yield None
            self.reports[key] = report
        return self.reports[key]


def finding_of(report: Report) -> dict[str, Any]:
    """The headline of a lab's conclusion, as JSON holds it."""
    return json.loads(json.dumps(report.conclusion[0].to_json()))
