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
_PREFIXED = re.compile(r"([cmi]?)([CDST]?)#(.+)")


def orange_header(lines: Sequence[Sequence[Cell]]) -> Grid | None:
    """A grid that has no columns yet, if these lines begin with such a header."""
    names, types, flags = ([text_of(cell) for cell in line] for line in [*lines, [], []][:3])
    words = [[word for word in re.split(r"(?<!\\) ", flag) if word] for flag in flags]
    has_types = any(kind in _TYPES for kind in types) and len(lines) == 3 and any(names)
    has_types &= all(kind in _TYPES or not kind or " " in kind for kind in types)
    if has_types and all(word in _FLAGS or "=" in word for each in words for word in each):
        texts = {at for at, kind in enumerate(types) if kind in _TEXTS or " " in kind}
        roles = {at: _FLAGS[w] for at, each in enumerate(words) for w in each if w in _FLAGS}
        times: dict[int, Role] = {at: "ignored" for at, t in enumerate(types) if t in ("t", "time")}
        return Grid(names, [], Options(header=1), first_line=4, texts=texts, roles=times | roles)
    found = {at: m for at, name in enumerate(names) if (m := _PREFIXED.fullmatch(name))}
    if not any(match[1] and match[2] for match in found.values()):
        return None
    names = [found[at][3] if at in found else name for at, name in enumerate(names)]
    texts = {at for at, match in found.items() if match[2] in ("D", "S")}
    roles = {at: _FLAGS[match[1]] for at, match in found.items() if match[1]}
    return Grid(names, [], Options(header=1), first_line=2, texts=texts, roles=roles)
