"""Latent semantic analysis: weigh the word counts, and keep the k largest singular values.

X has a row for each of n documents and a column for each of m words. X ≈ U S Vᵀ, where each row of
Vᵀ is a topic, and U S says how much of each topic every document holds.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...numerics import Floats, Integers
from .counts import Sparse
from .svd import times, truncated_svd


def inverse_document_frequency(document_counts: Integers, documents: int, kind: str) -> Floats:
    """(m,) The fewer documents a word occurs in, the more it tells about them."""
    if kind == "smooth":
        return np.asarray(np.log((1 + documents) / (1 + document_counts)) + 1)
    if kind == "plain":
        return np.asarray(np.log(documents / document_counts))
    return np.ones(len(document_counts))


def tf_idf(counts: Sparse, idf: Floats, unit_length: bool) -> Sparse:
    """Each count times its word's idf. At unit length, a long document weighs as a short one."""
    weighted = counts.copy()
    weighted.data *= idf[weighted.indices]
    if unit_length:
        lengths = np.sqrt(weighted.power(2).sum(axis=1))
        weighted.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(weighted.indptr))
    return weighted


@dataclass(frozen=True, eq=False)
class Decomposition:
    components: Floats  #: (k, m) Vᵀ, with a topic in each row.
    singular_values: Floats  #: (k,) The diagonal of S, the largest first.
    weights: Floats  #: (n, k) U S
    shares: Floats  #: (k,) Of X's sum of squares, what each topic accounts for.

    def place(self, rows: Sparse) -> Floats:
        """(r, k) The topic weights of any weighted texts, such as a query: q V."""
        return np.asarray(rows @ self.components.T)

    @cached_property
    def directions(self) -> Floats:
        """(n, k) The documents' weights at length 1."""
        return directions(self.weights)

    @cached_property
    def word_weights(self) -> Floats:
        """(m, k) V S, which is to the words what U S is to the documents."""
        return np.asarray(self.components.T * self.singular_values)


def analyze(matrix: Sparse, k: int) -> Decomposition:
    singular_values, components = truncated_svd(matrix, k)
    weights = times(matrix, components.T)
    shares = singular_values**2 / np.square(matrix.data).sum()
    return Decomposition(components, singular_values, weights, shares)


def directions(vectors: Floats) -> Floats:
    """Rows of length 1, whose dot products are cosines. A row of zeros stays so."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 1e-9, lengths, np.inf))
