"""One sentence or two on each iteration of the grid."""

import math

import numpy as np

from ...text import Caption, _, count, fixed, ngettext, number, shortened
from .grid import NARROWING, Iteration
from .search import Search, cosine
from .story import Documents

LONGEST_QUOTE = 30  # Characters of a word or a query.
SIMILAR = 0.1  # A smaller cosine is no find to speak of.


def caption(story: Documents, step: Iteration) -> Caption:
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


def query_sentence(story: Documents, search: Search) -> str:
    query = shortened(search.query, LONGEST_QUOTE)
    if not len(search.words):
        return _("No word of “{query}” is counted, so it lands nowhere.").format(query=query)
    if not search.has_landed:
        return _("No topic uses the words of “{query}”; more topics might.").format(query=query)
    cosines = search.cosines[search.nearest]
    surprises = np.flatnonzero(~search.shares_a_word & (cosines > SIMILAR))
    if not len(surprises):
        text = _("“{query}” is nearest to document {document}, with a cosine of {cosine}.")
    else:
        text = _(
            "“{query}” finds document {document}, with a cosine of {cosine} and no word shared."
        )
    shown = surprises[0] if len(surprises) else 0
    document = count(story.corpus.number(search.nearest[shown]))
    return text.format(query=query, document=document, cosine=cosine(cosines[shown]))
