"""The words of a corpus as a table, for the topics that map any points."""

import numpy as np

from mlsteps import resources

from ...data import Column, Table
from ...data.text_loading import load_texts
from ...text import _
from .algorithm import directions
from .counts import Rules, corpus_of
from .matrix import weighted_of
from .settings import MOST_WORDS
from .topics import topic_names


def word_table(file: str = "eight-subjects.csv", k: int = 12, min_documents: int = 3) -> Table:
    """A row for each word of a bundled corpus: the word, its direction among k topics of LSA, and
    the subject whose documents weigh it most."""
    texts = load_texts(resources.path("data", file))
    corpus = corpus_of(texts, Rules(None, "auto", True, "", min_documents, MOST_WORDS))
    weighted = weighted_of(corpus, "smooth", True)
    places = directions(weighted.analysis(k).word_weights)
    columns = [Column(_("word"), np.array(corpus.words, dtype=object), "id")]
    columns += map(Column, topic_names(places.shape[1]), places.T.copy())
    if (classes := corpus.classes) is not None:
        by_class = weighted.sums_by(classes.codes, len(classes.names))
        subjects = np.array(classes.names, dtype=object)[by_class.argmax(axis=0)]
        columns.append(Column(_("subject"), subjects, "label"))
    return Table(_("Words"), tuple(columns))
