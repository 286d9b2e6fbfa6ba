"""The latest merges and the true classes."""

from ...engine import Scene, marks
from ...engine.clusters import cluster_folds
from ...text import Cell, ResultTable, _, count, counted, decimals_for, shortened, significant
from ...text.language import pgettext
from .cluster_tree import ClusterTree
from .story import HierarchyFrame

_LATEST = 8
_LONGEST = 16  # Characters.


def panel(frame: HierarchyFrame) -> marks.Panel:
    story, merged, title = frame.story, frame.step.merged, _("Latest merges")
    height = significant(story.tree.heights[merged - 1]) if merged else "0"
    figures = {
        "merge_count": (pgettext("how many", "Merges"), count(merged)),
        "merge_height": (_("Height"), height),
    }
    merges = _merges(frame, title) if merged else marks.Text(_("There is no merge yet."))
    sections: list[marks.Item] = [marks.Figures(figures), [marks.Heading(title), merges]]
    return marks.Panel(sections, cluster_folds(frame))


def _merges(frame: HierarchyFrame, title: str) -> marks.Item:
    tree, latest = frame.story.tree, range(frame.step.merged)[::-1][:_LATEST]

    def choose(scene: Scene, row: int) -> Scene:
        return scene.with_look(row=None, pair=tree.children[latest[row]])

    rows: list[list[Cell]] = [
        [*(_described(tree, node) for node in tree.children[m]), float(tree.heights[m])]
        for m in latest
    ]
    table = ResultTable(title, [_("first cluster"), _("second cluster"), _("height")], rows)
    return marks.Cells(table, "merges", decimals_for(tree.heights[latest[0]], 4), click=choose)


def _described(tree: ClusterTree, node: int) -> str:
    """Its points' names if the picture shows them and they are short, or else its size."""
    size = int(tree.sizes[node])
    if tree.point_names and (size == 1 or len(tree.name(node)) <= _LONGEST):
        return shortened(tree.name(node), _LONGEST)
    return counted("{count} point", "{count} points", size)
