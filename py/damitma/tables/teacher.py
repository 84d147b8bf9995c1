"""A teacher's answers, recorded in the table: one column of probabilities for each class."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Labels, Mask
from ..messages import Message
from .choices import Choices
from .column import Column
from .errors import Ambiguous, LabelError, first_few
from .label import by_name, by_place, find_column, refusal
from .limits import MAX_CLASSES, SOME_ROWS
from .sheet import Body
from .words import PROBABILITY, fold, words

MOSTLY = 0.9  # Columns that add up to 1 in this share of the rows are meant to. The other rows are faults.
FINEST = 3  # Decimals. Probabilities with more may still have been added up in half precision.
LOOSEST = 0.25  # Rounding errors mostly cancel, so even many coarse columns miss 1 by less.
AGREES = 0.5  # A teacher is right more often than not, or those are not its classes.
_PRESSURE = re.compile(r"(?i)p_?\d+")  # Such a name may as well be a sensor's.
NO_TEACHER = [((), Message("tables.option.no_teacher", {}))]


def _add_up(answers: Array) -> Mask:
    """For each row, whether it holds probabilities that add up to 1, as far as rounding lets them."""
    known = answers[np.isfinite(answers)]
    decimals = next((d for d in range(1, FINEST) if (known == known.round(d)).all()), FINEST)
    slack = min(0.5 * 10.0**-decimals * answers.shape[1], LOOSEST)
    return np.isclose(answers.sum(axis=1), 1, atol=slack) & (answers >= 0).all(axis=1)


def find_teacher(columns: Sequence[Column]) -> list[Column]:
    """Columns that add up to 1 and are neighbours, by place or by name. One-hot columns are no answers."""
    shares = [c for c in columns if c.is_numeric and c.low >= 0 and c.high <= 1]
    means = {column: np.nanmean(column.numbers) for column in shares}
    for row in (sorted(shares, key=lambda column: column.name), shares):
        for start in range(len(row)):
            sums = np.cumsum([means[column] for column in row[start : start + MAX_CLASSES]])
            found = row[start : start + 1 + int(np.abs(sums - 1).argmin())]
            if len(found) > 1 and not (found[0].is_whole or found[-1].is_whole):
                some = np.column_stack([c.numbers[:: 1 + len(c.codes) // SOME_ROWS] for c in found])
                if len(some := some[np.isfinite(some).all(axis=1)]) and _add_up(some).mean() > MOSTLY:
                    return sorted(found, key=lambda column: column.position)
    return []


def class_names(teacher: Sequence[Column]) -> list[str]:
    """`p_idle` and `p_run`, or `P(idle)` and `P(run)`, give idle and run. `p0` gives 0."""
    names = [column.name if column.heading else str(at) for at, column in enumerate(teacher)]
    start = re.sub(r"(?<![^\W_])[^\W_]+$", "", shared := _shared_start(names))
    start = shared if all(name[len(shared) :].strip(")]").isdigit() for name in names) else start
    end = re.sub(r"^[^\W_]+", "", _shared_start([name[len(start) :][::-1] for name in names])[::-1])
    short = [name.removeprefix(start).removesuffix(end) for name in names]
    return short if all(short) else names


def _shared_start(names: Sequence[str]) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in alike)


def is_named(teacher: Sequence[Column]) -> bool:
    return all(not PROBABILITY.isdisjoint(words(re.sub(r"\d", " ", column.name))) for column in teacher)


def match_classes(teacher: Sequence[Column], label: Column) -> Labels | None:
    """For each class of the label, its place among the teacher's columns. None if they do not match."""
    names, (classes, codes, _) = class_names(teacher), label.classes
    # scikit-learn marks a row without a label with -1. Beside 1 alone it is a class.
    real = [each for each in classes if each != "-1" or each in names or classes == ("-1", "1")]
    for spell in (str, fold):
        places = {spell(name.removesuffix(".0")): at for at, name in enumerate(names)}
        spelt = set(map(spell, real))
        if spelt <= places.keys() and (len(places), len(spelt)) == (len(names), len(real)):
            return np.array([places[spell(each)] if each in real else -1 for each in classes], np.intp)
    if not all(map(str.isdigit, names)) or len(names) != len(classes):
        return None
    # Numbered columns follow the sorted classes, as scikit-learn's do, unless the answers show another order.
    first = np.column_stack([column.numbers for column in teacher]).argmax(axis=1)
    shown = np.array([np.bincount(first[codes == at]).argmax() for at in range(len(classes))])
    order = shown if len(set(shown)) == len(classes) else np.argsort(np.argsort(classes))
    return order if np.mean(order[codes] == first, where=codes >= 0) > AGREES else None


def read_answers(teacher: Sequence[Column]) -> Array:
    answers = np.column_stack([column.numbers for column in teacher])
    for row in np.flatnonzero(~_add_up(answers) | (len(teacher) < 2))[:1].tolist():
        key = "tables.teacher_gap" if np.isnan(answers[row]).any() else "tables.no_probabilities"
        cells, names = first_few([c.cell(row) for c in teacher]), first_few([c.name for c in teacher])
        raise Ambiguous(key, "teacher", NO_TEACHER, line=teacher[0].lines[row], columns=names, cells=cells)
    return answers / answers.sum(axis=1, keepdims=True)


class Targets(NamedTuple):
    label: Column | None
    teacher: Sequence[Column]
    classes: Sequence[str]
    codes: Labels  # For each row, its index into `classes`; -1 if it has no label.
    answers: Array | None

    def examples(self) -> tuple[Labels, Labels]:
        """The rows that both rules go by, and their classes. A teacher's choice stands in for a label."""
        y = np.where(self.codes >= 0, self.codes, -1 if self.answers is None else self.answers.argmax(axis=1))
        return np.flatnonzero(y >= 0), y[y >= 0]


def find_targets(body: Body, choices: Choices) -> Targets:
    """What there is to learn: a label, a teacher's answers, or both."""
    own = [column for column in body.columns if column is not body.named]
    label = None if choices.label is None else find_column(body.columns, choices.label)
    chosen = [find_column(own, each) for each in choices.teacher or ()]
    teacher = find_teacher([c for c in own if c is not label]) if choices.teacher is None else chosen
    if rest := [column for column in own if teacher and column not in teacher]:
        sure = bool(chosen) or is_named(teacher)
        last = [c for c in (body.named, *reversed(rest)) if c and (c is rest[-1] or not c.is_numeric)]
        last = [c for c in last if c.can_be_label and not re.search("(?i)pred|tahmin", c.name)]
        matching = (column for column in last if match_classes(teacher, column) is not None)
        found = label or by_name(rest, body.named) or next(matching, None)
        if not found and not sure:
            with suppress(LabelError):
                found = by_place(rest, body.named)
        if not found or not found.levels:
            unlabelled = np.full(len(rest[0].codes), -1)
            return Targets(None, teacher, class_names(teacher), unlabelled, read_answers(teacher))
        if (places := match_classes(teacher, found)) is not None:
            ours = dict(zip(places.tolist(), found.classes.names, strict=True))
            names = [ours.get(at, name) for at, name in enumerate(class_names(teacher))]
            codes = np.append(places, -1)[found.classes.codes]
            return Targets(found, teacher, names, codes, read_answers(teacher))
        if sure:  # Otherwise they are shares of a whole, such as sand, silt and clay.
            its, wanted = first_few(class_names(teacher)), first_few(found.classes.names)
            raise Ambiguous(
                "tables.other_classes", "teacher", NO_TEACHER, column=found.name, teacher=its, classes=wanted
            )
    label = label or by_name(own, body.named) or by_place(own, body.named)
    if not label.can_be_label:
        raise refusal("continuous" if label.is_numeric else "too_many_classes", label, body.columns)
    named = [c for c in own if c.is_numeric and is_named([c]) and not _PRESSURE.fullmatch(c.name)]
    if choices.teacher is None and len(named) > 1 and match_classes(named, label) is not None:
        read_answers(named)  # It refuses logits and percentages, which are no inputs either.
    return Targets(label, [], *label.classes[:2], None)
