"""The basin map: where every start ends. All the starts descend at once, as one array."""

from dataclasses import dataclass

import numpy as np

from ...engine.marks.area import Area
from ...numerics import Floats, Integers, checkpoint
from ...numerics.optimizers import Optimizer, State
from .settings import Settings
from .steps import Ending
from .surface import Surface

UNSETTLED, ESCAPED = -1, -2  #: In place of a basin: it met the step limit, or has no end at all.
_SAME_PLACE = 1 / 50  # Ends this close, as a share of the range, belong to one basin.
_SETTLED = 0
_MOST_NAMED = 20


@dataclass(frozen=True, eq=False)
class Basins:
    area: Area
    labels: Integers  #: (rows, columns), from the bottom: each start's position in `ends`.
    ends: Floats  #: (k, 2), the largest basin first.
    kinds: list[Ending]  #: Of the first ends. Not every end is a minimum.
    middles: dict[int, Floats]  #: For the largest basins and the other labels, a place inside.


def basins_of(settings: Settings, optimizer: Optimizer, area: Area, cells: int) -> Basins:
    """For the middles of `cells` × `cells` cells of the area."""
    from scipy.ndimage import distance_transform_edt

    shares = (np.arange(cells) + 0.5) / cells
    x, y = (low + shares * (high - low) for low, high in (area[:2], area[2:]))
    starts = np.array(np.meshgrid(x, y)).reshape(2, -1)
    surface = Surface(settings, starts)
    ends, labels = _descend(surface, optimizer)
    settled = labels == _SETTLED
    labels[settled], places = _grouped(ends[:, settled].T, surface.width * _SAME_PLACE)
    grid = labels.reshape(cells, cells)
    middles = {}
    for basin in range(ESCAPED, min(len(places), _MOST_NAMED)):
        if (is_inside := grid == basin).mean() > 0.003:
            depths = np.asarray(distance_transform_edt(np.pad(is_inside, 1)))[1:-1, 1:-1]
            middles[basin] = starts[:, depths.argmax()]
    # The mean of a basin's ends need not be an end itself, as in a curved valley.
    kinds = []
    for basin, place in enumerate(places[:_MOST_NAMED]):
        own = ends[:, labels == basin].T
        kinds.append(surface.kind_of_end(own[np.linalg.norm(own - place, axis=1).argmin()]))
    return Basins(area, grid, places, kinds, middles)


@np.errstate(all="ignore")
def _descend(surface: Surface, optimizer: Optimizer) -> tuple[Floats, Integers]:
    ends, count = surface.start.copy(), surface.start.shape[1]
    outcomes, running = np.empty(count, dtype=int), np.arange(count)
    first, state = np.broadcast_to(surface.first_value, count), optimizer.start(surface.start)
    outcome_of = dict.fromkeys(("domain", "diverged", "unbounded"), ESCAPED) | {"limit": UNSETTLED}
    while len(running):
        checkpoint(max(1 - len(running) / count, state.steps / surface.settings.max_steps))
        value, gradient = surface.measure(state.parameters)
        stops = np.zeros(len(running), dtype=bool)
        for ending, applies in surface.stopping_tests(
            state, value, gradient, first[running], optimizer
        ):
            if np.any(applies):
                outcomes[running[applies & ~stops]] = outcome_of.get(ending, _SETTLED)
                stops |= applies
        if stops.any():
            ends[:, running[stops]] = state.parameters[:, stops]
            running, gradient = running[~stops], gradient[:, ~stops]
            position, move, mean, squares = (each[:, ~stops] for each in state[:4])
            state = State(position, move, mean, squares, state.steps)
        if (probe := optimizer.probe(state)) is not state.parameters:
            gradient = surface.measure(probe)[1]
        state = optimizer.step(state, surface.sign * gradient)
    return ends, outcomes


def _grouped(ends: Floats, reach: float) -> tuple[Integers, Floats]:
    """Each end's place, numbered from the most visited, and a typical end for each place."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    if not len(ends):
        return np.empty(0, dtype=int), ends
    cells, cell_of = np.unique(np.round(ends / reach), axis=0, return_inverse=True)
    first, second = KDTree(cells).query_pairs(1.5, output_type="ndarray").T
    links = coo_array((np.ones(len(first)), (first, second)), shape=(len(cells), len(cells)))
    groups = connected_components(links, directed=False)[1][cell_of.ravel()]
    sizes = np.bincount(groups)
    order = np.argsort(-sizes, kind="stable")
    places = np.column_stack([np.bincount(groups, each) / sizes for each in ends.T])
    return np.argsort(order)[groups], places[order]
