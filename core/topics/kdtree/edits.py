"""From a gesture on the kd-tree to the next scene."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...engine import END, Run, Scene, marks
from ...engine.marks.gestures import Drag, Pointer
from ...numerics import Floats
from ...text import parse_numbers
from .actions import Action, Delete, Find, Insert
from .query import check_point
from .query_marks import QUERY
from .search import Search
from .settings import Settings
from .steps import Step
from .story import KDTreeFrame


def scene_after(seen: KDTreeFrame, scene: Scene, action: Action) -> Scene:
    """Do `action` once the task that was `seen` has ended, and go to its first step."""
    return scene.at(_end_of_task(seen.run, seen.index)).with_edit(action)


def scene_searching(
    seen: KDTreeFrame, scene: Scene, query: Sequence[float], k: int, to_end: bool
) -> Scene:
    """Search the tree that was `seen`. The new search takes the place of one that was there.

    In the tree as it was built, the query is a setting. After edits it is one more edit, so that
    the inserts and deletes stay.
    """
    start = _start_of_task(seen.run, seen.index)
    is_search = seen.step.task.name == "search"
    last = start - 1 if is_search else _end_of_task(seen.run, seen.index)
    if any(edit.step < last for edit in scene.edits):
        scene = scene.at(last).with_edit(Find(tuple(query), k))
    else:
        scene = replace(scene.with_settings(query=query, k=k), edits=(), step=last + 1)
    return scene.at(END) if to_end else scene


def keeping_edits(seen: KDTreeFrame, scene: Scene, change: Callable[[Scene], Scene]) -> Scene:
    """Apply a change from the panel, which must not undo inserts and deletes."""
    shown, task = scene.settings, seen.step.task
    assert isinstance(shown, Settings)
    if scene.edits:
        shown = shown.changed(query=task.query, k=task.k)
    changed = change(replace(scene, settings=shown))
    wanted = changed.settings
    assert isinstance(wanted, Settings)
    if wanted == shown:
        return replace(changed, settings=scene.settings)
    if wanted.query is None or replace(wanted, query=shown.query, k=shown.k) != shown:
        is_only_k = replace(wanted, k=shown.k) == shown and not shown.query
        return replace(changed, edits=scene.edits) if is_only_k else _redone(seen, changed)
    if wanted.query == shown.query and task.name == "build" and not scene.edits:
        return changed
    return scene_searching(seen, scene, wanted.query, wanted.k, seen.step.kind == "found")


def _redone(seen: KDTreeFrame, scene: Scene) -> Scene:
    """The edits that were `seen`, done again under other settings. Other columns drop them."""
    actions = [edit.action for edit in seen.scene.edits if not isinstance(edit.action, Find)]
    if not actions or (run := Run(scene)).story.columns != seen.story.columns:
        return scene
    if seen.step.task.name == "search" and run.story.settings.query:
        actions.append(Find(run.story.settings.query, run.story.settings.k))
    for action in actions:
        run = run.edited(run.reach(), action)
    return run.scene.at(END)


def typed_action(seen: KDTreeFrame, text: str) -> Action:
    """Insert a typed point, or in Delete mode delete the point that is nearest to it."""
    place = Insert(parse_numbers(text))
    if seen.look.mode == "insert":
        return place
    check_point(place.at, seen.story.features)
    nearest = Search(seen.step.task.after, place.at, 1, by_cell=True).finish()[0]
    return Delete(seen.story.row_of(nearest.number))


def _start_of_task(run: Run, index: int) -> int:
    task = run.steps[index].task
    while index and run.steps[index - 1].task is task:
        index -= 1
    return index


def _end_of_task(run: Run, index: int) -> int:
    step: Step = run.steps[index]
    while run.reach(index + 1) > index and run.steps[index + 1].task is step.task:
        index += 1
    return index


def acting(seen: KDTreeFrame, action: Action, scene: Scene) -> Scene:
    return scene_after(seen, scene, action).with_look(row=None)


def choosing(seen: KDTreeFrame, row: int | None, scene: Scene) -> Scene:
    """After a click on the point or the node of a row, or on none."""
    if row is not None and seen.look.mode == "delete":
        return acting(seen, Delete(row), scene)
    return scene.with_look(row=None if row == seen.look.row else row)


def click(seen: KDTreeFrame, scene: Scene, pointer: Pointer) -> Scene:
    if seen.look.mode == "insert":
        return acting(seen, Insert(_in_space(seen, pointer.at)), scene)
    is_on_point = pointer.row is not None and not marks.is_dense(seen.story.drawing(seen).xy)
    if seen.look.mode == "delete" or (is_on_point and pointer.key != QUERY):
        return choosing(seen, pointer.row, scene)
    query = seen.step.task.query or () if pointer.key == QUERY else _in_space(seen, pointer.at)
    return scene_searching(seen, scene, query, seen.step.task.k, to_end=False).with_look(row=None)


def drag_query(seen: KDTreeFrame, scene: Scene, drag: Drag) -> Scene:
    query = _in_space(seen, drag.at)
    return scene_searching(seen, scene, query, seen.step.task.k, to_end=True).with_look(row=None)


def _in_space(seen: KDTreeFrame, place: Floats) -> tuple[float, ...]:
    """A place on the plane, with the query's unseen coordinates, or else the mean's."""
    point = list(seen.step.task.query or seen.story.features.mean.tolist())
    for axis, value in zip(seen.story.shown(seen.look).columns, place.tolist(), strict=False):
        point[axis] = value
    return tuple(point)
