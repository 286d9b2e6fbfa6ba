"""The part of the matrices that is drawn: a few documents, and the words that they share."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...numerics import Floats, Integers, largest, remember
from ...text import WORKED_ROWS
from .algorithm import Decomposition
from .counts import Corpus, Sparse
from .settings import DocumentsLook

SHOWN = 16  #: How many documents of a large corpus are shown.
FEWEST_COLUMNS, MOST_COLUMNS = 10, 26


@dataclass(frozen=True, eq=False)
class Excerpt:
    documents: Integers
    words: Integers

    def of(self, matrix: Sparse) -> Floats:
        return np.asarray(matrix[self.documents][:, self.words].toarray())

    def rebuilt(self, analysis: Decomposition) -> Floats:
        return analysis.weights[self.documents] @ analysis.components[:, self.words]


class FilledIn(NamedTuple):
    document: int
    word: int
    value: float


def excerpt(corpus: Corpus, look: DocumentsLook, columns: int = MOST_COLUMNS) -> Excerpt:
    """At most `columns` words. The clicked one is among them."""
    return _excerpt(corpus, look.page, look.row, look.word, min(columns, MOST_COLUMNS))


@remember(last=6)
def _excerpt(corpus: Corpus, page: int, row: int | None, word: str | None, columns: int) -> Excerpt:
    documents = shown_documents(corpus, page, row)
    words, present = _words_among(corpus, documents)
    ranked = words[_ranked_words(corpus, words, present)].tolist()
    if word and (clicked := corpus.position_of(word)) not in (None, *ranked[:columns]):
        ranked.insert(0, clicked)
    chosen = np.array(ranked[:columns], dtype=int)
    # Words go where their documents are, so that the counts run down the diagonal.
    occurs = Excerpt(documents, chosen).of(corpus.counts) > 0
    middles = np.arange(len(documents)) @ occurs / np.maximum(occurs.sum(axis=0), 1)
    return Excerpt(documents, chosen[np.lexsort((chosen, middles))])


def _words_among(corpus: Corpus, documents: Integers) -> tuple[Integers, Floats]:
    words = np.unique(np.concatenate([corpus.words_in(each) for each in documents]))
    return words, Excerpt(documents, words).of(corpus.counts)


def _ranked_words(corpus: Corpus, words: Integers, counts: Floats) -> list[int]:
    """Each document's most shared word, so that no row is blank, and then the most shared.

    A word that is nearly everywhere tells nothing, so it comes last.
    """
    spread = corpus.document_counts[words] / (len(corpus) + 1)
    scores = ((counts > 0).sum(axis=0) + 2 * spread) * (1 - spread)
    firsts = np.unique(np.where(counts > 0, scores, 0).argmax(axis=1))
    ranked = [*firsts[np.argsort(-scores[firsts], kind="stable")], *largest(scores, MOST_COLUMNS)]
    return list(dict.fromkeys(map(int, ranked)))


def filled_in(part: Excerpt, corpus: Corpus, analysis: Decomposition) -> FilledIn | None:
    """The largest value of U S Vᵀ where X has 0, among those that are shown."""
    gains = np.where(part.of(corpus.counts) == 0, part.rebuilt(analysis), 0)
    at, place = np.unravel_index(gains.argmax(), gains.shape)
    found = FilledIn(int(part.documents[at]), int(part.words[place]), float(gains[at, place]))
    return found if found.value >= 0.01 else None


@remember(last=1)
def _in_order(corpus: Corpus) -> Integers:
    """Class by class, so that the matrices show their blocks."""
    if corpus.classes is None or len(corpus) <= WORKED_ROWS:
        return np.arange(len(corpus))
    _codes, firsts, codes = np.unique(corpus.classes.codes, return_index=True, return_inverse=True)
    return np.argsort(firsts[codes], kind="stable")


@remember(last=4)
def shown_documents(corpus: Corpus, page: int, row: int | None) -> Integers:
    """All of a few, or an even spread of many that every page moves on by one.

    The clicked document takes the place of the one that is nearest to it.
    """
    order = _in_order(corpus)
    if len(order) <= WORKED_ROWS:
        return order
    bounds = np.arange(SHOWN + 1) * len(order) // SHOWN
    places = bounds[:-1] + page % np.diff(bounds)
    if (clicked := corpus.document_of(row)) is not None:
        place = int(np.flatnonzero(order == clicked)[0])
        places[np.searchsorted(bounds, place, side="right") - 1] = place
    return np.asarray(order[places])
