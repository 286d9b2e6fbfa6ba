"""Guessing what each column is for. Every guess gets a remark, with a way to reverse it."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..text import _
from .cells import is_date
from .reading import Remark, Role
from .table import Column, Table, listed

_ID_NAME = re.compile(r"(?i:(^|[\W_])(uu)?id$|^id[\W_])|[a-z\d](ID|Id)$")
#: Such a name means an ID only if no value repeats: NO is also a gas.
_COUNTER_NAME = re.compile(
    r"(?i:#|№|no\.?|nr\.?|n°|lp\.?|index|idx|row ?(names?|number)?|obs|unnamed: 0|s(r|l)?\.? ?no\.?"
    r"|номер|№ ?п/п|sorszám|序号|编号|番号|번호|.*[\W_](no\.?|nr\.?|code|number)|[a-z]+id)"
)
_LABEL_NAME = re.compile(
    r"(?i:(.*[\W_])?(class|classes|label|labels|species|target|cluster|category|group|variety)"
    r"|outcome|diagnosis|klasa|klasse|classe|clase|osztály|класс|类别|标签)"
)
#: These mean classes even with many numbers, whereas a target or a label may be an amount.
_CLASS_NAME = re.compile(r"(?i:class|species|cluster|category)")
#: As in “students per class” and “n_species”.
_AMOUNT_NAME = re.compile(r"(?i:(^|[\W_])(per|n|num|number[\W_]of)[\W_])")
_DATE_NAME = re.compile(
    r"(?i:(.*[\W_])?(date|datetime|timestamp)|date[\W_].*|datum|dátum|дата|日期)"
)
_TIME_NAME = re.compile(
    r"(?i)(?<![a-z])date|born|birth_?day|created|updated|[_ ](at|on)$|^(dob|day|when)$"
)
_MANY_ROWS = 20
_MOST_CLASSES = 50
_MOST_COMPARED = 30
_LONGEST_SCALE = 11  # Ratings from 0 to 10.


@dataclass(frozen=True)
class Clues:
    """What the file showed about some columns, beyond their values."""

    unnamed: Collection[str] = ()
    codes: Collection[str] = ()  #: Padded with zeros.
    declared: Mapping[str, Role] = field(default_factory=dict)


def is_id_name(name: str, is_whole: bool) -> bool:
    return bool(_ID_NAME.search(name) or (is_whole and _COUNTER_NAME.fullmatch(name)))


def is_label_name(name: str) -> bool:
    return bool(_LABEL_NAME.fullmatch(name)) and not _AMOUNT_NAME.search(name)


def with_guessed_roles(table: Table, clues: Clues) -> Table:
    guesser = _RoleGuesser(table, clues)
    guesser.ids()
    guesser.dates_and_gaps()
    guesser.label()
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
        offer = _("Use it as a feature") if column.is_number else _("Ignore it")
        text = why.format(column=column.name)
        self.remarks.append(Remark(text, offer, roles=reverse, routine=not column.is_number))

    def ids(self) -> None:
        for column in self.undecided:
            is_first = column is self.table.columns[0] and len(self.roles) > 1
            is_named = bool(_ID_NAME.search(column.name)) or self._is_named_counter(column)
            if is_named and column.name not in self.clues.unnamed:
                self._assign(column, "id", _("“{column}” is taken as an ID, by its name."))
            elif is_named or (is_first and self._names_the_rows(column)):
                why = _("“{column}” numbers or names the rows, so it is an ID.")
                self._assign(column, "id", why)
                if column.name not in self.clues.unnamed:
                    self.from_shape.add(column.name)
            elif column.name in self.clues.codes and self._features > 1:
                self._assign(column, "id", _("“{column}” is padded with zeros, so it is an ID."))

    def _is_named_counter(self, column: Column) -> bool:
        if not (column.is_number and _COUNTER_NAME.fullmatch(column.name) and self._features > 1):
            return False
        is_sure = self.table.rows > _MANY_ROWS or _counts_rows(column)
        return is_sure and _are_whole(column) and _distinct(column) == self.table.rows

    def _names_the_rows(self, column: Column) -> bool:
        is_unnamed, rows = column.name in self.clues.unnamed, self.table.rows
        if is_unnamed and self.table.columns[1].name not in self.clues.unnamed:  # R and pandas.
            is_alone = column.is_number and self._features == 1
            has_no_name = len(self.clues.unnamed) < len(self.roles) - 1 or len(self.roles) == 2
            can_name = not column.is_number or _are_whole(column) or self._features >= 3
            if has_no_name and can_name and (not is_alone or _counts_rows(column)):
                return _distinct(column) == rows
        if _counts_rows(column):
            can_spare = self._can_spare_a_feature or (
                is_unnamed and self._features >= 3 and rows > 2
            )
            return can_spare and not self._is_among_its_kind(column, _are_same_ranks)
        if not (is_unnamed and self._can_spare_a_feature and _are_whole(column)):
            return False
        # Serial numbers: nearly all different, never round, and far larger than the measurements.
        others = [each.values[:1000] for each in self.table.columns[1:] if each.is_number]
        size = max(1000, *(np.abs(np.nan_to_num(each)).max() for each in others))
        is_large = np.median(column.values) >= 100 * size and np.mean(column.values % 10 == 0) < 0.3
        return bool(is_large) and _distinct(column) > 0.8 * rows

    def dates_and_gaps(self) -> None:
        empty = []
        for column in self.undecided:
            if column.is_number and column.is_missing.all():
                empty.append(column.name)
            elif _holds_dates(column) and (self._features > 1 or not column.is_number):
                self._assign(column, "ignored", _("“{column}” holds dates, so it is ignored."))
                if not column.is_number:
                    self.remarks[-1] = Remark(self.remarks[-1].text, routine=True)
        self._ignore(empty, _("Ignored for having no values: {columns}."))
        numbers = [each for each in self.undecided if each.is_number]
        half = self.table.rows / 2
        sparse = [each for each in numbers if np.count_nonzero(each.is_missing) > half]
        if len(numbers) - len(sparse) >= 2:
            for column in sparse:
                self._assign(column, "ignored", _("“{column}” is mostly empty, so it is ignored."))

    def label(self) -> None:
        if self._has_label:
            return
        named = [each for each in self.undecided if is_label_name(each.name)]
        found = [each for each in named if self._fits_its_name(each)]
        found = [each for each in found if _distinct(each) <= _MOST_CLASSES] or found
        texts = [each for each in self.undecided if not each.is_number]
        found = found or list(filter(_has_classes, texts))
        if not found and self._can_spare_a_feature:
            has_row_names = self.table.columns[0].name in self.decided & set(self.clues.unnamed)
            ends = (self.table.columns[has_row_names], self.table.columns[-1])
            found = [c for c in ends if c.name not in self.decided and _has_classes(c)]
            found = [each for each in found if not self._is_among_its_kind(each, _share_a_scale)]
            found.sort(key=lambda each: -_distinct(each))
            self.from_shape.update(each.name for each in found[-1:])
        if found:
            self._assign(found[-1], "label", _("“{column}” is taken as the label."))

    def _is_among_its_kind(self, end: Column, are_alike: Callable[[Column, Column], bool]) -> bool:
        """Whether a first or last column is like the feature beside it, or a third of them all."""
        others = [each for each in self.undecided if each.is_number and each is not end]
        nearest = others[::-1] if end is self.table.columns[-1] else others
        alike = [are_alike(end, each) for each in nearest[:_MOST_COMPARED]]
        return any(alike) and (alike[0] or sum(alike) * 3 >= len(alike))

    def _fits_its_name(self, column: Column) -> bool:
        if not column.is_number:
            return 1 <= _distinct(column) <= max(_MOST_CLASSES, 0.75 * self.table.rows)
        if self._features < 2 or not _are_whole(column, gaps=True):
            return False
        if (distinct := _distinct(column)) > _MOST_CLASSES:
            return bool(_CLASS_NAME.fullmatch(column.name)) and distinct <= 0.75 * self.table.rows
        return distinct <= max(self.table.rows / 2, 2)

    def texts(self) -> None:
        names = [each.name for each in self.undecided if not each.is_number]
        self._ignore(names, _("Ignored as text: {columns}."))

    def _ignore(self, names: list[str], text: str) -> None:
        self.roles |= dict.fromkeys(names, "ignored")
        self.decided.update(names)
        if names:
            self.remarks.append(Remark(text.format(columns=listed(names, 6)), routine=True))


def _distinct(column: Column) -> int:
    if column.is_number:
        return len(np.unique(column.values[~column.is_missing]))
    return len(column.classes.names)


def _are_whole(column: Column, gaps: bool = False) -> bool:
    if not column.is_number or (column.is_missing.any() and not gaps):
        return False
    return not any((part % 1 > 0).any() for part in (column.values[:100], column.values))


def _counts_rows(column: Column) -> bool:
    if not column.is_number or column.values[0] not in (0, 1):
        return False
    counted = np.arange(len(column.values)) + column.values[0]
    is_same = column.values == counted
    return bool((is_same | column.is_missing).all() and is_same.mean() >= 0.8)


def _are_same_ranks(counter: Column, other: Column) -> bool:
    is_in_range = other.values.max() == counter.values[-1]
    return bool(is_in_range) and np.array_equal(np.sort(other.values), counter.values)


def _share_a_scale(column: Column, other: Column) -> bool:
    """Whether both could be answers on one rating scale. Some ratings may never have been given."""
    own, scale = (set(c.values[:1000][~c.is_missing[:1000]].tolist()) for c in (column, other))
    if not own or not 2 <= len(scale) <= _LONGEST_SCALE or any(value % 1 for value in scale):
        return False
    fewer, more = sorted((own, scale), key=len)
    has_no_holes = max(fewer) - min(fewer) == len(fewer) - 1
    is_part = fewer <= more and has_no_holes and (len(fewer) > 2 or max(fewer) == max(more))
    return is_part or len(own & scale) * 2 > len(own | scale)


def _has_classes(column: Column) -> bool:
    if column.is_number:
        is_few = len(np.unique(column.values[:1000])) <= 11
        return is_few and _are_whole(column, gaps=True) and 2 <= _distinct(column) <= 10
    if len(set(column.values[:1000].tolist())) > _MOST_CLASSES + 1:
        return False
    rows = int((~column.is_missing).sum())
    return 2 <= _distinct(column) <= min(rows - 1, max(rows / 2, 5), _MOST_CLASSES)


def _holds_dates(column: Column) -> bool:
    if not column.is_number:
        some = [text for text in column.values[:200].tolist() if text is not None]
        return sum(map(is_date, some)) > 0.8 * len(some)
    if _DATE_NAME.fullmatch(column.name):
        return True
    days = column.values[:1000]
    if days[0] < 10_000:
        return False
    # A spreadsheet's count of days since 1900, or seconds since 1970.
    is_serial = ((days > 10_000) & (days < 60_000)) | ((days > 5e8) & (days < 3e9))
    if _TIME_NAME.search(column.name) and (is_serial | np.isnan(days)).all():
        return True
    year, month, day = days // 10_000, days // 100 % 100, days % 100  # As in 20240131.
    is_day = (
        (year >= 1900) & (year <= 2100) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    )
    return bool((is_day & (days % 1 == 0)).all())
