"""One plane of a mixture."""

from functools import lru_cache

import numpy as np

from mlsteps.core.text.blocks import WORKED_ROWS
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import count
from mlsteps.core.text.questions import place
from mlsteps.core.topics.mixture.algorithm import Expect, Start
from mlsteps.core.topics.mixture.blends import Blend, Flat
from mlsteps.core.topics.mixture.story import MixtureFrame

from ...plots.bars import Bar, Bars
from ...plots.markers import Marker, marker, plain_marker
from ...theme import Theme, faded, mix
from ..kmeans.points_view import PointsPlot, turns

_MOST_BARS = 8
_MOST_DETAILED = 12  # With more Gaussians than this, each gets one ellipse and no wash.
_BELL_HEIGHT = 0.5  # Of the data's width.


class MixturePlot(PointsPlot[MixtureFrame]):
    name = _("Points and Gaussians")

    def __init__(self, theme: Theme, shows_classes: bool, is_small: bool) -> None:
        super().__init__(theme, shows_classes, is_small)
        self.bars = self.plane.add_layer(Bars, height=3)

    def draw(self) -> None:
        frame, shown = self.frame, self.shown
        flat = Flat.on(shown, frame.step.gaussians)
        first = Flat.on(shown, frame.run.steps[0].gaussians)
        in_view = [shown.corners, first.means, flat.means]
        if shown.is_line:
            height, (left, right) = self._bell_height, shown.corners[:, 0]
            in_view.append(np.array([(left - height / 4, 0), (right + height / 4, height)]))
        else:  # The first ellipses too, unless that would leave the points a speck.
            (low, high), room = shown.corners, 0.25 * np.ptp(shown.corners, axis=0).max()
            in_view.append(first.ellipses(1.7).reshape(-1, 2).clip(low - room, high + room))
        self._show_area(np.vstack(in_view))
        self._draw_points()
        self._draw_gaussians(flat)

    def animate(self, before: MixtureFrame, progress: float) -> None:
        """Gaussians glide and reshape, and points take their new colors one after another."""
        start, end = (Flat.on(self.shown, each.step.gaussians) for each in (before, self.frame))
        if len(start.means) == len(end.means):
            is_sharing = progress < 1 and isinstance(self.frame.step, Expect)
            self._draw_points(before if is_sharing else None, progress)
            self._draw_gaussians(start.toward(end, progress) if progress < 1 else end)

    @property
    def _bell_height(self) -> float:
        return _BELL_HEIGHT * float(np.ptp(self.shown.corners[:, 0])) or 1.0

    def _draw_points(self, before: MixtureFrame | None = None, progress: float = 1) -> None:
        if self._shows_classes:
            self._draw_classes()
            return
        markers, codes = self._styles(self.frame)
        if before is not None and not self.plane.points.is_dense:
            old_markers, old_codes = self._styles(before)
            has_changed = turns(len(codes)) < progress
            codes = np.where(has_changed, codes, old_codes.astype(int) + len(markers))
            markers = markers + old_markers
        self.plane.points.show_points(self.shown.xy, markers, codes)
        blends, entries = self.frame.story.blends(self.frame), []
        if blends is not None and self.frame.look.overlap and self._is_first:
            text = _("in several clusters: {count}").format(count=count(blends.shared))
            entries.append((Marker(self._theme.faint, emphasized=True), text))
        self.plane.legend.show_entries(entries)

    def _styles(self, frame: MixtureFrame) -> tuple[list[Marker], np.ndarray]:
        blends, k = frame.story.blends(frame), len(frame.step.gaussians)
        if blends is None:
            return [plain_marker(self._theme)], np.zeros(len(self.shown.xy), np.uint8)
        return [_blended(self._theme, each, k) for each in blends.kinds], blends.codes

    def _draw_gaussians(self, flat: Flat) -> None:
        if self.shown.is_line:  # On the line itself, the handles would hide points.
            flat = flat._replace(means=np.add(flat.means, (0, 0.15 * self._bell_height)))
        self._show_centers(flat.means, 15, self.frame.look.gaussian)
        self.plane.under.clear()
        self.plane.over.clear()
        if self.shown.is_line and len(self.shown.xy) <= WORKED_ROWS:
            far = 100 * self._bell_height
            self.plane.under.line(self.shown.xy[0] + [(-far, 0), (far, 0)], self._theme.border, 1)
        self._draw_outlines(flat)
        if not self._is_small:
            for j in self.frame.story.collapsed(self.frame.step)[:_MOST_BARS].tolist():
                self.plane.over.label(flat.means[j], _("collapsed"), self._color(j), gap=18)
        self._draw_responsibilities(flat)
        self._name_few_points()

    def _draw_outlines(self, flat: Flat) -> None:
        """Ellipses at one and two standard deviations, or along a single column the bells."""
        is_line, is_detailed = self.shown.is_line, len(flat.means) <= _MOST_DETAILED
        is_dense = self.plane.points.is_dense
        outer = flat.bells(self._bell_height) if is_line else flat.ellipses(2)
        inner = flat.ellipses(1) if is_detailed and not is_line else None
        sketch = self.plane.over if is_dense else self.plane.under
        for j, outline in enumerate(outer):
            color = self._color(j)
            if is_detailed and not is_dense:
                sketch.polygon(outline, faded(color, 0.08))
            color = mix(color, self._theme.ink, 0.6) if is_dense else color
            width = 3.2 if j == self.frame.look.gaussian else 2 if is_detailed else 1
            sketch.segments(outline[:-1], outline[1:], color, width)
            if inner is not None:
                sketch.line(inner[j], color, 1)

    def _draw_responsibilities(self, flat: Flat) -> None:
        frame, sketch = self.frame, self.plane.over
        position = frame.story.features.point_of(frame.look.row)
        self.bars.show_bars("", ())
        if position is None:
            return
        here, shares = (
            self.shown.xy[position],
            frame.story.responsibilities_of(position, frame.step),
        )
        listed = sorted(np.argsort(-shares, kind="stable")[:_MOST_BARS].tolist())
        for j in listed:
            if shares[j] >= 0.005:
                sketch.line([here, flat.means[j]], self._color(j), 1 + 4 * shares[j])
        self._ring(position)
        if self._is_first and not self._is_small:
            is_coming = isinstance(frame.step, Start)
            title = _("Row {row} is about to get") if is_coming else _("Row {row} belongs to")
            self.bars.show_bars(
                title.format(row=frame.story.features.rows[position] + 1),
                [Bar(str(j + 1), float(shares[j]), self._color(j)) for j in listed],
                place(here),
                frame.look.threshold if frame.look.overlap else None,
            )


@lru_cache(maxsize=4096)
def _blended(theme: Theme, blend: Blend, k: int) -> Marker:
    """The shape of the likeliest cluster, in a color mixed by the responsibilities."""
    first, second, most, less, is_shared = blend
    color = mix(theme.color(first), theme.color(second), less / ((most + less) or 1))
    others = [j for j in range(k) if j not in (first, second)]
    rest = theme.color(others[0]) if len(others) == 1 else theme.faint
    color = mix(color, rest, max(1 - most - less, 0))
    return Marker(color, marker(theme, first).shape, is_shared)
