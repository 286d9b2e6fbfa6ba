"""The weighted matrix that both models start from, and what is derived from it and remembered."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...numerics import Floats, Integers, largest, remember
from ...text import InputError, _
from . import algorithm
from .algorithm import Decomposition
from .counts import Corpus, Sparse

_MOST_CLASSES = 50


@dataclass(frozen=True, eq=False)
class Weighted:
    corpus: Corpus
    idf: Floats  #: (m,)
    unit_length: bool
    matrix: Sparse  #: (n, m) X

    def weigh(self, text: str) -> Sparse:
        """(1, m) Any other text, as if it were a document."""
        return algorithm.tf_idf(self.corpus.count(text), self.idf, self.unit_length)

    @remember(last=3)
    def analysis(self, k: int) -> Decomposition:
        return algorithm.analyze(self.matrix, k)

    @cached_property
    def lengths(self) -> Floats:
        return np.asarray(np.sqrt(self.matrix.power(2).sum(axis=1)))

    @cached_property
    def class_means(self) -> Floats | None:
        """(classes, m) The mean document of each true class, if there are few enough to color."""
        classes = self.corpus.classes
        if classes is None or not 1 < len(classes.names) <= _MOST_CLASSES:
            return None
        sizes = np.bincount(classes.codes + 1, minlength=len(classes.names) + 1)[1:, None]
        return self.sums_by(classes.codes, len(classes.names)) / np.maximum(sizes, 1)

    def top_words(self, weights: Floats, most: int) -> list[str]:
        """The words with the largest of (m,) `weights`, as far as those are positive."""
        return [self.corpus.words[word] for word in largest(weights, most) if weights[word] > 1e-9]

    def sums_by(self, groups: Integers, count: int) -> Floats:
        """(count, m) The sum of the documents in each group. Those of group −1 take no part."""
        from scipy.sparse import csr_array

        known = np.flatnonzero(groups >= 0)
        members = csr_array((np.ones(len(known)), (groups[known], known)), (count, len(groups)))
        return np.asarray((members @ self.matrix).toarray())


@remember(last=2)
def weighted_of(corpus: Corpus, idf: str, unit_length: bool) -> Weighted:
    weights = algorithm.inverse_document_frequency(corpus.document_counts, len(corpus), idf)
    if not weights.any():
        raise InputError(_("Every word is in every document, so ln n/df is 0; choose another idf."))
    matrix = algorithm.tf_idf(corpus.counts, weights, unit_length)
    return Weighted(corpus, weights, unit_length, matrix)
