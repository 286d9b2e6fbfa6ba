"""One sentence or two on each step of LSA, with this corpus's numbers and words."""

import math
from collections.abc import Sequence

import numpy as np

from ...numerics import remember
from ...text import Caption, Note, _, counted, fixed, ngettext, number, percent, pgettext, shortened
from ...text.notation import listed
from . import grid_captions
from .counts import LONGEST_QUOTE
from .grid import Iteration
from .grid_captions import query_sentence
from .settings import MOST_TRAINING_DOCUMENTS
from .steps import Phase
from .story import Documents, DocumentsFrame, Step


def caption(frame: DocumentsFrame) -> Caption:
    return _caption(frame.story, frame.step)._replace(notes=_notes(frame.story))


@remember(last=16)
def _caption(story: Documents, step: Step) -> Caption:
    if isinstance(step, Iteration):
        headline = f"J = {number(step.cost, 3)}"
        found = grid_captions.caption(story, step)
        return found._replace(headline=headline, button=_("Step: move the topics"))
    title, write, button = {
        Phase.TEXTS: (_("Documents"), _texts, _("Step: count the words")),
        Phase.COUNTS: (_("Bag of words"), _counts, _("Step: apply tf-idf")),
        Phase.TF_IDF: (_("tf-idf"), _weights, _("Step: factor the matrix")),
        Phase.FACTORS: (_("X ≈ U S Vᵀ"), _factors, _("Step: reconstruct X")),
        Phase.PRODUCT: (_("Reconstruction"), _product, _("Step: show the topics")),
        Phase.TOPICS: (_("Topics"), _topics, _("Step: show the weights")),
        Phase.MIXES: (_("Document–topic matrix"), _mixes, _("Step: draw the map")),
        Phase.MAP: (
            pgettext("noun: documents as points in a plane", "Map"),
            _map,
            _("Step: run the query"),
        ),
        Phase.QUERY: (pgettext("words to search for", "Query"), _query, _("Step: find clusters")),
        Phase.CLUSTERS: (_("Clusters"), _clusters, ""),
    }[step]
    headline = counted("{count} topic", "{count} topics", story.k)
    return Caption(title, write(story), headline=headline, button=button)


def _notes(story: Documents) -> Sequence[Note]:
    notes, corpus, k = [], story.corpus, story.k
    if (story.settings.k or 0) > k:
        if story.is_grid:
            text = ngettext("A grid has at most {k} topic.", "A grid has at most {k} topics.", k)
        else:
            text = ngettext(
                "This matrix allows at most {k} topic.", "This matrix allows at most {k} topics.", k
            )
        notes.append(text.format(k=k))
    if corpus.beyond_limit:
        text = counted(
            "The vocabulary is cut to the {count} most common word.",
            "The vocabulary is cut to the {count} most common words.",
            len(corpus.words),
        )
        notes.append(text)
    if story.is_grid and len(corpus) > MOST_TRAINING_DOCUMENTS:
        text = counted(
            "The grid learns from a sample of {count} document.",
            "The grid learns from a sample of {count} documents.",
            MOST_TRAINING_DOCUMENTS,
        )
        notes.append(text)
    return [Note(" ".join(notes))] if notes else []


def _word(story: Documents, word: int | np.integer) -> str:
    return shortened(story.corpus.words[word], LONGEST_QUOTE)


def _texts(story: Documents) -> str:
    corpus = story.corpus
    text = counted(
        "The vocabulary has {count} word, shown in bold.",
        "The vocabulary has {count} words, shown in bold.",
        len(corpus.words),
    )
    if corpus.languages and corpus.min_documents > 1:
        return text + " " + _("Stop words and rare words are left out.")
    if corpus.languages:
        return text + " " + _("Stop words are left out.")
    return text + " " + _("Rare words are left out.") if corpus.min_documents > 1 else text


def _counts(story: Documents) -> str:
    counts = story.corpus.counts
    empty = 1 - counts.nnz / math.prod(counts.shape)
    text = _("Each document becomes a row of word counts. Here, {share} of the counts are 0.")
    return text.format(share=percent(empty, int(empty > 0.99)))


def _weights(story: Documents) -> str:
    idf, shown = story.weighted.idf, story.small_excerpt.words
    words = shown if np.ptp(idf[shown]) > 0.1 else np.arange(len(idf))
    common, rare = words[idf[words].argmin()], words[idf[words].argmax()]
    if idf[common] == idf[rare]:
        text = _("All words have the same idf here.")
    else:
        text = _("Rare words weigh more: the idf is {high} for “{rare}” and {low} for “{common}”.")
    if story.settings.unit_length:
        text += " " + _("Then each row is scaled to length 1.")
    names = {"rare": _word(story, rare), "common": _word(story, common)}
    return text.format(high=fixed(idf[rare]), low=fixed(idf[common]), **names)


def _factors(story: Documents) -> str:
    shares = story.analysis.shares
    if len(shares) < story.k:
        text = ngettext(
            "X has rank {count}, so {count} topic explains all of it.",
            "X has rank {count}, so {count} topics explain all of it.",
            len(shares),
        )
    else:
        text = ngettext(
            "The singular value decomposition (SVD) finds {count} topic. "
            "It explains {share} of the sum of squares of X.",
            "The singular value decomposition (SVD) finds {count} topics. "
            "They explain {share} of the sum of squares of X.",
            len(shares),
        )
    return text.format(count=len(shares), share=percent(shares.sum(), 1))


def _product(story: Documents) -> str:
    if story.analysis.shares.sum() > 1 - 1e-9:
        return _("No topic is left out, so the reconstruction U S Vᵀ equals X.")
    if (cell := story.filled_in) is None:
        return _("U S Vᵀ is the best approximation of X with this number of topics.")
    return _(
        "The topics add related words: “{word}” is not in {document}, but gets the weight {value}."
    ).format(
        document=story.corpus.in_sentence(cell.document),
        word=_word(story, cell.word),
        value=fixed(cell.value),
    )


def _topics(story: Documents) -> str:
    topic = story.contrasting_topic
    if topic is None:
        example = _("In topic {number}, “{high}” has the largest weight.")
    else:
        example = _(
            "In topic {number}, “{high}” is the most positive and “{low}” the most negative."
        )
    text = _("A topic gives each word a weight.") + " " + example
    weights = story.analysis.components[topic or 0]
    high, low = _word(story, weights.argmax()), _word(story, weights.argmin())
    return text.format(number=(topic or 0) + 1, high=high, low=low)


def _mixes(story: Documents) -> str:
    document = int(story.small_excerpt.documents[0])
    weights = story.analysis.weights[document]
    text = ngettext(
        "Each document now has {count} topic weight.",
        "Each document now has {count} topic weights.",
        len(weights),
    )
    if len(weights) > 1:
        text += " " + _("The strongest topic of {document} is topic {number}.")
    name, strongest = story.corpus.in_sentence(document), np.abs(weights).argmax()
    return text.format(count=len(weights), document=name, number=strongest + 1)


def _map(story: Documents) -> str:
    text = _("Documents and words about the same subject lie in the same direction.")
    if len(story.analysis.shares) > 2:
        text += " " + _("The map is a projection, so it hides some distances.")
    return text


def _query(story: Documents) -> str:
    return query_sentence(story, story.lsa_search)


def _clusters(story: Documents) -> str:
    clusters = story.clusters
    made, words = len(clusters.sizes), clusters.words[clusters.sizes.argmax()]
    text = ngettext("k-means finds {count} cluster.", "k-means finds {count} clusters.", made)
    if made > 1 and words:
        text += " " + _("The largest is about {words}.")
    return text.format(
        count=made, words=listed(shortened(word, LONGEST_QUOTE) for word in words[:3])
    )
