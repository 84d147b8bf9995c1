"""A program, in the form that a backend runs: a list of statements, each `target[...] = term`."""

from collections.abc import Callable
from operator import is_
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array

Shape = tuple[int, ...]


class Term:
    """An operation on each element, with NumPy's broadcasting, or a product of two stacks of matrices."""

    shape: Shape

    def __init__(self, operation: np.ufunc, *operands: Term | Array) -> None:
        self.operation, self.operands = operation, operands
        self.arrays: list[Array] = []  # the leaves, from left to right
        for each in operands:
            self.arrays += each.arrays if isinstance(each, Term) else [each]
        first, last = operands[0].shape, operands[-1].shape
        if operation is not np.matmul:
            self.shape = broadcast(first, last)
        elif len(first) == len(last) == 3 and first[2] == last[1]:
            self.shape = (*broadcast(first[:1], last[:1]), first[1], last[2])
        else:
            raise ValueError(f"{first} and {last} cannot be multiplied as (stack, rows, columns)")


class Statement(NamedTuple):
    """The term is one product of two arrays that lie apart from the target, or else it holds no product,
    and each of its arrays is the target itself or lies apart from it.
    """

    target: Array
    term: Term


Program = list[Statement]


def assignment(target: Array, term: Term) -> Program:
    """The statements for `target[...] = term`. As in NumPy, all is read before anything is written."""
    before: Program = []
    overlaps = [array for array in term.arrays if np.may_share_memory(array, target)]
    is_product = term.operation is np.matmul
    spare = [] if overlaps or is_product else [target]  # a product within the term may be computed in place

    def stored(part: Term | Array) -> Array:
        if not isinstance(part, Term):
            return part
        array = spare.pop() if spare and part.shape == target.shape else empty(part.shape)
        before.extend(assignment(array, part))
        return array

    if is_product and not overlaps and term.shape == target.shape:
        term = Term(np.matmul, *map(stored, term.operands))
    elif is_product or any(array is not target for array in overlaps):
        term = Term(np.positive, stored(term))
    else:
        term = _replace_products(term, stored)
    return [*before, Statement(target, term)]


def _replace_products(term: Term, store: Callable[[Term], Array]) -> Term:
    parts = [
        (store(part) if part.operation is np.matmul else _replace_products(part, store))
        if isinstance(part, Term)
        else part
        for part in term.operands
    ]
    return term if all(map(is_, parts, term.operands, strict=True)) else Term(term.operation, *parts)


def empty(shape: Shape) -> Array:
    """An array for results. A stack of matrices lies row by row, so that `stack[:, i]` is in one piece."""
    if len(shape) == 3:
        return np.zeros((shape[1], shape[0], shape[2])).swapaxes(0, 1)
    return np.zeros(shape)


def aligned(target: Array, arrays: list[Array]) -> tuple[Array, ...]:
    """Views of the target and the arrays: of one shape, in the order of memory, with the fewest axes."""
    access: Any = [["readwrite"], *[["readonly"]] * len(arrays)]
    return np.nditer([target, *arrays], ["zerosize_ok"], access).itviews


def broadcast(a: Shape, b: Shape) -> Shape:
    return a if a == b or not b else np.broadcast_shapes(a, b) if a else b
