"""Documents, words and queries on one plane. Their topic weights decide their places."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...numerics import Floats, Integers, largest, remember
from .algorithm import Decomposition, directions
from .clusters import clusters_of
from .matrix import Weighted

USUAL_CLUSTERS = 8
_WORDS = 32


@dataclass(frozen=True, eq=False)
class Map:
    topics: tuple[int, int] | None  #: Those on the axes, or None in a view of all topics.
    view: Floats  #: (k, 2)
    documents: Floats  #: (n, 2)
    words: Integers  #: The words to show, the most important first.
    word_places: Floats  #: Each is the place of a text of that word alone.

    def place(self, weights: Floats) -> Floats:
        return (directions(weights) if self.topics is None else weights) @ self.view

    @cached_property
    def corners(self) -> Floats:
        """What the picture should hold."""
        ends = [self.documents.min(axis=0), self.documents.max(axis=0), (0, 0)]
        return np.vstack([*ends, self.word_places])


@remember(last=2)
def map_of_pair(analysis: Decomposition, across: int, up: int) -> Map:
    """A topic that the matrix does not have is 0 everywhere."""
    view = (np.arange(len(analysis.components))[:, None] == (across, up)).astype(float)
    places = analysis.components.T @ view
    words = largest(np.linalg.norm(places, axis=1), _WORDS)
    return Map((across, up), view, analysis.weights @ view, words, places[words])


@remember(last=2)
def map_of_all(analysis: Decomposition, weighted: Weighted, seed: int) -> Map:
    """Any two of many topics pile most documents up near 0. So find a few clusters, give each a
    place on a circle, and take the linear view that brings the documents nearest to theirs."""
    clusters = clusters_of(analysis, weighted, min(len(analysis.shares), USUAL_CLUSTERS), seed)
    count = len(clusters.sizes)
    ranks = np.argsort(_nearest_neighbor_order(clusters.centroids))
    angles = np.pi / 2 - 2 * np.pi * ranks / max(count, 3)
    wanted = np.column_stack([np.cos(angles), np.sin(angles)])[clusters.labels]
    points = analysis.directions
    view = np.linalg.lstsq(points.T @ points, points.T @ wanted)[0]
    depth = _WORDS // count
    names = [each[rank] for rank in range(depth) for each in clusters.words if rank < len(each)]
    words = np.searchsorted(weighted.corpus.words, list(dict.fromkeys(names)))
    return Map(None, view, points @ view, words, directions(analysis.components.T[words]) @ view)


def _nearest_neighbor_order(centroids: Floats) -> list[int]:
    """An order in which each is followed by the nearest of those that are left."""
    order, left = [0], list(range(1, len(centroids)))
    while left:
        gaps = np.linalg.norm(centroids[left] - centroids[order[-1]], axis=1)
        order.append(left.pop(int(gaps.argmin())))
    return order
