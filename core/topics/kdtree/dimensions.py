"""How many points a search visits as the dimension grows."""

import numpy as np

from ...numerics import Floats, checkpoint, seeded
from .algorithm import build
from .search import Search
from .splitting import Rule

POINTS, QUERIES = 1000, 10
DIMENSIONS = (1, 2, 3, 4, 6, 8, 10, 12, 14, 16, 20)


def visits_by_dimension(k: int, rule: Rule, by_cell: bool) -> Floats:
    """For each of `DIMENSIONS`, the mean over random queries among uniform points in a cube."""
    random, means = seeded(0), []
    for position, dimension in enumerate(DIMENSIONS):
        tree = build(np.asfortranarray(random.uniform(size=(POINTS, dimension))), rule)
        visits = []
        for query in random.uniform(size=(QUERIES, dimension)).tolist():
            checkpoint(position / len(DIMENSIONS))
            search = Search(tree, query, k, by_cell)
            search.finish()
            visits.append(search.visited)
        means.append(np.mean(visits))
    return np.array(means)
