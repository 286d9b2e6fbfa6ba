"""Six ways to turn a gradient into a move, for parameters of any shape and float type.

    optimizer = Adam(rate=0.01)
    state = optimizer.start(parameters)
    for _ in range(1000):
        state = optimizer.step(state, gradient_at(optimizer.probe(state)))

Nothing is changed in place, so every state can be kept as a step of a run.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]  #: Of any float type.


class State(NamedTuple):
    """Where an optimizer is, and what it remembers. The arrays all have one shape."""

    parameters: Array
    move: Array  #: The last change of the parameters. For momentum, this is the velocity.
    mean: Array  #: A running mean of the gradients.
    squares: Array  #: A sum or a running mean of their squares.
    steps: int  #: How many have been taken.


@dataclass(frozen=True)
class Optimizer:
    """Plain gradient descent (Cauchy, 1847): move against the gradient."""

    rate: float
    decay: float = 0.0  #: After t steps, the rate is divided by 1 + decay · t.

    def start(self, parameters: Array) -> State:
        zeros = np.zeros_like(parameters)
        return State(parameters, zeros, zeros, zeros, 0)

    def probe(self, state: State) -> Array:
        """Where to measure the gradient for the next step."""
        return state.parameters

    def step(self, state: State, gradient: Array) -> State:
        move, mean, squares = self.update(state, gradient, self.rate_after(state.steps))
        return State(state.parameters + move, move, mean, squares, state.steps + 1)

    def rate_after(self, steps: int) -> float:
        return float(self.rate / (1 + self.decay * steps))

    def update(self, state: State, gradient: Array, rate: float) -> tuple[Array, Array, Array]:
        """The move, and the new `mean` and `squares`."""
        return -rate * gradient, state.mean, state.squares


@dataclass(frozen=True)
class Momentum(Optimizer):
    """The heavy ball (Polyak, 1964): keep a share of the last move."""

    beta: float = 0.9

    def update(self, state: State, gradient: Array, rate: float) -> tuple[Array, Array, Array]:
        return self.beta * state.move - rate * gradient, state.mean, state.squares


@dataclass(frozen=True)
class Nesterov(Momentum):
    """Momentum that looks ahead (Nesterov, 1983, as Sutskever and others wrote it in 2013)."""

    def probe(self, state: State) -> Array:
        return state.parameters + self.beta * state.move


@dataclass(frozen=True)
class AdaGrad(Optimizer):
    """Each parameter slows down by all the gradients it has seen (Duchi and others, 2011)."""

    epsilon: float = 1e-8

    def update(self, state: State, gradient: Array, rate: float) -> tuple[Array, Array, Array]:
        squares = state.squares + gradient**2
        return -rate * gradient / (np.sqrt(squares) + self.epsilon), state.mean, squares


@dataclass(frozen=True)
class RMSProp(Optimizer):
    """AdaGrad that forgets old gradients (Tieleman and Hinton, 2012)."""

    rho: float = 0.9
    epsilon: float = 1e-8

    def update(self, state: State, gradient: Array, rate: float) -> tuple[Array, Array, Array]:
        squares = self.rho * state.squares + (1 - self.rho) * gradient**2
        return -rate * gradient / (np.sqrt(squares) + self.epsilon), state.mean, squares


@dataclass(frozen=True)
class Adam(Optimizer):
    """RMSProp on a running mean of the gradients (Kingma and Ba, 2015)."""

    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    def update(self, state: State, gradient: Array, rate: float) -> tuple[Array, Array, Array]:
        mean = self.beta1 * state.mean + (1 - self.beta1) * gradient
        squares = self.beta2 * state.squares + (1 - self.beta2) * gradient**2
        m_hat, s_hat = self.unbiased(mean, squares, state.steps + 1)
        return -rate * m_hat / (np.sqrt(s_hat) + self.epsilon), mean, squares

    def unbiased(self, mean: Array, squares: Array, steps: int) -> tuple[Array, Array]:
        """Both running means start at zero, which would make them too small at first."""
        return mean / (1 - self.beta1**steps), squares / (1 - self.beta2**steps)


OPTIMIZERS: dict[str, type[Optimizer]] = {
    "gd": Optimizer,
    "momentum": Momentum,
    "nesterov": Nesterov,
    "adagrad": AdaGrad,
    "rmsprop": RMSProp,
    "adam": Adam,
}
