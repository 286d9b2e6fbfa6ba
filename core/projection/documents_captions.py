"""One sentence or two on each step, with this corpus's numbers and words."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..language import _, ngettext
from ..narration import Caption
from ..notation import count, fixed, number, percent
from .documents import Phase
from .documents_grid import NARROWING, Iteration
from .documents_search import Search

if TYPE_CHECKING:
    from .documents_story import Documents, Step

_TITLES = {
    Phase.TEXTS: _("Texts"),
    Phase.COUNTS: _("Counts"),
    Phase.TF_IDF: _("tf-idf"),
    Phase.FACTORS: _("X ≈ U S Vᵀ"),
    Phase.PRODUCT: _("Multiplied out"),
    Phase.TOPICS: _("Topics"),
    Phase.MIXES: _("Mixes"),
    Phase.MAP: _("Map"),
    Phase.QUERY: _("Query"),
    Phase.CLUSTERS: _("Clusters"),
}
_NEXT = {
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
_SIMILAR = 0.1  # A smaller cosine is no find to speak of.


def next_action(step: "Step") -> str:
    return _("Step: learn") if isinstance(step, Iteration) else _NEXT[step]


def caption(story: "Documents", step: "Step") -> Caption:
    if isinstance(step, Iteration):
        return _grid(story, step)
    if step is Phase.QUERY:
        search = story.search(step)
        assert search is not None
        return Caption(_TITLES[step], query_sentence(story, search))
    tell = {
        Phase.TEXTS: _texts,
        Phase.COUNTS: _counts,
        Phase.TF_IDF: _weights,
        Phase.FACTORS: _factors,
        Phase.PRODUCT: _product,
        Phase.TOPICS: _topics,
        Phase.MIXES: _mixes,
        Phase.MAP: _map,
        Phase.CLUSTERS: _clusters,
    }
    return Caption(_TITLES[step], tell[step](story))


def short(text: str, most: int = 30) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def cosine(value: float) -> str:
    return fixed(round(value, 2))


def _listed(words: Sequence[str]) -> str:
    return short(", ".join(words), 50)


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
        rare=short(corpus.words[rare]),
        common=short(corpus.words[common]),
        high=number(idf[rare]),
        low=number(idf[common]),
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
            "X's sum of squares.",
            "The singular value decomposition finds {count} topics, which account for {share} of "
            "X's sum of squares.",
            len(shares),
        )
    return text.format(count=len(shares), share=percent(shares.sum()))


def _product(story: "Documents") -> str:
    if story.analysis.shares.sum() > 1 - 1e-9:
        return _("With every topic kept, U S Vᵀ is X again. Fewer topics would blur it usefully.")
    guess = story.filled_in
    if guess is None:
        return _("U S Vᵀ is the nearest that so few topics can come to X.")
    return _(
        "The topics fill in related words: document {document} never says “{word}”, but now has "
        "{value} of it."
    ).format(
        document=count(story.corpus.number(guess.document)),
        word=short(story.corpus.words[guess.word]),
        value=number(guess.value),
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
        "Their topic weights put the {documents} documents and their words on one map. Those about "
        "the same thing lie in the same direction."
    ).format(documents=count(len(story.corpus)))


def query_sentence(story: "Documents", search: Search) -> str:
    query = short(search.query)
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
        "k-means ends with {count} clusters, named by their words. The largest, of {size}, is "
        "about {words}.",
        made,
    ).format(
        count=made,
        size=count(int(clusters.sizes[largest])),
        words=short(clusters.name(largest), 50),
    )


def _grid(story: "Documents", step: Iteration) -> Caption:
    status = story.status(step)
    title = _("Iteration {number}").format(number=step.number)
    if not step.number:
        text = ngettext(
            "The {count} topic begins as the average document, with a little noise.",
            "All {count} topics begin as the average document, each with a little noise.",
            story.k,
        )
        return Caption(_("Start"), text.format(count=story.k))
    if status == "done":
        title = _("Iteration {number} · Settled").format(number=step.number)
    elif status == "limit":
        title = _("Iteration {number} · Limit reached").format(number=step.number)
    elif step.number < NARROWING:
        title = _("Iteration {number} · Groups narrow").format(number=step.number)
    if search := story.search(step):
        return Caption(title, query_sentence(story, search))
    if math.isnan(step.far):
        text = _("A document uses {used} of the {count} topics on average, at a cost of {cost}.")
    else:
        text = _(
            "A document uses {used} of the {count} topics on average. Neighbors have a cosine of "
            "{near}, distant cells of {far}."
        )
    return Caption(
        title,
        text.format(
            used=fixed(step.topics_per_document, 1),
            count=story.k,
            cost=number(step.cost, 3),
            near=cosine(step.near),
            far=cosine(step.far),
        ),
    )
