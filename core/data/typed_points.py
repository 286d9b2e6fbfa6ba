"""Points as homework prints them: `(2,3), (5,4)`, `A(2; 3)` or `(1.5, 2) red`."""

import re

import numpy as np

from ..text import N_, InputError, _, listed, ngettext, parse_numbers, read_numbers
from .column import Column
from .table import Table, table_of

_NUMBERS = r"[-+−–.\d][-+−–.,;\deE\s]*"
_POINT = re.compile(rf"[(\[⟨<]\s*({_NUMBERS})[)\]⟩>]")
_BRACKETS = " \t\r\n,;.{}[]()"
_CLASS = r"\s*[:→]\s*[-+]?\d+"
_ITEM_NUMBER = re.compile(r"(?m)^[ \t]*\d+[.)][ \t]+(?=\()")
_WIDE_SIGNS = str.maketrans("（），；", "(),;")
_MATRIX = re.compile(rf"\s*(?:\w+\s*=\s*)?[\[{{]\s*({_NUMBERS})[\]}}];?\s*")
_LIST = re.compile(
    r"\s*([^\W\d]\w*)\s*(?:=|<-)\s*(c\(|[(\[{]|)"
    r"\s*([-+−–.\d](?>(?:[-+−–.,;\d \t]++|[eE](?=[-+\d]))*))[)\]}]?[;,]?"
)


def looks_like_points(text: str) -> bool:
    """Whether `text` is named lists, or all of its numbers stand in brackets, in twos or more."""
    text = _tidied(text)
    if _named_lists(text) or _MATRIX.fullmatch(text):
        return True
    if not (found := _POINT.findall(text)):
        return False
    between = re.sub(r"[^\W\d]\w*", "", re.sub(f"{_POINT.pattern}(?:{_CLASS})?", "", text))
    return not re.search(r'[\d"]', between) and all(re.search(r"[\d.][,;\s]+\S", e) for e in found)


def typed_points(text: str, name: str = "") -> Table:
    """Every coordinate is a feature. A word before a point names it, and one after is its class."""
    text, name = _tidied(text), name or N_("Typed points")
    if lists := _named_lists(text):
        columns = [_coordinates(each) for each in lists.values()]
        if len(set(map(len, columns))) > 1:
            message = _("The lists {names} are not equally long.")
            raise InputError(message.format(names=listed(lists)))
        return table_of(np.transpose(columns), list(lists), name=name)
    matrix = _MATRIX.fullmatch(text)
    if matrix and ("{" in text or len(re.findall(r"[\d.]+", matrix[1])) > 3):  # Else, one point.
        text = _rows_of(matrix[1])
    if _POINT.search(text):
        pieces = _POINT.split(text)
        between, typed = pieces[::2], pieces[1::2]
        for piece in between:
            is_class = re.fullmatch(_CLASS + r"\W*", piece)
            if re.search(r"(?<![\w.])\d|\([^()]*\w", piece) and not is_class:
                raise _not_a_point(piece.strip(" \t\r\n,;"))
    else:
        between, typed = [], [line for line in text.splitlines() if line.strip()]
    points = [_coordinates(each) for each in typed]
    if not points:
        raise InputError(_("Type at least one point, such as (2, 3)."))
    for each, point in zip(typed, points, strict=True):
        if len(point) != len(points[0]):
            message = ngettext(
                "“{text}” does not have {count} coordinate like the first point.",
                "“{text}” does not have {count} coordinates like the first point.",
                len(points[0]),
            )
            raise InputError(message.format(text=each.strip(), count=len(points[0])))
    names = ["x", "y", "z"][: len(points[0])] if len(points[0]) <= 3 else None
    words = [piece.strip(_BRACKETS + ":=→") for piece in between]
    titles, classes = _titles_and_classes(words)
    table = table_of(points, names, classes, name)
    ids = [Column(N_("Point"), np.array(titles, dtype=object), "id")] if titles else []
    return Table(table.name, (*ids, *table.columns))


def _titles_and_classes(words: list[str]) -> tuple[list[str] | None, list[str] | None]:
    """`words` holds what stands before the first point, between the points and after the last."""
    if not words or not all(words[1:]):
        return [word.split()[-1] for word in words[:-1]] if all(words[:-1]) else None, None
    pairs = [re.fullmatch(r"(.*?)[\s,;]*[,;\n]\s*(\S+)", word, re.DOTALL) for word in words[1:-1]]
    if not (words[0] and pairs and all(pairs)):
        return None, words[1:]
    classes, titles = zip(*(each.groups() for each in pairs if each), strict=True)
    return [words[0].split()[-1], *titles], [*classes, words[-1]]


def _tidied(text: str) -> str:
    return _ITEM_NUMBER.sub("", text.translate(_WIDE_SIGNS))


def _named_lists(text: str) -> dict[str, str]:
    """Columns as in `x = [1, 2]` or R's `x <- c(1, 2)`. But `A = (1, 2)` is a point."""
    found, at, end = [], 0, len(text.rstrip())
    while at < end and (each := _LIST.match(text, at)):
        found.append(each)
        at = each.end()
    lists = {each[1]: each[3].strip(",; \t") for each in found}
    have_several_numbers = all(re.search(r"[,;\s]", each) for each in lists.values())
    if at < end or len(lists) < len(found) or not have_several_numbers:
        return {}
    are_axes = "".join(lists).lower() in ("xy", "xyz")
    are_lists = (
        each[2] in ("c(", "") or (are_axes and (each[2] != "(" or each[3].count(",") > 2))
        for each in found
    )
    return lists if all(are_lists) else {}


def _rows_of(matrix: str) -> str:
    """A line for each row of MATLAB's `[1 2; 3 4]`, or for each number of `{2, 4, 10}`."""
    rows = [row.strip(", \t\r") for row in re.split(r"[;\n]", matrix) if row.strip()]
    if len(rows) == 1:
        return "\n".join(map(repr, _coordinates(rows[0])))
    return "\n".join(rows)


def _coordinates(text: str) -> tuple[float, ...]:
    if ";" in text and re.search(r"\d\s+(?!\d{3}(?!\d))\d", text):  # 1 2 is not twelve.
        raise _not_a_point(text.strip())
    is_spaced = re.search(r"\s", text.strip())  # (2,3) is two numbers in every language.
    return parse_numbers(text) if is_spaced else read_numbers(text)


def _not_a_point(text: str) -> InputError:
    message = _("“{text}” is not a point; write each like (2, 3) or (2,5; 3).")
    return InputError(message.format(text=text[:40]))
