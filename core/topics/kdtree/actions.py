"""What a user can do to a built kd-tree."""

from ...engine import REQUIRED, Integer, Parameters, Vector, setting
from .settings import MOST_NEIGHBORS


class Insert(Parameters):
    at: tuple[float, ...] = setting(REQUIRED, Vector())


class Delete(Parameters):
    row: int = setting(REQUIRED, Integer(0, 2**53))  #: Inserted points follow the table's rows.


class Rebuild(Parameters):
    pass


class Find(Parameters):
    """A search in a tree that has been edited."""

    query: tuple[float, ...] = setting(REQUIRED, Vector())
    k: int = setting(1, Integer(1, MOST_NEIGHBORS))


Action = Insert | Delete | Rebuild | Find
