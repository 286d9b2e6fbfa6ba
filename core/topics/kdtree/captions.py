"""For each kind of step of the kd-tree, its caption and the Step button that leads to it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...text.captions import Caption
from ...text.language import _
from .build_captions import BuildWords
from .edit_captions import EditWords
from .search_captions import SearchWords
from .steps import Kind, Step

if TYPE_CHECKING:
    from .story import KDTree

_NEXT: dict[Kind, str] = {
    "split": _("Step: split a cell"),
    "level": _("Step: split a level"),
    "grow": _("Step: insert"),
    "query": _("Step: start the search"),
    "descend": _("Step: descend"),
    "compare": _("Step: compare"),
    "shrink": _("Step: shrink the circle"),
    "back": _("Step: back up"),
    "cross": _("Step: cross or prune"),
    "prune": _("Step: cross or prune"),
    "batch": _("Step: search on"),
    "found": _("Step: finish"),
    "walk": _("Step: descend"),
    "target": _("Step: descend"),
    "attach": _("Step: add the leaf"),
    "seek": _("Step: seek a replacement"),
    "scan": _("Step: seek a replacement"),
    "replace": _("Step: replace"),
    "detach": _("Step: remove the leaf"),
}
STRIDES: dict[Kind, str] = {
    "shrink": _("Step: on to a new best"),
    "cross": _("Step: on to a decision"),
    "prune": _("Step: on to a decision"),
    "found": _("Step: finish the search"),
    "target": _("Step: down to the point"),
    "replace": _("Step: on to a replacement"),
}


def next_action(step: Step) -> str:
    return _NEXT[step.coming or "found"]


def caption(story: "KDTree", step: Step) -> Caption:
    build, search, edit = BuildWords(story, step), SearchWords(story, step), EditWords(story, step)
    words: dict[Kind, Callable[[], Caption]] = {
        "start": build.start,
        "split": build.split,
        "level": build.level,
        "grow": build.grow,
        "query": search.query,
        "descend": search.descend,
        "compare": search.compare,
        "shrink": search.shrink,
        "back": search.back,
        "cross": search.cross,
        "prune": search.prune,
        "batch": search.batch,
        "found": search.found,
        "walk": edit.walk,
        "attach": edit.attach,
        "target": edit.target,
        "seek": edit.seek,
        "scan": edit.seek,
        "replace": edit.replace,
        "detach": edit.detach,
    }
    return words[step.kind]()
