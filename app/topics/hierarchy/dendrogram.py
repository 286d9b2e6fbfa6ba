"""The dendrogram as far as it has grown, with the cut line to drag."""

from collections.abc import Hashable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from mlsteps.core.numerics.arrays import Floats, Integers
from mlsteps.core.text.language import _, ngettext
from mlsteps.core.text.numbers import significant
from mlsteps.core.topics.hierarchy.story import HierarchyFrame

from ...plots.axes import Axis
from ...plots.handles import Handle
from ...plots.plane import Plane
from ...plots.sketch import CENTERED
from ...theme import Theme

CUT = "cut"
_MOST_BRANCHES = 250  # Of those in view. The lower ones are too close to tell apart.
_THICK_BRANCHES = 60
_REACH = 6  # In pixels.
_Align = Qt.AlignmentFlag


class _Heights(Axis):
    """The room under the leaves is for their names, and has no ticks."""

    def ticks(self, low: float, high: float, most: float) -> list[tuple[float, str]]:
        return [tick for tick in super().ticks(low, high, most) if tick[0] >= 0]


class Dendrogram:
    def __init__(self, theme: Theme) -> None:
        self.plane = Plane(theme, _("Dendrogram"), equal=False, grid=False)
        self.plane.grab_at = self._grab
        self.plane.moved.connect(self._follow_view)
        self._theme = theme
        self._frame: HierarchyFrame | None = None

    def show_frame(self, frame: HierarchyFrame) -> None:
        self._frame = None
        if frame.story.is_bare(frame.step):
            self._show_nothing()
            return
        self.plane.set_axes(None, _Heights(_("Height")))
        tree, names = frame.story.tree, frame.story.picture.point_names
        top = 1.14 * float(tree.levels[-1]) or 1.0
        longest = max(map(len, names), default=0)
        under = top * (0.02 if not names else 0.14 if longest <= 2 else 0.4)
        right = tree.rows - 0.5 + 0.09 * tree.rows  # With room for the handle.
        corners = [(-0.5 - 0.02 * tree.rows, -under), (right, top)]
        self.plane.show_area(corners, tree, padding=0)
        self._frame = frame
        self._draw(frame)

    def animate(self, before: HierarchyFrame, progress: float) -> None:
        """The new branches rise to their height."""
        if (frame := self._frame) is not None:
            is_rising = progress < 1 and before.step.merged < frame.step.merged
            self._draw(frame, before.step.merged if is_rising else None, progress)

    def merge_at(self, place: Floats) -> tuple[int, int] | None:
        """The two nodes of the merge whose bar is under a click."""
        if self._frame is None or not self._frame.step.merged:
            return None
        tree, merged = self._frame.story.tree, self._frame.step.merged
        left, right = tree.across[tree.children[:merged]].T
        across, down = self.plane.shown.scale
        beside = (place[0].clip(left, right) - place[0]) * across
        gaps = np.hypot(beside, (tree.heights[:merged] - place[1]) * down)
        a, b = tree.children[gaps.argmin()].tolist()
        return (a, b) if gaps.min() <= self._theme.px(2 * _REACH) else None

    def _show_nothing(self) -> None:
        plane, text = self.plane, _("The tree grows here.")
        plane.set_axes(None, None)
        plane.show_area([(-1, -1), (1, 1)])
        plane.under.clear()
        plane.over.clear()
        plane.handles.show_handles(())
        plane.over.label((0, 0), text, self._theme.muted, sides=CENTERED, bold=False)

    def _grab(self, place: Floats) -> Hashable:
        if self._frame is None:
            return None
        gap = abs((place[1] - self._frame.story.cut) * self.plane.shown.scale[1])
        return CUT if gap <= self._theme.px(_REACH) else None

    def _follow_view(self) -> None:
        if self._frame is not None:
            self._draw(self._frame)

    def _draw(self, frame: HierarchyFrame, risen: int | None = None, progress: float = 1) -> None:
        """The merges from number `risen` on have only come `progress` of their way."""
        story, tree, merged = frame.story, frame.story.tree, frame.step.merged
        self.plane.under.clear()
        self.plane.over.clear()
        levels = tree.levels.copy()
        if risen is not None:
            start = tree.levels[tree.children[risen]].max()
            rising = levels[tree.rows + risen :]
            rising[:] = start + (rising - start) * progress
        left, right = self.plane.shown.area[:2]
        first, last = tree.across[tree.children[:merged]].T
        in_view = np.flatnonzero((last >= left) & (first <= right))
        colors = story.picture.colors(merged, story.k)[0]
        self._draw_thicket(frame, in_view[:-_MOST_BRANCHES], levels, colors)
        self._draw_branches(frame, in_view[-_MOST_BRANCHES:], levels, colors)
        pair = story.pair(frame)
        is_chosen = frame.look.pair is not None or frame.look.row is not None
        if pair and (frame.status == "running" or is_chosen):
            merge = tree.ends[pair[0]]
            if merge == tree.ends[pair[1]] and merge < merged:
                starts, ends = _brackets(frame, np.array([merge]), levels)
                self.plane.under.segments(starts, ends, self._theme.ink, 3.4)
        self._draw_leaves(frame, colors)
        self._draw_cut(frame)

    def _pen(self, color: int) -> str:
        return self._theme.color(color) if color >= 0 else self._theme.muted

    def _draw_branches(
        self, frame: HierarchyFrame, merges: Integers, levels: Floats, colors: Integers
    ) -> None:
        own = colors[frame.story.tree.rows + merges]
        # A hairline is fastest, but on a dense screen it is too faint.
        thin = 1.1 if self.plane.devicePixelRatio() > 1 else 1 / self._theme.scale
        width = 2.2 if len(merges) <= _THICK_BRANCHES else thin
        for color in np.unique(own).tolist():
            starts, ends = _brackets(frame, merges[own == color], levels)
            self.plane.under.segments(starts, ends, self._pen(color), 2.2 if color < 0 else width)

    def _draw_thicket(
        self, frame: HierarchyFrame, merges: Integers, levels: Floats, colors: Integers
    ) -> None:
        """The many low merges, as the highest stem in each column of pixels."""
        if not len(merges):
            return
        tree, shown = frame.story.tree, self.plane.shown
        nodes = tree.children[merges].ravel()
        columns = ((tree.across[nodes] - shown.area[0]) * shown.scale[0]).clip(-1, shown.pixels[2])
        highest = np.full(shown.pixels[2] + 2, -1)
        np.maximum.at(highest, np.floor(columns).astype(int) + 1, np.arange(len(nodes)))
        nodes = nodes[highest[highest >= 0]]
        tops = np.column_stack([tree.across[nodes], levels[tree.rows + tree.ends[nodes]]])
        for color in np.unique(colors[nodes]).tolist():
            own = tops[colors[nodes] == color]
            self.plane.under.segments(own * (1, 0), own, self._pen(color), 1 / self._theme.scale)

    def _draw_leaves(self, frame: HierarchyFrame, colors: Integers) -> None:
        tree, sketch, names = frame.story.tree, self.plane.under, frame.story.picture.point_names
        if not names:
            sketch.line([(0, 0), (tree.rows - 1, 0)], self._theme.border, 1)
            return
        places, own = np.arange(tree.rows)[:, None] * (1, 0), colors[tree.leaves]
        for color in set(own.tolist()):
            fill = self._theme.color(color) if color >= 0 else self._theme.faint
            sketch.dots(places[own == color], fill, 4.5 if tree.rows <= 20 else 3)
        sketch.add(partial(self._write_names, [names[leaf] for leaf in tree.leaves]))

    def _write_names(self, names: Sequence[str], painter: QPainter) -> None:
        """Level if they fit side by side, and otherwise turned. If even that is too tight, some."""
        shown, px = self.plane.shown, self._theme.px
        font, pitch = self._theme.font(13), shown.scale[0]
        metrics = QFontMetricsF(font)
        is_level = max(map(metrics.horizontalAdvance, names)) + px(4) <= pitch
        skip = 1 if is_level else int(0.7 * metrics.height() / pitch) + 1
        painter.setFont(font)
        painter.setPen(QColor(self._theme.ink))
        left, y = shown.to_pixels((0, 0)).tolist()
        room = shown.rect.bottom() - y - px(8)
        for position, name in list(enumerate(names))[::skip]:
            painter.save()
            painter.translate(left + position * pitch, y + px(8))
            if is_level:
                painter.drawText(QRectF(-pitch, 0, 2 * pitch, px(30)), _Align.AlignHCenter, name)
            else:
                painter.rotate(-90)
                text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
                box = QRectF(-room, -px(15), room, px(30))
                painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, text)
            painter.restore()

    def _draw_cut(self, frame: HierarchyFrame) -> None:
        story, shown, color = frame.story, self.plane.shown, self._theme.accent
        left, right, _bottom, top = shown.area
        height = min(story.cut, top + self._theme.px(10) / shown.scale[1])
        grip = right - self._theme.px(14) / shown.scale[0]
        self.plane.over.line([(left, height), (right, height)], color, 1.8, "dashed")
        self.plane.handles.show_handles([Handle(CUT, (grip, height), color, radius=11)])
        text = ngettext("cut at {cut}: {k} cluster", "cut at {cut}: {k} clusters", story.k)
        text = text.format(cut=significant(story.cut), k=story.k)
        if shown.pixels[2] < self._theme.px(200):
            text = f"k = {story.k}"
        sides = ((-1, 1), (-1, -1))
        at = (grip - self._theme.px(10) / shown.scale[0], height)
        self.plane.over.label(at, text, color, sides=sides, gap=3, size=13)


def _brackets(frame: HierarchyFrame, merges: Integers, levels: Floats) -> tuple[Floats, Floats]:
    """The starts and ends of the three lines of each merge: up, across and down."""
    tree = frame.story.tree
    nodes = tree.children[merges]
    feet = np.stack([tree.across[nodes], levels[nodes]], axis=2)
    tops = feet.copy()
    tops[:, :, 1] = levels[tree.rows + merges, None]
    starts = np.vstack([feet[:, 0], tops[:, 0], tops[:, 1]])
    return starts, np.vstack([tops[:, 0], tops[:, 1], feet[:, 1]])
