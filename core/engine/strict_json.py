"""Turning results into what strict JSON can hold."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

_PLAIN = (int, str, bool, type(None))


class PlainList(list[Any]):
    """Its items are plain already, so a long one need not be searched."""


def plain(value: Any) -> Any:
    """`value` as dicts, lists and Python scalars, with None for NaN and infinity."""
    if type(value) is float:
        return value if math.isfinite(value) else None
    if isinstance(value, PlainList):
        return list(value)
    if isinstance(value, dict):
        return {
            str(key): item if type(item) in _PLAIN else plain(item) for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [item if type(item) in _PLAIN else plain(item) for item in value]
    if isinstance(value, np.ndarray):
        if value.dtype.kind in "iub" or (value.dtype.kind == "f" and np.isfinite(value).all()):
            return value.tolist()
        return plain(value.tolist())
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return plain(float(value))
    return plain(dict(value)) if isinstance(value, Mapping) else value
