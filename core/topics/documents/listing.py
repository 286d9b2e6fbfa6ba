"""The few documents that stand for a corpus on the stage, or that a query or a click asks for."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from ...numerics import Floats, Integers, largest, remember
from ...text import _, count
from .counts import Corpus
from .excerpt import shown_documents
from .grid import Iteration
from .language import places_of_words
from .search import FOUND, cosine, cosines_with
from .settings import DocumentsLook
from .steps import Phase
from .story import Documents, Step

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


def listing(story: Documents, step: Step, look: DocumentsLook) -> Listing:
    """The documents of the first step, or those beside the map or the grid."""
    return _listing(story, step, look.page, look.row, look.word, look.topic, look.cluster)


@remember(last=12)
def _listing(
    story: Documents,
    step: Step,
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
