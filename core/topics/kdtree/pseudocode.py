"""algorithm.py, search.py and editing.py in words."""

from ...text import _, indented
from .story import KDTreeFrame

_SEARCH = {
    "query": 1,
    "descend": 1,
    "back": 2,
    "compare": 2,
    "batch": 2,
    "shrink": 3,
    "cross": 4,
    "prune": 5,
    "found": 6,
}
_DELETE = {"walk": 8, "target": 8, "seek": 9, "scan": 9, "replace": 9, "detach": 10}


def pseudocode() -> list[str]:
    return [
        _("build: split each cell at its median point"),
        _("search: descend on the query’s side"),
        *indented(
            _("back up, and measure the distance d"),
            _("if d < r: keep the point, and shrink r"),
            _("if the far side is within r: search it"),
            _("else: prune the far side"),
            _("return the k nearest points"),
        ),
        _("insert: descend, and add a leaf"),
        _("delete: descend to the node"),
        *indented(
            _("while not a leaf: move a replacement up"),
            _("remove the leaf"),
        ),
    ]


def line(frame: KDTreeFrame) -> int:
    step = frame.step
    if step.task.name == "search":
        return _SEARCH[step.kind]
    if step.task.name == "delete":
        return _DELETE[step.kind]
    is_inserting = step.task.name == "insert" or step.task.before.root is None
    return 7 if is_inserting else 0
