"""One plane of a hierarchy: the clusters so far, and what the distance between two of them is."""

import numpy as np

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.numerics.circle import CIRCLE
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import shortened, significant
from mlsteps.core.topics.hierarchy.story import HierarchyFrame

from ...plots.groups import show_groups
from ...plots.sketch import AROUND
from ...theme import faded
from ..kmeans.points_view import PointsPlot

_MOST_LINKS = 1000
_THICK_LINKS = 120
_MOST_PAIRS = 40  # Average linkage draws every pair, up to this many.


class HierarchyPlot(PointsPlot[HierarchyFrame]):
    name = _("Points and their clusters")

    def draw(self) -> None:
        corners = self.shown.corners
        room = np.ptp(corners, axis=0).max() * 0.03
        above = max(room, np.ptp(corners[:, 1]) * 0.14)  # For the clusters' numbers.
        self._show_area(corners + np.array([(-room, -room), (room, above)]))
        self._draw(self.frame, 1)

    def animate(self, before: HierarchyFrame, progress: float) -> None:
        """First the link grows between the old clusters, and then they become one."""
        is_linking = progress < 0.7 and before.index < self.frame.index
        self._draw(before if is_linking else self.frame, min(progress / 0.7, 1))

    def follow_view(self) -> None:
        self._draw(self.frame, 1)

    def _draw(self, clustered: HierarchyFrame, progress: float) -> None:
        story, xy, plane = self.frame.story, self.shown.xy, self.plane
        plane.under.clear()
        plane.over.clear()
        is_bare = story.is_bare(clustered.step)
        colors, kinds = (
            (None, 0) if is_bare else story.picture.colors(clustered.step.merged, story.k)
        )
        if self._shows_classes:
            self._draw_classes()
        else:
            show_groups(plane, xy, None if colors is None else colors[: len(xy)], kinds)
        if colors is None:
            return
        is_linked = story.settings.linkage == "single" and len(xy) <= _MOST_LINKS
        if is_linked:
            self._draw_links(clustered.step.merged)
        for node in () if is_linked else story.outlined(clustered.step):
            color = self._color(colors[node])
            plane.under.polygon(self._outline(node), faded(color, 0.1), faded(color, 0.6), 1)
        if (pair := story.pair(self.frame)) is not None and self._explains:
            self._draw_distance(*pair, progress)
        if (position := story.features.point_of(self.frame.look.row)) is not None:
            self._ring(position)
        if self._is_small:
            return
        self._draw_names()
        for node in () if self._shows_classes else story.numbered(clustered.step):
            top = self._outline(node)[len(CIRCLE) // 4]
            color = self._color(colors[node]) if colors[node] >= 0 else self._theme.muted
            text = str(story.tree.numbers[node] + 1)
            size = 16 if min(plane.shown.pixels[2:]) > self._theme.px(200) else 13
            plane.over.label(top, text, color, sides=((0, 1), *AROUND), gap=1, size=size)

    def _draw_names(self) -> None:
        """Each goes to the side that is farthest from the other points, whose name it is not."""
        xy, names, muted = self.shown.xy, self.frame.story.picture.point_names, self._theme.muted
        if not names:
            return
        pixels, ways = (
            self.plane.shown.to_pixels(xy) / self._theme.scale,
            np.array(AROUND) * (1, -1),
        )
        for at, (place, name) in enumerate(zip(xy, names, strict=True)):
            middles = pixels[at] + ways / np.hypot(*ways.T)[:, None] * (
                12 + 3.5 * len(name[:16]),
                15,
            )
            gaps = np.linalg.norm(middles[:, None] - np.delete(pixels, at, axis=0), axis=2)
            order = np.argsort(-gaps.min(axis=1, initial=np.inf).round(), kind="stable")
            sides = [AROUND[each] for each in order]
            self.plane.over.label(
                place, shortened(name, 16), muted, sides=sides, gap=7, size=13, backed=False
            )

    @property
    def _explains(self) -> bool:
        """The finished picture is about the cut, unless the user has clicked something."""
        look = self.frame.look
        return self.frame.status == "running" or look.row is not None or look.pair is not None

    def _outline(self, node: int, further: float = 0) -> Floats:
        room = further + (14 if self.frame.story.picture.point_names else 8)
        reach = self._theme.px(room) / self.plane.shown.scale[0]
        return np.asarray(self.frame.story.picture.outline(self.shown, node) + reach * CIRCLE)

    def _draw_links(self, merged: int) -> None:
        """The closest pairs that have made the clusters."""
        story = self.frame.story
        colors = story.picture.colors(merged, story.k)[0][story.tree.rows :]
        width = 1.8 if story.tree.rows <= _THICK_LINKS else 1 / self._theme.scale
        for color in np.unique(colors[colors >= 0]).tolist():
            ends = self.shown.xy[story.tree.links[colors == color]]
            self.plane.under.segments(ends[:, 0], ends[:, 1], self._color(color), width)

    def _draw_distance(self, a: int, b: int, progress: float) -> None:
        story, sketch, ink = self.frame.story, self.plane.over, self._theme.ink
        linkage = story.settings.linkage
        first, second = (self.shown.xy[story.tree.members(node)] for node in (a, b))
        for node in (a, b):
            if story.tree.sizes[node] > 1:
                self.plane.under.polygon(
                    self._outline(node, -3), None, self._theme.faint, 1, "dashed"
                )
        if linkage in ("single", "complete"):
            start, end = self.shown.xy[list(story.picture.deciding_pair(a, b))]
        else:
            start, end = first.mean(axis=0), second.mean(axis=0)
        if linkage == "average" and 1 < len(first) * len(second) <= _MOST_PAIRS:
            starts, ends = np.repeat(first, len(second), axis=0), np.tile(second, (len(first), 1))
            sketch.segments(starts, starts + (ends - starts) * progress, faded(ink, 0.6), 1.4)
        else:
            sketch.line([start, start + (end - start) * progress], ink, 2.6)
            sketch.dots([start, end], self._theme.background, 3.5, ink, 1.8)
        if progress == 1 and not self._is_small:
            text = significant(story.picture.distance(a, b))
            if linkage == "ward" and len(first) + len(second) > 2:  # It is not the line's length.
                text = _("Ward: {distance}").format(distance=text)
            sketch.label((start + end) / 2, text, gap=9)
