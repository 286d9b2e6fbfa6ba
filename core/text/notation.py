"""How the current language writes numbers and lists."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from .language import ENGLISH, _, current_language

#: Between groups of three digits in every language, as in ISO 80000-1. A comma or a point there
#: could be taken for the decimal mark.
GROUPING = "\N{NARROW NO-BREAK SPACE}"


class Notation(NamedTuple):
    decimal: str = "."
    percent: str = "{0}%"
    pair: str = "{0} and {1}"
    separator: str = ", "  #: In a list of words.


def current_notation() -> Notation:
    return _notation(current_language())


@cache
def _notation(language: str) -> Notation:
    if language == ENGLISH:  # So that it starts without Babel.
        return Notation()
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale.parse(language)
    except (UnknownLocaleError, ValueError):  # Anyone can add a catalog, under any name.
        return Notation()
    percent, lists = locale.percent_formats[None], locale.list_patterns["standard"]
    return Notation(
        locale.number_symbols["latn"]["decimal"],
        percent.prefix[0] + "{0}" + percent.suffix[0],
        lists["2"],
        lists["middle"].format("", ""),
    )


def with_decimal_mark(digits: str) -> str:
    """A number as Python writes it, with the language's decimal mark."""
    return digits.replace(".", current_notation().decimal)


def number_separator() -> str:
    return ";" if current_notation().decimal == "," else ","


def joined_numbers(parts: Iterable[str]) -> str:
    """Coordinates or the members of a set: 2.5, 3 or, where the comma is taken, 2,5; 3."""
    return f"{number_separator()} ".join(parts)


def separated(parts: Iterable[str]) -> str:
    """Choices, or some words among many: A, B, C."""
    return current_notation().separator.join(parts)


def series(parts: Iterable[str]) -> str:
    """A complete list in a sentence: A, B and C."""
    every = list(parts)
    if len(every) < 2:
        return "".join(every)
    return current_notation().pair.format(separated(every[:-1]), every[-1])


def listed(names: Iterable[str], most: int = 12) -> str:
    """Names for a one-line message, cut short."""
    quoted = [_("“{name}”").format(name=name) for name in names]
    return series(quoted) if len(quoted) <= most else separated([*quoted[:most], "…"])
