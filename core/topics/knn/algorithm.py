"""Classifying a query by the vote of its k nearest neighbors."""

from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Floats, Integers
from ...numerics.distances import Neighbor, rounded
from ..kdtree.search import Search

_BUCKET = 256  # Points that NumPy measures about as fast as Python measures a few.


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


def classify(search: Search, classes: Integers, count: int, weighted: bool) -> Vote:
    """`classes` has each point's, which is below `count`."""
    search.finish(_BUCKET)
    voters = classes[[each.number for each in search.best]]
    weights = weights_of(np.array([each.distance for each in search.best]), weighted)
    winner = winners_by_k(voters[None], weights[None], count)[-1].item()
    totals = np.bincount(voters, weights, count).astype(float)
    return Vote(search.best, voters, weights, totals, winner)


def weights_of(distances: Floats, weighted: bool) -> Floats:
    return 1 / (1 + distances**2) if weighted else np.ones_like(distances)


def winners_by_k(voters: Integers, weights: Floats, count: int) -> Integers:
    """(k, m) Who leads after each vote, for m queries whose (m, k) neighbors vote nearest first.

    Of tied classes, the one with the nearest neighbor wins.
    """
    queries, k = voters.shape
    starts = np.arange(queries) * count  # Each query has `count` entries in the next two arrays.
    totals, first_vote = np.zeros(queries * count), np.full(queries * count, k)
    leader, winners = starts + voters[:, 0], np.empty((k, queries), dtype=np.uint8)
    for turn in range(k):
        voted = starts + voters[:, turn]
        totals[voted] += weights[:, turn]
        first_vote[voted] = np.minimum(first_vote[voted], turn)
        lead = rounded(totals[voted]) - rounded(totals[leader])
        overtakes = (lead > 0) | ((lead == 0) & (first_vote[voted] < first_vote[leader]))
        leader = np.where(overtakes, voted, leader)
        winners[turn] = leader - starts
    return winners
