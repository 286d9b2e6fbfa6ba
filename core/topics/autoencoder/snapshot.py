"""All that is drawn of one step: the codes, the rebuilt rows, and one row's forward pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...data import Classes
from ...numerics import Floats, Integers, remember, seeded
from ...numerics.optimizers import Array
from .measures import Evaluator
from .model import Pass
from .plan import Plan
from .spaces import CodeSpace

_FARTHEST_CODE = 1e6  # Beyond this, single precision would overflow in the decoder.
_NEW_ROWS = 12
_MOST_UNITS, _WHOLE_LAYER = 8, 5  # A layer of up to five units is drawn whole.


@dataclass(frozen=True, eq=False)
class Trace:
    """One row through the encoder, and its code, or one set by hand, through the decoder."""

    index: int  #: Among the shown rows.
    passed: Pass  #: Of the row itself.
    code: Floats  #: (k,) The one that is decoded.
    is_by_hand: bool
    rebuilt: Floats  #: (d,) From that code, in the network's units.
    values: list[Array]  #: Of each layer, from the input to the output.
    units: list[Integers]  #: Which of each layer's units the diagram has room for.
    links: list[Array]  #: The weights between those.


class Snapshot:
    def __init__(
        self, plan: Plan, evaluator: Evaluator, classes: Classes | None, parameters: Array
    ) -> None:
        self._plan, self._evaluator, self._parameters = plan, evaluator, parameters
        _layers, codes, spreads = plan.model.encode(parameters, evaluator.seen)
        self.space = CodeSpace(
            codes.astype(float), None if spreads is None else spreads.astype(float), classes
        )

    def decoded(self, codes: Floats) -> Floats:
        """(…, k) codes as (…, d) rows in the network's units."""
        flat = codes.reshape(-1, self.space.size).astype(self._parameters.dtype)
        rows = self._plan.rebuilt(self._plan.model.decode(self._parameters, flat)[-1])
        return rows.astype(float).reshape(*codes.shape[:-1], rows.shape[1])

    @cached_property
    def rebuilt(self) -> Floats:
        """(m, d) Every shown row."""
        return self.decoded(self.space.codes)

    @cached_property
    def mesh(self) -> Floats:
        """(lines, points, d) The curve or the surface on which all rebuilt rows lie."""
        grid = self.space.grid
        return self.decoded(grid[:, [0, -1]] if self._plan.is_linear else grid)

    @cached_property
    def new_rows(self) -> Floats:
        """Decoded from codes that are drawn from N(0, I), the same at every step."""
        random = seeded(self._plan.settings.seed)
        return self.decoded(random.normal(size=(_NEW_ROWS, self.space.size)))

    @cached_property
    def parts(self) -> Floats:
        """(k, d) What each unit of a sparse code adds to a row."""
        return self._plan.model.parts(self._parameters).astype(float)

    @remember(last=1)
    def mosaic(self, side: int) -> Floats:
        """(side, side, d) Decoded at the middles of a grid over the code space, top row first."""
        (left, bottom), (right, top) = self.mosaic_corners
        shares = (np.arange(side) + 0.5) / side
        places = np.dstack(
            np.meshgrid(left + shares * (right - left), top - shares * (top - bottom))
        )
        return self.decoded(self.space.moved(self.space.codes.mean(axis=0), places))

    @property
    def mosaic_corners(self) -> Floats:
        middle, side = self.space.corners.mean(axis=0), np.ptp(self.space.corners, axis=0).max()
        return np.array([middle - side / 2, middle + side / 2])

    @remember(last=2)
    def trace(self, index: int, by_hand: tuple[float, ...] | None) -> Trace:
        model, parameters = self._plan.model, self._parameters
        passed = model.forward(parameters, self._evaluator.seen[index, None])
        code = passed.codes[0].astype(float)
        if by_hand is not None:
            code = np.clip(by_hand, -_FARTHEST_CODE, _FARTHEST_CODE)
        decoding = model.decode(parameters, code[None].astype(parameters.dtype))
        rebuilt = self._plan.rebuilt(decoding[-1])
        values = [layer[0] for layer in (*passed.encoding[:-1], *decoding[:-1], rebuilt)]
        drawn = drawn_units([len(layer) for layer in values])
        units = [_spread_evenly(len(layer), drawn[len(layer)]) for layer in values]
        if model.sparsity:
            units[1] = _with_the_strongest(code, drawn[len(code)])
        links = [
            matrix[np.ix_(units[at], units[at + 1])]
            for at, (matrix, _biases) in enumerate(model.weights(parameters))
        ]
        output, is_by_hand = rebuilt[0].astype(float), by_hand is not None
        return Trace(index, passed, code, is_by_hand, output, values, units, links)


def drawn_units(sizes: Sequence[int]) -> dict[int, int]:
    """For each size of a layer, how many units to draw. A narrower layer also looks narrower."""
    small = {size: size for size in sizes if size <= _WHOLE_LAYER}
    large = sorted(set(sizes) - small.keys(), reverse=True)
    counts = np.linspace(_MOST_UNITS, max([3, *small]) + 1, len(large)).round()
    return small | {size: min(size, int(count)) for size, count in zip(large, counts, strict=True)}


def _spread_evenly(size: int, drawn: int) -> Integers:
    return ((np.arange(drawn) + 0.45) * size / drawn).astype(int)


def _with_the_strongest(code: Floats, drawn: int) -> Integers:
    """The two most active units, and some of the least."""
    order = np.argsort(-code, kind="stable")
    return np.union1d(order[:2], order[len(code) - drawn + 2 :])
