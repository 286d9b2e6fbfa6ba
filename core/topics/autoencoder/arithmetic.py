"""One row's forward pass through the autoencoder, its loss, and the latest update, in numbers."""

import numpy as np

from ...numerics.networks import Layer
from ...numerics.optimizers import Array
from ...text import FineFormulaWriter, _, count, factor, lines, written_sum
from ...text.blocks import WORKED_ROWS, Block, Formula, Prose, ResultTable
from ...text.optimizers import update
from .story import AutoencoderFrame

_TABLED = 4  # Columns of the code, and of the rebuilt rows, in the worked table.
_SPELLED_OUT = 3  # A linear network with at most this many columns shows its weights.


def arithmetic(frame: AutoencoderFrame) -> list[Block]:
    writer = _Writer(frame)
    blocks = [*writer.scaling(), *writer.forward(), *writer.loss()]
    if len(frame.story.inputs.rows) <= WORKED_ROWS:
        blocks.append(writer.table())
    return blocks + writer.latest_update()


class _Writer(FineFormulaWriter):
    def __init__(self, frame: AutoencoderFrame) -> None:
        super().__init__(frame.look.decimals)
        self.story, self.step, self.trace = frame.story, frame.step, frame.story.trace(frame)
        self.model, self.row = self.story.plan.model, self.story.evaluator.rows[self.trace.index]

    def scaling(self) -> list[Block]:
        story, inputs, index = self.story, self.story.inputs, self.trace.index
        text = _("Row {row}, centered, and divided by the root of the columns’ mean variance:")
        if inputs.mean_image.any():
            text = _("Row {row}, less the mean image, and divided by the range of the pixels:")
        point = story.features.points[inputs.shown[index]]
        formula = (
            f"x = [{self.point(point)} − {self.point(inputs.mean)}] / {self.number(inputs.unit)}"
        )
        blocks: list[Block] = [
            Prose(text.format(row=story.shown_rows[index] + 1)),
            lines(formula, self.point(self.row)),
        ]
        if self.model.noise:
            seen = self.point(story.evaluator.seen[index])
            blocks.append(lines(f"x̃ = x + {self.number(self.model.noise)} · N(0, I)", seen))
        return blocks

    def forward(self) -> list[Block]:
        model, passed = self.model, self.trace.passed
        depth = len(model.encoder.layers)
        hidden = [f"h<sub>{at}</sub>" for at in range(1, 2 * depth - 1)]
        code = "z" if passed.spreads is None else "(μ, ln σ)"
        outputs = [*hidden[: depth - 1], code, *hidden[depth - 1 :], "x̂"]
        inputs = ["x̃" if model.noise else "x", *(name.replace(code, "z") for name in outputs[:-1])]
        values = [*passed.encoding[1:], *passed.decoding[1:-1], model.rebuilt(passed.decoding[-1])]
        weights = model.weights(self.step.parameters)
        layers, blocks = model.encoder.layers + model.decoder.layers, list[Block]()
        for at, layer in enumerate(layers):
            rule = self._rule(layer, inputs[at], at + 1, is_last=at == len(layers) - 1)
            parts = [f"{outputs[at]} = {rule}"]
            if self.story.plan.is_linear and max(layer.inputs, layer.outputs) <= _SPELLED_OUT:
                given = passed.codes[0] if at else self.row
                parts.append(self._spelled_out(given, weights[at][0]))
            blocks.append(lines(*parts, f"<b>{self.point(values[at][0])}</b>"))
            if at == depth - 1 and passed.spreads is not None:
                blocks.append(Formula(f"σ = {self.point(passed.spreads[0])}"))
                blocks.append(Prose(_("Training decodes z = μ + σ · N(0, I). Here z is μ.")))
        return blocks

    def _rule(self, layer: Layer, given: str, number: int, is_last: bool) -> str:
        sums = f"{given} W<sub>{number}</sub>"
        if not self.model.is_linear:
            sums += f" + b<sub>{number}</sub>"
        if is_last and self.model.sigmoid:
            return f"sigmoid({sums})"
        rules = {"linear": sums, "tanh": f"tanh({sums})", "relu": f"max(0, {sums})"}
        return rules[layer.activation]

    def _spelled_out(self, given: Array, matrix: Array) -> str:
        terms = (
            f"{factor(value, self.decimals)} · {self.point(weights)}"
            for value, weights in zip(given, matrix, strict=True)
        )
        return " + ".join(terms)

    def loss(self) -> list[Block]:
        model, passed, show, plan = self.model, self.trace.passed, self.number, self.story.plan
        target = "t" if plan.offsets.any() else "x"
        blocks: list[Block] = [Prose(_("Its loss:"))]
        if target == "t":
            blocks = [Prose(_("Its loss, against its true shades t, from 0 to 1:"))]
        if model.sigmoid:
            rule = "−Σ [t ln x̂ + (1 − t) ln(1 − x̂)]"
        else:
            weight = "" if model.error_weight == 1 else f"{show(model.error_weight)} · "
            rule = f"{weight}Σ (x̂ − {target})<sup>2</sup>"
        blocks.append(self._sum(rule, model.errors(passed, self.row + plan.offsets)[0]))
        penalties = model.penalties(self.step.parameters, passed)[0]
        if model.sparsity:
            rule = f"{show(model.sparsity)} Σ z<sub>j</sub> ‖W<sub>2, j</sub>‖"
            blocks += [Prose(_("Plus the price of its activity:")), self._sum(rule, penalties)]
        if model.beta is not None:
            rule = f"{show(model.beta)} Σ [(μ<sup>2</sup> + σ<sup>2</sup> − 1) / 2 − ln σ]"
            blocks += [Prose(_("Plus its KL divergence from N(0, I):")), self._sum(rule, penalties)]
        measures = self.step.measures
        parts = f"{show(measures.error)} + {show(measures.penalty)} = " * bool(measures.penalty)
        text = _("The mean over the rows:")
        if model.beta is not None:
            text = _("The mean over the rows, with one z drawn for each:")
        return [*blocks, Prose(text), Formula(f"L = {parts}<b>{show(measures.loss)}</b>")]

    def _sum(self, rule: str, terms: Array) -> Formula:
        nonzero = terms[terms != 0] if terms.any() else terms[:1]
        written = written_sum(map(self.number, nonzero), len(nonzero), most=4)
        return lines(rule, written, f"<b>{self.number(float(terms.sum()))}</b>")

    def table(self) -> ResultTable:
        story, model, parameters = self.story, self.model, self.step.parameters
        evaluator = story.evaluator
        passed = model.forward(parameters, evaluator.seen, evaluator.draws)
        errors = model.errors(passed, evaluator.rows + story.plan.offsets).sum(axis=1)
        losses = errors + model.penalties(parameters, passed).sum(axis=1)
        codes, rebuilt = passed.decoding[0], model.rebuilt(passed.decoding[-1])
        parts = {"x": evaluator.rows, "z": codes, "x̂": rebuilt}
        header = [
            name + "₁₂₃₄"[at]
            for name, each in parts.items()
            for at in range(min(each.shape[1], _TABLED))
        ]
        numbers = np.column_stack([*(each[:, :_TABLED] for each in parts.values()), losses])
        rows = [
            [row + 1, *numbers[at].tolist()] for at, row in enumerate(story.shown_rows.tolist())
        ]
        return ResultTable(_("Every row"), [_("row"), *header, _("loss")], rows)

    def latest_update(self) -> list[Block]:
        move, plan = self.step.move, self.story.plan
        if move is None:
            return []
        text = _("The latest update of two weights of W₁, with their gradient g over {count} rows:")
        rows = len(self.story.inputs.rows) if plan.is_linear else plan.batch
        gradient = move.gradient.astype(float)
        formula = update(plan.optimizer, move.before, move.after, gradient, 1, self, "w")
        return [Prose(text.format(count=count(rows))), *formula]
