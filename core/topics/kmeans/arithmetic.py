"""The formulas of k-means, with the numbers of one step put in."""

import numpy as np

from ...engine.tables import unit_blocks
from ...numerics import Floats, Integers
from ...text import WORKED_ROWS, Block, Latex, Prose, ResultTable, _, percent
from ...text.latex import LatexWriter, equation, fraction, latex_sum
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
        blocks += [Prose(text), Latex(r"1 - r(x, \mu) = \frac{\|x - \mu\|^2}{2(d - 1)}")]
    if (chosen := story.features.point_of(look.row)) is not None:
        blocks += writer.distances_of(chosen)
    elif look.centroid is not None and look.centroid < len(step.centroids):
        blocks += writer.mean_of(look.centroid)
    elif isinstance(step, Move):
        blocks += writer.mean_of(0)
    else:
        blocks += writer.distances_of(0)
    if len(story.space.points) <= WORKED_ROWS:
        blocks.append(writer.table())
    return blocks if isinstance(step, Start) else blocks + writer.cost(step)


class _Writer(LatexWriter):
    def __init__(self, story: KMeans, step: Step, decimals: int) -> None:
        super().__init__(decimals)
        self.story, self.space, self.step = story, story.space, step
        self.is_pearson = story.settings.metric == "pearson"
        self.chances = story.chances(step)

    def distances_of(self, position: int) -> list[Block]:
        x, row = self.space.points[position], self.space.features.rows[position] + 1
        distances = self.story.distances_from(position, self.step)
        tied = np.flatnonzero(distances <= distances.min() * (1 + TIE))
        listed = sorted(np.argsort(distances, kind="stable")[:_LISTED_CENTROIDS])
        blocks: list[Block] = [equation(f"x_{{{row}}}", self.point(x))]
        for j in listed:
            if self.is_pearson:
                terms = f"1 - r = 1 - {self.factor(round(1 - distances[j], 12))}"
            else:
                terms = self.distance(x, self.step.centroids[j])
            name = rf"d(x_{{{row}}}, \mu_{{{j + 1}}})"
            blocks.append(equation(name, terms, self.number(distances[j])))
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
        centroid = equation(rf"\mu_{{{j + 1}}}", self.point(self.step.centroids[j]))
        if isinstance(self.step, Start):
            return [centroid, Prose(_("It has no points yet."))]
        members = self.space.points[self.story.labels_at(self.step) == j]
        if not len(members):
            return [centroid, Prose(_("It has no points and so no mean, and stays where it is."))]
        size, mean = self.count(len(members)), members.mean(axis=0)
        terms = latex_sum(map(self.point, members), len(members), most=3)
        total = self.point(members.sum(axis=0))
        name = rf"\bar{{x}}_{{{j + 1}}}" if self.is_pearson else rf"\mu_{{{j + 1}}}"
        formulas = [equation(name, fraction(terms, size), fraction(total, size), self.point(mean))]
        if self.is_pearson:
            shape = self.space.as_centroids(mean[None], if_flat=self.step.centroids[j])[0]
            formulas.append(equation(f"z({name})", self.point(shape)))
        if isinstance(self.step, Move):
            text = _("Centroid {number} has just moved there.")
        elif self.step.converged:
            text = _("Centroid {number} is already there.")
        else:
            text = _("The next step moves centroid {number} there.")
        return [*formulas, Prose(text.format(number=j + 1))]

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
            return f"(1 - r(x, {other}))" if self.is_pearson else rf"\|x - {other}\|^2"

        cost = equation(
            r"J = \sum_j \sum_{x \in C_j} " + distance(r"\mu_j"),
            latex_sum(map(self.number, costs[filled]), len(filled)),
            self.number(step.inertia),
        )
        # Over all ordered pairs of a cluster, the squared distances add up to 2n times its scatter.
        pairs = (
            fraction(self.number(2 * step.sizes[j] * scatter[j]), self.count(2 * step.sizes[j]))
            for j in filled
        )
        pairwise = equation(
            r"W = \sum_j \frac{1}{2n_j} \sum_{x, y \in C_j} " + distance("y"),
            latex_sum(pairs, len(filled)),
            self.number(scatter.sum()),
        )
        if self.is_pearson:
            relation = _("W is below J, because a standardized centroid is not the plain mean.")
        else:
            relation = _("W equals J whenever every centroid is on its mean.")
        return [
            Prose(_("The cost, cluster by cluster:")),
            cost,
            Prose(_("In its pairwise form it needs no centroids:")),
            pairwise,
            Prose(relation),
        ]
