"""Finding the documents that are about what a query is about."""

from dataclasses import dataclass

import numpy as np

from ...numerics import Floats, Integers, Mask, largest
from ...text import fixed
from . import grid
from .algorithm import Decomposition, directions
from .counts import Sparse
from .matrix import Weighted

FOUND = 10  #: How many documents a search lists.
_SIMILAR = 0.1  # A document with a smaller cosine does not count as found.


@dataclass(frozen=True, eq=False)
class Search:
    query: str
    words: Integers  #: Those of the query that are counted.
    weights: Floats  #: (k,) The query as a mix of topics.
    cosines: Floats  #: (n,)
    nearest: Integers  #: The nearest documents, that with the largest cosine first.
    shares_a_word: Mask  #: For each of `nearest`.

    @property
    def has_results(self) -> bool:
        return len(self.nearest) > 0

    @property
    def example(self) -> int:
        """The nearest document that is found with no word shared, or else the nearest of all."""
        is_surprise = ~self.shares_a_word & (self.cosines[self.nearest] > _SIMILAR)
        return int(self.nearest[is_surprise.argmax()])


def search_topics(weighted: Weighted, analysis: Decomposition, query: str) -> Search:
    """By the angle between the query's mix of topics and each document's."""
    row = weighted.weigh(query)
    weights = analysis.place(row)[0]
    return _ranked(weighted, query, row, weights, analysis.directions @ directions(weights))


def search_grid(weighted: Weighted, step: grid.Iteration, query: str) -> Search:
    """By the angle between each document and the query as its topics reconstruct it."""
    row = weighted.weigh(query)
    weights = coding_at(row, step).weights[0]
    cosines = cosines_with(weighted, directions(weights) @ step.components)
    return _ranked(weighted, query, row, weights, cosines)


def coding_at(rows: Sparse, step: grid.Iteration) -> grid.Coding:
    groups = grid.groups(len(step.components), step.reach)
    return grid.encode(rows, step.components.astype(float), groups, step.penalty)


def cosines_with(weighted: Weighted, words: Floats) -> Floats:
    """(n,) Of each document with (m,) weights of words."""
    return np.asarray(weighted.matrix @ directions(words) / np.maximum(weighted.lengths, 1e-300))


def cosine(value: float) -> str:
    """As a cosine or a weight is written: a tiny value is 0.00."""
    return fixed(round(value, 2))


def _ranked(
    weighted: Weighted, query: str, row: Sparse, weights: Floats, cosines: Floats
) -> Search:
    nearest = largest(cosines, FOUND) if cosines.any() else np.arange(0)
    words, corpus = np.asarray(row.indices), weighted.corpus
    wanted = set(words.tolist())
    shares = [not wanted.isdisjoint(corpus.words_in(each).tolist()) for each in nearest.tolist()]
    return Search(query, words, weights, cosines, nearest, np.array(shares, dtype=bool))
