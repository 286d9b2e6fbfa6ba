"""The map of documents and words. The other steps are painted by the topic's own view."""

from dataclasses import replace
from functools import partial

import numpy as np

from ...engine import marks
from ...numerics import Floats
from ...text import WORKED_ROWS, _, count, shortened
from .grid import Iteration
from .listing import listing
from .search import Search
from .steps import Phase
from .story import DocumentsFrame

EMPTY_MAP = marks.Plot(_("Map of documents and words"), [], None, padding=0.12, grid=False)
_ORIGIN = np.zeros(2)
_FOUND = 0.8  # Of the best cosine, what a listed document needs to be marked.


def picture(frame: DocumentsFrame) -> marks.Picture:
    """Computes what the view will need, here off the UI thread. The story remembers it."""
    story, step, look = frame.story, frame.step, frame.look
    listing(story, step, look)
    if isinstance(step, Iteration):
        story.highlighted_weights(step, look.row)
        story.topics(step).main_classes  # noqa: B018
    if isinstance(step, Iteration) or step is Phase.TOPICS:
        story.topics(step).word_lists  # noqa: B018
    elif step >= Phase.MAP:
        story.map(look).corners  # noqa: B018
    return marks.Picture()


def query_place(frame: DocumentsFrame) -> Floats | None:
    search = frame.story.search(frame.step)
    if search is None or not search.has_results:
        return None
    return frame.story.map(frame.look).place(search.weights)


def map_plot(frame: DocumentsFrame, is_narrow: bool, progress: float, spread: float) -> marks.Plot:
    """The query is `progress` of its way from the origin, and the documents `spread` of theirs."""
    story, search, query = frame.story, frame.story.search(frame.step), query_place(frame)
    shown, clicked = story.map(frame.look), story.corpus.document_of(frame.look.row)
    xy = shown.documents if spread == 1 else shown.documents * spread
    ends = np.eye(2) * np.abs(shown.corners).max() * 3
    listed: list[marks.Mark] = [marks.Segments(-ends, ends, "rule", depth="under")]
    has_clusters = frame.step is Phase.CLUSTERS
    listed += _clusters(frame, xy, is_narrow) if has_clusters else _documents(xy, search)
    if search is not None and query is not None:
        tip, text = query * progress, f"“{shortened(search.query, 30)}”"
        # To the left of the tip, since the found documents lie ahead of it.
        sides = marks.facing(query + 1.5 * np.array([-query[1], query[0]]))
        listed += [marks.Arrow(_ORIGIN, tip, 1, 3.5), marks.Label(tip, text, 1, sides, 6, 18)]
    if clicked is not None:
        listed.append(marks.Line([_ORIGIN, xy[clicked]], "muted", 1.5, "dashed", depth="under"))
        listed.append(marks.Dots(xy[clicked], None, 12, "accent", 3))
    if spread == 1:
        listed += _labels(frame, clicked, is_narrow)
    titles = [_("Topic {number}").format(number=each + 1) for each in shown.topics or ()]
    axes = [marks.Axis(title if at < len(shown.view) else "") for at, title in enumerate(titles)]
    area = shown.corners if query is None else np.vstack([shown.corners, query])
    return replace(EMPTY_MAP, marks=listed, area=area, axes=axes, subject=shown)


def _documents(xy: Floats, search: Search | None) -> marks.Marks:
    """Many are pale, so that words can be read over them. Those that a query finds are not."""
    codes = np.zeros(len(xy), dtype=np.uint8)
    if search is not None and search.has_results:
        cosines = search.cosines[search.nearest]
        codes[search.nearest[cosines >= _FOUND * cosines[0]]] = 1
    usual = marks.Marker(0).paler(0.45 * (len(xy) > WORKED_ROWS))
    yield marks.Points(xy, [usual, marks.Marker(1, "d", emphasized=True)], codes)
    if marks.is_dense(xy):
        yield marks.Dots(xy[codes == 1], 1, 5, "ink", 1.5)


def _clusters(frame: DocumentsFrame, xy: Floats, is_narrow: bool) -> marks.Marks:
    clusters, chosen = frame.story.clusters, frame.look.cluster
    emphasized = None if chosen is None else clusters.labels == chosen
    yield marks.grouped(xy, clusters.labels, len(clusters.sizes), None, emphasized)
    places = frame.story.map(frame.look).documents
    totals = [np.bincount(clusters.labels, each) for each in places.T]
    middles = np.column_stack(totals) / clusters.sizes[:, None]
    is_small = len(xy) <= WORKED_ROWS
    is_brief = is_narrow and not is_small
    for at in range(0 if is_small else len(middles)):
        yield marks.Dots(middles[at], "background", 11, at, 2.5)
        yield marks.Label(middles[at], str(at + 1), at, marks.CENTERED, backed=False)
    for at in sorted(range(len(middles)), key=lambda each: each != chosen):
        name = f"{at + 1} · {shortened(clusters.name(at, 1), 18)}"
        more = shortened(", ".join(clusters.words[at][1:3]), 22)
        text = name if is_brief else f"{name}\n{more}".strip()
        # Among very many points, a name in its own color would not show.
        color = "ink" if marks.is_dense(xy) else at
        sides = marks.AROUND if is_small or is_brief else marks.facing(middles[at])
        yield marks.Label(middles[at], text, color, sides, gap=14 if is_brief else 28, size=16)


def _labels(frame: DocumentsFrame, clicked: int | None, is_narrow: bool) -> marks.Marks:
    corpus, shown = frame.story.corpus, frame.story.map(frame.look)
    is_small, search = len(corpus) <= WORKED_ROWS, frame.story.search(frame.step)
    label = partial(marks.Label, backed=not is_small)
    for document in range(len(corpus)) if is_small else [] if clicked is None else [clicked]:
        yield label(shown.documents[document], count(corpus.number(document)), gap=6, size=16)
    if frame.step is Phase.CLUSTERS:
        return
    yield marks.Dots(shown.word_places, marks.Faded("ink", 0.75), 2.6)
    size = 14 if is_narrow else 17 if is_small else 15
    for word, place in zip(shown.words, shown.word_places, strict=True):
        if search and search.words.tolist() == [word]:
            continue  # The query's arrow ends there, and names it.
        name, sides = (
            shortened(corpus.words[word], 20),
            marks.AROUND if is_small else marks.facing(place),
        )
        yield label(place, name, sides=sides, gap=3, size=size, bold=False)
