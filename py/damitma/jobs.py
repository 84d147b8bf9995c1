"""Long computations are generators: they yield as they go, so a caller can draw, wait or give up."""

from collections import deque
from collections.abc import Generator, Iterable


def last[Item](items: Iterable[Item]) -> Item:
    """Runs a computation to its end and returns what it yielded last."""
    return deque(items, maxlen=1)[0]


def result[Item](job: Generator[object, None, Item]) -> Item:
    """Runs a computation to its end and returns what it returns."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            return end.value
