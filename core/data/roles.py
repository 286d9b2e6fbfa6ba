"""Guessing what each column is for. Every guess gets a remark, with a way to reverse it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile

import numpy as np

from ..text import N_, NN_, listed, reworded
from .column import Column
from .column_names import (
    AMOUNT_NAME,
    CLASS_NAME,
    CODE_NAME,
    COUNTER_NAME,
    ID_NAME,
    PERSON_NAME,
    is_label_name,
    survey_metadata,
)
from .column_shapes import (
    MOST_CLASSES,
    are_same_ranks,
    are_whole,
    count_distinct,
    counts_rows,
    has_classes,
    holds_dates,
    holds_names,
    share_a_scale,
)
from .reading import Remark, Role
from .table import Table

_MANY_ROWS = 20
_MOST_COMPARED = 30


@dataclass(frozen=True)
class Clues:
    """What the file showed about some columns, beyond their values."""

    unnamed: Collection[str] = ()
    codes: Collection[str] = ()  #: Padded with zeros.
    declared: Mapping[str, Role] = field(default_factory=dict)


def with_guessed_roles(table: Table, clues: Clues) -> Table:
    guesser = _RoleGuesser(table, clues)
    guesser.metadata()
    guesser.ids()
    guesser.dates_and_gaps()
    guesser.label()
    guesser.annotation()
    guesser.names()
    guesser.texts()
    columns = tuple(
        column.with_role(guesser.roles[column.name], column.name in guesser.from_shape)
        for column in table.columns
    )
    remarks = (*table.reading.remarks, *guesser.remarks)
    return replace(table, columns=columns).with_reading(remarks=remarks)


class _RoleGuesser:
    def __init__(self, table: Table, clues: Clues) -> None:
        self.table, self.clues = table, clues
        self.roles = {column.name: column.role for column in table.columns}
        self.decided: set[str] = set()
        self.from_shape: set[str] = set()
        self.remarks: list[Remark] = []
        for name, role in clues.declared.items():
            self.roles[name] = "ignored" if role == "label" and self._has_label else role
            self.decided.add(name)

    @property
    def undecided(self) -> list[Column]:
        return [column for column in self.table.columns if column.name not in self.decided]

    @property
    def _features(self) -> int:
        return list(self.roles.values()).count("feature")

    @property
    def _can_spare_a_feature(self) -> bool:
        return self.table.rows > _MANY_ROWS and self._features >= 3

    @property
    def _has_label(self) -> bool:
        return "label" in self.roles.values()

    def _assign(self, column: Column, role: Role, why: str) -> None:
        self.roles[column.name] = role
        self.decided.add(column.name)
        reverse: dict[str, Role] = {column.name: "feature" if column.is_number else "ignored"}
        offer = N_("Use it as a feature") if column.is_number else N_("Ignore it")
        text = N_(why, column=column.name)
        self.remarks.append(Remark(text, offer, roles=reverse, routine=not column.is_number))

    def metadata(self) -> None:
        found = survey_metadata(self.roles)
        columns = [c for c in self.undecided if c.name in found and not ID_NAME.search(c.name)]
        self._ignore(columns, N_("Ignored as a survey's metadata: {columns}."))

    def ids(self) -> None:
        for column in self.undecided:
            is_first = column is self.table.columns[0] and len(self.roles) > 1
            is_named = bool(ID_NAME.search(column.name)) or self._is_named_number(column)
            if is_named and column.name not in self.clues.unnamed:
                self._assign(column, "id", N_("“{column}” is taken as an ID, by its name."))
            elif is_named or (is_first and self._names_the_rows(column)):
                why = N_("“{column}” numbers or names the rows, so it is an ID.")
                self._assign(column, "id", why)
                if column.name not in self.clues.unnamed:
                    self.from_shape.add(column.name)
            elif column.name in self.clues.codes and self._features > 1:
                self._assign(column, "id", N_("“{column}” is padded with zeros, so it is an ID."))

    def _is_named_number(self, column: Column) -> bool:
        """Whether its name and its whole numbers together show that it is an ID."""
        name, is_first = column.name, column is self.table.columns[0]
        if not column.is_number or self._features < 2:
            return False
        if CODE_NAME.fullmatch(name) and not AMOUNT_NAME.search(name):
            return are_whole(column, gaps=True)
        if is_first and PERSON_NAME.fullmatch(name):
            return are_whole(column) and count_distinct(column) > 2
        if not (COUNTER_NAME.fullmatch(name) and are_whole(column)):
            return False
        is_sure = self.table.rows > _MANY_ROWS or counts_rows(column)
        is_sure = is_sure or (is_first and bool((np.diff(column.values) == 1).all()))
        return is_sure and count_distinct(column) == self.table.rows

    def _names_the_rows(self, column: Column) -> bool:
        is_unnamed, rows = column.name in self.clues.unnamed, self.table.rows
        if is_unnamed and self.table.columns[1].name not in self.clues.unnamed:  # R and pandas.
            is_alone = column.is_number and self._features == 1
            has_no_name = len(self.clues.unnamed) < len(self.roles) - 1 or len(self.roles) == 2
            can_name = not column.is_number or are_whole(column) or self._features >= 3
            if has_no_name and can_name and (not is_alone or counts_rows(column)):
                return count_distinct(column) == rows
        if counts_rows(column):
            can_spare = self._can_spare_a_feature or (
                is_unnamed and self._features >= 3 and rows > 2
            )
            return can_spare and not self._is_among_its_kind(column, are_same_ranks)
        if not (is_unnamed and self._can_spare_a_feature and are_whole(column)):
            return False
        # Serial numbers: nearly all different, never round, and far larger than the measurements.
        others = [each.values[:1000] for each in self.table.columns[1:] if each.is_number]
        size = max(1000, *(np.abs(np.nan_to_num(each)).max() for each in others))
        is_large = np.median(column.values) >= 100 * size and np.mean(column.values % 10 == 0) < 0.3
        return bool(is_large) and count_distinct(column) > 0.8 * rows

    def dates_and_gaps(self) -> None:
        empty = []
        for column in self.undecided:
            if column.is_number and column.is_missing.all():
                empty.append(column)
            elif holds_dates(column) and (self._features > 1 or not column.is_number):
                self._assign(column, "ignored", N_("“{column}” holds dates, so it is ignored."))
                if not column.is_number:
                    self.remarks[-1] = replace(self.remarks[-1], marked_offer="", routine=False)
        self._ignore(empty, N_("Ignored for having no values: {columns}."), routine=True)
        numbers = [each for each in self.undecided if each.is_number]
        half = self.table.rows / 2
        sparse = [each for each in numbers if np.count_nonzero(each.is_missing) > half]
        if len(numbers) - len(sparse) >= 2:
            for column in sparse:
                self._assign(column, "ignored", N_("“{column}” is mostly empty, so it is ignored."))

    def label(self) -> None:
        if self._has_label:
            return
        named = [each for each in self.undecided if is_label_name(each.name)]
        found = [each for each in named if self._fits_its_name(each)]
        found = [each for each in found if count_distinct(each) <= MOST_CLASSES] or found
        texts = [each for each in self.undecided if not each.is_number]
        found = found or list(filter(has_classes, texts))
        if not found and self._can_spare_a_feature:
            has_row_names = self.table.columns[0].name in self.decided & set(self.clues.unnamed)
            ends = (self.table.columns[has_row_names], self.table.columns[-1])
            found = [c for c in ends if c.name not in self.decided and has_classes(c)]
            found = [each for each in found if not self._is_among_its_kind(each, share_a_scale)]
            found.sort(key=lambda each: -count_distinct(each))
            self.from_shape.update(each.name for each in found[-1:])
        if found:
            self._assign(found[-1], "label", N_("“{column}” is taken as the label."))

    def _is_among_its_kind(self, end: Column, are_alike: Callable[[Column, Column], bool]) -> bool:
        """Whether a first or last column is like the feature beside it, or a third of them all."""
        others = [each for each in self.undecided if each.is_number and each is not end]
        nearest = others[::-1] if end is self.table.columns[-1] else others
        alike = [are_alike(end, each) for each in nearest[:_MOST_COMPARED]]
        return any(alike) and (alike[0] or sum(alike) * 3 >= len(alike))

    def _fits_its_name(self, column: Column) -> bool:
        if not column.is_number:
            return 1 <= count_distinct(column) <= max(MOST_CLASSES, 0.75 * self.table.rows)
        if self._features < 2 or not are_whole(column, gaps=True):
            return False
        if (distinct := count_distinct(column)) > MOST_CLASSES:
            return bool(CLASS_NAME.fullmatch(column.name)) and distinct <= 0.75 * self.table.rows
        return distinct <= max(self.table.rows / 2, 2)

    def annotation(self) -> None:
        """Where samples were columns, the rows above the measurements describe the samples."""
        if not self.table.reading.found.transpose:
            return
        most = self.table.rows / 2
        columns = self.table.columns[1:]
        top = list(takewhile(lambda c: has_classes(c) and count_distinct(c) <= most, columns))
        below = columns[len(top) :]
        if len(below) > 1 and below[0].is_number and not all(each.is_number for each in top):
            # Measurements that are whole may look like classes, so a row of words must follow.
            while are_whole(below[0]) and top[-1].is_number:
                top.pop()
            numbers = [each for each in top if each.is_number and each.name not in self.decided]
            self._ignore(numbers, N_("Ignored as annotation of the samples: {columns}."))

    def names(self) -> None:
        texts = [each for each in self.undecided if not each.is_number]
        if self._features and (column := next(filter(holds_names, texts), None)):
            self._assign(column, "id", N_("“{column}” names the rows, so it is an ID."))

    def texts(self) -> None:
        texts = [each for each in self.undecided if not each.is_number]
        self._ignore(texts, N_("Ignored as text: {columns}."))

    def _ignore(self, columns: list[Column], why: str, routine: bool = False) -> None:
        if not columns:
            return
        ignored: dict[str, Role] = {each.name: "ignored" for each in columns}
        self.roles |= ignored
        self.decided.update(ignored)
        usable = [each.name for each in columns if each.is_number and not each.is_missing.all()]
        offer = NN_("Use it as a feature", "Use them as features", len(usable)) if usable else ""
        reverse: dict[str, Role] = dict.fromkeys(usable, "feature")
        text = N_(why, columns=reworded(listed, list(ignored), 6))
        self.remarks.append(Remark(text, offer, roles=reverse or ignored, routine=routine))
