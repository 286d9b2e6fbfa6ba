"""Two steps of each optimizer on f = x² from x = 1 at rate 0.1, worked by hand."""

from math import sqrt

import numpy as np
import pytest

from mlsteps.core.numerics.optimizers import OPTIMIZERS, Optimizer

_RMSPROP_FIRST = 1 - 0.1 * 2 / sqrt(0.4)
BY_HAND = {
    "gd": (0.8, 0.8 - 0.1 * 1.6),
    "momentum": (0.8, 0.8 + 0.9 * -0.2 - 0.1 * 1.6),
    # It looks ahead to 0.8 − 0.18 = 0.62, where the gradient is 1.24.
    "nesterov": (0.8, 0.8 + 0.9 * -0.2 - 0.1 * 1.24),
    "adagrad": (0.9, 0.9 - 0.1 * 1.8 / sqrt(4 + 3.24)),
    "rmsprop": (
        _RMSPROP_FIRST,
        _RMSPROP_FIRST - 0.2 * _RMSPROP_FIRST / sqrt(0.36 + 0.4 * _RMSPROP_FIRST**2),
    ),
    # m = 0.2, then 0.36; s = 0.004, then 0.007236.
    "adam": (0.9, 0.9 - 0.1 * (0.36 / 0.19) / sqrt(0.007236 / 0.001999)),
}


def two_steps(optimizer, start):
    state = optimizer.start(start)
    for _ in range(2):
        state = optimizer.step(state, 2 * optimizer.probe(state))
        yield state.parameters


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_two_steps_match_the_published_rule(name):
    found = [each[0] for each in two_steps(OPTIMIZERS[name](0.1), np.ones(1))]
    assert found == pytest.approx(BY_HAND[name], abs=2e-8)


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_shape_and_float_type_are_kept_and_the_start_is_untouched(name):
    start = np.ones((3, 2, 4), dtype=np.float32)
    *_, last = two_steps(OPTIMIZERS[name](0.1), start)
    assert (last.shape, last.dtype) == (start.shape, np.float32)
    assert last == pytest.approx(np.full(start.shape, BY_HAND[name][1]), abs=1e-5)
    assert (start == 1).all()


def test_decay_divides_the_rate():
    *_, last = two_steps(Optimizer(0.1, decay=1), np.ones(1))
    assert last[0] == pytest.approx(0.8 - 0.05 * 1.6)
