"""A layer of paths on a map or a surface, each with a marker at its end."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPen

from mlsteps.core.engine.marks.colors import Marker
from mlsteps.core.numerics import Floats, Integers, Mask

from .layer import Layer
from .markers import marker_sprite
from .segments import Segments, clipped, divided, stroke_lines

_FINEST = 6  # Pixels.
_MOST_DOTS = 60
_LONGEST = 12_000  # Pixels. A longer path covers itself, so it is drawn as a hairline.


@dataclass(frozen=True, eq=False)
class Path:
    points: Floats  #: (m, 2)
    marker: Marker


class Paths(Layer):
    marks_steps = True
    is_small = False  #: In a chart, lines are thinner and steps unmarked.
    paths: Sequence[Path] = ()
    _traced = np.empty((0, 2))  # Pixels along the paths, as last painted.

    def crosses(self, middles: Floats, reach: Floats) -> Mask:
        """Whether a path, as last painted, comes within `reach` of each of (m, 2) pixels."""
        gaps = np.abs(self._traced.T[:, None] - middles.T[..., None])
        return np.asarray(((gaps[0] < reach[:, :1]) & (gaps[1] < reach[:, 1:])).any(axis=1))

    def show_paths(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self.update()

    def draw(self, painter: QPainter) -> None:
        """What is hidden, and what is too small to see, depend on the viewport."""
        self._traced = np.empty((0, 2))
        if not self.paths:
            return
        self._draw_lines(painter)
        ends, opacities = self.markers_at(np.array([path.points[-1] for path in self.paths]))
        pixels, size = self.viewport.to_pixels(ends), self.theme.px(9 if self.is_small else 14)
        for at, path in reversed(list(enumerate(self.paths))):
            painter.setOpacity(opacities[at])
            emphasized = path.marker._replace(emphasized=True)
            marker_sprite(self.theme, emphasized, size).put(painter, pixels[at, None])
        painter.setOpacity(1)

    # A layer over a surface overrides these three.

    def on_plane(self, moves: Segments) -> Segments:
        """What can be seen of these moves."""
        return moves

    def markers_at(self, places: Floats) -> tuple[Floats, Floats]:
        """Where markers go, and how opaque they are."""
        return places, np.ones(len(places))

    def pixels_per_unit(self) -> Floats:
        """Pixels for each unit of a path's places."""
        return np.abs(self.viewport.scale)

    def _draw_lines(self, painter: QPainter) -> None:
        """The geometry is done for all the paths at once, to keep the number of NumPy calls low."""
        theme, moves, to_pixels = self.theme, self._moves(), self.viewport.to_pixels
        starts, ends, owners = clipped(self.on_plane(moves), *self.viewport.corners)
        starts, ends = to_pixels(starts), to_pixels(ends)
        lengths = np.hypot(*(ends - starts).T)
        is_long = np.bincount(owners, lengths, len(self.paths)) > _LONGEST
        lines = self._by_path(np.hstack([starts, ends]), owners)
        dots = None
        if self.marks_steps and not self.is_small and len(starts):
            sizes = np.hypot(*((moves.ends - moves.starts) * self.pixels_per_unit()).T)
            is_apart = sizes > theme.px(2 * _FINEST)
            dots = self._by_path(to_pixels(moves.ends[is_apart]), moves.owners[is_apart])
            pieces = lengths / max(10, lengths.sum() / 300)
            samples = divided(Segments(starts, ends, owners), pieces).ends
            self._traced = samples[:: 1 + len(samples) // 400]
        for at, path in reversed(list(enumerate(self.paths))):
            width = 1 if is_long[at] else (2 if self.is_small else 2.5) * theme.scale
            painter.setPen(_pen(self.theme.resolve(path.marker.color), width))
            stroke_lines(painter, lines[at])
            if dots and len(dots[at]):
                marker_sprite(theme, path.marker, theme.px(8)).put(painter, dots[at][:_MOST_DOTS])

    def _by_path(self, rows: Floats, owners: Integers) -> list[Floats]:
        bounds = owners.searchsorted(np.arange(len(self.paths) + 1)).tolist()
        return [rows[first:last] for first, last in pairwise(bounds)]

    def _moves(self) -> Segments:
        """Of all the paths. Moves that together cover only a few pixels become one."""
        points = np.vstack([path.points for path in self.paths])
        owners = np.repeat(np.arange(len(self.paths)), [len(path.points) for path in self.paths])
        lengths = np.hypot(*((points[1:] - points[:-1]) * self.pixels_per_unit()).T).clip(
            max=2 * _FINEST
        )
        lengths[owners[1:] != owners[:-1]] = 2 * _FINEST
        marks = np.append(0, lengths.cumsum() // _FINEST)
        keep = np.ones(len(points), dtype=bool)
        keep[1:-1] = (marks[1:-1] > marks[:-2]) | (lengths[1:] > _FINEST)
        points, owners = points[keep], owners[keep]
        joined = owners[1:] == owners[:-1]
        return Segments(points[:-1][joined], points[1:][joined], owners[1:][joined])


@lru_cache(maxsize=64)
def _pen(color: str, width: float) -> QPen:
    """Its ends are square, since round ones take several times as long."""
    pen = QPen(QColor(color), width)
    pen.setCosmetic(width == 1)  # Qt has a much faster way with hairlines.
    return pen
