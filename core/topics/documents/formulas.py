"""What the arithmetic of documents is about, and how it writes long sums and whole tables."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from ...numerics import Floats, largest
from ...text import WORKED_ROWS, FormulaWriter, ResultTable, _, count, written_sum
from .excerpt import excerpt
from .settings import DocumentsLook
from .story import Documents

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
        self.i = count(self.corpus.number(self.document))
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

    def order(self, terms: Floats) -> list[int]:
        """The terms to write out: all of a few in their order, or else the largest first."""
        found = np.flatnonzero(np.abs(terms) > 1e-12)
        return list(found if len(found) <= _TERMS else largest(np.abs(terms), _TERMS))

    def sum(self, written: Iterable[str], terms: Floats) -> str:
        return written_sum(written, int(np.count_nonzero(np.abs(terms) > 1e-12)), _TERMS) or "0"

    def products(self, *vectors: Floats) -> str:
        terms = np.prod(vectors, axis=0)
        written = (
            " × ".join(self.factor(each[at]) for each in vectors) for at in self.order(terms)
        )
        return self.sum(written, terms)

    @property
    def table_words(self) -> Sequence[int]:
        """In the picture's order, and then the others that are most widespread."""
        widespread = largest(self.corpus.document_counts.astype(float), _TABLE_WORDS)
        words = [*excerpt(self.corpus, self.look).words.tolist(), *widespread.tolist()]
        return list(dict.fromkeys(words))[:_TABLE_WORDS]

    def table(self, title: str, header: Sequence[str], values: Floats) -> ResultTable:
        rows = [[self.corpus.number(at), *row] for at, row in enumerate(values.round(12).tolist())]
        return ResultTable(title, [_("document"), *header], rows)

    def by_words(self, title: str, values: Floats) -> ResultTable:
        words = self.table_words
        return self.table(title, [self.corpus.words[word] for word in words], values[:, words])

    def by_topics(self, title: str, values: Floats) -> ResultTable:
        return self.table(title, _topic_names(values.shape[1]), values)

    def loadings(self) -> ResultTable:
        components = self.story.analysis.components
        rows = [[self.corpus.words[at], *components[:, at].tolist()] for at in self.table_words]
        return ResultTable(_("V"), [_("word"), *_topic_names(len(components))], rows)


def _topic_names(k: int) -> list[str]:
    return [_("topic {number}").format(number=topic + 1) for topic in range(k)]
