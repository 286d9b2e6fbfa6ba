"""Training an autoencoder: show it a batch of rows, and move its weights against the gradient.

`model.py` has the loss and its gradient. A step holds the weights and a few measurements,
and nothing that grows with the rows.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...engine import Status
from ...numerics import Random, one_blas_thread, seeded
from ...numerics.optimizers import Array, State
from .inputs import Inputs
from .measures import Evaluator, Measures
from .plan import Plan
from .steps import Step, Update

_BLOWN_UP = 1e4  # Training has diverged when the loss is this many times the first.


def steps(plan: Plan, inputs: Inputs, evaluator: Evaluator) -> Iterator[Step]:
    random = seeded(plan.settings.seed)
    state = plan.optimizer.start(plan.model.random_weights(random))
    batches = _batches(plan, inputs, random)
    first = step = Step(0, state.parameters, evaluator.measure(state.parameters))
    yield first

    for stop in plan.stops[1:]:
        with one_blas_thread(), np.errstate(all="ignore"):
            while state.steps < stop:
                move = update(plan, state, next(batches), random)
                state = move.after
            measures = evaluator.measure(state.parameters)

        if not measures.loss < _BLOWN_UP * first.measures.loss:
            yield replace(step, updates=stop, move=None, status="diverged")
            return
        status = _status(plan, stop, measures)
        step = Step(stop, state.parameters, measures, move.of(plan.watched), status)
        yield step
        if status != "running":
            return


def update(plan: Plan, state: State, rows: Array, random: Random) -> Update:
    """Learn from one batch of `rows`."""
    model, optimizer = plan.model, plan.optimizer
    seen, draws = model.corrupted(rows, random), model.draws(rows, random)
    gradient = model.gradient(optimizer.probe(state), seen, rows + plan.offsets, draws)
    moved = optimizer.step(state, gradient)
    return Update(state, gradient, moved._replace(parameters=model.constrained(moved.parameters)))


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
