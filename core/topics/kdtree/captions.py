"""For each kind of step of the kd-tree, its caption and the Step button that leads to it."""

from collections.abc import Callable, Sequence

from ...data import listed
from ...engine.tables import hidden_columns_note
from ...text import Caption, Note, _, count
from .build_captions import BuildCaptions
from .cells import ALL_DRAWN
from .edit_captions import EditCaptions
from .search_captions import SearchCaptions
from .settings import KDTreeLook
from .steps import Kind, Step
from .story import KDTree, KDTreeFrame

_NEXT: dict[Kind, str] = {
    "split": _("Step: split a cell"),
    "level": _("Step: split a level"),
    "grow": _("Step: insert"),
    "query": _("Step: start the search"),
    "descend": _("Step: descend"),
    "compare": _("Step: compare"),
    "shrink": _("Step: keep the point"),
    "back": _("Step: back up"),
    "cross": _("Step: cross or prune"),
    "prune": _("Step: cross or prune"),
    "batch": _("Step: go on searching"),
    "found": _("Step: finish"),
    "walk": _("Step: descend"),
    "target": _("Step: descend"),
    "attach": _("Step: add the leaf"),
    "seek": _("Step: find a replacement"),
    "scan": _("Step: find a replacement"),
    "replace": _("Step: replace"),
    "detach": _("Step: remove the leaf"),
}
_STRIDES: dict[Kind, str] = {
    "shrink": _("Step: to a nearer point"),
    "cross": _("Step: to the next decision"),
    "prune": _("Step: to the next decision"),
    "found": _("Step: finish the search"),
    "target": _("Step: down to the point"),
    "replace": _("Step: to the replacement"),
}


def caption(frame: KDTreeFrame) -> Caption:
    story, step = frame.story, frame.step
    headline = story.depth_text(step)
    if step.task.name == "search":
        text = _("{visited} of {size} visited")
        headline = text.format(visited=count(step.visited), size=count(step.tree.size))
    return step_caption(story, step)._replace(
        headline=headline,
        button=_NEXT[step.coming or "found"],
        stride_button=lambda key: _STRIDES.get(key.kind, ""),
        notes=_notes(story, frame.look),
    )


def step_caption(story: KDTree, step: Step) -> Caption:
    """The title and the text, from the writer's method that is named after the step's kind."""
    writer = {"build": BuildCaptions, "search": SearchCaptions}.get(step.task.name, EditCaptions)
    write: Callable[[], Caption] = getattr(writer(story, step), step.kind)
    return write()


def _notes(story: KDTree, look: KDTreeLook) -> Sequence[Note]:
    notes, names = [], story.features.table.names("feature")
    axes = story.shown(look).columns
    shown = [story.columns[axis] for axis in axes]
    if hidden := [name for name in story.columns if name not in shown]:
        text = _("The picture leaves out {hidden}, so some splits have no line.")
        query = story.settings.query and [story.settings.query[axis] for axis in axes]
        notes.append(hidden_columns_note(text.format(hidden=listed(hidden, 3)), shown, query=query))
    elif story.settings.columns is None and len(names) > len(shown):
        text = _("The tree uses only the first two features.")
        notes.append(Note(text, _("Use all"), {"columns": names}))
    if story.tree.size > ALL_DRAWN:
        notes.append(Note(_("Only the first levels of lines are drawn. Zoom in for more.")))
    return notes
