"""The panel of the PCA of images: what is kept and saved, and the sliders that morph an image."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QGridLayout, QLabel

from mlsteps.core import Scene
from mlsteps.core.engine.kinds import Integer, Real
from mlsteps.core.engine.scene import END, Change
from mlsteps.core.engine.settings import Declaration
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import percent, significant
from mlsteps.core.topics.images.algorithm import Rebuilt
from mlsteps.core.topics.images.settings import SLIDERS, UNMORPHED, ImagesLook
from mlsteps.core.topics.images.story import ImagesFrame

from ...plots.axes import Axis
from ...plots.chart import Chart
from ...plots.plane import Pointer
from ...shell.controls import Control, control_for
from ...shell.figures import Figures
from ...shell.frame_widget import Context
from ...shell.panel import Panel
from ...shell.widgets import button, label, row
from ...theme import mix

_REACH = 4  # Of a slider, in standard deviations.
_MOST_ON_CURVE = 120
_CHARTED_SHARE = 0.999  # From there on the curve is flat.


class ImagesPanel(Panel[ImagesFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._figures = Figures(self.theme, kept=_("Variance kept"), saved=_("Storage saved"))
        self.chart = Chart(self.theme, _("The variance kept against the components"), height=112)
        self.chart.plane.clicked.connect(self._keep)
        self._about = label(role="muted", wrap=True)
        self.add_section(self._figures, self.chart, self._about)
        self._charted: object = None

        grid = QGridLayout()
        grid.setSpacing(self.theme.px(4))
        grid.setColumnMinimumWidth(0, self.theme.px(96))
        grid.setColumnStretch(1, 1)
        about = _("The number of the image that is shown large.")
        kind = Integer(1, 2**31 - 1, most=lambda story: story.data.rows)
        self._image = self._control(grid, "image", kind, _("Image"), about)[1]
        self._image.chosen.connect(self._choose)
        self._sliders = []
        for index in range(SLIDERS):
            title = _("Component {number}").format(number=index + 1)
            about = _("Move the image along this component, in standard deviations of its scores.")
            reach = Real(-_REACH, _REACH, slider=True)
            self._sliders.append(self._control(grid, f"morph_{index + 1}", reach, title, about))
            self._sliders[-1][1].chosen.connect(partial(self._morph, index))
        reset = button(_("Reset"), lambda: self.set_look(morph=UNMORPHED), "link", "reset_morph")
        self.add_fold("morph", _("Morph the image"), grid, row(None, reset))

    def send(self, change: Change, finished: bool = True) -> None:
        """Whoever sets the number of components wants to see them all at work."""

        def showing_all(scene: Scene) -> Scene:
            changed = change(scene)
            return changed if changed.settings == scene.settings else changed.at(END)

        super().send(showing_all, finished)

    def draw(self, frame: ImagesFrame) -> None:
        story, step = frame.story, frame.step
        kept, saved, about = "–", "–", _("Click the chart to keep that many components.")
        if isinstance(step, Rebuilt):
            kept, saved = percent(step.share, 1), percent(1 - story.storage(step.kept))
            about = _("The mean squared error is {error}.").format(error=significant(step.error, 3))
        self._figures.show_figures(kept, saved)
        self._about.setText(about)
        self._draw_chart(frame)
        if self.is_open("morph"):
            self._image.show_value(story.chosen(frame.look) + 1, story)
            for index, (title, slider) in enumerate(self._sliders):
                title.setVisible(index < story.available)
                slider.setVisible(index < story.available)
                slider.show_value(frame.look.morph[index], story)

    def _draw_chart(self, frame: ImagesFrame) -> None:
        story, step, plane = frame.story, frame.step, self.chart.plane
        if self._charted == (story.scores, step, story.keep):
            return
        self._charted = (story.scores, step, story.keep)
        errors, theme = story.basis.errors, self.theme
        shares = 1 - errors / errors[0]
        plane.set_axes(Axis(whole=True), Axis(text=percent))
        widest = max(int(np.argmax(shares >= _CHARTED_SHARE)), story.keep)
        plane.show_area([(0, 0), (widest, 1)], padding=0.12)
        plane.over.clear()

        def curve(last: int, color: str) -> None:
            # It bends most at the start.
            at = np.unique((np.linspace(0, 1, _MOST_ON_CURVE) ** 2 * last).round().astype(int))
            plane.over.line(np.column_stack([at, shares[at]]), color, 2.2)

        curve(widest, mix(theme.border, theme.faint, 0.5))
        plane.over.line([(story.keep, 0), (story.keep, 1)], theme.muted, 1, "dashed")
        if isinstance(step, Rebuilt):
            curve(step.kept, theme.accent)
            plane.over.dots((step.kept, step.share), theme.accent, 4.5)

    def _control(
        self, grid: QGridLayout, name: str, kind: Real, title: str, about: str
    ) -> tuple[QLabel, Control]:
        control = control_for(Declaration(0, kind, title, about, "", False, None), self.theme)
        control.input.setObjectName(f"set_{name}")
        line = grid.rowCount()
        grid.addWidget(text := label(title), line, 0)
        grid.addWidget(control, line, 1)
        return text, control

    def _keep(self, pointer: Pointer) -> None:
        self.set_settings(keep=min(max(round(pointer.at[0]), 1), self.frame.story.available))

    def _choose(self, number: int, finished: bool) -> None:
        self.set_look(image=number - 1, component=None, morph=UNMORPHED)

    def _morph(self, index: int, value: float | str, finished: bool) -> None:
        def change(scene: Scene) -> Scene:
            assert isinstance(scene.look, ImagesLook)
            morph = scene.look.morph
            return scene.with_look(
                morph=(*morph[:index], value, *morph[index + 1 :]), component=None
            )

        self.send(change, finished)
