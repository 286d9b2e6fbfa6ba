"""A layer of paths over a terrain, each with a marker at its head."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from mlsteps.core.arrays import Floats, Integers, Mask

from ..theme import Theme
from .markers import Marker, marker_stamp
from .sketch import Dash, Sketch

_FINEST = 4  # Pixels.
_MOST_DOTS = 60
_LONGEST = 12_000  # Pixels. A longer path is a scribble, and a hairline shows it better.


class Segments(NamedTuple):
    starts: Floats  #: (m, 2)
    ends: Floats
    owners: Integers  #: (m,) The path that each belongs to.


@dataclass(frozen=True, eq=False)
class Path:
    points: Floats  #: (m, 2)
    marker: Marker


class Paths(Sketch):
    marks_steps = True

    def __init__(self, theme: Theme, parent: QGraphicsItem | None) -> None:
        super().__init__(theme, parent)
        self.paths: Sequence[Path] = ()
        self._traced = np.empty((0, 2))
        self.is_small = False  #: In a chart, lines are thinner and steps unmarked.

    def crosses(self, middles: Floats, reach: Floats) -> Mask:
        """Whether a path, as last painted, comes within `reach` of each of (m, 2) pixels."""
        gaps = np.abs(self._traced.T[:, None] - middles.T[..., None])
        return np.asarray(((gaps[0] < reach[:, :1]) & (gaps[1] < reach[:, 1:])).any(axis=1))

    def show_paths(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self.update()

    def draw(self, painter: QPainter) -> None:
        """What is hidden, and what is too small to see, depend on the viewport."""
        self._strokes, self._traced = [], np.empty((0, 2))
        if not self.paths:
            return
        self._trace()
        super().draw(painter)
        heads, opacities = self.heads_at(np.array([path.points[-1] for path in self.paths]))
        pixels, size = self.viewport.to_pixels(heads), self.theme.px(9 if self.is_small else 14)
        for at, path in reversed(list(enumerate(self.paths))):
            painter.setOpacity(opacities[at])
            stressed = Marker(path.marker.color, path.marker.shape, emphasized=True)
            marker_stamp(self.theme, stressed, size).put(painter, pixels[at, None])
        painter.setOpacity(1)

    def pen(self, color: str, width: float, dash: Dash = "solid") -> QPen:
        pen = super().pen(color, width, dash)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)  # Round ends take several times as long.
        return pen

    # A layer over a surface overrides these three.

    def on_plane(self, moves: Segments) -> Segments:
        """What can be seen of these moves."""
        return moves

    def heads_at(self, places: Floats) -> tuple[Floats, Floats]:
        """Where markers go, and how opaque they are."""
        return places, np.ones(len(places))

    def grain(self) -> Floats:
        """Pixels for each unit of a path's places."""
        return np.abs(self.viewport.scale)

    def _trace(self) -> None:
        theme, moves = self.theme, self._moves()
        starts, ends, owners = clipped(self.on_plane(moves), *self.viewport.corners)
        lengths = np.hypot(*((ends - starts) * self.viewport.scale).T)
        is_long = np.bincount(owners, lengths, len(self.paths)) > _LONGEST
        has_dots = self.marks_steps and not self.is_small
        is_apart = np.hypot(*((moves.ends - moves.starts) * self.grain()).T) > theme.px(11)
        for at, path in reversed(list(enumerate(self.paths))):
            width = 1 / theme.scale if is_long[at] else 2 if self.is_small else 2.5
            own = slice(*owners.searchsorted((at, at + 1)))
            self.segments(starts[own], ends[own], path.marker.color, width)
            if has_dots and len(dots := moves.ends[is_apart & (moves.owners == at)][:_MOST_DOTS]):
                stamp = marker_stamp(theme, path.marker, theme.px(8))
                self.add(partial(stamp.put, places=self.viewport.to_pixels(dots)))
        if has_dots and len(starts):
            samples = divided(
                Segments(starts, ends, owners), lengths / max(10, lengths.sum() / 300)
            )
            self._traced = self.viewport.to_pixels(samples.ends[:: 1 + len(samples.ends) // 400])

    def _moves(self) -> Segments:
        """Of all the paths. Moves that together cover only a few pixels become one."""
        points = np.vstack([path.points for path in self.paths])
        owners = np.repeat(np.arange(len(self.paths)), [len(path.points) for path in self.paths])
        lengths = np.hypot(*((points[1:] - points[:-1]) * self.grain()).T).clip(max=2 * _FINEST)
        lengths[owners[1:] != owners[:-1]] = 2 * _FINEST
        marks = np.append(0, lengths.cumsum() // _FINEST)
        keep = np.ones(len(points), dtype=bool)
        keep[1:-1] = (marks[1:-1] > marks[:-2]) | (lengths[1:] > _FINEST)
        points, owners = points[keep], owners[keep]
        joined = owners[1:] == owners[:-1]
        return Segments(points[:-1][joined], points[1:][joined], owners[1:][joined])


def clipped(segments: Segments, low: Floats, high: Floats) -> Segments:
    """The parts inside a box. A path that diverges would otherwise be bent, and slow to paint."""
    starts, along = segments.starts, segments.ends - segments.starts
    with np.errstate(all="ignore"):
        first, second = (low - starts) / along, (high - starts) / along
    enters = np.fmax(np.fmax(*np.minimum(first, second).T), 0)
    leaves = np.fmin(np.fmin(*np.maximum(first, second).T), 1)
    inside = enters < leaves
    starts, along = starts[inside], along[inside]
    first, second = (starts + each[inside, None] * along for each in (enters, leaves))
    return Segments(first, second, segments.owners[inside])


def divided(segments: Segments, into: Floats) -> Segments:
    """Each in equal pieces, at least as many as `into` says."""
    pieces = np.ceil(into).astype(int)
    source = np.repeat(np.arange(len(pieces)), pieces)
    turn = np.arange(len(source)) - (pieces.cumsum() - pieces)[source]
    piece = (segments.ends - segments.starts)[source] / pieces[source, None]
    starts = segments.starts[source] + piece * turn[:, None]
    return Segments(starts, starts + piece, segments.owners[source])
