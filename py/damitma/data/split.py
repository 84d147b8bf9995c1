"""Which rows are held out. Rows that belong together stay together, for the test and for validation."""

from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array, Labels
from ..messages import InputError, Message

if TYPE_CHECKING:
    from ..tables.groups import Groups

TEST_SHARE = 0.3
GAP_SHARE = 0.05  # of a class's recording is left out on each side of its test stretch
FOLDS = 5
FEWEST_DIFFERENT = 10  # rows: six for the students, and a test
FEW_GROUPS = 3  # in the test, for each class. With fewer, hardly any difference is clear


class Split(NamedTuple):
    train: Labels  # rows, in an order whose every beginning is a fair sample
    test: Labels
    folds: Labels  # for each training row, the part of them in which it is held out for validation
    notes: list[Message]  # how the rows were split, and why
    test_groups: Labels | None  # for each test row, its group; None if every row stands alone
    unlabelled: Labels  # the rows without a label that have nothing to do with a test row, shuffled
    unlabelled_folds: Labels


def stratified_order(y: Labels, seed: int) -> Labels:
    """A shuffle that starts with one row of each class, and keeps the classes' shares in every prefix."""
    shuffled = np.random.default_rng(seed).permutation(len(y)).astype(np.intp)
    return shuffled[np.argsort(_place_in_class(y[shuffled]), kind="stable")]


def _place_in_class(y: Labels) -> Array:
    """For each row, the share of its class that comes before it."""
    place = np.empty(len(y))
    for label, count in enumerate(np.bincount(y).tolist()):
        place[y == label] = np.arange(count) / max(count, 1)
    return place


def split_rows(
    x: Array, y: Labels, groups: Groups | None, seed: int, test_share: float = TEST_SHARE
) -> Split:
    """Holds out whole groups. Equal rows follow the first of them. A row whose `y` is -1 has no label."""
    rows, first = np.arange(len(y), dtype=np.intp), _first_equal(x, y)
    repeats = int(np.count_nonzero(first != rows))
    notes = [groups.note] if groups else []
    if repeats and _repeats_by_chance(x, y) >= repeats / 2:
        first = rows
        notes += [Message("data.split.natural", {"count": repeats})] * (repeats > len(y) / 10)
    elif repeats:
        notes.append(Message("data.split.equal", {"count": repeats}))
    heads = rows[(first == rows) & (y >= 0)]
    if len(heads) < FEWEST_DIFFERENT:
        raise InputError("data.too_few_rows", rows=len(heads), fewest=FEWEST_DIFFERENT)

    order = heads[stratified_order(y[heads], seed)]
    if groups is None or groups.of is None:
        train, test = np.split(order, [len(heads) - round(test_share * len(heads))])
        fold, test_groups = np.where(y < 0, rows % FOLDS, -1), None  # -1: not trained on
        fold[train[np.argsort(y[train], kind="stable")]] = np.arange(len(train)) % FOLDS
        follows = np.ones(len(y), bool)
    else:
        held, fold = _hold_out(groups.of, heads, y, groups.in_time, seed, test_share)
        train, test = order[fold[order] >= 0], order[held[order]]
        train, test = (each[stratified_order(y[each], seed)] for each in (train, test))
        follows, test_groups = fold == fold[first], groups.of[test]
        notes += _enough_groups(groups, y[train], y[test], test_groups) if test_share else []
    # A repeat of a training row is trained on too. A repeat of a test row would only count it twice.
    used = follows & (fold[first] >= 0)
    train = np.concatenate([train, rows[used & (first != rows) & (y >= 0)]])
    unlabelled = np.random.default_rng(seed).permutation(rows[used & (y < 0)])
    return Split(train, test, fold[first[train]], notes, test_groups, unlabelled, fold[first[unlabelled]])


def _hold_out(
    of: Labels, heads: Labels, y: Labels, in_time: bool, seed: int, share: float
) -> tuple[NDArray[np.bool_], Labels]:
    """For each row, whether its group is tested on, and otherwise its group's fold or -1."""
    rng = np.random.default_rng(seed)
    sizes = np.bincount(of[heads], minlength=of.max() + 1)
    stands_for = np.full(len(sizes), -1)  # A group of several classes counts towards its rarest.
    for label in np.argsort(-np.bincount(y[heads]), kind="stable"):
        stands_for[of[heads[y[heads] == label]]] = label
    held, fold = np.zeros(len(sizes), bool), np.arange(len(sizes)) % FOLDS
    later = rng.random() if seed else 1  # A recording's end is held out, as if the model were tried later.
    for label in np.unique(stands_for[stands_for >= 0]):
        own = np.flatnonzero(stands_for == label)
        own = own if in_time else rng.permutation(own)
        count = min(max(round(share * len(own)), share > 0), len(own) - 1)
        start = round(later * (len(own) - count))
        gap = int(GAP_SHARE * len(own)) if in_time and count else 0
        left = np.r_[own[: max(start - gap, 0)], own[start + count + gap :]]
        held[own[start : start + count]], fold[own] = True, -1
        fold[left[::-1]] = np.arange(len(left)) * min(FOLDS, len(left)) // len(left)
    fold = fold[of]
    for label in np.unique(y[heads]):  # A class with one group left can only be validated on parts of it.
        own = np.flatnonzero((y == label) & (fold >= 0))
        if len(np.unique(of[own])) == 1:
            fold[own[::-1]] = np.arange(len(own)) * min(FOLDS, len(own)) // len(own)
    return held[of], fold


def _enough_groups(groups: Groups, train: Labels, test: Labels, test_groups: Labels) -> list[Message]:
    """Refuses a split that could show nothing, and says so of one that shows little."""
    from ..tables import Ambiguous

    count, classes = len(np.unique(test_groups)), len(np.unique(test))
    if min(classes, len(np.unique(train))) < 2 or len(train) < FEWEST_DIFFERENT * (1 - TEST_SHARE):
        single_rows = [("rows", Message("data.split.by_rows", {}))]
        raise Ambiguous("data.too_few_groups", "split_by", single_rows, how=groups.note)
    return [Message("data.split.few", {"count": count})] * (count < FEW_GROUPS * classes)


def _first_equal(x: Array, y: Labels) -> Labels:
    """For each row, the first row with the same inputs. One with a label comes before one without."""
    seen: dict[int, int] = {}
    order = np.argsort(y < 0, kind="stable")
    firsts = (seen.setdefault(_fingerprint(x[at]), at) for at in order.tolist())
    return np.fromiter(firsts, np.intp, len(x))[np.argsort(order)]


def _repeats_by_chance(x: Array, y: Labels) -> int:
    """How many rows repeat once each input is shuffled within its class. Few yes/no columns repeat anyway."""
    rng = np.random.default_rng(0)
    shuffled = (rng.permuted(x[y == label], axis=0) for label in np.unique(y))
    return len(y) - len({_fingerprint(row) for rows in shuffled for row in rows})


def _fingerprint(row: Array) -> int:
    return int.from_bytes(blake2b(row.tobytes(), digest_size=8).digest())
