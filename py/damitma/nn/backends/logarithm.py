"""The natural logarithm, which WebAssembly lacks. It replaces the vector on top of the stack.

A float64 is 2ᵏ m, so ln x = k ln 2 + ln m. With m between √½ and √2 and s = (m − 1) / (m + 1), a short
series gives ln m = 2 (s + s³/3 + s⁵/5 + …) to the last digit.
"""

from math import inf, log

from . import wasm
from .wasm import ADD, AND, BELOW, DIVIDE, MULTIPLY, SELECT, SUBTRACT, constant, get, polynomial, put

X, IS_TINY, BITS, M, S, SQUARE = range(1, 7)  # the vector locals that this code takes
SERIES = [2 / (2 * power + 1) for power in range(11)]
SMALLEST_NORMAL, LIFT = 2.0**-1022, 54  # a smaller number has no exponent of its own until it is lifted
ONE, ROOT_OF_HALF, FRACTION = 0x3FF << 52, 0x3FE6A09E667F3BCD, (1 << 52) - 1  # as bits

_lifted = get(X) + constant(2.0**LIFT) + MULTIPLY + get(X) + get(IS_TINY) + SELECT
_steps = {
    X: b"",
    IS_TINY: get(X) + constant(SMALLEST_NORMAL) + BELOW,
    BITS: _lifted + wasm.bits(ONE - ROOT_OF_HALF) + wasm.ADD_BITS,  # so the exponent steps up at √2
    M: get(BITS) + wasm.bits(FRACTION) + AND + wasm.bits(ROOT_OF_HALF) + wasm.ADD_BITS,
    S: get(M) + constant(1) + SUBTRACT + get(M) + constant(1) + ADD + DIVIDE,
    SQUARE: get(S) + get(S) + MULTIPLY,
}
# The exponent's bits, k + 1023, become the last digits of the number 2⁵².
_k = get(BITS) + wasm.integer(52) + wasm.SHIFT_RIGHT + constant(2.0**52) + wasm.ADD_BITS
_k += constant(2.0**52 + 1023) + SUBTRACT + constant(LIFT) + get(IS_TINY) + AND + SUBTRACT
_ordinary = _k + constant(log(2)) + MULTIPLY + polynomial(SERIES, SQUARE) + get(S) + MULTIPLY + ADD
_is_ordinary = constant(0) + get(X) + BELOW + get(X) + constant(inf) + BELOW + AND
# √x − 1 / |x| is what ln x is for every other x: −∞ at 0, ∞ at ∞, and otherwise NaN.
_other = get(X) + wasm.SQRT + constant(1) + get(X) + wasm.ABSOLUTE + DIVIDE + SUBTRACT

LOG = (
    b"".join(code + put(local) for local, code in _steps.items()) + _ordinary + _other + _is_ordinary + SELECT
)
