"""The loss, how it compares with PCA, and the code to decode."""

from ...engine import marks
from ...text import _, number, percent, significant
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
        figures["penalty"] = _("KL penalty"), significant(measures.penalty, 3)
    else:
        figures["kept"] = _("Variance kept"), percent(kept, 1) if kept > 0 else _("none")
    updates, losses = [step.updates for step in steps], [step.measures.loss for step in steps]
    # A linear run may end long before its limit.
    last = max(updates[-1], 300) if story.plan.is_linear else story.plan.stops[-1]

    def chart(
        name: str, note: str, values: list[float], floor: float = 0, *more: marks.Mark
    ) -> marks.Chart:
        is_high = values[-1] > 0.3 * floor + 0.7 * max(values)
        is_in_the_way = is_high and updates[-1] ** 2 > 0.4 * last
        corner, side = ((1, 0), (-1, 1)) if is_in_the_way else ((1, 1), (-1, -1))
        label = marks.chart_note(corner, note, side, in_view=True)
        return marks.training_chart(name, updates, values, last, [label, *more], floor, log=True)

    def pca_level(view: marks.ViewArea) -> marks.Marks:
        ends = [(x, story.evaluator.pca_error) for x in view.corners[:, 0]]
        yield marks.Line(ends, "muted", 1, "dashed", depth="under")
        yield marks.chart_note(ends[0], _("PCA"), (1, 1), (1, -1))

    results: list[marks.Item] = [marks.Figures(figures)]
    if story.plan.is_linear:
        angles = [step.measures.angle or 0 for step in steps]
        results.append(chart(_("The angle to PCA after each update"), _("angle by update"), angles))
    floor = min(losses[0] / 2, *losses) if story.plan.model.sigmoid else 0
    has_level = story.variant in ("linear", "simple") and not story.plan.model.sigmoid
    more = [marks.InView(pca_level)] if has_level else []
    name, note = _("The loss after each update"), _("loss by update")
    results.append(chart(name, note, losses, floor, *more))
    return marks.Panel([results, marks.Controls("code")])
