"""Sorting a list of marks into the layers of a plane."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, cast

import numpy as np
from PySide6.QtCore import QRectF

from mlsteps.core.engine import marks
from mlsteps.core.engine.marks.shapes import Mark
from mlsteps.core.numerics import Floats

from .bars import BarsLayer
from .class_tags import TagsLayer
from .cloud import Cloud, CloudPointsLayer
from .images import ImagesLayer
from .matrix import HeatLayer
from .plane import Plane
from .points import PointsLayer
from .sketch import Sketch


class MarkLayers:
    def __init__(self, plane: Plane) -> None:
        self.points: list[marks.Points] = []
        self.grips: list[marks.Grip] = []
        self.point_layers: list[PointsLayer] = [plane.points]
        self._plane, self._obstacles = plane, np.empty((0, 2, 2))
        self._sketches: dict[str, Sketch] = {"under": plane.under, "over": plane.over}
        self._had: set[type] = set()  # The kinds of mark so far. Unneeded layers would slow a drag.
        plane.over.obstacles = self._taken
        plane.over.points_under = self._covered

    @cached_property
    def tags(self) -> TagsLayer:
        layer = self._plane.add_layer(TagsLayer, height=1)
        layer.stackBefore(self._plane.over)
        layer.obstacles = self._plane.handles.boxes
        return layer

    @cached_property
    def images(self) -> ImagesLayer:
        return self._plane.add_layer(ImagesLayer)

    @cached_property
    def card(self) -> HeatLayer:
        return self._plane.add_layer(HeatLayer, height=1)

    @cached_property
    def bars(self) -> BarsLayer:
        return self._plane.add_layer(BarsLayer, height=3)

    def show_marks(self, listed: Sequence[Mark], stride: int = 1) -> None:
        """With a `stride`, only some of the points are drawn."""
        plane, kinds = self._plane, defaultdict[type, list[Any]](list)
        for mark in listed:
            kinds[type(mark)].append(mark)
        self._had |= kinds.keys()
        self.points, self.grips = kinds[marks.Points], kinds[marks.Grip]
        self._show_points(slice(None, None, stride) if stride > 1 else None)
        plane.handles.show_handles(kinds[marks.Handle])
        plane.legend.on_right = any(each.on_right for each in kinds[marks.Legend])
        plane.legend.show_entries([entry for each in kinds[marks.Legend] for entry in each.entries])
        if marks.ClassTags in self._had:
            self.tags.show_tags(next(iter(kinds[marks.ClassTags]), None))
        if marks.Images in self._had:
            self.images.show_images(kinds[marks.Images])
        if marks.Bars in self._had:
            self.bars.show_bars(next(iter(kinds[marks.Bars]), None))
        if marks.HeatCard in self._had:
            self.card.show_heat(*next(((e.heat, e.corner) for e in kinds[marks.HeatCard]), (None,)))
        lines = [np.sort(each.lines, axis=1) for each in kinds[marks.Obstacle]]
        self._obstacles = np.concatenate(lines) if lines else self._obstacles[:0]
        for sketch in self._sketches.values():
            sketch.clear()
        for mark in listed:
            if mark.depth not in self._sketches:
                self._sketches[mark.depth] = plane.add_layer(Sketch)
                self._sketches[mark.depth].stackBefore(plane.points)
            placed = self._placed(mark) if type(mark) is marks.Label else mark
            self._sketches[mark.depth].add_mark(placed)

    def point_at(self, place: Floats) -> tuple[int | None, int | None]:
        """The position of the point under a click, and its row in the table."""
        for points, layer in zip(self.points, self.point_layers, strict=False):
            if (position := layer.point_at(place)) is not None:
                return position, None if points.rows is None else int(points.rows[position])
        return None, None

    def _show_points(self, rows: slice | None) -> None:
        plane = self._plane
        while len(self.point_layers) < len(self.points):
            layer = plane.add_points() if isinstance(plane, Cloud) else plane.add_layer(PointsLayer)
            if isinstance(plane, Cloud):
                cast(CloudPointsLayer, layer).camera = plane.camera
            self.point_layers.append(layer)
        for layer, points in zip_longest(self.point_layers, self.points):
            layer.clear() if points is None else layer.show_mark(points, rows)

    def _placed(self, label: marks.Label) -> marks.Label:
        shown = self._plane.shown
        if label.in_view:
            low, high = shown.corners
            return replace(label, at=low + (high - low) * label.at)
        handle = label.clears_handle and self._plane.handles.handle_at(shown.to_pixels(label.at))
        return replace(label, gap=label.gap + handle.radius) if handle else label

    def _taken(self) -> list[QRectF]:
        plane = self._plane
        rulers = plane.box_axes.taken if isinstance(plane, Cloud) else []
        tags = self.tags.places() if marks.ClassTags in self._had else []
        return plane.handles.boxes() + plane.legend.boxes() + tags + rulers

    def _covered(self, box: QRectF) -> int:
        """How bad a place for a label is. To seem another point's name is worse than a line."""
        plane, lines = self._plane, self._obstacles
        if not len(lines):
            return plane.points.count_under(box)
        low, high = plane.shown.to_data([box.bottomLeft().toTuple(), box.topRight().toTuple()])
        is_crossed = ((lines[:, 0] < high) & (lines[:, 1] > low)).all(axis=1).any()
        near = plane.theme.px(8) - 5  # Less than the distance from its own point.
        return 2 * plane.points.count_under(box.adjusted(-near, -near, near, near)) + int(
            is_crossed
        )
