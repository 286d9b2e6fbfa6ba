"""Picking, naming and moving single points, in PCA and in correlation."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike
from PySide6.QtWidgets import QWidget

from mlsteps.core.data.features import Features
from mlsteps.core.data.table import Classes
from mlsteps.core.engine.tables.point_edits import values_of, with_point
from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.blocks import ResultTable
from mlsteps.core.text.language import _

from ...plots.cloud import Cloud
from ...plots.groups import show_classes
from ...plots.handles import Handle
from ...plots.markers import Marker
from ...plots.plane import Plane
from ...shell.panel import Panel
from ...shell.table_view import TableView
from ...shell.widgets import column, heading
from ...theme import mix


def point_under(plane: Plane, place: ArrayLike) -> int | None:
    """For `grab_at`. Among very many points a drag pans, and only a clicked one can be moved."""
    return None if plane.points.is_dense else plane.points.point_at(place)


def point_handle(plane: Plane, position: int, at: Floats) -> Handle:
    """The clicked point. Its key is its position, as `point_under` gives it."""
    return Handle(position, at, plane.theme.accent_fill, radius=8, selected=True)


def show_by_class(plane: Plane, xy: Floats, classes: Classes | None) -> Sequence[Marker]:
    """Draw the points, in one color if they have no classes, and give their markers."""
    show_classes(plane, xy, classes)
    return plane.points.markers if classes else [Marker(plane.theme.color(0))]


def softened(plane: Plane, marker: Marker) -> Marker:
    """Very many points make a solid patch, which must be paler for lines on it to be seen."""
    share = 0.4 if plane.points.is_dense else 0
    return Marker(mix(marker.color, plane.theme.background, share), marker.shape)


def footnote(plane: Plane, *sentences: str) -> None:
    """A line for each sentence, since a label that is too wide for the plane is left out."""
    if not sentences:
        return
    (left, bottom), (right, top) = plane.shown.corners
    # A cloud has its rulers along the bottom.
    height, side = (top, (0, -1)) if isinstance(plane, Cloud) else (bottom, (0, 1))
    at, text = ((left + right) / 2, height), "\n".join(sentences)
    plane.over.label(at, text, plane.theme.muted, sides=[side], gap=2, size=13, bold=False)


class ClickedPoint(QWidget):
    """The values of the clicked point, which can be typed."""

    def __init__(self, panel: Panel[Any]) -> None:
        super().__init__()
        self._panel = panel
        self._shown: object = None  # Thousands of columns are too slow to lay out at every step.
        self.table = TableView(panel.theme, _("The clicked point"))
        self.table.setObjectName("point")
        self.table.typed.connect(self._type)
        self.setLayout(column(heading(_("The clicked point")), self.table, spacing=0))

    def show_point(
        self, features: Features, row: int | None, decimals: int, first: Sequence[int] = ()
    ) -> None:
        """The columns at the positions `first` come before the others."""
        position = features.point_of(row)
        self.setVisible(position is not None)
        shown, self._shown = self._shown, (features, row, decimals, first)
        if position is not None and row is not None and shown != self._shown:
            order = list(dict.fromkeys([*first, *range(len(features.names))]))
            self._names = [features.names[at] for at in order]
            self.table.editable_columns = range(1, len(order) + 1)
            cells = [row + 1, *values_of(features, position)[order].tolist()]
            self.table.show_table(ResultTable("", [_("row"), *self._names], [cells]), decimals)

    def _type(self, _line: int, at: int, text: str) -> None:
        frame, name = self._panel.settled, self._names[at - 1]
        features, row = frame.story.features, frame.look.row
        if row is not None:
            self._panel.send(lambda scene: with_point(scene, features, row, {name: text}))
