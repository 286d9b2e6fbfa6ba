"""The formulas of k-means, with the numbers of one step put in."""

import numpy as np

from ...engine.tables import unit_blocks
from ...numerics import Floats
from ...text import FormulaWriter, _, count, distance_formula, factor, percent, written_sum
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from .nearest import TIE
from .space import PearsonSpace, Space
from .starts import chances_after
from .steps import Assign, Move, Start, Step, labels_at
from .story import KMeansFrame

_LISTED_CENTROIDS = 8


def arithmetic(frame: KMeansFrame) -> list[Block]:
    space, step, look = frame.story.space, frame.step, frame.look
    work = _Writer(space, step, look.decimals)
    chosen = space.features.point_of(look.row)
    blocks = work.units()
    if chosen is not None:
        blocks += work.distances_of(chosen)
    elif look.centroid is not None and look.centroid < len(step.centroids):
        blocks += work.mean_of(look.centroid)
    else:
        blocks += work.rule()
    if len(space.points) <= WORKED_ROWS:
        blocks.append(work.table())
    return blocks if isinstance(step, Start) else blocks + work.cost(step)


class _Writer(FormulaWriter):
    def __init__(self, space: Space, step: Step, decimals: int) -> None:
        super().__init__(decimals)
        self.space, self.step = space, step
        self.is_pearson = isinstance(space, PearsonSpace)
        self.is_picking = isinstance(step, Start) and not step.is_complete

    def row(self, position: int) -> int:
        return int(self.space.features.rows[position]) + 1

    def distances(self, points: Floats) -> Floats:
        """(k, n)"""
        return self.space.distances(points, self.step.centroids)

    def units(self) -> list[Block]:
        blocks = unit_blocks(self.space.features)
        if self.is_pearson:
            text = _(
                "Rows and centroids are standardized, which leaves r as it is. The standardized "
                "mean is then the best centroid, so the cost never rises."
            )
            identity = "1 − r(x, c) = ‖x − c‖<sup>2</sup> / (2 (d − 1))"
            blocks += [Prose(text), Formula(identity)]
        return blocks

    def rule(self) -> list[Block]:
        if self.is_picking:
            rule = "P(x) = D(x)<sup>2</sup> / Σ<sub>i</sub> D(x<sub>i</sub>)<sup>2</sup>"
        elif isinstance(self.step, Move):
            rule = "c<sub>j</sub> = (1 / n<sub>j</sub>) Σ<sub>x ∈ C<sub>j</sub></sub> x"
        else:
            rule = "j(x) = argmin<sub>j</sub> ‖x − c<sub>j</sub>‖"
        hint = _("Click a point for its distances, or a centroid for its mean.")
        return [Formula(rule), Prose(hint)]

    def distances_of(self, position: int) -> list[Block]:
        x, row = self.space.points[position], self.row(position)
        distances = self.distances(x[None])[:, 0]
        tied = np.flatnonzero(distances <= distances.min() * (1 + TIE))
        listed = sorted(np.argsort(distances, kind="stable")[:_LISTED_CENTROIDS])
        blocks: list[Block] = [Formula(f"x<sub>{row}</sub> = {self.point(x)}")]
        for j in listed:
            value = self.number(distances[j])
            value = f"<b>{value}</b>" if j == tied[0] else value
            working = self._distance(x, self.step.centroids[j], distances[j])
            blocks.append(
                Formula(f"d(x<sub>{row}</sub>, c<sub>{j + 1}</sub>) = {working} = {value}")
            )
        if self.is_picking:
            chance = chances_after(self.space, self.step.centroids)[position]
            text = _("Its D² is {share} of all points' D², and that is its chance of being next.")
            return [*blocks, Prose(text.format(share=percent(chance, 2)))]
        own = int(labels_at(self.space, self.step)[position])
        if own != tied[0]:
            text = _("Row {row} is still in cluster {own}, but centroid {nearest} is now nearest.")
        elif len(tied) > 1:
            text = _("It is a tie, so row {row} goes to the lower number, centroid {nearest}.")
        else:
            text = _("Centroid {nearest} is nearest to row {row}.")
        return [*blocks, Prose(text.format(row=row, own=own + 1, nearest=tied[0] + 1))]

    def _distance(self, x: Floats, centroid: Floats, distance: float) -> str:
        if self.is_pearson:
            return f"1 − r = 1 − {factor(round(1 - distance, 12), self.decimals)}"
        return distance_formula(x, centroid, self.decimals)

    def mean_of(self, j: int) -> list[Block]:
        centroid = Formula(f"c<sub>{j + 1}</sub> = {self.point(self.step.centroids[j])}")
        if isinstance(self.step, Start):
            return [centroid, Prose(_("It has no points yet."))]
        members = self.space.points[labels_at(self.space, self.step) == j]
        if not len(members):
            return [centroid, Prose(_("It has no points and so no mean, and stays where it is."))]
        size, mean = count(len(members)), members.mean(axis=0)
        terms = written_sum(map(self.point, members), len(members))
        working = (
            f"μ<sub>{j + 1}</sub> = [{terms}] / {size}<br>"
            f"= {self.point(members.sum(axis=0))} / {size}<br>= <b>{self.point(mean)}</b>"
        )
        if self.is_pearson:
            shape = self.space.as_centroids(mean[None], if_flat=self.step.centroids[j])[0]
            working += f"<br>z(μ<sub>{j + 1}</sub>) = <b>{self.point(shape)}</b>"
        if isinstance(self.step, Move):
            text = _("Centroid {number} has just moved there.")
        elif self.step.converged:
            text = _("Centroid {number} is already there.")
        else:
            text = _("The next step moves centroid {number} there.")
        return [Formula(working), centroid, Prose(text.format(number=j + 1))]

    def table(self) -> ResultTable:
        points, step = self.space.points, self.step
        distances, labels = self.distances(points), labels_at(self.space, step)
        header = [
            _("row"),
            *(_("to c{number}").format(number=j + 1) for j in range(len(distances))),
        ]
        rows: list[list[Cell]] = [
            [self.row(i), *each] for i, each in enumerate(distances.T.tolist())
        ]
        own = distances[labels, np.arange(len(points))]
        costs = (own if self.is_pearson else own**2).tolist()
        if self.is_picking:
            header += ["D²", _("chance")]
            extra = zip(costs, chances_after(self.space, step.centroids).tolist(), strict=True)
        elif not isinstance(step, Start):
            header += [_("cluster"), _("cost")]
            extra = zip((labels + 1).tolist(), costs, strict=True)
        else:
            return ResultTable(_("Distances"), header, rows)
        return ResultTable(
            _("Distances"), header, [[*a, *b] for a, b in zip(rows, extra, strict=True)]
        )

    def cost(self, step: Assign | Move) -> list[Block]:
        points, labels = self.space.points, labels_at(self.space, step)
        k, filled = len(step.centroids), np.flatnonzero(step.sizes)
        costs, scatter = np.zeros(k), np.zeros(k)
        for column, coordinates in zip(points.T, step.centroids.T, strict=True):
            offsets = column - coordinates[labels]
            costs += np.bincount(labels, offsets**2, k)
            offsets -= (np.bincount(labels, offsets, k) / np.maximum(step.sizes, 1))[labels]
            scatter += np.bincount(labels, offsets**2, k)
        costs, scatter = costs * self.space.cost_per_square, scatter * self.space.cost_per_square

        def distance(other: str) -> str:
            return f"(1 − r(x, {other}))" if self.is_pearson else f"‖x − {other}‖<sup>2</sup>"

        cost = (
            f"J = Σ<sub>j</sub> Σ<sub>x ∈ C<sub>j</sub></sub> {distance('c<sub>j</sub>')}<br>"
            f"= {written_sum(map(self.number, costs[filled]), len(filled))} "
            f"= <b>{self.number(step.inertia)}</b>"
        )
        # Over all ordered pairs of a cluster, the squared distances add up to 2n times its scatter.
        pairs = (
            f"{self.number(2 * step.sizes[j] * scatter[j])} / {count(2 * step.sizes[j])}"
            for j in filled
        )
        pairwise = (
            "W = Σ<sub>j</sub> 1 / (2n<sub>j</sub>) · Σ<sub>x, y ∈ C<sub>j</sub></sub> "
            f"{distance('y')}<br>= {written_sum(pairs, len(filled))} "
            f"= <b>{self.number(scatter.sum())}</b>"
        )
        if self.is_pearson:
            relation = _("W is below J, because a standardized centroid is not the plain mean.")
        else:
            relation = _("W equals J whenever every centroid is on its mean.")
        return [
            Prose(_("The cost, cluster by cluster:")),
            Formula(cost),
            Prose(_("In its pairwise form it needs no centroids:")),
            Formula(pairwise),
            Prose(relation),
        ]
