"""The picture of a topic that clusters points: one plot, two side by side, or a scatter matrix."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ...numerics import Floats, Integers
from ...text import WORKED_ROWS, _, read_number
from .. import marks
from ..marks.gestures import Drag, Pointer
from ..naming import cluster_texts
from ..run import Frame
from ..scene import Scene
from ..tables import ShownPlane
from ..tables.names import point_label
from .centers import CenterAction, scene_after

FEW_CENTERS = 20  #: More than this many are drawn smaller and plainer.
_MOST_NUMBERED = 40  # More numbered disks would hide the points. The clicked one keeps its number.
FrameT = TypeVar("FrameT", bound=Frame[Any, Any, Any])


@dataclass(frozen=True)
class ClusterPlot(Generic[FrameT]):
    """One plot of a step, with its points colored by cluster or else by true class."""

    frame: FrameT
    shown: ShownPlane
    shows_classes: bool
    is_small: bool
    is_first: bool

    @property
    def clicked(self) -> int | None:
        """The position of the clicked point."""
        position: int | None = self.frame.story.features.point_of(self.frame.look.row)
        return position

    def color(self, cluster: int) -> marks.Color:
        """Among true classes a cluster is gray, since its number is no class."""
        return "muted" if self.shows_classes else cluster

    def plot(
        self,
        name: str,
        points: Callable[[], marks.Marks],
        more: marks.Marks,
        area: ArrayLike,
        **gestures: Any,
    ) -> marks.Plot:
        """`points` gives the data, colored by cluster."""
        features = self.frame.story.features
        if self.shows_classes:
            name = _("Points by true class")
            legend = [marks.class_legend(features.classes)] * (self.is_first or not self.is_small)
            data = [marks.by_class(self.shown.xy, features.classes, features.rows), *legend]
        else:
            data = list(points())
            if self.is_first:
                data += cluster_legend(self.frame)
        zoom = "zoom" if self.is_first else None
        options = {
            "small": self.is_small,
            "zoom": zoom,
            **gestures,
        }
        return marks.Plot(
            name, [*data, *more], area, self.shown.axes, subject=self.shown, **options
        )

    def points(
        self,
        markers: Sequence[marks.Marker],
        codes: Integers | None = None,
        sizes: Floats | None = None,
    ) -> marks.Points:
        return marks.Points(self.shown.xy, markers, codes, sizes, self.frame.story.features.rows)

    def point_names(
        self, texts: Iterable[str] | None = None, ringed: int | None = None
    ) -> marks.Marks:
        """Few points all have a label, by default their name. Of many, only the `ringed` one has,
        which by default is the clicked one."""
        features, points = self.frame.story.features, len(self.shown.xy)
        ringed, is_few = self.clicked if ringed is None else ringed, points <= WORKED_ROWS
        if self.is_small:
            return
        if is_few:
            labels = dict(enumerate(texts or (point_label(features, at) for at in range(points))))
        else:
            labels = {} if ringed is None else {ringed: point_label(features, ringed)}
        for at, text in labels.items():
            place, gap = self.shown.xy[at], 9 if at == ringed else 4
            yield marks.Label(
                place, text, "ink", gap=gap, size=17, backed=not is_few, clears_handle=True
            )


def cluster_legend(frame: Frame[Any, Any, Any]) -> list[marks.Legend]:
    entries = [(frame.story.cluster_marker(j), text) for j, text in enumerate(cluster_texts(frame))]
    return [marks.Legend(entries)] if entries else []


def cluster_plots(frame: FrameT) -> list[ClusterPlot[FrameT]]:
    planes = frame.story.planes(frame.look)
    color_by = frame.look.color_by if frame.story.features.classes else "clusters"
    if color_by == "both" and len(planes) == 1:
        return [ClusterPlot(frame, planes[0], each, False, not each) for each in (False, True)]
    return [
        ClusterPlot(frame, shown, color_by == "classes", len(planes) > 2, position == 0)
        for position, shown in enumerate(planes)
    ]


def arranged(plots: Sequence[marks.Plot]) -> marks.Split:
    """Side by side, or else under the diagonal of a scatter matrix."""
    if len(plots) <= 2:
        return marks.Split(plots)
    side, waiting = math.isqrt(2 * len(plots)), iter(plots)
    lines = ([next(waiting) if x <= y else None for x in range(side)] for y in range(side))
    return marks.Split(list(map(marks.Split, lines)), across=False)


def clear_of_points(label: marks.Label, xy: Floats, view: marks.ViewArea) -> list[marks.Label]:
    """The label on a side where it covers no point, or else nothing."""
    reach = np.array([0.27 * label.size * len(label.text), 0.7 * label.size])
    offset = (reach + label.gap) * view.pixel
    covered = view.count_near(xy, np.add(label.at, offset * label.sides), reach)
    sides = [side for side, points in zip(label.sides, covered, strict=True) if not points]
    return [replace(label, sides=sides)] if sides else []


def change_times(points: int) -> Floats:
    """For each point, the moment from 0 to 1 at which it changes, spread evenly in any order."""
    return np.asarray(np.arange(points) * 0.618 % 1)


class Centers:
    """The gestures of a topic with k centers: drag one, click it, add one, and remove one."""

    def __init__(self, frame: Frame[Any, Any, Any], selection: str) -> None:
        """`selection` is the field of the look that holds the clicked center."""
        self._frame, self._selection = frame, selection
        self._move, self._add, self._remove = frame.story.actions
        self._centers, chosen = frame.story.centers(frame.step), getattr(frame.look, selection)
        self.selected: int | None = chosen if (chosen or 0) < len(self._centers) else None

    def picture(
        self, plot: Callable[[Any, Self], marks.Plot], hint: str, selected_hint: str
    ) -> marks.Picture:
        """`plot` draws one `ClusterPlot`."""
        plots = arranged([plot(on, self) for on in cluster_plots(self._frame)])
        return marks.Picture(plots, hint if self.selected is None else selected_hint, self._delete)

    def cells(self, name: str, decimals: int, coordinates: Sequence[int]) -> marks.Cells:
        """The result table, in which the columns at `coordinates` can be typed."""
        if has_names := bool(self._frame.cluster_names):
            coordinates = [column + 1 for column in coordinates]

        def click(scene: Scene, center: int) -> Scene:
            return scene.with_look(row=None, **{self._selection: center})

        def edit(scene: Scene, center: int, column: int, text: str) -> Scene:
            if column not in coordinates:
                return scene.with_cluster_name(center, text)
            to = self._frame.story.features.to_file_units(self._centers[center])
            to[coordinates.index(column)] = read_number(text)
            return scene_after(self._frame, scene, self._move(center, tuple(to)))

        table, editable = self._frame.table(), [*coordinates, *[1] * has_names]
        return marks.Cells(
            table, name, decimals, numbered=True, click=click, editable=editable, edit=edit
        )

    def handles(self, on: ClusterPlot[Any], places: Floats, radius: float) -> marks.Marks:
        def drag(scene: Scene, drag: Drag) -> Scene:
            assert isinstance(drag.key, int)
            to = features.to_file_units(on.shown.moved(self._centers[drag.key], drag.at))
            return scene_after(self._frame, scene, self._move(drag.key, tuple(to)))

        features, is_numbered = self._frame.story.features, len(places) <= _MOST_NUMBERED
        usual = radius * (1 if len(places) <= FEW_CENTERS else 0.72 if is_numbered else 0.3)
        for j, place in enumerate(places):
            is_chosen = j == self.selected
            text, size = str(j + 1) * (is_numbered or is_chosen), radius if is_chosen else usual
            yield marks.Handle(j, place, on.color(j), text, size, is_chosen, drag)

    def gestures(self, on: ClusterPlot[Any]) -> dict[str, marks.OnClick]:
        def click(scene: Scene, pointer: Pointer) -> Scene:
            row = pointer.row if pointer.key is None else None
            return scene.with_look(row=row, **{self._selection: pointer.key})

        def add(scene: Scene, pointer: Pointer) -> Scene:
            """The coordinates that are not shown are those of the data's mean."""
            features = self._frame.story.features
            at = features.to_file_units(on.shown.moved(features.mean, pointer.at))
            return self._apply(scene, self._add(tuple(at))) if pointer.key is None else scene

        return {"click": click, "double_click": add}

    def _delete(self, scene: Scene) -> Scene:
        return scene if self.selected is None else self._apply(scene, self._remove(self.selected))

    def _apply(self, scene: Scene, action: CenterAction) -> Scene:
        scene = scene_after(self._frame, scene, action)
        return scene.with_look(row=None, **{self._selection: None})
