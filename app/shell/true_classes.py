"""The fold that compares clusters with true classes, for any tab's panel."""

from typing import Any

from mlsteps.core import Frame
from mlsteps.core.text.blocks import ResultTable
from mlsteps.core.text.language import _

from .panel import Panel
from .table_view import TableView
from .widgets import label


class TrueClasses:
    """The story has `has_classes`, and an `agreement(frame)` that is None until it has clusters."""

    def __init__(self, panel: Panel[Any], waiting: str = "") -> None:
        """`waiting` is shown until there are clusters."""
        self._panel = panel
        self._waiting = waiting or _("Press Step to compare the clusters with the classes.")
        self._counts = TableView(panel.theme, _("Classes by cluster"))
        self._verdict = label(role="muted", wrap=True)
        self._verdict.setObjectName("verdict")
        form = panel.form("classes", fold="classes")
        self._fold = panel.add_fold("classes", _("True classes"), form, self._counts, self._verdict)

    def draw(self, frame: Frame[Any, Any, Any]) -> None:
        self._fold.setVisible(frame.story.has_classes)
        if self._panel.is_open("classes"):
            agreement = frame.story.agreement(frame)
            self._counts.setVisible(agreement is not None)
            self._counts.show_table(agreement.sheet() if agreement else ResultTable("", (), ()))
            self._verdict.setText(agreement.sentence() if agreement else self._waiting)
