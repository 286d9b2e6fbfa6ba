"""Documents on the stage: a picture or the map, and beside the later steps a list and a query."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QResizeEvent

from mlsteps.core import Scene
from mlsteps.core.engine.marks.gestures import Pointer
from mlsteps.core.text import WORKED_ROWS, _
from mlsteps.core.topics.documents.grid import Iteration
from mlsteps.core.topics.documents.listing import listing
from mlsteps.core.topics.documents.picture import map_plot
from mlsteps.core.topics.documents.settings import LONGEST_QUERY
from mlsteps.core.topics.documents.steps import Phase
from mlsteps.core.topics.documents.story import DocumentsFrame

from ...shell.frame_widget import Context
from ...shell.inputs import LineEdit
from ...shell.view import View
from ...shell.widgets import column, holding, row
from .cards import paint_grid, paint_topics
from .factors import paint_factors
from .list import list_picture
from .matrices import paint_matrix
from .plot import MapPlot
from .text_plot import Picture, TextPlot

_NOTHING = dict.fromkeys(("row", "word", "topic", "cluster"))
_NARROW = 820  # In a narrower view, the map's labels are smaller and shorter.
_LEAST_WIDTH = 520  # A narrower stage has no room for the list.


class DocumentsView(View[DocumentsFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme, px = self.theme, self.theme.px
        self.text_plot = TextPlot(theme, _("Texts and topics"))
        self.list = TextPlot(theme, _("Documents"))
        for text_plot in (self.text_plot, self.list):
            text_plot.selected.connect(self._select)
            text_plot.scrolled.connect(partial(self._scroll, text_plot))
        self.map = MapPlot(self)
        self.map.plane.clicked.connect(self._click_map)
        self.query = LineEdit()
        self.query.setObjectName("query")
        self.query.setAccessibleName(_("Query"))
        self.query.setPlaceholderText(_("Type a query"))
        self.query.setMaxLength(LONGEST_QUERY)
        self.query.textEdited.connect(lambda text: self._ask(text, finished=False))
        self.query.entered.connect(self._ask)
        self.query.returnPressed.connect(lambda: self._ask(self.query.text()))
        self._side = holding(column(holding(row(self.query), "tools"), self.list, spacing=px(6)))
        self.setLayout(row(self.text_plot, self.map.plane, self._side, spacing=px(12)))

    def hint(self) -> str:
        step = self.frame.step
        if isinstance(step, Iteration):
            return _("Click a topic or a document  ·  type a query")
        if step >= Phase.MAP:
            return _("Type a query  ·  click a document or a word")
        if step is Phase.TOPICS:
            return _("Click a word to see where its weight comes from")
        if len(self.frame.story.corpus) > WORKED_ROWS:
            return _("Click to select  ·  scroll for other documents")
        return _("Click a document or a word") if step else _("Click a document")

    def draw(self, frame: DocumentsFrame) -> None:
        picture = _picture(frame)
        text_plot, plane = self.text_plot, self.map.plane
        hidden, shown = (text_plot, plane) if picture is None else (plane, text_plot)
        hidden.hide()  # First, or the two would share the stage and be laid out twice.
        self._fit_side()
        shown.show()
        if picture is None:
            self._draw_map()
        else:
            self.text_plot.show_picture(picture)
            self.text_plot.setAccessibleDescription(frame.caption.text)
        if _has_side(frame):
            self.list.show_picture(_list(frame))
            self.query.show_text(frame.story.settings.query)

    def animate(self, before: DocumentsFrame, progress: float) -> None:
        if _picture(self.frame) is None:
            self._draw_map(progress, spread=1 if _picture(before) is None else progress)
        else:
            self.text_plot.fade_from(_picture(before), progress)
        if _has_side(self.frame):
            self.list.fade_from(_list(before) if _has_side(before) else None, progress)

    def delete_selection(self) -> None:
        self.set_look(**_NOTHING)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw(self.frame)

    def _draw_map(self, progress: float = 1, spread: float = 1) -> None:
        is_narrow = self.width() < self.theme.px(_NARROW)
        self.map.show_plot(map_plot(self.frame, is_narrow, progress, spread))

    def _fit_side(self) -> None:
        px = self.theme.px
        self._side.setVisible(_has_side(self.frame) and self.width() >= px(_LEAST_WIDTH))
        self._side.setFixedWidth(min(max(round(self.width() * 0.33), px(220)), px(420)))

    def _select(self, selects: Mapping[str, Any]) -> None:
        """A second click on the same thing, or one on the background, clears the selection."""
        look = self.frame.look
        if all(getattr(look, name) == value for name, value in selects.items()):
            self.set_look(**(dict.fromkeys(selects) or _NOTHING))
        else:
            self.set_look(**selects)

    def _scroll(self, text_plot: TextPlot, notches: int) -> None:
        if text_plot is self.text_plot and self.frame.step is Phase.TOPICS:
            last = len(self.frame.story.analysis.shares) - 1
            shown = [target.selects["topic"] for target in text_plot.targets]
            topic = min(max(shown) + 1, last) if notches > 0 else max(min(shown) - 1, 0)
            self.set_look(topic=topic)
        elif text_plot is self.list or isinstance(self.frame.step, Phase):
            self.send(lambda scene: _scrolled(scene, notches))

    def _click_map(self, pointer: Pointer) -> None:
        if (word := self.map.word_at(pointer)) is not None:
            self._ask(word)
        elif (document := self.map.document_at(pointer)) is not None:
            self._select({"row": int(self.frame.story.corpus.rows[document])})
        else:
            self._select({})

    def _ask(self, query: str, finished: bool = True) -> None:
        is_grid = self.frame.story.is_grid

        def change(scene: Scene) -> Scene:
            scene = scene.with_settings(query=query).with_look(**_NOTHING)
            return scene if is_grid else scene.at(int(Phase.QUERY))

        self.send(change, finished)


def _scrolled(scene: Scene, notches: int) -> Scene:
    return scene.with_look(page=scene.look.values()["page"] + notches)


def _has_side(frame: DocumentsFrame) -> bool:
    return isinstance(frame.step, Iteration) or frame.step >= Phase.MAP


def _list(frame: DocumentsFrame) -> Picture:
    entries = listing(frame.story, frame.step, frame.look)
    return list_picture(entries, frame.look.row, is_large=frame.step is Phase.TEXTS)


def _picture(frame: DocumentsFrame) -> Picture | None:
    """None for the steps that show the map."""
    step, look = frame.step, frame.look
    if isinstance(step, Iteration):
        paint = paint_grid
    elif step >= Phase.MAP:
        return None
    elif step is Phase.TEXTS:
        return _list(frame)
    else:
        paint = {Phase.FACTORS: paint_factors, Phase.TOPICS: paint_topics}.get(step, paint_matrix)
    key = (frame.story, step, look.row, look.word, look.topic, look.page)
    return Picture(key, partial(paint, frame))


VIEW = DocumentsView
