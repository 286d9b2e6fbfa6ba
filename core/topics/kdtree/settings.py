"""What can be set in the kd-tree."""

from ...engine import Choice, Integer, Look, setting
from ...engine.tables import axis_setting, columns_setting, row_setting
from ...text import _
from .query import Querying
from .splitting import Rule

MOST_NEIGHBORS = 100
MODES = {"search": _("Search"), "insert": _("Insert"), "delete": _("Delete")}


class Settings(Querying):
    k: int = setting(
        1,
        Integer(1, MOST_NEIGHBORS),
        _("Neighbors, k"),
        _("How many neighbors the search finds."),
        restarts=False,
    )
    split: str = setting(
        "cycle",
        Choice({"cycle": _("Cycling axes"), "widest": _("Widest spread")}),
        _("Split"),
        _("Which axis splits a cell: each in turn, or the one along which it spreads most."),
    )
    columns: tuple[str, ...] | None = columns_setting()
    median: str = setting(
        "upper",
        Choice({"upper": _("Upper"), "lower": _("Lower")}),
        _("Median"),
        _("Which of the two middle points splits a cell with an even number of them."),
        place="more",
    )
    build: str = setting(
        "medians",
        Choice({"medians": _("By medians"), "inserts": _("By inserting")}),
        _("Build"),
        _("Split at medians, which balances the tree, or insert the points in their order."),
        place="more",
    )
    prune: str = setting(
        "line",
        Choice({"line": _("Splitting line"), "cell": _("Whole cell")}),
        _("Prune by"),
        _("Measure to the splitting line, as textbooks do, or to the far cell, which prunes more."),
        place="more",
    )

    @property
    def by_cell(self) -> bool:
        return self.prune == "cell"

    @property
    def rule(self) -> Rule:
        return Rule(self.split == "widest", self.median == "lower")


class KDTreeLook(Look):
    mode: str = setting("search", Choice(MODES))  #: What a click on the plane does.
    x_axis: str | None = axis_setting(_("x axis"), _("The column on this axis."))
    y_axis: str | None = axis_setting(_("y axis"), _("The column on this axis."))
    row: int | None = row_setting()
