"""The panel of the surface: the formula and its range, above what every race has."""

from PySide6.QtWidgets import QBoxLayout

from mlsteps.core import Scene
from mlsteps.core.text import _
from mlsteps.core.topics.descent.story import DescentFrame

from ...shell.frame_widget import Context
from .formula_field import FormulaField
from .race_panel import RacePanel


class DescentPanel(RacePanel[DescentFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.formula = FormulaField(self.theme)
        self.formula.entered.connect(self._set_formula)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, self.formula)
        self.formula.setContentsMargins(0, 0, 0, self.theme.px(12))

    def draw(self, frame: DescentFrame) -> None:
        self.formula.show_formula(frame.story.settings.formula)
        value = frame.step.iterates[0].value
        self.draw_race(frame, _("Value").upper(), value, has_chart=frame.look.show != "both")

    def _set_formula(self, text: str) -> None:
        def change(scene: Scene) -> Scene:
            return scene.with_settings(formula=text).with_look(zoom=None, surface_zoom=None)

        self.send(change)
