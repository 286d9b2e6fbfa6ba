"""The images that the stage shows at a step, as levels from 0 to 255."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...data.decoding import Bytes, levels
from ...data.images import Images, Layout
from ...engine.tables.class_places import class_places
from ...numerics import Floats, Integers, in_blocks, remember, seeded, tidy
from .algorithm import Basis, errors_against

_FEW = 100  # This many images are shown in their own order.
_MOST_IN_LEGEND = 4  # A longer legend would cover the points.
_FULL_ERROR = 0.5  # The share of the range from black to white at which an error is drawn fully.
_REACH = 2  # Standard deviations on either side of the mean, to show what a component does.


class Scores:
    """What does not depend on the look: the scores, and a sample of the images."""

    def __init__(self, images: Images, basis: Basis) -> None:
        self.images, self.basis = images, basis
        self.deviations: Floats = np.sqrt(basis.components.variances)

    @cached_property
    def sample(self) -> Integers:
        """Some images in the order in which to show them, taking the classes in turn."""
        rows, classes = self.images.rows, self.images.classes
        order = np.arange(rows) if rows <= _FEW else seeded(0).permutation(rows)
        if classes is not None:
            order = order[np.argsort(classes.codes[order], kind="stable")]
            codes = classes.codes[order]
            turns = np.arange(rows) - np.searchsorted(codes, codes)
            order = order[np.argsort(turns, kind="stable")]
        return order[:_FEW]

    @remember(last=4)
    def of(self, rows: tuple[int, ...]) -> Floats:
        """(m, r) Every score of a few images."""
        return self.basis.scores(self.images.pixels[list(rows)], len(self.deviations))

    def leading(self, kept: int) -> Floats:
        """(n, kept) The first scores of all images."""
        pixels = self.images.pixels
        rows = 2**18 // pixels.shape[1] + 16
        return np.vstack(
            in_blocks(lambda at: self.basis.scores(pixels[at], kept), len(pixels), rows)
        )

    @remember(last=3)
    def plane(self, kept: int) -> Floats:
        """(n, 2) The first two scores, of which those beyond `kept` (at most 2) are zero."""
        if kept < 2:
            return np.asarray(self.plane(2) * (np.arange(2) < kept))
        scores = self.leading(2)
        return np.pad(scores, ((0, 0), (0, 2 - scores.shape[1])))

    @cached_property
    def clean_errors(self) -> Floats | None:
        """If the images without their noise are known, the errors against those."""
        noisy, clean = self.images.pixels, self.images.clean
        return None if clean is None else errors_against(self.basis, noisy, clean)

    @cached_property
    def corners(self) -> Floats:
        return np.array([self.plane(2).min(axis=0), self.plane(2).max(axis=0)])

    @cached_property
    def class_places(self) -> dict[int, Floats]:
        """Where to name each class on the plane. It is empty if a legend is used."""
        classes = self.images.classes
        is_short = classes is None or len(classes.names) <= _MOST_IN_LEGEND
        return {} if is_short else class_places(self.plane(2), classes)

    @remember(last=2)
    def spread_out(self, across: int) -> list[int]:
        """Images whose scores are so far apart that about `across` fit side by side."""
        xy, gap = self.plane(2)[:5000], np.ptp(self.corners, axis=0).max() / across
        chosen, free = [], np.ones(len(xy), dtype=bool)
        outermost = np.argsort(-np.square(xy).sum(axis=1), kind="stable")
        while free.any():
            chosen.append(int(outermost[free[outermost].argmax()]))
            free &= np.abs(xy - xy[chosen[-1]]).max(axis=1) > gap
        return chosen


@dataclass(frozen=True, eq=False)
class Gallery:
    """Its pictures have the shape (height, width, channels), or are stacks of such."""

    scores: Scores
    layout: Layout
    inverted: bool

    @property
    def aspect(self) -> float:
        return self.layout.width / self.layout.height

    def shown(self, values: NDArray[Any]) -> Bytes:
        low, high = self.scores.images.shown_range
        black, white = (high, low) if self.inverted else (low, high)
        return np.ascontiguousarray(self.layout.folded(levels(values, black, white)))

    @cached_property
    def mean(self) -> Bytes:
        return self.single(self.scores.basis.mean)

    def single(self, values: NDArray[Any]) -> Bytes:
        return np.asarray(self.shown(values)[0])

    @remember(last=4)
    def originals(self, rows: tuple[int, ...]) -> Bytes:
        return self.shown(self.scores.images.pixels[list(rows)])

    @remember(last=6)
    def reconstructed(self, rows: tuple[int, ...], kept: int) -> Bytes:
        return self.shown(self.scores.basis.rebuilt(self.scores.of(rows)[:, :kept]))

    @remember(last=256)
    def component(self, index: int) -> Bytes:
        """Middle gray is zero."""
        direction = self.scores.basis.components.directions[index]
        reach = float(np.abs(direction).max()) * (-1 if self.inverted else 1)
        return np.ascontiguousarray(self.layout.folded(levels(direction, -reach, reach))[0])

    def extremes(self, index: int) -> Bytes:
        """The mean image, moved back and forth along a component."""
        basis = self.scores.basis
        move = _REACH * self.scores.deviations[index] * basis.components.directions[index]
        return self.shown(basis.mean + np.outer([-1, 1], move))

    @remember(last=4)
    def detail(self, row: int, kept: int | None, morph: tuple[float, ...]) -> "Detail":
        """With no `kept`, there is no reconstruction yet, and the original itself morphs."""
        basis, original = self.scores.basis, self.scores.images.pixels[row]
        if kept is None and not any(morph):
            return Detail(self.single(original), None, None, 0.0)
        values = original if kept is None else basis.rebuilt(self.scores.of((row,))[0, :kept])
        moves = [each * size for each, size in zip(morph, self.scores.deviations, strict=False)]
        values = values + moves @ basis.components.directions[: len(moves)]
        low, high = self.scores.images.shown_range
        residuals = tidy(values - original, max(abs(low), abs(high)))
        pixel_errors = self.layout.folded(np.abs(residuals))[0].mean(axis=-1)
        error_image = levels(pixel_errors, 0, _FULL_ERROR * (high - low))
        error = float(np.square(residuals).mean())
        return Detail(self.single(original), self.single(values), error_image, error)


@dataclass(frozen=True, eq=False)
class Detail:
    """The chosen image."""

    original: Bytes
    reconstructed: Bytes | None
    pixel_errors: Bytes | None  #: (height, width) How far off each pixel is.
    error: float
