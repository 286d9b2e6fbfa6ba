"""A table's column: numbers or text, with a name and a role."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..numerics import Floats, Integers, Mask
from ..text import plain_number
from .reading import Role


class Classes(NamedTuple):
    names: tuple[str, ...]  #: Sorted.
    codes: Integers  #: Each row's position in `names`, or −1 where it has none.


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: NDArray[Any]  #: Finite float64 with NaN for missing, or str objects with None.
    role: Role = "feature"
    #: Whether only its values suggested the role, as 1, 2, 3 suggest an ID. No name confirms it.
    role_is_from_shape: bool = False

    def __post_init__(self) -> None:
        self.values.setflags(write=False)

    @property
    def is_number(self) -> bool:
        return self.values.dtype.kind == "f"

    @cached_property
    def is_missing(self) -> Mask:
        cells = self.values
        found: Mask = np.isnan(cells) if self.is_number else np.equal(cells, np.array(None))
        return found

    @property
    def mean(self) -> float:
        if not self.is_number or not len(self.values):
            return math.nan
        with np.errstate(over="ignore", invalid="ignore"):
            if math.isfinite(usual := float(self.values.mean())):
                return usual
        if not len(present := self.values[~self.is_missing]):
            return math.nan
        size = float(np.abs(present).max()) or 1.0
        return float(present.mean() if size < 1e150 else (present / size).mean() * size)

    @cached_property
    def classes(self) -> Classes:
        if self.is_number:
            numbers = np.unique(self.values)
            codes = np.searchsorted(numbers, self.values)
            names = tuple(plain_number(value) for value in numbers if not math.isnan(value))
            return Classes(names, np.where(self.is_missing, -1, codes))
        texts = self.values.tolist()
        names = tuple(sorted(set(texts) - {None}))
        position = {None: -1} | {name: code for code, name in enumerate(names)}
        return Classes(names, np.fromiter(map(position.__getitem__, texts), np.intp, len(texts)))

    def indicator(self, category: str) -> Floats:
        """1 in the rows of this category, 0 in the others, and NaN where the value is missing."""
        names, codes = self.classes
        return np.array([*(float(name == category) for name in names), np.nan])[codes]

    def with_role(self, role: Role, from_shape: bool = False) -> "Column":
        """A copy with this role, which shares the cells and the cached properties."""
        if (role, from_shape) == (self.role, self.role_is_from_shape):
            return self
        column = copy.copy(self)
        vars(column).update(role=role, role_is_from_shape=from_shape)
        return column

    def recoded(self, names: Sequence[str | None], codes: Integers) -> "Column":
        """A column of text with these classes, which then need not be found among its cells."""
        is_used = np.bincount(codes + 1, minlength=len(names) + 1)[1:] > 0
        used = tuple(sorted({name for name in compress(names, is_used) if name is not None}))
        if used != tuple(names):
            position = {None: -1} | {name: code for code, name in enumerate(used)}
            codes = np.array([*(position.get(name, -1) for name in names), -1])[codes]
        column = replace(self, values=np.array([*used, None], dtype=object)[codes])
        vars(column)["classes"] = Classes(used, codes)
        return column
