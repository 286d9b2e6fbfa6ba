"""The latest merges and the true classes."""

from ...engine import Scene, marks
from ...engine.clusters import true_classes
from ...text import Cell, ResultTable, _, count, decimals_for
from .story import HierarchyFrame

_LATEST = 5


def panel(frame: HierarchyFrame) -> marks.Panel:
    title = _("Latest merges")
    merges = _merges(frame, title) if frame.step.merged else marks.Text(_("None yet."))
    return marks.Panel([[marks.Heading(title), merges]], true_classes(frame))


def _merges(frame: HierarchyFrame, title: str) -> marks.Item:
    tree, latest = frame.story.tree, range(frame.step.merged)[::-1][:_LATEST]

    def choose(scene: Scene, row: int) -> Scene:
        return scene.with_look(row=None, pair=tree.children[latest[row]])

    rows: list[list[Cell]] = [
        [m + 1, " + ".join(map(count, tree.sizes[tree.children[m]])), float(tree.heights[m])]
        for m in latest
    ]
    table = ResultTable(title, [_("merge"), _("points"), _("height")], rows)
    return marks.Cells(table, "merges", decimals_for(tree.heights[latest[0]], 4), click=choose)
