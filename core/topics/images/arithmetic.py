"""The formulas of the PCA of images, with the chosen image's numbers put in."""

import numpy as np

from ...numerics import Floats
from ...text import FormulaWriter, _, count, factor, percent, written_sum
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from .algorithm import Rebuilt, numbers_stored
from .gallery import Scores
from .story import ImagesFrame

_TERMS = 4
_LISTED_SCORES = 8


def arithmetic(frame: ImagesFrame) -> list[Block]:
    story, step, row = frame.story, frame.step, frame.story.chosen(frame.look)
    writer, component = (
        _Writer(story.scores, row, frame.look.decimals),
        story.clicked_component(frame),
    )
    if not isinstance(step, Rebuilt):
        text = _("Image {number} is its {count} values, in the order in which they are stored.")
        image = Formula(f"{writer.name} = {writer.point(writer.x)}")
        return [Prose(text.format(number=row + 1, count=count(writer.d))), image]
    if not step.kept:
        return [*writer.mean(), *writer.errors(step), *writer.table(0)]
    return [
        *writer.score(step.kept - 1 if component is None else component),
        *writer.reconstruction(step.kept),
        *writer.errors(step),
        *writer.totals(step),
        *writer.table(step.kept),
    ]


class _Writer(FormulaWriter):
    def __init__(self, scores: Scores, row: int, decimals: int) -> None:
        super().__init__(decimals)
        self.scores, self.basis, self.row = scores, scores.basis, row
        self.pixels = scores.images.pixels
        self.n, self.d = self.pixels.shape
        self.x: Floats = self.pixels[row].astype(float)
        self.z: Floats = scores.of((row,))[0]
        self.name = f"x<sub>{row + 1}</sub>"

    def factor(self, value: float) -> str:
        return factor(round(value, 12) if abs(self.z).max() > 1e-3 else value, self.decimals)

    def mean(self) -> list[Block]:
        terms = written_sum((f"x<sub>{at + 1}</sub>" for at in range(self.n)), self.n, _TERMS)
        formula = f"μ = ({terms}) / {count(self.n)}<br>= <b>{self.point(self.basis.mean)}</b>"
        return [Prose(_("The mean image, pixel by pixel:")), Formula(formula)]

    def score(self, j: int) -> list[Block]:
        direction, mean = self.basis.components.directions[j], self.basis.mean
        # The first pixels are often a blank corner, so the largest terms tell more.
        largest = np.argsort(-np.abs((self.x - mean) * direction), kind="stable")[:_TERMS]
        terms = [
            f"({self.number(self.x[p])} − {self.factor(mean[p])}) · {self.factor(direction[p])}"
            for p in largest
        ]
        formula = (
            f"z<sub>{j + 1}</sub> = ({self.name} − μ) · v<sub>{j + 1}</sub><br>"
            f"= {written_sum(terms, self.d, _TERMS)}<br>= <b>{self.number(self.z[j])}</b>"
        )
        variance = (
            f"λ<sub>{j + 1}</sub> = Σ z<sub>{j + 1}</sub><sup>2</sup> / (n − 1) "
            f"= <b>{self.number(self.basis.components.variances[j])}</b>"
        )
        text = _("The score of image {image} on component {number}, the largest terms first:")
        return [
            Prose(text.format(image=self.row + 1, number=j + 1)),
            Formula(formula),
            Prose(_("The variance of that score over all images:")),
            Formula(variance),
        ]

    def reconstruction(self, kept: int) -> list[Block]:
        terms = (f"{self.factor(z)} v<sub>{j + 1}</sub>" for j, z in enumerate(self.z[:kept]))
        rebuilt = self.point(self.basis.rebuilt(self.z[:kept]).round(12))
        weighted = written_sum(terms, kept, _TERMS)
        formula = f"x̂<sub>{self.row + 1}</sub> = μ + {weighted}<br>= <b>{rebuilt}</b>"
        return [Prose(_("The reconstruction:")), Formula(formula)]

    def errors(self, step: Rebuilt) -> list[Block]:
        squares = float(np.square(self.z[step.kept :]).sum()) if step.error else 0.0
        own = (
            f"‖{self.name} − x̂<sub>{self.row + 1}</sub>‖<sup>2</sup> / d = "
            f"{self.number(squares)} / {count(self.d)} = <b>{self.number(squares / self.d)}</b>"
        )
        dropped = self.number(self.basis.components.variances[step.kept :].sum())
        overall = (
            f"E = (n − 1) Σ<sub>j &gt; {step.kept}</sub> λ<sub>j</sub> / (n d)<br>"
            f"= {count(self.n - 1)} · {dropped} / ({count(self.n)} · {count(self.d)}) "
            f"= <b>{self.number(step.error)}</b>"
        )
        return [
            Prose(_("Its mean squared error:")),
            Formula(own),
            Prose(_("Over all images, the error is the variance that was dropped:")),
            Formula(overall),
        ]

    def totals(self, step: Rebuilt) -> list[Block]:
        variances, k = self.basis.components.variances, step.kept
        share = (
            f"Σ<sub>j ≤ {k}</sub> λ<sub>j</sub> / Σ λ<sub>j</sub> = "
            f"{self.number(variances[:k].sum())} / {self.number(variances.sum())} "
            f"= <b>{percent(step.share, 2)}</b>"
        )
        stored = numbers_stored(self.n, self.d, k)
        storage = (
            f"(d + k d + n k) / (n d) = {count(stored)} / {count(self.pixels.size)} "
            f"= <b>{percent(stored / self.pixels.size, 1)}</b>"
        )
        return [
            Prose(_("The variance kept:")),
            Formula(share),
            Prose(_("The storage counts numbers: the mean, the components and the scores.")),
            Formula(storage),
        ]

    def table(self, kept: int) -> list[Block]:
        if self.n > WORKED_ROWS:
            return []
        every, listed = self.scores.of(tuple(range(self.n))), min(kept, _LISTED_SCORES)
        errors = np.square(every[:, kept:]).sum(axis=1) / self.d * (self.basis.errors[kept] > 0)
        rows: list[list[Cell]] = [
            [at + 1, *every[at, :listed].tolist(), float(errors[at])] for at in range(self.n)
        ]
        titles = [_("score {number}").format(number=j + 1) for j in range(listed)]
        return [ResultTable(_("Scores and errors"), [_("image"), *titles, _("error")], rows)]
