"""The gradient and the update, with the numbers of one step put in."""

from collections.abc import Sequence

from ...text import WORKED_ROWS, Block, Cell, FineFormulaWriter, Formula, ResultTable, _, lines
from ...text.optimizers import gradient_place, update
from .formula_markup import markup
from .race_captions import whose_arithmetic
from .race_story import before_last_move
from .story import DescentFrame


def arithmetic(frame: DescentFrame) -> Sequence[Block]:
    story = frame.story
    followed, figures = story.followed(frame.look), FineFormulaWriter(frame.look.decimals)
    optimizer, iterate = story.optimizers[followed], frame.step.iterates[followed]
    expression = story.objective.expression
    blocks: list[Block] = [Formula(f"f(x, y) = {markup(expression)}")]
    blocks += whose_arithmetic(story, followed)
    gradient = "g = ∇f = (∂f/∂x, ∂f/∂y)"
    if iterate.used is None:
        blocks.append(lines(gradient, figures.point(iterate.gradient)))
    else:
        before = before_last_move(frame, followed)
        blocks += gradient_place(optimizer, before.state, figures, "(x, y)")
        probe = figures.point(optimizer.probe(before.state))
        blocks.append(Formula(f"g = ∇f{probe} = {figures.point(iterate.used)}"))
        blocks += update(
            optimizer,
            before.state,
            iterate.state,
            iterate.used,
            story.objective.sign,
            figures,
            "(x, y)",
        )
    numbers = markup(expression, dict(zip("xy", map(figures, iterate.position), strict=True)))
    blocks.append(lines(f"f = {numbers}", figures(iterate.value)))
    return [*blocks, _worked_table(frame, followed)]


def _worked_table(frame: DescentFrame, followed: int) -> ResultTable:
    last = frame.step.iterates[followed].state.steps
    rows: list[list[Cell]] = []
    for number in range(max(last + 1 - WORKED_ROWS, 0), last + 1):
        iterate = frame.run.steps[number].iterates[followed]
        numbers = (*iterate.position, iterate.value, *iterate.gradient)
        rows.append([number, *map(float, numbers)])
    return ResultTable(_("The steps"), [_("step"), "x", "y", "f", "∂f/∂x", "∂f/∂y"], rows)
