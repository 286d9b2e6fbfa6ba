"""The gradient and the update, with the numbers of one step put in."""

from collections.abc import Sequence

from ...text import WORKED_ROWS, Block, Cell, FineFormulaWriter, Formula, ResultTable, _, lines
from ...text.optimizers import gradient_place, update
from .formula.markup import markup
from .race_captions import whose_arithmetic
from .race_story import state_before_last_move
from .story import DescentFrame


def arithmetic(frame: DescentFrame) -> Sequence[Block]:
    story, writer = frame.story, FineFormulaWriter(frame.look.decimals)
    followed, expression = story.followed(frame.look), story.objective.expression
    optimizer, iterate = story.optimizers[followed], frame.step.iterates[followed]
    blocks = [Formula(f"f(x, y) = {markup(expression)}"), *whose_arithmetic(story, followed)]
    if iterate.used is None:
        blocks.append(lines("g = ∇f = (∂f/∂x, ∂f/∂y)", writer.point(iterate.gradient)))
    else:
        old, sign = state_before_last_move(frame, followed), story.objective.sign
        blocks += gradient_place(optimizer, old, writer, "(x, y)")
        probe = writer.point(optimizer.probe(old))
        blocks.append(Formula(f"g = ∇f{probe} = {writer.point(iterate.used)}"))
        blocks += update(optimizer, old, iterate.state, iterate.used, sign, writer, "(x, y)")
    numbers = markup(expression, dict(zip("xy", map(writer, iterate.position), strict=True)))
    blocks.append(lines(f"f = {numbers}", writer(iterate.value)))
    return [*blocks, _recent_steps(frame, followed)]


def _recent_steps(frame: DescentFrame, followed: int) -> ResultTable:
    last = frame.step.iterates[followed].state.steps
    rows: list[list[Cell]] = []
    for number in range(max(last + 1 - WORKED_ROWS, 0), last + 1):
        iterate = frame.run.steps[number].iterates[followed]
        numbers = (*iterate.position, iterate.value, *iterate.gradient)
        rows.append([number, *map(float, numbers)])
    return ResultTable(_("The steps"), [_("step"), "x", "y", "f", "∂f/∂x", "∂f/∂y"], rows)
