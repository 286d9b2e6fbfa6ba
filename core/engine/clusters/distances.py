"""What the topics share that need only distances, which a table may give in place of points."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...data import Features, Table, features_of
from ...numerics import LARGEST, Floats, remember, with_fixed_signs
from ...text import InputError, Note, _, counted
from ...text.latex import LatexWriter
from .. import marks
from ..story import SettingsT, StepT
from ..tables.names import point_symbol
from .metrics import metric_distances, metric_working, places_of
from .story import PointsLook, PointsStory, plane_notes

_MOST_DIRECT = 500  # Points. Finding all the eigenvectors takes cubic time.


@dataclass(frozen=True, eq=False)
class DistanceMatrix(Features):
    """Its `points` are only for drawing. All distances come from `matrix`."""

    matrix: Floats  #: (n, n)

    def summary(self) -> str:
        return counted(
            "Distance matrix of {count} point", "Distance matrix of {count} points", len(self.rows)
        )

    def scale_notes(self) -> list[Note]:
        return []


@remember(last=1)
def distance_matrix_of(table: Table) -> DistanceMatrix:
    matrix = np.array([table.column(name).values for name in table.names("feature")])
    is_square = matrix.shape == (table.rows, table.rows)
    if is_square and len(gaps := np.argwhere(np.isnan(matrix))):
        first, second = (table.names("feature")[at] for at in gaps[0])
        text = _("Type the distance between “{first}” and “{second}” into the table.")
        raise InputError(text.format(first=first, second=second))
    if not (is_square and ((matrix >= 0) & (matrix <= LARGEST)).all()):
        raise InputError(_("A distance matrix needs a distance from 0 to 10¹⁵¹ for every pair."))
    rows, points = np.arange(table.rows), classical_scaling(matrix)
    return DistanceMatrix(table, ("x", "y"), rows, points, False, np.zeros(2), np.ones(2), matrix)


def classical_scaling(matrix: Floats) -> Floats:
    """(n, 2) Places in a plane whose distances are near the given ones (Torgerson, 1952)."""
    unit = matrix.max() or 1.0
    products = -0.5 * (matrix / unit) ** 2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    values, vectors = (np.linalg.eigh if len(matrix) <= _MOST_DIRECT else _top_two)(products)
    largest = [-1, -min(len(values), 2)]
    lengths = np.sqrt(values[largest].clip(min=0).round(12))
    return np.asarray(with_fixed_signs(vectors.T[largest]).T * lengths * unit)


def _top_two(symmetric: Floats) -> tuple[Floats, Floats]:
    """The two largest eigenvalues, rising, and their eigenvectors as columns.

    From one start, the solver may find a repeated eigenvalue only once. So each has its own.
    """
    from scipy.sparse.linalg import eigsh

    # The solver's tolerance is relative, so it could not meet it for an eigenvalue of 0.
    shifted = symmetric + np.eye(len(symmetric))
    values, vectors = np.empty(2), np.empty((len(symmetric), 2))
    for at in (1, 0):
        value, vector = eigsh(shifted, 1, which="LA", tol=1e-10, rng=at)
        values[at], vectors[:, at] = value[0] - 1, vector[:, 0]
        shifted -= value * vector @ vector.T
    return values, vectors


def distances_between(features: Features, firsts: ArrayLike, seconds: ArrayLike) -> Floats:
    """A row for each point at the positions `firsts`, and a column for each at `seconds`."""
    rows, columns = np.asarray(firsts), np.asarray(seconds)
    if isinstance(features, DistanceMatrix):
        return np.asarray(features.matrix[np.ix_(rows, columns)])
    places = places_of(features)
    return metric_distances(places[rows], places[columns], features.metric)


def has_coordinates(frame: Any) -> bool:
    return not frame.story.has_given_distances


def for_coordinates(declared: Any) -> Any:
    """The same setting, hidden where the table is a distance matrix."""
    declaration = replace(declared.metadata["declaration"], when=has_coordinates)
    return field(default=declaration.default, metadata={"declaration": declaration})


class DistanceStory(PointsStory[SettingsT, StepT]):
    """Its settings include `columns`, `standardize` and `sample`, which apply to coordinates."""

    def __init__(self, data: Table, settings: SettingsT) -> None:
        super().__init__(data, settings)
        self.has_given_distances = data.kind == "distances"
        values = settings.values()
        if not self.has_given_distances:
            self.features = features_of(data, values["columns"], values["standardize"])
            return
        for name in ("columns", "standardize", "sample"):
            if values[name]:
                text = _("The table is a distance matrix, so the setting “{name}” does not apply.")
                raise InputError(text.format(name=name))
        self.features = distance_matrix_of(data)

    @property
    def columns(self) -> Sequence[str]:
        return () if self.has_given_distances else self.features.names

    def notes(self, look: PointsLook) -> list[Note]:
        if not self.has_given_distances:
            return plane_notes(self, look)
        text = _(
            "The table is a distance matrix. Classical scaling places the points, so the picture "
            "shows their distances only roughly."
        )
        return [Note(text)]

    def finished(self, plot: marks.Plot) -> marks.Plot:
        """Given distances cannot be measured along axes."""
        return replace(plot, axes=(), grid=False) if self.has_given_distances else plot


def worked_distance(features: Features, pair: Sequence[int], writer: LatexWriter) -> list[str]:
    """The sides of the equation for two points' distance. A given distance needs no working."""
    names = ", ".join(point_symbol(features, each) for each in pair)
    value = writer.number(distances_between(features, pair[:1], pair[1:]).item())
    if isinstance(features, DistanceMatrix):
        return [f"d({names})", value]
    x, y = features.points[list(pair)]
    return [f"d({names})", *metric_working(x, y, features.metric, writer), value]
