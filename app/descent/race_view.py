"""What the two topics' views have in common: a terrain to look at, and a start to drag."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtGui import QResizeEvent

from mlsteps.core import Frame
from mlsteps.core.arrays import Floats
from mlsteps.core.descent.descent import Step
from mlsteps.core.descent.race_story import RaceFrame, Trail, whole_trails
from mlsteps.core.descent.terrain import Terrain

from ..plots.plane import Drag, Plane, Pointer
from ..plots.surface import LOWEST_EYE
from ..shell.part import Context
from ..shell.view import View
from ..shell.widgets import row, set_direction
from .terrain_plots import START, TerrainPlots, until

RaceFrameT = TypeVar("RaceFrameT", bound=Frame[Any, Step, Any])


def _is_preview(frame: RaceFrame, settled: RaceFrame) -> bool:
    return frame.live and frame.run is not settled.run


def shown_trails(frame: RaceFrame, settled: RaceFrame) -> list[Trail]:
    """Up to the frame's step. A preview of another run shows all that is known of it."""
    last = len(frame.run.steps) - 1 if _is_preview(frame, settled) else frame.index
    trails: list[Trail] = frame.story.trails(frame.run, last)
    return trails


class RaceView(View[RaceFrameT]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.plots = TerrainPlots(self.theme, self.analysis(""))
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
    def terrain(self) -> Terrain:
        """It holds still under the pointer."""
        terrain: Terrain = self.settled.story.terrain(self.frame.look)
        return terrain

    def show_plots(self, surface: bool, contours: bool) -> None:
        self.surface.setVisible(surface)
        self.map.mount.setVisible(contours)
        self.map.setVisible(contours)

    def draw_paths(self) -> None:
        frame = self.frame
        trails: list[Trail] | None = None
        if self.is_previewing and not frame.run.finished:
            trails = self._preview.get(whole_trails, frame.run)
        else:
            self._preview.stop()
        self.show_trails(trails or shown_trails(frame, self.settled))

    def show_trails(self, trails: Sequence[Trail]) -> None:
        self.show_positions([trail.positions for trail in trails], not self.is_previewing)

    def animate(self, before: RaceFrameT, progress: float) -> None:
        """The markers travel along their paths, through all the steps of a stride."""
        if progress >= 1:
            self.draw_paths()
            return
        frame = self.frame
        number = before.index + (frame.index - before.index) * progress
        trails = frame.story.trails(frame.run, max(before.index, frame.index))
        self.show_positions([until(trail, number) for trail in trails], False)

    def main_plane(self) -> Plane | None:
        return None if self.map.isHidden() else self.map

    def fit(self) -> None:
        super().fit()
        self.set_look(surface_zoom=None)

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
