"""One sentence or two on each step of LSA, with this corpus's numbers and words."""

import math
from collections.abc import Sequence

import numpy as np

from ...numerics import remember
from ...text import Caption, Note, _, count, fixed, ngettext, percent, shortened
from . import grid_captions
from .counts import LONGEST_QUOTE
from .grid import Iteration
from .grid_captions import query_sentence
from .search import cosine
from .settings import MOST_TRAINING_DOCUMENTS
from .steps import Phase
from .story import Documents, DocumentsFrame, Step


def caption(frame: DocumentsFrame) -> Caption:
    return _caption(frame.story, frame.step)._replace(notes=_notes(frame.story))


@remember(last=16)
def _caption(story: Documents, step: Step) -> Caption:
    if isinstance(step, Iteration):
        text = _("neighbors {near}, distant cells {far}")
        headline = text.format(near=cosine(step.near), far=cosine(step.far))
        found = grid_captions.caption(story, step)
        return found._replace(headline=headline, button=_("Step: learn"))
    title, write, button = {
        Phase.TEXTS: (_("Texts"), _texts, _("Step: count the words")),
        Phase.COUNTS: (_("Counts"), _counts, _("Step: weigh the words")),
        Phase.TF_IDF: (_("tf-idf"), _weights, _("Step: factor the matrix")),
        Phase.FACTORS: (_("X ≈ U S Vᵀ"), _factors, _("Step: multiply back")),
        Phase.PRODUCT: (_("Multiplied out"), _product, _("Step: read the topics")),
        Phase.TOPICS: (_("Topics"), _topics, _("Step: mix the topics")),
        Phase.MIXES: (_("Mixes"), _mixes, _("Step: draw the map")),
        Phase.MAP: (_("Map"), _map, _("Step: ask a query")),
        Phase.QUERY: (_("Query"), _query, _("Step: find clusters")),
        Phase.CLUSTERS: (_("Clusters"), _clusters, ""),
    }[step]
    headline = ngettext("{count} topic", "{count} topics", story.k).format(count=story.k)
    return Caption(title, write(story), headline=headline, button=button)


def _notes(story: Documents) -> Sequence[Note]:
    notes, corpus = [], story.corpus
    if (story.settings.k or 0) > story.k:
        if story.is_grid:
            text = _("A grid has at most {k} topics.")
        else:
            text = _("{documents} documents and {words} words allow at most {k} topics.")
        sizes = {"documents": count(len(corpus)), "words": count(len(corpus.words))}
        notes.append(text.format(k=story.k, **sizes))
    if corpus.beyond_limit:
        text = _("Only the {most} most widespread words count.")
        notes.append(text.format(most=count(len(corpus.words))))
    if story.is_grid and len(corpus) > MOST_TRAINING_DOCUMENTS:
        text = _("The grid learns from a seeded sample of {most} documents.")
        notes.append(text.format(most=count(MOST_TRAINING_DOCUMENTS)))
    return [Note(" ".join(notes))] if notes else []


def _listed(words: Sequence[str]) -> str:
    return shortened(", ".join(words), 50)


def _texts(story: Documents) -> str:
    corpus = story.corpus
    text = _("The words in bold count: {words} different ones in {documents} documents.").format(
        documents=count(len(corpus)), words=count(len(corpus.words))
    )
    if corpus.languages and corpus.min_documents > 1:
        return text + " " + _("Stop words and the rarest are left out.")
    if corpus.languages:
        return text + " " + _("Stop words are left out.")
    return text + " " + _("The rarest words are left out.") if corpus.min_documents > 1 else text


def _counts(story: Documents) -> str:
    counts = story.corpus.counts
    cells = math.prod(counts.shape)
    empty = 1 - counts.nnz / cells
    return _(
        "Each document becomes a row of word counts, in which order is lost. "
        "{share} of the {cells} cells are 0."
    ).format(share=percent(empty, int(empty > 0.99)), cells=count(cells))


def _weights(story: Documents) -> str:
    corpus, idf = story.corpus, story.weighted.idf
    shown = story.small_excerpt.words
    words = shown if np.ptp(idf[shown]) > 0.1 else np.arange(len(idf))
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
        rare=shortened(corpus.words[rare], LONGEST_QUOTE),
        common=shortened(corpus.words[common], LONGEST_QUOTE),
        high=fixed(idf[rare]),
        low=fixed(idf[common]),
    )


def _factors(story: Documents) -> str:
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


def _product(story: Documents) -> str:
    if story.analysis.shares.sum() > 1 - 1e-9:
        if len(story.analysis.shares) == 1:
            return _("With its one topic kept, U S Vᵀ is X again.")
        return _("With every topic kept, U S Vᵀ is X again. Fewer topics would blur it usefully.")
    guess = story.filled_in
    if guess is None:
        return _("U S Vᵀ is the nearest that so few topics can come to X.")
    return _(
        "The topics fill in related words: {document} never says “{word}”, but now has "
        "{value} of it."
    ).format(
        document=story.corpus.in_sentence(guess.document),
        word=shortened(story.corpus.words[guess.word], LONGEST_QUOTE),
        value=fixed(guess.value),
    )


def _topics(story: Documents) -> str:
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


def _mixes(story: Documents) -> str:
    weights, corpus = story.analysis.weights, story.corpus
    text = ngettext(
        "A document is now {count} number in place of {words}.",
        "A document is now {count} numbers in place of {words}.",
        weights.shape[1],
    ).format(count=weights.shape[1], words=count(len(corpus.words)))
    if weights.shape[1] < 2:
        return text
    first, second = np.argsort(-np.abs(weights[0]), kind="stable")[:2]
    example = _("For example, {document} has {most} of topic {first} and {less} of topic {second}.")
    return f"{text} " + example.format(
        document=corpus.in_sentence(0),
        most=cosine(weights[0, first]),
        first=first + 1,
        less=cosine(weights[0, second]),
        second=second + 1,
    )


def _map(story: Documents) -> str:
    if (k := len(story.analysis.shares)) > 2:
        return _(
            "Documents and words about the same thing lie in the same direction. The map is a flat "
            "view of {count} dimensions, so it hides some distances."
        ).format(count=k)
    return _(
        "On a map of their topic weights, documents and words about one thing share a direction."
    )


def _query(story: Documents) -> str:
    return query_sentence(story, story.lsa_search)


def _clusters(story: Documents) -> str:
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
