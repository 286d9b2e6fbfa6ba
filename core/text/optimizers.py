"""Each optimizer's update rule, with the numbers of one step put in."""

import numpy as np

from ..numerics import Floats
from ..numerics.optimizers import AdaGrad, Adam, Momentum, Nesterov, Optimizer, RMSProp, State
from .blocks import Block, Formula, Prose
from .formulas import FineFormulaWriter, lines
from .language import _
from .numbers import number

OPTIMIZER_NAMES = {
    "gd": _("Plain descent"),
    "momentum": _("Momentum"),
    "nesterov": _("Nesterov"),
    "adagrad": _("AdaGrad"),
    "rmsprop": _("RMSProp"),
    "adam": _("Adam"),
}


def update(
    optimizer: Optimizer,
    old: State,
    new: State,
    gradient: Floats,
    sign: int,
    writer: FineFormulaWriter,
    name: str,
) -> list[Block]:
    """How the state `old` became `new`. `name` is the symbol of the parameters."""
    of = writer.point
    g, rate = of(gradient), rate_text(optimizer.rate_after(old.steps))
    way, here, there = "−" if sign > 0 else "+", of(old.parameters), f"<b>{of(new.parameters)}</b>"
    blocks: list[Block] = []
    if optimizer.decay:
        decay = f"{rate_text(optimizer.rate)} / (1 + {writer(optimizer.decay)} · {old.steps})"
        blocks.append(Formula(f"η = {decay} = {rate}"))
    if isinstance(optimizer, Momentum):
        beta = writer(optimizer.beta)
        velocity = f"{beta} · {of(old.move)} {way} {rate} · {g}"
        return [
            *blocks,
            lines(f"v ← βv {way} ηg", velocity, of(new.move)),
            lines(f"{name} ← {name} + v", f"{here} + {of(new.move)}", there),
        ]
    if not isinstance(optimizer, AdaGrad | RMSProp | Adam):
        return [*blocks, lines(f"{name} ← {name} {way} ηg", f"{here} {way} {rate} · {g}", there)]
    blocks += [Prose(_("Squares, roots and division are taken entry by entry."))]
    blocks += _running_averages(optimizer, old, new, gradient, sign, writer)
    top, squares, fraction = gradient, new.squares, "g / (√s + ε)"
    if isinstance(optimizer, Adam):
        top, squares = optimizer.unbiased(sign * new.mean, new.squares, new.steps)
        fraction = "m̂ / (√ŝ + ε)"
        blocks += [
            Formula(f"m̂ = m / (1 − β<sub>1</sub><sup>{new.steps}</sup>) = {of(top)}"),
            Formula(f"ŝ = s / (1 − β<sub>2</sub><sup>{new.steps}</sup>) = {of(squares)}"),
        ]
    numbers = f"{here} {way} {rate} · {of(top)} / {of(np.sqrt(squares) + optimizer.epsilon)}"
    return [*blocks, lines(f"{name} ← {name} {way} η {fraction}", numbers, there)]


def gradient_place(
    optimizer: Optimizer, old: State, writer: FineFormulaWriter, name: str
) -> list[Block]:
    """Where the gradient is measured, if that is not where the optimizer stands."""
    if not isinstance(optimizer, Nesterov):
        return []
    return [
        Prose(_("Nesterov measures the gradient ahead, where its momentum is taking it.")),
        Formula(f"{name} + βv = {writer.point(optimizer.probe(old))}"),
    ]


def _running_averages(
    optimizer: AdaGrad | RMSProp | Adam,
    old: State,
    new: State,
    gradient: Floats,
    sign: int,
    writer: FineFormulaWriter,
) -> list[Block]:
    of = writer.point
    squared = of(gradient**2)

    def blend(name: str, share: str, kept: float, term: str, *numbers: str) -> Formula:
        was, added, result = numbers
        blended = f"{writer(kept)} · {was} + {writer(1 - kept)} · {added}"
        return lines(f"{name} ← {share}{name} + (1 − {share}){term}", blended, result)

    squares = ("g<sup>2</sup>", of(old.squares), squared, of(new.squares))
    if isinstance(optimizer, AdaGrad):
        return [lines("s ← s + g<sup>2</sup>", f"{squares[1]} + {squared}", squares[3])]
    if isinstance(optimizer, RMSProp):
        return [blend("s", "ρ", optimizer.rho, *squares)]
    means = ("g", of(sign * old.mean), of(gradient), of(sign * new.mean))
    return [
        blend("m", "β<sub>1</sub>", optimizer.beta1, *means),
        blend("s", "β<sub>2</sub>", optimizer.beta2, *squares),
    ]


def rate_text(rate: float) -> str:
    """To four digits however small it is, since the fourth can decide whether a run diverges."""
    digits, power = f"{rate:.3e}".split("e")
    if -5 <= int(power) < 12:
        return number(rate, max(3 - int(power), 0))
    return number(float(digits), 3) + number(float(f"1e{power}")).removeprefix("1")
