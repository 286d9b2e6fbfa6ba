"""A diagram of the network: its layers, the weights, and some units' values for one row."""

from functools import cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike

from ...engine import marks
from ...numerics import Floats, Integers, remember
from ...text import _, count, decimals_for, fixed, shortened
from ...text.direction import isolated
from .snapshot import Trace
from .story import Autoencoder, AutoencoderFrame

_STRENGTHS = (0, 0.2, 0.45, 0.75, 1.1)  # Shares of the largest weight.
_SHADES = 4
_MOST_WRITTEN = 5  # A layer with at most this many units has its numbers written beside it.
_BOTTOM, _NAMES_AT = 24, 11  # The heights of the layers' lower end, and of their names.
_ENDS = ((0, -1), (-1, 1))  # The input and the output, each with the direction that is outward.


def diagram(frame: AutoencoderFrame, width: float, height: float) -> marks.Marks:
    story, trace, top = frame.story, frame.story.trace(frame), height - 4
    room, middle = max(top - _BOTTOM, 1), (top + _BOTTOM) / 2
    radius = min(room / 17, 8)
    side = min(room, width / 6) if story.pixels else min(110, width / 7)
    reach = min(width / 2 - side - 28, 65 * len(trace.values) + 40)
    across = width / 2 + np.linspace(-reach, reach, len(trace.values))
    nodes = []
    for x, units in zip(across, map(len, trace.units), strict=True):
        spacing = min((room - 2 * radius) / max(units - 1, 1), 28)
        heights = middle - spacing * (np.arange(units) - (units - 1) / 2)
        nodes.append(np.column_stack([np.full(units, x), heights]))
    yield from _links(trace, nodes)
    yield from _units(trace, nodes, radius)
    yield from _images(frame, across, middle, side) if story.pixels else _values(frame, nodes)
    yield from _layer_names(frame, across, top)


def _links(trace: Trace, nodes: list[Floats]) -> marks.Marks:
    """The stronger a weight is within its layer, the darker its line."""
    every, (lefts, rights) = np.vstack(nodes), _linked(tuple(map(len, nodes)))
    sizes = [np.abs(weights).ravel() for weights in trace.links]
    shares = np.concatenate([each / (each.max() or 1) for each in sizes])
    is_small = len(shares) < 30
    for level, (least, most) in enumerate(pairwise(_STRENGTHS)):
        drawn = (shares >= least) & (shares < most)
        if level or is_small:  # Among many, the weakest are left out.
            color = marks.Mix("background", "ink", 0.16 * level + 0.2 * is_small)
            width = 1 + level / 2 if is_small else marks.HAIRLINE
            yield marks.Segments(every[lefts[drawn]], every[rights[drawn]], color, width)


def _units(trace: Trace, nodes: list[Floats], radius: float) -> marks.Marks:
    layers = zip(trace.values, trace.units, strict=True)
    shares = [np.abs(values[units]) / max(np.abs(values).max(), 1) for values, units in layers]
    shades, every = np.ceil(np.concatenate(shares) * _SHADES), np.vstack(nodes)
    for shade in set(shades.tolist()):
        fill = marks.Mix("background", "accent", shade / _SHADES)
        yield marks.Dots(every[shades == shade], fill, radius, "muted", 1)
    yield marks.Dots(nodes[len(nodes) // 2], None, radius + 1, "ink", 2)


def _images(frame: AutoencoderFrame, across: Floats, middle: float, side: float) -> marks.Marks:
    story, trace, transposed = frame.story, frame.story.trace(frame), frame.look.transposed
    assert story.pixels is not None
    rebuilt = frame.between(story.trace(frame.before or frame).rebuilt, trace.rebuilt)
    levels = story.levels(np.array([trace.values[0], rebuilt]), transposed)
    points = [(across[end] + sign * (22 + side / 2), middle) for end, sign in _ENDS]
    yield marks.Images(
        levels, points, side, story.pixels.aspect(transposed), marks.shades_of(story.pixels)
    )
    name = shortened(story.name_of(trace.index), 14)
    row = name if story.features.table.has_word_names else _("point {name}").format(name=name)
    output = _("decoded") if trace.is_by_hand else _("output")
    for (x, _y), text in zip(points, (row, output), strict=True):
        yield _label((x, _NAMES_AT), text, bold=True)


def _values(frame: AutoencoderFrame, nodes: list[Floats]) -> marks.Marks:
    story = frame.story
    for end, sign in _ENDS:
        if len(nodes[end]) == len(story.columns) <= _MOST_WRITTEN:
            values = story.inputs.to_file_units(story.trace(frame).values[end])
            for at, name in enumerate(story.columns):
                value = fixed(values[at], _decimals(story)[at])
                text = f"{isolated(name)} = {value}" if len(name) <= 5 else value
                yield _label(nodes[end][at], text, (sign, 0), gap=12)


def _layer_names(frame: AutoencoderFrame, across: Floats, top: float) -> marks.Marks:
    """The code first, since a name that finds no room is left out."""
    trace = frame.story.trace(frame)
    texts, middle = [count(len(values)) for values in trace.values], len(across) // 2
    code = _("latent: {size}")
    if frame.story.variant == "sparse":
        code = _("latent: {active} of {size} active")
    code = code.format(size=texts[middle], active=np.count_nonzero(trace.code))
    yield _label((across[middle], _NAMES_AT), code, bold=True)
    if frame.story.pixels is None:
        texts[0] = _("input: {size}").format(size=texts[0])
        texts[-1] = _("output: {size}").format(size=texts[-1])
    for at, text in enumerate(texts):
        if at != middle:
            yield _label((across[at], _NAMES_AT), text)
    if len(trace.units[middle]) <= 2 and across[1] - across[0] > 100:
        for text, sign in ((_("encoder"), -1), (_("decoder"), 1)):
            yield _label((across[middle] + sign * 8, top), text, (sign, -1))


def _label(
    at: ArrayLike, text: str, side: marks.Side = (0, 0), gap: float = 0, bold: bool = False
) -> marks.Label:
    return marks.Label(at, text, "ink" if bold else "muted", [side], gap, 13, bold, backed=False)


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
