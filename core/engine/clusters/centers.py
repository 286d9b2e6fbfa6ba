"""Placing the k centers by hand, which works alike for centroids and for the means of Gaussians."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...data.table import Table
from ...text.errors import InputError
from ...text.language import _

MOST_CLUSTERS = 100
SettingsT = TypeVar("SettingsT", bound=Any)


class CenterEdit(NamedTuple):
    """What an action does to a list of centers: it takes one out, puts one down, or both."""

    taken: int | None
    put_down: list[tuple[float, ...]]  #: One or none, in the file's units.

    def applied(self, old: Sequence[Any], new: Iterable[Any]) -> list[Any]:
        """`old` has something for each center, and `new` the same for what is put down."""
        at = len(old) if self.taken is None else self.taken
        if self.taken is not None and at >= len(old):
            raise InputError(_("There is no cluster {number}.").format(number=at + 1))
        after = [*old[:at], *new, *old[at + 1 :]]
        if not after:
            raise InputError(_("The last cluster cannot be removed."))
        if len(after) > max(MOST_CLUSTERS, len(old)):
            raise InputError(_("The limit is {most} clusters.").format(most=MOST_CLUSTERS))
        return after

    def start(self, given: Sequence[Any] | None, shown: Sequence[Any]) -> list[Any]:
        """The start after the action. Centers that were `given` keep their exact digits."""
        given = given or ()
        return self.applied([*given, *shown[len(given) :]], self.put_down)


def k_to_suit(table: Table, usual: int) -> dict[str, Any]:
    """Starting settings for a tiny table, which may have too few distinct rows for the usual k."""
    if not table.names("feature") or table.rows > 1000:
        return {}
    rows = np.column_stack([table.column(name).values for name in table.names("feature")])
    distinct = len(np.unique(rows[~np.isnan(rows).any(axis=1)], axis=0))
    return {"k": distinct} if 0 < distinct < usual else {}


def with_start(old: SettingsT, new: SettingsT, changes: Mapping[str, Any], name: str) -> SettingsT:
    """`new`, made consistent with the centers in its setting `name`.

    Centers imply k and a start by hand. Another start or other columns drop them.
    """
    centers = getattr(new, name)
    if centers is None:
        return new
    if name in changes:
        new = replace(new, k=new.k if "k" in changes else len(centers), init="manual")
        new.check()
        return new
    if new.init == "manual" and new.columns == old.columns:
        return replace(new, **{name: centers[: new.k]})
    init = type(new).init if new.init == "manual" else new.init
    return replace(new, init=init, **{name: None})
