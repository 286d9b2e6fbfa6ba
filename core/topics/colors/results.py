"""What a step has found: for JSON, the command line and exports."""

from typing import Any

from ...engine import ExtraFile
from ...text import Cell, ResultTable, _, ngettext
from ..kmeans.steps import Step
from .bins import CHANNELS
from .png import paletted_png
from .story import Colors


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
    title = ngettext(
        "Picture in {count} color, full size", "Picture in {count} colors, full size", story.k
    )
    return ExtraFile(
        title.format(count=story.k),
        ".png",
        lambda: paletted_png(story.data, story.palette(step), story.indices(step)),
    )
