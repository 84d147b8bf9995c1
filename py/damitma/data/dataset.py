"""What the experiment needs from a data set."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array, Labels
from ..messages import InputError
from ..nn import Network
from ..settings import Setting, Settings, resolve
from .plane import Plane

TEACHER_UNITS = 64
INPUT_LIMIT = 6.0  # in spreads; an outlier is pulled in to here


class Samples(NamedTuple):
    x: Array  # (samples, inputs)
    y: Labels

    def take(self, which: slice | Labels) -> Samples:
        return Samples(self.x[which], self.y[which])


class Points(NamedTuple):
    """Samples that know which they are."""

    x: Array
    y: Labels
    rows: Labels  # each one's place among the rows that teach, or in the robot's draw. Test rows are below 0

    def take(self, which: slice | Labels | NDArray[np.bool_]) -> Points:
        return Points(self.x[which], self.y[which], self.rows[which])

    def join(self, other: Points) -> Points:
        return Points._make(map(np.concatenate, zip(self, other, strict=True)))

    def without(self, label: int | None) -> Points:
        return self if label is None else self.take(self.y != label)


class Teacher(Protocol):
    """All that the experiment needs of a teacher is its answers."""

    def answers(self, points: Points) -> Array:
        """Its logits: a row for each point, and a column for each class."""

    @property
    def network(self) -> Network | None:
        """With a network it also has a size, and an answer for every place on a map."""


class Scaling(NamedTuple):
    """From the values in a file to a network's inputs."""

    fill: Array  # stands in for a missing value
    mean: Array
    spread: Array

    def apply(self, x: Array) -> Array:
        """In 32-bit floats, as the C header does it, so that no figure rests on digits that a chip lacks."""
        filled, mean, spread = (
            each.astype(np.float32) for each in (np.where(np.isnan(x), self.fill, x), self.mean, self.spread)
        )
        with np.errstate(over="ignore"):
            return ((filled - mean) / spread).clip(-INPUT_LIMIT, INPUT_LIMIT).astype(np.float64)


class Trial(NamedTuple):
    """A rehearsal of the whole recipe, for making choices without the test rows."""

    teacher: Teacher
    seen: NDArray[np.bool_]  # which of the rows that teach do so here
    validation: Points  # rows that the students do not see
    unseen: bool = True  # whether this teacher has not seen them either


class Dataset(ABC):
    inputs: tuple[str, ...]
    classes: tuple[str, ...]
    train: Samples  # the labelled rows, which our own teacher learns from
    transfer: Points  # every row that teaches: those, and then any without a label
    test: Samples  # what no model learns from
    scaling: Scaling
    plane: Plane
    limits: dict[str, Setting]  # the settings, with this data's ranges and defaults
    teacher: Teacher  # there once `teach` has run to its end
    test_groups: Labels | None = None  # for each test row its group, where rows belong together
    has_labels = True  # if not, the teacher's first choices stand in for them, and accuracy is agreement
    unseen = True  # whether the teacher is known not to have learnt from the test rows
    ceiling: float | None = None  # the best possible rule's test accuracy, where that rule is known

    def settings(self, **given: float | str | None) -> Settings:
        return Settings(**resolve(self.limits, given))

    def named(self, settings: Settings) -> dict[str, Any]:
        """Those of the settings that this data has, and that are set."""
        return {name: value for name in self.limits if (value := getattr(settings, name)) not in (None, "")}

    def variant_for(self, settings: Settings) -> Dataset:
        """This data as the settings want it. Its teacher may still have to be trained."""
        return self

    @property
    def largest_class(self) -> int:
        return int(np.bincount(self.train.y).argmax())

    @property
    def train_points(self) -> Points:
        return self.transfer.take(slice(len(self.train.y)))

    @property
    def test_points(self) -> Points:
        return Points(*self.test, np.arange(-len(self.test.y), 0))

    def teacher_says(self, points: Points) -> Labels:
        """The teacher's first choices."""
        return self.teacher.answers(points).argmax(axis=-1)

    @property
    def teacher_right(self) -> NDArray[np.bool_] | None:
        """Which test rows the teacher gets right. None where that would say nothing of how good it is."""
        fair = self.has_labels and self.unseen
        return self.teacher_says(self.test_points) == self.test.y if fair else None

    @property
    def teacher_acc(self) -> float | None:
        right = self.teacher_right
        return None if right is None else float(right.mean())

    def agreement(self, student: Network) -> float:
        """The share of the test rows on which the student's first choice is the teacher's."""
        return float(student.accuracy(self.test.x, self.teacher_says(self.test_points)))

    @abstractmethod
    def teach(self) -> Iterator[float]:
        """Trains the teacher unless that is done, and yields the share of the work so far."""

    @abstractmethod
    def trials(self) -> list[Trial]:
        """One or more, once the teacher is trained."""

    @abstractmethod
    def untrained(self, hidden: int) -> Network:
        """The initial weights, which are the same every time."""

    @abstractmethod
    def draw(self, settings: Settings) -> Points:
        """The students' n samples, of all classes."""

    @abstractmethod
    def draw_extra(self, settings: Settings) -> Points:
        """Further points, of all classes. Their labels are for no student to see."""

    def points(self, settings: Settings) -> Points:
        """The labelled points that both students get."""
        found = self.draw(settings).without(settings.missing)
        if not len(found.y):
            raise InputError("settings.no_samples")
        return found

    def taught(self, settings: Settings) -> Points:
        """The distilled student's points: the labelled ones, and then the extra."""
        points = self.points(settings)
        return points.join(self.draw_extra(settings).without(settings.missing)) if settings.extra else points


def nearest(x: Array, centres: Array) -> Labels:
    """For each point, the index of the closest centre."""
    return ((centres**2).sum(axis=1) - 2 * x @ centres.T).argmin(axis=1).astype(np.intp)
