"""What a teacher from outside answers, checked, and how its classes meet the labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arrays import Array, Labels
from ..messages import InputError
from .frames import Cells, is_missing

NO_LABEL = -1  # scikit-learn marks a row without a label so too
HALF_PRECISION = 0.01  # what 16-bit floats can add to a row's sum


def probabilities(answers: Any, rows: int, classes: int | None = None) -> Array:
    """The answers as an array, if they are probabilities for so many rows."""
    if hasattr(answers, "detach"):  # PyTorch's tensors
        answers = answers.detach().cpu().double()
    try:
        table = np.asarray(answers, dtype=np.float64)
    except TypeError, ValueError:
        raise InputError("distil.not_answers") from None
    if table.ndim != 2 or len(table) != rows or table.shape[1] < 2 or classes not in (None, table.shape[1]):
        raise InputError("distil.shape", shape=str(table.shape), rows=rows)
    if len(broken := np.flatnonzero(np.isnan(table).any(axis=1))):
        raise InputError("distil.nan", count=len(broken), row=int(broken[0]))
    if len(outside := table[np.abs(table - 0.5) > 0.5 + 1e-6]):
        raise InputError("distil.logits", value=f"{outside[0]:.4g}")
    sums = table.sum(axis=1)
    if len(wrong := np.flatnonzero(np.abs(sums - 1) > _rounding(table))):
        raise InputError("distil.sum", row=int(wrong[0]), sum=f"{sums[wrong[0]]:.4g}")
    return table


def _rounding(table: Array) -> float:
    """How far rounding to the table's number of decimals can take a row's sum from 1."""
    decimals = next((d for d in range(1, 6) if np.allclose(table, table.round(d), rtol=0, atol=1e-7)), 6)
    return min(0.5, HALF_PRECISION + table.shape[1] * 10.0**-decimals / 2)


def as_labels(y: Any, rows: int) -> Cells:
    """One label for each row, some or all of which may be missing."""
    if y is None:
        return np.full(rows, None)
    labels = np.asarray(y) if hasattr(y, "shape") else np.array(y, dtype=object)
    if labels.shape not in ((rows,), (rows, 1)):
        raise InputError("distil.labels", shape=str(labels.shape), rows=rows)
    return labels.ravel()


def surely_classes(labels: Cells) -> set[Any]:
    """The different labels but −1, which may mark a row as having none. Beside +1 alone it is a class."""
    found = set(labels[~is_missing(labels)].tolist())
    return found if found == {-1, 1} else found - {NO_LABEL}


def classes_for(count: int, named: Sequence[Any] | None, labels: Cells) -> Cells:
    """The class of each of the teacher's columns: as named, or else the labels in their sorted order."""
    if named is None:
        found = {_whole(label) for label in labels[~is_missing(labels)].tolist()}
        found = (found if len(found) == count else found - {NO_LABEL}) or set(range(count))
        if len(found) != count:
            raise InputError("distil.class_count", count=count, labels=len(found))
        named = sorted(found, key=lambda label: (isinstance(label, str), label))
    classes = np.array(named)
    if classes.shape != (count,) or len(set(classes.tolist())) != count:
        raise InputError("distil.classes", count=count, classes=_few(classes.ravel().tolist()))
    return classes


def _whole(label: Any) -> Any:
    """A single NaN among whole labels makes floats of them all."""
    return int(label) if isinstance(label, float) and label.is_integer() else label


def label_places(labels: Cells, classes: Cells) -> Labels:
    """Each label's place among the classes, or `NO_LABEL`."""
    places = {NO_LABEL: NO_LABEL} | {name: place for place, name in enumerate(classes.tolist())}
    if strangers := sorted(surely_classes(labels) - set(classes.tolist()), key=str):
        raise InputError("distil.strangers", labels=_few(strangers), classes=_few(classes.tolist()))
    y, known = np.full(len(labels), NO_LABEL, np.intp), ~is_missing(labels)
    y[known] = [places[label] for label in labels[known].tolist()]
    return y


def check_order(answers: Array, y: Labels, classes: Cells) -> None:
    """Refuses columns that stand for other classes than we take them for."""
    count, known = len(classes), y != NO_LABEL
    met = np.zeros((count, count))
    np.add.at(met, (answers[known].argmax(axis=1), y[known]), 1)
    meant = np.where(met.any(axis=1), met.argmax(axis=1), np.arange(count))
    moved = np.flatnonzero(meant != np.arange(count))
    as_meant, as_named = met[moved, meant[moved]].sum(), met[moved, moved].sum()
    if len(set(meant.tolist())) == count and as_meant > 3 * as_named + 15:
        raise InputError("distil.order", classes=_few(classes.tolist()), meant=_few(classes[meant].tolist()))


def _few(names: list[Any]) -> list[str]:
    return [repr(name) for name in names[:10]] + ["…"] * (len(names) > 10)
