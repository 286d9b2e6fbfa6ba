"""Straight pieces of paths: cutting them to a box or into equal parts, and painting them."""

from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from mlsteps.core.numerics import Floats, Integers


class Segments(NamedTuple):
    starts: Floats  #: (m, 2)
    ends: Floats
    owners: Integers  #: (m,) The path that each belongs to.


def clipped(segments: Segments, low: Floats, high: Floats) -> Segments:
    """The parts inside a box. A path that diverges would otherwise be bent, and slow to paint."""
    if all(((low <= each) & (each <= high)).all() for each in segments[:2]):
        return segments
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


def stroke_lines(painter: QPainter, pixels: Floats) -> None:
    """(m, 4) Lines, without a Python object for each."""
    if len(pixels):
        lines = pg.Qt.internals.PrimitiveArray(QLineF, 4)
        lines.resize(len(pixels))
        lines.ndarray()[:] = pixels
        painter.drawLines(*lines.drawargs())
