"""Points colored by the group that they are in: a cluster, or a true class."""

import numpy as np

from mlsteps.core.data.table import Classes
from mlsteps.core.numerics.arrays import Floats, Integers, Mask

from ..theme import COLORS
from .canvas import Canvas
from .markers import Marker, marker, plain_marker


def show_groups(
    canvas: Canvas, xy: Floats, groups: Integers | None, count: int, stressed: Mask | None = None
) -> None:
    """`groups` are below `count`, or −1 for none. `stressed` points are outlined."""
    theme = canvas.theme
    if groups is None:
        canvas.points.show_points(xy, [plain_marker(theme)])
        return
    kinds = min(count, COLORS)
    markers: list[Marker] = [marker(theme, index) for index in range(kinds)]
    codes = groups
    if groups.dtype.kind == "i" or count > kinds:
        codes = np.where(groups < 0, kinds, groups % kinds).astype(np.uint8)
        markers.append(plain_marker(theme))
    if stressed is not None:
        codes = codes + stressed.view(np.uint8) * np.uint8(len(markers))
        markers += [Marker(each.color, each.shape, emphasized=True) for each in markers]
    canvas.points.show_points(xy, markers, codes)


def show_classes(canvas: Canvas, xy: Floats, classes: Classes | None, legend: bool = True) -> None:
    if classes is None or not classes.names:
        show_groups(canvas, xy, None, 0)
        canvas.legend.show_entries(())
        return
    show_groups(canvas, xy, classes.codes, len(classes.names))
    entries = [(marker(canvas.theme, index), name) for index, name in enumerate(classes.names)]
    canvas.legend.show_entries(entries if legend else ())
