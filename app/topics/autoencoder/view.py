"""The autoencoder on the stage: the network above, and below it the rows and their codes."""

from functools import partial

import numpy as np
from PySide6.QtGui import QResizeEvent

from mlsteps.core.text.language import _
from mlsteps.core.topics.autoencoder.story import AutoencoderFrame

from ...plots.plane import Drag, Plane, Pointer
from ...shell.frame_widget import Context
from ...shell.view import View
from ...shell.widgets import column, holding, row, set_direction
from .codes import CodePlot
from .diagram import Diagram
from .galleries import Galleries
from .panel import AutoencoderPanel
from .rows import RowPlot


class AutoencoderView(View[AutoencoderFrame]):
    panel_type = AutoencoderPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self.diagram, self.codes, self.galleries = Diagram(theme), CodePlot(theme), Galleries(theme)
        self._flat, self._solid = RowPlot(theme, is_cloud=False), RowPlot(theme, is_cloud=True)
        self.rows = self._flat
        for plane in (self._flat.plane, self._solid.plane, self.codes.plane):
            self.adopt(plane, keeps_zoom=plane is not self.codes.plane)
            plane.clicked.connect(partial(self._select, plane))
        assert self._solid.cloud is not None
        self._solid.cloud.turned.connect(lambda angles, done: self.set_look(done, camera=angles))
        self.codes.plane.zoomed.connect(lambda area: self.set_look(code_zoom=area))
        self.codes.plane.dragged.connect(self._drag)
        self.galleries.pairs.clicked.connect(lambda row: self.set_look(row=row, code=None))
        self.galleries.parts.clicked.connect(self._switch)

        stacked = column(self.galleries.pairs, self.galleries.new)
        stacked.setStretch(0, 3)
        stacked.setStretch(1, 2)
        self._images = holding(stacked)
        left = (self._flat.plane, self._solid.plane, self.galleries.parts)
        self._below = row(*left, self.codes.plane, self._images, spacing=theme.px(16))
        layout = column(self.diagram, self._below, spacing=theme.px(6))
        layout.setStretch(0, 1)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def hint(self) -> str:
        if self.frame.story.has_parts:
            return _("Click an image to encode it  ·  click a unit to switch it")
        return _("Drag z to decode any code  ·  click a point to follow it")

    def main_plane(self) -> Plane | None:
        if self.frame.story.pixels is None:
            return self.rows.plane
        return None if self.frame.story.has_parts else self.codes.plane

    def draw(self, frame: AutoencoderFrame) -> None:
        story = frame.story
        has_images = story.pixels is not None
        self.rows = self._solid if len(story.columns) > 2 else self._flat
        for plot in (self._flat, self._solid):
            plot.plane.setVisible(plot is self.rows and not has_images)
        self.galleries.parts.setVisible(story.has_parts)
        self.codes.plane.setVisible(not story.has_parts)
        self._images.setVisible(has_images)
        self.galleries.new.setVisible(story.variant == "variational")
        self._arrange()
        self.animate(frame, 1)

    def animate(self, before: AutoencoderFrame, progress: float) -> None:
        frame = self.frame
        before = before if progress < 1 else frame
        self.diagram.draw(frame, before, progress)
        if not frame.story.has_parts:
            self.codes.draw(frame, before, progress)
        if frame.story.pixels is None:
            self.rows.draw(frame, before, progress)
        else:
            self.galleries.draw(frame, before, progress)

    def delete_selection(self) -> None:
        self.set_look(code=None)

    def fit(self) -> None:
        super().fit()
        self.set_look(code_zoom=None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """A code of one number, or any in a narrow cell, goes below the rows."""
        story = self.frame.story
        is_strip = story.code_size == 1 and story.pixels is None
        set_direction(self._below, not is_strip and self.width() >= self.height())
        self.codes.plane.setMinimumHeight(self.theme.px(80) * is_strip)
        codes = 14 if story.pixels is not None else 3 if is_strip else 8
        for position, stretch in enumerate((12, 12, 14, codes, 13)):
            if self._below.stretch(position) != stretch:
                self._below.setStretch(position, stretch)

    def _drag(self, drag: Drag) -> None:
        frame = self.settled
        space, code = frame.story.snapshot(frame.step).space, frame.story.trace(frame).code
        moved = space.moved(code, drag.at)
        self.set_look(drag.finished, code=[float(f"{each:.6g}") for each in moved])

    def _select(self, plane: Plane, pointer: Pointer) -> None:
        """In the code space, a click beside the points decodes that place."""
        index = plane.points.point_at(pointer.at)
        if index is not None and pointer.key != "code":
            self.set_look(row=int(self.frame.story.shown_rows[index]), code=None)
        elif plane is self.codes.plane and pointer.key is None:
            self._drag(Drag(pointer.at, "code", pointer.at, np.zeros(2), finished=True))

    def _switch(self, unit: int) -> None:
        """Silence an active unit, or wake a silent one as strongly as it ever is."""
        frame = self.settled
        code = frame.story.trace(frame).code.copy()
        strongest = frame.story.snapshot(frame.step).space.codes[:, unit].max()
        code[unit] = 0 if code[unit] else strongest or 1
        self.set_look(code=code.round(4))
