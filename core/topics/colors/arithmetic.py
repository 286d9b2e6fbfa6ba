"""The formulas for a picture's colors, with the numbers of one step put in."""

import numpy as np

from ...text import _, count, distance_formula, number, point
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from ..kmeans.steps import Move, Start, Step
from .story import Colors, ColorsFrame

_NEAREST = 3


def arithmetic(frame: ColorsFrame) -> list[Block]:
    story, step, look = frame.story, frame.step, frame.look
    pixel, clicked = story.pixel_at(look.pixel), story.clicked_color(look)
    blocks: list[Block]
    if pixel is not None:
        blocks = _distances(story, step, pixel, look.decimals)
    elif clicked is not None and not isinstance(step, Start):
        blocks = _mean(story, step, clicked, look.decimals)
    else:
        blocks = [Prose(_("Click a pixel for its distances, or a color for its mean."))]
    if story.bins.distinct <= WORKED_ROWS:
        blocks.append(_table(story, step))
    return [*blocks, *_error(story, step, look.decimals), *_storage(story, look.decimals)]


def _distances(
    story: Colors, step: Step, pixel: tuple[int, int, int], decimals: int
) -> list[Block]:
    column, row, position = pixel
    x, own = story.bins.colors[position], int(story.labels(step)[position])
    text = _("The pixel in column {column} and row {row} is {color}.")
    if story.bins.bits < 8:
        text += " " + _("It goes wherever the mean of its bin of like colors goes:")
    color = point(story.data.pixels[row, column, :3].tolist())
    blocks: list[Block] = [
        Prose(text.format(column=column + 1, row=row + 1, color=color)),
        Formula(f"x = {point(x, decimals)}"),
    ]
    distances = story.space.distances(x[None], step.centroids)[:, 0]
    nearest = np.argsort(distances.round(9), kind="stable")[:_NEAREST].tolist()
    for j in nearest:
        terms = distance_formula(x, step.centroids[j], decimals)
        value = number(distances[j], decimals)
        value = f"<b>{value}</b>" if j == nearest[0] else value
        blocks.append(Formula(f"d(x, c<sub>{j + 1}</sub>) = {terms} = {value}"))
    if own == nearest[0]:
        text = _("Color {nearest} is nearest.")
    else:
        text = _("It still has color {own}, but color {nearest} is now nearest.")
    return [*blocks, Prose(text.format(own=own + 1, nearest=nearest[0] + 1))]


def _mean(story: Colors, step: Step, j: int, decimals: int) -> list[Block]:
    counts = story.bins.counts * (story.labels(step) == j)
    if not (size := int(counts.sum())):
        return [Prose(_("No pixel has color {number}, so it stays as it is.").format(number=j + 1))]
    sums = (counts @ story.bins.colors).round()
    listed = ", ".join(f"{each:.0f}" for each in sums)  # Commas within them would confuse.
    formula = (
        f"μ<sub>{j + 1}</sub> = Σ<sub>x ∈ C<sub>{j + 1}</sub></sub> x / n<sub>{j + 1}</sub><br>"
        f"= ({listed}) / {count(size)}<br>= <b>{point(sums / size, decimals)}</b>"
    )
    if isinstance(step, Move) or story.status(step) == "done":
        text = _("The palette holds that mean in whole numbers, as {color}.")
    else:
        text = _("The next step moves color {number} there, from {color}.")
    color = point(story.palette(step)[j].tolist())
    return [Formula(formula), Prose(text.format(number=j + 1, color=color))]


def _table(story: Colors, step: Step) -> ResultTable:
    bins, labels = story.bins, story.labels(step).tolist()
    distances = story.space.distances(bins.colors, step.centroids).T.tolist()
    rows: list[list[Cell]] = [
        [point(color), pixels, *own, None if isinstance(step, Start) else label + 1]
        for color, pixels, own, label in zip(
            bins.colors, bins.counts.tolist(), distances, labels, strict=True
        )
    ]
    to_each = [_("to c{number}").format(number=j + 1) for j in range(story.k)]
    return ResultTable(_("Distances"), [_("color"), _("pixels"), *to_each, _("cluster")], rows)


def _error(story: Colors, step: Step, decimals: int) -> list[Block]:
    if (error := story.error(step)) is None:
        return []
    pixels = story.bins.pixels
    formula = (
        "E = Σ ‖x − c(x)‖<sup>2</sup> / 3n<br>"
        f"= {count(round(3 * pixels * error))} / (3 · {count(pixels)}) "
        f"= <b>{number(error, decimals)}</b>"
    )
    return [Prose(_("The error, with the palette in whole numbers:")), Formula(formula)]


def _storage(story: Colors, decimals: int) -> list[Block]:
    storage = story.storage
    n, k, depth, bits = count(storage.pixels), storage.k, storage.depth, storage.bits_per_pixel
    ratio = (
        f"{depth} n / (b n + {depth} k)<br>= {depth} · {n} / ({bits} · {n} + {depth} · {k})<br>"
        f"= {count(storage.before)} / {count(storage.after)} "
        f"= <b>{number(storage.ratio, decimals)}</b>"
    )
    return [
        Prose(_("The bits of a pixel, which name one color of the palette:")),
        Formula(f"b = ⌈log<sub>2</sub> {max(k, 2)}⌉ = <b>{bits}</b>"),
        Prose(_("The compression ratio, with the palette counted:")),
        Formula(ratio),
    ]
