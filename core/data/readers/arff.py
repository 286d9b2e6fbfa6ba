"""Reading Weka's ARFF. SciPy's reader takes neither strings, sparse rows nor non-ASCII names."""

import re

import numpy as np

from ...numerics import checkpoint
from ...text import InputError, _, ngettext
from ..reading import Options
from .files import check_cells
from .grid import Grid

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"\s*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_VALUE = re.compile(rf"{_QUOTED}|%.*|[^\s,{{}}]+")
_ESCAPE = re.compile(r"\\(u[\dA-Fa-f]{4}|[0-3][0-7]{2}|[0-7]{1,2}|.)")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_START = re.compile(rb"\s*@(?:relation|attribute)\b", re.IGNORECASE)
_NO_COMMENT = re.compile(rb"[ \t]*[^%\s]")
_LINE_OF_NO_COMMENT = re.compile(rb"[\r\n]" + _NO_COMMENT.pattern)


def is_arff(data: bytes) -> bool:
    first = _NO_COMMENT.match(data) or _LINE_OF_NO_COMMENT.search(data)
    return first is not None and _START.match(data, first.start()) is not None


def read_arff(data: bytes, name: str) -> Grid:
    lines = data.decode().replace("\r\n", "\n").replace("\r", "\n").split("\n")
    start = next((n for n, line in enumerate(lines, 1) if line.strip()[:5].lower() == "@data"), 0)
    declared = [found for line in lines[:start] if (found := _ATTRIBUTE.match(line))]
    if not declared:
        message = _("“{name}” is cut short, or lacks the @attribute and @data lines of ARFF.")
        raise InputError(message.format(name=name))
    check_cells(name, len(declared) * (len(lines) - start))
    names, kinds = [_unquoted(each[1]) for each in declared], [each[2] for each in declared]
    nominal = [at for at, kind in enumerate(kinds) if kind.startswith("{")]
    # A sparse row leaves out zeros, and a nominal value counts as its position in the list.
    zeros = [(_values(kind) or [""])[0] if kind.startswith("{") else "0" for kind in kinds]
    cells, rows = np.empty((len(lines) - start, len(names)), dtype=object, order="F"), 0
    for number, line in enumerate(map(str.strip, lines[start:]), start + 1):
        if number % 4096 == 0:
            checkpoint(0.9 * number / len(lines))
        if not line or line[0] == "%":
            continue
        if len(row := _row(line, zeros)) != len(names):
            message = ngettext(
                "Line {line} of “{name}” does not have the {count} declared value.",
                "Line {line} of “{name}” does not have the {count} declared values.",
                len(names),
            )
            raise InputError(message.format(line=number, name=name, count=len(names)))
        cells[rows] = row
        rows += 1
    columns = list(cells[:rows].T) if rows else []
    grid = Grid(names, columns, Options())
    grid.texts = {at for at, kind in enumerate(kinds) if not re.match("(?i)num|real|int", kind)}
    named = [at for at in nominal if names[at].lower() == "class"]
    grid.roles = dict.fromkeys(named[:1] or nominal[-1:] * (len(names) - 1 in nominal), "label")
    return grid


def _row(line: str, zeros: list[str]) -> list[str]:
    if line.endswith("}"):
        line = re.sub(r",\s*\{[\d.]+\}$", "", line)  # The row's weight.
    if not line.startswith("{"):
        cells = _values(line)
        is_spaced = len(cells) != len(zeros) and not set(line) & set("'\"%")
        return [cell.strip() for cell in line.split(",")] if is_spaced else cells
    row, cells = list(zeros), _values(line)
    positions = [int(each) if each.isdecimal() else len(row) for each in cells[::2]]
    if len(cells) % 2 or "}" not in line or max(positions, default=0) >= len(row):
        return []
    for position, cell in zip(positions, cells[1::2], strict=True):
        row[position] = cell
    return row


def _values(text: str) -> list[str]:
    found = _VALUE.findall(text)
    return [_unquoted(each) if each[0] in "'\"" else each for each in found if each[0] != "%"]


def _unquoted(text: str) -> str:
    if text[0] not in "'\"":
        return text
    if "\\" not in text:
        return text[1:-1]
    # Java writes a character beyond U+FFFF as two escapes, which UTF-16 joins.
    halves = _ESCAPE.sub(_unescaped, text[1:-1]).encode("utf-16", "surrogatepass")
    return halves.decode("utf-16", "replace")


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if len(code) > 1 else _CONTROLS.get(code, code)
