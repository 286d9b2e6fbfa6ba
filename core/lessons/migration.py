"""Bringing the JSON document of an older lesson up to the current format."""

from typing import Any

import numpy as np

Document = dict[str, Any]


def from_version_1(document: Document) -> None:
    """Write down what version 1 left to rules that have changed since.

    It stored every setting by name, so the start and the scaling are there already.
    """
    for data in document["data"]:
        if "columns" in data:
            data["kind"] = "points"
    for entry in document["entries"]:
        for scene in entry["scenes"]:
            if scene["topic"] == "regression":
                _choose_columns(scene["settings"], document["data"][scene["data"]]["columns"])


def _choose_columns(settings: Document, columns: list[Document]) -> None:
    """The target was the last column of numbers, and the other features predicted it."""
    numbers = [each for each in columns if isinstance(each["values"], np.ndarray)]
    if settings["target"] is None:
        usable = [
            each["name"]
            for each in numbers
            if each["role"] in ("feature", "label") and np.isfinite(each["values"]).any()
        ]
        others = [name for name in usable if name not in (settings["columns"] or ())]
        settings["target"] = (others or usable)[-1]
    if settings["columns"] is None:
        features = (each["name"] for each in numbers if each["role"] == "feature")
        settings["columns"] = [name for name in features if name != settings["target"]]


MIGRATIONS = {1: from_version_1}  #: Under each old version, the way to the next one.
