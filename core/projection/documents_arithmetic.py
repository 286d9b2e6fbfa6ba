"""The formulas of each step with their numbers, for the clicked document, word and topic."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats
from ..language import _
from ..narration import WORKED_ROWS, Block, Formula, Prose, Sheet
from ..notation import count, factor, number, percent, point, written_sum
from . import documents_grid
from .documents import Phase, largest
from .documents_clusters import TRIES
from .documents_grid import Iteration
from .documents_language import LANGUAGES
from .documents_pictures import excerpt
from .documents_search import coding_at
from .documents_settings import DocumentsLook

if TYPE_CHECKING:
    from .documents_story import Documents, Step

_TERMS = 5  # Of a long sum, only the largest are written out.
_TABLE_WORDS = 60


def arithmetic(story: "Documents", step: "Step", look: DocumentsLook) -> list[Block]:
    work = _Work(story, look)
    if isinstance(step, Iteration):
        return list(work.grid(step))
    parts = {
        Phase.TEXTS: work.texts,
        Phase.COUNTS: work.counts,
        Phase.TF_IDF: work.weights,
        Phase.FACTORS: work.factors,
        Phase.PRODUCT: work.product,
        Phase.TOPICS: work.topics,
        Phase.MIXES: work.mixes,
        Phase.MAP: work.map,
        Phase.QUERY: work.query,
        Phase.CLUSTERS: work.clusters,
    }
    return list(parts[step]())


class _Work:
    """With nothing clicked, it is about the first document and its heaviest word."""

    def __init__(self, story: "Documents", look: DocumentsLook) -> None:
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

    def texts(self) -> Iterator[Block]:
        corpus = self.corpus
        if corpus.languages:
            names = ", ".join(LANGUAGES[code] for code in corpus.languages)
            yield Prose(
                _("The stop words of these languages do not count: {names}.").format(names=names)
            )
        text = _("A word counts if it occurs in at least {least} of the documents.")
        yield Prose(text.format(least=corpus.min_documents))
        words = ", ".join(corpus.words[word] for word in corpus.words_in(self.document)[:30])
        more = ", …" * (len(corpus.words_in(self.document)) > 30)
        yield Formula(f"d<sub>{self.i}</sub> → {{{escape(words)}{more}}}")

    def counts(self) -> Iterator[Block]:
        corpus = self.corpus
        yield Prose(_("tf counts a word in one document, and df the documents that hold it."))
        yield Formula(
            f"tf({self.i}, {self.name}) = <b>{int(corpus.counts[self.document, self.word])}</b><br>"
            f"df({self.name}) = <b>{count(int(corpus.document_counts[self.word]))}</b>"
        )
        if self.is_small:
            yield self._by_words(_("Counts"), corpus.counts.toarray().astype(int))

    def weights(self) -> Iterator[Block]:
        corpus, settings, idf = self.corpus, self.story.settings, self.story.weighted.idf
        n, df = count(len(corpus)), count(int(corpus.document_counts[self.word]))
        rule = {
            "smooth": f"1 + ln((1 + n) / (1 + df)) = 1 + ln((1 + {n}) / (1 + {df})) = ",
            "plain": f"ln(n / df) = ln({n} / {df}) = ",
            "none": "",
        }
        counts = corpus.counts[self.document : self.document + 1].toarray()[0]
        weighted, own = counts * idf, self._number(idf[self.word])
        yield Formula(f"idf({self.name}) = {rule[settings.idf]}<b>{own}</b>")
        value = f"{int(counts[self.word])} × {own}"
        if settings.unit_length:
            length = self._number(np.linalg.norm(weighted) or 1)
            squares = self._sum(
                (f"{self._number(each)}²" for each in weighted[self._order(weighted)]), weighted
            )
            yield Formula(f"‖d<sub>{self.i}</sub>‖ = √({squares}) = {length}")
            value = f"tf × idf / ‖d‖ = {value} / {length}"
        yield Formula(f"{self._cell} = {value} = <b>{self._number(self.x[self.word])}</b>")
        if self.is_small:
            sheet = self._by_words(_("X"), self.story.weighted.matrix.toarray())
            idfs = [_("idf"), *idf[self._table_words].tolist()]
            yield Sheet(sheet.title, sheet.header, [*sheet.rows, idfs])

    def factors(self) -> Iterator[Block]:
        analysis, (n, m) = self.story.analysis, map(count, self.corpus.counts.shape)
        k = len(analysis.shares)
        yield Formula(
            f"X<sub>{n} × {m}</sub> ≈ U<sub>{n} × {k}</sub> S<sub>{k} × {k}</sub> "
            f"V<sup>T</sup><sub>{k} × {m}</sub>"
        )
        yield Prose(
            _("X is not centered. Each topic is signed so that its heaviest word is positive.")
        )
        yield Formula(f"σ = {point(analysis.singular_values, self.look.decimals)}")
        yield self._rebuilt()
        if self.is_small:
            yield self._by_topics(_("U"), analysis.weights / analysis.singular_values)
            yield self._loadings()

    def product(self) -> Iterator[Block]:
        analysis, total = self.story.analysis, self._total
        yield self._rebuilt()
        kept = float(np.square(analysis.singular_values).sum())
        yield Formula(
            f"‖X − U S V<sup>T</sup>‖² = ‖X‖² − Σ σ² = {self._number(total)} − {self._number(kept)}"
            f" = <b>{self._number(max(total - kept, 0))}</b>"
        )
        if self.is_small:
            yield self._by_words(_("Multiplied out"), analysis.weights @ analysis.components)

    def topics(self) -> Iterator[Block]:
        analysis, topic = self.story.analysis, self._topic
        sigma, j = analysis.singular_values[topic], topic + 1
        column = self.story.weighted.matrix[:, [self.word]].toarray()[:, 0]
        yield Prose(_("A word's weight in a topic comes from the documents that hold it."))
        yield Formula(
            f"v<sub>{self.name}, {j}</sub> = Σ<sub>i</sub> x<sub>i</sub> u<sub>i{j}</sub> / "
            f"σ<sub>{j}</sub> = ({self._products(column, analysis.weights[:, topic] / sigma)}) / "
            f"{self._number(sigma)} = <b>{self._number(analysis.components[topic, self.word])}</b>"
        )
        yield Formula(
            f"σ<sub>{j}</sub>² / ‖X‖² = {self._number(sigma)}² / {self._number(self._total)} = "
            f"<b>{percent(analysis.shares[topic], 1)}</b>"
        )
        if self.is_small:
            yield self._loadings()

    def mixes(self) -> Iterator[Block]:
        analysis, topic = self.story.analysis, self._topic
        yield Prose(_("Multiply the document's words by the topic's, and add up: U S = X V."))
        yield Formula(
            f"w<sub>{self.i}, {topic + 1}</sub> = x<sub>{self.i}</sub> · v<sub>{topic + 1}</sub> = "
            f"{self._products(self.x, analysis.components[topic])} = "
            f"<b>{self._number(analysis.weights[self.document, topic])}</b>"
        )
        if self.is_small:
            yield self._by_topics(_("U S"), analysis.weights)

    def map(self) -> Iterator[Block]:
        analysis, shown, decimals = (
            self.story.analysis,
            self.story.map(self.look),
            self.look.decimals,
        )
        if shown.topics is None:
            yield Prose(
                _(
                    "The weights w, at length 1, are seen through the k × 2 matrix P that best "
                    "spreads a few clusters around a circle. It flatters the gaps between them."
                )
            )
        yield Prose(_("A word lands where a text of that word alone would."))
        for name, weights in (
            (self.i, analysis.weights[self.document]),
            (self.name, analysis.components[:, self.word]),
        ):
            place = point(shown.place(weights).round(12), decimals)
            yield Formula(
                f"w<sub>{name}</sub> = {point(weights.round(12), decimals)} → <b>{place}</b>"
            )
        if self.is_small:
            yield self._by_topics(_("U S"), analysis.weights)

    def query(self) -> Iterator[Block]:
        analysis, search = self.story.analysis, self.story.search(Phase.QUERY)
        assert search is not None
        yield Prose(_("The query q is counted and weighed as a document is."))
        yield Formula(
            f"w<sub>q</sub> = q V = {point(search.weights.round(12), self.look.decimals)}"
        )
        if not search.has_landed:
            return
        document = int(search.nearest[0]) if self.clicked is None else self.clicked
        weights, i = analysis.weights[document], count(self.corpus.number(document))
        lengths = " × ".join(
            self._number(np.linalg.norm(each)) for each in (search.weights, weights)
        )
        yield Formula(
            f"cos θ<sub>{i}</sub> = w<sub>q</sub> · w<sub>{i}</sub> / "
            f"(‖w<sub>q</sub>‖ ‖w<sub>{i}</sub>‖)"
            f" = ({self._products(search.weights, weights)}) / ({lengths})"
            f" = <b>{self._number(search.cosines[document])}</b>"
        )
        if self.is_small:
            columns = [analysis.weights @ search.weights, np.linalg.norm(analysis.weights, axis=1)]
            header = [_("dot product"), _("length"), _("cosine")]
            yield self._table(_("Cosines"), header, np.column_stack([*columns, search.cosines]))

    def clusters(self) -> Iterator[Block]:
        clusters, points = self.story.clusters, self.story.analysis.directions
        text = _("k-means runs on the weights at length 1, from the best of {tries} starts.")
        yield Prose(text.format(tries=TRIES))
        own, decimals = int(clusters.labels[self.document]), self.look.decimals
        mine, centroid = points[self.document].round(12), clusters.centroids[own].round(12)
        yield Formula(
            f"‖ŵ<sub>{self.i}</sub> − c<sub>{own + 1}</sub>‖ = ‖{point(mine, decimals, 4)} − "
            f"{point(centroid, decimals, 4)}‖ = "
            f"<b>{self._number(np.linalg.norm(mine - centroid))}</b>"
        )
        yield Prose(
            _("A cluster is named by the words whose mean in X most exceeds that outside it.")
        )
        if self.is_small:
            header = [str(cluster + 1) for cluster in range(len(clusters.sizes))]
            distances = np.linalg.norm(points[:, None] - clusters.centroids, axis=2)
            yield self._table(_("Distances to the centroids"), header, distances)

    def grid(self, step: Iteration) -> Iterator[Block]:
        penalty = step.penalty
        coding = coding_at(self.row, step)
        costs = documents_grid.costs(self.row, self.story.components(step), coding, penalty)[:, 0]
        weights, room = coding.weights[0], coding.room[0]
        used = self._order(weights)
        text = _(
            "A document x is rebuilt from topics d with weights a ≥ 0. It spreads room r, 1 in "
            "all, over groups of neighboring cells, whose reach is now {reach}. A topic with "
            "little room costs much."
        )
        yield Prose(text.format(reach=number(step.reach)))
        mix = self._sum((f"{self._number(weights[j])} d<sub>{j + 1}</sub>" for j in used), weights)
        yield Formula(f"x<sub>{self.i}</sub> ≈ {mix}")
        terms = (f"{self._number(weights[j])}² / {self._number(room[j])}" for j in used)
        yield Formula(
            "J = ½ ‖x − Σ a<sub>j</sub> d<sub>j</sub>‖² + ½ λ Σ a<sub>j</sub>² / r<sub>j</sub><br>"
            f"= {self._number(costs[0])} + ½ × {number(penalty, 4)} × ({self._sum(terms, weights)})"
            f" = <b>{self._number(costs.sum())}</b>"
        )
        if self.is_small:
            yield self._by_topics(_("Weights"), self.story.weights(step))

    # Pieces

    @property
    def _topic(self) -> int:
        topic = self.look.topic or 0
        return topic if topic < len(self.story.analysis.shares) else 0

    @property
    def _total(self) -> float:
        return float(np.square(self.story.weighted.lengths).sum())

    @property
    def _cell(self) -> str:
        return f"x<sub>{self.i}, {self.name}</sub>"

    def _rebuilt(self) -> Formula:
        analysis = self.story.analysis
        sigmas, v = analysis.singular_values, analysis.components[:, self.word]
        u = analysis.weights[self.document] / sigmas
        return Formula(
            f"{self._cell} = {self._number(self.x[self.word])} ≈ Σ u σ v = "
            f"{self._products(u, sigmas, v)} = <b>{self._number(u * sigmas @ v)}</b>"
        )

    def _number(self, value: float | np.floating) -> str:
        return number(round(float(value), 12), self.look.decimals)

    def _order(self, terms: Floats) -> list[int]:
        """The terms to write out: all of a few in their order, or else the largest first."""
        found = np.flatnonzero(np.abs(terms) > 1e-12)
        return list(found if len(found) <= _TERMS else largest(np.abs(terms), _TERMS))

    def _sum(self, written: Iterable[str], terms: Floats) -> str:
        return written_sum(written, int(np.count_nonzero(np.abs(terms) > 1e-12)), _TERMS) or "0"

    def _products(self, *vectors: Floats) -> str:
        terms, decimals = np.prod(vectors, axis=0), self.look.decimals
        written = (
            " × ".join(factor(each[at], decimals) for each in vectors) for at in self._order(terms)
        )
        return self._sum(written, terms)

    @property
    def _table_words(self) -> Sequence[int]:
        """In the picture's order, and then the others that are most widespread."""
        widespread = largest(self.corpus.document_counts.astype(float), _TABLE_WORDS)
        words = [*excerpt(self.story, self.look).words.tolist(), *widespread.tolist()]
        return list(dict.fromkeys(words))[:_TABLE_WORDS]

    def _table(self, title: str, header: Sequence[str], values: Floats) -> Sheet:
        rows = [[self.corpus.number(at), *row] for at, row in enumerate(values.round(12).tolist())]
        return Sheet(title, [_("document"), *header], rows)

    def _by_words(self, title: str, values: Floats) -> Sheet:
        words = self._table_words
        return self._table(title, [self.corpus.words[word] for word in words], values[:, words])

    def _by_topics(self, title: str, values: Floats) -> Sheet:
        return self._table(title, _topic_names(values.shape[1]), values)

    def _loadings(self) -> Sheet:
        components = self.story.analysis.components
        rows = [[self.corpus.words[at], *components[:, at].tolist()] for at in self._table_words]
        return Sheet(_("V"), [_("word"), *_topic_names(len(components))], rows)


def _topic_names(k: int) -> list[str]:
    return [_("topic {number}").format(number=topic + 1) for topic in range(k)]
