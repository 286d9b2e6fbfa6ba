"""The pixels as points in RGB space, with the centroids among them."""

import numpy as np

from mlsteps.core.engine.marks.colors import Marker
from mlsteps.core.engine.marks.shapes import Handle
from mlsteps.core.numerics import Floats, Integers
from mlsteps.core.text import WORKED_ROWS, _, count
from mlsteps.core.topics.colors.bins import CHANNELS, palette_of
from mlsteps.core.topics.colors.story import ColorsFrame, Sample
from mlsteps.core.topics.kmeans.steps import Start

from ...plots.cloud import Cloud
from ...plots.points import MOST_STYLES
from ...theme import Theme, faded
from .palette import hex_colors

_CUBE = ((0, 0, 0), (255, 255, 255))
_MOST_NUMBERED = 32
_RADII = ((8, 18), (_MOST_NUMBERED, 14), (100, 6), (256, 3))  # For up to so many centroids.


class ColorCloud(Cloud):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, _("The pixels and the centroids in RGB space"), small=True)
        self.zooms = False
        self._seen: tuple[Sample, tuple[float, ...]] | None = None
        self._order: Integers = np.empty(0, dtype=np.intp)
        self._xyz: Floats = np.empty((0, 3))

    def show_colors(self, frame: ColorsFrame, centroids: Floats, highlighted: int | None) -> None:
        story, sample, names = frame.story, frame.story.sample, hex_colors(palette_of(centroids))
        if self._seen != (sample, frame.look.camera):
            self._seen = (sample, frame.look.camera)
            self.show_box(_CUBE, CHANNELS, frame.look.camera)
            # Later points lie on top, so the nearest come last.
            self._order = np.argsort(self.camera.depths(sample.colors))
            self._xyz = sample.colors[self._order]
        colors, codes = names, story.labels(frame.step).take(sample.bins)
        xyz, order = self._xyz, self._order
        if highlighted is not None:
            colors, codes = (
                [faded(self.theme.faint, 0.25), names[highlighted]],
                (codes == highlighted) * 1,
            )
            order = np.argsort(codes, kind="stable")  # Highlighted points show through the others.
            xyz = sample.colors[order]
        elif isinstance(frame.step, Start) or len(names) > MOST_STYLES:
            colors, codes = hex_colors(sample.shades), sample.shade_of
        is_few = story.bins.distinct <= WORKED_ROWS  # Then each must show, whatever its color.
        markers = [Marker(color, emphasized=is_few) for color in colors]
        self.points.show_points(xyz, markers, codes[order])
        self._show_centroids(centroids, names, highlighted)
        self._annotate(frame, centroids)

    def _show_centroids(self, centroids: Floats, names: list[str], highlighted: int | None) -> None:
        places, is_numbered = self.flatten(centroids), len(names) <= _MOST_NUMBERED
        radius = next(size for most, size in _RADII if len(names) <= most)
        self.handles.show_handles(
            [
                Handle(j, places[j], names[j], str(j + 1) * is_numbered, radius, j == highlighted)
                for j in np.argsort(self.camera.depths(centroids), kind="stable").tolist()
            ]
        )

    def _annotate(self, frame: ColorsFrame, centroids: Floats) -> None:
        story, sketch = frame.story, self.over
        sketch.clear()
        if (shown := len(story.sample.bins)) < story.bins.pixels:
            text = _("A sample of {count} pixels").format(count=count(shown))
            sketch.label(
                (0, 0.86), text, self.theme.muted, sides=[(0, 1), (0, 0)], size=12, bold=False
            )
        if (pixel := story.pixel_at(frame.look.pixel)) is not None:
            color, own = story.bins.colors[pixel[2]], story.labels(frame.step)[pixel[2]]
            sketch.line(self.flatten([color, centroids[own]]), self.theme.ink, 2)
            fill = hex_colors(palette_of(color[None]))[0]
            sketch.dots(self.flatten(color), fill, 6, self.theme.ink)
