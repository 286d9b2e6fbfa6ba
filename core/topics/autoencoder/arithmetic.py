"""One point's forward pass through the autoencoder, its loss, and the latest update, in numbers."""

import numpy as np

from ...numerics.networks import Layer
from ...numerics.optimizers import Array
from ...text import WORKED_ROWS, Block, Latex, Prose, ResultTable, _, count, ngettext
from ...text.direction import isolated
from ...text.latex import LatexWriter, equation, fraction, latex_sum
from ...text.optimizers import update
from .story import AutoencoderFrame

_TABLED = 4  # Columns of the code, and of the rebuilt rows, in the worked table.
_SPELLED_OUT = 3  # A linear network with at most this many columns shows its weights.


def arithmetic(frame: AutoencoderFrame) -> list[Block]:
    writer = _Writer(frame)
    blocks = [*writer.forward(), *writer.loss(), *writer.scaling()]
    if len(frame.story.inputs.rows) <= WORKED_ROWS:
        blocks.append(writer.table())
    return blocks + writer.latest_update()


class _Writer(LatexWriter):
    def __init__(self, frame: AutoencoderFrame) -> None:
        super().__init__(frame.look.decimals, keeps_digits=True)
        self.story, self.step, self.trace = frame.story, frame.step, frame.story.trace(frame)
        self.model, self.row = self.story.plan.model, self.story.evaluator.rows[self.trace.index]

    def scaling(self) -> list[Block]:
        inputs = self.story.inputs
        text = _(
            "The input x is the point, centered and divided by the features’ typical deviation:"
        )
        if inputs.mean_image.any():
            text = _("The input x is the image minus the mean image, divided by the pixels’ range:")
        point = self.story.features.points[inputs.shown[self.trace.index]]
        factor = fraction("1", self.number(inputs.unit))
        centered = f"{self.point(point, 3)} - {self.point(inputs.mean, 3)}"
        return [Prose(text), equation("x", f"{factor} [{centered}]")]

    def forward(self) -> list[Block]:
        model, passed, story = self.model, self.trace.passed, self.story
        text = _("The forward pass of point {name}:")
        if story.features.table.has_word_names:
            text = _("The forward pass of {name}:")
        name = isolated(story.name_of(self.trace.index))
        blocks: list[Block] = [Prose(text.format(name=name)), equation("x", self.point(self.row))]
        if model.noise:
            noisy = rf"x + {self.number(model.noise)} \cdot \mathcal{{N}}(0, I)"
            seen = self.point(story.evaluator.seen[self.trace.index])
            blocks.append(equation(r"\tilde{x}", noisy, seen))

        depth = len(model.encoder.layers)
        hidden = [f"h_{at}" for at in range(1, 2 * depth - 1)]
        code = "z" if passed.spreads is None else r"(\mu, \ln \sigma)"
        outputs = [*hidden[: depth - 1], code, *hidden[depth - 1 :], r"\hat{x}"]
        inputs = [r"\tilde{x}" if model.noise else "x"]
        inputs += [name.replace(code, "z") for name in outputs[:-1]]
        values = [*passed.encoding[1:], *passed.decoding[1:-1], model.rebuilt(passed.decoding[-1])]
        weights = model.weights(self.step.parameters)
        layers = model.encoder.layers + model.decoder.layers
        for at, layer in enumerate(layers):
            sides = [outputs[at], self._rule(layer, inputs[at], at + 1, at == len(layers) - 1)]
            if story.plan.is_linear and max(layer.inputs, layer.outputs) <= _SPELLED_OUT:
                given = passed.codes[0] if at else self.row
                sides.append(f"{self.point(given)} {self.matrix(weights[at][0])}")
            blocks.append(equation(*sides, self.point(values[at][0], 4)))
            if at == depth - 1 and passed.spreads is not None:
                blocks.append(equation(r"\sigma", self.point(passed.spreads[0])))
                blocks.append(Prose(_("In training, z is drawn from N(μ, σ²). Here z is μ.")))
        return blocks

    def _rule(self, layer: Layer, given: str, number: int, is_last: bool) -> str:
        sums = f"{given} W_{number}"
        if not self.model.is_linear:
            sums += f" + b_{number}"
        if is_last and self.model.sigmoid:
            return rf"\text{{sigmoid}}({sums})"
        rules = {"linear": sums, "tanh": rf"\tanh({sums})", "relu": rf"\max(0, {sums})"}
        return rules[layer.activation]

    def loss(self) -> list[Block]:
        model, passed, show, plan = self.model, self.trace.passed, self.number, self.story.plan
        target = "t" if plan.offsets.any() else "x"
        blocks: list[Block] = [Prose(_("Its reconstruction error:"))]
        if target == "t":
            blocks = [Prose(_("Its reconstruction error, where t is a true pixel from 0 to 1:"))]
        if model.sigmoid:
            rule = r"-\sum [t \ln \hat{x} + (1 - t) \ln(1 - \hat{x})]"
        else:
            weight = "" if model.error_weight == 1 else f"{show(model.error_weight)} "
            rule = rf"{weight}\sum (\hat{{x}} - {target})^2"
        blocks.append(self._sum(rule, model.errors(passed, self.row + plan.offsets)[0]))

        penalties = model.penalties(self.step.parameters, passed)[0]
        if model.sparsity:
            rule = rf"{show(model.sparsity)} \sum_j z_j \|W_{{2, j}}\|"
            blocks += [Prose(_("Its sparsity penalty:")), self._sum(rule, penalties)]
        if model.beta is not None:
            term = r"\frac{\mu^2 + \sigma^2 - 1}{2} - \ln \sigma"
            rule = rf"{show(model.beta)} \sum \left({term}\right)"
            blocks += [
                Prose(_("Its KL divergence from N(0, I), times β:")),
                self._sum(rule, penalties),
            ]
        measures = self.step.measures
        parts = [f"{show(measures.error)} + {show(measures.penalty)}"] * bool(measures.penalty)
        text = _("The loss is the mean over the points:")
        if model.beta is not None:
            text = _("The loss is the mean over the points, with one z drawn for each:")
        return [*blocks, Prose(text), equation("L", *parts, show(measures.loss))]

    def _sum(self, rule: str, terms: Array) -> Latex:
        nonzero = terms[terms != 0] if terms.any() else terms[:1]
        written = latex_sum(map(self.number, nonzero), len(nonzero), most=3)
        return equation(rule, written, self.number(float(terms.sum())))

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
        rows = [[story.name_of(at), *values] for at, values in enumerate(numbers.tolist())]
        return ResultTable(_("All points"), [_("point"), *header, _("loss")], rows)

    def latest_update(self) -> list[Block]:
        move, plan = self.step.move, self.story.plan
        if move is None:
            return []
        rows = len(self.story.inputs.rows) if plan.is_linear else plan.batch
        text = ngettext(
            "The latest update of two weights of W₁, with their gradient g from {count} point:",
            "The latest update of two weights of W₁, with their gradient g from {count} points:",
            rows,
        )
        gradient = move.gradient.astype(float)
        formula = update(plan.optimizer, move.before, move.after, gradient, 1, self, "w")
        return [Prose(text.format(count=count(rows))), *formula]
