"""How well the kept scores tell the true classes apart, as measured and standardized."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..data.features import Features, features_of
from ..memory import remember
from ..parallel import in_blocks
from ..progress import checkpoint
from .pca import Fit

MOST_CLASSES = 100


class Separation(NamedTuple):
    """The share of labeled rows that lie nearest to the mean of their own class."""

    as_measured: float
    standardized: float


@remember(last=2)
def fit_of(features: Features, ddof: int) -> Fit:
    # Standardized points need no centered copy, unless rounding has left their mean off zero.
    is_centered = features.standardized and bool(np.abs(features.mean).max() < 1e-14)
    return Fit(features.points, ddof, is_centered)


def has_classes(features: Features) -> bool:
    label = features.table.label
    if label is None or not 2 <= len(label.classes.names) <= MOST_CLASSES:
        return False
    return not (label.is_missing[features.rows] if features.left_out else label.is_missing).all()


@remember(last=4)
def separation(features: Features, keep: int, ddof: int) -> Separation:
    assert features.classes is not None
    codes, shares = features.classes.codes, []
    for standardize in (False, True):
        checkpoint(standardize / 2)
        fit = fit_of(features_of(features.table, features.names, standardize, ddof), ddof)
        shares.append(_nearest_own_mean(fit.scores(keep)[codes >= 0], codes[codes >= 0]))
    return Separation(*shares)


def _nearest_own_mean(scores: Floats, codes: Integers) -> float:
    sizes = np.bincount(codes)
    present = np.flatnonzero(sizes)
    means = np.array([np.bincount(codes, column)[present] for column in scores.T]) / sizes[present]

    def hits(block: slice) -> int:
        closeness = scores[block] @ means - (means**2).sum(axis=0) / 2
        return int(np.count_nonzero(present[closeness.argmax(axis=1)] == codes[block]))

    return sum(in_blocks(hits, len(scores), 2**13)) / len(scores)
