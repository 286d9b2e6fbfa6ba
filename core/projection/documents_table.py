"""The words of a corpus as a table, for the topics that map any points."""

import numpy as np

from mlsteps import resources

from ..data.table import Column, Table
from ..data.text_loading import load_texts
from ..language import _
from . import documents
from .documents_counts import Rules, corpus_of


def word_table(file: str = "eight-subjects.csv", k: int = 12, min_documents: int = 3) -> Table:
    """A row for each word of a bundled corpus: the word, its direction among k topics of LSA, and
    the subject whose documents weigh it most."""
    texts = load_texts(resources.path("data", file))
    corpus = corpus_of(texts, Rules(None, "auto", True, "", min_documents, 50_000))
    idf = documents.inverse_document_frequency(corpus.document_counts, len(corpus), "smooth")
    matrix = documents.tf_idf(corpus.counts, idf, unit_length=True)
    places = documents.directions(documents.analyze(matrix, k).word_weights)
    columns = [Column(_("word"), np.array(corpus.words, dtype=object), "id")]
    for topic, values in enumerate(places.T.copy()):
        columns.append(Column(_("topic {number}").format(number=topic + 1), values))
    if (classes := corpus.classes) is not None:
        by_class = matrix.T @ (classes.codes[:, None] == np.arange(len(classes.names)))
        subjects = np.array(classes.names, dtype=object)[by_class.argmax(axis=1)]
        columns.append(Column(_("subject"), subjects, "label"))
    return Table(_("Words"), tuple(columns))
