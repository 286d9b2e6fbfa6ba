"""What the two topics' panels have in common: the rates, the standings and the chart."""

from dataclasses import replace
from functools import cache, partial
from typing import Any, cast

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLabel

from mlsteps.core import Scene
from mlsteps.core.engine import Real, declarations
from mlsteps.core.text import ResultTable, _, significant
from mlsteps.core.text.optimizers import OPTIMIZER_NAMES
from mlsteps.core.topics.descent.picture import optimizer_marker
from mlsteps.core.topics.descent.race_captions import ENDINGS
from mlsteps.core.topics.descent.race_settings import RaceSettings
from mlsteps.core.topics.descent.race_story import RaceFrame

from ...plots.markers import paint_marker, table_icon
from ...shell.controls import Control, control_for
from ...shell.frame_widget import Context
from ...shell.panel import PanelWidget
from ...shell.table_view import TableView
from ...shell.widgets import heading, label, row
from ...theme import Theme
from .race_view import RaceFrameT, shown_trajectories
from .value_chart import ValueChart


@cache
def icon_of(theme: Theme, optimizer: str) -> QIcon:
    marker, size = optimizer_marker(optimizer), theme.px(13)
    return table_icon(theme, lambda on, box: paint_marker(on, theme, marker, box.center(), size))


class RacePanel(PanelWidget[RaceFrameT]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self.rate_heading = row(heading(_("Learning rate")), None)
        self._grid = QGridLayout()
        self._grid.setSpacing(theme.px(4))
        self._grid.setColumnStretch(2, 1)
        self._rates: dict[str, tuple[QLabel, QLabel, Control]] = {}
        self._rated: object = None  # The story whose rates are shown.
        self.add_section(self.rate_heading, self._grid)

        self._value_name, self._value = heading(""), label(role="figure")
        self._value.setObjectName("value")
        self.standings = TableView(theme, _("Optimizers"))
        self.standings.setObjectName("standings")
        self.standings.badges = lambda at: icon_of(theme, self.frame.story.names[at])
        self.standings.row_clicked.connect(self._follow)
        self.chart = ValueChart(theme, height=116)
        self.add_results()
        self.add_section(self._value_name, self._value, self.standings, self.chart)

    def add_results(self) -> None:
        """A topic's own sections, between the rates and the chart."""

    def draw_race(self, frame: RaceFrame, title: str, value: float, has_chart: bool = True) -> None:
        super().draw(cast(RaceFrameT, frame))
        story = frame.story
        if self._rated is not story:
            self._rated = story
            self._draw_rates(frame)
        self._value_name.setText(title)
        self._value.setText(significant(value, 5))
        self._value.setVisible(len(story.names) == 1)
        self.standings.setVisible(len(story.names) > 1)
        if len(story.names) > 1:
            ends = [
                (OPTIMIZER_NAMES[name], significant(each.value), ENDINGS[each.ending])
                for name, each in story.by_name(frame.step.iterates).items()
            ]
            self.standings.show_table(
                ResultTable(_("Optimizers"), ["", story.symbol, _("end")], ends)
            )
        self.chart.setVisible(has_chart)
        if has_chart:
            self.chart.show_trajectories(story, shown_trajectories(frame, self.settled))

    def _draw_rates(self, frame: RaceFrame) -> None:
        story = frame.story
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
        control.chosen.connect(partial(self._set_rate, name))
        icon = QLabel()
        icon.setPixmap(icon_of(self.theme, name).pixmap(self.theme.px(22)))
        widgets = (icon, label(OPTIMIZER_NAMES[name], "muted"), control)
        for place, widget in enumerate(widgets):
            self._grid.addWidget(widget, list(OPTIMIZER_NAMES).index(name), place)
        return widgets

    def _set_rate(self, name: str, value: Any, finished: bool) -> None:
        story = self.settled.story
        rates = story.by_name([each.rate for each in story.optimizers])

        def change(scene: Scene) -> Scene:
            return scene.with_settings(rate=rates | {name: value})

        self.send(change, finished)

    def _follow(self, followed: int) -> None:
        self.set_look(optimizer=self.frame.story.names[followed])
