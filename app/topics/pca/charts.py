"""The two charts of PCA's panel. A click or a drag on either chooses a value."""

import numpy as np
from PySide6.QtCore import Signal

from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import number, percent
from mlsteps.core.topics.pca.algorithm import Phase, angle_of, direction_at
from mlsteps.core.topics.pca.story import PCAFrame

from ...plots.axes import Axis
from ...plots.chart import Chart
from ...plots.plane import Drag, Pointer
from ...theme import Theme, faded

_DEGREES = np.linspace(0, 180, 91)
_TICK = 45  # The chart counts in these, so that its ticks fall on 45°, 90° and 135°.
_MOST_BARS = 50


class _Chooser(Chart):
    chosen = Signal(float, bool)  #: The value, and whether the gesture has finished.

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__(theme, name, height=150)
        self.limits = (0.0, 1.0)
        self.plane.grab_at = lambda _place: "chart"
        self.plane.clicked.connect(self._choose)
        self.plane.dragged.connect(self._choose)

    def value_at(self, across: float) -> float:
        return round(across)

    def _choose(self, pointer: Pointer) -> None:
        finished = not isinstance(pointer, Drag) or pointer.finished
        self.chosen.emit(self.value_at(float(np.clip(pointer.at[0], *self.limits))), finished)


class AngleChart(_Chooser):
    """The variance along a line, against the line's angle."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, _("Variance against the angle of the line"))
        self.limits = (0, 180 / _TICK)
        across = Axis(
            _("angle of the line"), whole=True, text=lambda ticks: f"{number(ticks * _TICK)}°"
        )
        self.plane.set_axes(across, Axis(_("variance")))

    def value_at(self, across: float) -> float:
        return round(across * _TICK)

    def draw(self, frame: PCAFrame) -> None:
        fit, sketch, angle = frame.story.fit, self.plane.over, frame.look.angle
        sketch.clear()
        self.plane.show_area([(0, 0), (180 / _TICK, fit.variances[0] * 1.25)], padding=0.08)
        variances = fit.variance_along(direction_at(_DEGREES))
        sketch.line(np.column_stack([_DEGREES / _TICK, variances]), self.theme.accent, 2.2)
        for at in range(frame.step.found):
            place = (angle_of(fit.components[at]) / _TICK, fit.variances[at])
            sketch.dots(place, self.theme.ink, 4)
            name = _("PC{number}").format(number=at + 1)
            sketch.label(
                place, name, sides=[(0, 1), (1, 1), (-1, 1), (1, -1), (-1, -1)], gap=3, size=12
            )
        height = float(fit.variance_along(direction_at(angle)))
        sketch.line([(angle / _TICK, 0), (angle / _TICK, height)], self.theme.faint, 1)
        self.mark(angle / _TICK, height)


class ScreeChart(_Chooser):
    """Each component's share of the variance as a bar, and the cumulative share as a line."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, _("Scree chart: each component's share of the variance"))
        self.plane.set_axes(Axis(_("component; click to keep"), whole=True), Axis(text=percent))

    def draw(self, frame: PCAFrame) -> None:
        story, step, theme, sketch = frame.story, frame.step, self.theme, self.plane.over
        last = min(
            len(story.fit.ratios),
            max(_MOST_BARS, story.keep, step.found * (step.phase == Phase.COMPONENT)),
        )
        ratios = story.fit.ratios[: min(step.found, last)]
        self.limits = (1, last)
        sketch.clear()
        self.plane.show_area([(0.5, 0), (last + 0.5, 1.06)], padding=0.03)
        edge = story.keep + 0.5
        sketch.polygon([(0.5, 0), (edge, 0), (edge, 1), (0.5, 1)], faded(theme.accent, 0.1))
        for kept, color in (
            (slice(story.keep), theme.accent),
            (slice(story.keep, None), theme.faint),
        ):
            heights, middles = ratios[kept], np.arange(1, len(ratios) + 1)[kept]
            across = np.add.outer(middles, [-0.36, -0.36, 0.36, 0.36])
            up = np.outer(heights, [0, 1, 1, 0])
            if len(heights):
                sketch.polygon(np.column_stack([across.ravel(), up.ravel()]), color)
        totals = ratios.cumsum()
        self.curve(np.arange(1, len(ratios) + 1), totals, theme.ink)
        if story.keep <= len(totals):
            self.mark(story.keep, totals[story.keep - 1])
