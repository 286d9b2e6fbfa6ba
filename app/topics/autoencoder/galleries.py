"""Images beside what is rebuilt from them, new images, and the parts of a sparse code."""

from collections.abc import Callable

import numpy as np

from mlsteps.core.numerics import Floats
from mlsteps.core.text import _, fixed
from mlsteps.core.topics.autoencoder.snapshot import Snapshot
from mlsteps.core.topics.autoencoder.story import AutoencoderFrame

from ...plots.image_grid import ImageGrid, Tile
from ...plots.pixel_tiles import images_of
from ...plots.pixels import Pixels
from ...theme import Theme

_TITLES = {
    "denoising": _("Noisy input, cleaned, and true"),
    "sparse": _("Input, and rebuilt"),
    "variational": _("Input, and rebuilt"),
}


class Galleries:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self.pairs = ImageGrid(
            theme, _("Inputs beside their reconstructions"), smallest=36, largest=96
        )
        title = _("New images, from random codes")
        self.new = ImageGrid(theme, title, title=title, smallest=36, largest=96)
        title = _("Each unit’s weights. Active ones are ringed.")
        self.parts = ImageGrid(theme, _("The weights of the code units"), title=title, smallest=20)
        self._drawn: object = None

    def draw(self, frame: AutoencoderFrame, before: AutoencoderFrame, progress: float) -> None:
        story, look, self._frame = frame.story, frame.look, frame
        assert story.pixels is not None
        aspect, chosen = story.pixels.aspect(look.transposed), story.trace(frame).index

        def blend(rows_of: Callable[[Snapshot], Floats]) -> Floats:
            later = rows_of(story.snapshot(frame.step))
            if progress >= 1:
                return later
            return later + (rows_of(story.snapshot(before.step)) - later) * (1 - progress)

        if story.has_parts:
            self.parts.show_tiles(self._parts(blend(lambda each: each.parts)), aspect)
        if self._drawn == (state := (frame.step, progress, chosen, look.transposed)):
            return
        self._drawn, shown = state, list(dict.fromkeys([*story.gallery, chosen]))
        rebuilt = blend(lambda each: each.decoded(each.space.codes[shown]))
        self.pairs.show_tiles(self._pairs(shown, chosen, rebuilt), aspect)
        if story.variant == "variational":
            images = self._images(blend(lambda each: each.new_rows))
            self.new.show_tiles([Tile([image]) for image in images], aspect)

    def _images(self, rows: Floats, in_file_units: bool = False) -> Pixels:
        story = self._frame.story
        assert story.pixels is not None
        rows = rows if in_file_units else story.inputs.to_file_units(rows)
        return images_of(self._theme, story.pixels, rows, self._frame.look.transposed)

    def _pairs(self, shown: list[int], chosen: int, rebuilt: Floats) -> list[Tile]:
        story = self._frame.story
        rows = story.evaluator.rows[shown].astype(float)
        columns = [story.evaluator.seen[shown].astype(float), rebuilt]
        if story.variant == "denoising":
            columns.append(rows)
        elif story.variant not in _TITLES:
            columns.append(story.inputs.by_pca(rows, story.code_size))
        self.pairs.title = _TITLES.get(story.variant, _("Input, rebuilt, and rebuilt by PCA"))
        together = np.split(self._images(np.vstack(columns)), len(columns))
        return [
            Tile(images, "", int(story.shown_rows[index]), index == chosen, index == chosen)
            for index, *images in zip(shown, *together, strict=True)
        ]

    def _parts(self, parts: Floats) -> list[Tile]:
        """Each at full contrast, with its activity below."""
        story, code = self._frame.story, self._frame.story.trace(self._frame).code
        assert story.pixels is not None
        low, high = story.pixels.low, story.pixels.high
        spans = np.maximum(np.ptp(parts, axis=1, keepdims=True), 1e-12)
        shares = (parts - parts.min(axis=1, keepdims=True)) / spans
        images = self._images(low + shares * (high - low), in_file_units=True)
        blank = "" if code.any() else " "  # A blank label reserves the room for labels.
        return [
            Tile([image], fixed(round(value, 2)) if value else blank, unit, bool(value))
            for unit, (image, value) in enumerate(zip(images, code.tolist(), strict=True))
        ]
