"""Numbers as people write them: for captions and tables, and in a field."""

import math
import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from .language import ngettext
from .notation import GROUPING, current_notation, joined_numbers, with_decimal_mark

LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def fixed(value: float, decimals: int = 2) -> str:
    """`value` with all its decimals, so that a column lines up: 2.50, −0.31, 1.20 × 10⁻⁹."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value != 0 and not 0.5 * 10.0 ** -max(decimals, 2) <= abs(value) < 1e12:
        digits, exponent = f"{value:.2e}".split("e")
        return f"{with_decimal_mark(digits)} × {power_of_ten(int(exponent))}".replace("-", "−")
    grouping = "," if abs(value) >= 10_000 else ""
    digits = f"{value:z{grouping}.{decimals}f}".replace(",", GROUPING)
    return with_decimal_mark(digits).replace("-", "−")


def number(value: float, decimals: int = 2) -> str:
    """`value` for a sentence, without trailing zeros: 2.5, 7, −0.31."""
    return re.sub(r"[.,]0+\b|([.,]\d*[1-9])0+\b", r"\1", fixed(value, decimals))


def significant(value: float, digits: int = 4) -> str:
    """`value` to at least `digits` significant digits: 790.1, 0.003142, 12 346."""
    return number(value, decimals_for(value, digits))


def decimals_for(size: float, digits: int = 3) -> int:
    """How many decimals show `digits` significant digits of a quantity about as large as `size`."""
    if not 1e-5 < abs(size) < math.inf:
        return 4
    return max(0, digits - 1 - math.floor(math.log10(abs(size))))


def decimals_among(spreads: Iterable[float]) -> int:
    """How many decimals suit coordinates in columns with these deviations, or these ranges."""
    return decimals_for(min((each for each in spreads if each > 0), default=1))


def count(value: int) -> str:
    return f"{value:,}".replace(",", GROUPING) if abs(value) >= 10_000 else str(value)


def counted(one: str, many: str, amount: int, /, **values: Any) -> str:
    """The form of a text that suits `amount`, with that as its {count}."""
    return ngettext(one, many, amount).format(count=count(amount), **values)


def percent(share: float, decimals: int = 0) -> str:
    """A share as a percentage. What is neither none nor all never rounds to 0% or 100%."""
    grain, bound, value = 10.0**-decimals, "", share * 100
    if 0 < value < grain / 2 and share > 1e-12:
        bound, value = "<", grain
    elif 0 < (1 - share) * 100 <= grain / 2 and 1 - share > 1e-12:
        bound, value = ">", 100 - grain
    digits = with_decimal_mark(f"{value:z.{decimals}f}").replace("-", "−")
    return bound + current_notation().percent.format(digits)


def point(values: Iterable[float], decimals: int = 2, most: int = 6) -> str:
    """Coordinates in parentheses, cut short after `most`: (7, −2)."""
    return in_parentheses((number(value, decimals) for value in values), most)


def in_parentheses(parts: Iterable[str], most: int = 6) -> str:
    """A list, cut short after `most`. Only the parts that are shown are taken."""
    first = list(islice(parts, most + 1))
    return "(" + joined_numbers(first if len(first) <= most else [*first[: most - 1], "…"]) + ")"


def editable(value: float) -> str:
    """`value` as text to edit, which `parse_number` reads."""
    return with_decimal_mark(plain_number(value))


def plain_number(value: float) -> str:
    """The same in every language: for a name, a class or code."""
    return f"{value:z.12g}"


def coordinate(value: float, spread: float) -> str:
    """A value with no more digits than matter in a column with this standard deviation."""
    decimals = decimals_for(spread)
    return number(round(value, decimals) if spread > 1e-5 else value, decimals)


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(RAISED)
