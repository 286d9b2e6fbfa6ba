"""What a user can do in the middle of a run, for `run.edited`. docs/python.md lists the fields."""

from .topics.kdtree.actions import Delete, Find, Insert, Rebuild
from .topics.kmeans.edits import AddCentroid, MoveCentroid, RemoveCentroid
from .topics.mixture.edits import AddGaussian, MoveMean, RemoveGaussian

__all__ = [
    "AddCentroid", "AddGaussian", "Delete", "Find", "Insert", "MoveCentroid", "MoveMean", "Rebuild",
    "RemoveCentroid", "RemoveGaussian",
]  # fmt: skip
