"""The loss, how it compares with PCA, and the code to decode."""

from ...engine import marks
from ...text import _, number, percent, pgettext, significant
from .captions import degrees
from .story import AutoencoderFrame


def panel(frame: AutoencoderFrame) -> marks.Panel:
    story, measures, steps = frame.story, frame.step.measures, frame.steps_so_far
    kept = story.kept(frame.step)
    figures = {"loss": (_("Loss"), significant(measures.loss, 3))}
    if story.variant == "linear":
        figures["angle"] = _("Angle to PCA"), degrees(measures.angle or 0)
    elif story.variant == "sparse":
        figures["active"] = _("Active units"), number(measures.active or 0, 1)
    elif story.variant == "variational":
        figures["penalty"] = _("KL divergence"), significant(story.divergence(frame.step), 3)
    else:
        figures["kept"] = _("Explained variance"), percent(kept, 1) if kept > 0 else _("none")
    updates, losses = [step.updates for step in steps], [step.measures.loss for step in steps]
    # A linear run may end long before its limit.
    last = max(updates[-1], 300) if story.plan.is_linear else story.plan.stops[-1]

    def chart(
        name: str, title: str, values: list[float], floor: float = 0, *more: marks.Mark
    ) -> marks.Chart:
        across, up = pgettext("noun: a change of parameters", "update"), marks.Axis(title)
        return marks.training_chart(name, updates, values, last, across, up, more, floor, log=True)

    def pca_level(view: marks.ViewArea) -> marks.Marks:
        ends = [(x, story.evaluator.pca_error) for x in view.corners[:, 0]]
        yield marks.Line(ends, "muted", 1, "dashed", depth="under")
        yield marks.chart_note(ends[0], _("PCA"), (1, 1), (1, -1))

    results: list[marks.Item] = [marks.Figures(figures)]
    if story.plan.is_linear:
        angles = [step.measures.angle or 0 for step in steps]
        results.append(of_angles := chart(_("Angle to PCA"), _("degrees"), angles))
        of_angles.plot.key = "angle"
    floor = min(losses[0] / 2, *losses) if story.plan.model.sigmoid else 0
    has_level = story.variant in ("linear", "simple") and not story.plan.model.sigmoid
    more = [marks.InView(pca_level)] if has_level else []
    results.append(chart(_("Loss during training"), _("loss"), losses, floor, *more))
    return marks.Panel([results, marks.Controls("code")])
