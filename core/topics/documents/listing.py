"""The documents to list: a sample of the corpus, or those that a query or a click asks for."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from ...numerics import Floats, Integers, largest, remember
from ...text import _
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
    name: str
    text: str
    counted: Spans  #: Where in `text` the words are that count.
    highlighted: Spans  #: Those among them that were clicked or asked for.
    note: str = ""


class Listing(NamedTuple):
    title: str
    entries: Sequence[Entry]
    is_sample: bool = False  #: Then any of the entries can be left out, and not only the last.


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
    highlighted = {corpus.position_of(word)} if word else set()

    def ranked(title: str, documents: Integers, cosines: Floats) -> Listing:
        entries = [_entry(corpus, at, highlighted, cosine(cosines[at])) for at in documents]
        return Listing(title, entries)

    if isinstance(step, Iteration) and topic is not None and topic < story.k:
        cosines = cosines_with(story.weighted, step.components[topic].astype(float))
        title = _("Cosine with topic {number}").format(number=topic + 1)
        return ranked(title, largest(cosines, FOUND), cosines)
    if (search := story.search(step)) and search.has_results:
        highlighted = set(search.words.tolist())
        return ranked(_("Cosine with the query"), search.nearest, search.cosines)
    if step is Phase.CLUSTERS and cluster is not None and cluster < len(story.clusters.sizes):
        centroid = story.clusters.centroids[cluster]
        cosines = story.analysis.directions @ centroid / (np.linalg.norm(centroid) or 1)
        members = np.flatnonzero(story.clusters.labels == cluster)
        title = _("Cosine with centroid {number}").format(number=cluster + 1)
        return ranked(title, members[largest(cosines[members], FOUND)], cosines)
    documents = shown_documents(corpus, page, row)
    if step is Phase.CLUSTERS:
        labels = story.clusters.labels
        entries = [_entry(corpus, at, highlighted, str(labels[at] + 1)) for at in documents]
        return Listing(_("Documents and clusters"), entries, len(documents) < len(corpus))
    entries = [_entry(corpus, at, highlighted) for at in documents]
    if len(documents) == len(corpus):
        return Listing(_("Documents"), entries)
    return Listing(_("Some documents"), entries, is_sample=True)


def _entry(corpus: Corpus, document: int, wanted: Container[int | None], note: str = "") -> Entry:
    text, words = _counted_words(corpus, int(document))
    highlighted = tuple(span for span, word in words.items() if word in wanted)
    return Entry(
        int(corpus.rows[document]), corpus.name_of(document), text, tuple(words), highlighted, note
    )


@remember(last=200)
def _counted_words(corpus: Corpus, document: int) -> tuple[str, dict[tuple[int, int], int]]:
    """A document's beginning, and the counted word at each (start, end) in it."""
    text = corpus.beginning(document, 220)
    found = (((start, end), corpus.position_of(form)) for start, end, form in places_of_words(text))
    return text, {span: word for span, word in found if word is not None}
