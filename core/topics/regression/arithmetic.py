"""The cost, the gradient and the update of regression, with one step's numbers put in."""

import numpy as np

from ...engine.tables import DIVISORS
from ...numerics import Floats, Integers
from ...numerics.rounding import tidy
from ...text import WORKED_ROWS, Block, Cell, Latex, Prose, ResultTable, _, count, ngettext
from ...text.direction import isolated
from ...text.latex import LatexWriter, equation, fraction, latex_name
from ...text.notation import number_separator
from ...text.optimizers import gradient_place, update
from ..descent.race_captions import vector, whose_arithmetic
from ..descent.race_story import state_before_last_move
from ..descent.steps import Iterate
from .story import Regression, RegressionFrame

#: Of the sums in the cost and in its gradient.
_FACTORS = {
    "half-sum": (r"\frac{1}{2} ", ""),
    "half-mean": (r"\frac{1}{2m} ", r"\frac{1}{m} "),
    "mean": (r"\frac{1}{m} ", r"\frac{2}{m} "),
}
_MOST_SCALED = 2


def arithmetic(frame: RegressionFrame) -> list[Block]:
    story, writer = frame.story, LatexWriter(frame.look.decimals, keeps_digits=True)
    followed, cost = story.followed(frame.look), story.objective
    optimizer, iterate = story.optimizers[followed], frame.step.iterates[followed]
    of_cost, of_gradient = _FACTORS[story.settings.cost]
    blocks = whose_arithmetic(story, followed)
    rows: Integers = np.arange(min(cost.fit.rows, WORKED_ROWS + 1))
    gradient = rf"g = \nabla J = {of_gradient}\sum (\hat{{y}} - y) \cdot (1{number_separator()} x)"
    if iterate.used is None:
        probe = iterate.position
        blocks.append(equation(r"\theta", writer.point(probe)))
        blocks.append(equation(gradient, writer.point(tidy(iterate.gradient))))
    else:
        old, used = state_before_last_move(frame, followed), tidy(iterate.used)
        probe = optimizer.probe(old)
        if cost.is_noisy:
            rows = cost.batch(old.steps)
            text = ngettext(
                "The batch for g has m = {count} point. This is epoch {epoch}.",
                "The batch for g has m = {count} points. This is epoch {epoch}.",
                len(rows),
            )
            epoch = old.steps // cost.batches + 1
            blocks.append(Prose(text.format(count=count(len(rows)), epoch=count(epoch))))
        blocks += gradient_place(optimizer, old, writer, r"\theta")
        blocks.append(equation(gradient, writer.point(used)))
        blocks += update(optimizer, old, iterate.state, used, 1, writer, r"\theta")
    value = writer.number(story.shown_value(iterate.value))
    blocks.append(equation("J", rf"{of_cost}\sum (\hat{{y}} - y)^2", value))
    blocks += _one_point(frame, story.worked_point(frame), iterate.position, writer)
    blocks += _scaling(story, iterate, writer)
    if len(rows) <= WORKED_ROWS:
        text = _("The table has the terms of g, at θ = {values}.")
        blocks += [Prose(text.format(values=vector(probe, 4))), _table(frame, rows, probe)]
    return blocks


def _scaling(story: Regression, iterate: Iterate, writer: LatexWriter) -> list[Block]:
    features = story.features
    if story.scaling == "raw":
        return []
    text = _(
        "θ belongs to the scaled features. In the table’s units, the coefficients are {values}."
    )
    blocks: list[Block] = [Prose(text.format(values=vector(story.shown_coefficients(iterate), 4)))]
    if story.scaling == "decorrelated":
        return [*blocks, Prose(_("The features x are standardized, and then decorrelated."))]
    text = _("The features x are standardized, with a variance that divides by {divisor}.")
    blocks.append(Prose(text.format(divisor=DIVISORS[story.settings.ddof])))
    for at, name in enumerate(features.names[:_MOST_SCALED]):
        index = f"_{at + 1}" if len(features.names) > 1 else ""
        centered = f"{latex_name(name, f'u{index}')} - {writer.factor(features.center[at])}"
        scaled = fraction(centered, writer.number(features.scale[at]))
        blocks.append(Latex(rf"x{index} \leftarrow {scaled}"))
    return blocks


def _one_point(
    frame: RegressionFrame, at: int, position: Floats, writer: LatexWriter
) -> list[Block]:
    cost, features = frame.story.objective, frame.story.features
    x, y = cost.inputs(np.array([at]))[0], float(cost.fit.targets[at])
    prediction = float(x @ position)
    model = r"\theta_0 + " + (r"\theta_1 x" if len(x) == 2 else r"\sum_j \theta_j x_j")
    numbers = f"{writer.number(position[0])} + {writer.dot(position[1:], x[1:])}"
    error = f"{writer.number(prediction)} - {writer.factor(y)}"
    text = _("For point {name}, with the current θ:")
    if features.table.has_word_names:
        text = _("For {name}, with the current θ:")
    return [
        Prose(text.format(name=isolated(features.name_of(at)))),
        equation(r"\hat{y}", model, numbers, writer.number(prediction)),
        equation(r"\hat{y} - y", error, writer.number(prediction - y)),
        equation(
            rf"(\hat{{y}} - y) \cdot (1{number_separator()} x)", writer.point((prediction - y) * x)
        ),
    ]


@np.errstate(all="ignore")
def _table(frame: RegressionFrame, rows: Integers, position: Floats) -> ResultTable:
    story = frame.story
    x, y = story.objective.inputs(rows), story.fit.targets[rows]
    predictions = x @ position
    errors = tidy(predictions - y, np.abs(y).max())
    x = tidy(x[:, 1:], np.abs(x[:, 1:]).max(axis=0))
    names = ["x"] if x.shape[1] == 1 else [f"x{at + 1}" for at in range(x.shape[1])]
    summed = np.column_stack([errors, errors[:, None] * x, errors**2])
    numbers = np.column_stack([x, y, predictions, summed]).tolist()
    body: list[list[Cell]] = [
        [story.features.name_of(at), *values]
        for at, values in zip(rows.tolist(), numbers, strict=True)
    ]
    sums = tidy(summed.sum(axis=0), np.abs(summed).max(axis=0))
    body.append(["Σ", *[None] * (len(names) + 2), *sums.tolist()])
    products = [f"(ŷ − y) {name}" for name in names]
    header = [_("point"), *names, "y", "ŷ", "ŷ − y", *products, "(ŷ − y)²"]
    return ResultTable(_("Gradient terms"), header, body)
