"""The gradient and the update, with the numbers of one step put in."""

from collections.abc import Sequence

from ...text import WORKED_ROWS, Block, Cell, Prose, ResultTable, _
from ...text.latex import LatexWriter, equation, fraction
from ...text.optimizers import gradient_place, update
from .formula.derivatives import derivative
from .formula.expression import Expression
from .formula.parser import parse
from .formula.writing import can_be_typeset, latex, plain_text
from .race_captions import whose_arithmetic
from .race_story import state_before_last_move
from .story import DescentFrame

_MOST_PARTS = 80  # The derivatives of a longer formula would fill the panel.
_ONE_LINE = 32  # Characters of LaTeX.


def arithmetic(frame: DescentFrame) -> Sequence[Block]:
    story, writer = frame.story, LatexWriter(frame.look.decimals, keeps_digits=True)
    followed, expression = story.followed(frame.look), story.objective.expression
    optimizer, iterate = story.optimizers[followed], frame.step.iterates[followed]
    blocks = [*whose_arithmetic(story, followed), _formula(story.settings.formula)]
    blocks += _gradient(expression)
    if iterate.used is None:
        gradient = writer.point(iterate.gradient)
        blocks.append(equation("g", rf"\nabla f{writer.point(iterate.position)}", gradient))
    else:
        old, sign = state_before_last_move(frame, followed), story.objective.sign
        blocks += gradient_place(optimizer, old, writer, "(x, y)")
        probe = writer.point(optimizer.probe(old))
        blocks.append(equation("g", rf"\nabla f{probe}", writer.point(iterate.used)))
        blocks += update(optimizer, old, iterate.state, iterate.used, sign, writer, "(x, y)")
    numbers = latex(expression, dict(zip("xy", map(writer.number, iterate.position), strict=True)))
    sides = [numbers] if can_be_typeset(numbers) else []
    blocks.append(equation("f", *sides, writer.number(iterate.value)))
    return [*blocks, _recent_steps(frame, followed)]


def _formula(text: str) -> Block:
    if can_be_typeset(source := latex(parse(text))):
        return equation("f(x, y)", source)
    return Prose(f"f(x, y) = {plain_text(text, len(text))}")


def _gradient(expression: Expression) -> list[Block]:
    """Long derivatives get a formula each, since a line cannot break inside parentheses."""
    names = [fraction(r"\partial f", rf"\partial {variable}") for variable in "xy"]
    parts = names
    if len(expression.parts()) <= _MOST_PARTS:
        written = [latex(derivative(expression, variable)) for variable in "xy"]
        parts = written if all(map(can_be_typeset, written)) else names
    if parts is names or len("".join(parts)) <= _ONE_LINE:
        return [equation(r"\nabla f", rf"\left({', '.join(parts)}\right)")]
    return [equation(name, part) for name, part in zip(names, parts, strict=True)]


def _recent_steps(frame: DescentFrame, followed: int) -> ResultTable:
    """The newest is first, because Present has room for only a few."""
    last = frame.step.iterates[followed].state.steps
    rows: list[list[Cell]] = []
    for number in range(last, max(last - WORKED_ROWS, -1), -1):
        iterate = frame.run.steps[number].iterates[followed]
        numbers = (*iterate.position, iterate.value, *iterate.gradient)
        rows.append([number, *map(float, numbers)])
    return ResultTable(_("The latest steps"), [_("step"), "x", "y", "f", "∂f/∂x", "∂f/∂y"], rows)
