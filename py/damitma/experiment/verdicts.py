"""Who won. Every verdict of the page, the labs, the API and the command line comes from here."""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array, Labels
from ..data.dataset import Dataset
from ..nn import Network

Right = NDArray[np.bool_]  # ([draws,] test rows): where a model's answer is right


class Comparison(NamedTuple):
    verdict: Literal["wins", "ties", "loses"]
    gap: float  # how far apart the two means are
    margin: float  # the largest gap that chance would explain


def compare(method: ArrayLike, control: ArrayLike, on: Dataset | None = None) -> Comparison:
    """Compares scores pair by pair: on the same test rows, seeds or samples. Higher is better.

    Each axis is one source of chance, and adds its part to the 95 % margin of the mean difference.
    If the last axis is the test rows of the data `on`, rows that belong together count as one.
    """
    gains = np.asarray(method, float) - np.asarray(control, float)
    gain, squared_margin = float(gains.mean()), 0.0
    for axis, count in enumerate(gains.shape):
        if count > 1:
            means = np.moveaxis(gains, axis, 0).reshape(count, -1).mean(axis=1)
            if on and on.test_groups is not None and axis == gains.ndim - 1:
                squared_margin += _squared_margin_of_groups(means, on.test_groups, on.test.y)
            else:
                squared_margin += _student_t(count - 1) ** 2 * means.var(ddof=1) / count
    margin = float(np.sqrt(squared_margin))
    return Comparison("wins" if gain > margin else "loses" if gain < -margin else "ties", abs(gain), margin)


def _squared_margin_of_groups(gains: Array, groups: Labels, y: Labels) -> float:
    """From the spread of the groups' sums: about each class's mean if the classes have two groups each."""
    groups, classes = (np.unique(each, return_inverse=True)[1] for each in (groups, y))
    count = groups.max() + 1
    if count < 2 * (classes.max() + 1):
        classes = np.zeros_like(classes)
    if (freedom := int(count - classes.max() - 1)) < 1:
        return 1.0  # One group says nothing about the next, so no gap in accuracy is clear.
    sums = np.bincount(groups, gains - (np.bincount(classes, gains) / np.bincount(classes))[classes])
    return float(_student_t(freedom) ** 2 * count / freedom * (sums**2).sum() / len(gains) ** 2)


def _student_t(freedom: int) -> float:
    """The 97.5 % point of Student's t, from its series in 1 / freedom. Within 1 % from 3 upwards."""
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


class Verdict(NamedTuple):
    """About the two students. The first of these that holds is its `name`:

    diverged    training was unstable, so the accuracies say nothing about the targets
    baseline    neither student clearly beats always answering the largest class
    soft, hard  that student clearly leads
    tie         chance would explain the gap
    """

    name: Literal["diverged", "baseline", "soft", "hard", "tie"]
    gap: float = math.nan
    margin: float = math.nan


def majority(data: Dataset) -> Right:
    """What always answering the training rows' largest class gets right."""
    return data.test.y == data.largest_class


def right(data: Dataset, networks: Network) -> Right:
    return networks.predict(data.test.x) == data.test.y


def beats_majority(data: Dataset, model: Right) -> bool:
    return compare(model, majority(data), data).verdict == "wins"


def judge(data: Dataset, hard: Right, soft: Right, unstable: bool) -> Verdict:
    if unstable:
        return Verdict("diverged")
    result, gap, margin = compare(soft, hard, data)
    if not (beats_majority(data, soft) or beats_majority(data, hard)):
        return Verdict("baseline", gap, margin)
    return Verdict("soft" if result == "wins" else "hard" if result == "loses" else "tie", gap, margin)


def is_uneven(data: Dataset) -> bool:
    """Whether accuracy could hide a class that is never found."""
    counts = np.bincount(data.train.y, minlength=len(data.classes))
    return bool(counts.max() >= 2 * counts.min())


def recalls(data: Dataset, model: Right) -> list[float | None]:
    """For each class, the share of its test rows that the model gets right. None if it has none."""
    members = (model[data.test.y == label] for label in range(len(data.classes)))
    return [float(found.mean()) if len(found) else None for found in members]
