"""The rows as the network sees them, and what PCA makes of the same rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...data import Features
from ...numerics import Centered, Floats, Integers, remember, sample_rows
from ...numerics.components import Components, principal_components
from ...numerics.optimizers import Array
from ...text import InputError, _

_SHOWN_CELLS = 2**20
SHOWN_ROWS = 2500  #: Of more rows than this, a sample is drawn and measured. All are trained on.
_TIE = 1e-9


@dataclass(frozen=True, eq=False)
class Inputs:
    """A row x of the features goes in as (x − mean) / unit.

    One unit serves all columns, which keeps the shape of the cloud and so its principal components.
    """

    features: Features
    mean: Floats  #: (d,)
    unit: float
    rows: Array  #: (n, d) In single precision, which is plenty for a gradient and twice as fast.
    pca: Components  #: Of `rows`, with variances that divide by n.
    mean_image: Array  #: (d,) For images, the mean image from 0 to 1.

    @cached_property
    def shown(self) -> Integers:
        """The positions of the rows that are drawn and measured."""
        return sample_rows(len(self.rows), min(SHOWN_ROWS, _SHOWN_CELLS // self.rows.shape[1]))

    def exact(self, positions: Integers | slice) -> Floats:
        """Some of `rows`, in double precision."""
        return np.asarray((self.features.points[positions] - self.mean) / self.unit)

    @cached_property
    def condensed(self) -> Floats:
        """At most 2d rows with the same mean and covariance as all the rows.

        Those two are all that a linear network's loss depends on, so a full batch is quick.
        """
        directions, variances = self.pca.directions, self.pca.variances
        if len(self.rows) <= 2 * len(variances):
            return self.exact(slice(None))
        half = directions * np.sqrt(len(variances) * variances)[:, None]
        return np.vstack([half, -half])

    def to_features(self, rows: Array) -> Floats:
        return np.asarray(rows * np.float64(self.unit) + self.mean)

    def to_file_units(self, rows: Array) -> Floats:
        return self.features.to_file_units(self.to_features(rows))

    def by_pca(self, rows: Array, keep: int) -> Floats:
        """`rows`, rebuilt from their first `keep` principal components."""
        kept = self.pca.directions[:keep]
        return np.asarray(rows @ kept.T @ kept)

    def angle_to_pca(self, directions: Array) -> float:
        """In degrees, the largest angle between the span of (k, d) `directions` and PCA's.

        Where equal variances leave PCA a choice, it is the angle to the nearest choice.
        """
        variances, components = self.pca.variances, self.pca.directions
        basis = np.linalg.qr(directions.T.astype(float)).Q.T
        last = variances[len(basis) - 1] if len(basis) <= len(variances) else 0.0
        sine = _sine(components[variances > last * (1 + _TIE)], basis)
        if last > 0:
            sine = max(sine, _sine(basis, components[variances >= last * (1 - _TIE)]))
        return float(np.degrees(np.arcsin(min(sine, 1.0))))


def _sine(inner: Floats, outer: Floats) -> float:
    """Of the largest angle from the span of `inner` to that of `outer`. Rows are orthonormal."""
    return float(np.linalg.norm(inner - inner @ outer.T @ outer, 2)) if len(inner) else 0.0


@remember(last=2)
def inputs_of(features: Features, pixel_range: tuple[float, float] | None) -> Inputs:
    """For images, `pixel_range` is the range of their values, and its width is the unit."""
    if len(features.points) < 2:
        raise InputError(_("An autoencoder needs two rows or more, and there is only one."))
    centering = Centered(features.points)
    mean, centered = centering.mean, centering[:]
    largest = max(float(centered.max()), -float(centered.min()))
    if not largest:
        raise InputError(_("An autoencoder needs points that differ, and here all are the same."))
    centered /= largest
    if pixel_range is None:
        unit = largest * float(np.linalg.norm(centered)) / centered.size**0.5
        offsets = np.zeros_like(mean)
    else:
        unit = pixel_range[1] - pixel_range[0]
        offsets = (mean - pixel_range[0]) / unit
    centered *= largest / unit
    rows = np.ascontiguousarray(centered, dtype=np.float32)
    pca = principal_components(centered, ddof=0)
    return Inputs(features, mean, unit, rows, pca, offsets.astype(np.float32))
