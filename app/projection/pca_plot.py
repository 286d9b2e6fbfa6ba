"""The points of one PCA step, with what is drawn among them: on a plane, or in a 3-D cloud."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.core.arrays import Floats
from mlsteps.core.language import _
from mlsteps.core.notation import count, number, percent
from mlsteps.core.projection import pca_marks
from mlsteps.core.projection.affine import mapped
from mlsteps.core.projection.pca import Phase, direction_at
from mlsteps.core.projection.pca_pictures import Picture, between
from mlsteps.core.projection.pca_story import PCAFrame

from ..plots.axes import Axis
from ..plots.cloud import Cloud
from ..plots.groups import show_classes
from ..plots.handles import Handle
from ..plots.markers import Marker
from ..plots.matrix import HeatLayer
from ..plots.plane import Plane
from ..plots.points import Points
from ..plots.sketch import Dash
from ..plots.viewport import Viewport, around
from ..theme import Theme, faded, mix
from .pca_tables import covariance_heat
from .point_editing import footnote, number_points, point_handle, softened

LINE_ENDS = {"line": 1, "opposite end": -1}  #: The keys of the line's handles.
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
        picture = self.picture = story.pictures(look).at(frame.step.phase)
        zoom = look.zoom if look.zoomed_on == self.space else None
        if self.cloud:
            self.cloud.show_box(picture.corners, picture.titles, look.camera, zoom, picture.equal)
        else:
            plane.equal = picture.equal
            axes = [*map(Axis, picture.titles), None]
            plane.set_axes(axes[0], axes[1])
            plane.show_area(picture.corners, self.space, zoom, _PADDING)
        has_inset = frame.step.phase == Phase.COVARIANCE and len(story.columns) <= 2
        is_rising = story.covariance[0, -1] >= 0  # The card keeps out of its way.
        self.inset.show_heat(
            covariance_heat(frame) if has_inset else None, "bottom" if is_rising else "top"
        )
        self._show(picture, 1)

    def animate(self, before: PCAFrame, progress: float) -> None:
        earlier = self.frame.story.pictures(self.frame.look).at(before.step.phase)
        picture = self.picture
        if progress < 1 and earlier is not picture:
            picture = between(earlier, picture, progress, self._views(earlier))
        self._show(picture, progress if before.index < self.frame.index else 1)

    @property
    def space(self) -> str:
        """What the coordinates mean. The view holds still while this stays the same."""
        story = self.frame.story
        pictures = story.pictures(self.frame.look)
        axes = pictures.components if self.picture.space == "scores" else pictures.columns
        name = "cloud" if self.cloud else self.picture.space
        return f"{name} {axes} {story.settings.standardize} {story.data.name} {story.data.rows}"

    def flat(self, places: ArrayLike) -> Floats:
        return self.cloud.flatten(places) if self.cloud else np.asarray(places, dtype=float)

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
        show_classes(self.plane, picture.points, classes)
        markers, codes = points.markers if classes else [Marker(theme.color(0))], points.codes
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
        phase, story = frame.step.phase, frame.story
        plane.under.clear()
        plane.over.clear()
        self._handles: list[Handle] = []
        footnote(plane, *self._remarks(picture))  # First, so that other labels make way for it.
        if not self.cloud and phase not in (Phase.DATA, Phase.RECONSTRUCT):
            for axis in np.eye(2):
                self._through(np.zeros(2), axis, self.theme.border, 1)
        if story.shows_line(frame):
            self._draw_line(picture)
        if Phase.COVARIANCE <= phase <= Phase.ROTATE and not story.shows_biplot(frame):
            self._draw_ellipse(picture, grown if phase == Phase.COVARIANCE else 1)
        if story.shows_biplot(frame):
            self._draw_biplot(picture)
        elif story.shows_everything(frame.look):
            self._draw_subspace(picture)
        if phase == Phase.COMPONENT or (
            phase == Phase.ROTATE and story.shows_everything(frame.look)
        ):
            self._draw_components(picture, grown if phase == Phase.COMPONENT else 1)
        if picture.projected is not None:
            self._draw_residuals(picture.points, picture.projected)
        if not self._is_sample:
            self._draw_clicked(picture)
        plane.handles.show_handles(self._handles)

    @property
    def _projects_on_line(self) -> bool:
        """From the covariance on, the user's line keeps in the background unless it is held."""
        held = self.plane.handles.held
        is_held = held is not None and held[0] in LINE_ENDS
        is_early = self.frame.step.phase <= Phase.CENTER
        return self.frame.story.shows_line(self.frame) and (is_early or is_held)

    def _remarks(self, picture: Picture) -> Iterator[str]:
        """What the picture leaves out, and how to read it."""
        rows = len(picture.points)
        if self._is_sample:
            yield _("While it turns, {count} rows are drawn.").format(count=count(rows))
        if picture.projected is not None:
            yield _("Faint: the data. Solid: what is kept.")
        if rows > _MOST_RESIDUALS and (picture.projected is not None or self._projects_on_line):
            lines = len(picture.points[_with_residuals(rows)])
            yield _("Lines are drawn for {count} rows.").format(count=count(lines))

    def _through(
        self, origin: Floats, direction: Floats, color: str, width: float, dash: Dash = "solid"
    ) -> None:
        """A line right across the view."""
        reach = np.abs(self.plane.shown.corners - origin).max(axis=0)
        if (across := np.abs(direction / reach).max()) > 0:
            self.plane.under.line(
                origin + np.outer([-1, 1], direction / across), color, width, dash
            )

    def _draw_line(self, picture: Picture) -> None:
        frame, theme, plane = self.frame, self.theme, self.plane
        held = plane.handles.held[0] if plane.handles.held else None
        direction = picture.shadow(direction_at(frame.look.angle))
        is_main = self._projects_on_line
        color = theme.ink if is_main else theme.muted
        self._through(picture.origin, direction, color, 1.5, "solid" if is_main else "dashed")
        if is_main:
            on_line = frame.story.on_line(frame)
            if picture is not self.picture:
                gain = picture.stretch / self.picture.stretch
                on_line = mapped(
                    on_line, np.diag(gain), picture.origin - gain * self.picture.origin
                )
            self.projected.show_points(
                on_line,
                [Marker(theme.ink, "d")],
                None,
                None if plane.points.is_dense else np.full(len(on_line), 0.6),
            )
            self._draw_residuals(picture.points, on_line)
        else:
            self.projected.clear()
        low, high = plane.shown.corners
        for key, sign in LINE_ENDS.items():
            room = np.where(sign * direction > 0, high - picture.origin, picture.origin - low)
            # The ends swap names at 180°, so the other one is hidden while one is held.
            is_on_card = self.inset.heat is not None and sign * direction[0] > 0
            is_offered = held == key if held in LINE_ENDS else not is_on_card
            if is_offered and (room > 0).all():
                at = picture.origin + sign * direction * 0.86 / np.abs(direction / room).max()
                self._handles.append(Handle(key, at, theme.accent_fill, "↔", 13))
        if self._handles:
            kept, error = frame.story.along(direction_at(frame.look.angle))
            text = _("Your line, {angle}°:\nkeeps {share}").format(
                angle=number(round(frame.look.angle, 1), 1), share=percent(kept / (kept + error))
            )
            at = plane.handles.held[1] if plane.handles.held and held in LINE_ENDS else None
            at = np.asarray(self._handles[0].at if at is None else at)
            across = np.array([-direction[1], direction[0]])  # Clear of the line, and inward.
            x, y = np.where(across * (np.dot(across, (low + high) / 2 - at) or 1) < 0, -1, 1)
            sides = [(x, y), (-x, -y), *_sides_toward(np.array([x, y]))]
            plane.over.label(at, text, color, sides=sides, gap=16, size=15, bold=is_main)

    def _draw_residuals(self, points: Floats, projected: Floats) -> None:
        some = _with_residuals(len(points))
        color = mix(self.theme.background, self.theme.color(1), 0.75)
        if self.plane.points.is_dense:
            color = self.theme.color(1)
        elif self.frame.story.features.classes:
            color = mix(self.theme.background, self.theme.faint, 0.8)
        starts, ends = self.flat(points[some]), self.flat(projected[some])
        sketch = self.plane.over if self.plane.points.is_dense else self.plane.under
        sketch.segments(starts, ends, color, 1 if len(starts) > 30 else 1.8)

    def _draw_ellipse(self, picture: Picture, grown: float) -> None:
        middle, theme = self.flat(picture.origin), self.theme
        shadows = self.flat(picture.place(pca_marks.semi_axes(self.frame.story.fit))) - middle
        outline = middle + grown * pca_marks.outline(shadows)
        self.plane.under.polygon(outline, faded(theme.accent, 0.08))
        self.plane.over.line(outline, theme.ink if self.plane.points.is_dense else theme.accent, 2)

    def _draw_subspace(self, picture: Picture) -> None:
        """The line or the plane that the points are projected onto."""
        story, step, theme = self.frame.story, self.frame.step, self.theme
        spanning = story.keep if step.phase >= Phase.DROP else min(step.found, 2)
        if self.cloud and spanning == 2:
            patch = self.flat(picture.place(pca_marks.fitted_plane(story.fit)))
            color = theme.color(2)
            self.plane.under.polygon(patch, faded(color, 0.12), faded(color, 0.6), 1)
        elif step.phase >= Phase.DROP and spanning == 1:
            middle = self.flat(picture.origin)
            end = self.flat(picture.place(pca_marks.semi_axes(story.fit)[0]))
            self._through(middle, end - middle, theme.muted, 1)

    def _draw_components(self, picture: Picture, grown: float) -> None:
        frame, step, sketch = self.frame, self.frame.step, self.plane.over
        middle, lengths = self.flat(picture.origin), pca_marks.semi_lengths(frame.story.fit)
        numbers = pca_marks.arrow_numbers(step)
        for at, direction in zip(numbers, frame.story.arrows(frame), strict=True):
            is_new = step.phase == Phase.COMPONENT and at == step.found - 1
            arrow = self.flat(picture.place(direction * lengths[at])) - middle
            tip = middle + arrow * (grown if is_new else 1)
            sketch.arrow(middle, tip, self.theme.ink, 3.5 if is_new else 2.5)
            if is_new or np.hypot(*(arrow * self.plane.shown.scale)) > self.theme.px(12):
                name = _("PC{number}").format(number=at + 1)
                sketch.label(tip, name, sides=_sides_toward(arrow), gap=5, size=16)

    def _draw_biplot(self, picture: Picture) -> None:
        columns, tips = pca_marks.biplot(self.picture)
        for at, tip in zip(columns.tolist(), tips, strict=True):
            end = picture.origin + tip * picture.stretch
            self.plane.over.arrow(picture.origin, end, self.theme.muted, 1.6)
            name = self.frame.story.columns[at]
            self.plane.over.label(end, name, sides=_sides_toward(tip), gap=2, size=13)

    def _draw_clicked(self, picture: Picture) -> None:
        frame, plane = self.frame, self.plane
        features = frame.story.features
        position = features.point_of(frame.look.row)
        if position is not None:
            here = self.flat(picture.points[position])
            if len(self.projected.xy):
                there = self.projected.xy[position]
                plane.over.line([here, there], self.theme.ink, 2.2)
                plane.over.dots(there, None, 8, self.theme.ink, 2.2)
            if frame.step.phase in (Phase.ROTATE, Phase.DROP):
                plane.over.dots(here, None, 10, self.theme.ink, 2.2)
            else:
                self._handles.append(point_handle(plane, position, here))
        number_points(plane, features, plane.points.xy, frame.look.row)


def _with_residuals(rows: int) -> slice:
    return slice(None, None, -(-rows // _MOST_RESIDUALS))


def _sides_toward(direction: Floats) -> list[tuple[int, int]]:
    """Where the label of an arrow may lie: beyond its tip if there is room."""
    sides = [(across, up) for across in (1, 0, -1) for up in (1, 0, -1) if across or up]
    return sorted(sides, key=lambda side: -np.dot(side, direction) / np.hypot(*side))
