"""One plane of DBSCAN: core, border and noise points, the growing front, and the radius."""

from collections.abc import Hashable
from functools import cache

import numpy as np
from PySide6.QtCore import QRectF

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.numerics.circle import CIRCLE
from mlsteps.core.text.blocks import WORKED_ROWS
from mlsteps.core.text.language import _, ngettext
from mlsteps.core.text.numbers import count, significant
from mlsteps.core.topics.density.algorithm import End, Grow, Start
from mlsteps.core.topics.density.story import COLORS, FREE, MARKED_NOISE, DensityFrame

from ...plots.handles import Handle
from ...plots.markers import Marker
from ...plots.points import MOST_MARKERS
from ...plots.sketch import AROUND, facing
from ...theme import Theme, faded, mix
from ..kmeans.points_view import PointsPlot, turns

RADIUS = "radius"
CORE_SHAPE, BORDER_SHAPE, NOISE_SHAPE = "o", "t1", "x"
_MOST_DISKS = 60
_MOST_SPOKES = 60
_GRIP = 12  # The handle's radius, in pixels.


class DensityPlot(PointsPlot[DensityFrame]):
    name = _("Points and the radius")

    def __init__(self, theme: Theme, shows_classes: bool, is_small: bool) -> None:
        super().__init__(theme, shows_classes, is_small)
        self.plane.grab_at = self._grab

    @property
    def center(self) -> Floats:
        return np.asarray(self.shown.xy[self.frame.story.circled(self.frame.look)])

    @property
    def _lead(self) -> float:
        """How far outside the circle its handle is, so that it covers no small circle."""
        clear = self._theme.px(_GRIP + 12) / self.plane.shown.scale[0]
        return max(clear - self.frame.story.radius, 0)

    def draw(self) -> None:
        corners = self.shown.corners
        span, is_few = np.ptp(corners, axis=0).max(), len(self.shown.xy) <= WORKED_ROWS
        # Few points have large circles, and the clusters' numbers go on top.
        self._show_area(
            corners
            + span * np.array([(-0.14, -0.14), (0.14, 0.14)] if is_few else [(0, 0), (0, 0.04)])
        )
        self._draw_points()
        self._draw_marks()

    def animate(self, before: DensityFrame, progress: float) -> None:
        """Points take their new marks in the order in which the cluster reaches them."""
        is_forward = progress < 1 and before.index < self.frame.index
        self._draw_points(before if is_forward else None, progress)
        self._draw_marks(progress if is_forward else 1)

    def follow_view(self) -> None:
        self._draw_marks()

    def _grab(self, place: Floats) -> Hashable:
        """The rim, where no point is in the way."""
        off = abs(np.hypot(*(place - self.center)) - self.frame.story.radius)
        is_on_rim = off * self.plane.shown.scale[0] <= self._theme.px(4)
        return RADIUS if is_on_rim and self.plane.points.point_at(place) is None else None

    def _draw_points(self, before: DensityFrame | None = None, progress: float = 1) -> None:
        if self._shows_classes:
            self._draw_classes()
            return
        story, step, points = self.frame.story, self.frame.step, self.plane.points
        marks, is_dense = story.marks(step), len(self.shown.xy) > MOST_MARKERS
        if before is not None and not is_dense:
            old = story.marks(before.step)
            moments = turns(len(marks))
            if isinstance(step, Grow) and len(waves := story.outcome.waves[marks != old]):
                moments = (story.outcome.waves - waves.min() + moments) / (np.ptp(waves) + 1)
            marks = np.where(moments < progress, marks, old)
        sizes = None
        if not (is_dense or isinstance(step, Start)):
            sizes = np.where(marks == FREE, 0.75, np.where(marks == MARKED_NOISE, 1.15, 1.0))
        points.show_points(self.shown.xy, _markers(self._theme, is_dense), marks, sizes)
        self.plane.legend.show_entries(self._legend() if self._is_first else ())

    def _legend(self) -> list[tuple[Marker, str]]:
        step, muted = self.frame.step, self._theme.muted
        if isinstance(step, Start) or self._is_small:
            return []
        core, border, noise = map(count, self.frame.story.counts(step))
        entries = [
            (Marker(muted, CORE_SHAPE), _("core: {count}").format(count=core)),
            (Marker(muted, BORDER_SHAPE), _("border: {count}").format(count=border)),
            (Marker(muted, NOISE_SHAPE), _("noise: {count}").format(count=noise)),
        ]
        return entries if isinstance(step, End) else entries[:2]

    def _draw_marks(self, progress: float = 1) -> None:
        self.plane.under.clear()
        self.plane.over.clear()
        step = self.frame.step
        if isinstance(step, Grow) and step.wave < step.last and self.shown.shows_everything:
            self._draw_front(step, progress)
        self._draw_circle()
        self._name_few_points()
        if self._is_first and not (self._shows_classes or self._is_small):
            self._draw_numbers()

    def _draw_front(self, step: Grow, progress: float) -> None:
        """The reach of the newest core points, where the next wave will come from."""
        outcome, color = self.frame.story.outcome, self._color(step.cluster % COLORS)
        newest = outcome.newest(step)
        front = newest[outcome.is_core[newest] & (outcome.waves[newest] == step.wave)]
        disk = CIRCLE[::2] * self.frame.story.radius * progress
        faint = min(4 / max(len(front), 1), 1) ** 0.6  # Many overlap, and must not hide the points.
        fill, rim = faded(color, round(0.08 * faint, 3)), faded(color, round(0.6 * faint, 2))
        for center in self.shown.xy[front] if len(front) <= _MOST_DISKS else ():
            self.plane.under.polygon(center + disk, fill, rim, 1)

    def _draw_circle(self) -> None:
        story, sketch, theme, center = self.frame.story, self.plane.over, self._theme, self.center
        color = theme.ink  # The accent would be lost on the first cluster, which is blue too.
        neighbors = story.neighbors(story.circled(self.frame.look))
        rim = center + CIRCLE * story.radius
        self.plane.under.polygon(rim, faded(theme.accent, 0.09))
        if len(neighbors) <= _MOST_SPOKES:
            self.plane.under.segments(self.shown.xy[neighbors], center, faded(theme.accent, 0.7))
        sketch.segments(rim[:-1], rim[1:], color, 2)
        sketch.dots(center, color, 2.5)
        grip = self._grip(center, story.radius + self._lead)
        if self._lead:
            sketch.line([center, grip], color, 1.4)
        self.plane.handles.show_handles([Handle(RADIUS, grip, theme.accent_fill, "ε", _GRIP)])
        if not self._is_small:
            text = ngettext(
                "ε = {radius}: {count} point", "ε = {radius}: {count} points", len(neighbors)
            )
            text = text.format(radius=significant(story.radius), count=count(len(neighbors)))
            sketch.label(grip, text, color, sides=facing(grip - center), gap=_GRIP + 3, size=13)

    def _grip(self, center: Floats, reach: float) -> Floats:
        """On the rim and in view, where it hides the fewest points."""
        ways = np.array(sorted(AROUND, reverse=True), dtype=float)
        places = center + reach * ways / np.hypot(*ways.T)[:, None]
        shown, points, half = self.plane.shown, self.plane.points, self._theme.px(_GRIP + 4)

        def crowding(place: Floats) -> tuple[bool, int]:
            x, y = shown.to_pixels(place).tolist()
            box = QRectF(x - half, y - half, 2 * half, 2 * half)
            return not shown.rect.contains(box), points.count_under(box)

        return np.asarray(min(places, key=crowding))

    def _draw_numbers(self) -> None:
        story, step = self.frame.story, self.frame.step
        begun = len(story.result_table(step).rows)
        complete = begun - (isinstance(step, Grow) and step.wave < step.last)
        for cluster, top in story.number_places(self.shown).items() if complete else ():
            if cluster < complete:
                color, sides = self._color(cluster % COLORS), ((0, 1), *AROUND)
                gap = 16 if len(self.shown.xy) <= WORKED_ROWS else 7
                self.plane.over.label(top, count(cluster + 1), color, sides=sides, gap=gap, size=18)


@cache
def _markers(theme: Theme, is_dense: bool) -> list[Marker]:
    """In the order of the story's marks. Dense points have no shapes, so borders are paler."""
    light = mix(theme.faint, theme.background, 0.15)
    markers = [Marker(light), Marker(theme.muted), Marker(theme.muted, NOISE_SHAPE)]
    for color in map(theme.color, range(COLORS)):
        paler = mix(color, theme.background, 0.45 * is_dense)
        markers += [Marker(paler, BORDER_SHAPE), Marker(color, CORE_SHAPE)]
    return markers
