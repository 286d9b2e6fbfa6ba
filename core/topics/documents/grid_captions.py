"""One sentence or two on each iteration of the grid."""

import math

import numpy as np

from ...text import Caption, _, fixed, ngettext, number, shortened
from .counts import LONGEST_QUOTE
from .grid import NARROWING, Iteration
from .search import Search, cosine
from .story import Documents

SIMILAR = 0.1  # A document with a smaller cosine does not count as found.


def caption(story: Documents, step: Iteration) -> Caption:
    if not step.number:
        text = ngettext(
            "The {count} topic begins as the average document, with a little noise.",
            "All {count} topics begin as the average document, each with a little noise.",
            story.k,
        )
        return Caption(_("Start"), text.format(count=story.k))
    if step.is_settled:
        title = _("Iteration {number} · Settled")
    elif story.status(step) == "limit":
        title = _("Iteration {number} · Limit reached")
    elif step.number < NARROWING:
        title = _("Iteration {number} · Groups narrow")
    else:
        title = _("Iteration {number}")
    title = title.format(number=step.number)
    if search := story.search(step):
        return Caption(title, query_sentence(story, search))
    if math.isnan(step.far):
        text = _("A document uses {used} of the {count} topics on average, at a cost of {cost}.")
    else:
        text = _(
            "A document uses {used} of the {count} topics on average. Neighbors have a cosine of "
            "{near}, distant cells of {far}."
        )
    used, cost = fixed(step.topics_per_document, 1), number(step.cost, 3)
    near, far = cosine(step.near), cosine(step.far)
    return Caption(title, text.format(used=used, count=story.k, cost=cost, near=near, far=far))


def query_sentence(story: Documents, search: Search) -> str:
    query = shortened(search.query, LONGEST_QUOTE)
    if not len(search.words):
        return _("No word of “{query}” is counted, so it lands nowhere.").format(query=query)
    if not search.has_results:
        return _("No topic uses the words of “{query}”; more topics might.").format(query=query)
    cosines = search.cosines[search.nearest]
    unshared = np.flatnonzero(~search.shares_a_word & (cosines > SIMILAR))
    if not len(unshared):
        text = _("“{query}” is nearest to {document}, with a cosine of {cosine}.")
    else:
        text = _("“{query}” finds {document}, with a cosine of {cosine} and no word shared.")
    shown = unshared[0] if len(unshared) else 0
    document = story.corpus.in_sentence(search.nearest[shown])
    return text.format(query=query, document=document, cosine=cosine(cosines[shown]))
