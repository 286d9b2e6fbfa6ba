"""The formulas of k-means, with the numbers of one step put in."""

import numpy as np

from ...engine.tables import unit_blocks
from ...numerics import Floats, Integers
from ...text import FormulaWriter, _, count, distance_formula, percent, written_sum
from ...text.blocks import WORKED_ROWS, Block, Formula, Prose, ResultTable
from .nearest import TIE
from .steps import Assign, Move, Start, Step
from .story import KMeans, KMeansFrame

_LISTED_CENTROIDS = 8


def arithmetic(frame: KMeansFrame) -> list[Block]:
    story, step, look = frame.story, frame.step, frame.look
    writer, blocks = _Writer(story, step, look.decimals), unit_blocks(story.features)
    if writer.is_pearson:
        text = _(
            "Rows and centroids are standardized, which leaves r as it is. The standardized "
            "mean is then the best centroid, so the cost never rises."
        )
        blocks += [Prose(text), Formula("1 − r(x, c) = ‖x − c‖<sup>2</sup> / (2 (d − 1))")]
    if (chosen := story.features.point_of(look.row)) is not None:
        blocks += writer.distances_of(chosen)
    elif look.centroid is not None and look.centroid < len(step.centroids):
        blocks += writer.mean_of(look.centroid)
    else:
        blocks += writer.rule()
    if len(story.space.points) <= WORKED_ROWS:
        blocks.append(writer.table())
    return blocks if isinstance(step, Start) else blocks + writer.cost(step)


class _Writer(FormulaWriter):
    def __init__(self, story: KMeans, step: Step, decimals: int) -> None:
        super().__init__(decimals)
        self.story, self.space, self.step = story, story.space, step
        self.is_pearson = story.settings.metric == "pearson"
        self.chances = story.chances(step)

    def rule(self) -> list[Block]:
        if self.chances is not None:
            rule = "P(x) = D(x)<sup>2</sup> / Σ<sub>i</sub> D(x<sub>i</sub>)<sup>2</sup>"
        elif isinstance(self.step, Move):
            rule = "c<sub>j</sub> = (1 / n<sub>j</sub>) Σ<sub>x ∈ C<sub>j</sub></sub> x"
        else:
            rule = "j(x) = argmin<sub>j</sub> ‖x − c<sub>j</sub>‖"
        hint = _("Click a point for its distances, or a centroid for its mean.")
        return [Formula(rule), Prose(hint)]

    def distances_of(self, position: int) -> list[Block]:
        x, row = self.space.points[position], self.space.features.rows[position] + 1
        distances = self.story.distances_from(position, self.step)
        tied = np.flatnonzero(distances <= distances.min() * (1 + TIE))
        listed = sorted(np.argsort(distances, kind="stable")[:_LISTED_CENTROIDS])
        blocks: list[Block] = [Formula(f"x<sub>{row}</sub> = {self.point(x)}")]
        for j in listed:
            value = self.number(distances[j])
            value = f"<b>{value}</b>" if j == tied[0] else value
            if self.is_pearson:
                terms = f"1 − r = 1 − {self.factor(round(1 - distances[j], 12))}"
            else:
                terms = distance_formula(x, self.step.centroids[j], self.decimals)
            blocks.append(Formula(f"d(x<sub>{row}</sub>, c<sub>{j + 1}</sub>) = {terms} = {value}"))
        if self.chances is not None:
            text = _("Its D² is {share} of all points' D², and that is its chance of being next.")
            return [*blocks, Prose(text.format(share=percent(self.chances[position], 2)))]
        own = int(self.story.labels_at(self.step)[position])
        if own != tied[0]:
            text = _("Row {row} is still in cluster {own}, but centroid {nearest} is now nearest.")
        elif len(tied) > 1:
            text = _("It is a tie, so row {row} goes to the lower number, centroid {nearest}.")
        else:
            text = _("Centroid {nearest} is nearest to row {row}.")
        return [*blocks, Prose(text.format(row=row, own=own + 1, nearest=tied[0] + 1))]

    def mean_of(self, j: int) -> list[Block]:
        centroid = Formula(f"c<sub>{j + 1}</sub> = {self.point(self.step.centroids[j])}")
        if isinstance(self.step, Start):
            return [centroid, Prose(_("It has no points yet."))]
        members = self.space.points[self.story.labels_at(self.step) == j]
        if not len(members):
            return [centroid, Prose(_("It has no points and so no mean, and stays where it is."))]
        size, mean = count(len(members)), members.mean(axis=0)
        terms = written_sum(map(self.point, members), len(members))
        formula = (
            f"μ<sub>{j + 1}</sub> = [{terms}] / {size}<br>"
            f"= {self.point(members.sum(axis=0))} / {size}<br>= <b>{self.point(mean)}</b>"
        )
        if self.is_pearson:
            shape = self.space.as_centroids(mean[None], if_flat=self.step.centroids[j])[0]
            formula += f"<br>z(μ<sub>{j + 1}</sub>) = <b>{self.point(shape)}</b>"
        if isinstance(self.step, Move):
            text = _("Centroid {number} has just moved there.")
        elif self.step.converged:
            text = _("Centroid {number} is already there.")
        else:
            text = _("The next step moves centroid {number} there.")
        return [Formula(formula), centroid, Prose(text.format(number=j + 1))]

    def table(self) -> ResultTable:
        distances = self.space.distances(self.space.points, self.step.centroids)
        labels = self.story.labels_at(self.step)
        own = distances[labels, np.arange(len(labels))]
        costs = own if self.is_pearson else own**2
        columns: dict[str, Floats | Integers] = {_("row"): self.space.features.rows + 1}
        columns |= {_("to c{number}").format(number=j + 1): to for j, to in enumerate(distances)}
        if self.chances is not None:
            columns |= {"D²": costs, _("chance"): self.chances}
        elif not isinstance(self.step, Start):
            columns |= {_("cluster"): labels + 1, _("cost"): costs}
        rows = zip(*(each.tolist() for each in columns.values()), strict=True)
        return ResultTable(_("Distances"), list(columns), list(map(list, rows)))

    def cost(self, step: Assign | Move) -> list[Block]:
        points, labels = self.space.points, self.story.labels_at(step)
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
