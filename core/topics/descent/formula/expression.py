"""A function of x and y as a tree, and its exact gradient by automatic differentiation."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

Numbers = Any  #: A NumPy number, or an array of them.
Dual = tuple[Numbers, Numbers, Numbers]  #: A value, with its derivatives by x and by y.

_ROUNDING = 5e-16  # Of one operation, as a share of its result.
# Each operation, and then its derivative by each of its arguments.
OPERATIONS: dict[str, tuple[Callable[..., Numbers], ...]] = {
    "+": (operator.add, lambda a, b: 1.0, lambda a, b: 1.0),
    "-": (operator.sub, lambda a, b: 1.0, lambda a, b: -1.0),
    "*": (operator.mul, lambda a, b: b, lambda a, b: a),
    "/": (operator.truediv, lambda a, b: 1 / b, lambda a, b: -a / b / b),
    # The comparisons make the derivatives of a⁰ and 0ᵇ zero, and not 0 · ∞.
    "^": (
        operator.pow,
        lambda a, b: b * a ** (b - (b != 0)),
        lambda a, b: a**b * np.log(a + (a == 0)),
    ),
    "negative": (operator.neg, lambda a: -1.0),
    "sin": (np.sin, np.cos),
    "cos": (np.cos, lambda a: -np.sin(a)),
    "tan": (np.tan, lambda a: 1 / np.cos(a) ** 2),
    "asin": (np.arcsin, lambda a: 1 / np.sqrt(1 - a * a)),
    "acos": (np.arccos, lambda a: -1 / np.sqrt(1 - a * a)),
    "atan": (np.arctan, lambda a: 1 / (1 + a * a)),
    "sinh": (np.sinh, np.cosh),
    "cosh": (np.cosh, np.sinh),
    "tanh": (np.tanh, lambda a: 1 / np.cosh(a) ** 2),
    "exp": (np.exp, np.exp),
    "ln": (np.log, lambda a: 1 / a),
    "log2": (np.log2, lambda a: 1 / (a * np.log(2))),
    "log10": (np.log10, lambda a: 1 / (a * np.log(10))),
    "sqrt": (np.sqrt, lambda a: 0.5 / np.sqrt(a)),
    "cbrt": (np.cbrt, lambda a: 1 / (3 * np.cbrt(a) ** 2)),
    "abs": (np.abs, np.sign),
    "min": (np.minimum, lambda a, b: 1.0 * (a <= b), lambda a, b: 1.0 * (a > b)),
    "max": (np.maximum, lambda a, b: 1.0 * (a >= b), lambda a, b: 1.0 * (a < b)),
}


@dataclass(frozen=True, eq=False)
class Expression:
    """An operation on other expressions, or else x, y or a number.

    Outside its domain it is NaN or infinite, which NumPy warns of unless told not to.
    """

    name: str
    arguments: tuple["Expression", ...] = ()
    constant: np.float64 | None = None  #: Its value, if that depends on neither x nor y.

    def parts(self, whole_constants: bool = False) -> list["Expression"]:
        """Every expression in this one, each after its arguments."""
        parts, waiting = [], [self]
        while waiting:
            parts.append(part := waiting.pop())
            if part.constant is None or not whole_constants:
                waiting += part.arguments
        return parts[::-1]

    @cached_property
    def _evaluation_order(self) -> list["Expression"]:
        return self.parts(whole_constants=True)

    def value(self, x: Numbers, y: Numbers) -> Numbers:
        values: dict[Expression, Numbers] = {}
        for part in self._evaluation_order:
            if part.constant is not None:
                values[part] = part.constant
            elif not part.arguments:
                values[part] = x if part.name == "x" else y
            else:
                values[part] = OPERATIONS[part.name][0](*map(values.pop, part.arguments))
        return values[self]

    def with_rounding_error(self, x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
        """The value, and a bound on its error. Each operation adds to those of its arguments."""
        found: dict[Expression, tuple[Numbers, Numbers]] = {}
        for part in self._evaluation_order:
            if part.constant is not None or not part.arguments:
                found[part] = part.value(x, y), 0.0
                continue
            operation, *derivatives = OPERATIONS[part.name]
            values, errors = zip(*map(found.pop, part.arguments), strict=True)
            value = operation(*values)
            error = _ROUNDING * abs(value)
            for derivative, inner in zip(derivatives, errors, strict=True):
                error = error + np.nan_to_num(abs(derivative(*values)) * inner)
            found[part] = value, error
        return found[self]

    def dual(self, x: Numbers, y: Numbers) -> Dual:
        """The value and both derivatives, carried forward from x and y by the chain rule."""
        duals: dict[Expression, Dual] = {}
        for part in self._evaluation_order:
            if part.constant is not None:
                duals[part] = (part.constant, 0.0, 0.0)
            elif not part.arguments:
                duals[part] = (x, 1.0, 0.0) if part.name == "x" else (y, 0.0, 1.0)
            else:
                operation, *derivatives = OPERATIONS[part.name]
                values = [duals[each][0] for each in part.arguments]
                by_x = by_y = 0.0
                for argument, derivative in zip(part.arguments, derivatives, strict=True):
                    _value, inner_x, inner_y = duals.pop(argument)
                    if argument.constant is None:
                        outer = derivative(*values)
                        by_x, by_y = by_x + outer * inner_x, by_y + outer * inner_y
                duals[part] = (operation(*values), by_x, by_y)
        return duals[self]
