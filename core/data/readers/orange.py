"""The headers of Orange's .tab files, which declare each column's type and role."""

import re
from collections.abc import Sequence

from ..cells import Cell, text_of
from ..reading import Options, Role
from .grid import Grid

_NUMBERS, _TEXTS = {"c", "continuous", "numeric"}, {"d", "discrete", "s", "string", "text"}
_TYPES = _NUMBERS | _TEXTS | {"t", "time"}
_FLAGS: dict[str, Role] = {"class": "label", "c": "label"}
_FLAGS |= dict.fromkeys(("meta", "m", "ignore", "i", "weight", "w"), "ignored")
_PREFIXED = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#(.+)")


def orange_header(lines: Sequence[Sequence[Cell]]) -> Grid | None:
    """A grid that has no columns yet, if these lines begin with such a header."""
    names, types, flags = ([text_of(cell) for cell in line] for line in [*lines, [], []][:3])
    grid = _three_lines(names, types, flags) if len(lines) == 3 and any(names) else None
    return grid or _one_line(names)


def _three_lines(names: list[str], types: list[str], flags: list[str]) -> Grid | None:
    words = [[word for word in re.split(r"(?<!\\) ", flag) if word] for flag in flags]
    if not all(word in _FLAGS or "=" in word for each in words for word in each):
        return None
    roles = {at: _FLAGS[w] for at, each in enumerate(words) for w in each if w in _FLAGS}
    if any(types):
        fits = all(kind in _TYPES or not kind or " " in kind for kind in types)
        fits &= any(kind in _TYPES for kind in types)
    else:  # Unlike a title above a header such as “class, weight”, the first line is the fuller.
        named = {at for at, name in enumerate(names) if name}
        fits = bool(roles) and roles.keys() < named
    return _grid(names, types, roles, first_line=4) if fits else None


def _one_line(names: list[str]) -> Grid | None:
    """Names such as `cD#kind` and `m#town`. `C# level` and `S#1` alone are ordinary names."""
    found = {at: m for at, name in enumerate(names) if (m := _PREFIXED.fullmatch(name))}
    if not any(len(match[1]) == 2 or match[2][0].isalpha() for match in found.values()):
        return None
    names, types, roles = list(names), [""] * len(names), {}
    for at, match in found.items():
        names[at] = match[2]
        for letter in match[1]:
            if letter.isupper():
                types[at] = letter.lower()
            else:
                roles[at] = _FLAGS[letter]
    return _grid(names, types, roles, first_line=2)


def _grid(names: list[str], types: list[str], roles: dict[int, Role], first_line: int) -> Grid:
    texts = {at for at, kind in enumerate(types) if kind in _TEXTS or " " in kind}
    times: dict[int, Role] = {at: "ignored" for at, t in enumerate(types) if t in ("t", "time")}
    grid = Grid(names, [], Options(header=1), first_line=first_line)
    grid.texts, grid.roles = texts, times | roles
    return grid
