"""What each model says about one point."""

import re

import numpy as np

from ...arrays import Array
from ...data.dataset import Dataset
from ...experiment.run import Run
from ...nn import Network, one_hot, softmax
from ..cache import finished
from ..dispatch import Given, Source, View, Views
from .maps import places

MOST_BARS = 4
IMAGE_SIDE = 8
REACH = 30  # thousandths of the map: a row this near a place lies within its ring


def probe(source: Source, settings: Given, place: list[float], sample: int | None) -> Views:
    """About one of the students' samples, or else about a place on the map."""
    run = yield from finished(source, settings)
    data, students = run.data, {"hard": run.hard, "soft": run.soft}
    if sample is None:
        x, logits = _at(data, place)
        yield _opinions(run, x, None, logits, **students)
    else:
        point = run.samples.take(slice(sample, sample + 1))
        yield _opinions(run, point.x[0], int(point.y[0]), data.teacher.answers(point)[0], **students)


def _at(data: Dataset, place: list[float]) -> tuple[Array, Array | None]:
    """The point there, and the teacher's logits. A recorded teacher has them only where a row lies."""
    x = data.plane.lift(np.array([place]) / 1000)
    if network := data.teacher.network:
        return x[0], network.logits(x)[0]
    distances = np.hypot(*(np.array(places(data, data.transfer.x)) - place).T)
    row = data.transfer.take(distances.argmin(keepdims=True))
    return (row.x[0], data.teacher.answers(row)[0]) if distances.min() <= REACH else (x[0], None)


def example(run: Run) -> View:
    """About a sample that the teacher is fairly sure of: one of the first six, so it stays as n moves."""
    points = run.samples.take(slice(6))
    logits = run.teacher.answers(points)
    confidence = softmax(logits).max(axis=1)
    at = int(np.abs(confidence - 0.85).argmin())
    return _opinions(run, points.x[at], int(points.y[at]), logits[at]) | {
        "sample": at,
        "first": int(logits[at].argmax()),
        "confidence": float(confidence[at]),
        "softenedConfidence": float(softmax(logits[at], run.settings.T).max()),
    }


def _opinions(run: Run, x: Array, label: int | None, teacher: Array | None, **students: Network) -> View:
    """What the label, the teacher's logits and any students say, over the point's likeliest classes."""
    data, says = run.data, {}
    if teacher is not None:
        says = {"teacher": softmax(teacher), "softened": softmax(teacher, run.settings.T)}
    says |= {name: softmax(student.logits(x[None])[0]) for name, student in students.items()}
    if label is not None:
        says["label"] = one_hot(np.array([label]), len(data.classes))[0]
    shown = np.sort(np.argsort(-np.nansum(list(says.values()), axis=0))[:MOST_BARS])
    return {
        "place": places(data, x[None])[0],
        "image": _image(data, x),
        "label": label,
        "classes": shown.tolist(),
        "says": {name: shares[shown].tolist() for name, shares in says.items()},
    }


def _image(data: Dataset, x: Array) -> list[float] | None:
    """The point as the models see it, if its inputs are pixels, named as the digits' are: p<row><column>."""
    if len(x) < IMAGE_SIDE**2 / 2 or not all(re.fullmatch("p[0-7][0-7]", name) for name in data.inputs):
        return None
    image = np.zeros(IMAGE_SIDE**2)
    image[[int(name[1:], IMAGE_SIDE) for name in data.inputs]] = x * data.scaling.spread + data.scaling.mean
    return image.round(1).tolist()
