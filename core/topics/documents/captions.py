"""One sentence or two on each step of LSA, with this corpus's numbers and words."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ...text.captions import Caption
from ...text.language import _, ngettext
from ...text.numbers import count, fixed, percent, shortened
from .algorithm import Phase
from .search import Search, cosine

if TYPE_CHECKING:
    from .story import Documents

NEXT = {
    Phase.TEXTS: _("Step: count the words"),
    Phase.COUNTS: _("Step: weigh the words"),
    Phase.TF_IDF: _("Step: factor the matrix"),
    Phase.FACTORS: _("Step: multiply back"),
    Phase.PRODUCT: _("Step: read the topics"),
    Phase.TOPICS: _("Step: mix the topics"),
    Phase.MIXES: _("Step: draw the map"),
    Phase.MAP: _("Step: ask a query"),
    Phase.QUERY: _("Step: find clusters"),
}
_LONGEST = 30  # Characters of a word or a query.
_SIMILAR = 0.1  # A smaller cosine is no find to speak of.


def caption(story: "Documents", step: Phase) -> Caption:
    title, tell = {
        Phase.TEXTS: (_("Texts"), _texts),
        Phase.COUNTS: (_("Counts"), _counts),
        Phase.TF_IDF: (_("tf-idf"), _weights),
        Phase.FACTORS: (_("X ≈ U S Vᵀ"), _factors),
        Phase.PRODUCT: (_("Multiplied out"), _product),
        Phase.TOPICS: (_("Topics"), _topics),
        Phase.MIXES: (_("Mixes"), _mixes),
        Phase.MAP: (_("Map"), _map),
        Phase.QUERY: (_("Query"), _query),
        Phase.CLUSTERS: (_("Clusters"), _clusters),
    }[step]
    return Caption(title, tell(story))


def _listed(words: Sequence[str]) -> str:
    return shortened(", ".join(words), 50)


def _texts(story: "Documents") -> str:
    corpus = story.corpus
    text = _("The words in bold count: {words} different ones in {documents} documents.").format(
        documents=count(len(corpus)), words=count(len(corpus.words))
    )
    if corpus.languages and corpus.min_documents > 1:
        return text + " " + _("Stop words and the rarest are left out.")
    if corpus.languages:
        return text + " " + _("Stop words are left out.")
    return text + " " + _("The rarest words are left out.") if corpus.min_documents > 1 else text


def _counts(story: "Documents") -> str:
    counts = story.corpus.counts
    cells = math.prod(counts.shape)
    empty = 1 - counts.nnz / cells
    return _(
        "Each document becomes a row of word counts, in which order is lost. "
        "{share} of the {cells} cells are 0."
    ).format(share=percent(empty, int(empty > 0.99)), cells=count(cells))


def _weights(story: "Documents") -> str:
    corpus, idf = story.corpus, story.weighted.idf
    words = story.corner.words if np.ptp(idf[story.corner.words]) > 0.1 else np.arange(len(idf))
    common, rare = words[idf[words].argmin()], words[idf[words].argmax()]
    if idf[common] == idf[rare]:
        if story.settings.unit_length:
            return _("All words weigh the same here, and each row is scaled to length 1.")
        return _("All words weigh the same here, so the counts keep their proportions.")
    if story.settings.unit_length:
        text = _(
            "Rare words tell more: “{rare}” has the idf {high}, “{common}” only {low}. Then each "
            "row is scaled to length 1."
        )
    else:
        text = _("Rare words tell more: “{rare}” has the idf {high}, “{common}” only {low}.")
    return text.format(
        rare=shortened(corpus.words[rare], _LONGEST),
        common=shortened(corpus.words[common], _LONGEST),
        high=fixed(idf[rare]),
        low=fixed(idf[common]),
    )


def _factors(story: "Documents") -> str:
    shares = story.analysis.shares
    if len(shares) < story.k:
        text = ngettext(
            "X has only {count} independent row, so that one topic accounts for all of it.",
            "X has only {count} independent rows, so that many topics account for all of it.",
            len(shares),
        )
    else:
        text = ngettext(
            "The singular value decomposition finds {count} topic, which accounts for {share} of "
            "X’s sum of squares.",
            "The singular value decomposition finds {count} topics, which account for {share} of "
            "X’s sum of squares.",
            len(shares),
        )
    return text.format(count=len(shares), share=percent(shares.sum(), 1))


def _product(story: "Documents") -> str:
    if story.analysis.shares.sum() > 1 - 1e-9:
        if len(story.analysis.shares) == 1:
            return _("With its one topic kept, U S Vᵀ is X again.")
        return _("With every topic kept, U S Vᵀ is X again. Fewer topics would blur it usefully.")
    guess = story.filled_in
    if guess is None:
        return _("U S Vᵀ is the nearest that so few topics can come to X.")
    return _(
        "The topics fill in related words: document {document} never says “{word}”, but now has "
        "{value} of it."
    ).format(
        document=count(story.corpus.number(guess.document)),
        word=shortened(story.corpus.words[guess.word], _LONGEST),
        value=fixed(guess.value),
    )


def _topics(story: "Documents") -> str:
    components, top_words = story.analysis.components, story.weighted.top_words
    # The first topic has no negative end, and others may have next to none.
    contrasts = np.flatnonzero(components.min(axis=1) < -0.4 * components.max(axis=1))
    if not len(contrasts):
        text = _("A topic gives every word a weight. Topic 1 is led by {words}.")
        return text.format(words=_listed(top_words(components[0], 3)))
    topic = components[contrasts[0]]
    return _(
        "A topic gives every word a weight. Topic {number} sets {these} against {those}."
    ).format(
        number=contrasts[0] + 1,
        these=_listed(top_words(topic, 2)),
        those=_listed(top_words(-topic, 2)),
    )


def _mixes(story: "Documents") -> str:
    weights, corpus = story.analysis.weights, story.corpus
    text = ngettext(
        "A document is now {count} number in place of {words}.",
        "A document is now {count} numbers in place of {words}.",
        weights.shape[1],
    ).format(count=weights.shape[1], words=count(len(corpus.words)))
    if weights.shape[1] < 2:
        return text
    first, second = np.argsort(-np.abs(weights[0]), kind="stable")[:2]
    example = _("Document {document} has {most} of topic {first} and {less} of topic {second}.")
    return f"{text} " + example.format(
        document=count(corpus.number(0)),
        most=cosine(weights[0, first]),
        first=first + 1,
        less=cosine(weights[0, second]),
        second=second + 1,
    )


def _map(story: "Documents") -> str:
    if (k := len(story.analysis.shares)) > 2:
        return _(
            "Documents and words about the same thing lie in the same direction. The map is a flat "
            "view of {count} dimensions, so it hides some distances."
        ).format(count=k)
    return _(
        "On a map of their topic weights, documents and words about one thing share a direction."
    )


def _query(story: "Documents") -> str:
    search = story.search(Phase.QUERY)
    assert search is not None
    return query_sentence(story, search)


def query_sentence(story: "Documents", search: Search) -> str:
    query = shortened(search.query, _LONGEST)
    if not len(search.words):
        return _("No word of “{query}” is counted, so it lands nowhere.").format(query=query)
    if not search.has_landed:
        return _("No topic uses the words of “{query}”; more topics might.").format(query=query)
    cosines = search.cosines[search.nearest]
    surprises = np.flatnonzero(~search.shares_a_word & (cosines > _SIMILAR))
    if not len(surprises):
        text = _("“{query}” is nearest to document {document}, with a cosine of {cosine}.")
    else:
        text = _(
            "“{query}” finds document {document}, with a cosine of {cosine} and no word shared."
        )
    shown = surprises[0] if len(surprises) else 0
    document = count(story.corpus.number(search.nearest[shown]))
    return text.format(query=query, document=document, cosine=cosine(cosines[shown]))


def _clusters(story: "Documents") -> str:
    clusters = story.clusters
    made, largest = len(clusters.sizes), int(clusters.sizes.argmax())
    return ngettext(
        "k-means ends with {count} cluster, of {size} documents, about {words}.",
        "k-means ends with {count} clusters. The largest has {size} documents, about {words}.",
        made,
    ).format(
        count=made,
        size=count(int(clusters.sizes[largest])),
        words=shortened(clusters.name(largest), 50),
    )
