"""The formulas of each step with their numbers, for one document, word and topic."""

from collections.abc import Iterator

import numpy as np

from ...text import Block, Latex, Prose, ResultTable, _, listed, ngettext, number, percent, series
from ...text.language import translated
from ...text.latex import equation, fraction, latex_number
from . import grid
from .formulas import DocumentsWriter
from .grid import Iteration
from .language import LANGUAGES
from .search import coding_at
from .story import DocumentsFrame


def arithmetic(frame: DocumentsFrame) -> list[Block]:
    step, writer = frame.step, _Writer(frame)
    if isinstance(step, Iteration):
        return list(writer.iteration(step))
    return list(getattr(writer, step.name.lower())())


class _Writer(DocumentsWriter):
    """Each `Phase` has the method of its name."""

    def texts(self) -> Iterator[Block]:
        corpus = self.corpus
        words = listed((corpus.words[word] for word in corpus.words_in(self.document)), 30)
        text = _("These words of {document} are in the vocabulary: {words}.")
        yield Prose(text.format(document=corpus.in_sentence(self.document), words=words))
        if corpus.languages:
            names = series(translated(LANGUAGES[code]) for code in corpus.languages)
            yield Prose(
                _("The stop words of these languages are left out: {names}.").format(names=names)
            )
        text = ngettext(
            "A word must occur in at least {least} document.",
            "A word must occur in at least {least} documents.",
            corpus.min_documents,
        )
        yield Prose(text.format(least=corpus.min_documents))

    def counts(self) -> Iterator[Block]:
        corpus = self.corpus
        tf = self.count(int(corpus.counts[self.document, self.word]))
        yield equation(rf"\mathrm{{tf}}({self.i}, {self.t})", tf)
        yield equation(rf"\mathrm{{df}}({self.t})", self.df)
        text = _("tf counts “{word}” in {document}, and df counts the documents that have it.")
        document = corpus.in_sentence(self.document)
        yield Prose(text.format(word=corpus.words[self.word], document=document))
        if self.is_small:
            yield self.by_words(_("Bag of words"), corpus.counts.toarray().astype(int))

    def tf_idf(self) -> Iterator[Block]:
        corpus, settings, idf = self.corpus, self.story.settings, self.story.weighted.idf
        n, own = self.count(len(corpus)), self.number(idf[self.word])
        sizes = (("n", r"\mathrm{df}"), (n, self.df))
        rules = {
            "smooth": [rf"1 + \ln {fraction(f'1 + {a}', f'1 + {b}')}" for a, b in sizes],
            "plain": [rf"\ln {fraction(a, b)}" for a, b in sizes],
            "none": [],
        }
        yield equation(rf"\mathrm{{idf}}({self.t})", *rules[settings.idf], own)
        counts = corpus.counts[self.document : self.document + 1].toarray()[0]
        weighted, value = counts * idf, self.number(self.x[self.word])
        products = (r"\mathrm{tf} \cdot \mathrm{idf}", rf"{int(counts[self.word])} \cdot {own}")
        if settings.unit_length:
            norm, length = rf"\|d_{{{self.i}}}\|", self.number(np.linalg.norm(weighted) or 1)
            yield equation(self.cell, *map(fraction, products, (norm, length)), value)
            squares = self.sum(weighted, lambda at: f"{self.factor(weighted[at])}^2", most=3)
            yield equation(norm, rf"\sqrt{{{squares}}}", self.length(weighted))
        else:
            yield equation(self.cell, *products, value)
        if self.is_small:
            table = self.by_words(_("X"), self.story.weighted.matrix.toarray())
            idfs = [_("idf"), *idf[self.table_words].tolist()]
            yield ResultTable(table.title, table.header, [*table.rows, idfs])

    def factors(self) -> Iterator[Block]:
        analysis = self.story.analysis
        yield self._reconstructed()
        yield equation(r"\sigma", self.point(analysis.singular_values))
        text = _("X is not centered. Each topic’s sign makes its largest weight positive.")
        yield Prose(text)
        if self.is_small:
            yield self.by_topics(_("U"), analysis.weights / analysis.singular_values)
            yield self.loadings()

    def product(self) -> Iterator[Block]:
        analysis, total = self.story.analysis, self.total
        yield self._reconstructed()
        kept = float(np.square(analysis.singular_values).sum())
        yield equation(
            r"\|X - U S V^T\|^2",
            r"\|X\|^2 - \sum_j \sigma_j^2",
            f"{self.number(total)} - {self.number(kept)}",
            self.number(max(total - kept, 0)),
        )
        if self.is_small:
            yield self.by_words(_("Reconstruction"), analysis.weights @ analysis.components)

    def topics(self) -> Iterator[Block]:
        analysis, topic = self.story.analysis, self.topic
        sigma, j = analysis.singular_values[topic], topic + 1
        column = self.story.weighted.matrix[:, [self.word]].toarray()[:, 0]
        u, symbol = analysis.weights[:, topic] / sigma, rf"\sigma_{{{j}}}"
        total = rf"\sum_i x_{{i, {self.t}}} u_{{i, {j}}}"
        yield equation(
            f"v_{{{self.t}, {j}}}",
            fraction(total, symbol),
            fraction(self.number(column @ u), self.number(sigma)),
            self.number(analysis.components[topic, self.word]),
        )
        yield equation(total, self.products(column, u), self.number(column @ u))
        yield Prose(_("The topic explains this share of the sum of squares:"))
        yield equation(
            fraction(f"{symbol}^2", r"\|X\|^2"),
            fraction(f"{self.factor(sigma)}^2", self.number(self.total)),
            latex_number(percent(analysis.shares[topic], 1)),
        )
        if self.is_small:
            yield self.loadings()

    def mixes(self) -> Iterator[Block]:
        analysis, topic = self.story.analysis, self.topic
        yield equation(
            f"w_{{{self.i}, {topic + 1}}}",
            rf"x_{{{self.i}}} \cdot v_{{{topic + 1}}}",
            self.products(self.x, analysis.components[topic]),
            self.number(analysis.weights[self.document, topic]),
        )
        yield equation("W", "U S", "X V")
        if self.is_small:
            yield self.by_topics(_("Document–topic matrix"), analysis.weights)

    def map(self) -> Iterator[Block]:
        analysis, shown = self.story.analysis, self.story.map(self.look)
        weights, w = analysis.weights[self.document], f"w_{{{self.i}}}"
        place = self.point(shown.place(weights))
        yield equation(w, self.point(weights))
        if shown.topics is None:
            yield equation(fraction(w, rf"\|{w}\|") + " P", place)
            text = _(
                "The projection P is chosen to separate the clusters, so the gaps between them "
                "look larger than they are."
            )
            yield Prose(text)
        elif len(weights) > 2:
            pair = ", ".join(f"w_{{{self.i}, {topic + 1}}}" for topic in shown.topics)
            yield equation(f"({pair})", place)
        yield Prose(_("A word lies where a document with only that word would lie."))
        if self.is_small:
            yield self.by_topics(_("Document–topic matrix"), analysis.weights)

    def query(self) -> Iterator[Block]:
        analysis, search = self.story.analysis, self.story.lsa_search
        if search.has_results:
            weights, w = analysis.weights[self.document], f"w_{{{self.i}}}"
            dot = self.number(search.weights @ weights)
            yield equation(
                r"\cos \theta",
                fraction(rf"w_q \cdot {w}", rf"\|w_q\| \|{w}\|"),
                fraction(dot, rf"{self.length(search.weights)} \cdot {self.length(weights)}"),
                self.number(search.cosines[self.document]),
            )
            yield equation(rf"w_q \cdot {w}", self.products(search.weights, weights), dot)
        yield equation("w_q", "q V", self.point(search.weights))
        yield Prose(_("The query q is weighted by tf-idf, as a document is."))
        if self.is_small and search.has_results:
            columns = [analysis.weights @ search.weights, np.linalg.norm(analysis.weights, axis=1)]
            header = [_("dot product"), _("length"), _("cosine")]
            yield self.table(_("Cosines"), header, np.column_stack([*columns, search.cosines]))

    def clusters(self) -> Iterator[Block]:
        clusters, points = self.story.clusters, self.story.analysis.directions
        own = int(clusters.labels[self.document])
        mine, centroid = points[self.document], clusters.centroids[own]
        gap = rf"\|\hat{{w}}_{{{self.i}}} - \mu_{{{own + 1}}}\|"
        yield equation(
            f"{gap}^2", self.squares(mine, centroid), self.number(np.square(mine - centroid).sum())
        )
        yield Prose(_("k-means runs on the documents’ topic weights, scaled to length 1."))
        yield Prose(_("A cluster is named by the words that weigh more inside it than outside."))
        if self.is_small:
            header = [str(cluster + 1) for cluster in range(len(clusters.sizes))]
            distances = np.linalg.norm(points[:, None] - clusters.centroids, axis=2)
            yield self.table(_("Distances to the centroids"), header, distances)

    def iteration(self, step: Iteration) -> Iterator[Block]:
        coding, x = coding_at(self.row, step), f"x_{{{self.i}}}"
        topics = self.story.topics(step).components
        costs = grid.costs(self.row, topics, coding, step.penalty)[:, 0]
        weights, room = coding.weights[0], coding.room[0]
        mix = self.sum(weights, lambda j: rf"{self.number(weights[j])} d_{{{j + 1}}}")
        yield Latex(rf"{x} \approx a D = {mix}")
        penalty = r"\sum_j \frac{a_j^2}{r_j}"
        yield equation(
            "J",
            rf"\frac{{1}}{{2}} \|{x} - a D\|^2 + \frac{{\lambda}}{{2}} {penalty}",
            " + ".join(map(self.number, costs)),
            self.number(costs.sum()),
        )
        terms = self.sum(
            weights, lambda j: fraction(f"{self.factor(weights[j])}^2", self.number(room[j]))
        )
        yield equation(penalty, terms, self.number((weights**2 / room).sum()))
        yield equation(r"\lambda", self.number(step.penalty))
        text = _(
            "The document is reconstructed from the topics D, with weights a ≥ 0. It chooses "
            "groups of neighboring cells. Outside them r is small, so the penalty is large."
        )
        yield Prose(text)
        yield Prose(_("The width of a group is now {reach}.").format(reach=number(step.reach)))
        if self.is_small:
            yield self.by_topics(_("Document–topic matrix"), self.story.weights(step))

    def _reconstructed(self) -> Latex:
        analysis = self.story.analysis
        sigmas, v = analysis.singular_values, analysis.components[:, self.word]
        u = analysis.weights[self.document] / sigmas
        rule = rf"\sum_j u_{{{self.i}, j}} \sigma_j v_{{{self.t}, j}}"
        return equation(
            self.cell,
            rf"{self.number(self.x[self.word])} \approx {rule}",
            self.products(u, sigmas, v),
            self.number(u * sigmas @ v),
        )
