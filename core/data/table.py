"""A table of named columns, each of numbers or of text, each with a role."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..numerics import Mask
from ..text import (
    DATA,
    N_,
    NP_,
    InputError,
    Translatable,
    _,
    listed,
    plain_number,
    shortened,
)
from ..text.language import english
from ..text.numbers import counted
from .column import Column
from .reading import CSV_SEPARATORS, Options, Reading, Remark, TableKind
from .reading import Role as Role
from .source import Data
from .stacking import unstacked


@dataclass(frozen=True, eq=False)
class Table(Data):
    columns: tuple[Column, ...]  #: All as long, and with different names.
    reading: Reading = field(default_factory=Reading)  #: It has no origin unless it was read.
    #: Unless it is "points", row i belongs to the i-th feature, and has its name.
    kind: TableKind = "points"

    def __repr__(self) -> str:
        return (
            f"<Table {shortened(self.name, 30)!r}, {self.rows} rows, {len(self.columns)} columns>"
        )

    @property
    def rows(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def source_of(self, name: str) -> str:
        """The text column that a name such as “island=Dream” comes from, or else `name`."""
        if name in self._by_name:
            return name
        texts = (each.name for each in self.columns if not each.is_number)
        return max((each for each in texts if name.startswith(f"{each!s}=")), key=len, default=name)

    def column(self, name: str) -> Column:
        """It also makes the one-hot columns, such as “island=Dream”."""
        if (source := self.source_of(name)) != name:
            return Column(name, self._by_name[source].indicator(name.removeprefix(f"{source!s}=")))
        if name not in self._by_name:
            message = _("There is no column “{name}”; the columns are {names}.")
            raise InputError(message.format(name=name, names=listed(map(str, self._by_name))))
        return self._by_name[name]

    def names(self, role: Role) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.role == role)

    @cached_property
    def number_names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.is_number)

    @property
    def label(self) -> Column | None:
        return next((column for column in self.columns if column.role == "label"), None)

    @cached_property
    def naming_column(self) -> Column | None:
        ids = map(self.column, self.names("id"))
        return min(ids, key=lambda each: (not _holds_words(each), each.is_number), default=None)

    @cached_property
    def has_word_names(self) -> bool:
        """Whether the rows' names are more than numbers, and so need no “point” before them."""
        return self.naming_column is not None and _holds_words(self.naming_column)

    def row_name(self, row: int) -> str | None:
        """What the first ID column of words, or else of digits, calls this row."""
        column = self.naming_column
        if column is None or (value := column.values[row]) is None or value != value:
            return None
        if column.is_number:
            return plain_number(value)
        return value if isinstance(value, Translatable) else " ".join(value.split())

    def name_of(self, row: int) -> str:
        """The row's name, or else its number."""
        return self.row_name(row) or str(row + 1)

    def lacks(self, names: Iterable[str]) -> Mask:
        """The rows without a value in one of these columns."""
        lacking = np.zeros(self.rows, dtype=bool)
        for name in names:
            lacking |= self.column(name).is_missing
        return lacking

    def incomplete(self, names: Iterable[str]) -> tuple[str, ...]:
        """Those of these columns that lack values, the emptiest first."""
        gaps = {name: np.count_nonzero(self.column(name).is_missing) for name in names}
        return tuple(sorted(filter(gaps.get, gaps), key=lambda name: -gaps[name]))

    def summary(
        self,
        in_use: Sequence[str] | None = None,
        lost: int | None = None,
        at_fault: Sequence[str] = (),
    ) -> str:
        """Such as “344 rows · 5 features · label: species”, and which rows are left out."""
        if self.kind == "distances":
            return counted(
                "Distances of {count} point", "Distances between {count} points", self.rows
            )
        if self.kind == "covariance":
            return _("A {count} × {count} covariance or correlation matrix").format(count=self.rows)
        names = self.names("feature") if in_use is None else in_use
        lost = int(np.count_nonzero(self.lacks(names))) if lost is None else lost
        parts = [counted("{count} feature", "{count} features", len(names))]
        if self.label is not None:
            parts.append(_("label: {name}").format(name=self.label.name))
        return summary_of(
            self.rows, parts, lost, at_fault or self.incomplete(names if lost else ())
        )

    def with_reading(self, **changes: Any) -> "Table":
        return replace(self, reading=replace(self.reading, **changes))

    def with_roles(self, roles: Mapping[str, Role]) -> "Table":
        """A copy with these roles. A new label takes the place of the old one."""
        if not roles:
            return self
        if self.kind != "points":
            message = _("“{name}” is read as a matrix, whose columns have no roles to change.")
            raise InputError(message.format(name=self.name))
        for name, role in roles.items():
            if role not in get_args(Role):
                message = _("A role is feature, label, id or ignored, not “{role}”.")
                raise InputError(message.format(role=role))
            if not self.column(name).is_number and role == "feature":
                message = _("The column “{name}” holds text, so it cannot be a feature.")
                raise InputError(message.format(name=name))
        labels = [name for name, role in roles.items() if role == "label"]
        if len(labels) > 1:
            message = _("Only one column can be the label, not {names}.")
            raise InputError(message.format(names=listed(labels)))
        roles = dict(roles)
        if labels and (old := self.label) is not None:
            roles.setdefault(old.name, "feature" if old.is_number else "ignored")
        columns = tuple(c.with_role(roles[c.name]) if c.name in roles else c for c in self.columns)
        remarks = tuple(r for r in self.reading.remarks if not r.roles.keys() & roles.keys())
        reading = replace(self.reading, roles={**self.reading.roles, **roles}, remarks=remarks)
        return replace(self, columns=columns, reading=reading)

    def without_roles_from_shape(self) -> "Table":
        """The table in which columns with a role from their shape are features. Always the same."""
        is_guessed = any(column.role_is_from_shape for column in self.columns)
        return self._with_shapes_as_features if is_guessed else self

    @cached_property
    def _with_shapes_as_features(self) -> "Table":
        names = [column.name for column in self.columns if column.role_is_from_shape]
        table = self.with_roles(dict.fromkeys(names, "feature"))
        return table.with_reading(roles=self.reading.roles)  # The user did not choose these.

    @property
    def bytes(self) -> int:
        return sum(column.values.nbytes for column in self.columns)

    def stored(self) -> dict[str, Any]:
        is_example = any(getattr(each.name, "context", "") == DATA for each in self.columns)

        def fields(column: Column) -> dict[str, Any]:
            values = column.values if column.is_number else column.values.tolist()
            if is_example and not column.is_number:
                values = [each and str(each) for each in values]
            guess = {"from_shape": True} if column.role_is_from_shape else {}
            return {"name": str(column.name), "role": column.role, "values": values} | guess

        stored = {
            "name": str(self.name),
            "kind": self.kind,
            "columns": list(map(fields, self.columns)),
        }
        return stored | self.reading.dialect._asdict() | ({"example": True} if is_example else {})

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        arrays = [c["values"] for c in stored["columns"] if isinstance(c["values"], np.ndarray)]
        numbers = np.array(arrays, dtype=float)
        numbers[np.isinf(numbers)] = np.nan
        unused = iter(numbers)

        def column(name: str, role: Role, values: Any, from_shape: bool = False) -> Column:
            if isinstance(values, np.ndarray):
                values = next(unused)
            else:
                values = np.array([None if v is None else str(v) for v in values], dtype=object)
            if role not in get_args(Role) or values.ndim != 1:
                raise ValueError
            return Column(str(name), values, role, from_shape is True and values.dtype.kind == "f")

        columns = tuple(column(**each) for each in stored["columns"])
        lengths, names = {len(c.values) for c in columns}, {c.name for c in columns}
        if len(lengths) != 1 or len(names) != len(columns):
            raise ValueError
        if stored["kind"] not in get_args(TableKind):
            raise ValueError
        separator, decimal = stored.get("separator", ","), stored.get("decimal", ".")
        if separator not in CSV_SEPARATORS or decimal not in (".", ","):
            raise ValueError
        reading = Reading(found=Options(separator, decimal))
        table = cls(str(stored["name"]), columns, reading, stored["kind"])
        if table.kind != "points" and len(table.names("feature")) != table.rows:
            raise ValueError
        return table.as_example() if stored.get("example") is True else table

    def as_example(self) -> Self:
        """With names that are shown in the current language. Logic still sees the English ones."""

        def marked(name: str) -> str:
            return NP_(DATA, english(name))

        def column(old: Column) -> Column:
            new = replace(old, name=marked(old.name))
            if old.is_number or old.role not in ("label", "id"):
                return new
            names, codes = old.classes
            cells = np.array([*map(marked, names), None], dtype=object)
            return replace(new, values=cells[codes])

        return replace(self, columns=tuple(map(column, self.columns)))

    def with_row(self, row: int, names: Sequence[str], values: Iterable[float]) -> "Table":
        """A copy in which one row has these numbers in these columns."""
        changed = {}
        for name, value in zip(names, values, strict=True):
            numbers = self.column(name).values.copy()
            numbers[row] = value
            changed[name] = replace(self.column(name), values=numbers)
        return replace(self, columns=tuple(changed.get(each.name, each) for each in self.columns))


def _holds_words(column: Column) -> bool:
    return not column.is_number and any(
        text and not text.isdecimal() for text in column.values[:20]
    )


def summary_of(
    rows: int, about_columns: Sequence[str], lost: int, at_fault: Sequence[str] = ()
) -> str:
    """`lost` rows are left out, and the columns `at_fault` lack values."""
    parts = [counted("{count} row", "{count} rows", rows), *about_columns]
    if lost:
        parts.append(counted("{count} row left out", "{count} rows left out", lost))
    if lost and at_fault:
        parts.append(_("missing values in {columns}").format(columns=listed(at_fault, 4)))
    return " · ".join(parts)


def remarks_on(data: Data | None) -> tuple[Remark, ...]:
    """What a user should know of how any data was read: bad cells, doubts and guesses."""
    reading = getattr(data, "reading", None)
    return reading.remarks if isinstance(reading, Reading) else ()


def table_of(
    points: ArrayLike,
    names: Sequence[str] | None = None,
    classes: Iterable[Any] | None = None,
    name: str = "",
) -> Table:
    """A table in which every column of `points` is a feature, perhaps with true `classes`."""
    numbers = np.asarray(points, dtype=float)
    values = unstacked(numbers.reshape(len(numbers), -1))
    names = names or feature_names(len(values))
    columns = [Column(*each) for each in zip(names, values, strict=True)]
    if classes is not None:
        texts = np.array([str(each) for each in classes], dtype=object)
        columns.append(Column(N_("Class"), texts, "label"))
    return Table(name, tuple(columns))


def feature_names(width: int) -> list[str]:
    """For columns that have none."""
    return [N_("Feature {number}", number=number) for number in range(1, width + 1)]
