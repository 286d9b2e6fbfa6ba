"""Classifying a query by the vote of its k nearest neighbors."""

from dataclasses import dataclass

import numpy as np

from ...data import Classes
from ...numerics import Floats, Integers
from ...numerics.distances import Neighbor, rounded


@dataclass(frozen=True, eq=False)
class Vote:
    neighbors: tuple[Neighbor, ...]  #: Nearest first.
    classes: Integers  #: (k,) Of each neighbor.
    weights: Floats  #: (k,)
    totals: Floats  #: For each class.
    winner: int

    @property
    def tied(self) -> list[int]:
        """The classes with the highest total: the winner, and any that it beat by a tie."""
        return np.flatnonzero(rounded(self.totals) == rounded(self.totals.max())).tolist()


def classify(neighbors: tuple[Neighbor, ...], classes: Classes, weighted: bool) -> Vote:
    voters, count = classes.codes[[each.number for each in neighbors]], len(classes.names)
    weights = weights_of(np.array([each.distance for each in neighbors]), weighted)
    winner = majority(voters[None], weights[None], count).item()
    totals = np.bincount(voters, weights, count).astype(float)
    return Vote(neighbors, voters, weights, totals, winner)


def weights_of(distances: Floats, weighted: bool) -> Floats:
    return 1 / (1 + distances**2) if weighted else np.ones_like(distances)


def majority(classes: Integers, weights: Floats, count: int) -> Integers:
    """(m,) The class with the most votes, for m queries that have (m, k) neighbors, nearest first.

    Of tied classes, the one with the nearest neighbor wins.
    """
    queries = np.arange(len(classes))
    cells = queries[:, None] * count + classes
    totals = np.bincount(cells.ravel(), weights.ravel(), len(classes) * count).astype(float)
    # Each neighbor has the total of its class, and `argmax` takes the first of the highest.
    return np.asarray(classes[queries, rounded(totals[cells]).argmax(axis=1)])
