"""The formulas of the kd-tree, with the numbers of one step put in."""

from html import escape

import numpy as np

from ...numerics.distances import EUCLIDEAN, distance, rounded
from ...text import FormulaWriter, _, count, distance_formula, point
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from .steps import Step
from .story import KDTree, KDTreeFrame
from .tree import Location


def arithmetic(frame: KDTreeFrame) -> list[Block]:
    story, step, look = frame.story, frame.step, frame.look
    writer, tree = _Writer(story, step, look.decimals), step.tree
    chosen = story.index_of(look.row, tree)
    if step.task.name == "search":
        blocks = writer.move() + (writer.distance_to(chosen) if chosen is not None else [])
        return blocks + [writer.visits()] * (tree.size <= WORKED_ROWS)
    if step.task.name != "build" or step.kind == "grow" or tree.root is None:
        return writer.change() + [frame.table()] * (0 < tree.size <= WORKED_ROWS)
    location = tree.path_to(chosen)[-1] if chosen is not None else step.location
    if location is None or not step.shows(location):
        hint = Prose(_("Click a node or a point for the split that it makes."))
        return [*writer.median_rule(), hint]
    return writer.split(location)


class _Writer(FormulaWriter):
    def __init__(self, story: KDTree, step: Step, decimals: int) -> None:
        super().__init__(decimals)
        self.story, self.step = story, step
        self.query = step.task.query or ()

    def row(self, index: int) -> str:
        return self.story.label(self.step.tree, index)

    def axis(self, location: Location) -> str:
        return escape(self.story.columns[location.node.axis])

    def median_rule(self, size: int | None = None) -> list[Block]:
        rule = self.story.settings.rule
        form = "⌊({} − 1) / 2⌋" if rule.lower else "⌊{} / 2⌋"
        formula = f"m = {form.format('n')}"
        if size is not None:
            formula += f" = {form.format(count(size))} = <b>{count(rule.middle(size))}</b>"
        if rule.lower:
            text = _("The lower median is at position m, counting from 0. Ties go by row.")
        else:
            text = _("The upper median is at position m, counting from 0. Ties go by row.")
        return [Formula(formula), Prose(text)]

    def split(self, location: Location) -> list[Block]:
        node, tree, columns = location.node, self.step.tree, self.story.columns
        if node.size == 1:
            text = _("Point {row} is alone in its cell, so it is a leaf and draws no line.")
            return [Prose(text.format(row=self.row(node.index)))]
        if self.story.settings.split == "widest":
            rule = "a = argmax<sub>j</sub> (max x<sub>j</sub> − min x<sub>j</sub>)"
        else:
            rule = f"a = {location.depth} mod {len(columns)} = {node.axis}"
        line = f"{self.axis(location)} = <b>{self.number(node.cut)}</b>"
        blocks = [
            Formula(f"{rule} → {self.axis(location)}"),
            *self.median_rule(node.size),
            Formula(line),
        ]
        if node.size > WORKED_ROWS:
            return blocks
        order = sorted((tree.point(each)[node.axis], each) for each in node.members().tolist())
        middle, sides = order.index((node.cut, node.index)), (_("median"), _("right"), _("left"))
        rows: list[list[Cell]] = [
            [at, self.row(each), float(value), sides[np.sign(at - middle)]]
            for at, (value, each) in enumerate(order)
        ]
        header = [_("position"), _("point"), columns[node.axis], _("side")]
        return [*blocks, ResultTable(_("The cell, sorted"), header, rows)]

    def side(self, name: str, value: float, location: Location, child: Location) -> Formula:
        cut, side = location.node.cut, _("right") if child.side else _("left")
        sign = "=" if value == cut else "&lt;" if value < cut else "&gt;"
        return Formula(
            f"{name}<sub>{self.axis(location)}</sub> = {self.number(value)} {sign} "
            f"{self.number(cut)} → <b>{side}</b>"
        )

    def distance(self, index: int) -> float:
        return distance(self.query, self.step.tree.point(index).tolist(), EUCLIDEAN)

    def move(self) -> list[Block]:
        step, location, other = self.step, self.step.location, self.step.other
        blocks: list[Block] = [Formula(f"q = {point(self.query, self.decimals)}")]
        radius = self.number(step.best[-1].distance) if len(step.best) == step.task.k else "∞"
        if location and other and step.kind == "descend":
            blocks.append(self.side("q", self.query[location.node.axis], location, other))
        elif location and other:
            return [*blocks, self._border(location, radius)]
        elif location and step.kind != "back":
            blocks += self.distance_to(location.node.index)
        return [*blocks, Formula(f"r = {radius}")]

    def _border(self, location: Location, radius: str) -> Formula:
        step, node = self.step, location.node
        if self.story.settings.by_cell:
            gap = "min<sub>x ∈ C</sub> ‖q − x‖"
        else:
            gap = f"|{self.number(self.query[node.axis])} − {self.factor(node.cut)}|"
        is_tie = len(step.best) == step.task.k and rounded(step.gap) == step.best[-1].rank
        sign = "=" if is_tie else "&lt;" if step.kind == "cross" else "&gt;"
        verdict = _("cross") if step.kind == "cross" else _("prune")
        return Formula(f"{gap} = {self.number(step.gap)} {sign} r = {radius} → <b>{verdict}</b>")

    def distance_to(self, index: int) -> list[Block]:
        formula = distance_formula(self.query, self.step.tree.point(index).tolist(), self.decimals)
        value = self.number(self.distance(index))
        return [
            Formula(f"d(q, x<sub>{escape(self.row(index))}</sub>) = {formula} = <b>{value}</b>")
        ]

    def visits(self) -> ResultTable:
        step, states = self.step, dict[int, Cell]()
        for location in step.pruned_subtrees:
            states |= dict.fromkeys(location.node.members().tolist(), _("pruned"))
        states |= {each.node.index: at for at, each in enumerate(step.visited_nodes, 1)}
        indices = sorted(location.node.index for location in step.tree.breadth_first())
        rows = [[self.row(each), self.distance(each), states.get(each)] for each in indices]
        return ResultTable(_("Distances"), [_("point"), _("distance"), _("visit")], rows)

    def change(self) -> list[Block]:
        step, location, other = self.step, self.step.location, self.step.other
        if step.kind == "walk" and location and other:
            return [self.side("p", step.edited_point.item(location.node.axis), location, other)]
        hole = step.hole or location
        if hole and other:
            extreme = "min" if hole.children()[-1].side else "max"
            value = self.number(other.node.point[hole.node.axis])
            row = escape(self.row(other.node.index))
            return [Formula(f"{extreme} {self.axis(hole)} = <b>{value}</b> (x<sub>{row}</sub>)")]
        tree = step.tree
        fewest = f"⌈log<sub>2</sub>({count(tree.size)} + 1)⌉ = <b>{tree.fewest_levels}</b>"
        text = _("That is the fewest levels for this many points. This tree has {levels}.")
        return [Formula(fewest), Prose(text.format(levels=count(tree.levels)))]
