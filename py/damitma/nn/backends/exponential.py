"""exp and tanh, which WebAssembly lacks. Each replaces the vector on top of the stack.

With k the whole number nearest to x / ln 2 and r = x − k ln 2, exp x = 2ᵏ exp r. On so small an r,
Padé's fraction exp r = (even + odd) / (even − odd) is exact to the last digit of a float64.
"""

from math import comb, log, perm

from .wasm import (
    ADD,
    AT_LEAST,
    AT_MOST,
    DIVIDE,
    MULTIPLY,
    SHIFT_LEFT,
    SUBTRACT,
    constant,
    get,
    integer,
    polynomial,
    put,
)

X, ROUNDED, R, SQUARE, EVEN, ODD, ABOVE, BELOW = range(1, 9)  # the vector locals that this code takes
DEGREE = 6
PADE = [comb(DEGREE, power) / perm(2 * DEGREE, power) for power in range(DEGREE + 1)]
# A float64 of this size has no fraction. So adding it rounds, and leaves k + 1023 in the lowest bits.
ROUNDER = 1.5 * 2**52 + 1023


def _fraction(low: float, high: float) -> bytes:
    """Takes x, holds it between `low` and `high`, and leaves exp x as ABOVE / BELOW."""
    k = get(ROUNDED) + constant(ROUNDER) + SUBTRACT
    two_to_the_k = get(ROUNDED) + integer(52) + SHIFT_LEFT  # k + 1023 becomes the exponent's bits
    steps = {
        X: constant(low) + AT_LEAST + constant(high) + AT_MOST,
        ROUNDED: get(X) + constant(1 / log(2)) + MULTIPLY + constant(ROUNDER) + ADD,
        R: get(X) + k + constant(log(2)) + MULTIPLY + SUBTRACT,
        SQUARE: get(R) + get(R) + MULTIPLY,
        EVEN: polynomial(PADE[0::2], SQUARE),
        ODD: polynomial(PADE[1::2], SQUARE) + get(R) + MULTIPLY,
        ABOVE: get(EVEN) + get(ODD) + ADD + two_to_the_k + MULTIPLY,
        BELOW: get(EVEN) + get(ODD) + SUBTRACT,
    }
    return b"".join(code + put(local) for local, code in steps.items())


# At these ends 2ᵏ is 0 and infinity. So exp is 0 below 2e-308, and infinite above 1.2e308.
EXP = _fraction(-709, 710) + get(ABOVE) + get(BELOW) + DIVIDE

# tanh x = (exp 2x − 1) / (exp 2x + 1), which is ±1 from x = ±20 on.
_DOUBLE, _DIFFERENCE, _SUM = (
    constant(2) + MULTIPLY,
    get(ABOVE) + get(BELOW) + SUBTRACT,
    get(ABOVE) + get(BELOW) + ADD,
)
TANH = _DOUBLE + _fraction(-40, 40) + _DIFFERENCE + _SUM + DIVIDE
