"""The formulas of PCA, with the numbers of one step put in."""

import numpy as np

from ...engine.tables import DIVISORS, divisor_symbol, values_of
from ...numerics import Floats, tidy
from ...text import FormulaWriter, _, count, written_sum
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from .geometry import component_name, direction_at
from .steps import Phase
from .story import PCAFrame

_MOST_COLUMNS = 20  # Of a table.
_FIRST_COLUMNS = 6  # Of a matrix that is too large to be shown whole.
_MOST_SCORES = 4  # That are worked out for the clicked point.


def arithmetic(frame: PCAFrame) -> list[Block]:
    story = frame.story
    writer, phase = _Writer(frame), frame.step.phase
    chosen = story.features.point_of(frame.look.row)
    blocks = [] if chosen is None else writer.one_point(chosen)
    if phase <= Phase.CENTER:
        blocks += writer.centering()
    elif phase == Phase.COVARIANCE:
        blocks += writer.covariance()
    elif phase == Phase.COMPONENT:
        blocks += writer.eigenvalues()
    else:
        blocks += writer.projection()
    if story.shows_line(frame):
        blocks += writer.own_line()
    if len(story.fit.centered) <= WORKED_ROWS:
        blocks.append(writer.table())
    if phase >= Phase.ROTATE:
        blocks += writer.singular_values()
    if phase >= Phase.COVARIANCE:
        blocks.append(writer.matrix())
    if chosen is None:
        blocks.append(Prose(_("Click a point for its projection and reconstruction.")))
    return blocks


class _Writer(FormulaWriter):
    most_coordinates = 5

    def __init__(self, frame: PCAFrame) -> None:
        super().__init__(frame.look.decimals)
        story = frame.story
        self.story, self.fit, self.features = story, story.fit, story.features
        self.step = frame.step
        self.line = direction_at(frame.look.angle) if story.shows_line(frame) else None
        self.divisor = divisor_symbol(story.settings.ddof)
        self.standardized = story.settings.standardize

    def dot(self, first: Floats, second: Floats, length: int, most: int = 4) -> str:
        """A dot product of `length` terms, of which the arrays hold at least the first few."""
        pairs = zip(first, second, strict=True)
        return written_sum((f"{self.factor(a)} × {self.factor(b)}" for a, b in pairs), length, most)

    def centered(self, rows: slice | int = slice(WORKED_ROWS)) -> Floats:
        return tidy(self.fit.centered[rows], np.sqrt(self.fit.column_variances))

    def centering(self) -> list[Block]:
        mean = f"μ = (1 / n) Σ<sub>i</sub> x<sub>i</sub> = <b>{self.point(self.story.mean)}</b>"
        if not self.standardized:
            return [Formula(mean), Formula("z<sub>i</sub> = x<sub>i</sub> − μ")]
        spread = (
            f"s = √[Σ<sub>i</sub> (x<sub>i</sub> − μ)<sup>2</sup> / {self.divisor}]<br>"
            f"= <b>{self.point(self.story.spreads)}</b>"
        )
        return [Formula(mean), Formula(spread), Formula("z<sub>i</sub> = (x<sub>i</sub> − μ) / s")]

    def covariance(self) -> list[Block]:
        rows, first = len(self.fit.centered), self.centered(slice(5)).T
        text = _("The rows of Z are the centered points, and variances divide by {divisor}.")
        blocks: list[Block] = [
            Formula(f"C = Z<sup>T</sup>Z / {self.divisor}"),
            Prose(text.format(divisor=DIVISORS[self.story.settings.ddof])),
        ]
        for j, k in [(0, 0), (0, 1), (1, 1)][: 3 if len(first) > 1 else 1]:
            products = self.dot(first[j], first[k], rows, 5 if rows <= 5 else 3)
            value, divisor = self.story.covariance[j, k], count(self.fit.divisor)
            blocks.append(
                Formula(
                    f"C<sub>{j + 1}{k + 1}</sub> = "
                    f"[{products}] / {divisor} "
                    f"= {self.number(value * self.fit.divisor)} / {divisor} "
                    f"= <b>{self.number(value)}</b>"
                )
            )
        return blocks

    def matrix(self) -> ResultTable:
        names = self.story.columns
        names = names if len(names) <= _MOST_COLUMNS else names[:_FIRST_COLUMNS]
        values = self.story.covariance[: len(names), : len(names)].tolist()
        title = _("Covariance, C")
        if len(names) < len(self.story.columns):
            title = _("C, first {count} columns").format(count=len(names))
        return ResultTable(
            title, ["", *names], [[n, *row] for n, row in zip(names, values, strict=True)]
        )

    def eigenvalues(self) -> list[Block]:
        k, fit = self.step.found, self.fit
        blocks: list[Block] = [Formula(f"C v<sub>{k}</sub> = λ<sub>{k}</sub> v<sub>{k}</sub>")]
        if len(self.story.columns) == 2 and fit.variances[0] < 1e150:
            trace, determinant = map(self.number, (fit.variances.sum(), fit.variances.prod()))
            blocks.append(
                Formula(
                    f"det(C − λI) = λ<sup>2</sup> − {trace} λ + {determinant} = 0<br>"
                    f"λ<sub>{k}</sub> = [{trace} {'+−'[k - 1]} "
                    f"√({trace}<sup>2</sup> − 4 × {determinant})] / 2"
                )
            )
        found = (
            f"λ<sub>{k}</sub> = <b>{self.number(fit.variances[k - 1])}</b><br>"
            f"v<sub>{k}</sub> = <b>{self.point(tidy(fit.components[k - 1]))}</b>"
        )
        sign = _("−v would do as well. The sign makes the largest entry positive.")
        return [*blocks, Formula(found), Prose(sign), *self.singular_values()]

    def singular_values(self) -> list[Block]:
        fit, k = self.fit, self.step.found if self.step.phase == Phase.COMPONENT else 1
        numbers = range(self.step.found)
        numbers = numbers[-_MOST_COLUMNS:] if k > 1 else numbers[:_MOST_COLUMNS]
        sigmas = dict(zip(numbers, self.story.singular_values(numbers).tolist(), strict=True))
        rows: list[list[Cell]] = [
            [at + 1, float(fit.variances[at]), sigma, sigma**2 / fit.divisor]
            for at, sigma in sigmas.items()
        ]
        link = (
            f"λ<sub>{k}</sub> = σ<sub>{k}</sub><sup>2</sup> / {self.divisor} "
            f"= {self.factor(sigmas[k - 1])}<sup>2</sup> / {count(fit.divisor)} "
            f"= <b>{self.number(sigmas[k - 1] ** 2 / fit.divisor)}</b>"
        )
        return [
            Prose(_("The singular values σ of the centered data Z give the same eigenvalues:")),
            Formula(f"Z = U Σ V<sup>T</sup>, σ<sub>k</sub> = ‖Z v<sub>k</sub>‖<br>{link}"),
            ResultTable(_("Eigenvalues"), [_("PC"), "λ", "σ", f"σ² / {self.divisor}"], rows),
        ]

    def projection(self) -> list[Block]:
        fit, keep = self.fit, self.story.keep
        blocks: list[Block] = [Formula("t<sub>k</sub> = z · v<sub>k</sub>")]
        if self.step.phase == Phase.ROTATE:
            return blocks
        back = "μ + s × " if self.standardized else "μ + "
        dropped = fit.variances[keep:]
        terms = written_sum(map(self.number, dropped), len(dropped), 4)
        error = (
            f"Σ<sub>i</sub> ‖z<sub>i</sub> − ẑ<sub>i</sub>‖<sup>2</sup> / {self.divisor} "
            f"= Σ<sub>k &gt; {keep}</sub> λ<sub>k</sub><br>"
            f"{f'= {terms} ' * (len(dropped) > 1)}= <b>{self.number(fit.error(keep))}</b>"
        )
        return [
            *blocks,
            Formula(f"ẑ = Σ<sub>k ≤ {keep}</sub> t<sub>k</sub> v<sub>k</sub><br>x̂ = {back}ẑ"),
            Prose(_("The mean squared error is the variance that was dropped:")),
            Formula(error),
        ]

    def own_line(self) -> list[Block]:
        assert self.line is not None
        kept, error = self.story.along(self.line)
        return [
            Prose(_("Along your line, the variance is the Rayleigh quotient:")),
            Formula(
                f"u = {self.point(tidy(self.line))}<br>"
                f"u<sup>T</sup>C u = <b>{self.number(kept)}</b>"
            ),
            Prose(_("The rest of the total variance is the mean squared error:")),
            Formula(
                f"{self.number(kept + error)} − {self.number(kept)} = <b>{self.number(error)}</b>"
            ),
        ]

    def one_point(self, position: int) -> list[Block]:
        """The clicked point's scores and reconstruction, for the components found so far."""
        fit, z, keep = self.fit, self.centered(position), self.story.keep
        row = f"<sub>{count(int(self.features.rows[position]) + 1)}</sub>"
        x, size = values_of(self.features, position), np.abs(z).max()
        shift = f"(x{row} − μ) / s" if self.standardized else f"x{row} − μ"
        lines = [f"x{row} = {self.point(x)}", f"z{row} = {shift} = {self.point(z)}"]
        if self.line is not None:
            along = self.number(float(tidy(z @ self.line, size)))
            lines.append(f"z{row} · u = {self.dot(z, tidy(self.line), len(z))} = <b>{along}</b>")
        scores = tidy(fit.components[: self.step.found] @ z, size)
        is_dropped = self.step.phase >= Phase.DROP
        for k, score in enumerate(scores[:keep] if is_dropped else scores, 1):
            if k <= _MOST_SCORES:
                products = self.dot(z, tidy(fit.components[k - 1]), len(z))
                lines.append(
                    f"t<sub>{k}</sub> = z{row} · v<sub>{k}</sub> = {products} "
                    f"= <b>{self.number(score)}</b>"
                )
        if is_dropped:
            rebuilt = tidy(scores[:keep] @ fit.components[:keep], size)
            terms = (f"{self.factor(t)} v<sub>{k}</sub>" for k, t in enumerate(scores[:keep], 1))
            back = self.features.to_file_units(rebuilt + fit.mean)
            lost = float((scores[keep:] ** 2).sum())
            lines += [
                f"ẑ{row} = {written_sum(terms, keep, 4)} = {self.point(rebuilt)}",
                f"x̂{row} = μ + {'s × ' * self.standardized}ẑ{row} "
                f"= <b>{self.point(tidy(back, size * self.features.scale))}</b>",
                f"‖z{row} − ẑ{row}‖<sup>2</sup> = {self.number(lost)}",
            ]
        return [Formula(line) for line in lines]

    def table(self) -> ResultTable:
        fit, phase, z = self.fit, self.step.phase, self.centered()
        names, size = list(self.story.columns), np.abs(z).max()
        scores = tidy(z @ fit.components[: self.step.found].T, size)
        numbered = [component_name(at) for at in range(scores.shape[1])]
        last: list[tuple[str, Floats]] = []
        if phase == Phase.DATA:
            title = _("Data")
            values = np.array([values_of(self.features, at) for at in range(len(z))])
        elif phase <= Phase.COVARIANCE:
            title, values = _("Centered points, Z"), z
            if phase == Phase.COVARIANCE and len(names) == 2:
                last = [("z₁²", z[:, 0] ** 2), ("z₁z₂", z[:, 0] * z[:, 1]), ("z₂²", z[:, 1] ** 2)]
        elif phase <= Phase.ROTATE:
            title, names, values = _("Scores"), numbered, scores
        else:
            keep = self.story.keep
            last = [(_("error²"), (scores[:, keep:] ** 2).sum(axis=1))]
            title, values = _("Reconstruction"), self.story.reconstruction()
            values = tidy(values, size * self.features.scale)
            if phase == Phase.DROP:
                title, names, values = _("Kept scores"), numbered[:keep], scores[:, :keep]
        columns = [*list(zip(names, values.T, strict=True))[:_MOST_COLUMNS], *last]
        headers, numbers = zip(*columns, strict=True)
        cells = (np.column_stack(numbers) + 0.0).tolist()
        rows = [[row + 1, *cells[at]] for at, row in enumerate(self.features.rows.tolist())]
        return ResultTable(title, [_("row"), *headers], rows)
