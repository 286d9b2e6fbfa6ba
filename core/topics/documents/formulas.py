"""What the arithmetic of documents is about, and how it writes long sums and whole tables."""

from collections.abc import Callable, Sequence
from html import escape

import numpy as np

from ...numerics import Floats, largest
from ...text import WORKED_ROWS, FormulaWriter, ResultTable, _, point, written_sum
from .excerpt import excerpt
from .settings import DocumentsLook
from .story import Documents
from .topics import topic_names

_TERMS = 5  # Of a long sum, only the largest are written out.
_TABLE_WORDS = 60


class DocumentsFormulaWriter(FormulaWriter):
    """With nothing clicked, it is about the first document and its heaviest word."""

    def __init__(self, story: Documents, look: DocumentsLook) -> None:
        super().__init__(look.decimals)
        self.story, self.look, self.corpus = story, look, story.corpus
        self.clicked = self.corpus.document_of(look.row)
        self.document = self.clicked or 0
        self.row = story.weighted.matrix[self.document : self.document + 1]
        self.x = self.row.toarray()[0]
        clicked_word = self.corpus.position_of(look.word) if look.word else None
        self.word = int(self.x.argmax()) if clicked_word is None else clicked_word
        self.i = escape(self.corpus.name_of(self.document))
        self.name = escape(self.corpus.words[self.word])
        self.is_small = len(self.corpus) <= WORKED_ROWS

    @property
    def topic(self) -> int:
        topic = self.look.topic or 0
        return topic if topic < len(self.story.analysis.shares) else 0

    @property
    def total(self) -> float:
        return float(np.square(self.story.weighted.lengths).sum())

    @property
    def cell(self) -> str:
        return f"x<sub>{self.i}, {self.name}</sub>"

    def number(self, value: float | np.floating) -> str:
        return super().number(round(float(value), 12))

    def vector(self, values: Floats) -> str:
        return point(values.round(12), self.decimals)

    def length(self, vector: Floats) -> str:
        return self.number(np.linalg.norm(vector))

    def sum(self, terms: Floats, write: Callable[[int], str]) -> str:
        """The terms that are not 0: all of a few in their order, or else the largest first."""
        found = np.flatnonzero(np.abs(terms) > 1e-12)
        shown = found if len(found) <= _TERMS else largest(np.abs(terms), _TERMS)
        return written_sum(map(write, shown.tolist()), len(found), _TERMS) or "0"

    def products(self, *vectors: Floats) -> str:
        terms = np.prod(vectors, axis=0)
        return self.sum(terms, lambda at: " × ".join(self.factor(each[at]) for each in vectors))

    @property
    def table_words(self) -> Sequence[int]:
        """In the picture's order, and then the others that are most widespread."""
        widespread = largest(self.corpus.document_counts.astype(float), _TABLE_WORDS)
        words = [*excerpt(self.corpus, self.look).words.tolist(), *widespread.tolist()]
        return list(dict.fromkeys(words))[:_TABLE_WORDS]

    def table(self, title: str, header: Sequence[str], values: Floats) -> ResultTable:
        rows = [[self.corpus.name_of(at), *row] for at, row in enumerate(values.round(12).tolist())]
        return ResultTable(title, [_("document"), *header], rows)

    def by_words(self, title: str, values: Floats) -> ResultTable:
        words = self.table_words
        return self.table(title, [self.corpus.words[word] for word in words], values[:, words])

    def by_topics(self, title: str, values: Floats) -> ResultTable:
        return self.table(title, topic_names(values.shape[1]), values)

    def loadings(self) -> ResultTable:
        components = self.story.analysis.components
        rows = [[self.corpus.words[at], *components[:, at].tolist()] for at in self.table_words]
        return ResultTable(_("V"), [_("word"), *topic_names(len(components))], rows)
