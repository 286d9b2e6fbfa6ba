"""How well the kept scores tell the true classes apart, as measured and standardized."""

from typing import NamedTuple

import numpy as np

from ...data import Features
from ...numerics import Floats, Integers, checkpoint, in_blocks, mapped, remember
from ...numerics.centering import Shrunk
from ...numerics.components import principal_components

MOST_CLASSES = 100


class Separation(NamedTuple):
    """The share of labeled rows that lie nearest to the mean of their own class."""

    as_measured: float
    standardized: float


@remember(last=1)
def has_classes(features: Features) -> bool:
    label = features.table.label
    if label is None or not 2 <= len(label.classes.names) <= MOST_CLASSES:
        return False
    return not (label.is_missing[features.rows] if features.left_out else label.is_missing).all()


@remember(last=4)
def separation(features: Features, keep: int) -> Separation:
    assert features.classes is not None
    codes, shares = features.classes.codes, []
    for standardize in (False, True):
        checkpoint(standardize / 2)
        shares.append(_nearest_own_mean(_scores(features, keep, standardize), codes))
    return Separation(*shares)


def _scores(features: Features, keep: int, standardize: bool) -> Floats:
    """The kept scores, up to a common factor. Only one temporary copy of the points is made."""
    scaled = Shrunk(features.points)
    z = scaled[:]
    units = scaled.units * features.scale * z.any(axis=0)
    if standardize:
        z *= 1 / np.sqrt(np.einsum("ij,ij->j", z, z).clip(min=1))
    else:
        z *= units / units.max()
    return mapped(z, principal_components(z).directions[:keep].T)


def _nearest_own_mean(scores: Floats, codes: Integers) -> float:
    bins = codes + 1  # Rows without a class go in the first, which is left out.
    sizes = np.bincount(bins)[1:]
    present = np.flatnonzero(sizes)
    means = np.array([np.bincount(bins, each)[present + 1] for each in scores.T]) / sizes[present]

    def hits(block: slice) -> int:
        closeness = scores[block] @ means - (means**2).sum(axis=0) / 2
        return int(np.count_nonzero(present[closeness.argmax(axis=1)] == codes[block]))

    return sum(in_blocks(hits, len(scores), 2**13)) / int(sizes.sum())
