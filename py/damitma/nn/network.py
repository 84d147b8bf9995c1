"""A network is its weights: dense layers with tanh between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Array, Labels
from .inference import activations
from .losses import accuracy


@dataclass(frozen=True, eq=False)
class Network:
    """One network, or a stack of networks of one shape. `stack[i]` takes one out."""

    layers: tuple[Array, ...]  # each ([stack,] outputs, inputs + 1); the last column holds the biases

    @staticmethod
    def random(sizes: Sequence[int], seed: int = 1, spreads: Sequence[float] | None = None) -> Network:
        """Normal weights and zero biases. Unless told, a layer's spread is 1 / √inputs."""
        rng = np.random.default_rng(seed)
        spreads = spreads or [size**-0.5 for size in sizes[:-1]]
        matrices = [rng.normal(0, s, shape).T for s, shape in zip(spreads, pairwise(sizes), strict=True)]
        return Network(tuple(np.column_stack([matrix, np.zeros(len(matrix))]) for matrix in matrices))

    @staticmethod
    def stack(networks: Sequence[Network]) -> Network:
        """One stack of the given networks, or of all the networks in the given stacks."""
        alike = zip(*(network.as_stack().layers for network in networks), strict=True)
        return Network(tuple(np.concatenate(layers) for layers in alike))

    def __getitem__(self, index: int | slice | list[int]) -> Network:
        return Network(tuple(layer[index] for layer in self.layers))

    @property
    def is_stack(self) -> bool:
        return self.layers[0].ndim == 3

    def as_stack(self) -> Network:
        return self if self.is_stack else Network(tuple(layer[None] for layer in self.layers))

    @property
    def sizes(self) -> tuple[int, ...]:
        """Units in each layer, from the inputs to the classes."""
        return (self.layers[0].shape[-1] - 1, *(layer.shape[-2] for layer in self.layers))

    @property
    def numbers(self) -> int:
        """How many weights and biases one network has."""
        return self.multiplications + sum(self.sizes[1:])

    @property
    def multiplications(self) -> int:
        """How many multiplications one prediction takes."""
        return sum(before * after for before, after in pairwise(self.sizes))

    def activations(self, x: Array) -> list[Array]:
        """Each hidden layer, then the logits. Like x, they have the shape ([stack,] samples, units)."""
        return self._activations(x, slice(None))

    def logits(self, x: Array) -> Array:
        return self._activations(x, slice(-1, None))[0]

    def _activations(self, x: Array, wanted: slice) -> list[Array]:
        tables = activations(self.as_stack().layers, np.asarray(x), wanted)
        return tables if self.is_stack else [table[0] for table in tables]

    def predict(self, x: Array) -> Labels:
        return self.logits(x).argmax(axis=-1)

    def accuracy(self, x: Array, y: Labels) -> Array:
        return accuracy(self.logits(x), y)
