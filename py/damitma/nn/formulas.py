"""Arithmetic that is written like NumPy's, but is only noted down.

`1 - y * y` on a Buffer is a Formula. Assigning one, `dx[...] = dy * (1 - y * y)` or `w -= rate * dw`, adds
statements to a program. Running the program gives what NumPy would have given for the same lines, on every
backend. Whatever could not give that is refused on the spot.
"""

from math import isfinite
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from ..arrays import Array
from .statements import Program, Shape, Term, assignment, broadcast, empty

ARITHMETIC = {np.add, np.subtract, np.multiply, np.divide, np.negative, np.positive, np.matmul}
FUNCTIONS = {np.absolute, np.sqrt, np.exp, np.log, np.tanh, np.maximum, np.minimum}
OPERATIONS = ARITHMETIC | FUNCTIONS  # every backend runs all of these
LONGEST = 32  # a formula with more arrays than this is computed at once, so that none grows without end


class Value(NDArrayOperatorsMixin):
    """Takes Python's operators and NumPy's functions, and answers with a Formula."""

    shape: Shape
    program: Program

    def read(self) -> Term | Array:
        raise NotImplementedError

    def write(self, value: Any) -> None:
        raise NotImplementedError

    def __array_ufunc__(self, operation: np.ufunc, method: str, *inputs: Any, **options: Any) -> Value:
        (out,) = options.pop("out", [None])[:1]
        if method != "__call__":
            raise TypeError(f"A formula cannot use {operation.__name__}.{method}. See tape.over_rows")
        if options or not isinstance(out, Value | None):
            raise TypeError("A formula takes no options, and cannot be written into a plain array")
        if operation is np.power:
            result = _power(*inputs)
        elif operation in OPERATIONS:
            result = Formula(Term(operation, *map(self._operand, inputs)), self.program)
        else:
            known = ", ".join(sorted(each.__name__ for each in FUNCTIONS))
            raise TypeError(f"A formula cannot use {operation.__name__}. It knows + - * / ** @, {known}")
        # A single number is no array in NumPy: `+=` makes a new one, and leaves the old one as it is.
        if out is None or (isinstance(out, Formula) and not out.shape):
            return result
        out.write(result)
        return out

    def __array__(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("A formula has no numbers while it is recorded, so it cannot be used like this")

    __bool__ = __array__

    def clip(self, low: float, high: float) -> Value:
        return _apply(np.minimum, _apply(np.maximum, self, low), high)

    def _operand(self, value: Any) -> Term | Array:
        if not isinstance(value, Value):
            return np.asarray(value).astype(np.float64, casting="same_kind")  # a copy, as it is now
        if value.program is not self.program:
            raise ValueError("A formula cannot mix the buffers of two tapes")
        return value.read()

    def _fitting(self, value: Any, shape: Shape) -> Term:
        """The value as a term that can be assigned to an array of this shape."""
        part = self._operand(value)
        if broadcast(part.shape, shape) != shape:
            raise ValueError(f"A value of the shape {part.shape} does not fit into {shape}")
        return part if isinstance(part, Term) else Term(np.positive, part)


class Formula(Value):
    """A result that is computed only where it is assigned. Until then, what it reads must not change."""

    def __init__(self, term: Term, program: Program) -> None:
        if len(term.arrays) > LONGEST:
            program += assignment(result := empty(term.shape), term)
            term = Term(np.positive, result)
        self.shape, self.program, self._term, self._written_at = term.shape, program, term, len(program)

    def read(self) -> Term:
        for target, _ in self.program[self._written_at :]:
            for array in self._term.arrays:
                if np.shares_memory(target, array):
                    raise ValueError("A buffer of this formula has changed since. Use tape.keep before that")
        return self._term

    def write(self, value: Any) -> None:
        self._term, self._written_at = self._fitting(value, self.shape), len(self.program)
        if self._term.shape != self.shape:
            self._term = Term(np.multiply, self._term, np.ones(self.shape))

    def __getitem__(self, _: Any) -> NoReturn:
        raise TypeError("Only a buffer has parts. tape.keep makes one of a formula")


class Buffer(Value):
    """An array that a program reads and writes. Between two runs, Python may do so too."""

    def __init__(self, array: Array, program: Program) -> None:
        if type(array) is not np.ndarray or array.dtype != np.float64 or not array.flags.writeable:
            raise TypeError("A buffer is a writable array of float64 numbers")
        if array.ndim and min(array.strides) < 0:
            raise ValueError("A buffer cannot run backwards")
        self.array, self.shape, self.program = array, array.shape, program

    def read(self) -> Array:
        return self.array

    def write(self, value: Any) -> None:
        self.program += assignment(self.array, self._fitting(value, self.shape))

    def __getitem__(self, index: Any) -> Any:
        """A buffer on the same memory. A single number is a copy in NumPy, so here it is a formula."""
        part = self._part(index)
        return part if isinstance(self.array[index], np.ndarray) else +part

    def __setitem__(self, index: Any, value: Value | Array | float) -> None:
        (self if index is ... else self._part(index)).write(value)

    @property
    def mT(self) -> Buffer:
        return Buffer(self.array.mT, self.program)

    def _part(self, index: Any) -> Buffer:
        places = index if isinstance(index, tuple) else (index,)
        for each in places:
            if not (
                each is ... or each is None or type(each) in (slice, int) or isinstance(each, np.integer)
            ):
                raise TypeError("A buffer's index is made of whole numbers and slices, not of lists or masks")
        return Buffer(self.array[places if ... in places else (*places, ...)], self.program)


def _apply(operation: Any, *inputs: Any) -> Value:
    """NumPy's own annotations do not know that its functions answer a Value with a Value."""
    return operation(*inputs)


def _power(base: Value, exponent: Any) -> Value:
    """By other operations: a whole power by multiplying, so that the base may be negative."""
    if not (isinstance(exponent, int | float | np.integer | np.floating) and isfinite(exponent)):
        raise TypeError("In a formula, an exponent is one plain number")
    if exponent % 1:
        return _apply(np.sqrt, base) if exponent == 0.5 else _apply(np.exp, exponent * _apply(np.log, base))
    if exponent < 0:
        return 1 / _power(base, -exponent)
    if exponent < 2:
        return +base if exponent else Formula(Term(np.positive, np.ones(base.shape)), base.program)
    return _power(base * base, exponent // 2) * base if exponent % 2 else _power(base * base, exponent // 2)
