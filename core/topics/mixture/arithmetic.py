"""The formulas of EM, with the numbers of one step put in."""

import math

import numpy as np

from ...data import Features
from ...engine.tables import unit_blocks
from ...numerics import Floats
from ...text import _, count, number, point, written_sum
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from .algorithm import LEAST_WEIGHT, maximization
from .gaussians import (
    FLOOR,
    Family,
    expectation,
    squared_mahalanobis,
    statistics_of,
)
from .steps import Maximize, Start, Step, responsibilities_from
from .story import MixtureFrame

_LISTED = 6
_MATRIX_SIDE = 8
_DENSITY = "N(x) = exp(−D<sup>2</sup> / 2) / √[(2π)<sup>d</sup> |Σ|]"
_MAHALANOBIS = "D<sup>2</sup> = (x − μ)<sup>T</sup> Σ<sup>−1</sup> (x − μ)"
_MEMBERSHIP = (
    "r<sub>ij</sub> = π<sub>j</sub> N<sub>j</sub>(x<sub>i</sub>) / p(x<sub>i</sub>)<br>"
    "p(x) = ∑<sub>j</sub> π<sub>j</sub> N<sub>j</sub>(x)"
)
_REFIT = (
    "n<sub>j</sub> = ∑<sub>i</sub> r<sub>ij</sub><br>π<sub>j</sub> = n<sub>j</sub> / n<br>"
    "μ<sub>j</sub> = ∑<sub>i</sub> r<sub>ij</sub> x<sub>i</sub> / n<sub>j</sub><br>"
    "Σ<sub>j</sub> = ∑<sub>i</sub> r<sub>ij</sub> (x<sub>i</sub> − μ<sub>j</sub>)"
    "(x<sub>i</sub> − μ<sub>j</sub>)<sup>T</sup> / n<sub>j</sub>"
)
_SHAPES = {
    "diagonal": _("A diagonal covariance keeps only the diagonal of Σ."),
    "spherical": _("A spherical covariance has the mean of that diagonal in every direction."),
}


def arithmetic(frame: MixtureFrame) -> list[Block]:
    features, step, look = frame.story.features, frame.step, frame.look
    writer = _Writer(features, frame.story.family, step, look.decimals)
    blocks = unit_blocks(features)
    if (chosen := features.point_of(look.row)) is not None:
        blocks += writer.responsibilities_of(chosen)
    elif look.gaussian is not None and look.gaussian < len(step.gaussians):
        blocks += writer.fit_of(look.gaussian)
    else:
        blocks += writer.rule()
    if len(features.points) <= WORKED_ROWS:
        blocks.append(writer.table())
    return blocks if isinstance(step, Start) else [*blocks, writer.likelihood(step.log_likelihood)]


class _Writer:
    def __init__(self, features: Features, family: Family, step: Step, decimals: int) -> None:
        self.points, self.rows = features.points, features.rows + 1
        self.family, self.step, self.decimals = family, step, decimals
        self.source = responsibilities_from(step)

    def number(self, value: float) -> str:
        return number(round(value, self.decimals), self.decimals)

    def exp(self, log: float) -> str:
        """Densities in many columns are beyond what a float can hold."""
        if abs(log) > 200:
            return f"e<sup>{number(log, 1)}</sup>"
        return number(math.exp(log), self.decimals)

    def logs(self, points: Floats) -> tuple[Floats, Floats]:
        """(k, m) D², and ln π N(x)."""
        squares = squared_mahalanobis(expectation(points, self.source).offsets, self.source)
        return squares.astype(float), self.source.log_peaks[:, None] - squares / 2

    def rule(self) -> list[Block]:
        hint = Prose(_("Click a point for its memberships, or a mean for its Gaussian."))
        if not isinstance(self.step, Maximize):
            return [Formula(f"{_MEMBERSHIP}<br>{_DENSITY}<br>{_MAHALANOBIS}"), hint]
        shape = [Prose(_SHAPES[self.family.shape])] if self.family.shape in _SHAPES else []
        return [Formula(_REFIT), *shape, hint]

    def responsibilities_of(self, position: int) -> list[Block]:
        x, row = self.points[position], self.rows[position]
        squares, logs = (each[:, 0] for each in self.logs(x[None]))
        posterior = expectation(x[None], self.source)
        shares, (total,) = posterior.responsibilities, posterior.log_densities
        listed = sorted(np.argsort(-logs, kind="stable")[:_LISTED].tolist())
        here = f"x<sub>{row}</sub>"
        blocks: list[Block] = [Formula(f"{here} = {point(x, self.decimals)}")]
        if isinstance(self.step, Maximize):
            blocks.append(Prose(_("Its memberships come from the Gaussians before this refit.")))
        blocks.append(Formula(f"{_MAHALANOBIS}<br>{_DENSITY}"))
        for j in listed:
            weight, at = self.source.weights[j], f"<sub>{j + 1}</sub>"
            blocks.append(
                Formula(
                    f"D{at}<sup>2</sup> = {self.number(squares[j])}<br>"
                    f"π{at} N{at}({here}) = {self.number(weight)} × "
                    f"{self.exp(logs[j] - math.log(weight))} = {self.exp(logs[j])}"
                )
            )
        lines = [f"p({here}) = {written_sum(map(self.exp, logs), len(logs))} = {self.exp(total)}"]
        lines += [
            f"r<sub>{row},{j + 1}</sub> = {self.exp(logs[j])} / {self.exp(total)} = "
            f"<b>{self.number(float(shares[j, 0]))}</b>"
            for j in listed
        ]
        return [*blocks, Formula("<br>".join(lines))]

    def fit_of(self, j: int) -> list[Block]:
        at, fitted = f"<sub>{j + 1}</sub>", self.step.gaussians
        if isinstance(self.step, Start) or fitted.weights[j] < LEAST_WEIGHT:
            mean = point(fitted.means[j], self.decimals)
            weight = self.number(fitted.weights[j])
            formula = f"π{at} = {weight}<br>μ{at} = {mean}"
            return [Formula(formula), self.matrix(j, fitted.covariances[j])]
        if isinstance(self.step, Maximize):
            text = _("Gaussian {number} has just been fitted to its shares:")
        else:
            text = _("Fitting Gaussian {number} to its shares gives:")
            fitted = maximization(self.family, self.source, statistics_of(self.points, self.source))
        # The sums begin with points that count for something.
        some = expectation(self.points[:2000], self.source).responsibilities[j]
        listed = np.argsort(some < 0.01, kind="stable")[:5] if len(some) > 5 else slice(None)
        rows, first, shares = len(self.points), self.points[listed], some[listed].tolist()
        size = self.number(fitted.weights[j] * rows)
        terms = (
            f"{self.number(share)} × {point(x, self.decimals, 4)}"
            for share, x in zip(shares, first, strict=True)
        )
        formula = (
            f"n{at} = {written_sum(map(self.number, shares), rows)} = {size}<br>"
            f"π{at} = {size} / {count(rows)} = <b>{self.number(fitted.weights[j])}</b><br>"
            f"μ{at} = [{written_sum(terms, rows, most=3)}] / {size}<br>"
            f"= <b>{point(fitted.means[j], self.decimals)}</b>"
        )
        blocks: list[Block] = [Prose(text.format(number=j + 1)), Formula(formula)]
        floor = _("Where its points do not spread, its variance is held at {floor} of the data's.")
        note = [Prose(floor.format(floor=number(FLOOR)))] if fitted.floored[j] else []
        return [*blocks, self.matrix(j, fitted.covariances[j]), *note]

    def matrix(self, j: int, covariance: Floats) -> ResultTable:
        shown = covariance[:_MATRIX_SIDE, :_MATRIX_SIDE].tolist()
        title = _("Covariance of Gaussian {number}")
        if len(shown) < len(covariance):
            title = _("Covariance {number}, first columns")
        names = [str(at + 1) for at in range(len(shown))]
        rows = [[name, *values] for name, values in zip(names, shown, strict=True)]
        return ResultTable(title.format(number=j + 1), [_("column"), *names], rows)

    def table(self) -> ResultTable:
        numbers = range(1, len(self.source) + 1)
        header = [_("row"), *(f"r{j}" for j in numbers), *(f"π{j} N{j}" for j in numbers)]
        shares = expectation(self.points, self.source).responsibilities.round(12)
        densities = np.exp(self.logs(self.points)[1].clip(max=700))
        values = np.vstack([shares, densities]).T.tolist()
        rows: list[list[Cell]] = [
            [row, *each] for row, each in zip(self.rows.tolist(), values, strict=True)
        ]
        return ResultTable(_("Memberships"), header, rows)

    def likelihood(self, total: float) -> Formula:
        logs = expectation(self.points[:5], self.step.gaussians).log_densities.tolist()
        terms = written_sum(map(self.number, logs), len(self.points)).replace("+ −", "− ")
        return Formula(
            f"ln L = ∑<sub>i</sub> ln p(x<sub>i</sub>)<br>= {terms} = <b>{self.number(total)}</b>"
        )
