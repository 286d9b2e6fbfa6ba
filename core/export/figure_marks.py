"""A plot as a report needs it: large, with nothing to drag, and with a legend beside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from ..engine import Frame, marks
from ..engine.figures import LINE, Entries, ReportFigure
from ..text import _, one_line, plural, shortened

WIDTH = 740
_BESIDE = 680  # The width of a plot that has a legend.
_MOST_ENTRIES, _LONGEST_ENTRY = 20, 32
_LINE, _LETTER, _MARKER = 23, 8, 46  # Pixels, in the legend.
_CELL = (92, 52)  # The largest of a heat map.


def for_a_report(
    part: marks.Part, figure: ReportFigure, frame: Frame[Any, Any, Any]
) -> tuple[marks.Part, tuple[int, int]]:
    """With the size that suits it."""
    entries: list[tuple[marks.Marker, str]] = []

    def plain(old: marks.Part | None, is_alone: bool) -> Any:
        if isinstance(old, marks.Split):
            return replace(old, parts=[plain(each, False) for each in old.parts])
        if isinstance(old, marks.HeatMap):
            return replace(old, heat=replace(old.heat, marked=()), axes=figure.axes)
        if isinstance(old, marks.Gallery):
            tiles = [replace(each, selected=False) for each in old.tiles]
            return replace(old, tiles=tiles, sizes=(old.sizes[0], 400))
        if not isinstance(old, marks.Plot):
            return old
        entries.extend(_entries(old.marks))
        return replace(
            old,
            marks=list(_plain_marks(old.marks, bool(figure.handles))),
            axes=figure.axes or old.axes,
            small=old.small and not is_alone,
        )

    part = plain(part, True)
    if isinstance(part, marks.HeatMap):
        return part, _size_of(part.heat)
    entries += figure.legend(frame)
    if figure.handles:
        entries.append((marks.Marker("ink", hollow=True), figure.handles))
    if not entries:
        return part, (WIDTH, figure.height)
    legend, width = _legend(list(dict.fromkeys(entries)))
    return marks.Split([part, legend], (_BESIDE, width)), (_BESIDE + width, figure.height)


def _plain_marks(listed: marks.Marks, keeps_handles: bool) -> marks.Marks:
    for mark in listed:
        match mark:
            case marks.InView(make):
                yield replace(mark, make=partial(_plain_in_view, make, keeps_handles))
            case marks.Handle(_, at, color, text, radius):
                if keeps_handles:
                    yield from marks.numbered_disk(at, color, text, 0.7 * radius)
            case marks.Legend():
                pass
            case _:
                yield mark


def _plain_in_view(
    make: Callable[[marks.ViewArea], marks.Marks], keeps_handles: bool, view: marks.ViewArea
) -> marks.Marks:
    return _plain_marks(make(view), keeps_handles)


def _entries(listed: Sequence[marks.Mark]) -> Entries:
    """Classes that have only tags among the points get entries too."""
    legends = [each for each in listed if isinstance(each, marks.Legend) and each.entries]
    tags = (each for each in listed if isinstance(each, marks.ClassTags))
    legends = legends or [marks.class_legend(each.classes, 2) for each in tags]
    return [entry for each in legends for entry in each.entries]


def _legend(entries: Entries) -> tuple[marks.Drawing, int]:
    """With its width. Beside the plot, it hides no point."""
    if len(entries) > _MOST_ENTRIES:
        rest = plural("and {count} more", len(entries) - _MOST_ENTRIES + 1).format(
            count=len(entries) - _MOST_ENTRIES + 1
        )
        entries = [*entries[: _MOST_ENTRIES - 1], (marks.NO_GROUP, rest)]
    texts = [shortened(one_line(text), _LONGEST_ENTRY) for _marker, text in entries]

    def make(_width: float, height: float) -> marks.Marks:
        lines = np.arange(len(entries))
        xy = np.column_stack([np.full(len(lines), 16.0), height - _LINE * (lines + 0.7)])
        markers = [marker for marker, _text in entries]
        is_line = np.array([each.shape == LINE for each in markers])
        for at in lines[is_line]:
            yield marks.Line(xy[at] + [(-8, 0), (8, 0)], markers[at].color, 2.5)
        if shaped := [each for each in markers if each.shape != LINE]:
            codes = np.arange(len(shaped), dtype=np.uint8)
            yield marks.Points(xy[~is_line], shaped, codes, np.full(len(shaped), 1.1))
        for at, text in zip(xy, texts, strict=True):
            yield marks.Label(at, text, "ink", [(1, 0)], 12, 13, bold=False, backed=False)

    return marks.Drawing(_("Legend"), make), _MARKER + max(map(_width_of, texts))


def _width_of(text: str) -> int:
    """With room to spare, since a label that does not fit is left out."""
    wide = (each in "mwжшщ%@" or each.isupper() or east_asian_width(each) == "W" for each in text)
    return sum(14 if is_wide else _LETTER for is_wide in wide)


def _size_of(heat: marks.Heat) -> tuple[int, int]:
    names = min(max(map(_width_of, heat.rows)), 220)
    width = max(names + _CELL[0] * len(heat.columns) + 70, _width_of(heat.title) + 60)
    return min(width, 900), min(_CELL[1] * len(heat.rows) + 130, 700)
