"""A nest of loops over some arrays, whose code serves for any sizes and addresses.

A browser optimises a function only after it has run for a while. So the numbers that change from run to run
stay out of the code, which reads them from a list in memory, and the optimised code is used again.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ...arrays import Array
from . import wasm
from .wasm import get, put, unsigned

NUMBER, LANES = 8, 2  # bytes; numbers in a vector
VECTORS = 16  # a function's locals are the address of its list, so many vectors, and then its integers

Strides = Sequence[int]
Place = Mapping[int, int]  # so many steps along each axis, from where the loops stand


class Layout(NamedTuple):
    """All that the code depends on. None stands for a number that it reads from the list."""

    blocks: tuple[int, ...]  # for each axis, the places that one turn of its loop takes: a power of two
    sizes: tuple[int | None, ...]  # known where no loop is needed
    strides: tuple[tuple[int | None, ...], ...]  # for each array. Known where it stands still or has no gaps


def describe(
    blocks: tuple[int, ...], shape: Sequence[int], arrays: Sequence[tuple[Array, Strides]]
) -> tuple[Layout, list[int]]:
    """The layout, and the list: the sizes, and then each array's address and strides."""
    sizes = tuple([size if size <= block else None for size, block in zip(shape, blocks, strict=True)])
    known = tuple([tuple([each if each in (0, NUMBER) else None for each in of]) for _, of in arrays])
    numbers = list(shape)
    for array, strides in arrays:
        numbers += array.__array_interface__["data"][0], *strides
    return Layout(blocks, sizes, known), numbers


class Loops:
    """Writes one function. Arrays go by their index in the layout, and lanes lie along `lane_axis`."""

    def __init__(self, layout: Layout, lane_axis: int) -> None:
        self.layout, self.lane_axis = layout, lane_axis
        self._locals: dict[tuple[object, ...], int] = {}
        self._opening = b""

    def load(self, array: int, lanes: int, place: Place) -> bytes:
        (here, offset), gap = self._address(array, place), self.layout.strides[array][self.lane_axis]
        if lanes == 1 or gap == 0:
            return here + wasm.LOAD_TWICE + offset
        if gap == NUMBER:
            return here + wasm.LOAD + offset
        beside, offset = self._address(array, self._next_lane(place))
        return beside + self.load(array, 1, place) + wasm.LOAD_LANE + offset + wasm.SECOND_LANE

    def store(self, array: int, local: int, lanes: int, place: Place) -> bytes:
        here, offset = self._address(array, place)
        if lanes == 1:
            return here + get(local) + wasm.STORE_LANE + offset + wasm.FIRST_LANE
        if self.layout.strides[array][self.lane_axis] == NUMBER:
            return here + get(local) + wasm.STORE + offset
        beside, offset = self._address(array, self._next_lane(place))
        second = beside + get(local) + wasm.STORE_LANE + offset + wasm.SECOND_LANE
        return self.store(array, local, 1, place) + second

    def over(self, axis: int, body: Callable[[int], bytes]) -> bytes:
        """Runs `body(places)` for each whole block along the axis, and then for the halves that are left."""
        if (known := self.layout.sizes[axis]) is not None:
            return body(known) if known else b""
        moving = [array for array, strides in enumerate(self.layout.strides) if strides[axis] != 0]

        def turn(places: int) -> bytes:
            moves = (self._pointer_at(array, axis, places) + put(self._pointer(array)) for array in moving)
            return body(places) + b"".join(moves)

        size, block, counter = self._listed(axis), self.layout.blocks[axis], self._local("counter", axis)
        shifts = block.bit_length() - 1
        code = get(size) + wasm.integer(shifts) + wasm.I32_SHIFT_RIGHT + put(counter)
        code += wasm.count_down(counter, turn(block))
        for half in (1 << shift for shift in reversed(range(shifts))):
            code += get(size) + wasm.integer(half) + wasm.I32_AND + wasm.IF + turn(half) + wasm.END
        for array in moving:  # A loop leaves the pointers as it found them.
            pointer, start = self._pointer(array), self._local("start", array, axis)
            code = get(pointer) + put(start) + code + get(start) + put(pointer)
        return code

    def around(self, axis: int, code: bytes) -> bytes:
        """Runs the code at each place of an axis whose block is 1."""
        return self.over(axis, lambda _: code)

    def function(self, code: bytes) -> bytes:
        return wasm.function(self._opening + code, VECTORS, len(self._locals))

    def _next_lane(self, place: Place) -> Place:
        return {**place, self.lane_axis: place.get(self.lane_axis, 0) + 1}

    def _address(self, array: int, place: Place) -> tuple[bytes, bytes]:
        """The code that computes it, and a known offset, which a load or a store adds for nothing."""
        code, offset = get(self._pointer(array)), 0
        for axis, steps in place.items():
            if (stride := self.layout.strides[array][axis]) is not None:
                offset += steps * stride
            elif steps:
                code += self._distance(array, axis, steps) + wasm.I32_ADD
        return code, unsigned(offset)

    def _pointer_at(self, array: int, axis: int, steps: int) -> bytes:
        return get(self._pointer(array)) + self._distance(array, axis, steps) + wasm.I32_ADD

    def _distance(self, array: int, axis: int, steps: int) -> bytes:
        if (known := self.layout.strides[array][axis]) is not None:
            return wasm.integer(steps * known)
        return get(self._listed(self._entry(array) + 1 + axis, times=steps))

    def _pointer(self, array: int) -> int:
        return self._listed(self._entry(array))

    def _entry(self, array: int) -> int:
        axes = len(self.layout.sizes)
        return axes + array * (1 + axes)

    def _listed(self, index: int, times: int = 1) -> int:
        """A local that starts as a multiple of one of the list's numbers."""
        if ("listed", index, times) not in self._locals:
            number = get(0) + wasm.I32_LOAD + unsigned(wasm.I32_BYTES * index)
            local = self._local("listed", index, times)
            self._opening += number + wasm.integer(times) + wasm.I32_MULTIPLY + put(local)
        return self._local("listed", index, times)

    def _local(self, *name: object) -> int:
        return self._locals.setdefault(name, 1 + VECTORS + len(self._locals))
