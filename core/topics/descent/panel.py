"""The folds of a race. Its results are in the view's own panel, beside the learning rates."""

from functools import partial

from ...engine import marks
from ...text import _
from .race_story import RaceFrame


def panel(frame: RaceFrame) -> marks.Panel:
    folds = (("optimizers", _("Optimizers")), ("view", _("View")))
    return marks.Panel(
        folds=[
            marks.fold(frame.look, name, title, partial(list, [marks.Controls(name)]))
            for name, title in folds
        ]
    )
