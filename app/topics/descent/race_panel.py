"""The parts of a race's panel that show optimizers' markers: rates, standings and chart."""

from dataclasses import replace
from functools import cache, partial
from typing import Any, TypeVar, cast

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLabel

from mlsteps.core.engine import Real, declarations
from mlsteps.core.text import ResultTable, _, significant
from mlsteps.core.text.optimizers import OPTIMIZER_NAMES
from mlsteps.core.topics.descent.picture import optimizer_marker
from mlsteps.core.topics.descent.race_captions import ENDINGS
from mlsteps.core.topics.descent.race_settings import RaceSettings
from mlsteps.core.topics.descent.race_story import RaceFrame, RaceStory
from mlsteps.core.topics.descent.trajectories import Trajectory, trajectories

from ...plots.markers import paint_marker, table_icon
from ...shell.controls import Control, control_for
from ...shell.frame_widget import Context
from ...shell.inputs import LineEdit
from ...shell.panel import PanelWidget
from ...shell.table_view import TableView
from ...shell.widgets import button, column, heading, label, row
from ...theme import Theme
from .value_chart import ValueChart

RaceFrameT = TypeVar("RaceFrameT", bound=RaceFrame)


def is_preview(frame: RaceFrame, settled: RaceFrame) -> bool:
    return frame.live and frame.run is not settled.run


def shown_trajectories(frame: RaceFrame, settled: RaceFrame) -> list[Trajectory]:
    """Up to the frame's step. A preview of another run shows all that is known of it."""
    last = len(frame.run.steps) - 1 if is_preview(frame, settled) else frame.index
    return trajectories(frame.run, last)


@cache
def _icon(theme: Theme, optimizer: str) -> QIcon:
    marker, size = optimizer_marker(optimizer), theme.px(13)
    return table_icon(theme, lambda on, box: paint_marker(on, theme, marker, box.center(), size))


class RacePanel(PanelWidget[RaceFrameT]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self._automatic = button(
            _("Pick for me"), lambda: self.set_settings(rate=None), "link", "automatic_rate"
        )
        self._grid = QGridLayout()
        self._grid.setSpacing(theme.px(4))
        self._grid.setColumnStretch(2, 1)
        self._rates: dict[str, tuple[QLabel, QLabel, Control]] = {}
        self._shown_story: object = None
        rate_heading = row(heading(_("Learning rate")), None, self._automatic)
        self._settings.insertLayout(1, column(rate_heading, self._grid, spacing=theme.px(4)))
        self._value_name, self._value = heading(""), label(role="figure")
        self._value.setObjectName("value")
        self._standings = TableView(theme, _("Optimizers"))
        self._standings.setObjectName("standings")
        self._standings.badges = lambda at: _icon(theme, self.frame.story.names[at])
        self._standings.row_clicked.connect(self._follow)
        self.chart = ValueChart(theme, height=116)
        self.add_section(self._value_name, self._value, self._standings, self.chart)

    def draw(self, frame: RaceFrameT) -> None:
        super().draw(frame)
        story, is_race = frame.story, len(frame.story.names) > 1
        if self._shown_story is not story:
            self._shown_story = story
            self._draw_rates(story)
        self._value_name.setText(story.value_name.upper())
        self._value.setText(significant(story.shown_value(frame.step.iterates[0].value), 5))
        self._value.setVisible(not is_race)
        self._standings.setVisible(is_race)
        if is_race:
            rows = [
                (OPTIMIZER_NAMES[name], significant(each.value), ENDINGS[each.ending])
                for name, each in story.by_name(frame.step.iterates).items()
            ]
            header = ["", story.symbol, _("end")]
            self._standings.show_table(ResultTable(_("Optimizers"), header, rows))
        if not self.chart.isHidden():
            self.chart.show_trajectories(story, shown_trajectories(frame, self.settled))

    def _draw_rates(self, story: RaceStory[Any]) -> None:
        self._automatic.setVisible(story.picks_rates and story.settings.rate is not None)
        for name in story.names:
            if name not in self._rates:
                self._rates[name] = self._add_rate(name)
        for name, (icon, title, control) in self._rates.items():
            control.setVisible(name in story.names)
            for each in (icon, title):
                each.setVisible(name in story.names and len(story.names) > 1)
            if name in story.names:
                followed = story.names.index(name)
                low, high = story.rate_range(followed)
                control.kind = Real(low, high, slider=True, log=True)
                control.show_value(story.optimizers[followed].rate, story)

    def _add_rate(self, name: str) -> tuple[QLabel, QLabel, Control]:
        title = _("Learning rate of {optimizer}").format(optimizer=OPTIMIZER_NAMES[name])
        declared = replace(declarations(RaceSettings)["rate"], kind=Real(slider=True), label=title)
        control = control_for(declared, self.theme)
        control.setObjectName(f"rate_{name}")
        control.input.setObjectName(f"set_rate_{name}")
        control.chosen.connect(partial(self._slide_rate, name))
        field = cast(LineEdit, control.input)
        field.entered.disconnect()  # A typed rate, unlike the slider, may change the scaling.
        field.entered.connect(partial(self._set_rate, name))
        icon = QLabel()
        icon.setPixmap(_icon(self.theme, name).pixmap(self.theme.px(22)))
        widgets = (icon, label(OPTIMIZER_NAMES[name], "muted"), control)
        for place, widget in enumerate(widgets):
            self._grid.addWidget(widget, list(OPTIMIZER_NAMES).index(name), place)
        return widgets

    def _slide_rate(self, name: str, value: float, finished: bool) -> None:
        self._set_rate(name, value, finished, **self.settled.story.held_by_slider())

    def _set_rate(self, name: str, value: Any, finished: bool = True, **held: Any) -> None:
        story = self.settled.story
        rates = story.by_name([each.rate for each in story.optimizers])
        self.set_settings(finished, rate=rates | {name: value}, **held)

    def _follow(self, followed: int) -> None:
        self.set_look(optimizer=self.frame.story.names[followed])
