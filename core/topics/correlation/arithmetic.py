"""The formulas of covariance and r, with the numbers of one pair of columns put in."""

import numpy as np

from ...engine.tables import DIVISORS, divisor_symbol
from ...numerics import Floats, tidy
from ...text import FormulaWriter, _, count, written_sum
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from .story import Correlation, CorrelationFrame, Step

_X, _Y = "x<sub>i</sub> − x̄", "y<sub>i</sub> − ȳ"
_FAR = 1e4  # With a mean this many standard deviations from 0, raw sums lose half their digits.


def arithmetic(frame: CorrelationFrame) -> list[Block]:
    story = frame.story
    writer, step = _Writer(story, frame.look.decimals), frame.step
    chosen = story.features.point_of(frame.look.row)
    x, y = story.names
    blocks: list[Block] = []
    if (x, y) != ("x", "y"):
        blocks.append(Prose(_("x is “{x}”, and y is “{y}”.").format(x=x, y=y)))
    if chosen is not None:
        blocks += writer.one_point(chosen)
    if step <= Step.RECTANGLES:
        blocks += writer.means()
    if step in (Step.DEVIATIONS, Step.RECTANGLES) and chosen is None:
        blocks.append(Formula(f"({_X})({_Y})" if step == Step.RECTANGLES else f"{_X}, {_Y}"))
        blocks.append(Prose(_("Click a point for its deviations and their product.")))
    if step >= Step.SUM:
        blocks += writer.covariance()
    if step == Step.NORMALIZE:
        blocks += writer.correlation()
    if len(story.pair.points) <= WORKED_ROWS:
        blocks.append(writer.table(step))
    if step >= Step.SUM:
        blocks += writer.shortcut()
    if step == Step.NORMALIZE:
        blocks += writer.from_raw_sums()
    return blocks


class _Writer(FormulaWriter):
    def __init__(self, story: Correlation, decimals: int) -> None:
        super().__init__(decimals)
        self.story, self.pair = story, story.pair
        self.rows, self.divisor = len(story.pair.points), story.moments.divisor
        self.symbol = divisor_symbol(story.settings.ddof)
        self.mean = tidy(self.pair.means, self.pair.spreads)

    def sum_of(self, values: Floats) -> str:
        return written_sum(map(self.factor, values), self.rows)

    def deviations(self, rows: slice | int) -> Floats:
        """(2, …)"""
        pairs = zip(self.pair.deviations, self.pair.spreads, strict=True)
        return np.array([tidy(each[rows], spread) for each, spread in pairs])

    def means(self) -> list[Block]:
        return [
            Formula(
                f"{bar} = [{self.sum_of(column[:5])}] / {count(self.rows)} "
                f"= <b>{self.number(mean)}</b>"
            )
            for bar, column, mean in zip(("x̄", "ȳ"), self.pair.points.T, self.mean, strict=True)
        ]

    def one_point(self, position: int) -> list[Block]:
        row = f"<sub>{count(int(self.story.features.rows[position]) + 1)}</sub>"
        (x, y), (dx, dy) = self.pair.points[position], self.deviations(position)
        mean_x, mean_y = map(self.factor, self.mean)
        return [
            Formula(
                f"x{row} − x̄ = {self.number(x)} − {mean_x} = {self.number(dx)}<br>"
                f"y{row} − ȳ = {self.number(y)} − {mean_y} = {self.number(dy)}<br>"
                f"{self.factor(dx)} × {self.factor(dy)} = <b>{self.number(dx * dy)}</b>"
            )
        ]

    def covariance(self) -> list[Block]:
        value, divisor = self.pair.covariance, count(self.divisor)
        text = _("Variances and the covariance divide by {divisor}.")
        return [
            Formula(
                f"s<sub>xy</sub> = Σ<sub>i</sub> ({_X})({_Y}) / {self.symbol}<br>"
                f"= [{self.sum_of(self.deviations(slice(5)).prod(axis=0))}] / {divisor}<br>"
                f"= {self.number(value * self.divisor)} / {divisor} = <b>{self.number(value)}</b>"
            ),
            Prose(text.format(divisor=DIVISORS[self.story.settings.ddof])),
        ]

    def correlation(self) -> list[Block]:
        lines = [
            f"s<sub>{name}</sub> = √[Σ<sub>i</sub> ({deviation})<sup>2</sup> / {self.symbol}] "
            f"= √[{self.number(spread**2 * self.divisor)} / {count(self.divisor)}] "
            f"= {self.number(spread)}"
            for name, deviation, spread in zip("xy", (_X, _Y), self.pair.spreads, strict=True)
        ]
        x, y = map(self.factor, self.pair.spreads)
        lines.append(
            "r = s<sub>xy</sub> / (s<sub>x</sub> s<sub>y</sub>) "
            f"= {self.number(self.pair.covariance)} / ({x} × {y}) = <b>{self._r()}</b>"
        )
        return [Formula(line) for line in lines]

    def shortcut(self) -> list[Block]:
        (x, y), n = map(self.factor, self.mean), self.rows
        population = self.pair.covariance * self.divisor / n
        blocks: list[Block] = [
            Prose(_("The shortcut needs no deviations. It divides by n:")),
            Formula(
                f"E[XY] − E[X] E[Y] = {self.number(self.story.raw_sums[0, 1] / n)} − {x} × {y} "
                f"= <b>{self.number(population)}</b>"
            ),
        ]
        if self.divisor != n:
            blocks.append(
                Formula(
                    f"s<sub>xy</sub> = {self.factor(population)} × {count(n)} / "
                    f"{count(self.divisor)} = {self.number(self.pair.covariance)}"
                )
            )
        if (np.abs(self.mean) > _FAR * self.pair.spreads).all():
            text = _(
                "These values lie so far from 0 that a calculator loses most digits this way. "
                "The results shown come from the deviations."
            )
            blocks.append(Prose(text))
        return blocks

    def from_raw_sums(self) -> list[Block]:
        n, ((xx, xy), (_yx, yy)) = count(self.rows), self.story.raw_sums
        x, y = (self.factor(mean * self.rows) for mean in self.mean)
        xx, xy, yy = map(self.factor, (xx, xy, yy))
        square = "<sup>2</sup>"
        return [
            Prose(_("From raw sums:")),
            Formula(
                "r = (n Σxy − Σx Σy) / "
                f"√[(n Σx{square} − (Σx){square})(n Σy{square} − (Σy){square})]"
            ),
            Formula(
                f"= ({n} × {xy} − {x} × {y}) / "
                f"√[({n} × {xx} − {x}{square})({n} × {yy} − {y}{square})] = <b>{self._r()}</b>"
            ),
        ]

    def table(self, step: Step) -> ResultTable:
        (x, y), (dx, dy) = self.pair.points.T, self.deviations(slice(None))
        columns = {"x": x, "y": y} if step <= Step.DEVIATIONS else {}
        if step >= Step.DEVIATIONS:
            columns |= {"x − x̄": dx, "y − ȳ": dy}
        if step >= Step.RECTANGLES:
            columns[_("product")] = dx * dy + 0.0
        if step == Step.NORMALIZE:
            columns |= {"(x − x̄)²": dx**2, "(y − ȳ)²": dy**2}
        values = np.array(list(columns.values())).T
        numbered = zip(self.story.features.rows.tolist(), values.tolist(), strict=True)
        rows: list[list[Cell]] = [[row + 1, *each] for row, each in numbered]
        sums = tidy(values.sum(axis=0), np.abs(values).sum(axis=0))
        return ResultTable(
            _("Row by row"), [_("row"), *columns], [*rows, [_("sum"), *sums.tolist()]]
        )

    def _r(self) -> str:
        return _("undefined") if np.isnan(self.pair.r) else self.number(self.pair.r)
