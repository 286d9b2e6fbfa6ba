"""Classifying by neighbors on the stage: the classes, the query, and who votes."""

import numpy as np

from mlsteps.core import Scene
from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.blocks import WORKED_ROWS
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import number
from mlsteps.core.topics.kdtree.lengths import length
from mlsteps.core.topics.knn.story import KNNFrame, Step

from ...plots.axes import axes_of
from ...plots.groups import show_groups
from ...plots.markers import marker
from ...plots.plane import Drag, Plane, Pointer
from ...plots.row_marks import number_points, ring_point
from ...plots.sketch import Sketch
from ...shell.frame_widget import Context
from ...shell.view import View
from ...shell.widgets import column
from ...theme import faded
from ..kdtree.query_marks import Clutter, draw_ball, label_spoke, query_handle
from .panel import KNNPanel
from .regions import RegionsLayer

_MOST_SPOKES = 400
_MOST_NUMBERED = 7


class KNNView(View[KNNFrame]):
    panel_type = KNNPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.plane = self.adopt(Plane(self.theme, _("Points by class, and the query")))
        self.regions = RegionsLayer(self, self.plane)
        self._clutter = Clutter(self.plane)
        self._spokes = self.plane.add_layer(Sketch)
        self._spokes.stackBefore(self.plane.points)
        self._size = self.plane.size()
        self.plane.moved.connect(self._follow_size)
        self.plane.dragged.connect(self._drag)
        self.plane.clicked.connect(self._select)
        self.plane.double_clicked.connect(lambda pointer: self._move(pointer.at, Step.QUERY))
        self.setLayout(column(self.plane))

    def hint(self) -> str:
        return _("Drag the query  ·  double-click to put it elsewhere")

    def draw(self, frame: KNNFrame) -> None:
        story, plane, shown = frame.story, self.plane, frame.story.shown(frame.look)
        plane.set_axes(*axes_of(shown))
        in_view = np.vstack([shown.corners, shown.project(story.position)])
        padding = 0.16 if len(shown.xy) <= WORKED_ROWS else 0.07  # For the circle and the labels.
        plane.show_area(in_view, shown, frame.look.zoom, padding)
        names, codes = story.classes
        stressed = story.is_neighbor if frame.step >= Step.NEAREST else None
        show_groups(plane, shown.xy, codes, len(names), stressed)
        plane.legend.show_entries([(marker(self.theme, at), name) for at, name in enumerate(names)])
        self.regions.draw(frame)
        self._draw_query(1.0)

    def animate(self, before: KNNFrame, progress: float) -> None:
        self._draw_query(progress if before.step < self.frame.step else 1.0)

    def _follow_size(self) -> None:
        """A zoom needs no more than this, since it comes back as a new frame once it rests."""
        if self._size != self.plane.size() and hasattr(self, "frame"):
            self._size = self.plane.size()
            self.regions.draw(self.frame)

    def _draw_query(self, progress: float) -> None:
        story, step, plane, theme = self.frame.story, self.frame.step, self.plane, self.theme
        shown = story.shown(self.frame.look)
        here = shown.project(story.position)
        self._spokes.clear()
        self._clutter.clear()
        plane.over.clear()
        sketch = plane.over if plane.points.is_dense else self._spokes
        has_class = step is Step.VOTE and progress > 0.5
        color = theme.color(story.vote.winner) if has_class else theme.muted
        plane.handles.show_handles(
            [query_handle(here, color, "q" if has_class else "?", len(shown.xy))]
        )
        if has_class:
            plane.over.label(here, story.prediction, color, gap=16, size=16)
        if (selected := story.features.point_of(self.frame.look.row)) is not None:
            plane.over.line([here, shown.xy[selected]], theme.ink, 2.2, "dotted")
            ring_point(plane, shown.xy[selected])
            plane.over.label(shown.xy[selected], length(story.distances[selected]), gap=10)
        if step is Step.DISTANCES:
            ends = shown.xy[:: len(shown.xy) // _MOST_SPOKES + 1]
            sketch.segments(here, here + (ends - here) * progress, faded(theme.faint, 0.45))
            if len(shown.xy) <= WORKED_ROWS and progress == 1:
                for end, gap in zip(ends, story.distances.tolist(), strict=True):
                    label_spoke(self.plane, here, end, length(gap), theme.muted)
        elif step >= Step.NEAREST:
            self._draw_neighbors(sketch, here, progress)
        number_points(plane, story.features, shown.xy, self.frame.look.row)

    def _draw_neighbors(self, sketch: Sketch, here: Floats, progress: float) -> None:
        story, theme, has_voted = self.frame.story, self.theme, self.frame.step is Step.VOTE
        shown, vote = story.shown(self.frame.look), story.vote
        if shown.shows_everything:
            radius = vote.neighbors[-1].distance * (1 if has_voted else 2.5 - 1.5 * progress)
            self._clutter.add(
                draw_ball(sketch, shown, here, radius, theme.muted, story.settings.power)
            )
        ends, shares = shown.xy[story.indices], vote.weights / vote.weights.max()
        widest = 3.0 if len(ends) <= WORKED_ROWS else 1.0
        for end, code, share, neighbor, weight in zip(
            ends, vote.classes.tolist(), shares, vote.neighbors, vote.weights, strict=True
        ):
            color = theme.color(code) if has_voted else theme.muted
            width = 1 + (widest - 1) * (share * progress if has_voted else 0.25)
            sketch.line([here, end], color, width)
            is_weighed = has_voted and story.settings.weighted
            if len(ends) <= _MOST_NUMBERED and (is_weighed or not has_voted):
                text = number(weight) if is_weighed else length(neighbor.distance)
                label_spoke(self.plane, here, end, text, color)

    def _drag(self, drag: Drag) -> None:
        self._move(drag.at, Step.VOTE, drag.finished)

    def _move(self, place: Floats, step: Step, finished: bool = True) -> None:
        story = self.settled.story
        query = story.query_shown_at(story.shown(self.settled.look), place)

        def change(scene: Scene) -> Scene:
            return scene.with_settings(query=query).at(step.value)

        self.send(change, finished)

    def _select(self, pointer: Pointer) -> None:
        position = None if pointer.key else self.plane.points.point_at(pointer.at)
        self.set_look(row=self.frame.story.features.row_of(position))
