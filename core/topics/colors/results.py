"""What a step has found: for JSON, the command line and exports."""

import io
from typing import Any

import numpy as np

from ...data.decoding import Bytes
from ...data.picture import Picture
from ...engine import ExtraFile
from ...text import Cell, InputError, ResultTable, _, counted
from ..kmeans.steps import Step
from .bins import CHANNELS
from .story import Colors

_ENTRIES = 256  # Of the palette of a PNG file.


def values(story: Colors, step: Step) -> dict[str, Any]:
    return {
        "width": story.data.width,
        "height": story.data.height,
        "palette": story.palette(step),
        "shares": story.shares(step),
        "error": story.error(step),
        "bits_per_pixel": story.storage.bits_per_pixel,
        "compression_ratio": story.storage.ratio,
    }


def table(story: Colors, step: Step) -> ResultTable:
    shares = story.shares(step)
    rows: list[list[Cell]] = [
        [j + 1, *color, None if shares is None else 100 * float(shares[j])]
        for j, color in enumerate(story.palette(step).tolist())
    ]
    return ResultTable(_("Palette"), [_("color"), *CHANNELS, _("share, %")], rows)


def file(story: Colors, step: Step) -> ExtraFile:
    title = counted(
        "Picture in {count} color, full size", "Picture in {count} colors, full size", story.k
    )
    return ExtraFile(
        title, ".png", lambda: _paletted_png(story.data, story.palette(step), story.indices(step))
    )


def _paletted_png(picture: Picture, palette: Bytes, indices: Bytes) -> bytes:
    """`indices` gives each pixel's position in `palette`."""
    from PIL import Image

    if not picture.is_opaque:
        palette, indices = _with_opacity(palette, indices, picture.pixels[..., 3])
    result, file = Image.fromarray(indices), io.BytesIO()
    result.putpalette(palette.tobytes(), "RGB" if picture.is_opaque else "RGBA")
    result.save(file, "PNG")
    return file.getvalue()


def _with_opacity(palette: Bytes, indices: Bytes, opacity: Bytes) -> tuple[Bytes, Bytes]:
    """An entry for each pair of color and opacity, with as many levels of opacity as fit."""
    # All transparent pixels are one pair, which is the first.
    pairs = (indices.astype(np.uint16) << 8 | opacity) * (opacity > 0)
    occurs = np.zeros(2**16, dtype=bool)
    occurs[pairs] = True
    found = np.flatnonzero(occurs)
    for levels in (255, 127, 63, 31, 15, 7, 3, 1):
        rounded = (np.round(found % 256 * levels / 255) * 255 / levels).round().astype(int)
        merged = (found // 256 * 256 + rounded) * (rounded > 0)
        entries, positions = np.unique(merged, return_inverse=True)
        if len(entries) <= _ENTRIES:
            table = np.zeros(2**16, dtype=np.uint8)
            table[found] = positions
            colors = np.column_stack([palette[entries // 256], entries % 256])
            return colors.astype(np.uint8), table[pairs]
    raise InputError(_("Transparency takes one of a PNG's 256 colors; choose a k of at most 255."))
