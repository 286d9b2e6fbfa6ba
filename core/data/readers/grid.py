"""What every format's reader delivers: named columns of cells that are not yet interpreted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from ...numerics import Mask
from ...numerics.arrays import Integers
from ...text import count, plural, reworded, separated, series
from ..reading import Options, Remark, Role
from ..table import feature_names

_MOST_LISTED = 5


@dataclass
class Grid:
    names: list[str]  #: Empty for a column that has none.
    columns: list[NDArray[Any]]  #: Floats with NaN for empty cells, or else objects.
    found: Options = field(default_factory=Options)
    remarks: list[Remark] = field(default_factory=list)
    parts: tuple[str, ...] = ()  #: The file's sheets or variables.
    #: The line of the first row, in formats that may hold empty rows, notes and totals. Else 0.
    first_line: int = 0
    must_keep: Mask | None = None  #: Rows that are data though all their cells may look empty.
    decimal: str | None = None  #: The decimal mark of the columns that are already floats.
    marks: set[str] = field(default_factory=set)  #: Marks such as NA that those columns held.
    texts: set[int] = field(default_factory=set)  #: Columns that the file declares to be text.
    roles: dict[int, Role] = field(default_factory=dict)  #: The roles that the file declares.
    has_annotation: bool = False  #: Rows of words among the numbers, which a remark explains.


def lines_text(lines: Sequence[int] | Integers) -> str:
    """Line or row numbers for a sentence, as a marked text: "3, 8 and 9"."""
    return reworded(_first_of, list(map(str, lines[:_MOST_LISTED])), len(lines) - _MOST_LISTED)


def _first_of(shown: list[str], more: int) -> str:
    if more <= 0:
        return series(shown)
    return plural("{some} and {count} more", more).format(some=separated(shown), count=count(more))


def distinct_names(names: Sequence[str]) -> list[str]:
    """Each name as it is where it first occurs, and with a number after that."""
    wanted = [name or usual for name, usual in zip(names, feature_names(len(names)), strict=True)]
    taken, seen, distinct = set(wanted), Counter[str](), []
    for name in wanted:
        seen[name] += 1
        title = name
        while seen[name] > 1 and title in taken:
            title = f"{name!s} ({seen[name]})"
            seen[name] += title in taken
        taken.add(title)
        distinct.append(title)
    return distinct
