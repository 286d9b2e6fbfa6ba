"""The results of a race: the value or each optimizer's, and the charts."""

from ...engine import marks
from ...text import ResultTable, _, pgettext, significant
from ...text.optimizers import OPTIMIZER_NAMES
from .charts import gradient_chart, value_chart
from .race_captions import ENDINGS
from .race_story import RaceFrame
from .trajectories import trajectories


def panel(frame: RaceFrame, *more: marks.Item) -> marks.Panel:
    """Of any race. `more` stands before the charts."""
    story, shown = frame.story, trajectories(frame.run, frame.index)
    value = significant(story.shown_value(frame.step.iterates[0].value), 5)
    first: marks.Item = marks.Figures({"value": (story.value_name, value)})
    if len(story.names) > 1:
        first = _optimizers(frame)
    return marks.Panel([first, *more, value_chart(story, shown), gradient_chart(story, shown)])


def _optimizers(frame: RaceFrame) -> marks.Cells:
    """A click chooses the one that the arrows and the arithmetic are about."""
    story = frame.story
    rows = [
        (OPTIMIZER_NAMES[name], significant(story.shown_value(each.value), 3), ENDINGS[each.ending])
        for name, each in story.by_name(frame.step.iterates).items()
    ]
    table = ResultTable(
        _("Optimizers"), [_("optimizer"), story.symbol, pgettext("how a run ended", "end")], rows
    )
    return marks.Cells(
        table, "standings", click=lambda scene, at: scene.with_look(optimizer=story.names[at])
    )
