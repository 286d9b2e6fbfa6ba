"""What a column's values say about its role."""

import numpy as np

from .cells import is_date
from .column import Column
from .column_names import DATE_NAME, TIME_NAME

MOST_CLASSES = 50
_LONGEST_SCALE = 11  # Ratings from 0 to 10.
_LONGEST_NAME = 60
_MOST_WORDS = 4


def count_distinct(column: Column) -> int:
    if column.is_number:
        return len(np.unique(column.values[~column.is_missing]))
    return len(column.classes.names)


def are_whole(column: Column, gaps: bool = False) -> bool:
    if not column.is_number or (column.is_missing.any() and not gaps):
        return False
    return not any((part % 1 > 0).any() for part in (column.values[:100], column.values))


def counts_rows(column: Column) -> bool:
    if not column.is_number or column.values[0] not in (0, 1):
        return False
    counted = np.arange(len(column.values)) + column.values[0]
    is_same = column.values == counted
    return bool((is_same | column.is_missing).all() and is_same.mean() >= 0.8)


def are_same_ranks(counter: Column, other: Column) -> bool:
    is_in_range = other.values.max() == counter.values[-1]
    return bool(is_in_range) and np.array_equal(np.sort(other.values), counter.values)


def share_a_scale(column: Column, other: Column) -> bool:
    """Whether both could be answers on one rating scale. Some ratings may never have been given."""
    own, scale = (set(c.values[:1000][~c.is_missing[:1000]].tolist()) for c in (column, other))
    if not own or not 2 <= len(scale) <= _LONGEST_SCALE or any(value % 1 for value in scale):
        return False
    fewer, more = sorted((own, scale), key=len)
    has_no_holes = max(fewer) - min(fewer) == len(fewer) - 1
    is_part = fewer <= more and has_no_holes and (len(fewer) > 2 or max(fewer) == max(more))
    return is_part or len(own & scale) * 2 > len(own | scale)


def has_classes(column: Column) -> bool:
    if column.is_number:
        is_few = len(np.unique(column.values[:1000])) <= 11
        return is_few and are_whole(column, gaps=True) and 2 <= count_distinct(column) <= 10
    if len(set(column.values[:1000].tolist())) > MOST_CLASSES + 1:
        return False
    rows = int((~column.is_missing).sum())
    return 2 <= count_distinct(column) <= min(rows - 1, max(rows / 2, 5), MOST_CLASSES)


def holds_dates(column: Column) -> bool:
    if not column.is_number:
        some = [text for text in column.values[:200].tolist() if text is not None]
        return sum(map(is_date, some)) > 0.8 * len(some)
    if DATE_NAME.fullmatch(column.name):
        return True
    days = column.values[:1000]
    if days[0] < 10_000:
        return False
    # A spreadsheet's count of days since 1900, or seconds since 1970.
    is_serial = ((days > 10_000) & (days < 60_000)) | ((days > 5e8) & (days < 3e9))
    if TIME_NAME.search(column.name) and (is_serial | np.isnan(days)).all():
        return True
    year, month, day = days // 10_000, days // 100 % 100, days % 100  # As in 20240131.
    is_day = (
        (year >= 1900) & (year <= 2100) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    )
    return bool((is_day & (days % 1 == 0)).all())


def holds_names(column: Column) -> bool:
    """Short texts that never repeat, and that are not amounts such as “12 kg”."""
    some = [text for text in column.values[:1000].tolist() if text is not None]
    if len(set(some)) < max(len(some), 2):
        return False
    is_short = sum(map(len, some)) <= _LONGEST_NAME * len(some)
    has_few_words = sum(len(text.split()) for text in some) <= _MOST_WORDS * len(some)
    are_words = sum(text[:1].isalpha() for text in some) * 2 > len(some)
    if not (is_short and has_few_words and are_words):
        return False
    names = list(filter(None, column.values.tolist()))
    return len(set(names)) == len(names) >= 0.8 * len(column.values)
