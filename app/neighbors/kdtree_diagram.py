"""The tree diagram of a kd-tree step."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from mlsteps.core.arrays import Floats
from mlsteps.core.language import _
from mlsteps.core.neighbors.kdtree import Spot
from mlsteps.core.neighbors.kdtree_captions import points
from mlsteps.core.neighbors.kdtree_diagram import Diagram, Entry
from mlsteps.core.neighbors.kdtree_steps import Step
from mlsteps.core.neighbors.kdtree_story import KDTreeFrame
from mlsteps.core.notation import count

from ..plots.markers import Marker, marker_stamp
from ..plots.plane import Plane
from ..plots.sketch import Sketch
from ..plots.stamps import Stamp
from ..theme import BOLD, MEDIUM, Theme, faded, mix
from .kdtree_colors import axis_marker, best_color

_FEWEST_ROWS = 4
_TEXT, _PILL = 14, 13  # The size of a node's text, and half its height.
_MOST_KEYED = 6


class TreeDiagram:
    """Nodes show their coordinates where there is room, and are markers where there is not."""

    frame: KDTreeFrame

    def __init__(self, theme: Theme) -> None:
        self.plane = Plane(theme, _("Tree diagram"), zooms=False, equal=False, grid=False)
        self.lit = self.plane.add_layer(Sketch, height=1)  #: The node under the pointer.
        self.entries: dict[int, Entry] = {}  #: By slot.
        self.texts: dict[int, str] = {}  #: By the point's index, where there is room for any.
        self._theme = theme
        self._diagram: Diagram | None = None
        self._room = 0.0  # In pixels, for each node of a row.
        self.plane.moved.connect(self._draw_nodes)

    def draw(self, frame: KDTreeFrame, diagram: Diagram) -> None:
        self.frame, self._diagram = frame, None
        self.entries = {entry.spot.slot: entry for entry in diagram.entries}
        rows = max(diagram.rows, _FEWEST_ROWS)
        self.plane.show_area([(-0.03, 0.35 - rows), (1.03, 0.05 + rows / 14)], padding=0)
        self._diagram = diagram
        self._draw_nodes()

    def animate(self, before: KDTreeFrame, progress: float) -> None:
        self._draw_nodes(before.step if progress < 1 else None, progress)

    def place(self, slot: int) -> Floats:
        return np.array([self.entries[slot].x, -self.entries[slot].row], dtype=float)

    def spot_at(self, place: Floats) -> Spot | None:
        if not self.entries:
            return None
        to_pixels = self.plane.shown.to_pixels
        gaps = np.hypot(*(to_pixels(list(map(self.place, self.entries))) - to_pixels(place)).T)
        is_near = gaps.min() <= self._theme.px(28)
        return list(self.entries.values())[gaps.argmin()].spot if is_near else None

    def light(self, spot: Spot | None) -> None:
        self.lit.clear()
        if spot is not None and spot.slot in self.entries:
            self._ring(self.lit, self.place(spot.slot), spot.slot, self._theme.accent)
            if not self.texts and self.entries[spot.slot].state != "waiting":
                name = self.frame.story.name(spot.node)
                self.lit.label(self.place(spot.slot), name, gap=10, size=13)

    def _draw_nodes(self, before: Step | None = None, progress: float = 1.0) -> None:
        if self._diagram is None:
            return
        for sketch in (self.plane.under, self.plane.over, self.lit):
            sketch.clear()
        self._room = self._diagram.room * self.plane.shown.scale[0]
        self.texts = self._fitting_texts()
        columns = self.frame.story.columns[:_MOST_KEYED]
        key = [(axis_marker(self._theme, axis), name) for axis, name in enumerate(columns)]
        self.plane.legend.show_entries(() if self.texts else key)
        self._draw_edges(self._diagram)
        stamps: list[tuple[Stamp, int]] = []
        for slot, entry in self.entries.items():
            stamps += [(stamp, slot) for stamp in self._stamps(entry)]
            self._annotate(entry)
        places = np.reshape([self.place(slot) for _stamp, slot in stamps], (-1, 2))
        self.plane.under.add(partial(self._put, [stamp for stamp, _slot in stamps], places))
        self._draw_focus(before, progress)

    @property
    def _names_axes(self) -> bool:
        """Whether there is room under each node for its axis."""
        return bool(self.texts) and -self.plane.shown.scale[1] > self._theme.px(66)

    def _put(self, stamps: list[Stamp], places: Floats, painter: QPainter) -> None:
        for stamp, pixel in zip(stamps, self.plane.shown.to_pixels(places), strict=True):
            stamp.put(painter, pixel[None])

    def _fitting_texts(self) -> dict[int, str]:
        """Coordinates if all of them fit, or else rows, or else nothing."""
        assert self._diagram is not None
        story, task, px = self.frame.story, self.frame.step.task, self._theme.px
        if self._diagram.is_folded or -self.plane.shown.scale[1] < px(2 * _PILL + 4):
            return {}
        tree = max(task.before, task.after, key=lambda each: each.size)
        nodes = [spot.node for spot in tree.breadth_first()]
        for naming in (story.name, lambda node: str(story.row_of(node.index) + 1)):
            if 2 * self._half_width(max(map(naming, nodes), key=len)) + px(4) <= self._room:
                return {node.index: naming(node) for node in nodes}
        return {}

    def _half_width(self, text: str) -> float:
        width = QFontMetricsF(self._theme.font(_TEXT, BOLD)).horizontalAdvance(text)
        return max(width / 2 + self._theme.px(7), self._theme.px(_PILL))

    def _draw_edges(self, diagram: Diagram) -> None:
        theme, groups = self._theme, dict[tuple[str, float, bool], list[Floats]]()
        for slot, entry in self.entries.items():
            if entry.parent is not None:
                color, width = (
                    (theme.border, 1.0) if entry.state == "pruned" else (theme.faint, 1.5)
                )
                if slot in diagram.path:
                    color, width = theme.ink, 2.5
                is_loose = entry.state == "waiting" or entry.parent != slot // 2
                pair = np.array([self.place(entry.parent), self.place(slot)])
                groups.setdefault((color, width, is_loose), []).append(pair)
        for (color, width, is_loose), pairs in groups.items():
            starts, ends = np.swapaxes(pairs, 0, 1)
            self.plane.under.segments(starts, ends, color, width, "dashed" if is_loose else "solid")

    def _stamps(self, entry: Entry) -> list[Stamp]:
        theme, node, state = self._theme, entry.spot.node, entry.state
        marker = axis_marker(theme, node.axis) if node.size > 1 else Marker(theme.muted)
        color = {"pruned": theme.border, "best": best_color(theme), "waiting": theme.faint}.get(
            state, marker.color
        )
        text = self._text_of(entry)
        if text:
            is_filled = state in ("visited", "best")
            half = self._half_width(text)
            looks = (theme, text, half, color, is_filled, state)
            return [Stamp(_paint_pill, looks, (half + 3, theme.px(_PILL) + 3))]
        size = round(min(self._room * 0.62, theme.px(15)))
        shape = "o" if state == "waiting" else marker.shape
        stamps = [marker_stamp(theme, Marker(color, shape, state in ("visited", "best")), size)]
        if entry.folded:
            height = round(min(-self.plane.shown.scale[1] * 0.5, theme.px(34)))
            half, fill = (
                round(self._room * 0.4),
                faded(theme.faint, 0.15 if state == "pruned" else 0.4),
            )
            stamps.insert(0, Stamp(_paint_fold, (half, height, fill), (half + 1, height + 1)))
        return stamps

    def _text_of(self, entry: Entry) -> str:
        """A waiting cell shows its number of points."""
        if entry.state != "waiting":
            return self.texts.get(entry.spot.node.index, "")
        size = entry.spot.node.size
        room = self._room if self.texts else self.plane.shown.scale[0] / 2**entry.row
        texts = (points(size), count(size), _short(size))
        return next((each for each in texts if 2 * self._half_width(each) <= room), "")

    def _annotate(self, entry: Entry) -> None:
        theme, node, sketch = self._theme, entry.spot.node, self.plane.over
        place, below = self.place(entry.spot.slot), [(0, -1)]
        color = theme.faint if entry.state == "pruned" else theme.muted
        if entry.folded:
            gap = min(-self.plane.shown.scale[1] * 0.5 / theme.scale, 34)
            text = _short(entry.folded)
            sketch.label(
                place, text, color, sides=below, gap=gap, size=11, bold=False, backed=False
            )
        elif self._names_axes and node.size > 1 and entry.state not in ("waiting", "pruned"):
            text, color = self.frame.story.columns[node.axis], axis_marker(theme, node.axis).color
            sketch.label(place, text, color, sides=below, gap=_PILL + 6)

    def _draw_focus(self, before: Step | None, progress: float) -> None:
        step, sketch, theme = self.frame.step, self.plane.over, self._theme
        selected = self.frame.story.picture(self.frame).selected
        if selected is not None and selected.slot in self.entries:
            self._ring(sketch, self.place(selected.slot), selected.slot, theme.accent)
        if step.hole is not None and step.hole.slot in self.entries:
            self._ring(sketch, self.place(step.hole.slot), step.hole.slot, theme.warning)
        if step.kind == "replace" and step.other and step.other.slot in self.entries:
            self._ring(sketch, self.place(step.other.slot), step.other.slot, theme.warning)
        if step.spot is not None and step.spot.slot in self.entries:
            place = self.place(step.spot.slot)
            if before and before.spot and before.spot.slot in self.entries:
                place += (self.place(before.spot.slot) - place) * (1 - progress)
            self._ring(sketch, place, step.spot.slot, theme.ink)

    def _ring(self, sketch: Sketch, place: Floats, slot: int, color: str) -> None:
        px, text = self._theme.px, self._text_of(self.entries[slot])
        height = px(_PILL + 4) if text else px(12)
        width = self._half_width(text) + px(4) if text else height
        stamp = Stamp(_paint_ring, (width, height, color, px(2)), (width + px(2), height + px(2)))
        sketch.add(partial(self._put, [stamp], place[None]))


def _short(amount: int) -> str:
    return (
        str(amount) if amount < 1000 else _("{thousands}k").format(thousands=round(amount / 1000))
    )


def _paint_pill(
    painter: QPainter, theme: Theme, text: str, half: float, color: str, is_filled: bool, state: str
) -> None:
    height = theme.px(_PILL)
    box, pen = QRectF(-half, -height, 2 * half, 2 * height), QPen(QColor(color), 2 * theme.scale)
    fill, ink = theme.disk_colors(color) if is_filled else (theme.background, theme.ink)
    if state == "waiting":
        pen, ink = QPen(QColor(color), theme.scale, Qt.PenStyle.DashLine), theme.muted
    elif state == "pruned":
        fill, ink = mix(theme.background, theme.faint, 0.2), theme.faint
        pen = QPen(QColor(fill))
    painter.setPen(pen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, height, height)
    painter.setFont(theme.font(_TEXT, MEDIUM if state in ("waiting", "pruned") else BOLD))
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _paint_fold(painter: QPainter, half: int, height: int, fill: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawPolygon([QPointF(), QPointF(-half, height), QPointF(half, height)])


def _paint_ring(painter: QPainter, width: float, height: float, color: str, line: int) -> None:
    painter.setPen(QPen(QColor(color), line))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(-width, -height, 2 * width, 2 * height), height, height)
