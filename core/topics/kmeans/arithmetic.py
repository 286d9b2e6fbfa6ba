"""The formulas of k-means, with the numbers of one step put in."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...engine.clusters.names import point_symbol, subscripted
from ...engine.tables import unit_blocks
from ...numerics import Floats
from ...text import WORKED_ROWS, Block, Latex, Prose, ResultTable, _, percent
from ...text.latex import LatexWriter, equation, fraction, latex_sum
from .formulas import distance_equations, mean_equations
from .nearest import TIE
from .steps import Assign, Move, Start, Step
from .story import KMeans, KMeansFrame
from .worked import LISTED_CENTROIDS, worked


def arithmetic(frame: KMeansFrame) -> list[Block]:
    story, step, chosen = frame.story, frame.step, worked(frame)
    writer, blocks = _Writer(story, step, frame.look.decimals), list[Block]()
    if chosen.point is not None:
        blocks += writer.distances_of(chosen.point)
    for j in chosen.means:
        blocks += writer.mean_of(j)
    if chosen.means and isinstance(step, Assign) and not step.converged:
        blocks.append(Prose(_("The next step moves the centroid to this mean.")))
    if not isinstance(step, Start):
        blocks += writer.cost(step)
    if len(story.space.points) <= WORKED_ROWS:
        blocks.append(writer.table())
    if writer.is_pearson:
        text = _("Each point and each centroid is standardized. This does not change r.")
        blocks += [Prose(text), Latex(r"1 - r(x, \mu) = \frac{\|x - \mu\|^2}{2(d - 1)}")]
    elif isinstance(step, Move) or (isinstance(step, Assign) and step.converged):
        blocks += writer.pairwise_cost(step)
    return blocks + unit_blocks(story.features)


class _Writer(LatexWriter):
    def __init__(self, story: KMeans, step: Step, decimals: int) -> None:
        super().__init__(decimals)
        self.story, self.space, self.step = story, story.space, step
        self.is_pearson = story.settings.metric == "pearson"
        self.chances = story.chances(step)

    def distances_of(self, position: int) -> list[Block]:
        x, symbol = self.space.points[position], point_symbol(self.story.features, position)
        distances = self.story.distances_from(position, self.step)
        blocks: list[Block] = []
        if self.is_pearson or len(x) > 4:  # The distances do not show all its coordinates.
            blocks.append(equation(symbol, self.point(x)))
        nearest = np.argsort(distances, kind="stable")[:LISTED_CENTROIDS].tolist()
        if self.is_pearson:
            for j in sorted(nearest):
                name = rf"1 - r({symbol}, \mu_{{{j + 1}}})"
                terms = f"1 - {self.factor(round(1 - distances[j], 12))}"
                blocks.append(equation(name, terms, self.number(distances[j])))
        else:
            blocks += distance_equations(self, symbol, x, self.step.centroids, nearest)
        return [*blocks, Prose(self._conclusion(position, distances))]

    def _conclusion(self, position: int, distances: Floats) -> str:
        name = self.story.features.name_of(position)
        if self.chances is not None:
            text = _(
                "With D as the smallest distance, point {name} has {share} of the sum of all D². "
                "This is its probability of being picked next."
            )
            return text.format(name=name, share=percent(self.chances[position], 2))
        own = int(self.story.labels_at(self.step)[position])
        if np.count_nonzero(distances <= distances.min() * (1 + TIE)) > 1:
            text = _("It is a tie, so point {name} joins the cluster with the lower number, {own}.")
        elif isinstance(self.step, Start):
            text = _("Point {name} is nearest to centroid {own}, so it will join cluster {own}.")
        elif isinstance(self.step, Assign) and self.step.converged:
            text = _("Point {name} is nearest to centroid {own}, so it stays in cluster {own}.")
        else:
            text = _("Point {name} is nearest to centroid {own}, so it joins cluster {own}.")
        return text.format(name=name, own=own + 1)

    def mean_of(self, j: int) -> list[Block]:
        name, centroid = rf"\mu_{{{j + 1}}}", self.step.centroids[j]
        members = self.space.points[self.story.groups(self.step) == j]
        if isinstance(self.step, Start) and not self.story.is_partition(self.step):
            text = _("Cluster {number} has no points yet.")
        elif not len(members):
            text = _("Cluster {number} is empty, so its centroid does not move.")
        else:
            return self._mean(j, members)
        return [equation(name, self.point(centroid)), Prose(text.format(number=j + 1))]

    def _mean(self, j: int, members: Floats) -> list[Block]:
        mu, size, total = rf"\mu_{{{j + 1}}}", len(members), members.sum(axis=0)
        name = rf"\bar{{x}}_{{{j + 1}}}" if self.is_pearson else mu
        mean = mean_equations(self, name, map(self.point, members), size, total, size)
        if not self.is_pearson:
            return [*mean]
        shape = self.space.as_centroids(total[None] / size, if_flat=self.step.centroids[j])[0]
        return [*mean, equation(mu, f"z({name})", self.point(shape))]

    def table(self) -> ResultTable:
        """Where the centroids are means, it has only each point's distance to its own."""
        step, features, labels = self.step, self.story.features, self.story.groups(self.step)
        distances = self.space.distances(self.space.points, step.centroids)
        own = distances[labels, np.arange(len(labels))]
        costs = own if self.is_pearson else own**2
        has_means = isinstance(step, Move) or self.story.is_partition(step)
        columns: dict[str, Iterable[Any]] = {_("point"): map(features.name_of, range(len(own)))}
        if not has_means:
            columns |= {
                _("to {centroid}").format(centroid=subscripted("μ", j + 1)): to
                for j, to in enumerate(distances)
            }
        if self.chances is not None:
            columns |= {"D²": costs, _("probability"): self.chances}
        elif has_means or not isinstance(step, Start):
            columns |= {_("cluster"): labels + 1, "1 − r" if self.is_pearson else "d²": costs}
        return ResultTable.of(_("Clusters") if has_means else _("Distances"), columns)

    def cost(self, step: Assign | Move) -> list[Block]:
        term = r"(1 - r(x, \mu_j))" if self.is_pearson else r"\|x - \mu_j\|^2"
        costs = self._costs(step)[step.sizes > 0]
        terms = latex_sum(map(self.number, costs), len(costs))
        if self.is_pearson:
            text = _("The total distance, cluster by cluster:")
        else:
            text = _("The within-cluster sum of squares:")
        definition = r"J = \sum_j \sum_{x \in C_j} " + term
        return [Prose(text), equation(definition, terms, self.number(step.inertia))]

    def pairwise_cost(self, step: Assign | Move) -> list[Block]:
        """Over all ordered pairs of a cluster, the squared distances add up to 2n times its J."""
        filled = step.sizes > 0
        terms = (
            fraction(self.number(2 * size * cost), self.count(2 * size))
            for size, cost in zip(step.sizes[filled], self._costs(step)[filled], strict=True)
        )
        formula = equation(
            r"J = \sum_j \frac{1}{2n_j} \sum_{x, y \in C_j} \|x - y\|^2",
            latex_sum(terms, int(filled.sum())),
            self.number(step.inertia),
        )
        return [Prose(_("Each centroid is a mean, so J also has a pairwise form:")), formula]

    def _costs(self, step: Assign | Move) -> Floats:
        """(k,) Each cluster's part of J."""
        labels, costs = self.story.labels_at(step), np.zeros(len(step.centroids))
        for column, coordinates in zip(self.space.points.T, step.centroids.T, strict=True):
            costs += np.bincount(labels, (column - coordinates[labels]) ** 2, len(costs))
        return costs * self.space.cost_per_square
