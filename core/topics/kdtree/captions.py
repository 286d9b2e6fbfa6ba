"""For each kind of step of the kd-tree, its caption and the Step button that leads to it."""

from collections.abc import Callable, Mapping, Sequence

from ...engine.tables import hidden_columns_note
from ...text import N_, Caption, Note, Translated, _, count, listed
from .build_captions import BuildCaptions
from .cells import ALL_DRAWN
from .edit_captions import EditCaptions
from .search_captions import SearchCaptions
from .settings import KDTreeLook
from .steps import Kind, Step
from .story import KDTree, KDTreeFrame

_NEXT: Mapping[Kind, str] = Translated(
    {
        "split": N_("Step: split a cell"),
        "level": N_("Step: split a level"),
        "grow": N_("Step: insert"),
        "query": N_("Step: start the search"),
        "descend": N_("Step: descend"),
        "compare": N_("Step: compare"),
        "shrink": N_("Step: keep the point"),
        "back": N_("Step: back up"),
        "cross": N_("Step: cross or prune"),
        "prune": N_("Step: cross or prune"),
        "batch": N_("Step: go on searching"),
        "found": N_("Step: finish"),
        "walk": N_("Step: descend"),
        "target": N_("Step: descend"),
        "attach": N_("Step: add the leaf"),
        "seek": N_("Step: find a replacement"),
        "scan": N_("Step: find a replacement"),
        "replace": N_("Step: replace"),
        "detach": N_("Step: remove the leaf"),
    }
)
_STRIDES: Mapping[Kind, str] = Translated(
    {
        "shrink": N_("Step: to a nearer point"),
        "cross": N_("Step: to the next decision"),
        "prune": N_("Step: to the next decision"),
        "found": N_("Step: finish the search"),
        "target": N_("Step: down to the point"),
        "replace": N_("Step: to the replacement"),
    }
)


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
