"""Training an autoencoder: show it a batch of rows, and move its weights against the gradient.

`autoencoder_model` has the loss and its gradient. A step holds the weights and a few measurements,
and nothing that grows with the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Integers
from ..descent.optimizers import Array, State
from ..parallel import one_blas_thread
from ..randomness import Random, seeded
from ..story import Status
from .autoencoder_inputs import Inputs
from .autoencoder_measures import Measures, Yardstick
from .autoencoder_plan import Plan

_BLOWN_UP = 1e4  # Training has diverged when the loss is this many times the first.


class Move(NamedTuple):
    """The latest update of a few weights."""

    before: State
    gradient: Array
    after: State


@dataclass(frozen=True, eq=False)
class Step:
    updates: int
    parameters: Array
    measures: Measures
    move: Move | None = None
    status: Status = "running"


def steps(plan: Plan, inputs: Inputs, yardstick: Yardstick) -> Iterator[Step]:
    random, model, optimizer = seeded(plan.settings.seed), plan.model, plan.optimizer
    weights = np.concatenate(
        [half.random_weights(random) for half in (model.encoder, model.decoder)]
    )
    weights = model.constrained(weights if plan.is_linear else weights.astype(np.float32))
    state = optimizer.start(weights)
    batches = _batches(plan, inputs, random)
    first = step = Step(0, state.parameters, yardstick.measure(state.parameters))
    yield first

    # For the arithmetic: the weights from the two columns that vary most to the first unit.
    watched = np.sort(np.argsort(inputs.features.variances)[-2:]) * model.encoder.layers[0].outputs
    for stop in plan.stops[1:]:
        with one_blas_thread(), np.errstate(all="ignore"):
            while state.steps < stop:
                rows = next(batches)
                seen, draws = model.corrupted(rows, random), model.draws(rows, random)
                gradient = model.gradient(optimizer.probe(state), seen, rows + plan.offsets, draws)
                before, moved = state, optimizer.step(state, gradient)
                state = moved._replace(parameters=model.constrained(moved.parameters))
            measures = yardstick.measure(state.parameters)

        if not measures.loss < _BLOWN_UP * first.measures.loss:
            yield replace(step, updates=stop, move=None, status="diverged")
            return
        move = Move(_part(before, watched), gradient[watched], _part(state, watched))
        step = Step(stop, state.parameters, measures, move, _status(plan, stop, measures))
        yield step
        if step.status != "running":
            return


def _batches(plan: Plan, inputs: Inputs, random: Random) -> Iterator[Array]:
    """Pass after pass through the rows, each in a new order."""
    while True:
        if plan.is_linear:
            yield inputs.condensed
        else:
            order = random.permutation(len(inputs.rows))
            for start in range(0, len(order) - plan.batch + 1, plan.batch):
                yield inputs.rows[order[start : start + plan.batch]]


def _status(plan: Plan, updates: int, measures: Measures) -> Status:
    """The linear one has a known best, and is done on reaching it. The others train as planned."""
    if measures.is_at_pca:
        return "done"
    if updates < plan.stops[-1]:
        return "running"
    return "limit" if plan.is_linear else "done"


def _part(state: State, watched: Integers) -> State:
    parameters, move, mean, squares = (each[watched] for each in state[:4])
    return State(parameters, move, mean, squares, state.steps)
