"""The 8×8 handwritten digits, and the teachers that several labs share.

Everything here is a stack with one entry for each seed. The test rows are the same for all seeds, so
no choice that was made on one seed's validation rows has seen another's test rows.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...arrays import Array, Labels
from ...jobs import last
from ...nn import Adam, Network, SoftTargets, one_hot, train
from ...paths import LESSON
from ...prebuilt import prebuilt

SEEDS = range(5)
PIXELS, CLASSES = 64, 10
TEST, TRAIN = 500, 1000  # the other 297 rows are for validation
HOLD_OUT_SEED = 0
WAITING = np.full(len(SEEDS), np.nan)  # holds a result's place in a figure until it is there


class Digits(NamedTuple):
    x: Array  # (seeds, rows, 64), from 0 to 1
    y: Labels  # (seeds, rows)

    def first(self, count: int) -> Digits:
        return Digits(self.x[:, :count], self.y[:, :count])

    def pick(self, rows: Labels) -> Digits:
        """Other rows for each seed. `rows` is (seeds, count)."""
        seeds = np.arange(len(rows))[:, None]
        return Digits(self.x[seeds, rows], self.y[seeds, rows])


class Splits(NamedTuple):
    train: Digits  # shuffled so that the first 10·k rows hold k of each digit, while every digit lasts
    validation: Digits
    test: Digits


@prebuilt
def table() -> NDArray[np.uint8]:
    """A row for each image: 64 pixels from 0 to 16, then the digit."""
    path = LESSON / "data" / "digits.csv"
    return np.loadtxt(path, dtype=np.uint8, delimiter=",", skiprows=1, encoding="utf-8")


@cache
def splits() -> Splits:
    x, y = table()[:, :PIXELS] / 16, table()[:, PIXELS].astype(np.intp)
    test, rest = np.split(np.random.default_rng(HOLD_OUT_SEED).permutation(len(y)), [TEST])
    parts = []
    for seed in SEEDS:
        training, validation = np.split(np.random.default_rng([1, seed]).permutation(rest), [TRAIN])
        nth_of_its_digit = one_hot(y[training], CLASSES).cumsum(axis=0)[np.arange(TRAIN), y[training]]
        parts.append((training[nth_of_its_digit.argsort(kind="stable")], validation, test))
    return Splits(*(Digits(x[rows], y[rows]) for rows in map(np.array, zip(*parts, strict=True))))


def untrained(*hidden: int, first_seed: int = 0) -> Network:
    """A fresh network for each seed, with these hidden layers."""
    return Network.stack([Network.random((PIXELS, *hidden, CLASSES), first_seed + seed) for seed in SEEDS])


@prebuilt
def teachers() -> Network:
    """For each seed, 64 hidden units trained on that seed's training rows."""
    x, y = splits().train
    labels = SoftTargets(one_hot(y, CLASSES))
    return last(train(untrained(64, first_seed=100), x, [labels], Adam(0.02, decay=0.1), [120])).network
