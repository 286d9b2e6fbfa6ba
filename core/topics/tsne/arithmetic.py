"""The formulas of t-SNE, with the numbers of one step put in."""

import numpy as np

from ...numerics import Floats
from ...text import FineFormulaWriter, _, count, lines, significant, written_sum
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from .forces import EXACT_ROWS, coordinates
from .story import TSNEFrame


def arithmetic(frame: TSNEFrame) -> list[Block]:
    features = frame.story.features
    writer, chosen = _Writer(frame), features.point_of(frame.look.row)
    blocks = _rules() if chosen is None else writer.of_point(chosen)
    blocks += writer.divergence()
    if len(features.rows) <= WORKED_ROWS:
        blocks.append(writer.table() if chosen is None else writer.table_from(chosen))
    return blocks


def _rules() -> list[Block]:
    return [
        Prose(_("In the data, row i picks row j as its neighbor with the chance:")),
        Formula(
            "p<sub>j|i</sub> ∝ exp(−‖x<sub>i</sub> − x<sub>j</sub>‖<sup>2</sup> "
            "/ 2σ<sub>i</sub><sup>2</sup>)"
        ),
        Formula("p<sub>ij</sub> = (p<sub>j|i</sub> + p<sub>i|j</sub>) / 2n"),
        Prose(_("On the map, similarity falls off far more slowly:")),
        Formula("w<sub>ij</sub> = 1 / (1 + ‖y<sub>i</sub> − y<sub>j</sub>‖<sup>2</sup>)"),
        Formula("q<sub>ij</sub> = w<sub>ij</sub> / Z, &nbsp; Z = Σ<sub>k ≠ l</sub> w<sub>kl</sub>"),
        Prose(_("Click a point for its own numbers.")),
    ]


class _Writer(FineFormulaWriter):
    def __init__(self, frame: TSNEFrame) -> None:
        super().__init__(frame.look.decimals)
        step, settings = frame.step, frame.story.settings
        self.affinities, self.step = frame.story.affinities, step
        self.rows: list[int] = (frame.story.features.rows + 1).tolist()
        self.xy = coordinates(step.embedding).astype(float)
        self.exaggeration = settings.exaggeration_at(step.iteration)
        self.rate = settings.rate_at(step.iteration, len(self.xy))
        self.momentum = settings.momentum_at(step.iteration)

    def picks(self, i: int) -> tuple[Floats, Floats]:
        """(n,) p(j|i) and p(i|j), for every j."""
        positions, chances = self.affinities.neighbors.positions, self.affinities.conditional
        outgoing, incoming = np.zeros((2, len(self.xy)))
        outgoing[positions[i]] = chances[i]
        pickers, ranks = np.nonzero(positions == i)
        incoming[pickers] = chances[pickers, ranks]
        return outgoing, incoming

    def terms(self, i: int) -> tuple[Floats, Floats, Floats, Floats]:
        """(n,) p and w with every j, and the (2,) sums that pull and push point i."""
        gaps, p = self.xy[i] - self.xy, np.add(*self.picks(i)) / (2 * len(self.xy))
        w = 1 / (1 + (gaps**2).sum(axis=1))
        w[i] = 0
        return p, w, (p * w) @ gaps, (w**2 / self.step.total) @ gaps

    def of_point(self, i: int) -> list[Block]:
        show, of, found = self.number, self.point, self.affinities
        j, distance = int(found.neighbors.positions[i, 0]), found.neighbors.distances[i, 0]
        (outgoing, incoming), (p, w, pull, push) = self.picks(i), self.terms(i)
        picked, sigma = outgoing[outgoing > 0], show(found.sigmas[i])
        entropy, a, b = -float(picked @ np.log2(picked)) + 0.0, self.rows[i], self.rows[j]
        pair = f"<sub>{a},{b}</sub>"
        return [
            Prose(_("The width of row {row}’s Gaussian gives it its perplexity:").format(row=a)),
            Formula(
                f"σ<sub>{a}</sub> = {sigma}<br>"
                f"2<sup>H</sup> = 2<sup>{show(entropy)}</sup> = <b>{show(2**entropy)}</b>"
            ),
            Prose(_("Its nearest neighbor in the data is row {row}:").format(row=b)),
            Formula(
                f"p<sub>{b}|{a}</sub> = exp(−{show(distance)}<sup>2</sup> / "
                f"(2 · {sigma}<sup>2</sup>)) / Σ = {show(outgoing[j])}"
            ),
            Formula(
                f"p{pair} = ({show(outgoing[j])} + {show(incoming[j])}) / "
                f"{count(2 * len(p))} = <b>{show(p[j])}</b>"
            ),
            Prose(_("The same pair on the map:")),
            Formula(
                f"w{pair} = 1 / (1 + {show(np.hypot(*(self.xy[i] - self.xy[j])))}<sup>2</sup>) "
                f"= {show(w[j])}<br>q{pair} = {show(w[j])} / {show(self.step.total)} "
                f"= <b>{show(w[j] / self.step.total)}</b>"
            ),
            Prose(_("Its gradient is the pull of its neighbors, less the push of all points:")),
            Formula(
                "g = 4 Σ<sub>j</sub> (α p<sub>ij</sub> − q<sub>ij</sub>) w<sub>ij</sub> "
                "(y<sub>i</sub> − y<sub>j</sub>)<br>"
                f"= 4 [{show(self.exaggeration)} · {of(pull)} − {of(push)}]<br>"
                f"= <b>{of(4 * (self.exaggeration * pull - push))}</b>"
            ),
            Formula(
                f"v ← {show(self.momentum)} v − {significant(self.rate)} γ g, &nbsp; y ← y + v"
            ),
            Prose(_("α is the exaggeration. The gain γ grows while a point keeps its direction.")),
        ]

    def divergence(self) -> list[Block]:
        shares = (self.number(self.share_of(i)) for i in range(len(self.xy)))
        formula = lines(
            "KL = Σ<sub>i ≠ j</sub> p<sub>ij</sub> ln(p<sub>ij</sub> / q<sub>ij</sub>)",
            written_sum(shares, len(self.xy), most=3),
            f"<b>{self.number(self.step.divergence)}</b>",
        )
        blocks: list[Block] = [Prose(_("The divergence, row by row:")), formula]
        neighbors = self.affinities.conditional.shape[1]
        if neighbors < len(self.xy) - 1:
            text = _("A row picks among its {count} nearest; beyond them p is taken as 0.")
            blocks.append(Prose(text.format(count=count(neighbors))))
        if len(self.xy) > EXACT_ROWS:
            blocks.append(Prose(_("The run estimates Z and the push on a grid.")))
        return blocks

    def share_of(self, i: int) -> float:
        p, w, _pull, _push = self.terms(i)
        return float(p[p > 0] @ np.log(p[p > 0] * self.step.total / w[p > 0]))

    def table(self) -> ResultTable:
        rows: list[list[Cell]] = []
        for i, row in enumerate(self.rows):
            pull, push = self.terms(i)[2:]
            gradient = 4 * (self.exaggeration * pull - push)
            sigma = float(self.affinities.sigmas[i])
            rows.append([row, sigma, *self.xy[i].tolist(), *gradient.tolist(), self.share_of(i)])
        return ResultTable(_("Every row"), [_("row"), "σ", "y₁", "y₂", "g₁", "g₂", "KL"], rows)

    def table_from(self, i: int) -> ResultTable:
        p, w, _pull, _push = self.terms(i)
        columns = np.column_stack([self.picks(i)[0], p, w, w / self.step.total]).tolist()
        rows = [[row, *columns[j]] for j, row in enumerate(self.rows) if j != i]
        title = _("From row {row}").format(row=self.rows[i])
        return ResultTable(title, [_("row"), "p(j|i)", "p", "w", "q"], rows)
