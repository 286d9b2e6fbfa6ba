"""One map of the rows, with the true neighbors of the clicked point."""

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.blocks import WORKED_ROWS
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import shortened, significant
from mlsteps.core.topics.tsne.maps import Map
from mlsteps.core.topics.tsne.story import TSNEFrame

from ...guarding import GuardedEvents
from ...plots.class_tags import ClassTags, show_map
from ...plots.markers import Marker
from ...plots.plane import Plane
from ...plots.points import Points
from ...plots.row_marks import ring_point
from ...plots.sketch import facing
from ...shell.widgets import OneLine, column
from ...theme import Theme, faded, mix

_WHOLE = ((-1, -1), (1, 1))
_MOST_NAMED = 400
_MOST_NAMED_NEIGHBORS = 15
_CROWDED = 20
_NARROW = 300  # A label that is too wide for the map would be left out.
_LONGEST = 24  # Of a name.
_BESIDE = ((1, 0), (-1, 0), (0, 1), (0, -1))


class MapPlot(GuardedEvents, QWidget):
    def __init__(self, theme: Theme, name: str, is_main: bool) -> None:
        super().__init__()
        self.theme, self._is_main = theme, is_main
        self.title = OneLine("heading")
        self.plane = Plane(theme, name, zooms=is_main, grid=False)
        self.neighbors = self.plane.add_layer(Points)
        self.tags = self.plane.add_layer(ClassTags, height=1)
        self.plane.over.obstacles = self.tags.boxes
        self.setLayout(
            column(self.title, self.plane, spacing=theme.px(2), margins=(theme.px(8), 0, 0, 0))
        )
        self._drawn: object = None
        self.plane.moved.connect(self._follow_view)

    def draw(self, frame: TSNEFrame, shown: Map, title: str) -> None:
        self.frame, self.shown = frame, shown
        if self._drawn != (state := (frame.story, shown, frame.look.row)):
            self._drawn = None  # So that a change of the view does not mark up the old points.
        self.title.setText(title)
        if self._is_main:
            self.plane.show_area(_WHOLE, "map", frame.look.zoom, padding=0.06)
        else:
            self.plane.show_area(shown.corners, shown, padding=0.09)
        if self._drawn is None:
            self.show_at(shown.xy)
            self._drawn = state

    def show_at(self, xy: Floats) -> None:
        """Draw the points at `xy`: where they belong, or on their way there."""
        story, plane, self._xy, self._drawn = self.frame.story, self.plane, xy, None
        classes, chosen = story.features.classes, story.chosen(self.frame.look)
        has_legend = self._is_main and not self.shown.class_places
        show_map(plane, xy, classes, has_legend)
        self.neighbors.clear()
        if chosen is not None:
            markers, codes = plane.points.markers, plane.points.codes
            pale = [Marker(mix(m.color, self.theme.background, 0.55), m.shape) for m in markers]
            plane.points.show_points(xy, pale, codes)
            others = np.append(story.true_neighbors(chosen), chosen)
            stressed = [Marker(each.color, each.shape, emphasized=True) for each in markers]
            self.neighbors.show_points(
                xy[others], stressed, codes[others], np.full(len(others), 0.7)
            )
        self._draw_marks()

    @property
    def _names_points(self) -> bool:
        story = self.frame.story
        return story.names is not None and len(story.names) <= _MOST_NAMED

    def _follow_view(self) -> None:
        if self._drawn is not None:
            self._draw_marks()

    def _draw_marks(self) -> None:
        story, plane, xy = self.frame.story, self.plane, self._xy
        chosen, has_arrived = story.chosen(self.frame.look), xy is self.shown.xy
        plane.under.clear()
        plane.over.clear()
        plane.under.add(self._draw_frame)
        places = self.shown.class_places if has_arrived and chosen is None else {}
        self.tags.show_tags(story.features.classes, places, 17 if self._is_main else 13)
        if self._is_main and has_arrived:
            self._draw_ruler()
        if chosen is not None:
            self._draw_neighbors(chosen)
        if has_arrived and (self._names_points or len(xy) <= WORKED_ROWS):
            self._name_points(chosen)

    def _draw_frame(self, painter: QPainter) -> None:
        """A map has no axes, since its directions mean nothing."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(self.plane.under.pen(self.theme.rule, 1))
        painter.drawRect(self.plane.shown.rect.adjusted(0, 0, -1, -1))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _draw_neighbors(self, chosen: int) -> None:
        story, sketch, xy = self.frame.story, self.plane.over, self._xy
        others = story.true_neighbors(chosen)
        lines = sketch if self.plane.points.is_dense else self.plane.under
        lines.segments(xy[chosen], xy[others], faded(self.theme.ink, 0.45))
        ring_point(self.plane, xy[chosen])
        near = int((self.shown.ranks_from(chosen)[others] <= len(others)).sum())
        text = _("{name}: {near} of {count} neighbors kept")
        if self.plane.width() < self.theme.px(_NARROW):
            text = _("{near} of {count} kept")
        text = text.format(
            name=shortened(story.name_of(chosen), _LONGEST), near=near, count=len(others)
        )
        corner, size = self.plane.shown.corners[0], 15 if self._is_main else 13
        sketch.label(corner, text, sides=[(1, 1)], gap=4, size=size)

    def _name_points(self, chosen: int | None) -> None:
        """As many as have room, the clicked one and its neighbors first."""
        story, theme = self.frame.story, self.theme
        order = np.arange(len(self._xy))
        if len(order) > WORKED_ROWS:
            if chosen is not None:
                order = np.append(chosen, story.true_neighbors(chosen)[:_MOST_NAMED_NEIGHBORS])
            elif not self._is_main:
                return
            # Of points that lie close together, only the first could find room.
            cells = np.floor(self.plane.shown.to_pixels(self._xy[order]) / theme.px(_CROWDED))
            order = order[np.sort(np.unique(cells[:, 0] + 1j * cells[:, 1], return_index=True)[1])]
        are_few = len(self._xy) <= WORKED_ROWS
        for position in order.tolist():
            name = story.names[position] if story.names else story.features.rows[position] + 1
            self.plane.over.label(
                self._xy[position],
                shortened(str(name), _LONGEST),
                theme.ink,
                sides=facing(self._outward(position)) if are_few else _BESIDE,
                gap=12 if position == chosen else 7 if are_few else 4,
                size=13,
                bold=position == chosen,
            )

    def _outward(self, position: int) -> Floats:
        """Away from the points nearby, which a name would cover or seem to belong to."""
        offsets = self._xy[position] - self._xy
        return np.asarray(1 / (np.square(offsets).sum(axis=1) + 1e-9) @ offsets)

    def _draw_ruler(self) -> None:
        """The map is drawn at one size however wide it is, so a bar shows its scale."""
        shown, px = self.plane.shown, self.theme.px
        (_left, bottom), (right, _top) = shown.corners
        zoom = min(float(np.ptp(shown.corners, axis=0).min()) / 2, 1.0)
        length = self.shown.ruler(zoom)
        end = np.array([right, bottom]) + np.divide((-px(8), -px(8)), shown.scale)
        start = end - (length / self.shown.unit, 0)
        self.plane.over.line([start, end], self.theme.muted, 2)
        text, muted = significant(length, 1), self.theme.muted
        self.plane.over.label(end, text, muted, sides=[(-1, 1)], gap=2, size=13, bold=False)
