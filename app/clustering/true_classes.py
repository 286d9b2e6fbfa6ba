"""The fold that compares the clusters of a `PointsStory` with the table's true classes."""

from typing import Any

from mlsteps.core import Frame
from mlsteps.core.language import _
from mlsteps.core.narration import Sheet

from ..shell.panel import Panel
from ..shell.sheet_view import SheetView
from ..shell.widgets import label


class TrueClasses:
    def __init__(self, panel: Panel[Any]) -> None:
        self._panel = panel
        self._counts = SheetView(panel.theme, _("Classes by cluster"))
        self._verdict = label(role="muted", wrap=True)
        form = panel.form("classes", fold="classes")
        self._fold = panel.add_fold("classes", _("True classes"), form, self._counts, self._verdict)

    def draw(self, frame: Frame[Any, Any, Any]) -> None:
        self._fold.setVisible(frame.story.features.classes is not None)
        if self._panel.is_open("classes"):
            agreement = frame.story.agreement(frame)
            self._counts.setVisible(agreement is not None)
            self._counts.show_sheet(agreement.sheet() if agreement else Sheet("", (), ()))
            waiting = _("Press Step to compare the clusters with the classes.")
            self._verdict.setText(agreement.sentence() if agreement else waiting)
