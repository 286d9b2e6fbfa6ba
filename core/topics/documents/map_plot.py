"""The map of documents and words, with the query as an arrow."""

from functools import partial

import numpy as np

from ...engine import LEARNED, Scene, marks
from ...numerics import Floats
from ...text import WORKED_ROWS, _, separated, shortened
from .edits import ask, clear_selection, select
from .search import Search
from .steps import Phase
from .story import DocumentsFrame

_ORIGIN = np.zeros(2)
_FOUND = 0.8  # Of the best cosine, what a listed document needs to be marked.
_REACH = 14  # How near the pointer must be to a word's dot, in pixels.


def map_plot(frame: DocumentsFrame, is_narrow: bool, spread: float) -> marks.Plot:
    """The documents have come `spread` of their way from the origin."""
    story, search = frame.story, frame.story.search(frame.step)
    shown, clicked = story.map(frame.look), story.corpus.document_of(frame.look.row)
    xy = shown.documents if spread == 1 else shown.documents * spread
    ends = np.eye(2) * np.abs(shown.corners).max() * 3
    listed: list[marks.Mark] = [marks.Segments(-ends, ends, "rule", depth="under")]
    has_clusters = frame.step is Phase.CLUSTERS
    listed += _clusters(frame, xy, is_narrow) if has_clusters else _documents(xy, search)
    area, clear_of = shown.corners, xy if len(xy) <= WORKED_ROWS else xy[:0]
    if search is not None and search.has_results:
        query = shown.place(search.weights)
        area = np.vstack([area, query])
        clear_of = np.vstack([clear_of, np.outer(np.linspace(0.5, 0.96, 6), query)])
        tip, text = query * frame.progress, _("“{name}”").format(name=shortened(search.query, 30))
        # To the left of the tip, since the found documents lie ahead of it.
        sides = marks.facing(query + 1.5 * np.array([-query[1], query[0]]))
        listed += [marks.Arrow(_ORIGIN, tip, 1, 3.5), marks.Label(tip, text, 1, sides, 6, 18)]
    if clicked is not None:
        listed.append(marks.Line([_ORIGIN, xy[clicked]], "muted", 1.5, "dashed", depth="under"))
        listed.append(marks.Dots(xy[clicked], None, 12, "accent", 3))
    if spread == 1:
        listed += _labels(frame, clicked, is_narrow)
    axes = [
        marks.Axis(_("Topic {number}").format(number=topic + 1), key=f"{LEARNED}topic {topic + 1}")
        if at < len(shown.view)
        else marks.Axis()
        for at, topic in enumerate(shown.topics or ())
    ]
    return marks.Plot(
        _("Map of documents and words"),
        listed,
        area,
        axes,
        subject=shown,
        padding=0.12 if len(xy) <= WORKED_ROWS else 0.2,
        grid=False,
        clear_of=clear_of,
        click=partial(_click, frame),
        tooltip=partial(_tooltip, frame),
    )


def _word_at(frame: DocumentsFrame, pointer: marks.Pointer) -> str | None:
    """Unless a document is nearer."""
    if frame.step is Phase.CLUSTERS:
        return None
    shown, pixel = frame.story.map(frame.look), pointer.view.pixel
    gaps = np.hypot(*((shown.word_places - pointer.at) / pixel).T)
    reach = _REACH
    if pointer.point is not None:
        reach = np.hypot(*(shown.documents[pointer.point] - pointer.at) / pixel)
    is_near = gaps.min(initial=np.inf) < reach
    return frame.story.corpus.words[shown.words[gaps.argmin()]] if is_near else None


def _click(frame: DocumentsFrame, scene: Scene, pointer: marks.Pointer) -> Scene:
    if (word := _word_at(frame, pointer)) is not None:
        return ask(frame, word, scene)
    if pointer.point is None:
        return clear_selection(scene)
    return select({"row": int(frame.story.corpus.rows[pointer.point])}, scene)


def _tooltip(frame: DocumentsFrame, pointer: marks.Pointer) -> str:
    corpus, word, document = frame.story.corpus, _word_at(frame, pointer), pointer.point
    if word is None and document is not None:
        return f"{corpus.name_of(document)} · {corpus.beginning(document)}"
    return word or ""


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
        more = shortened(separated(clusters.words[at][1:3]), 22)
        text = name if is_brief else f"{name}\n{more}".strip()
        if frame.cluster_names.of(at):
            text = shortened(frame.cluster_names.label(at), 28)
        # Among very many points, a name in its own color would not show.
        color = "ink" if marks.is_dense(xy) else at
        sides = marks.AROUND if is_small or is_brief else marks.facing(middles[at])
        yield marks.Label(
            middles[at], text, color, sides, gap=14 if is_brief else 28 if is_small else 38, size=16
        )


def _labels(frame: DocumentsFrame, clicked: int | None, is_narrow: bool) -> marks.Marks:
    corpus, shown = frame.story.corpus, frame.story.map(frame.look)
    is_small, search = len(corpus) <= WORKED_ROWS, frame.story.search(frame.step)
    label = partial(marks.Label, backed=not is_small)
    for document in range(len(corpus)) if is_small else [] if clicked is None else [clicked]:
        name = shortened(corpus.name_of(document), 20)
        yield label(shown.documents[document], name, gap=6, size=16)
    if frame.step is Phase.CLUSTERS:
        return
    yield marks.Dots(shown.word_places, marks.Faded("ink", 0.75), 2.6)
    size = 14 if is_narrow else 17 if is_small else 15
    for word, place in zip(shown.words, shown.word_places, strict=True):
        if search and search.words.tolist() == [word]:
            continue  # The query's arrow ends there, and names it.
        name = shortened(corpus.words[word], 20)
        sides = marks.AROUND if is_small else marks.facing(place)
        yield label(place, name, sides=sides, gap=3, size=size, bold=False)
