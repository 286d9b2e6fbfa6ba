"""Points as homework prints them: `(2,3), (5,4)`, `A(2; 3)` or `(1.5, 2) red`."""

import re

import numpy as np

from ..errors import InputError
from ..language import _
from ..notation import parse_numbers
from .table import Column, Table, table_of

_POINT = re.compile(r"[(\[⟨<]\s*([-+−–.\d][-+−–.,;\deE\s]*)[)\]⟩>]")
_BRACKETS = " \t\r\n,;.{}[]()"


def looks_like_points(text: str) -> bool:
    """Whether all of the numbers in `text` stand in brackets, and in twos or more."""
    if not (found := _POINT.findall(text)):
        return False
    between = re.sub(r"[^\W\d]\w*", "", _POINT.sub("", text))
    return not re.search(r'[\d"]', between) and all(re.search(r"\d[,;\s]+\S", e) for e in found)


def typed_points(text: str, name: str = "") -> Table:
    """Every coordinate is a feature. A word before a point names it, and one after is its class."""
    if _POINT.search(text):
        pieces = _POINT.split(text)
        between, typed = pieces[::2], pieces[1::2]
        for piece in between:
            if re.search(r"(?<![\w.])\d|\([^()]*\w", piece) and not re.fullmatch(
                r"\s*[:→]\s*[-+]?\d+\W*", piece
            ):
                message = _("“{text}” is not a point; write each like (2, 3) or (2,5; 3).")
                raise InputError(message.format(text=piece.strip(" \t\r\n,;")[:40]))
    else:
        between, typed = [], [line for line in text.splitlines() if line.strip()]
    points = [parse_numbers(each) for each in typed]
    if not points:
        raise InputError(_("Type at least one point, such as (2, 3)."))
    for each, point in zip(typed, points, strict=True):
        if len(point) != len(points[0]):
            message = _("“{text}” does not have {count} coordinates like the first point.")
            raise InputError(message.format(text=each.strip(), count=len(points[0])))
    names = ["x", "y", "z"][: len(points[0])] if len(points[0]) <= 3 else None
    words = [piece.strip(_BRACKETS + ":=→") for piece in between]
    is_classed = bool(words) and all(words[1:])
    table = table_of(points, names, words[1:] if is_classed else None, name or _("Typed points"))
    if words and all(words[:-1]) and not is_classed:
        ids = np.array([word.split()[-1] for word in words[:-1]], dtype=object)
        return Table(table.name, (Column(_("Point"), ids, "id"), *table.columns))
    return table
