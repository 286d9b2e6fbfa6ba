"""A collection of documents: a table, one of whose columns holds their texts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from ..text import InputError, _, listed
from .column import Column
from .reading import Reading
from .source import Data
from .table import Table


@dataclass(frozen=True, eq=False)
class Texts(Data):
    table: Table  #: One row a document.

    @property
    def rows(self) -> int:
        return self.table.rows

    @property
    def reading(self) -> Reading:
        return self.table.reading

    @cached_property
    def sizes(self) -> dict[str, int]:
        """How many characters each column of text holds."""
        return {
            column.name: sum(map(len, filter(None, column.values)))
            for column in self.table.columns
            if not column.is_number
        }

    def text_column(self, name: str | None = None) -> Column:
        """The column with this name or, with none, that with the most text."""
        if name is None:
            return max(map(self.table.column, self.sizes), key=self._weighted_size)
        if self.table.column(name).is_number:
            message = _("The column “{name}” holds numbers; the columns of text are {names}.")
            raise InputError(message.format(name=name, names=listed(self.sizes)))
        return self.table.column(name)

    def _weighted_size(self, column: Column) -> float:
        """Names of files or classes may be longer than short documents, but never by much."""
        return self.sizes[column.name] / (1 if column.role == "ignored" else 10)

    def stored(self) -> dict[str, Any]:
        return self.table.stored()

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        table = Table.restored(stored)
        if not (texts := cls(table.name, table)).sizes:
            raise ValueError
        return texts
