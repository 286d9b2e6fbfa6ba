"""A stack of dense layers, with the forward pass and backpropagation written out.

All weights and biases lie in one flat vector, which is what an optimizer moves.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from .optimizers import Array
from .randomness import Random

Activation = Literal["linear", "tanh", "relu"]
Weights = Sequence[tuple[Array, Array]]  #: Each layer's matrix (inputs, outputs) and its biases.


@dataclass(frozen=True)
class Layer:
    inputs: int
    outputs: int
    activation: Activation = "linear"

    @property
    def size(self) -> int:
        return (self.inputs + 1) * self.outputs

    def activate(self, sums: Array) -> Array:
        if self.activation == "tanh":
            return np.asarray(np.tanh(sums))
        return np.asarray(np.maximum(sums, 0) if self.activation == "relu" else sums)

    def backward(self, gradients: Array, outputs: Array) -> Array:
        """The chain rule: from gradients at the `outputs` to those before the activation."""
        if self.activation == "tanh":
            return np.asarray(gradients * (1 - outputs * outputs))
        return gradients * (outputs > 0) if self.activation == "relu" else gradients


@dataclass(frozen=True)
class Stack:
    layers: tuple[Layer, ...]

    @property
    def size(self) -> int:
        return sum(layer.size for layer in self.layers)

    def weights(self, flat: Array) -> Weights:
        """The parts of a flat vector, as views of it."""
        parts, start = [], 0
        for layer in self.layers:
            block = flat[start : start + layer.size].reshape(layer.inputs + 1, layer.outputs)
            parts.append((block[:-1], block[-1]))
            start += layer.size
        return parts

    def random_weights(self, random: Random) -> Array:
        """Small enough that no unit starts out saturated (Glorot and Bengio, 2010)."""
        flat = np.zeros(self.size)
        for matrix, _biases in self.weights(flat):
            matrix[:] = random.normal(0, np.sqrt(2 / sum(matrix.shape)), matrix.shape)
        return flat

    def forward(self, flat: Array, inputs: Array) -> list[Array]:
        """The (m, inputs) `inputs`, and then what each layer makes of them."""
        values = [inputs]
        for layer, (matrix, biases) in zip(self.layers, self.weights(flat), strict=True):
            values.append(layer.activate(values[-1] @ matrix + biases))
        return values

    def backward(
        self, flat: Array, values: Sequence[Array], gradients: Array
    ) -> tuple[Array, Array]:
        """From the `gradients` at the outputs, those of the weights and those at the inputs."""
        of_weights = np.empty_like(flat)
        weights, parts = self.weights(flat), self.weights(of_weights)
        for at in reversed(range(len(self.layers))):
            gradients = self.layers[at].backward(gradients, values[at + 1])
            of_matrix, of_biases = parts[at]
            of_matrix[:] = values[at].T @ gradients
            of_biases[:] = gradients.sum(axis=0)
            gradients = gradients @ weights[at][0].T
        return of_weights, gradients


def stack(sizes: Sequence[int], last: Activation = "linear") -> Stack:
    """Layers between these numbers of units. The hidden ones use tanh."""
    hidden = [Layer(inputs, outputs, "tanh") for inputs, outputs in pairwise(sizes[:-1])]
    return Stack((*hidden, Layer(sizes[-2], sizes[-1], last)))
