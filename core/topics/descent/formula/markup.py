"""Typesetting a formula the way that it was understood."""

import re
from collections.abc import Mapping

from ....text import editable, shortened
from .expression import Expression

_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # How tightly each binds.
_BINDING = {"+": _SUM, "-": _SUM, "negative": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_WRITTEN = {"pi": "π", "log2": "log<sub>2</sub>", "log10": "log<sub>10</sub>", "sqrt": "√"}


def plain_text(formula: str, longest: int) -> str:
    """As it was typed, but on one line, without "z =", and with simple powers raised."""
    text = " ".join(formula.rpartition("=")[2].split())
    text = re.sub(r"(\^|\*\*)([0-9]+)(?![0-9.,^e*])", lambda m: m[2].translate(_RAISED), text)
    return shortened(text, longest)


def markup(expression: Expression, values: Mapping[str, str] | None = None) -> str:
    """With `values`, x and y are replaced by these texts."""
    texts: dict[Expression, str] = {}
    for part in expression.parts():
        texts[part] = _typeset(part, texts, values or {})
    return texts[expression]


def _typeset(
    expression: Expression, texts: Mapping[Expression, str], values: Mapping[str, str]
) -> str:
    name, arguments = expression.name, expression.arguments

    def part(at: int, binding: int = _SUM) -> str:
        text = texts[arguments[at]]
        is_loose = _BINDING.get(arguments[at].name, _ATOM) < binding
        is_bare = binding == _SUM or not (arguments[at].name in values and {"−", "×"} & set(text))
        return text if is_bare and not is_loose else f"({text})"

    if name == "number":
        assert expression.constant is not None
        digits, _e, power = editable(expression.constant).partition("e")
        return f"({digits} × 10<sup>{int(power)}</sup>)".replace("-", "−") if power else digits
    if not arguments:
        return values.get(name, _WRITTEN.get(name, name))
    match name:
        case "+" | "-":
            return f"{part(0)} {name.replace('-', '−')} {part(1, _PRODUCT)}"
        case "negative":
            return f"−{part(0, _PRODUCT)}"
        case "*" | "/":
            left = part(0, _SUM if arguments[0].name == "negative" else _PRODUCT)
            right = part(1, _POWER)
            touches = arguments[0].name == "number" and right[0] in "xyπ(" and not values
            return left + (" / " if name == "/" else "" if touches else " · ") + right
        case "^":
            # Qt cannot raise text twice, so an exponent that has one of its own stays on the line.
            base, exponent = part(0, _ATOM), part(1)
            return f"{base}^({exponent})" if "<sup>" in exponent else f"{base}<sup>{exponent}</sup>"
        case "abs":
            return f"|{part(0)}|"
    return f"{_WRITTEN.get(name, name)}({', '.join(map(part, range(len(arguments))))})"
