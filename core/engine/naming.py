"""Putting the user's names for axes and clusters into pictures, tables and columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from ..text import N_, ResultTable, _
from .marks import Axis, Box, Part, Picture, Plot, Split


def with_axis_names(picture: Picture, names: Mapping[str, str]) -> Picture:
    def axis(old: Axis | None) -> Axis | None:
        if old is None or old.meaning not in names:
            return old
        return replace(old, title=names[old.meaning], short="", key=old.meaning)

    def part(old: Part | None) -> Any:
        if callable(old):
            return lambda width, height: part(old(width, height))
        if isinstance(old, Split):
            return replace(old, parts=list(map(part, old.parts)))
        if not isinstance(old, Plot):
            return old
        area = old.area
        if isinstance(area, Box):
            keys = area.keys or area.titles
            area = area._replace(titles=list(map(names.get, keys, area.titles)), keys=keys)
        return replace(old, area=area, axes=list(map(axis, old.axes)))

    return replace(picture, layout=part(picture.layout)) if names else picture


def axes_of(plot: Plot) -> list[Axis]:
    """Those that have a title, which the user may replace."""
    axes = plot.axes
    if isinstance(box := plot.area, Box):
        pairs = zip(box.titles, box.keys or box.titles, strict=True)
        axes = [Axis(title, key=key) for title, key in pairs]
    return [each for each in axes if each is not None and each.title]


class ClusterNames(tuple[str, ...]):
    """The user's name for each cluster, or "". It is empty while no cluster has a name."""

    @classmethod
    def among(cls, given: Sequence[str], clusters: int) -> Self:
        return cls([*given, *[""] * clusters][:clusters] if any(given[:clusters]) else ())

    def of(self, cluster: int) -> str:
        return self[cluster] if cluster < len(self) else ""

    def label(self, cluster: int) -> str:
        """Its number, and its name if it has one."""
        return f"{cluster + 1} · {name}" if (name := self.of(cluster)) else str(cluster + 1)

    def in_table(self, table: ResultTable) -> ResultTable:
        """`table` has a row for each cluster. The names follow the numbers in its first column."""
        if not self:
            return table
        rows = [[row[0], name, *row[1:]] for row, name in zip(table.rows, self, strict=False)]
        return replace(table, header=[table.header[0], _("name"), *table.header[1:]], rows=rows)

    def in_columns(self, columns: Mapping[str, Any], numbers: Any) -> Mapping[str, Any]:
        """`numbers` has each row's cluster, from 1. If it is one of `columns`, the names follow it.

        A row in no named cluster has None.
        """
        by_number = np.array([None, *(name or None for name in self)], dtype=object)
        positions = np.nan_to_num(np.asarray(numbers, dtype=float)).astype(np.intp)
        items = list(columns.items())
        at = next((at + 1 for at, item in enumerate(items) if item[1] is numbers), len(items))
        return dict([*items[:at], (N_("cluster name"), by_number[positions]), *items[at:]])


def cluster_texts(frame: Any) -> list[str]:
    """For the legend. There is one once a cluster has a name, and always in a figure."""
    clusters = range(frame.cluster_count if frame.is_figure else len(frame.cluster_names))
    text = "{number}" if frame.cluster_names else _("cluster {number}")
    return [text.format(number=frame.cluster_names.label(j)) for j in clusters]
