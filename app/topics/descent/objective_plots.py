"""The 3-D surface and the contour map of a race, with the same paths on both."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from mlsteps.core.engine.marks.shapes import Handle, facing
from mlsteps.core.numerics import Floats, round_up
from mlsteps.core.text import _, significant
from mlsteps.core.topics.descent.height_grid import HeightGrid
from mlsteps.core.topics.descent.picture import optimizer_marker
from mlsteps.core.topics.descent.race_story import RaceFrame

from ...plots.contours import ContourMap, Overlay
from ...plots.paths import Path
from ...plots.segments import Segments, clipped
from ...plots.surface import SurfacePlot
from ...plots.viewport import Viewport
from ...shell.analysis import Analysis
from ...theme import Theme
from .optimizer_key import OptimizerKey

START = "start"  #: The key of the handle.
_SHORTEST, _LONGEST = 0.08, 0.22  # Of an arrow, as a share of the view.
_CLEAR = 20  # Pixels. A shorter arrow would hide under the marker at its tail.
Plot = ContourMap | SurfacePlot


class ObjectivePlots:
    def __init__(self, theme: Theme, shading: Analysis) -> None:
        self._theme = theme
        self.key = OptimizerKey(theme)
        self.surface = SurfacePlot(theme, _("The surface in 3-D, with the paths"), shading.get)
        self.map = ContourMap(theme, _("The contour map, with the paths"))
        self.handle_color = theme.accent_fill
        #: More to draw on each plot, under the arrows.
        self.decorate: Callable[[Plot], None] = lambda _plot: None

    def show_height_grid(
        self,
        frame: RaceFrame,
        height_grid: HeightGrid,
        titles: Sequence[str],
        overlay: Overlay | None = None,
        same_units: bool = True,
    ) -> None:
        look = frame.look
        self._frame, self._height_grid = frame, height_grid
        self.map.show_height_grid(height_grid, titles, look.zoom, overlay, same_units)
        height = titles[2]
        if height_grid.scales[0].kind == "log":
            height = _("{value} (log scale)").format(value=height)
        if self.surface.handles.held is None or self.surface.handles.held[0] == START:
            self.surface.show_height_grid(
                height_grid, [*titles[:2], height], look.camera, look.surface_zoom
            )
        self.key.show_names(frame.story.names)

    def show_paths(self, positions: Sequence[Floats], handle: Floats, arrows: bool) -> None:
        """`positions` has an array for each optimizer. The handle is at one position."""
        story, look = self._frame.story, self._frame.look
        self._handle, self._has_arrows = story.on_map(handle[None], look), arrows
        paths = [
            Path(story.on_map(each, look), optimizer_marker(name))
            for each, name in zip(positions, story.names, strict=True)
        ]
        for plot in (self.surface, self.map):
            plot.paths.show_paths(paths)
            if not plot.isHidden():
                self.annotate(plot)

    def annotate(self, plot: Plot) -> None:
        """The handle, the arrows and the labels, which move when the surface turns."""
        plot.over.clear()
        if plot is self.map:
            self.map.landmarks = []
        handle = Handle(START, plot.place(self._handle)[0], self.handle_color, radius=10)
        is_inside = plot is self.map or self._is_inside(self._handle)
        plot.handles.show_handles([handle] if is_inside else [])
        if self._has_arrows and (plot is self.map or self.map.isHidden()):
            self._draw_arrows(plot)
        self.decorate(plot)

    @property
    def _is_crowded(self) -> bool:
        """In a race, only the optimizer that the user has chosen to follow gets arrows."""
        frame = self._frame
        return (
            len(frame.story.names) > 1
            and frame.index > 0
            and not (frame.look.optimizer or "arithmetic" in frame.look.folds)
        )

    def _is_inside(self, points: Floats) -> bool:
        low, high = Viewport(self._height_grid.area).corners
        return bool(((low <= points) & (points <= high)).all())

    def _draw_arrows(self, plot: Plot) -> None:
        """The gradient that made the last move, and that move. At the start, only the gradient."""
        frame, story = self._frame, self._frame.story
        followed = story.followed(frame.look)
        iterate, color = (
            frame.step.iterates[followed],
            self._theme.resolve(optimizer_marker(story.names[followed]).color),
        )
        if iterate.refused is not None and np.isfinite(iterate.refused).all():
            move = iterate.refused - iterate.position
            name = _("undefined there") if iterate.ending == "domain" else _("too large there")
            self._arrow(plot, iterate.position, move, name, color, 0, math.inf)
        elif iterate.ending or self._is_crowded:
            return
        elif iterate.used is None:
            self._arrow(plot, iterate.position, iterate.gradient, _("gradient"), self._theme.ink)
        else:
            before = frame.step.before[followed]
            probe = story.optimizers[followed].probe(before.state)
            self._arrow(plot, probe, iterate.used, _("gradient"), self._theme.ink)
            move = iterate.state.move
            self._arrow(plot, before.position, move, _("move"), color, _SHORTEST / 2, math.inf)

    def _arrow(
        self,
        plot: Plot,
        position: Floats,
        vector: Floats,
        name: str,
        color: str,
        shortest: float = _SHORTEST,
        longest: float = _LONGEST,
    ) -> None:
        """At its true length if that can be seen, or else times a round factor that it names."""
        story, look = self._frame.story, self._frame.look
        area = look.zoom if look.zoom and plot is self.map else self._height_grid.area
        start, along = story.on_map(position, look), story.on_map(vector, look)
        length = float(np.hypot(*(along / np.ptp(Viewport(area).corners, axis=0))))
        if not 1e-200 < length < 1e200:
            return
        if shortest:
            shortest = max(shortest, self._theme.px(_CLEAR) / max(min(plot.shown.pixels[2:]), 100))
        if not shortest <= length <= max(longest, 2.5 * shortest):
            factor = round_up(shortest / length)
            along = along * factor
            name = _("{arrow} × {factor}").format(
                arrow=name, factor=significant(factor).removeprefix("1 × ")
            )
        ends = np.array([start, start + along])
        if plot is self.surface and not self._is_inside(ends):
            return
        tail, tip = plot.place(ends)
        plot.over.arrow(tail, tip, color, 2.6)
        if plot is self.map:
            self.map.landmarks += [(tail + tip) / 2, (tail + 5 * tip) / 6]
        sides = facing((tip - tail) * np.abs(plot.shown.scale))
        shaft = Segments(tail[None], tip[None], np.zeros(1, dtype=int))
        for end in clipped(shaft, *plot.shown.corners).ends:  # None, if it is out of view.
            plot.over.label(end, name, color, sides=sides, gap=12, size=13)
