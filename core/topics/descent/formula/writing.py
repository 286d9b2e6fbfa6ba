"""Writing a formula the way that it was understood: in LaTeX, or on one line."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import accumulate

from ....text import RAISED, editable, joined_numbers, shortened
from ....text.latex import fraction, latex_name, latex_number
from .expression import Expression
from .names import USUAL

_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # How tightly each binds.
_BINDING = {"+": _SUM, "-": _SUM, "negative": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "θ": "theta", "λ": "lambda", "μ": "mu"}
_GREEK |= {"σ": "sigma", "φ": "phi", "ω": "omega"}
_LONGEST, _DEEPEST = 400, 5
_NESTING = {"{": 1, "}": -1, r"\left": 2, r"\right": -2}
_COMMANDS = {
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
    "log2": "log_{2}",
    "log10": "log_{10}",
}


def plain_text(formula: str, longest: int) -> str:
    """As it was typed, but on one line, without "z =", and with simple powers raised."""
    text = " ".join(formula.rpartition("=")[2].split())
    text = re.sub(r"(\^|\*\*)([0-9]+)(?![0-9.,^e*])", lambda m: m[2].translate(RAISED), text)
    return shortened(text, longest)


def latex(
    expression: Expression,
    values: Mapping[str, str] | None = None,
    variables: Sequence[str] = USUAL,
) -> str:
    """x and y are written as the `variables`, or else as the numbers in `values`, in LaTeX."""
    texts: dict[Expression, str] = {}
    leaves = values or dict(zip(USUAL, symbols_of(variables), strict=False))
    for part in expression.parts():
        texts[part] = (
            _operation(part, texts, values or {}) if part.arguments else _leaf(part, leaves)
        )
    return texts[expression]


def symbols_of(variables: Sequence[str]) -> list[str]:
    """In LaTeX. A name that a formula cannot hold is replaced by x₁ or x₂."""
    symbols = []
    for at, name in enumerate(variables):
        plain = unicodedata.normalize("NFKC", name).replace("_", "")
        stem = plain.rstrip("0123456789")
        index = f"_{{{plain[len(stem) :]}}}" if plain != stem else ""
        if (greek := _GREEK.get(stem, stem)) in _GREEK.values():
            symbols.append(f"\\{greek}{index}")
        elif len(stem) == 1 and stem.isascii():
            symbols.append(stem + index)
        else:
            symbols.append(latex_name(plain, f"x_{{{at + 1}}}"))
    return symbols


def can_be_typeset(source: str) -> bool:
    """The time that typesetting takes grows exponentially with nested powers and fractions."""
    brackets = re.findall(r"[{}]|\\left|\\right", source)
    depths = accumulate(map(_NESTING.__getitem__, brackets), initial=0)
    return len(source) <= _LONGEST and max(depths) <= _DEEPEST


def _leaf(leaf: Expression, values: Mapping[str, str]) -> str:
    if leaf.name != "number":
        return values.get(leaf.name, r"\pi" if leaf.name == "pi" else leaf.name)
    assert leaf.constant is not None
    digits, _e, power = editable(leaf.constant).partition("e")
    digits = latex_number(digits)
    return rf"{digits} \times 10^{{{int(power)}}}" if power else digits


def _operation(
    expression: Expression, texts: Mapping[Expression, str], values: Mapping[str, str]
) -> str:
    name, arguments = expression.name, expression.arguments

    def part(at: int, binding: int = _SUM) -> str:
        argument, text = arguments[at], texts[arguments[at]]
        own = _BINDING.get(argument.name, _ATOM)
        if not argument.arguments and (text.startswith("-") or r"\times" in text):
            own = _SUM
        return text if own >= binding else _bracketed(text)

    match name:
        case "+" | "-":
            return f"{part(0)} {name} {part(1, _PRODUCT)}"
        case "negative":
            return f"-{part(0, _PRODUCT)}"
        case "*":
            left = part(0, _SUM if arguments[0].name == "negative" else _PRODUCT)
            right = part(1, _PRODUCT)
            needs_dot = values or right.startswith((*"0123456789", r"\frac", r"\text"))
            return left + (r" \cdot " if needs_dot else " ") + right
        case "/":
            return fraction(part(0), part(1))
        case "^":
            return f"{part(0, _ATOM)}^{{{part(1)}}}"
        case "abs":
            return "{" + _bracketed(part(0), "||") + "}"
        case "sqrt":
            return rf"\sqrt{{{part(0)}}}"
        case "cbrt":
            return rf"\sqrt[3]{{{part(0)}}}"
    listed = joined_numbers(map(part, range(len(arguments))))
    return "\\" + _COMMANDS.get(name, name) + _bracketed(listed)


def _bracketed(text: str, brackets: str = "()") -> str:
    opening, closing = brackets[0], brackets[1]
    return rf"\left{opening}{text}\right{closing}" if r"\frac" in text else opening + text + closing
