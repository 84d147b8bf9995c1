"""Columns that run with the order of the rows. Where classes come in blocks, they tell the class."""

import numpy as np

from ..arrays import Array, Labels
from .column import FEW, Column
from .giveaways import disagreement, luck, sample, score
from .words import CLOCK, fold, words

BLOCK = 5  # Rows. Noise at the border of two sorted classes makes shorter runs.
BACKWARDS = 0.1  # The share of a clock's steps that may go back: a take has ten rows or more.
JUMP = 2  # A step this many times the usual ones is a new start, where jitter would not reach.
STEADY = 0.55  # The spread of a clock's steps over their mean. Between sorted measurements it is near 1.
CROWDED = 0.44  # The share of their range that the middle half fills: 0.53 for times, 0.34 for a bell curve.
QUANTILES = 0.025, 0.25, 0.75, 0.975  # The ends of that range, without outliers, and of its middle half.


def runs_of(y: Labels) -> Labels:
    """For each row, the number of its run of one class."""
    return np.cumsum(np.diff(y, prepend=y[0]) != 0)


def in_blocks(y: Labels) -> bool:
    """Whether most runs of a class are long, and they are under half as many as chance would make."""
    lengths = np.bincount(runs_of(y))
    return bool(np.mean(lengths >= BLOCK) > 0.5 and len(lengths) - 1 < len(y) * disagreement(y) / 2)


def steps_of(values: Array) -> Array | None:
    """The steps from row to row, forwards being positive. None unless the values run one way."""
    steps = np.diff(values)
    up, down = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return steps * np.sign(up - down) if min(up, down) < BACKWARDS * (up + down) else None


def timing(column: Column, rows: Labels, y: Labels) -> str | None:
    """`clock`; `doubt` for what may as well be a measurement that the file is sorted by; or None."""
    known = np.isfinite(column.numbers[rows])
    values, y = column.numbers[rows[known]], y[known]
    if len(values) < FEW or (steps := steps_of(values)) is None:
        return None
    named, changes = not CLOCK.isdisjoint(words(column.name)), np.diff(y) != 0
    usual = np.sort(np.abs(steps))[: -int(BACKWARDS * len(steps))]  # The longest are pauses and restarts.
    steady = usual.std() < STEADY * usual.mean()
    some = sample(y)
    tells = score(values[some], y[some]) > luck(y)
    if steps[steps > 0].sum() > (1 + BACKWARDS) * np.ptp(values):
        # It comes round again: with every take, like a stopwatch, or at its own pace, like a tool's wear.
        with_takes = ((steps < 0) | (steps > JUMP * usual.max()))[changes].all() and (steady or named)
        if with_takes or fold(column.name) in CLOCK:
            return "clock"
        return "doubt" if in_blocks(y) and tells else None
    if named or steady:  # Even steps that tell mixed classes apart may be an experiment's setting.
        return "clock" if named or in_blocks(y) or not tells else "doubt"
    if not in_blocks(y):
        return None
    blocks = np.split(np.r_[0, steps.clip(0).cumsum()], np.flatnonzero(changes) + 1)
    low, first, third, high = np.array([np.quantile(b, QUANTILES) for b in blocks[:FEW]]).T
    crowded = column.levels > FEW and (third - first).sum() < CROWDED * (high - low).sum()
    return "doubt" if crowded or not steps[~changes].any() else "clock"
