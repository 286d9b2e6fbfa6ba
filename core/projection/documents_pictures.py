"""What the stage shows of a corpus: a few documents, a corner of each matrix, and word lists."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..language import _
from ..memory import remember
from ..narration import WORKED_ROWS
from ..notation import count
from .documents import Analysis, Phase, largest
from .documents_captions import cosine
from .documents_counts import Corpus, Sparse
from .documents_grid import Iteration
from .documents_language import places_of_words
from .documents_search import FOUND, coding_at, cosines_with
from .documents_settings import DocumentsLook

if TYPE_CHECKING:
    from .documents_story import Documents, DocumentsFrame, Step

SHOWN = 16  #: How many documents stand for many.
FEWEST_COLUMNS, MOST_COLUMNS = 10, 26
_CARD_WORDS = 12
Spans = tuple[tuple[int, int], ...]


class Entry(NamedTuple):
    """A document in a list."""

    row: int  #: In the table.
    text: str
    counted: Spans  #: Where in `text` the words are that count.
    stressed: Spans  #: Those among them that were clicked or asked for.
    note: str = ""


class Listing(NamedTuple):
    title: str
    entries: Sequence[Entry]
    is_sample: bool = False  #: Then any of the entries can be spared, and not only the last.


@dataclass(frozen=True, eq=False)
class Excerpt:
    """The corner of the matrices that is drawn."""

    documents: Integers
    words: Integers

    def of(self, matrix: Sparse) -> Floats:
        return np.asarray(matrix[self.documents][:, self.words].toarray())

    def rebuilt(self, analysis: Analysis) -> Floats:
        return analysis.weights[self.documents] @ analysis.components[:, self.words]


class FilledIn(NamedTuple):
    document: int
    word: int
    value: float


class WordList(NamedTuple):
    """A topic's heaviest words of either sign, the heaviest first."""

    words: tuple[str, ...]
    weights: tuple[float, ...]


def prepare(frame: "DocumentsFrame") -> None:
    story, step, look = frame.story, frame.step, frame.look
    listing(story, step, look)
    if isinstance(step, Iteration):
        word_lists(story, step)
        lit_cells(story, step, look.row)
        main_classes(step, story)
    elif step is Phase.TOPICS:
        word_lists(story, step)
    elif step >= Phase.MAP:
        story.map(look).corners  # noqa: B018


# Documents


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


def listing(story: "Documents", step: "Step", look: DocumentsLook) -> Listing:
    """The documents of the first step, or those beside the map or the grid."""
    return _listing(story, step, look.page, look.row, look.word, look.topic, look.cluster)


@remember(last=12)
def _listing(
    story: "Documents",
    step: "Step",
    page: int,
    row: int | None,
    word: str | None,
    topic: int | None,
    cluster: int | None,
) -> Listing:
    corpus = story.corpus
    stressed = {corpus.position_of(word)} if word else set()

    def ranked(title: str, documents: Integers, cosines: Floats) -> Listing:
        notes = map(cosine, cosines[documents])
        pairs = zip(documents, notes, strict=True)
        return Listing(title, [_entry(corpus, at, stressed, note) for at, note in pairs])

    if isinstance(step, Iteration) and topic is not None and topic < story.k:
        cosines = cosines_with(story.weighted, step.components[topic].astype(float))
        title = _("Cosine with topic {number}").format(number=topic + 1)
        return ranked(title, largest(cosines, FOUND), cosines)
    if (search := story.search(step)) and search.has_landed:
        stressed = set(search.words.tolist())
        return ranked(_("Cosine with the query"), search.nearest, search.cosines)
    if step is Phase.CLUSTERS and cluster is not None and cluster < len(story.clusters.sizes):
        centroid = story.clusters.centroids[cluster]
        cosines = story.analysis.directions @ centroid / (np.linalg.norm(centroid) or 1)
        members = np.flatnonzero(story.clusters.labels == cluster)
        title = _("Cosine with centroid {number}").format(number=cluster + 1)
        return ranked(title, members[largest(cosines[members], FOUND)], cosines)
    documents = shown_documents(corpus, page, row)
    if step is Phase.CLUSTERS:
        notes = map(str, story.clusters.labels[documents] + 1)
        pairs = zip(documents, notes, strict=True)
        entries = [_entry(corpus, at, stressed, note) for at, note in pairs]
        return Listing(_("Documents and clusters"), entries, len(documents) < len(corpus))
    entries = [_entry(corpus, at, stressed) for at in documents]
    if len(documents) == len(corpus):
        return Listing(_("Documents"), entries)
    title = _("Some of the {count} documents").format(count=count(len(corpus)))
    return Listing(title, entries, is_sample=True)


def _entry(corpus: Corpus, document: int, stressed: Container[int | None], note: str = "") -> Entry:
    text, words = _marked(corpus, int(document))
    return Entry(
        int(corpus.rows[document]),
        text,
        tuple(span for span, _word in words),
        tuple(span for span, word in words if word in stressed),
        note,
    )


@remember(last=200)
def _marked(corpus: Corpus, document: int) -> tuple[str, list[tuple[tuple[int, int], int]]]:
    text = corpus.beginning(document, 220)
    found = (((start, end), corpus.position_of(form)) for start, end, form in places_of_words(text))
    return text, [(span, word) for span, word in found if word is not None]


# Matrices


def excerpt(story: "Documents", look: DocumentsLook, columns: int = MOST_COLUMNS) -> Excerpt:
    """At most `columns` words. The clicked one is among them."""
    return _excerpt(story.corpus, look.page, look.row, look.word, min(columns, MOST_COLUMNS))


@remember(last=6)
def _excerpt(corpus: Corpus, page: int, row: int | None, word: str | None, columns: int) -> Excerpt:
    documents = shown_documents(corpus, page, row)
    words, present = _words_among(corpus, documents)
    ranked = words[_by_interest(corpus, words, present)].tolist()
    if word and (clicked := corpus.position_of(word)) not in (None, *ranked[:columns]):
        ranked.insert(0, clicked)
    chosen = np.array(ranked[:columns], dtype=int)
    # Words go where their documents are, so that the counts run down the diagonal.
    holders = Excerpt(documents, chosen).of(corpus.counts) > 0
    middles = np.arange(len(documents)) @ holders / np.maximum(holders.sum(axis=0), 1)
    return Excerpt(documents, chosen[np.lexsort((chosen, middles))])


def _words_among(corpus: Corpus, documents: Integers) -> tuple[Integers, Floats]:
    words = np.unique(np.concatenate([corpus.words_in(each) for each in documents]))
    return words, Excerpt(documents, words).of(corpus.counts)


def _by_interest(corpus: Corpus, words: Integers, counts: Floats) -> list[int]:
    """Each document's most shared word, so that no row is blank, and then the most shared.

    A word that is nearly everywhere tells nothing, so it comes last.
    """
    spread = corpus.document_counts[words] / (len(corpus) + 1)
    scores = ((counts > 0).sum(axis=0) + 2 * spread) * (1 - spread)
    firsts = np.unique(np.where(counts > 0, scores, 0).argmax(axis=1))
    ranked = [*firsts[np.argsort(-scores[firsts], kind="stable")], *largest(scores, MOST_COLUMNS)]
    return list(dict.fromkeys(map(int, ranked)))


def filled_in(story: "Documents") -> FilledIn | None:
    """The largest value of U S Vᵀ where X has 0, among those that are shown."""
    corner = story.corner
    gains = np.where(corner.of(story.corpus.counts) == 0, corner.rebuilt(story.analysis), 0)
    at, place = np.unravel_index(gains.argmax(), gains.shape)
    found = FilledIn(int(corner.documents[at]), int(corner.words[place]), float(gains[at, place]))
    return found if found.value >= 0.01 else None


# Topics


def word_lists(story: "Documents", step: "Step") -> list[WordList]:
    return _word_lists(story.analysis if isinstance(step, Phase) else step, story.corpus)


@remember(last=1)
def _word_lists(topics: Analysis | Iteration, corpus: Corpus) -> list[WordList]:
    lists = []
    for topic in np.asarray(topics.components, dtype=float):
        words = [word for word in largest(np.abs(topic), _CARD_WORDS) if abs(topic[word]) > 1e-6]
        lists.append(
            WordList(tuple(corpus.words[word] for word in words), tuple(topic[words].tolist()))
        )
    return lists


@remember(last=4)
def lit_cells(story: "Documents", step: Iteration, row: int | None) -> Floats | None:
    """(k,) The weights of the clicked document, or else of the query."""
    if (document := story.corpus.document_of(row)) is not None:
        rows = story.weighted.matrix[document : document + 1]
        return np.asarray(coding_at(rows, step).weights[0])
    search = story.search(step)
    return search.weights if search and search.has_landed else None


@remember(last=1)
def main_classes(step: Iteration, story: "Documents") -> tuple[Integers, Floats] | None:
    """For each topic, the class that it overlaps most, and that class's share of the overlap."""
    if (means := story.class_means) is None:
        return None
    overlaps = step.components @ means.T
    return overlaps.argmax(axis=1), overlaps.max(axis=1) / np.maximum(overlaps.sum(axis=1), 1e-30)
