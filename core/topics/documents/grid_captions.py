"""One sentence or two on each iteration of the grid."""

import math

from ...text import Caption, _, fixed, number, shortened
from .counts import LONGEST_QUOTE
from .grid import NARROWING, Iteration
from .search import Search, cosine
from .story import Documents


def caption(story: Documents, step: Iteration) -> Caption:
    if not step.number:
        return Caption(
            _("Initialization"), _("Each topic starts as the mean document, with a little noise.")
        )
    if step.is_settled:
        title = _("Iteration {number} · Converged")
    elif story.status(step) == "limit":
        title = _("Iteration {number} · Limit reached")
    elif step.number < NARROWING:
        title = _("Iteration {number} · Groups shrink")
    else:
        title = _("Iteration {number}")
    title = title.format(number=step.number)
    if search := story.search(step):
        return Caption(title, query_sentence(story, search))
    usage = _("The mean number of topics per document is {used}.")
    if math.isnan(step.far):
        quality = _("The cost J is {cost}.")
    else:
        quality = _("The cosine is {near} for neighboring topics and {far} for distant ones.")
    used, cost = fixed(step.topics_per_document, 1), number(step.cost, 3)
    near, far = cosine(step.near), cosine(step.far)
    return Caption(title, f"{usage} {quality}".format(used=used, cost=cost, near=near, far=far))


def query_sentence(story: Documents, search: Search) -> str:
    query = shortened(search.query, LONGEST_QUOTE)
    if not len(search.words):
        return _("No word of “{query}” is in the vocabulary, so it finds nothing.").format(
            query=query
        )
    if not search.has_results:
        return _("No topic uses the words of “{query}”. Try more topics.").format(query=query)
    document = search.example
    if search.shares_a_word[search.nearest == document].item():
        found = _("“{query}” is most similar to {document}.")
    else:
        found = _("“{query}” finds {document}, although they share no word.")
    text = found + " " + _("Their cosine similarity is {cosine}.")
    name = story.corpus.in_sentence(document)
    return text.format(query=query, document=name, cosine=cosine(search.cosines[document]))
