"""The map of documents and words, with the query or the clusters on it."""

from html import escape

import numpy as np
from PySide6.QtCore import QRectF

from mlsteps.core.engine import marks
from mlsteps.core.engine.marks.axis import Axis
from mlsteps.core.engine.marks.colors import Marker
from mlsteps.core.engine.marks.gestures import Pointer
from mlsteps.core.engine.marks.shapes import AROUND, CENTERED, Side, facing
from mlsteps.core.numerics import Floats
from mlsteps.core.text import WORKED_ROWS, _, count, shortened
from mlsteps.core.topics.documents.map import Map
from mlsteps.core.topics.documents.search import Search
from mlsteps.core.topics.documents.steps import Phase
from mlsteps.core.topics.documents.story import DocumentsFrame

from ...plots.plane import Plane
from ...theme import Theme, faded, mix

_ORIGIN = np.zeros(2)
_FOUND = 0.8  # Of the best cosine, what a listed document needs to be marked.
_REACH = 14  # How near a click must be to a word's dot, in pixels.


class MapPlot:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.plane = Plane(theme, _("Map of documents and words"), grid=False)
        self.plane.hovered.connect(self._show_tooltip)
        self.plane.over.obstacles = self._obstacles
        self._query: Floats | None = None
        self.is_narrow = False  #: Then its labels are smaller and shorter.
        self._frame: DocumentsFrame | None = None

    def draw(self, frame: DocumentsFrame, progress: float = 1, spreading: bool = False) -> None:
        """What is new at this step has come `progress` of its way from the origin."""
        self._frame, plane, theme = frame, self.plane, self.theme
        story, shown = frame.story, frame.story.map(frame.look)
        if shown.topics is None:
            plane.set_axes(None, None)
        else:
            across, up = (_("Topic {number}").format(number=each + 1) for each in shown.topics)
            plane.set_axes(Axis(across), Axis(up if len(shown.view) > 1 else ""))
        search = story.search(frame.step)
        query = shown.place(search.weights) if search and search.has_results else None
        self._query = query
        area = shown.corners if query is None else np.vstack([shown.corners, query])
        plane.show_area(area, shown, frame.look.zoom, padding=0.12)
        plane.under.clear()
        plane.over.clear()
        reach = np.abs(shown.corners).max() * 3
        plane.under.segments([(-reach, 0), (0, -reach)], [(reach, 0), (0, reach)], theme.rule)
        spread = progress if spreading else 1
        xy = shown.documents if spread == 1 else shown.documents * spread
        if frame.step is Phase.CLUSTERS:
            self._clusters(frame, shown, xy)
        else:
            self._documents(xy, search)
        if search is not None and query is not None:
            tip = query * progress
            plane.over.arrow(_ORIGIN, tip, theme.color(1), 3.5)
            text = f"“{shortened(search.query, 30)}”"
            plane.over.label(tip, text, theme.color(1), sides=_beside(query), size=18, gap=6)
        if (clicked := story.corpus.document_of(frame.look.row)) is not None:
            plane.under.line([_ORIGIN, xy[clicked]], theme.muted, 1.5, "dashed")
            plane.over.dots(xy[clicked], None, 12, theme.accent, 3)
        if spread == 1:
            self._labels(frame, shown, clicked)

    def _obstacles(self) -> list[QRectF]:
        """Labels keep clear of the outer half of the query's arrow, and of a few documents."""
        xy = self.plane.points.xy
        places = xy if len(xy) <= WORKED_ROWS else xy[:0]
        if self._query is not None:
            places = np.vstack([places, np.linspace(0.5, 0.96, 6)[:, None] * self._query])
        pixels, reach = self.plane.shown.to_pixels(places).tolist(), self.theme.px(3)
        return [QRectF(x - reach, y - reach, 2 * reach, 2 * reach) for x, y in pixels]

    def _documents(self, xy: Floats, search: Search | None) -> None:
        """Many are pale, so that words can be read over them. Those that a query finds are not."""
        theme, codes = self.theme, np.zeros(len(xy), dtype=np.uint8)
        if search is not None and search.has_results:
            cosines = search.cosines[search.nearest]
            codes[search.nearest[cosines >= _FOUND * cosines[0]]] = 1
        usual = mix(theme.color(0), theme.background, 0.45 * (len(xy) > WORKED_ROWS))
        markers = [Marker(usual), Marker(theme.color(1), "d", emphasized=True)]
        self.plane.points.show_points(xy, markers, codes)
        if self.plane.points.is_dense:
            self.plane.over.dots(xy[codes == 1], theme.color(1), 5, theme.ink, 1.5)

    def _clusters(self, frame: DocumentsFrame, shown: Map, xy: Floats) -> None:
        clusters, chosen, over = frame.story.clusters, frame.look.cluster, self.plane.over
        highlighted = None if chosen is None else clusters.labels == chosen
        self.plane.points.show_mark(
            marks.grouped(xy, clusters.labels, len(clusters.sizes), None, highlighted)
        )
        totals = [np.bincount(clusters.labels, each) for each in shown.documents.T]
        middles = np.column_stack(totals) / clusters.sizes[:, None]
        is_small = len(xy) <= WORKED_ROWS
        is_brief = self.is_narrow and not is_small
        for at in range(0 if is_small else len(middles)):
            over.dots(middles[at], self.theme.background, 11, self.theme.color(at), 2.5)
            over.label(middles[at], str(at + 1), self.theme.color(at), sides=CENTERED, backed=False)
        for at in sorted(range(len(middles)), key=lambda each: each != chosen):
            name = f"{at + 1} · {shortened(clusters.name(at, 1), 18)}"
            more = shortened(", ".join(clusters.words[at][1:3]), 22)
            text = name if is_brief else f"{name}\n{more}".strip()
            # Among very many points, a name in its own color would not show.
            color = self.theme.ink if self.plane.points.is_dense else self.theme.color(at)
            sides = AROUND if is_small or is_brief else facing(middles[at])
            over.label(middles[at], text, color, sides=sides, size=16, gap=14 if is_brief else 28)

    def _labels(self, frame: DocumentsFrame, shown: Map, clicked: int | None) -> None:
        plane, theme, corpus = self.plane, self.theme, frame.story.corpus
        is_small, search = len(corpus) <= WORKED_ROWS, frame.story.search(frame.step)
        for document in range(len(corpus)) if is_small else [] if clicked is None else [clicked]:
            number = count(corpus.number(document))
            plane.over.label(shown.documents[document], number, size=16, gap=6, backed=not is_small)
        if frame.step is not Phase.CLUSTERS:
            plane.over.dots(shown.word_places, faded(theme.ink, 0.75), 2.6)
            for word, place in zip(shown.words, shown.word_places, strict=True):
                if search and search.words.tolist() == [word]:
                    continue  # The query's arrow ends there, and names it.
                name = shortened(corpus.words[word], 20)
                sides = AROUND if is_small else facing(place)
                size = 14 if self.is_narrow else 17 if is_small else 15
                plane.over.label(
                    place, name, sides=sides, size=size, gap=3, bold=False, backed=not is_small
                )

    def document_at(self, pointer: Pointer | None) -> int | None:
        return None if pointer is None else self.plane.points.point_at(pointer.at)

    def word_at(self, pointer: Pointer | None) -> str | None:
        """Unless a document is nearer."""
        frame = self._frame
        if pointer is None or frame is None or frame.step is Phase.CLUSTERS:
            return None
        shown, to_pixels = frame.story.map(frame.look), self.plane.shown.to_pixels
        if not len(shown.words):
            return None
        gaps = np.hypot(*(to_pixels(shown.word_places) - to_pixels(pointer.at)).T)
        least = float(self.theme.px(_REACH))
        if (document := self.document_at(pointer)) is not None:
            least = np.hypot(*(to_pixels(shown.documents[document]) - to_pixels(pointer.at)))
        return frame.story.corpus.words[shown.words[gaps.argmin()]] if gaps.min() < least else None

    def _show_tooltip(self, pointer: Pointer | None) -> None:
        text, document = self.word_at(pointer), self.document_at(pointer)
        if text is None and document is not None and self._frame is not None:
            corpus = self._frame.story.corpus
            text = f"{count(corpus.number(document))} · {corpus.beginning(document)}"
        self.plane.setToolTip(f"<p>{escape(text)}</p>" if text else "")


def _beside(arrow: Floats) -> list[Side]:
    """Sides for the label at an arrow's tip, its left first: the found documents lie ahead."""
    return facing(arrow + 1.5 * np.array([-arrow[1], arrow[0]]))
