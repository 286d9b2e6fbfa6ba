"""A diagram of the network: its layers, the weights, and some units' values for one row."""

from functools import cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from mlsteps.core.engine.marks.shapes import CENTERED, Side
from mlsteps.core.numerics import Floats, Integers, remember
from mlsteps.core.text import _, count, decimals_for, fixed
from mlsteps.core.topics.autoencoder.snapshot import Trace
from mlsteps.core.topics.autoencoder.story import Autoencoder, AutoencoderFrame

from ...plots.canvas import Canvas
from ...plots.image_grid import paint_image
from ...plots.pixel_tiles import images_of
from ...plots.pixels import Pixels, blended
from ...theme import Theme, mix

_STRENGTHS = (0, 0.2, 0.45, 0.75, 1.1)  # Shares of the largest weight.
_SHADES = 4
_MOST_WRITTEN = 5  # A layer with at most this many units has its numbers written beside it.


class Diagram(Canvas):
    """It is laid out in pixels, with y upward."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, _("The network"), equal=False, grid=False)
        self.images: list[Pixels | None] = []  #: The input and the output, if rows are images.
        self._frame: AutoencoderFrame | None = None
        self.moved.connect(self._compose)

    def draw(self, frame: AutoencoderFrame, before: AutoencoderFrame, progress: float) -> None:
        self._frame = frame
        self.images = self._images_of(frame)
        if progress < 1 and self.images:
            self.images[1] = blended(self._images_of(before)[1], self.images[1], progress)
        self._compose()

    def _images_of(self, frame: AutoencoderFrame) -> list[Pixels | None]:
        story, trace = frame.story, frame.story.trace(frame)
        if story.pixels is None:
            return []
        rows = story.inputs.to_file_units(np.array([trace.values[0], trace.rebuilt]))
        return list(images_of(self.theme, story.pixels, rows, frame.look.transposed))

    def _compose(self) -> None:
        size = self.shown.pixels[2:]
        if self.shown.area != (0, size[0], 0, size[1]):
            self.show_area([(0, 0), size], padding=0)  # Its `moved` signal calls this again.
            return
        if self._frame is None:
            return
        px, trace = self.theme.px, self._frame.story.trace(self._frame)
        self.under.clear()
        self.over.clear()
        self._bottom, self._top = px(24), size[1] - px(4)
        height = max(self._top - self._bottom, 1)
        self._radius = min(height / 17, px(8))
        self._side = min(height, size[0] / 6) if self.images else min(px(110), size[0] / 7)
        reach = min(size[0] / 2 - self._side - px(28), px(130) * len(trace.values) / 2 + px(40))
        across = size[0] / 2 + np.linspace(-reach, reach, len(trace.values))
        nodes = [self._nodes(x, len(units)) for x, units in zip(across, trace.units, strict=True)]
        self._draw_links(trace, nodes)
        self._draw_units(trace, nodes)
        self._draw_ends(self._frame, trace, nodes)
        self._name_layers(self._frame, trace, across)

    @property
    def _middle(self) -> float:
        return (self._top + self._bottom) / 2

    def _nodes(self, x: float, units: int) -> Floats:
        room = self._top - self._bottom - 2 * self._radius
        spacing = min(room / max(units - 1, 1), self.theme.px(28))
        heights = self._middle - spacing * (np.arange(units) - (units - 1) / 2)
        return np.column_stack([np.full(units, x), heights])

    def _draw_links(self, trace: Trace, nodes: list[Floats]) -> None:
        """The stronger a weight is within its layer, the darker its line."""
        every, (lefts, rights) = np.vstack(nodes), _linked(tuple(map(len, nodes)))
        sizes = [np.abs(weights).ravel() for weights in trace.links]
        shares = np.concatenate([each / (each.max() or 1) for each in sizes])
        is_small = len(shares) < 30
        for level, (least, most) in enumerate(pairwise(_STRENGTHS)):
            drawn = (shares >= least) & (shares < most)
            if level or is_small:  # Among many, the weakest are left out.
                color = mix(self.theme.background, self.theme.ink, 0.16 * level + 0.2 * is_small)
                width = 1 + level / 2 if is_small else 1 / self.theme.scale
                self.under.segments(every[lefts[drawn]], every[rights[drawn]], color, width)

    def _draw_units(self, trace: Trace, nodes: list[Floats]) -> None:
        theme, radius = self.theme, self._radius / self.theme.scale
        layers = zip(trace.values, trace.units, strict=True)
        shares = [np.abs(values[units]) / max(np.abs(values).max(), 1) for values, units in layers]
        shades = np.ceil(np.concatenate(shares) * _SHADES)
        every = np.vstack(nodes)
        for shade in set(shades.tolist()):
            fill = mix(theme.background, theme.accent, shade / _SHADES)
            self.over.dots(every[shades == shade], fill, radius, theme.muted, 1)
        self.over.dots(nodes[len(nodes) // 2], None, radius + 1, theme.ink, 2)

    def _draw_ends(self, frame: AutoencoderFrame, trace: Trace, nodes: list[Floats]) -> None:
        story, px = frame.story, self.theme.px
        for end, sign in ((0, -1), (-1, 1)):
            if story.pixels is not None:
                x = nodes[end][0, 0] + sign * (px(22) + self._side / 2)
                self._draw_image(self.images[end], x, story.pixels.aspect(frame.look.transposed))
                row = _("row {number}").format(number=story.shown_rows[trace.index] + 1)
                output = _("decoded") if trace.is_by_hand else _("rebuilt")
                self._write((x, px(11)), output if end else row, bold=True)
            elif len(nodes[end]) == len(story.columns) <= _MOST_WRITTEN:
                row_values = story.inputs.to_file_units(trace.values[end])
                for at, name in enumerate(story.columns):
                    value = fixed(row_values[at], _decimals(story)[at])
                    text = f"{name} = {value}" if len(name) <= 5 else value
                    self._write(nodes[end][at], text, (sign, 0), gap=12)

    def _draw_image(self, image: Pixels | None, x: float, aspect: float) -> None:
        width, height = self._side * min(aspect, 1), self._side / max(aspect, 1)
        left, top = self.shown.to_pixels((x - width / 2, self._middle + height / 2)).tolist()
        box = QRect(round(left), round(top), round(width), round(height))

        def stroke(painter: QPainter) -> None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            paint_image(painter, self.theme, image, box)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        self.under.add(stroke)

    def _name_layers(self, frame: AutoencoderFrame, trace: Trace, across: Floats) -> None:
        """The code first, since a name that finds no room is left out."""
        texts = [count(len(values)) for values in trace.values]
        middle, base = len(texts) // 2, self.theme.px(11)
        code = _("code: {size}")
        if frame.story.variant == "sparse":
            code = _("code: {active} of {size} active")
        code = code.format(size=texts[middle], active=np.count_nonzero(trace.code))
        self._write((across[middle], base), code, bold=True)
        if not self.images:
            texts[0] = _("input: {size}").format(size=texts[0])
            texts[-1] = _("output: {size}").format(size=texts[-1])
        for at, text in enumerate(texts):
            if at != middle:
                self._write((across[at], base), text)
        if len(trace.units[middle]) <= 2 and across[1] - across[0] > self.theme.px(100):
            for text, sign in ((_("encoder"), -1), (_("decoder"), 1)):
                at_top = (across[middle] + sign * self.theme.px(8), self._top)
                self._write(at_top, text, (sign, -1))

    def _write(
        self, at: ArrayLike, text: str, side: Side = CENTERED[0], gap: float = 0, bold: bool = False
    ) -> None:
        color = self.theme.ink if bold else self.theme.muted
        self.over.label(at, text, color, sides=[side], gap=gap, size=13, bold=bold, backed=False)


@remember(last=1)
def _decimals(story: Autoencoder) -> list[int]:
    """For each column, two digits of its spread, or three where that lines it up with another."""
    spreads = np.sqrt(story.features.variances) * story.features.scale
    needed = [decimals_for(spread or 1, 2) for spread in spreads]
    return [min(each + 1, max(needed)) for each in needed]


@cache
def _linked(sizes: tuple[int, ...]) -> tuple[Integers, Integers]:
    """Both ends of every link between layers of these sizes, as positions among all nodes."""
    layers = np.split(np.arange(sum(sizes)), np.cumsum(sizes[:-1]))
    lefts, rights = np.array([pair for each in pairwise(layers) for pair in product(*each)]).T
    return lefts, rights
