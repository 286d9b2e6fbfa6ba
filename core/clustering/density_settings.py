"""What can be set in DBSCAN."""

from dataclasses import dataclass, replace
from typing import Any, Self

from ..data.features import columns_setting, standardize_setting
from ..kinds import LARGEST, Integer, Real
from ..language import _
from ..settings import Declared, setting


@dataclass(frozen=True)
class Settings(Declared):
    radius: float | None = setting(
        None,
        Real(1 / LARGEST, LARGEST),
        _("Radius, ε"),
        _("Points within this distance are neighbors. If empty, it comes from the data."),
    )
    min_points: int = setting(
        5,
        Integer(1, 1000),
        _("Min. points"),
        _("A core point has at least this many points within the radius, counting itself."),
    )
    columns: tuple[str, ...] | None = columns_setting()
    standardize: bool = standardize_setting()

    def changed(self, **changes: Any) -> Self:
        """A radius means nothing in other units, so it goes back to coming from the data."""
        new = super().changed(**changes)
        has_new_units = (new.columns, new.standardize) != (self.columns, self.standardize)
        return replace(new, radius=None) if has_new_units and "radius" not in changes else new
