"""Checking what a user's code has yielded, and copying it into plain values."""

import inspect
import numbers
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from ..engine import Status, marks
from ..engine.generators.step import Step
from ..text import ResultTable
from .messages import Fault, Shape, labels_of

_LARGEST = 1e150
_DEEPEST = 20


def sendable(step: Any, points: Any, shapes: Mapping[str, Shape]) -> Step:
    """`shapes` has those of the results that mlsteps knows. Marks of `points` go without them."""
    if not isinstance(step, Step):
        raise Fault("no Step", words={"type": type(step).__name__})
    if not isinstance(step.title, str):
        raise Fault("title")
    for name in _misused(step):
        raise Fault("reserved", words={"name": name})
    sent = Step(str(step.title), *(_mark(each, points) for each in step.marks), text=str(step.text))
    sent.status = step.status
    if (table := step.table) is not None:
        sent.table = ResultTable(str(table.title), _plain(table.header), _plain(table.rows))
    for name, given in step.results.items():
        value = _called(name, given) if callable(given) else given
        sent.results[name] = _shaped(name, value, shapes[name]) if name in shapes else _plain(value)
        if _has_nan(sent.results[name]):
            raise Fault("nan", words={"name": name})
    return sent


def _misused(step: Step) -> list[str]:
    """The keywords of `Step` whose values cannot be used, and would be lost without a word."""
    fits = {
        "data": step.data is None,
        "arithmetic": step.arithmetic is None,
        "predict": step.predict is None,
        "settings": not step.settings,
        "line": isinstance(step.line, int | None),
        "table": isinstance(step.table, ResultTable | None),
        "status": str(step.status) in get_args(Status),
    }
    return [name for name, is_fit in fits.items() if not is_fit]


def _called(name: str, function: Callable[..., Any]) -> Any:
    try:
        inspect.signature(function).bind()
    except (TypeError, ValueError):
        raise Fault("not a result", words={"name": name}) from None
    return function()


def _mark(mark: Any, points: Any) -> marks.Mark:
    width = points.shape[1] if isinstance(points, np.ndarray) else 2
    match mark:
        case marks.DataPoints(own, labels, names):
            own = own if own is points else _shaped("points", own, Shape((None, width)))
            if labels is not None:
                labels = _shaped("labels", labels, labels_of(len(own)))
            drawn = points[:0] if own is points else own
            return marks.DataPoints(drawn, labels, [str(name) for name in names])
        case marks.DataCentroids(own):
            return marks.DataCentroids(_shaped("centroids", own, Shape((None, width))))
        case marks.Mark() if type(mark).__module__.startswith(marks.__name__):
            if any(map(callable, vars(mark).values())):
                raise Fault("function", words={"name": type(mark).__name__})
            return replace(mark, **{name: _plain(value) for name, value in vars(mark).items()})
    raise Fault("no mark")


def _shaped(name: str, value: Any, shape: Shape) -> Any:
    words = {"name": name, "wanted": str(shape.lengths).replace("None", "…")}
    if value is None or (isinstance(value, np.ndarray) and not value.ndim and value.item() is None):
        raise Fault("none", words=words)
    try:
        array = np.asarray(np.real_if_close(value, tol=1e6))
        array = array.astype(float, casting="unsafe" if array.dtype == object else "same_kind")
    except (TypeError, ValueError):
        raise Fault("not numbers", words=words) from None
    if array.size == 1 and not shape.lengths:
        array = array.reshape(())
    lengths = zip(array.shape, shape.lengths, strict=False)
    if array.ndim != len(shape.lengths) or any(its not in (None, own) for own, its in lengths):
        raise Fault("shape", words=words | {"found": str(array.shape)})
    if not (np.abs(array) < _LARGEST).all():
        raise Fault("nan" if np.isnan(array).any() else "infinite", words=words)
    if (among := shape.among) is not None:
        # Labels begin at −1. They come with every step, and most fit in a byte.
        stop = int(array.max(initial=0)) + 2 if among.start < 0 else among.stop
        smallest = np.min_scalar_type(-min(stop, among.stop))
        whole = array.clip(among[0], among[-1]).astype(smallest)
        if len(wrong := array[whole != array]):
            words |= {"value": f"{wrong[0]:g}", "last": str(among[-1])}
            raise Fault("position", words=words)
        array = whole
    return array if array.ndim else array.item()


def _plain(value: Any, depth: int = 0) -> Any:
    """An object of one of the user's classes becomes its text."""
    match value:
        case None | bool():
            return value
        case _ if depth > _DEEPEST:
            return "…"
        case np.ndarray() | np.generic():
            array = np.array(value)
            is_plain = array.ndim and array.dtype.kind in "biufU"
            return array if is_plain else _plain(array.tolist(), depth + 1)
        case numbers.Integral():
            return int(value) if abs(int(value)) < 2**63 else "…"
        case numbers.Real():
            return float(value)
        case Mapping():
            return {str(key): _plain(item, depth + 1) for key, item in value.items()}
        case marks.Faded() | marks.Mix() | marks.Marker():
            return value
        case list() | tuple() | set() | range():
            return [_plain(item, depth + 1) for item in value]
    return str(value)


def _has_nan(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_has_nan, value))
    return isinstance(value, float | np.ndarray) and bool(np.any(value != value))
