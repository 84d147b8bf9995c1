"""The little of WebAssembly's binary format that the compiler writes.

Code is bytes for a stack machine: `get(a) + get(b) + ADD` leaves a + b on the stack. A vector is two
float64 numbers, its lanes. Only plain SIMD is used, which gives the same bits on every processor.
See https://webassembly.github.io/spec/core/binary/.
"""

import struct
from collections.abc import Sequence
from functools import cache


def unsigned(number: int) -> bytes:
    """LEB128: seven bits to a byte, the lowest first. The top bit says that more follow."""
    digits = []
    while number > 0x7F:
        digits.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*digits, number])


def signed(number: int) -> bytes:
    digits = []
    while not -0x40 <= number < 0x40:
        digits.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*digits, number & 0x7F])


def _simd(opcode: int) -> bytes:
    return b"\xfd" + unsigned(opcode)


LOOP, IF, END, BRANCH_IF, CALL = b"\x03\x40", b"\x04\x40", b"\x0b", b"\x0d", b"\x10"
LOCAL_GET, LOCAL_SET = b"\x20", b"\x21"
I32_CONST, I32_ADD, I32_MULTIPLY, I32_AND, I32_SHIFT_RIGHT = b"\x41", b"\x6a", b"\x6c", b"\x71", b"\x76"
I32_LOAD, I32_BYTES = b"\x28\x02", 4
VECTOR_CONST = _simd(0x0C)
ADD, SUBTRACT, MULTIPLY, DIVIDE = _simd(0xF0), _simd(0xF1), _simd(0xF2), _simd(0xF3)
NEGATE, SQRT, MINIMUM, MAXIMUM = _simd(0xED), _simd(0xEF), _simd(0xF4), _simd(0xF5)
AT_MOST, AT_LEAST = _simd(0xF6), _simd(0xF7)  # pmin and pmax: quicker, and a NaN on the left stays
ABSOLUTE = _simd(0xEC)
SHIFT_LEFT, SHIFT_RIGHT, ADD_BITS, AND = (
    _simd(0xCB),
    _simd(0xCD),
    _simd(0xCE),
    _simd(0x4E),
)  # on a lane's bits
BELOW, SELECT = _simd(0x49), _simd(0x52)  # a < b gives a mask; `a + b + mask + SELECT` is a where it holds

_ALIGNED = b"\x03"  # to 2³ bytes. Each of these is followed by an address, which is added to the stack's
LOAD, STORE = _simd(0x00) + _ALIGNED, _simd(0x0B) + _ALIGNED
LOAD_TWICE = _simd(0x0A) + _ALIGNED  # one number into both lanes
LOAD_LANE, STORE_LANE = _simd(0x57) + _ALIGNED, _simd(0x5B) + _ALIGNED
FIRST_LANE, SECOND_LANE = b"\0", b"\1"

I32, VECTOR, FUNCTION_TYPE = b"\x7f", b"\x7b", b"\x60"
TYPES, IMPORTS, FUNCTIONS, EXPORTS, CODE = 1, 2, 3, 7, 10  # a module's sections
A_FUNCTION, A_MEMORY_OF_ANY_SIZE = b"\x00", b"\x02\x00\x00"


@cache
def get(local: int) -> bytes:
    return LOCAL_GET + unsigned(local)


@cache
def put(local: int) -> bytes:
    return LOCAL_SET + unsigned(local)


def integer(number: int) -> bytes:
    return I32_CONST + signed(number)


def constant(number: float) -> bytes:
    return VECTOR_CONST + struct.pack("<2d", number, number)


def bits(pattern: int) -> bytes:
    return VECTOR_CONST + struct.pack("<2Q", pattern, pattern)


ZERO = constant(0)


def polynomial(coefficients: list[float], local: int) -> bytes:
    """c₀ + c₁ x + c₂ x² + … for the x in a local, by Horner's rule."""
    first, *rest = coefficients
    return (
        polynomial(rest, local) + get(local) + MULTIPLY + constant(first) + ADD if rest else constant(first)
    )


def count_down(counter: int, body: bytes) -> bytes:
    """do { body } while (--counter)"""
    decrease = get(counter) + integer(-1) + I32_ADD + put(counter)
    return LOOP + body + decrease + get(counter) + BRANCH_IF + unsigned(0) + END


def function(code: bytes, vectors: int = 0, integers: int = 0) -> bytes:
    """Its locals are numbered after its parameters, the vectors first, and start as zeros."""
    return _sized(_list([unsigned(vectors) + VECTOR, unsigned(integers) + I32]) + code + END)


def module(functions: Sequence[bytes], starts: Sequence[int]) -> bytes:
    """Imports `python.memory`, and exports `run(times, address)`, which calls the functions in turn.

    Integers lie at that address. Each function is given the address of the one at which its own start.
    """
    calls = b"".join(
        get(1) + integer(I32_BYTES * start) + I32_ADD + CALL + unsigned(index)
        for index, start in enumerate(starts, 1)
    )
    run = function(get(0) + IF + count_down(0, calls) + END)
    sections = {
        TYPES: [FUNCTION_TYPE + _list([I32, I32]) + _list([]), FUNCTION_TYPE + _list([I32]) + _list([])],
        IMPORTS: [_sized(b"python") + _sized(b"memory") + A_MEMORY_OF_ANY_SIZE],
        FUNCTIONS: [unsigned(0), *[unsigned(1)] * len(functions)],  # each one's type
        EXPORTS: [_sized(b"run") + A_FUNCTION + unsigned(0)],
        CODE: [run, *functions],
    }
    return b"\0asm\1\0\0\0" + b"".join(bytes([id]) + _sized(_list(items)) for id, items in sections.items())


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def _list(items: Sequence[bytes]) -> bytes:
    return unsigned(len(items)) + b"".join(items)
