"""What a user can do to a built kd-tree."""

from dataclasses import dataclass

from ..kinds import Integer, Vector
from ..settings import REQUIRED, Declared, setting
from .kdtree_settings import MOST_NEIGHBORS


@dataclass(frozen=True)
class Insert(Declared):
    at: tuple[float, ...] = setting(REQUIRED, Vector())


@dataclass(frozen=True)
class Delete(Declared):
    row: int = setting(REQUIRED, Integer(0, 2**53))  #: Inserted points follow the table's rows.


@dataclass(frozen=True)
class Rebuild(Declared):
    pass


@dataclass(frozen=True)
class Find(Declared):
    """A search in a tree that has been edited."""

    query: tuple[float, ...] = setting(REQUIRED, Vector())
    k: int = setting(1, Integer(1, MOST_NEIGHBORS))


Action = Insert | Delete | Rebuild | Find
