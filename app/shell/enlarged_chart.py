"""One of the panel's charts, shown on the stage in place of the picture."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from mlsteps.core import Frame
from mlsteps.core.engine import marks
from mlsteps.core.text import _

from .backgrounds import Backgrounds
from .frame_widget import Context, FrameWidget
from .plot_view import PlotView
from .widgets import OneLine, button, column, discard, row


def charts_of(panel: marks.Panel, backgrounds: Backgrounds) -> dict[str, marks.Chart]:
    """Each under a key that is the same in every language: its fold, and its position there."""

    def among(items: Iterable[marks.Item]) -> Iterator[marks.Chart]:
        for item in items:
            if isinstance(item, marks.Background):
                yield from among(backgrounds.made(item))
            elif isinstance(item, list):
                yield from among(item)
            elif isinstance(item, marks.Chart):
                yield item

    parts = {"results": panel.sections} | {fold.name: fold.items for fold in panel.folds}
    return {f"{name}/{at}": chart for name in parts for at, chart in enumerate(among(parts[name]))}


class EnlargedChart(FrameWidget[Frame[Any, Any, Any]]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.setObjectName("enlarged_chart")
        self.plot: PlotView | None = None
        self._backgrounds, self._title = Backgrounds(self), OneLine("title")
        back = button(_("Back to the picture"), lambda: self.set_look(chart=""), "link", "tools")
        px = self.theme.px
        top = row(self._title, back, margins=(px(12), 0, 0, 0), stretch=self._title)
        self._layout = column(top, spacing=px(4))
        self.setLayout(self._layout)

    def draw(self, frame: Frame[Any, Any, Any]) -> None:
        chart = charts_of(frame.panel, self._backgrounds).get(frame.look.chart)
        self._backgrounds.stop_unused()
        if self.plot is not None and (chart is None or chart.plot.name != self.plot.plot.name):
            discard(self.plot.plane)
            self.plot = None
        self._title.setText(_("This step has no such chart.") if chart is None else chart.plot.name)
        if chart is not None:
            plot = replace(chart.plot, small=False)
            if self.plot is None:
                self.plot = PlotView(self, plot)
                self._layout.addWidget(self.plot.plane, 1)
            self.plot.show_plot(plot)
