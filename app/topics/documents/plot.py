"""The map's plot, which also finds the word or the document under the pointer."""

from html import escape

import numpy as np
from PySide6.QtCore import QRectF

from mlsteps.core.engine.marks.gestures import Pointer
from mlsteps.core.text import WORKED_ROWS, count
from mlsteps.core.topics.documents.map import Map
from mlsteps.core.topics.documents.picture import EMPTY_MAP, query_place
from mlsteps.core.topics.documents.steps import Phase
from mlsteps.core.topics.documents.story import DocumentsFrame

from ...shell.plot_view import PlotView
from ...shell.view import View

_REACH = 14  # How near a click must be to a word's dot, in pixels.


class MapPlot(PlotView):
    def __init__(self, view: View[DocumentsFrame]) -> None:
        super().__init__(view, EMPTY_MAP)
        self._view = view
        self.plane.hovered.connect(self._show_tooltip)
        self.plane.over.obstacles = self._obstacles

    def document_at(self, pointer: Pointer | None) -> int | None:
        return None if pointer is None else self.plane.points.point_at(pointer.at)

    def word_at(self, pointer: Pointer | None) -> str | None:
        """Unless a document is nearer."""
        frame, shown = self._view.frame, self.plot.subject
        if pointer is None or frame.step is Phase.CLUSTERS or not isinstance(shown, Map):
            return None
        to_pixels = self.plane.shown.to_pixels
        gaps = np.hypot(*(to_pixels(shown.word_places) - to_pixels(pointer.at)).T)
        least = float(self.plane.theme.px(_REACH))
        if (document := self.document_at(pointer)) is not None:
            least = np.hypot(*(to_pixels(shown.documents[document]) - to_pixels(pointer.at)))
        is_near = gaps.min(initial=np.inf) < least
        return frame.story.corpus.words[shown.words[gaps.argmin()]] if is_near else None

    def _obstacles(self) -> list[QRectF]:
        """Labels keep clear of the outer half of the query's arrow, and of a few documents."""
        xy = self.plane.points.xy
        places = xy if len(xy) <= WORKED_ROWS else xy[:0]
        if (query := query_place(self._view.frame)) is not None:
            places = np.vstack([places, np.linspace(0.5, 0.96, 6)[:, None] * query])
        pixels, reach = self.plane.shown.to_pixels(places).tolist(), self.plane.theme.px(3)
        return [QRectF(x - reach, y - reach, 2 * reach, 2 * reach) for x, y in pixels]

    def _show_tooltip(self, pointer: Pointer | None) -> None:
        text, document = self.word_at(pointer), self.document_at(pointer)
        if text is None and document is not None:
            corpus = self._view.frame.story.corpus
            text = f"{count(corpus.number(document))} · {corpus.beginning(document)}"
        self.plane.setToolTip(f"<p>{escape(text)}</p>" if text else "")
