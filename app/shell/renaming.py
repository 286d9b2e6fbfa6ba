"""Renaming an axis, a cluster or a scene, in a field that opens where the name stands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from mlsteps.core.engine import LONGEST_NAME, Scene, given_name
from mlsteps.core.engine.clusters import PointsStory
from mlsteps.core.engine.marks import Axis, Label
from mlsteps.core.engine.naming import axes_of
from mlsteps.core.text import _

from ..guarding import guarded
from .command import Command
from .inputs import InPlaceField
from .picture_view import PictureView
from .plot_view import PlotView
from .view import View
from .widgets import named

_MOST_LISTED = 30  # Clusters in the menu.
_NEAR = 36  # Pixels from a cluster's points, within which its label stands.


class Target(NamedTuple):
    title: str  #: Such as "Cluster 2".
    name: str  #: As it is now.
    rename: Callable[[Scene, str], Scene]


class Renamer(QObject):
    """For one scene on the stage. `title` is the button that has its title among several."""

    def __init__(self, view: View[Any], title: QWidget, cell: QWidget) -> None:
        super().__init__(cell)
        self._view, self._title, self._cell = view, title, cell
        title.installEventFilter(self)

    def watch_plots(self) -> None:
        for plot in self._plots:
            plot.plane.viewport().installEventFilter(self)

    def commands(self) -> list[Command]:
        axes = {axis.meaning: axis for plot in self._plots for axis in axes_of(plot.plot)}
        clusters = range(min(self._view.frame.cluster_count, _MOST_LISTED))
        targets = [self._scene()] if self._title.isVisible() else []
        targets += [*map(self._axis, axes.values()), *map(self._cluster, clusters)]
        middle = self._cell.rect().center()
        return [
            Command("rename", each.title, partial(self._open, each, middle)) for each in targets
        ]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonDblClick:
            event.ignore()
            guarded(self._double_click)(watched, event)
            is_taken = event.isAccepted()
            event.accept()
            return is_taken
        return False

    @property
    def _plots(self) -> list[PlotView]:
        """A topic's own view may hold the view of its picture."""
        views = (self._view, *self._view.findChildren(PictureView))
        return [plot for each in views if isinstance(each, PictureView) for plot in each.plots]

    def _double_click(self, watched: QWidget, event: QMouseEvent) -> None:
        plot = next((each for each in self._plots if each.plane.viewport() is watched), None)
        target = (
            self._scene() if watched is self._title else plot and self._at(plot, event.position())
        )
        if target and event.button() == Qt.MouseButton.LeftButton:
            self._open(target, watched.mapTo(self._cell, event.position().toPoint()))
            event.accept()

    def _open(self, target: Target, at: QPoint) -> None:
        def keep(name: str) -> None:
            self._view.send(lambda scene: target.rename(scene, name))

        cell = self._cell
        field = named(InPlaceField(cell, target.name, LONGEST_NAME, keep), "new_name", target.title)
        field.setPlaceholderText(target.title)
        width, height = min(self._view.theme.px(240), cell.width()), field.sizeHint().height()
        left = max(min(at.x() - width // 2, cell.width() - width), 0)
        top = max(min(at.y() - height // 2, cell.height() - height), 0)
        field.open(QRect(left, top, width, height))

    def _at(self, plot: PlotView, at: QPointF) -> Target | None:
        plane = plot.plane
        if plane.shown.rect.contains(at):
            cluster = self._cluster_at(plot, at) if plane.capture is None else None
            is_known = cluster is not None and 0 <= cluster < self._view.frame.cluster_count
            return self._cluster(cluster) if cluster is not None and is_known else None
        axis = plane.axes.across if at.y() > plane.shown.rect.bottom() else plane.axes.up
        return self._axis(axis) if axis is not None and axis.title else None

    def _cluster_at(self, plot: PlotView, at: QPointF) -> int | None:
        """By its center or the legend. Where a double click has no other use, also near it."""
        plane, frame, pixel = plot.plane, self._view.frame, np.array([at.x(), at.y()])
        if not frame.cluster_count:
            return None
        if (handle := plane.handles.handle_at(pixel)) is not None:
            return handle.key if isinstance(handle.key, int) else None
        if any(box.contains(at) for box in plane.legend.boxes()):
            labels = {frame.cluster_names.label(j): j for j in range(len(frame.cluster_names))}
            return labels.get(plane.legend.text_at(at))
        if plot.plot.double_click is not None:
            return None
        labeled = [
            (np.abs(plane.shown.to_pixels(mark.at) - pixel).max(), mark.color)
            for mark in plot.plot.marks
            if isinstance(mark, Label) and isinstance(mark.color, int)
            if mark.text.partition(" ")[0] == str(mark.color + 1)
        ]
        if labeled and min(labeled)[0] <= plane.theme.px(2 * _NEAR):
            return min(labeled)[1]
        has_points = plot.layers.points and isinstance(frame.story, PointsStory)
        if not has_points:
            return None
        gaps = np.abs(plane.shown.to_pixels(plot.layers.points[0].xy) - pixel).max(axis=1)
        found = frame.story.clusters(frame.step)
        if found is None or len(gaps) != len(found[0]) or gaps.min() > plane.theme.px(_NEAR):
            return None
        return int(found[0][gaps.argmin()])

    def _scene(self) -> Target:
        return Target(
            _("This scene"),
            self._title.accessibleName(),
            lambda scene, name: replace(scene, title=given_name(name)),
        )

    def _axis(self, axis: Axis) -> Target:
        return Target(
            _("Axis: {title}").format(title=axis.title),
            axis.title,
            lambda scene, name: scene.with_axis_name(axis.meaning, name),
        )

    def _cluster(self, cluster: int) -> Target:
        frame = self._view.frame

        def rename(scene: Scene, name: str) -> Scene:
            is_same_run = scene.setup == frame.scene.setup
            return scene.with_cluster_name(cluster, name) if is_same_run else scene

        title = _("Cluster {number}").format(number=frame.cluster_names.label(cluster))
        return Target(title, frame.cluster_names.of(cluster), rename)
