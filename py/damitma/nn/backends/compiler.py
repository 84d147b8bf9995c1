"""Compiles a program to WebAssembly that works on NumPy's own arrays, two numbers at a time.

Each statement becomes one nest of loops. A number's arithmetic never depends on its lane, its neighbours or
the layout, so the same inputs give the same bits wherever they stand in an array.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, count

import numpy as np

from ...arrays import Array
from ..statements import Statement, Term, aligned
from . import wasm
from .exponential import EXP, TANH
from .logarithm import LOG
from .loops import LANES, Layout, Loops, describe
from .wasm import get, put

OPERATIONS: dict[np.ufunc, bytes] = {
    np.add: wasm.ADD,
    np.subtract: wasm.SUBTRACT,
    np.multiply: wasm.MULTIPLY,
    np.divide: wasm.DIVIDE,
    np.maximum: wasm.MAXIMUM,
    np.minimum: wasm.MINIMUM,
    np.positive: b"",
    np.negative: wasm.NEGATE,
    np.sqrt: wasm.SQRT,
    np.absolute: wasm.ABSOLUTE,
    np.exp: EXP,
    np.log: LOG,
    np.tanh: TANH,
}
TILE = 4  # a product's rows and columns at a time. Their sums fit into the processor's registers
S, I, J, K = range(4)  # noqa: E741
PROGRAMS = 64  # so many kinds of program stay compiled

type Tree = tuple[np.ufunc | Tree | None, ...]  # an operation and its operands. None is an array
type Kernel = tuple[Tree, Layout]  # all that a statement's code depends on


def _kernel(target: Array, term: Term) -> tuple[Kernel, list[int]]:
    """The kernel, and the list of numbers that makes it this statement."""
    if term.operation is np.matmul:
        a, b = term.arrays
        (a_s, a_i, a_k), (b_s, b_k, b_j) = a.strides, b.strides
        left, right = (a_s * (len(a) > 1), a_i, 0, a_k), (b_s * (len(b) > 1), 0, b_j, b_k)
        arrays = [(target, (*target.strides, 0)), (a, left), (b, right)]
        layout, numbers = describe((1, TILE, TILE, 1), (*target.shape, a.shape[-1]), arrays)
    else:
        views = [view if view.ndim else view[None] for view in aligned(target, term.arrays)]
        blocks = (1,) * (views[0].ndim - 1) + (LANES,)
        layout, numbers = describe(blocks, views[0].shape, [(view, view.strides) for view in views])
    return (_tree(term), layout), numbers


def _tree(term: Term) -> Tree:
    return term.operation, *[_tree(each) if isinstance(each, Term) else None for each in term.operands]


def _elementwise(tree: Tree, layout: Layout) -> bytes:
    """One pass over the arrays. What lies between the leaves and the result never goes to memory."""
    *outer, last = range(len(layout.sizes))
    loops = Loops(layout, last)

    def body(lanes: int) -> bytes:
        loads = (loops.load(array, lanes, {}) for array in count(1))
        return _evaluate(tree, loads) + put(1) + loops.store(0, 1, lanes, {})

    code = loops.over(last, body)
    for axis in reversed(outer):
        code = loops.around(axis, code)
    return loops.function(code)


def _evaluate(part: np.ufunc | Tree | None, loads: Iterator[bytes]) -> bytes:
    if isinstance(part, tuple):
        operation, *operands = part
        return b"".join(_evaluate(each, loads) for each in (*operands, operation))
    return OPERATIONS[part] if part else next(loads)


def _product(layout: Layout) -> bytes:
    """out[s, i, j] = Σₖ a[s, i, k] · b[s, k, j], a tile at a time. Each sum runs in the order of k."""
    loops, (out, a, b) = Loops(layout, J), range(3)

    def tile(rows: int, columns: int) -> bytes:
        pairs = [(j, min(LANES, columns - j)) for j in range(0, columns, LANES)]
        # Locals: a's number, then b's for each pair of columns, then the sums.
        clear, add, store, total = b"", b"", b"", 1 + len(pairs)
        for pair, (j, lanes) in enumerate(pairs, 2):
            add += loops.load(b, lanes, {J: j}) + put(pair)
        for i in range(rows):
            add += loops.load(a, 1, {I: i}) + put(1)
            for pair, (j, lanes) in enumerate(pairs, 2):
                total += 1
                clear += wasm.ZERO + put(total)
                add += get(total) + get(1) + get(pair) + wasm.MULTIPLY + wasm.ADD + put(total)
                store += loops.store(out, total, lanes, {I: i, J: j})
        return clear + loops.around(K, add) + store

    code = loops.over(I, lambda rows: loops.over(J, lambda columns: tile(rows, columns)))
    return loops.function(loops.around(S, code))


@lru_cache(maxsize=8 * PROGRAMS)
def _function(tree: Tree, layout: Layout) -> bytes:
    return _product(layout) if tree[0] is np.matmul else _elementwise(tree, layout)


@lru_cache(maxsize=PROGRAMS)
def _instance(kernels: tuple[Kernel, ...], starts: tuple[int, ...]) -> Callable[[int, int], None]:
    import pyodide_js
    from js import Object, WebAssembly
    from pyodide.ffi import to_js

    imports = to_js({"python": {"memory": pyodide_js._module.memory}}, dict_converter=Object.fromEntries)
    module = WebAssembly.Module.new(to_js(wasm.module([_function(*each) for each in kernels], starts)))
    return WebAssembly.Instance.new(module, imports).exports.run


class Compiled:
    """Runs a program so many times. Only under Pyodide, whose memory holds the arrays."""

    def __init__(self, program: Sequence[Statement]) -> None:
        described = [_kernel(*statement) for statement in program]
        starts = tuple(accumulate((len(numbers) for _, numbers in described), initial=0))[:-1]
        self._run = _instance(tuple(kernel for kernel, _ in described), starts)
        lists = np.array([number for _, numbers in described for number in numbers], np.uint32)
        self._address = lists.__array_interface__["data"][0]
        self._alive = tuple(program), lists  # The code knows them only by their addresses.

    def __call__(self, times: int) -> None:
        self._run(max(0, times), self._address)
