"""Which column holds the classes. Its name decides, else its place; where they do not, the user does."""

from collections.abc import Sequence

import numpy as np

from ..messages import Message
from .column import FEW, RECURS, Column
from .errors import Ambiguous, LabelError, excerpt, first_few
from .giveaways import luck, sample, score
from .limits import MAX_CLASSES
from .words import AMOUNT, BOOKKEEPING, CLASS, LABEL, TARGET, fold, id_word, words

UNEVEN = 4  # Numbers of which one is so many times as common as another may be counts or flags.


def find_column(columns: Sequence[Column], wanted: str | int) -> Column:
    text = str(wanted).strip()
    matches = (
        [column for column in columns if column.name == wanted]
        or [column for column in columns if str(column.position) == text]
        or [column for column in columns if fold(text) and fold(column.name) == fold(text)]
    )
    if not matches:
        names = first_few([column.name for column in columns])
        raise LabelError("tables.no_such_label", columns, label=text, count=len(columns), names=names)
    return matches[0]


def by_name(columns: Sequence[Column], files: Column | None) -> Column | None:
    """`label` or `target`; else `class`, `species` and the like; else a last `type` or `durum`."""
    *rest, last = columns
    targets = [c for c in (last, *rest) if fold(c.name) in TARGET]
    targets += [c for c in (last, *rest) if words(c.name)[-1:] in (["label"], ["etiket"], ["etiketi"])]
    classes = [c for c in (last, *rest) if fold(c.name) in CLASS and (c.can_be_label or c is last)]
    sensor = last.is_numeric and (files or {"x", "y"} <= {fold(column.name) for column in columns})
    hinted = [last] if not LABEL.isdisjoint(words(last.name)) and last.can_be_label and not sensor else []
    # In the middle of a table, a "class" is more often a year of study or a kind of ticket.
    years = [c for c in classes if c in rest[1:] and fold(c.name) in ("class", "sinif", "sinifi")]
    return next(iter(targets + [c for c in classes if c not in years] + hinted + years), None)


def by_place(columns: Sequence[Column], files: Column | None) -> Column:
    """`files` has each row's class by the name of its file, if there are several."""
    filled = [c for c in columns if not c.is_sparse and fold(c.name) not in BOOKKEEPING] or columns
    core = [c for c in filled if c.kind in ("number", "category") and not c.is_row_id] or filled
    first, last, end = next((c for c in core if not id_word(c.name)), core[0]), core[-1], filled[-1]
    candidates = [column for column in core if _like_classes(column)]
    plain = [column for column in candidates if not column.is_numeric or _is_even(column)]
    coded = [column for column in plain if not column.is_numeric or _are_codes(column)]
    if files:
        if first is last or not {first, last} & set(coded):  # Only sensors, so the names are the classes.
            return files
        if len(plain) == 1 and not plain[0].is_numeric:
            return plain[0]
    elif end.kind == "constant" and not any(end.is_numeric or not c.is_numeric for c in coded):
        return end  # One class, however few values a sensor has.
    elif end.kind == "text" and (not candidates or end.filled >= RECURS * end.levels):
        raise refusal("no_classes" if end.can_be_label else "too_many_classes", end, columns)
    elif not candidates or (fold(last.name) in AMOUNT and last not in candidates):
        raise refusal("continuous", last, columns)
    elif last in candidates and (last in plain or last.heading or not plain):
        flags = last not in plain and any(c.is_numeric and c.levels == 2 for c in core[-2:-1])
        if len(candidates) == 1 or not (flags or id_word(last.name) or _leads(first, last, plain, core)):
            return last
    elif len(only := plain or candidates) == 1 and (only[0] is first or not only[0].is_numeric):
        return only[0]
    possible = [c for c in columns if c in candidates or (c.can_be_label and c.repeats and c.levels <= FEW)]
    options = [
        (c.position, Message("tables.option.label", {"column": c.name, "values": first_few(c.classes.names)}))
        for c in possible + ([files] if files else [])
    ]
    key = "tables.ask.label" if last in candidates or files else "tables.ask.label_not_last"
    raise Ambiguous(key, "label", options, columns=[m.values["column"] for _, m in options], last=last.name)


def _leads(first: Column, last: Column, plain: Sequence[Column], core: Sequence[Column]) -> bool:
    """Whether the first column holds classes too, and one in between tells clearly more about them."""

    def told(column: Column) -> float:
        rows = sample(y := column.classes.codes + 1)
        return max(
            (score(c.keys[rows], y[rows], c.repeats) for c in core if c not in (first, last)), default=0
        )

    return first in plain and told(first) > told(last) + luck(first.codes)


def rivals(columns: Sequence[Column], label: Column) -> list[str]:
    """The other columns that look like classes."""
    found = (c for c in columns if c is not label and _like_classes(c) and not id_word(c.name))
    return first_few([c.name for c in found if c.heading or not c.is_numeric or _is_even(c)])


def _like_classes(column: Column) -> bool:
    """Words that repeat, or a few whole numbers. Many whole numbers must also be codes, equally common."""
    if not column.can_be_label or not column.repeats or column.kind == "date":
        return False
    few = column.levels <= FEW
    return not column.is_numeric or (column.is_whole and (few or (_are_codes(column) and _is_even(column))))


def _are_codes(column: Column) -> bool:
    return column.low >= 0 and column.high <= column.levels


def _is_even(column: Column) -> bool:
    counts = np.bincount(column.classes.codes + 1)[1:]
    return bool(counts.max() <= UNEVEN * counts.min())


def refusal(cause: str, label: Column, columns: Sequence[Column]) -> LabelError:
    others, value = rivals(columns, label), excerpt(label.cell(int(label.present.argmax())))
    if label.levels < 2:
        cause = "one_class" if label.levels else "no_labels"
    elif label.is_whole and fold(label.name) in CLASS | {"label", "etiket"} and label.levels > MAX_CLASSES:
        cause = "too_many_classes"
    elif cause == "continuous" and others:
        cause = "continuous_with_others"
    values = {"column": label.name, "count": label.levels, "limit": MAX_CLASSES, "value": value}
    return LabelError(f"tables.{cause}", columns, others=others, **values)
