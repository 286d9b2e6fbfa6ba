"""The panel of a hierarchy: its latest merges and the true classes."""

from mlsteps.core.text.blocks import Cell, ResultTable
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import count, decimals_for
from mlsteps.core.topics.hierarchy.story import HierarchyFrame

from ...shell.frame_widget import Context
from ...shell.panel import Panel
from ...shell.table_view import TableView
from ...shell.true_classes import TrueClasses
from ...shell.widgets import heading, label

_LATEST = 5


class HierarchyPanel(Panel[HierarchyFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._merges = TableView(self.theme, _("Latest merges"))
        self._merges.setObjectName("merges")
        self._merges.row_clicked.connect(self._choose)
        self._none = label(_("None yet."), "muted")
        self.add_section(heading(_("Latest merges")), self._merges, self._none)
        self._classes = TrueClasses(self)

    def draw(self, frame: HierarchyFrame) -> None:
        if frame.step.merged:
            self._list_merges(frame)
        self._merges.setVisible(bool(frame.step.merged))
        self._none.setVisible(not frame.step.merged)
        self._classes.draw(frame)

    def _list_merges(self, frame: HierarchyFrame) -> None:
        tree, merged = frame.story.tree, frame.step.merged
        rows: list[list[Cell]] = [
            [m + 1, " + ".join(map(count, tree.sizes[tree.children[m]])), float(tree.heights[m])]
            for m in range(merged)[::-1][:_LATEST]
        ]
        sheet = ResultTable(_("Latest merges"), [_("merge"), _("points"), _("height")], rows)
        self._merges.show_table(sheet, decimals_for(tree.levels[tree.rows + merged - 1], 4))

    def _choose(self, row: int) -> None:
        merge = self.frame.step.merged - 1 - row
        self.set_look(row=None, pair=self.frame.story.tree.children[merge].tolist())
