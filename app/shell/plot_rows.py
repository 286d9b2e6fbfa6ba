"""What every plot does for points that are rows of a table: hover, names, selection and lasso."""

import math
from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any, cast

import numpy as np

from mlsteps.core.data import Table
from mlsteps.core.engine import Scene, marks
from mlsteps.core.engine.marks.gestures import Pointer
from mlsteps.core.engine.marks.shapes import Mark
from mlsteps.core.engine.selection import Selection, mask_over
from mlsteps.core.engine.tables.names import row_title
from mlsteps.core.engine.tables.rows import StepResults, row_lines
from mlsteps.core.numerics import Floats, Integers
from mlsteps.core.numerics.polygons import inside
from mlsteps.core.text import WORKED_ROWS

from ..plots.mark_layers import MarkLayers
from ..plots.names import NamesLayer
from ..plots.plane import Plane
from ..plots.points import PointsLayer
from ..plots.selected import SelectedLayer
from .analysis import Analysis
from .frame_widget import FrameWidget

_NAMED_MARKER = 9  # Pixels.


class PlotRows:
    """Its layers are made when they are first needed, since each one slows a drag."""

    def __init__(self, owner: FrameWidget[Any], plane: Plane, layers: MarkLayers) -> None:
        self._owner, self._plane, self._layers = owner, plane, layers
        self.names: NamesLayer | None = None
        self.selected: dict[PointsLayer, SelectedLayer] = {}
        self.selection: Selection | None = None  #: The one that is drawn.
        self._rows: dict[PointsLayer, Integers] = {}
        self._data: object = None
        self._hovered: tuple[int | None, str] = (None, "")
        plane.lassoed.connect(self._select_inside)

    def draw(self, listed: Sequence[Mark], stride: int, has_names: bool) -> None:
        """Call it once the layers show these marks."""
        scene, pairs = (
            self._owner.frame.scene,
            zip(self._layers.point_layers, self._layers.points, strict=False),
        )
        is_new = scene.selected is not self.selection and scene.data is self._data
        self.selection, self._data = scene.selected, scene.data
        self._rows = {
            layer: points.rows if stride == 1 else points.rows[::stride]
            for layer, points in pairs
            if points.rows is not None and isinstance(scene.data, Table)
        }
        self._plane.has_lasso = bool(self._rows)
        named = self._named_layer() if has_names else None
        for layer in self._rows:
            needs_room = named is not None and cast(Table, scene.data).has_word_names
            layer.largest = _NAMED_MARKER if needs_room else math.inf
        self._draw_selection()
        self._draw_names(named, listed)
        if is_new and self.selection is not None and self.selection.count == 1:
            for place in [each.xy[0] for each in self.selected.values() if len(each.xy)][:1]:
                self._plane.bring_into_view(place)

    def point_at(self, place: Floats) -> tuple[int | None, int | None]:
        """A point's position and its row. Among very many, the selected ones lie on top."""
        for every, layer in self.selected.items():
            is_part = every.is_dense and 0 < len(layer.xy) < len(every.xy)
            if is_part and (at := layer.point_at(place)) is not None:
                position = int(layer.positions[at])
                return position, int(self._rows[every][position])
        return self._layers.point_at(place)

    def describe(self, row: int | None, title: str) -> None:
        """In the tooltip. The results are added when they are ready."""
        frame, lines, self._hovered = self._owner.settled, [title], (row, title)
        table = frame.scene.data
        if row is not None and isinstance(table, Table) and row < table.rows:
            results = self._results.get(StepResults.columns, StepResults.of(frame)) or ()
            lines = [title or row_title(table, row)]
            label = frame.scene.settings.values().get("label")
            lines += row_lines(table, row, frame.story.columns, results, label)
        self._plane.show_tip(lines if lines[0] else [])

    def ends_selection(self, pointer: Pointer) -> bool:
        """Whether a click there ends the selection."""
        is_empty = pointer.point is None and pointer.key is None
        return is_empty and self.selection is not None and bool(self._rows)

    @cached_property
    def _results(self) -> Analysis:
        results = Analysis(self._owner.context.work, "", self._plane, kept=1)
        results.ready.connect(lambda: self.describe(*self._hovered))
        self._plane.moved.connect(results.stop)  # They would only slow the panning.
        return results

    def _draw_selection(self) -> None:
        for every, layer in self.selected.items():
            if self.selection is None or every not in self._rows:
                every.setOpacity(1)
                layer.clear()
        if self.selection is None:
            return
        for every, rows in self._rows.items():
            if every not in self.selected:
                self.selected[every] = self._plane.add_layer(SelectedLayer)
            self.selected[every].show_selected(every, rows, self.selection)

    def _named_layer(self) -> PointsLayer | None:
        """A topic names very few points itself."""
        for layer, points in zip(self._layers.point_layers, self._layers.points, strict=False):
            if layer in self._rows:
                return layer if points.named and len(layer.xy) > WORKED_ROWS else None
        return None

    def _draw_names(self, every: PointsLayer | None, listed: Sequence[Mark]) -> None:
        if every is None:
            if self.names is not None:
                self.names.clear()
            return
        if self.names is None:
            self.names = self._plane.add_layer(NamesLayer, height=1)
            self.names.labels, self.names.is_held = self._plane.over, self._is_held
            self._plane.zoomed.connect(lambda _area: self._plane.viewport().update())
        self.names.points, table = every, cast(Table, self._data)
        arrows = [(each.start, each.end) for each in listed if isinstance(each, marks.Arrow)]
        lines = np.reshape(np.array(arrows, dtype=float), (-1, 2, 2))
        self.names.show_names(self._rows[every], table, self.selected.get(every), lines)

    def _is_held(self) -> bool:
        return self._plane.is_zooming or self._owner.frame.live

    def _select_inside(self, outline: Floats, adds: bool) -> None:
        drawn, table = [(layer.xy, rows) for layer, rows in self._rows.items()], self._data

        def select(scene: Scene) -> Scene:
            if scene.data is not table:
                return scene
            found = [mask_over(cast(Table, table), rows, inside(outline, xy)) for xy, rows in drawn]
            found += [scene.selected.mask] if adds and scene.selected else []
            return scene.selecting(reduce(np.logical_or, found))

        if drawn:
            self._owner.send(select)
