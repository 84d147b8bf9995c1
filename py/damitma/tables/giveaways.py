"""Columns that give the label alone. One measure finds them, whatever their names."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from ..arrays import Array, Labels
from ..messages import Message
from .column import FEW, Column
from .errors import excerpt
from .words import CLOCK, fold

GIVES = 0.95  # Copies and stored predictions score from 0.97, and strong honest sensors up to 0.94.
NEARLY = 0.8  # What a copy of two classes scores when it is wrong in one row of twenty.
COPIES = 0.6  # The same for one row of nine.
SEVERAL = 3  # So many rough copies of the label are more likely switches or symptoms.
CLEARLY = 2.5  # Over the root of the rows, this is a score, or a lead in score, that chance seldom gives.
AS_WELL = 0.03  # Scores this close differ by one or two rows in a hundred.
SAME_ORDER = 0.99  # Ranks that correlate so, within the classes, are one quantity on two scales.
LUCK = 0.01  # A value's rows share their class by more than luck if chance does that less often.
FEW_CHANGES = 3  # In a small table, luck alone makes the class change so many times more or less.
VARIED = 2  # Values for each class. A column with more measures something, and one with fewer is a code.
LAST_MINUTE = 59  # No part of a time of day is larger.
SAMPLE = 5000  # Rows that are measured. More would hardly move a score.


def disagreement(y: Labels) -> float:
    """How often two rows that are picked at random differ in class."""
    return float(1 - ((np.bincount(y) / len(y)) ** 2).sum())


def luck(y: Labels) -> float:
    """The score that noise seldom passes on a sample of these rows."""
    return float(CLEARLY / np.sqrt(min(len(y), SAMPLE)))


def sample(y: Labels) -> Labels:
    """Some rows of each class, shuffled, so that sorting them breaks ties at random."""
    rng = np.random.default_rng(0)
    rows, classes = rng.permutation(len(y)), np.flatnonzero(np.bincount(y))
    return rng.permutation(np.concatenate([rows[y[rows] == c][: SAMPLE // len(classes)] for c in classes]))


def score(keys: Array, y: Labels, categories: bool = False) -> float:
    """Sorts the rows by `keys`: 0 if the class then changes as often as by chance, 1 if it hardly does."""
    order, counted = np.argsort(keys, kind="stable"), np.ones(len(y) - 1, bool)
    needed = 0 if categories else int(np.count_nonzero(np.bincount(y))) - 1
    if categories:  # They have no order, so a step from one that repeats to the next says nothing.
        same = np.concatenate([[False], (ordered := keys[order])[1:] == ordered[:-1], [False]])
        counted = same[1:-1] | ~same[:-2] | ~same[2:]
    changes = np.count_nonzero(counted & (np.diff(y[order]) != 0))
    chance = np.count_nonzero(counted) * disagreement(y)
    return float(1 - (changes - needed) / (chance - needed)) if chance > needed else 0.0


def copies_of(y: Labels, columns: Sequence[Column]) -> list[Column]:
    some = sample(y)
    return [c for c in columns if c.levels <= y.max() + 1 and score(c.keys[some], y[some], True) >= GIVES]


def find_giveaways(
    features: Sequence[Column], doubted: Sequence[Column], rows: Labels, y: Labels, ids: Column | None
) -> list[Column]:
    """The features that a score would rest on. The `doubted` need no score of their own."""
    some = sample(y)
    rows, y, classes = rows[some], y[some], len(np.unique(y))
    if len(y) * disagreement(y) < classes + FEW_CHANGES:
        return []
    scores = {column: _score_of(column, rows, y, ids) for column in features}
    varied = [column for column in features if column.is_numeric and column.levels > VARIED * classes]
    sensors = [c for c in varied if not (0 <= c.low < 1 - GIVES and GIVES < c.high <= 1)] or varied
    codes = [c for c in features if c.levels <= classes and scores[c] >= COPIES]
    times = [column for column in features if fold(column.name) in CLOCK]
    probabilities = [column for column in varied if column not in sensors]
    # The score that is enough for a question: the more a column looks like a leak, the less.
    enough = dict.fromkeys(features, GIVES) | dict.fromkeys(times + codes, NEARLY)
    enough |= dict.fromkeys(probabilities + (codes if len(codes) < SEVERAL else []), COPIES)
    found = {column for column in features if column in doubted or scores[column] >= enough[column]}
    found.update(_flags([c for c in features if c.levels == 2 and c not in found], rows, y))
    found.update(_clock_parts(scores, rows, y))
    if len(features) == 1 or found == set(features) == set(sensors):  # There is nothing else to learn from.
        return [column for column in doubted if scores[column] >= GIVES]
    if found.intersection(sensors) and _is_easy(sensors, scores, rows, y):
        found.difference_update(sensors)
    return [column for column in features if column in found]


def _score_of(column: Column, rows: Labels, y: Labels, ids: Column | None) -> float:
    keys = column.keys[rows]
    if ids:  # What never changes for a patient, such as their height, counts once for each.
        _, firsts, whose = np.unique(ids.keys[rows], return_index=True, return_inverse=True)
        if (keys[firsts][whose] == keys).all() and (y[firsts][whose] == y).all():
            keys, y = keys[firsts], y[firsts]
    return score(keys, y, column.repeats and (column.is_whole or not column.is_numeric))


def _flags(columns: Sequence[Column], rows: Labels, y: Labels) -> list[Column]:
    """Yes/no columns that each have a value which meets one class only, if together they give the label."""
    shares, told, raised = np.bincount(y) / len(y), np.zeros(len(y)), []
    for column in columns:
        keys = column.keys[rows]
        for within in (keys == keys.min(), keys != keys.min()):
            counts = np.bincount(y, within)
            share, most = shares[counts.argmax()], counts.max()
            if most >= (share + GIVES * (1 - share)) * counts.sum() and share**most < LUCK:
                told[within] = counts.argmax() + 1
                raised.append(column)
    return raised if score(told, y, True) >= NEARLY else []


def _clock_parts(scores: dict[Column, float], rows: Labels, y: Labels) -> list[Column]:
    """Small whole numbers beside minutes or seconds. If two give the label as one time, all that tell."""
    parts = [c for c in scores if c.is_whole and 0 <= c.low < c.high <= LAST_MINUTE]
    if not any(fold(c.name) in CLOCK or c.high - c.low == LAST_MINUTE for c in parts):
        return []
    found = []
    for hour, minute in permutations(parts[:FEW], 2):
        if (both := score(hour.keys[rows] * (LAST_MINUTE + 1) + minute.keys[rows], y)) >= GIVES:
            found += [hour, minute] if both >= max(scores[hour], scores[minute]) + AS_WELL else []
            found += [column for column in parts if scores[column] > luck(y)]
    return found


def _is_easy(sensors: list[Column], scores: dict[Column, float], rows: Labels, y: Labels) -> bool:
    """Whether the best sensor is matched by an unrelated one, or by all those together."""
    best, *others = sorted(sensors, key=scores.__getitem__, reverse=True)
    keys = np.column_stack([column.keys[rows] for column in (best, *others)])
    ranks = within_classes(keys.argsort(axis=0, kind="stable").argsort(axis=0).astype(float), y)
    unrelated = np.abs(ranks[:, 0] @ ranks[:, 1:]) < SAME_ORDER * len(y)
    others, x = [c for c, free in zip(others, unrelated, strict=True) if free], keys[:, 1:][:, unrelated]
    x = x[:, np.isfinite(x).all(axis=0)]
    x = x / np.maximum((x - _class_means(x, y)[y]).std(axis=0), np.finfo(np.float32).eps)
    far = np.column_stack([((x - mean) ** 2).sum(axis=1) for mean in _class_means(x, y)])
    sizes = np.bincount(y)[y]
    far[np.arange(len(y)), y] *= (sizes / np.maximum(sizes - 1, 1)) ** 2  # Its class's mean without the row.
    together = 1 - np.mean(far.argmin(axis=1) != y) / disagreement(y)
    slack = max(AS_WELL, FEW_CHANGES / (len(y) * disagreement(y)))
    return bool(max([together, *map(scores.__getitem__, others)]) >= scores[best] - slack)


def _class_means(x: Array, y: Labels) -> Array:
    members = np.arange(y.max() + 1)[:, None] == y
    return np.asarray(members @ x / np.maximum(np.bincount(y), 1)[:, None])


def within_classes(x: Array, y: Labels) -> Array:
    """Each column less its class's mean, at spread 1."""
    off = x - _class_means(x, y)[y]
    return off / np.maximum(off.std(axis=0), np.finfo(np.float32).eps)


def evidence(column: Column, rows: Labels, y: Labels, classes: Sequence[str]) -> list[Message]:
    """The class of each of its values, or each class's range. Pure values of rare classes lead."""
    keys, found = column.keys[rows], []
    parts = np.where(np.isfinite(keys), y, -1) if column.is_numeric and column.levels > FEW else keys
    for part in np.unique(parts):
        ends = np.flatnonzero(parts == part)[[keys[parts == part].argmin(), keys[parts == part].argmax()]]
        counts = np.bincount(y[(keys >= keys[ends[0]]) & (keys <= keys[ends[1]])]).tolist()
        low, high = (excerpt(column.cell(row)) for row in rows[ends])
        values = {"column": column.name, "low": low, "high": high, "rows": sum(counts), "count": max(counts)}
        key = "empty" if np.isinf(keys[ends[0]]) else "value" if low == high else "range"
        label = counts.index(max(counts))
        rank = max(counts) < GIVES * sum(counts), (y == label).sum(), -max(counts)
        found.append((rank, Message(f"tables.evidence.{key}", values | {"name": classes[label]})))
    return [message for _, message in sorted(found, key=lambda each: each[0])]
