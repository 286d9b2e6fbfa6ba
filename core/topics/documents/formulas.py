"""What the arithmetic of documents is about, and how it writes long sums and whole tables."""

from collections.abc import Callable, Sequence

import numpy as np

from ...numerics import Floats, largest
from ...text import WORKED_ROWS, ResultTable, _
from ...text.latex import LatexWriter, latex_name, latex_sum
from .excerpt import excerpt
from .story import DocumentsFrame
from .topics import topic_names
from .worked import worked

_TERMS = 4  # Of a long sum, only the largest are written out.
_TABLE_WORDS = 60


class DocumentsWriter(LatexWriter):
    """In a formula, the worked document is `i` and the worked word is `t`."""

    def __init__(self, frame: DocumentsFrame) -> None:
        super().__init__(frame.look.decimals)
        story = self.story = frame.story
        self.look, self.corpus = frame.look, story.corpus
        self.document, self.word, self.topic = worked(frame)
        self.row = story.weighted.matrix[self.document : self.document + 1]
        self.x = self.row.toarray()[0]
        row = self.corpus.rows[self.document]
        self.i = latex_name(self.corpus.name_of(self.document), str(row + 1))
        self.t = latex_name(self.corpus.words[self.word], "t")
        self.is_small = len(self.corpus) <= WORKED_ROWS

    @property
    def df(self) -> str:
        return self.count(int(self.corpus.document_counts[self.word]))

    @property
    def total(self) -> float:
        return float(np.square(self.story.weighted.lengths).sum())

    @property
    def cell(self) -> str:
        return f"x_{{{self.i}, {self.t}}}"

    def number(self, value: float | np.floating) -> str:
        return super().number(round(float(value), 12))

    def length(self, vector: Floats) -> str:
        return self.number(np.linalg.norm(vector))

    def sum(self, terms: Floats, write: Callable[[int], str], most: int = _TERMS) -> str:
        """The terms that are not 0: all of a few in their order, or else the largest first."""
        found = np.flatnonzero(np.abs(terms) > 1e-12)
        shown = found if len(found) <= most else largest(np.abs(terms), most)
        return latex_sum(map(write, shown.tolist()), len(found), most) or "0"

    def products(self, *vectors: Floats) -> str:
        terms = np.prod(vectors, axis=0)
        return self.sum(
            terms, lambda at: r" \cdot ".join(self.factor(each[at]) for each in vectors)
        )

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
