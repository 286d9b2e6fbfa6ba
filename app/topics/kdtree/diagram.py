"""The tree diagram of a kd-tree step."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from mlsteps.core.numerics import Floats
from mlsteps.core.text import _, count, counted, shortened, translated
from mlsteps.core.topics.kdtree.diagram import Diagram, Entry, axis_color, axis_marker
from mlsteps.core.topics.kdtree.steps import Step
from mlsteps.core.topics.kdtree.story import KDTreeFrame
from mlsteps.core.topics.kdtree.tree import Location

from ...plots.markers import marker_sprite
from ...plots.plane import Plane
from ...plots.sketch import Sketch
from ...plots.sprites import Sprite
from ...theme import Theme
from .nodes import PILL, fold, half_width, pill, ring, short

_FEWEST_ROWS = 4
_MOST_IN_LEGEND = 6
_SHORT_NAMES = (10, 7, 4)  # The lengths that a name is cut to, until it fits.


class TreeDiagram:
    """Nodes show their names where there is room, and are markers where there is not."""

    frame: KDTreeFrame

    def __init__(self, theme: Theme) -> None:
        self.plane = Plane(theme, _("Tree diagram"), zooms=False, equal=False, grid=False)
        self.highlighted = self.plane.add_layer(Sketch, height=1)  #: The node under the pointer.
        self.texts: dict[int, str] = {}  #: By the point's index, where there is room for any.
        self._theme = theme
        self._diagram = Diagram({}, 0, [], frozenset(), False)
        self.plane.over.obstacles = self._pill_boxes
        self.plane.legend.points_under = self._top_nodes_under
        self.plane.moved.connect(self._draw_nodes)

    @property
    def entries(self) -> dict[int, Entry]:
        return self._diagram.entries

    def draw(self, frame: KDTreeFrame, diagram: Diagram) -> None:
        self.frame, self._diagram = frame, diagram
        rows = max(diagram.rows, _FEWEST_ROWS)
        bottom = (0.0 if diagram.is_folded else 0.35) - rows
        margin = 0.085 if diagram.spacing > 0.1 else 0.045  # Few nodes are wide ones.
        self.plane.show_area([(-margin, bottom), (1 + margin, 0.05 + rows / 14)], padding=0)
        self._draw_nodes()

    def animate(self, before: KDTreeFrame, progress: float) -> None:
        self._draw_nodes(before.step if progress < 1 else None, progress)

    def place(self, slot: int) -> Floats:
        return np.array(self.entries[slot].place)

    def location_at(self, place: Floats) -> Location | None:
        if not self.entries:
            return None
        to_pixels = self.plane.shown.to_pixels
        gaps = np.hypot(*(to_pixels(list(map(self.place, self.entries))) - to_pixels(place)).T)
        is_near = gaps.min() <= self._theme.px(28)
        return list(self.entries.values())[gaps.argmin()].location if is_near else None

    def highlight(self, location: Location | None) -> None:
        self.highlighted.clear()
        if location is not None and location.slot in self.entries:
            self._ring(self.highlighted, location, self._theme.accent)
            if not self.texts and self.entries[location.slot].state != "waiting":
                name = self.frame.story.name(self.frame.step.tree, location.node.index)
                self.highlighted.label(self.place(location.slot), name, gap=10, size=13)

    def _draw_nodes(self, before: Step | None = None, progress: float = 1.0) -> None:
        if not hasattr(self, "frame"):
            return
        for sketch in (self.plane.under, self.plane.over, self.highlighted):
            sketch.clear()
        self.texts = self._fitting_texts()
        columns = self.frame.story.columns[:_MOST_IN_LEGEND]
        key = [(axis_marker(axis), translated(name)) for axis, name in enumerate(columns)]
        self.plane.legend.show_entries(() if self.texts else key)
        for edges in self._diagram.edges():
            self.plane.under.add_mark(edges)
        alike: dict[tuple[Sprite, ...], list[tuple[float, float]]] = {}
        for entry in self.entries.values():
            alike.setdefault(self._sprites(entry), []).append(entry.place)
        for sprites, places in alike.items():
            for sprite in sprites:
                _put(self.plane.under, sprite, places)
        if self.texts:
            self._name_axes()
        self._draw_rings(before, progress)

    def _fitting_texts(self) -> dict[int, str]:
        """Coordinates if they all fit, or else names as far as they fit, or else nothing."""
        story, tree, px = self.frame.story, self.frame.step.task.larger_tree, self._theme.px
        if self._diagram.is_folded or -self.plane.shown.scale[1] < px(2 * PILL + 4):
            return {}
        rows = {location.node.index: location.depth for location in tree.breadth_first()}

        def fits(text: str, index: int) -> bool:
            return 2 * half_width(self._theme, text) + px(4) <= self._spacing_in(rows[index])

        def name(index: int) -> str:
            texts = (shortened(story.label(tree, index), most) for most in _SHORT_NAMES)
            return next((text for text in texts if fits(text, index)), "")

        if story.goes_by_places and all(fits(story.name(tree, at), at) for at in rows):
            return {index: story.name(tree, index) for index in rows}
        names = {index: name(index) for index in rows}
        return names if all(names.values()) else {}

    def _sprites(self, entry: Entry) -> tuple[Sprite, ...]:
        theme, state = self._theme, entry.state
        if text := self._text_of(entry):
            return (pill(theme, text, theme.resolve(entry.marker.color), state),)
        size = round(min(self._spacing_in(entry.row) * 0.62, theme.px(15)))
        marker = marker_sprite(theme, entry.marker, size)
        if not entry.folded:
            return (marker,)
        height = round(min(-self.plane.shown.scale[1] * 0.45, theme.px(30)))
        return fold(theme, short(entry.folded), round(self._spacing), height, state), marker

    @property
    def _spacing(self) -> float:
        """In pixels, for each node of the fullest row."""
        return self._diagram.spacing * self.plane.shown.scale[0]

    def _spacing_in(self, row: int) -> float:
        return self._diagram.spacings[row] * self.plane.shown.scale[0]

    def _text_of(self, entry: Entry) -> str:
        """A waiting cell shows its number of points."""
        if entry.state != "waiting":
            return self.texts.get(entry.location.node.index, "")
        size = entry.location.node.size
        room = self._spacing_in(entry.row)
        points = counted("{count} point", "{count} points", size)
        texts = (points, count(size), short(size))
        return next((each for each in texts if 2 * half_width(self._theme, each) <= room), "")

    def _name_axes(self) -> None:
        """Under each node, or beside it where the rows are close."""
        theme, has_room = self._theme, -self.plane.shown.scale[1] > self._theme.px(66)
        for entry in self.entries.values():
            node, slot = entry.location
            if node.size > 1 and entry.state not in ("waiting", "pruned"):
                text = translated(self.frame.story.columns[node.axis])
                color = axis_color(node.axis)
                beside = half_width(theme, self._text_of(entry)) / theme.scale + 4
                sides, gap = ([(0, -1)], PILL + 6) if has_room else ([(1, 0), (-1, 0)], beside)
                self.plane.over.label(self.place(slot), text, color, sides=sides, gap=gap)

    def _pill_boxes(self) -> list[QRectF]:
        named = [entry for entry in self.entries.values() if self.texts]
        middles = self.plane.shown.to_pixels(np.reshape([each.place for each in named], (-1, 2)))
        halves = (half_width(self._theme, self._text_of(entry)) for entry in named)
        height = self._theme.px(PILL)
        return [
            QRectF(x - half, y - height, 2 * half, 2 * height)
            for (x, y), half in zip(middles.tolist(), halves, strict=True)
        ]

    def _top_nodes_under(self, box: QRectF) -> int:
        """How many nodes of a full tree's first levels a box covers, built or not."""
        places = [((at + 0.5) / 2**row, -row) for row in range(5) for at in range(2**row)]
        padded = box.adjusted(-8, -8, 8, 8)
        return sum(padded.contains(x, y) for x, y in self.plane.shown.to_pixels(places).tolist())

    def _draw_rings(self, before: Step | None, progress: float) -> None:
        step, sketch, theme = self.frame.step, self.plane.over, self._theme
        self._ring(sketch, self.frame.story.drawing(self.frame).selected, theme.accent)
        self._ring(sketch, step.hole, theme.warning)
        if step.kind == "replace":
            self._ring(sketch, step.other, theme.warning)
        self._ring(sketch, step.location, theme.ink, before.location if before else None, progress)

    def _ring(
        self,
        sketch: Sketch,
        at: Location | None,
        color: str,
        start: Location | None = None,
        progress: float = 1,
    ) -> None:
        """Around a node, if it is shown. It has come `progress` of the way from `start`."""
        if at is None or at.slot not in self.entries:
            return
        place = self.place(at.slot)
        if start is not None and start.slot in self.entries:
            place += (self.place(start.slot) - place) * (1 - progress)
        sprite = ring(self._theme, self._text_of(self.entries[at.slot]), color)
        _put(sketch, sprite, [place])


def _put(sketch: Sketch, sprite: Sprite, places: ArrayLike) -> None:
    sketch.add(lambda painter: sprite.put(painter, sketch.viewport.to_pixels(places)))
