"""The coefficients beside the exact answer. Typing one sets the start."""

from ...engine import Scene, marks
from ...engine.models.panel import with_scores
from ...text import ResultTable, _, parse_number, significant
from ..descent.panel import panel as race_panel
from .story import RegressionFrame


def panel(frame: RegressionFrame) -> marks.Panel:
    story = frame.story
    iterate = frame.step.iterates[story.followed(frame.look)]

    def set_start(scene: Scene, row: int, _column: int, text: str) -> Scene:
        start = story.coefficients(iterate.position).copy()
        start[row] = parse_number(text)
        return scene.with_settings(start=start)

    columns = (story.shown_coefficients(iterate), story.exact_coefficients)
    texts = ([significant(each, 5) for each in column] for column in columns)
    rows = list(zip(story.coefficient_names, *texts, strict=True))
    table = ResultTable(_("Coefficients"), ("", _("now"), _("least squares")), rows)
    cells = marks.Cells(table, "coefficients", editable=(1,), edit=set_start)
    return with_scores(race_panel(frame, [marks.Heading(table.title), cells]), frame)
