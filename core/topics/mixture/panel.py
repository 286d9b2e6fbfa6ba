"""The Gaussians, the log-likelihood and the true classes."""

from ...engine import marks
from ...engine.clusters import true_classes, with_coordinate
from ...text import _
from .captions import likelihood
from .edits import ByHand
from .steps import Expect, Maximize, Start
from .story import MixtureFrame

_FIRST_COORDINATE = 2  # In the table, after the number and the weight.


def panel(frame: MixtureFrame) -> marks.Panel:
    story, step, table = frame.story, frame.step, frame.table()
    gaussians = marks.Cells(
        table,
        "gaussians",
        max(story.decimals, 2 if len(table.rows) <= 10 else 3),
        numbered=True,
        click=lambda scene, row: scene.with_look(gaussian=row, row=None),
        editable=range(_FIRST_COORDINATE, len(table.header)),
        edit=lambda scene, row, at, text: with_coordinate(
            frame, scene, row, at - _FIRST_COORDINATE, text
        ),
    )
    # An E step leaves the log-likelihood as it is, so only the first gets a dot.
    values = [
        each.log_likelihood
        for each in frame.steps_so_far
        if isinstance(each, Maximize | ByHand) or (isinstance(each, Expect) and each.iteration == 1)
    ]
    name, waiting = _("The log-likelihood at each iteration"), _("It starts with the first E step.")
    value = "–" if isinstance(step, Start) else likelihood(step.log_likelihood)
    figure = marks.Figures({"log_likelihood": (_("Log-likelihood"), value)})
    chart = marks.steps_chart(name, values, waiting, from_zero=False)
    return marks.Panel(
        [[marks.Heading(_("Weights and means")), gaussians], [figure, chart]], true_classes(frame)
    )
