"""What the two topics' views have in common: a height grid to look at, and a start to drag."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtGui import QResizeEvent

from mlsteps.core import Frame
from mlsteps.core.engine.marks.gestures import Drag, Pointer
from mlsteps.core.numerics import Floats
from mlsteps.core.topics.descent.height_grid import HeightGrid
from mlsteps.core.topics.descent.picture import paths_so_far
from mlsteps.core.topics.descent.race_story import RaceFrame, Trajectory, whole_trajectories
from mlsteps.core.topics.descent.steps import Step

from ...plots.plane import Plane
from ...plots.surface import LOWEST_EYE
from ...shell.frame_widget import Context
from ...shell.view import View
from ...shell.widgets import row, set_direction
from .objective_plots import START, ObjectivePlots

RaceFrameT = TypeVar("RaceFrameT", bound=Frame[Any, Step, Any])


def _is_preview(frame: RaceFrame, settled: RaceFrame) -> bool:
    return frame.live and frame.run is not settled.run


def shown_trajectories(frame: RaceFrame, settled: RaceFrame) -> list[Trajectory]:
    """Up to the frame's step. A preview of another run shows all that is known of it."""
    last = len(frame.run.steps) - 1 if _is_preview(frame, settled) else frame.index
    trajectories: list[Trajectory] = frame.story.trajectories(frame.run, last)
    return trajectories


class RaceView(View[RaceFrameT]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.plots = ObjectivePlots(self.theme, self.analysis(""))
        self.surface, self.map = self.plots.surface, self.plots.map
        self._preview = self.analysis("")
        self.pair = row(spacing=self.theme.px(8))
        self.pair.addWidget(self.surface, 1)
        self.pair.addWidget(self.map.mount, 1)
        for plane in (self.adopt(self.surface, keeps_zoom=False), self.adopt(self.map)):
            plane.dragged.connect(partial(self._drag, plane))
            plane.double_clicked.connect(partial(self._double_click, plane))
        self.surface.zoomed.connect(lambda area: self.set_look(surface_zoom=area))
        self.surface.turned.connect(self._turn)

    # For each topic to fill in

    def show_positions(self, positions: Sequence[Floats], is_settled: bool) -> None:
        """Draw each optimizer's way. It `is_settled` if that ends at this frame's step."""
        raise NotImplementedError

    def start_at(self, place: Floats, finished: bool) -> None:
        raise NotImplementedError

    # The rest

    @property
    def is_previewing(self) -> bool:
        return _is_preview(self.frame, self.settled)

    @property
    def height_grid(self) -> HeightGrid:
        """It holds still under the pointer."""
        height_grid: HeightGrid = self.settled.story.height_grid(self.frame.look)
        return height_grid

    def show_plots(self, surface: bool, contours: bool) -> None:
        self.surface.setVisible(surface)
        self.map.mount.setVisible(contours)
        self.map.setVisible(contours)

    def draw_paths(self) -> None:
        frame = self.frame
        trajectories: list[Trajectory] | None = None
        if self.is_previewing and not frame.run.finished:
            trajectories = self._preview.get(whole_trajectories, frame.run)
        else:
            self._preview.stop()
        self.show_trajectories(trajectories or shown_trajectories(frame, self.settled))

    def show_trajectories(self, trajectories: Sequence[Trajectory]) -> None:
        self.show_positions(
            [trajectory.positions for trajectory in trajectories], not self.is_previewing
        )

    def animate(self, before: RaceFrameT, progress: float) -> None:
        if progress < 1:
            self.show_positions(
                paths_so_far(replace(self.frame, before=before, progress=progress)), False
            )
        else:
            self.draw_paths()

    def main_plane(self) -> Plane | None:
        return None if self.map.isHidden() else self.map

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
        self.draw_paths()

    @property
    def is_wide(self) -> bool:
        return self.width() >= 0.95 * self.height()

    def arrange(self) -> None:
        set_direction(self.pair, is_across=self.is_wide)

    def _drag(self, plane: Plane, drag: Drag) -> None:
        if drag.key == START:
            self.start_at(
                drag.at if plane is self.map else self.surface.ground_at(drag.at), drag.finished
            )

    def _double_click(self, plane: Plane, pointer: Pointer) -> None:
        if pointer.key != START:
            name = "surface" if plane is self.surface else "map"
            self.set_look(show="both" if self.frame.look.show == name else name)

    def _turn(self, angles: tuple[float, float], finished: bool) -> None:
        self.surface.turn_to(angles, is_moving=not finished)
        self.plots.annotate(self.surface)
        if finished:
            self.set_look(camera=(angles[0], max(angles[1], LOWEST_EYE)))
