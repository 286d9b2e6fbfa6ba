"""The linkage between two clusters, with the numbers put in."""

from html import escape
from itertools import islice, product

import numpy as np

from ...engine.tables import unit_blocks
from ...text import FormulaWriter, _, count, distance_formula, written_sum
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from .cluster_tree import ClusterTree
from .story import HierarchyFrame

_LISTED_PAIRS = 6
_RULES = {
    "single": "d(A, B) = min<sub>a ∈ A, b ∈ B</sub> ‖a − b‖",
    "complete": "d(A, B) = max<sub>a ∈ A, b ∈ B</sub> ‖a − b‖",
    "average": "d(A, B) = Σ<sub>a ∈ A</sub> Σ<sub>b ∈ B</sub> ‖a − b‖ "
    "/ (n<sub>A</sub> n<sub>B</sub>)",
    "ward": "d(A, B) = √[2 n<sub>A</sub> n<sub>B</sub> / (n<sub>A</sub> + n<sub>B</sub>)] "
    "× ‖μ<sub>A</sub> − μ<sub>B</sub>‖",
}


def arithmetic(frame: HierarchyFrame) -> list[Block]:
    story, step = frame.story, frame.step
    blocks = [*unit_blocks(story.features), Formula(_RULES[story.settings.linkage])]
    if story.lacks_tree(step):
        return blocks
    tree, merged = story.tree, story.matrix_merges(step)
    if (pair := story.pair(frame)) is None:
        blocks.append(Prose(_("Click a point for its cluster's next merge.")))
    else:
        blocks += _Writer(tree, *pair, frame.look.decimals).blocks(step.merged)
    if tree.rows <= WORKED_ROWS:
        names, values = list(map(tree.name, tree.by_row(merged))), tree.matrix(merged).tolist()
        rows: list[list[Cell]] = [[name, *row] for name, row in zip(names, values, strict=True)]
        blocks.append(ResultTable(_("Distances"), [_("cluster"), *names], rows))
    return blocks


class _Writer(FormulaWriter):
    def __init__(self, tree: ClusterTree, a: int, b: int, decimals: int) -> None:
        super().__init__(decimals)
        self.tree, self.nodes = tree, (a, b)
        self.a, self.b = tree.points(a), tree.points(b)
        self.height = tree.distance(a, b)
        self.name = f"d({escape(tree.name(a))}, {escape(tree.name(b))})"

    def blocks(self, merged: int) -> list[Block]:
        result = f"<b>{self.number(self.height)}</b>"
        if len(self.a) == len(self.b) == 1:
            terms = distance_formula(self.a[0], self.b[0], self.decimals)
            blocks: list[Block] = [Formula(f"{self.name} = {terms} = {result}")]
        elif self.tree.linkage == "ward":
            blocks = self.ward(result)
        elif self.tree.linkage == "average":
            blocks = self.average(result)
        else:
            blocks = self.extreme(result)
        one, other = self.tree.ends[list(self.nodes)].tolist()
        if one != other:
            return blocks
        text = _("That was merge {number}.") if one < merged else _("That will be merge {number}.")
        return [*blocks, Prose(text.format(number=count(one + 1)))]

    def first_pairs(self) -> list[str]:
        pairs = islice(product(self.a[:_LISTED_PAIRS], self.b[:_LISTED_PAIRS]), _LISTED_PAIRS)
        return [self.number(float(np.linalg.norm(x - y))) for x, y in pairs]

    def extreme(self, result: str) -> list[Block]:
        tree, listed = self.tree, self.first_pairs()
        listed += ["…"] * (len(self.a) * len(self.b) > len(listed))
        which = "min" if tree.linkage == "single" else "max"
        pair = tree.deciding_pair(*self.nodes)
        names = ", ".join(escape(tree.point_name(each)) for each in pair)
        x, y = tree.features.points[list(pair)]
        return [
            Formula(f"{self.name} = {which}({', '.join(listed)})"),
            Formula(f"= d({names}) = {distance_formula(x, y, self.decimals)} = {result}"),
        ]

    def average(self, result: str) -> list[Block]:
        pairs = len(self.a) * len(self.b)
        terms = written_sum(self.first_pairs(), pairs, _LISTED_PAIRS)
        sizes = f"{count(len(self.a))} × {count(len(self.b))}"
        total = f"{self.number(self.height * pairs)} / {count(pairs)}"
        return [Formula(f"{self.name} = ({terms}) / ({sizes})<br>= {total} = {result}")]

    def ward(self, result: str) -> list[Block]:
        means = self.a.mean(axis=0), self.b.mean(axis=0)
        first, second = map(self.point, means)
        a, b = count(len(self.a)), count(len(self.b))
        gap = self.number(float(np.linalg.norm(means[0] - means[1])))
        text = _("Merging them adds d² / 2 = {rise} to the sum of squared distances to the means.")
        return [
            Formula(f"μ<sub>A</sub> = {first}<br>μ<sub>B</sub> = {second}"),
            Formula(f"{self.name} = √[2 × {a} × {b} / ({a} + {b})] × {gap} = {result}"),
            Prose(text.format(rise=self.number(self.height * self.height / 2))),
        ]
