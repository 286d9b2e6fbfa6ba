"""The partial derivatives of a formula, as formulas to show. The descent itself uses `dual`."""

import numpy as np

from .expression import Expression
from .parser import parse

# The derivative of each function by its first argument x, and by its second, y.
_RULES = {
    "sin": ["cos x"],
    "cos": ["-sin x"],
    "tan": ["1 / cos(x)^2"],
    "asin": ["1 / sqrt(1 - x^2)"],
    "acos": ["-1 / sqrt(1 - x^2)"],
    "atan": ["1 / (1 + x^2)"],
    "sinh": ["cosh x"],
    "cosh": ["sinh x"],
    "tanh": ["1 / cosh(x)^2"],
    "exp": ["exp x"],
    "ln": ["1 / x"],
    "log2": ["1 / (x ln 2)"],
    "log10": ["1 / (x ln 10)"],
    "sqrt": ["1 / (2 sqrt x)"],
    "cbrt": ["1 / (3 cbrt(x)^2)"],
    "abs": ["x / |x|"],
    "min": ["(1 - (x - y) / |x - y|) / 2", "(1 + (x - y) / |x - y|) / 2"],
    "max": ["(1 + (x - y) / |x - y|) / 2", "(1 - (x - y) / |x - y|) / 2"],
    "^": ["y x^(y - 1)", "x^y ln x"],
    "/": ["1 / y", "-x / y^2"],
    "*": ["y", "x"],
    "+": ["1", "1"],
    "-": ["1", "-1"],
    "negative": ["-1"],
}


def derivative(expression: Expression, variable: str) -> Expression:
    """By the chain rule. It is recursive, so the expression must be short."""
    if expression.constant is not None or not expression.arguments:
        return _number(expression.name == variable)
    total, arguments = _number(0), dict(zip("xy", expression.arguments, strict=False))
    for rule, argument in zip(_RULES[expression.name], expression.arguments, strict=True):
        if (inner := derivative(argument, variable)).constant != 0:
            outer = _filled(parse(rule), arguments)
            comes_first = expression.name == "*" and argument is arguments["x"]
            total = _sum(total, _product(inner, outer) if comes_first else _product(outer, inner))
    return total


def _filled(rule: Expression, arguments: dict[str, Expression]) -> Expression:
    if not rule.arguments:
        return arguments.get(rule.name, rule)
    parts = [_filled(each, arguments) for each in rule.arguments]
    first, last = parts[0], parts[-1]
    if rule.name == "*":
        return _product(first, last)
    if rule.name == "-" and (_split(first)[1], _split(last)[1]) == (None, None):
        return _number(_split(first)[0] - _split(last)[0])
    if rule.name == "^" and last.constant in (0, 1):
        return first if last.constant else _number(1)
    if rule.name == "ln" and first.name == "e":
        return _number(1)
    return Expression(rule.name, tuple(parts))


def _number(value: float) -> Expression:
    if value < 0:
        return Expression("negative", (_number(-value),), np.float64(value))
    return Expression("number", constant=np.float64(value))


def _split(term: Expression) -> tuple[float, Expression | None]:
    """Its numerical factor, and the rest if there is any."""
    if term.name == "number":
        return float(term.value(0, 0)), None
    if term.name == "negative":
        factor, rest = _split(term.arguments[0])
        return -factor, rest
    if term.name != "*":
        return 1, term
    (a, left), (b, right) = map(_split, term.arguments)
    return a * b, Expression("*", (left, right)) if left and right else left or right


def _product(first: Expression, second: Expression) -> Expression:
    """With the numbers multiplied out and in front, and with one fraction bar."""
    for quotient, other in ((first, second), (second, first)):
        if quotient.name == "/":
            top, bottom = quotient.arguments
            factor, rest = _split(_product(top, other))
            divisor, below = _split(bottom)
            if divisor and (factor / divisor).is_integer() and below is None:
                return _scaled(factor / divisor, rest)
            if factor and (divisor / factor).is_integer():
                factor, bottom = np.sign(factor), _scaled(divisor / abs(factor), below)
            return _scaled(np.sign(factor), Expression("/", (_scaled(abs(factor), rest), bottom)))
    rest = _split(second)[1]
    is_simple = rest is not None and not rest.arguments  # 2x cos(x²) and not cos(x²) 2x.
    return _scaled(*_split(Expression("*", (second, first) if is_simple else (first, second))))


def _scaled(factor: float, term: Expression | None) -> Expression:
    if term is None or factor == 0:
        return _number(factor)
    if factor < 0:
        return Expression("negative", (_scaled(-factor, term),))
    return term if factor == 1 else Expression("*", (_number(factor), term))


def _sum(first: Expression, second: Expression) -> Expression:
    (a, left), (b, right) = _split(first), _split(second)
    if left is None and right is None:
        return _number(a + b)
    if a == 0 or b == 0:
        return second if a == 0 else first
    return Expression("-" if b < 0 else "+", (first, _scaled(abs(b), right)))
