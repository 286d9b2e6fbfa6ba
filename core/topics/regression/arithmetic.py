"""The cost, the gradient and the update of regression, with one step's numbers put in."""

from html import escape

import numpy as np

from ...numerics import Floats, Integers
from ...text import FineFormulaWriter, _, count, lines, written_sum
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from ...text.optimizers import gradient_place, update
from ..descent.race_captions import whose_arithmetic
from ..descent.race_story import state_before_last_move
from .story import RegressionFrame

_FACTORS = {
    "half-sum": ("½ ", ""),
    "half-mean": ("1/(2m) · ", "1/m · "),
    "mean": ("1/m · ", "2/m · "),
}
_MOST_TERMS = 4


def arithmetic(frame: RegressionFrame) -> list[Block]:
    story, writer = frame.story, FineFormulaWriter(frame.look.decimals)
    followed, cost = story.followed(frame.look), story.objective
    optimizer, iterate = story.optimizers[followed], frame.step.iterates[followed]
    of_cost, of_gradient = _FACTORS[story.settings.cost]
    blocks = _units(frame, writer)
    rows: Integers = np.arange(min(cost.fit.rows, WORKED_ROWS + 1))
    gradient = f"g = ∇J = {of_gradient}Σ (ŷ − y) · (1, x)"
    if iterate.used is None:
        probe = iterate.position
        blocks.append(Formula(f"θ = {writer.point(probe)}"))
        blocks.append(lines(gradient, writer.point(_denoised(iterate.gradient))))
    else:
        old = state_before_last_move(frame, followed)
        probe = optimizer.probe(old)
        if cost.is_noisy:
            rows = cost.batch(old.steps)
            text = _(
                "The sum, and m, take only this step's rows: {count} of {all}, in pass {epoch}."
            )
            epoch = old.steps // cost.batches + 1
            blocks.append(
                Prose(text.format(count=count(len(rows)), all=count(cost.fit.rows), epoch=epoch))
            )
        blocks += gradient_place(optimizer, old, writer, "θ")
        blocks.append(lines(gradient, writer.point(_denoised(iterate.used))))
        blocks += update(optimizer, old, iterate.state, _denoised(iterate.used), 1, writer, "θ")
    if story.scaling != "raw":
        in_units = writer.point(story.shown_coefficients(iterate))
        blocks.append(Prose(_("In the file's units, that is {values}.").format(values=in_units)))
    value = writer(story.shown_value(iterate.value))
    blocks.append(Formula(f"J = {of_cost}Σ (ŷ − y)<sup>2</sup> = {value}"))
    if (chosen := story.features.point_of(frame.look.row)) is not None:
        blocks += _one_row(frame, chosen, iterate.position, writer)
    if len(rows) <= WORKED_ROWS:
        text = _("The table works out g, at θ = {values}.")
        blocks += [Prose(text.format(values=writer.point(probe))), _table(frame, rows, probe)]
    return blocks


def _units(frame: RegressionFrame, writer: FineFormulaWriter) -> list[Block]:
    story, features = frame.story, frame.story.features
    blocks = whose_arithmetic(story, story.followed(frame.look))
    several = len(features.names) > 1
    terms = "Σ θ<sub>j</sub> x<sub>j</sub>" if several else "θ<sub>1</sub> x"
    blocks.append(Formula(f"ŷ = θ<sub>0</sub> + {terms}"))
    if story.scaling == "decorrelated":
        blocks.append(Prose(_("The features x are standardized, and then decorrelated.")))
    elif story.scaling == "standardized":
        text = _("The features x are standardized, with a variance that divides by {divisor}.")
        blocks.append(Prose(text.format(divisor="n − 1" if story.settings.ddof else "n")))
        scaled = [
            f"x{f'<sub>{at + 1}</sub>' if several else ''} = ({escape(name)} "
            f"{'+' if features.center[at] < 0 else '−'} {writer(abs(features.center[at]))}) / "
            + writer(features.scale[at])
            for at, name in enumerate(features.names[:_MOST_TERMS])
        ]
        blocks.append(Formula("<br>".join(scaled)))
    return blocks


def _one_row(
    frame: RegressionFrame, at: int, position: Floats, writer: FineFormulaWriter
) -> list[Block]:
    cost = frame.story.objective
    x, y = cost.inputs(np.array([at]))[0], float(cost.fit.targets[at])

    def factor(value: float) -> str:
        return f"({writer(value)})" if value < 0 else writer(value)

    pairs = zip(position[1:], x[1:], strict=True)
    terms = written_sum((f"{factor(a)} · {factor(b)}" for a, b in pairs), len(x) - 1)
    prediction = float(x @ position)
    row = frame.story.features.rows[at] + 1
    return [
        Prose(_("Row {row}, as the model stands now:").format(row=count(row))),
        lines(f"ŷ = {writer(position[0])} + {terms}", writer(prediction)),
        Formula(f"ŷ − y = {writer(prediction)} − {factor(y)} = <b>{writer(prediction - y)}</b>"),
        Formula(f"(ŷ − y) · (1, x) = {writer.point((prediction - y) * x)}"),
    ]


@np.errstate(all="ignore")
def _table(frame: RegressionFrame, rows: Integers, position: Floats) -> ResultTable:
    story = frame.story
    x, y = story.objective.inputs(rows), story.fit.targets[rows]
    predictions = x @ position
    errors = predictions - y
    errors[np.abs(errors) < 1e-13 * np.abs(y).max()] = 0
    x = x[:, 1:]
    x[np.abs(x) < 1e-14 * np.abs(x).max(axis=0)] = 0
    names = ["x"] if x.shape[1] == 1 else [f"x{at + 1}" for at in range(x.shape[1])]
    summed = np.column_stack([errors, errors[:, None] * x, errors**2])
    numbers = np.column_stack([x, y, predictions, summed]).tolist()
    body: list[list[Cell]] = [
        [row + 1, *values]
        for row, values in zip(story.features.rows[rows].tolist(), numbers, strict=True)
    ]
    sums = summed.sum(axis=0)
    sums[np.abs(sums) < 1e-13 * np.abs(summed).max(axis=0)] = 0
    body.append(["Σ", *[None] * (len(names) + 2), *sums.tolist()])
    products = [f"(ŷ − y) {name}" for name in names]
    header = [_("row"), *names, "y", "ŷ", "ŷ − y", *products, "(ŷ − y)²"]
    return ResultTable(_("Gradient terms"), header, body)


def _denoised(gradient: Floats) -> Floats:
    """An entry that is only rounding error is shown as 0."""
    return np.where(np.abs(gradient) < 1e-14 * np.abs(gradient).max(), 0.0, gradient)
