"""One sentence or two on each iteration of the grid."""

import math
from typing import TYPE_CHECKING

from ...text.captions import Caption
from ...text.language import _, ngettext
from ...text.numbers import fixed, number
from .captions import query_sentence
from .grid import NARROWING, Iteration
from .search import cosine

if TYPE_CHECKING:
    from .story import Documents


def caption(story: "Documents", step: Iteration) -> Caption:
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
