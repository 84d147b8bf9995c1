"""Which rows belong together: those of one id, one take, or one stretch of a recording."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Labels
from ..messages import Message
from .clocks import in_blocks, runs_of, steps_of
from .column import FEW, Column
from .features import Features
from .giveaways import NEARLY, SAMPLE, disagreement, score, within_classes
from .teacher import Targets
from .words import OWNER, id_word

WHOLE = 0.9  # A group with this share of its class leaves too little of the class to test on.
PIECES = 20  # Stretches that such a recording is cut into: six for the test, one as a gap.
ALIKE = 0.25  # A correlation between rows that lets a model recognise their group.
DRIFTS, ONE_DRIFTS = 0.5, 0.8  # The same between neighbours, of the mean input or of any, marks a recording.
FEWEST_ROWS = 30  # Among fewer, chance gives such correlations.
FEWEST_IDS = 4  # An id with fewer values, such as `type_id`, is a category.
SWITCH = 4  # A number with no more values is a setting, whose neighbours are alike in any table.
CLOCKS = 4  # Unused columns that are tried as a shuffled recording's clock. Each costs a sort.


class Groups(NamedTuple):
    of: Labels | None  # For each row, its group. None if every row stands alone.
    kind: str  # rows, stretches or groups
    column: str | None  # The column whose values are the groups.
    in_time: bool  # Whether the groups are numbered in the order of a recording.
    note: Message


def _purity(column: Column, rows: Labels, y: Labels) -> float:
    """How far each of its values stays in one class. 0 unless they repeat, and classes have several."""
    codes, class_of = column.codes[rows], np.zeros(len(column.values), np.intp)
    class_of[codes] = y
    repeats = len(rows) - np.count_nonzero(np.bincount(codes))
    purity = 1 - np.count_nonzero(class_of[codes] != y) / max(repeats * disagreement(y), 1)
    return float(purity) if purity >= ALIKE and 2 * repeats >= len(rows) and _is_shared(codes, y) else 0


def _is_shared(codes: Labels, y: Labels) -> bool:
    """Whether at least two classes are each shared among several of the values."""
    counts = enumerate(np.bincount(y).tolist())
    return sum(int(np.bincount(codes[y == c]).max()) < WHOLE * n for c, n in counts if n) > 1


def find_ids(columns: Sequence[Column], rows: Labels, y: Labels) -> list[Column]:
    """The columns whose values each stand for several rows, the best one to hold out by first."""
    repeating = [c for c in columns if 1 < c.levels < c.filled and c.present[rows].mean() > WHOLE]
    purity = {column: _purity(column, rows, y) for column in repeating}
    codes = [column for column in repeating if column.is_whole or not column.is_numeric]
    owners = [c for c in codes if id_word(c.name) in OWNER and set(c.values) != {"0", "1"}]
    found = [column for column in owners if any(map(str.isdigit, "".join(column.values[:FEW])))]
    found += [column for column in codes if id_word(column.name) == "id" and column.levels >= FEWEST_IDS]
    if not found:
        pure = owners + [column for column in repeating if purity[column] >= NEARLY]
        telling = dict.fromkeys(pure + [c for c in codes if purity[c] and c.levels > FEW])
        found = [c for c in list(telling)[:FEW] if _acts_as_id(c, c in pure, columns, rows, y)]
    return sorted(found, key=lambda c: (purity[c] < NEARLY, c not in owners, c.levels < FEWEST_IDS, c.levels))


def _acts_as_id(column: Column, pure: bool, columns: Sequence[Column], rows: Labels, y: Labels) -> bool:
    """Rows with one value are alike, yet the values' order tells nothing, as a measurement's would."""
    keys, firsts = np.unique(column.keys[rows], return_index=True)
    others = [each for each in columns if each is not column and not each.is_row_id]
    in_order = max(score(keys, y[firsts]), _likeness(others, rows[firsts], y[firsts]).mean()) > DRIFTS
    likeness = float(_likeness(others, rows, y, column).mean())  # It is 1 among rows that are merely equal.
    alike = likeness > (ALIKE if pure else DRIFTS) or (pure and not column.repeats)
    return alike and likeness < 1 and not (in_order and column.is_numeric)


def _likeness(columns: Sequence[Column], rows: Labels, y: Labels, among: Column | None = None) -> Array:
    """For each measurement, the correlation of neighbours beyond what their class explains."""
    if among:  # Neighbours are then the rows that share a value of that column.
        order = np.argsort(among.keys[rows], kind="stable")[:SAMPLE]
        rows, y = rows[order], y[order]
    found: list[float] = []
    for column in columns:
        known = np.isfinite(column.numbers[rows])
        if column.is_numeric and column.levels > SWITCH and known.sum() > 1:
            off = within_classes(column.numbers[rows[known], None], y[known])[:, 0]
            steps = np.diff(off)[np.diff(among.codes[rows[known]]) == 0] if among else np.diff(off)
            found += [1 - (steps**2).mean() / 2] if off.any() and len(steps) else []
    return np.array(found or [0.0]).round(3)  # So that rows which differ only by rounding give 1.


def order_in_time(features: Features, rows: Labels, y: Labels) -> Labels | None:
    """The places among `rows` in the order in which they were recorded, if they are a recording."""
    timed = not {"clock", "date"}.isdisjoint(features.unused.values())
    order, some = np.arange(len(y)), slice(SAMPLE)
    if len(y) < FEWEST_ROWS or (not timed and any(_sorts(column, rows) for column in features.used)):
        return None
    if timed and in_blocks(y):
        return order
    shuffled = [c for c in features.unused if c.is_numeric and 2 * c.levels > len(y) and not _sorts(c, rows)]
    for each in [order, *(np.argsort(c.numbers[rows], kind="stable") for c in shuffled[:CLOCKS])]:
        likeness = _likeness(features.used, rows[each[some]], y[each[some]])
        in_takes = in_blocks(y[each]) and runs_of(y[each])[-1] >= 2 * len(np.unique(y))
        if likeness.max() > ONE_DRIFTS or likeness.mean() > (ALIKE if in_takes else DRIFTS):
            return each
    return None


def _sorts(column: Column, rows: Labels) -> bool:
    return column.levels > FEW and steps_of(column.numbers[rows]) is not None


def stretches(order: Labels, y: Labels, takes: Sequence[Labels]) -> Labels:
    """Numbers the runs of one class and take. A run that is nearly all of its class is cut into pieces."""
    y = y[order]
    runs = runs_of(np.sum([runs_of(each) for each in (y, *(take[order] for take in takes))], axis=0))
    length, into = np.bincount(runs)[runs], np.arange(len(y)) - np.searchsorted(runs, runs)
    pieces = np.where(length >= WHOLE * np.bincount(y)[y], PIECES * into // length, 0)
    return runs_of(runs * PIECES + pieces)[np.argsort(order)]


def find_groups(features: Features, files: Column | None, targets: Targets, split_by: str | None) -> Groups:
    """Groups for all rows of the file. `files` has a value for each file."""
    if split_by == "rows":
        return Groups(None, "rows", None, False, Message("data.split.chosen_rows", {}))
    used, unused, ids, _ = features
    rows, y = targets.examples()
    by_file = files is not None and len(np.unique(files.codes[rows] * len(y) + y)) == files.levels
    order = np.arange(len(y)) if by_file or split_by else order_in_time(features, rows, y)
    ids = [c for c in ids if id_word(c.name) in OWNER or c in used or _is_shared(c.codes[rows], y)]
    if not by_file:
        ids += [files] if files and files.levels > 2 and _is_shared(files.codes[rows], y) else []
        pure = [column for column in unused if _purity(column, rows, y) >= NEARLY]
        ids += [column for column in pure if _likeness(used, rows, y, column).mean() > ALIKE]
    if ids and not split_by:
        return by_column(ids[0], in_time=order is not None)
    if order is None:
        return Groups(None, "rows", None, False, Message("data.split.rows", {}))
    clocks = [steps_of(c.numbers[rows]) for c, why in unused.items() if why == "clock" and not files]
    takes = [np.cumsum(np.r_[0, steps < 0]) for steps in clocks if steps is not None]
    of = stretches(order, y, [files.codes[rows]] if files else takes)
    # A row without a class goes with the last one before it that has one.
    of = of[np.maximum(np.searchsorted(rows, np.arange(len(targets.codes)), side="right") - 1, 0)]
    if files and by_file and files.levels > len(np.unique(y)):
        return Groups(of, "groups", files.name, True, Message("data.split.takes", {"count": files.levels}))
    return Groups(of, "stretches", None, True, Message("data.split.stretches", {}))


def by_column(column: Column, in_time: bool = False) -> Groups:
    """Its values are numbered as they first come. A row without one stands alone."""
    keys = np.where(column.present, column.keys, np.nan)
    _, firsts, of = np.unique(keys, return_index=True, return_inverse=True, equal_nan=False)
    note = Message("data.split.groups", {"column": column.name, "count": len(firsts)})
    return Groups(firsts.argsort().argsort()[of], "groups", column.name, in_time, note)
