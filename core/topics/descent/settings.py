"""What can be set on the surface."""

from typing import Any

from ...engine import Choice, Flag, Text, Vector, setting
from ...text import _
from .race_settings import RaceLook, RaceSettings, limit_setting, show_setting


class Interval(Vector):
    def clean(self, value: Any) -> tuple[float, ...]:
        low, high = super().clean(value)
        if not high - low > max(abs(low), abs(high), 1e-90) * 1e-9:
            raise ValueError
        return low, high

    def wanted(self) -> str:
        return _("a lower and a higher number, such as [-3, 3]")


def _range_setting(label: str) -> tuple[float, ...]:
    about = _("The part of the surface to draw. A path may leave it.")
    return setting((-3.2, 3.2), Interval(2), label, about, place="more", restarts=False)


class Settings(RaceSettings):
    formula: str = setting(
        "sin x · sin y", Text(), help=_("The function of x and y, such as x^2 + 3y^2.")
    )
    x_range: tuple[float, ...] = _range_setting(_("Range of x"))
    y_range: tuple[float, ...] = _range_setting(_("Range of y"))
    start: tuple[float, ...] = setting((2.0, -1.0), Vector(2), _("Start"), _("The first x and y."))
    direction: str = setting(
        "down",
        Choice({"down": _("Descent"), "up": _("Ascent")}),
        _("Direction"),
        _("Go against the gradient to a minimum, or with it to a maximum."),
    )
    max_steps: int = limit_setting(10_000)


class DescentLook(RaceLook):
    show: str = show_setting("both")
    basins: bool = setting(
        False,
        Flag(),
        _("Basin map"),
        _("Color every start on the map by where it ends."),
        when=lambda frame: frame.look.show != "surface",
    )
    heights: str = setting(
        "automatic",
        Choice({"automatic": _("Automatic"), "linear": _("Linear"), "log": _("Logarithmic")}),
        _("Heights"),
        _("A logarithmic scale shows the low values of a very steep surface."),
        place="view",
    )
