"""The points of one PCA step and what is kept of them: on a plane, or in a 3-D cloud."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import count
from mlsteps.core.topics.pca.algorithm import Phase
from mlsteps.core.topics.pca.layouts import Picture
from mlsteps.core.topics.pca.story import PCAFrame
from mlsteps.core.topics.pca.transitions import between

from ...plots.axes import Axis
from ...plots.cloud import Cloud
from ...plots.handles import Handle
from ...plots.markers import Marker
from ...plots.matrix import HeatLayer
from ...plots.plane import Plane
from ...plots.points import Points
from ...plots.row_marks import number_points, ring_point
from ...plots.viewport import Viewport, around
from ...theme import Theme, mix
from .line import OwnLine
from .marks import Marks, flat, line_through
from .point_editing import footnote, point_handle, show_by_class, softened
from .tables import covariance_heat

_MOST_RESIDUALS = 400
_PADDING = 0.07


class PCAPlot:
    frame: PCAFrame
    picture: Picture

    def __init__(self, theme: Theme, is_cloud: bool) -> None:
        self.theme = theme
        self.cloud = Cloud(theme, _("The points in three dimensions")) if is_cloud else None
        self.plane = self.cloud or Plane(theme, _("The points and their components"))
        self.projected = self.cloud.add_points() if self.cloud else self.plane.add_layer(Points)
        self.inset = self.plane.add_layer(HeatLayer, height=1)
        self._drawn: tuple[Picture, float] | None = None
        self.plane.moved.connect(self._draw_marks)

    def draw(self, frame: PCAFrame) -> None:
        story, look, plane = frame.story, frame.look, self.plane
        self.frame, self._drawn = frame, None
        picture = self.picture = story.picture(frame)
        zoom = look.zoom if look.zoomed_on.startswith(self.space) else None
        if self.cloud:
            self.cloud.show_box(picture.corners, picture.titles, look.camera, zoom, picture.equal)
        else:
            plane.equal = picture.equal
            axes = [*map(Axis, picture.titles), None]
            plane.set_axes(axes[0], axes[1])
            subject = (self.space, story.columns, story.data.rows)
            plane.show_area(picture.corners, subject, zoom, _PADDING)
        if frame.step.phase == Phase.COVARIANCE and len(story.columns) <= 2:
            is_rising = story.covariance[0, -1] >= 0  # The card keeps out of its way.
            self.inset.show_heat(covariance_heat(frame), "bottom" if is_rising else "top")
        else:
            self.inset.show_heat(None)
        self._show(picture, 1)

    def animate(self, before: PCAFrame, progress: float) -> None:
        earlier = self.frame.story.pictures(self.frame.look).at(before.step.phase)
        picture = self.picture
        if progress < 1 and earlier is not picture:
            picture = between(earlier, picture, progress, self._views(earlier))
        self._show(picture, progress if before.index < self.frame.index else 1)

    @property
    def space(self) -> str:
        """What the coordinates mean. A zoom belongs to the space that it was made in."""
        story = self.frame.story
        pictures = story.pictures(self.frame.look)
        axes = pictures.components if self.picture.space == "scores" else pictures.columns
        name = "cloud" if self.cloud else self.picture.space
        return f"{name} {axes} {story.settings.standardize}"

    def _views(self, earlier: Picture) -> Floats:
        """What was in view for the `earlier` picture, and what is now."""
        if self.cloud:
            return np.array(
                [self.cloud.reach_of(each.corners, each.equal) for each in (earlier, self.picture)]
            )
        shown = self.plane.shown
        if earlier.space == self.picture.space:
            return np.array([shown.corners] * 2)
        old = Viewport(around(earlier.corners, _PADDING, earlier.equal), shown.pixels)
        return np.array([(old.with_equal_scale() if earlier.equal else old).corners, shown.corners])

    def _show(self, picture: Picture, grown: float) -> None:
        """`grown` says how far what is new at this step has appeared."""
        frame, theme, points = self.frame, self.theme, self.plane.points
        classes = frame.story.features.classes
        rows = self.cloud.rows_to_draw(len(picture.points), frame.live) if self.cloud else None
        self._is_sample = rows is not None and rows.step > 1
        if rows is not None and self._is_sample:
            projected = None if picture.projected is None else picture.projected[rows]
            picture = replace(picture, points=picture.points[rows], projected=projected)
            classes = classes and classes._replace(codes=classes.codes[rows])
        self._drawn = (picture, grown)
        markers, codes = show_by_class(self.plane, picture.points, classes), points.codes
        if picture.projected is not None:
            pale = [Marker(mix(each.color, theme.background, 0.62), each.shape) for each in markers]
            points.show_points(picture.points, pale, codes)
            self.projected.show_points(picture.projected, markers, codes)
        else:
            points.show_points(
                picture.points, [softened(self.plane, each) for each in markers], codes
            )
            self.projected.clear()
        self._draw_marks()

    def _draw_marks(self) -> None:
        if self._drawn is None:
            return
        (picture, grown), frame, plane = self._drawn, self.frame, self.plane
        line = OwnLine(plane, frame, picture) if frame.story.shows_line(frame) else None
        projected = picture.projected if line is None else self._project_on(line)
        plane.under.clear()
        plane.over.clear()
        # First, so that other labels make way for it.
        footnote(plane, *self._remarks(picture, projected is not None))
        if not self.cloud and frame.step.phase not in (Phase.DATA, Phase.RECONSTRUCT):
            for axis in np.eye(2):
                line_through(plane, np.zeros(2), axis, self.theme.border, 1)
        handles = line.draw(has_card=self.inset.heat is not None) if line else []
        Marks(plane, frame, picture).draw(grown)
        if projected is not None:
            self._draw_residuals(picture.points, projected)
        if not self._is_sample:
            handles += self._draw_clicked(picture)
            away_from = None if projected is None else self.projected.xy
            number_points(plane, frame.story.features, plane.points.xy, frame.look.row, away_from)
        plane.handles.show_handles(handles)

    def _project_on(self, line: OwnLine) -> Floats | None:
        if not line.is_in_front:
            self.projected.clear()
            return None
        places = line.projections()
        sizes = None if self.plane.points.is_dense else np.full(len(places), 0.6)
        self.projected.show_points(places, [Marker(self.theme.ink, "d")], None, sizes)
        return places

    def _remarks(self, picture: Picture, has_residuals: bool) -> Iterator[str]:
        """What the picture leaves out, and how to read it."""
        story, rows = self.frame.story, len(picture.points)
        if self._is_sample:
            yield _("While it turns, {count} rows are drawn.").format(count=count(rows))
        if picture.projected is not None and story.fit.error(story.keep):
            yield _("Faint: the data. Solid: what is kept.")
        if has_residuals and rows > _MOST_RESIDUALS:
            lines = len(picture.points[_with_residuals(rows)])
            yield _("Lines are drawn for {count} rows.").format(count=count(lines))

    def _draw_residuals(self, points: Floats, projected: Floats) -> None:
        plane, theme, some = self.plane, self.theme, _with_residuals(len(points))
        color = mix(theme.background, theme.color(1), 0.75)
        if plane.points.is_dense:
            color = theme.color(1)
        elif self.frame.story.features.classes:
            color = mix(theme.background, theme.faint, 0.8)
        starts, ends = flat(plane, points[some]), flat(plane, projected[some])
        sketch = plane.over if plane.points.is_dense else plane.under
        sketch.segments(starts, ends, color, 1 if len(starts) > 30 else 1.8)

    def _draw_clicked(self, picture: Picture) -> list[Handle]:
        """Gives its handle, where it can be moved."""
        frame, plane, ink = self.frame, self.plane, self.theme.ink
        position = frame.story.features.point_of(frame.look.row)
        if position is None:
            return []
        here = flat(plane, picture.points[position])
        if len(self.projected.xy):
            there = self.projected.xy[position]
            plane.over.line([here, there], ink, 2.2)
            plane.over.dots(there, None, 8, ink, 2.2)
        if frame.step.phase in (Phase.ROTATE, Phase.DROP):
            ring_point(plane, here)
            return []
        return [point_handle(plane, position, here)]


def _with_residuals(rows: int) -> slice:
    return slice(None, None, -(-rows // _MOST_RESIDUALS))
