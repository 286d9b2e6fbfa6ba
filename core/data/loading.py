"""A table from whatever a user has: a path, a DataFrame or an array."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import InputError
from ..language import _
from .roles import with_guessed_roles
from .table import Column, Table, feature_name, table_of

if TYPE_CHECKING:
    import pandas as pd


def load_table(source: Any, roles: dict[str, Any] | None = None) -> Table:
    """`roles` maps column names to the roles that they get in place of the guessed ones."""
    if isinstance(source, Table):
        return source
    if isinstance(source, str | os.PathLike):
        from .delimited import read_delimited

        path = Path(source).expanduser()
        return _from_frame(read_delimited(path), path.name, roles or {})
    if hasattr(source, "dtypes") and hasattr(source, "columns"):
        return _from_frame(source, _("DataFrame"), roles or {})
    return _from_array(source)


def _from_array(source: Any) -> Table:
    try:
        points = np.array(source, dtype=float)
    except (TypeError, ValueError):
        points = np.empty(0)
    if points.ndim not in (1, 2) or not points.size:
        raise InputError(_("The data must be a path, a DataFrame or rows of numbers."))
    return table_of(np.where(np.isfinite(points), points, np.nan), name=_("Array"))


def _from_frame(frame: "pd.DataFrame", name: str, roles: dict[str, Any]) -> Table:
    if frame.empty:
        raise InputError(_("“{name}” has no rows of data.").format(name=name))
    given = [str(each).strip() for each in frame.columns]
    columns = [_column(frame.iloc[:, at], title) for at, title in enumerate(_distinct(given))]
    return with_guessed_roles(Table(name, tuple(columns)), unnamed_first=not given[0], given=roles)


def _column(series: "pd.Series[Any]", name: str) -> Column:
    if series.dtype.kind in "iuf":
        numbers = series.to_numpy(dtype=float, na_value=np.nan)
        return Column(name, np.where(np.isfinite(numbers), numbers, np.nan))
    texts: Iterable[str | None] = (
        None if missing else str(cell).strip() or None
        for cell, missing in zip(series, series.isna(), strict=True)
    )
    return Column(name, np.array(list(texts), dtype=object), "ignored")


def _distinct(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for position, given in enumerate(names):
        name = given or feature_name(position)
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct
