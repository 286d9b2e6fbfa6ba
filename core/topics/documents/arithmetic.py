"""The formulas of each step with their numbers, for the clicked document, word and topic."""

from collections.abc import Iterator
from html import escape

import numpy as np

from ...text import Block, Formula, Prose, ResultTable, _, count, number, percent, point
from . import grid
from .clusters import TRIES
from .formulas import DocumentsFormulaWriter
from .grid import Iteration
from .language import LANGUAGES
from .search import coding_at
from .story import DocumentsFrame


def arithmetic(frame: DocumentsFrame) -> list[Block]:
    step, writer = frame.step, _Writer(frame.story, frame.look)
    if isinstance(step, Iteration):
        return list(writer.iteration(step))
    return list(getattr(writer, step.name.lower())())


class _Writer(DocumentsFormulaWriter):
    """Each `Phase` has the method of its name."""

    def texts(self) -> Iterator[Block]:
        corpus = self.corpus
        if corpus.languages:
            names = ", ".join(LANGUAGES[code] for code in corpus.languages)
            text = _("The stop words of these languages do not count: {names}.")
            yield Prose(text.format(names=names))
        text = _("A word counts if it occurs in at least {least} of the documents.")
        yield Prose(text.format(least=corpus.min_documents))
        counted = corpus.words_in(self.document)
        words = ", ".join(corpus.words[word] for word in counted[:30]) + ", …" * (len(counted) > 30)
        yield Formula(f"d<sub>{self.i}</sub> → {{{escape(words)}}}")

    def counts(self) -> Iterator[Block]:
        corpus = self.corpus
        yield Prose(_("tf counts a word in one document, and df the documents that hold it."))
        yield Formula(
            f"tf({self.i}, {self.name}) = <b>{int(corpus.counts[self.document, self.word])}</b><br>"
            f"df({self.name}) = <b>{count(int(corpus.document_counts[self.word]))}</b>"
        )
        if self.is_small:
            yield self.by_words(_("Counts"), corpus.counts.toarray().astype(int))

    def tf_idf(self) -> Iterator[Block]:
        corpus, settings, idf = self.corpus, self.story.settings, self.story.weighted.idf
        n, df = count(len(corpus)), count(int(corpus.document_counts[self.word]))
        rule = {
            "smooth": f"1 + ln((1 + n) / (1 + df))<br>= 1 + ln((1 + {n}) / (1 + {df})) = ",
            "plain": f"ln(n / df) = ln({n} / {df}) = ",
            "none": "",
        }
        counts = corpus.counts[self.document : self.document + 1].toarray()[0]
        weighted, own = counts * idf, self.number(idf[self.word])
        yield Formula(f"idf({self.name}) = {rule[settings.idf]}<b>{own}</b>")
        value = f"{int(counts[self.word])} × {own}"
        if settings.unit_length:
            length = self.number(np.linalg.norm(weighted) or 1)
            squares = self.sum(weighted, lambda at: f"{self.number(weighted[at])}²")
            yield Formula(f"‖d<sub>{self.i}</sub>‖ = √({squares}) = {length}")
            value = f"tf × idf / ‖d‖<br>= {value} / {length}"
        yield Formula(f"{self.cell} = {value} = <b>{self.number(self.x[self.word])}</b>")
        if self.is_small:
            table = self.by_words(_("X"), self.story.weighted.matrix.toarray())
            idfs = [_("idf"), *idf[self.table_words].tolist()]
            yield ResultTable(table.title, table.header, [*table.rows, idfs])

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
            yield self.by_topics(_("U"), analysis.weights / analysis.singular_values)
            yield self.loadings()

    def product(self) -> Iterator[Block]:
        analysis, total = self.story.analysis, self.total
        yield self._rebuilt()
        kept = float(np.square(analysis.singular_values).sum())
        yield Formula(
            f"‖X − U S V<sup>T</sup>‖² = ‖X‖² − Σ σ²"
            f"<br>= {self.number(total)} − {self.number(kept)}"
            f" = <b>{self.number(max(total - kept, 0))}</b>"
        )
        if self.is_small:
            yield self.by_words(_("Multiplied out"), analysis.weights @ analysis.components)

    def topics(self) -> Iterator[Block]:
        analysis, topic = self.story.analysis, self.topic
        sigma, j = analysis.singular_values[topic], topic + 1
        column = self.story.weighted.matrix[:, [self.word]].toarray()[:, 0]
        yield Prose(_("A word’s weight in a topic comes from the documents that hold it."))
        yield Formula(
            f"v<sub>{self.name}, {j}</sub> = Σ<sub>i</sub> x<sub>i</sub> u<sub>i{j}</sub> / "
            f"σ<sub>{j}</sub><br>= ({self.products(column, analysis.weights[:, topic] / sigma)}) / "
            f"{self.number(sigma)} = <b>{self.number(analysis.components[topic, self.word])}</b>"
        )
        yield Formula(
            f"σ<sub>{j}</sub>² / ‖X‖² = {self.number(sigma)}² / {self.number(self.total)} = "
            f"<b>{percent(analysis.shares[topic], 1)}</b>"
        )
        if self.is_small:
            yield self.loadings()

    def mixes(self) -> Iterator[Block]:
        analysis, topic = self.story.analysis, self.topic
        yield Prose(_("Multiply the document’s words by the topic’s, and add up: U S = X V."))
        yield Formula(
            f"w<sub>{self.i}, {topic + 1}</sub> = x<sub>{self.i}</sub> · v<sub>{topic + 1}</sub> = "
            f"{self.products(self.x, analysis.components[topic])} = "
            f"<b>{self.number(analysis.weights[self.document, topic])}</b>"
        )
        if self.is_small:
            yield self.by_topics(_("U S"), analysis.weights)

    def map(self) -> Iterator[Block]:
        analysis, shown = self.story.analysis, self.story.map(self.look)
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
            place = self.vector(shown.place(weights))
            yield Formula(f"w<sub>{name}</sub> = {self.vector(weights)} → <b>{place}</b>")
        if self.is_small:
            yield self.by_topics(_("U S"), analysis.weights)

    def query(self) -> Iterator[Block]:
        analysis, search = self.story.analysis, self.story.lsa_search
        yield Prose(_("The query q is counted and weighed as a document is."))
        yield Formula(f"w<sub>q</sub> = q V = {self.vector(search.weights)}")
        if not search.has_results:
            return
        document = int(search.nearest[0]) if self.clicked is None else self.clicked
        weights, i = analysis.weights[document], escape(self.corpus.name_of(document))
        lengths = " × ".join(map(self.length, (search.weights, weights)))
        yield Formula(
            f"cos θ<sub>{i}</sub> = w<sub>q</sub> · w<sub>{i}</sub> / "
            f"(‖w<sub>q</sub>‖ ‖w<sub>{i}</sub>‖)"
            f"<br>= ({self.products(search.weights, weights)}) / ({lengths})"
            f" = <b>{self.number(search.cosines[document])}</b>"
        )
        if self.is_small:
            columns = [analysis.weights @ search.weights, np.linalg.norm(analysis.weights, axis=1)]
            header = [_("dot product"), _("length"), _("cosine")]
            yield self.table(_("Cosines"), header, np.column_stack([*columns, search.cosines]))

    def clusters(self) -> Iterator[Block]:
        clusters, points = self.story.clusters, self.story.analysis.directions
        text = _("k-means runs on the weights at length 1, from the best of {tries} starts.")
        yield Prose(text.format(tries=TRIES))
        own, decimals = int(clusters.labels[self.document]), self.look.decimals
        mine, centroid = points[self.document].round(12), clusters.centroids[own].round(12)
        yield Formula(
            f"‖ŵ<sub>{self.i}</sub> − c<sub>{own + 1}</sub>‖ = ‖{point(mine, decimals, 4)} − "
            f"{point(centroid, decimals, 4)}‖ = <b>{self.length(mine - centroid)}</b>"
        )
        yield Prose(
            _("A cluster is named by the words whose mean in X most exceeds that outside it.")
        )
        if self.is_small:
            header = [str(cluster + 1) for cluster in range(len(clusters.sizes))]
            distances = np.linalg.norm(points[:, None] - clusters.centroids, axis=2)
            yield self.table(_("Distances to the centroids"), header, distances)

    def iteration(self, step: Iteration) -> Iterator[Block]:
        penalty = step.penalty
        coding = coding_at(self.row, step)
        topics = self.story.topics(step).components
        costs = grid.costs(self.row, topics, coding, penalty)[:, 0]
        weights, room = coding.weights[0], coding.room[0]
        text = _(
            "A document x is rebuilt from topics d with weights a ≥ 0. It spreads room r, 1 in "
            "all, over groups of neighboring cells, whose reach is now {reach}. A topic with "
            "little room costs much."
        )
        yield Prose(text.format(reach=number(step.reach)))
        mix = self.sum(weights, lambda j: f"{self.number(weights[j])} d<sub>{j + 1}</sub>")
        yield Formula(f"x<sub>{self.i}</sub> ≈ {mix}")
        terms = self.sum(weights, lambda j: f"{self.number(weights[j])}² / {self.number(room[j])}")
        yield Formula(
            "J = ½ ‖x − Σ a<sub>j</sub> d<sub>j</sub>‖² + ½ λ Σ a<sub>j</sub>² / r<sub>j</sub><br>"
            f"= {self.number(costs[0])} + ½ × {number(penalty, 4)} × ({terms})"
            f" = <b>{self.number(costs.sum())}</b>"
        )
        if self.is_small:
            yield self.by_topics(_("Weights"), self.story.weights(step))

    def _rebuilt(self) -> Formula:
        analysis = self.story.analysis
        sigmas, v = analysis.singular_values, analysis.components[:, self.word]
        u = analysis.weights[self.document] / sigmas
        return Formula(
            f"{self.cell} = {self.number(self.x[self.word])} ≈ Σ u σ v<br>= "
            f"{self.products(u, sigmas, v)} = <b>{self.number(u * sigmas @ v)}</b>"
        )
