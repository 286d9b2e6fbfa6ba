"""Where the points of each step of PCA are drawn."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ...data import Features
from ...numerics import Floats, columns_of, mapped, remember
from ...text import _, percent
from .algorithm import Fit
from .steps import Phase

ELLIPSE = 2  #: The ellipse and the arrows reach this many standard deviations.
PADDING = 0.1  #: Around the points. A footnote fits into it.
_NEAR = 2.0  # A mean within this many radii of the origin shares a view with it.
_ALIKE = 4  # Two of many columns get one scale, if their spreads are within this factor.


@dataclass(frozen=True, eq=False)
class PointLayout:
    """A centered point z is drawn at (z @ basis @ rotationᵀ) × scale + origin, on m axes."""

    space: str  #: Pictures in the same space share a view.
    titles: tuple[str, ...]
    corners: Floats  #: (2, m) What the view must hold. m is 2 or 3.
    basis: Floats  #: (d, m) Picks the columns, or components, on the axes.
    rotation: Floats  #: (m, m) Orthogonal.
    scale: Floats  #: (m,)
    origin: Floats  #: (m,) Where the mean is drawn.
    points: Floats  #: (n, m)
    projected: Floats | None = None  #: (n, m) What is left of them without the dropped components.
    equal: bool = True  #: Whether all axes have one scale.

    def project(self, vectors: ArrayLike) -> Floats:
        """How (…, d) vectors of the centered space are drawn."""
        return np.asarray(np.asarray(vectors) @ self.basis @ self.rotation.T * self.scale)

    def place(self, centered: ArrayLike) -> Floats:
        return self.project(centered) + self.origin

    def local(self, places: ArrayLike) -> Floats:
        """(…, m) places as they would be without the rotation, the scale and the origin."""
        return np.asarray(np.subtract(places, self.origin) / self.scale @ self.rotation)


@dataclass(eq=False)
class PointLayouts:
    """All layouts of one fit, for one choice of axes. Each array is made when first needed."""

    fit: Fit
    features: Features
    keep: int
    columns: tuple[int, ...]  #: Those on the axes before the rotation.
    components: tuple[int, ...]  #: Those on the axes after it.

    def __post_init__(self) -> None:
        self.axes = max(len(self.columns), 2)
        #: Whether the axes show all there is, so that the step to the scores is a true rotation.
        self.is_whole = self.axes == len(self.features.names) == len(self.fit.components)

    @remember(last=len(Phase))
    def at(self, phase: Phase) -> PointLayout:
        if phase <= Phase.CENTER and self._is_near:  # In one view, the points are seen to shift.
            layout = self._in_file_units if phase == Phase.DATA else self._centered
            corners = _corners(self._extent, self._file_corners)
            return replace(layout, space="centering", corners=corners)
        if phase == Phase.DATA:
            return self._in_file_units
        if phase == Phase.RECONSTRUCT:
            return replace(self._in_file_units, projected=self._reconstructed)
        if phase < Phase.ROTATE:
            return self._centered
        if phase == Phase.ROTATE or max(self.components) < self.keep:
            return self._rotated
        is_kept = self._padded(np.less(self.components, self.keep))
        return replace(self._rotated, projected=self._scores * is_kept)

    @cached_property
    def _in_file_units(self) -> PointLayout:
        names = [self.features.names[at] for at in self.columns]
        spans = np.ptp(self._file_corners, axis=0)
        is_unlike = len(self.features.names) > self.axes and spans.max() > _ALIKE * spans.min()
        if self.features.standardized:
            points = mapped(self._shown, np.diag(self._scale), self._mean)
        else:
            points = self._padded(columns_of(self.features.points, self.columns))
        return replace(
            self._centered,
            space="file",
            titles=tuple(names),
            corners=self._file_corners,
            scale=self._scale,
            origin=self._mean,
            points=points,
            equal=not (self.features.standardized or is_unlike),
        )

    @cached_property
    def _centered(self) -> PointLayout:
        features = self.features
        titles = [
            features.axis_title(at)
            if features.standardized
            else _("{column} − mean").format(column=features.names[at])
            for at in self.columns
        ]
        corners = self._around_origin
        ones, zeros = np.ones(self.axes), np.zeros(self.axes)
        return PointLayout(
            "centered", tuple(titles), corners, self._basis, np.diag(ones), ones, zeros, self._shown
        )

    @cached_property
    def _rotated(self) -> PointLayout:
        title = _("PC{number} ({share} of the variance)") if self.axes == 2 else _("PC{number}")
        titles = tuple(
            title.format(number=at + 1, share=percent(self.fit.ratios[at], 1))
            for at in self.components
        )
        rotated = replace(self._centered, titles=titles, points=self._scores)
        if self.is_whole:
            return replace(rotated, rotation=self.fit.components)
        corners = _corners(self._scores)
        return replace(rotated, space="scores", corners=corners, basis=self._directions)

    @cached_property
    def _basis(self) -> Floats:
        basis = np.zeros((len(self.features.names), self.axes))
        basis[self.columns, range(len(self.columns))] = 1
        return basis

    @cached_property
    def _directions(self) -> Floats:
        return self._padded(self.fit.components[list(self.components)].T)

    @cached_property
    def _shown(self) -> Floats:
        return self._padded(self.fit.centered.columns(self.columns))

    @cached_property
    def _scores(self) -> Floats:
        return mapped(self.fit.centered, self._directions)

    @cached_property
    def _reconstructed(self) -> Floats:
        kept = self.fit.components[: self.keep]
        weights = kept.T @ (kept @ self._basis) * self._scale
        return mapped(self.fit.centered, weights, self._mean)

    @cached_property
    def _scale(self) -> Floats:
        return self._padded(self.features.scale[list(self.columns)], 1)

    @cached_property
    def _mean(self) -> Floats:
        return self._padded(self.features.to_file_units(self.fit.mean)[list(self.columns)])

    @cached_property
    def _extent(self) -> Floats:
        return _corners(self._shown)

    @cached_property
    def _file_corners(self) -> Floats:
        return _corners(self._extent * self._scale + self._mean, self._reconstructed)

    @cached_property
    def _around_origin(self) -> Floats:
        """The corners of the centered points and their ellipse, before and after a rotation."""
        spreads = ELLIPSE * np.sqrt(self.fit.variances)
        reach = np.linalg.norm(spreads[:, None] * (self.fit.components @ self._basis), axis=0)
        parts = [self._extent, np.array([-reach, reach])]
        if self.is_whole:
            parts += [self._scores, np.array([-spreads, spreads])]
        return _corners(*parts)

    @cached_property
    def _is_near(self) -> bool:
        """Whether one view holds the points both before and after they are centered."""
        if self.features.standardized or len(self.features.names) > 2:
            return False
        return bool(np.abs(self._mean).max() <= _NEAR * np.abs(self._around_origin).max())

    def _padded(self, values: ArrayLike, fill: float = 0) -> Floats:
        """With an entry for each axis, even if there are fewer columns or components."""
        array = np.asarray(values, dtype=float)
        if array.shape[-1] == self.axes:
            return array
        missing = [(0, 0)] * (array.ndim - 1) + [(0, self.axes - array.shape[-1])]
        return np.asfortranarray(np.pad(array, missing, constant_values=fill))


def _corners(*parts: Floats) -> Floats:
    low = np.min([part.min(axis=0) for part in parts], axis=0)
    return np.array([low, np.max([part.max(axis=0) for part in parts], axis=0)])
