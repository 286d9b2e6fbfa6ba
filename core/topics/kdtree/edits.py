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


def scene_after(frame: KDTreeFrame, scene: Scene, action: Action) -> Scene:
    """Do `action` once the frame's task has ended, and go to its first step."""
    return scene.at(_end_of_task(frame.run, frame.index)).with_edit(action)


def scene_searching(
    frame: KDTreeFrame, scene: Scene, query: Sequence[float], k: int, to_end: bool
) -> Scene:
    """Search the frame's tree. The new search takes the place of one that was there.

    In the tree as it was built, the query is a setting. After edits it is one more edit, so that
    the inserts and deletes stay.
    """
    start = _start_of_task(frame.run, frame.index)
    is_search = frame.step.task.name == "search"
    last = start - 1 if is_search else _end_of_task(frame.run, frame.index)
    if any(edit.step < last for edit in scene.edits):
        scene = scene.at(last).with_edit(Find(tuple(query), k))
    else:
        scene = replace(scene.with_settings(query=query, k=k), edits=(), step=last + 1)
    return scene.at(END) if to_end else scene


def keeping_edits(frame: KDTreeFrame, scene: Scene, change: Callable[[Scene], Scene]) -> Scene:
    """Apply a change from the panel, which must not undo inserts and deletes."""
    shown, task = scene.settings, frame.step.task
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
        return replace(changed, edits=scene.edits) if is_only_k else _redone(frame, changed)
    if wanted.query == shown.query and task.name == "build" and not scene.edits:
        return changed
    return scene_searching(frame, scene, wanted.query, wanted.k, frame.step.kind == "found")


def _redone(frame: KDTreeFrame, scene: Scene) -> Scene:
    """The frame's edits, done again under other settings. Other columns drop them."""
    actions = [edit.action for edit in frame.scene.edits if not isinstance(edit.action, Find)]
    if not actions or (run := Run(scene)).story.columns != frame.story.columns:
        return scene
    if frame.step.task.name == "search" and run.story.settings.query:
        actions.append(Find(run.story.settings.query, run.story.settings.k))
    for action in actions:
        run = run.edited(run.reach(), action)
    return run.scene.at(END)


def typed_action(frame: KDTreeFrame, text: str) -> Action:
    """Insert a typed point, or in Delete mode delete the point that is nearest to it."""
    place = Insert(parse_numbers(text))
    if frame.look.mode == "insert":
        return place
    check_point(place.at, frame.story.features)
    nearest = Search(frame.step.task.after, place.at, 1, by_cell=True).finish()[0]
    return Delete(frame.story.row_of(nearest.number))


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


def apply_action(frame: KDTreeFrame, action: Action, scene: Scene) -> Scene:
    return scene_after(frame, scene, action).with_look(row=None)


def select_row(frame: KDTreeFrame, row: int | None, scene: Scene) -> Scene:
    """After a click on the point or the node of a row, or on none."""
    if row is not None and frame.look.mode == "delete":
        return apply_action(frame, Delete(row), scene)
    return scene.with_look(row=None if row == frame.look.row else row)


def click(frame: KDTreeFrame, scene: Scene, pointer: Pointer) -> Scene:
    if frame.look.mode == "insert":
        return apply_action(frame, Insert(_in_space(frame, pointer.at)), scene)
    is_on_point = pointer.row is not None and not marks.is_dense(frame.story.drawing(frame).xy)
    if frame.look.mode == "delete" or (is_on_point and pointer.key != QUERY):
        return select_row(frame, pointer.row, scene)
    query = frame.step.task.query or () if pointer.key == QUERY else _in_space(frame, pointer.at)
    return scene_searching(frame, scene, query, frame.step.task.k, to_end=False).with_look(row=None)


def drag_query(frame: KDTreeFrame, scene: Scene, drag: Drag) -> Scene:
    query = _in_space(frame, drag.at)
    return scene_searching(frame, scene, query, frame.step.task.k, to_end=True).with_look(row=None)


def _in_space(frame: KDTreeFrame, place: Floats) -> tuple[float, ...]:
    """A place on the plane, with the query's hidden coordinates, or else the mean's."""
    point = list(frame.step.task.query or frame.story.features.mean.tolist())
    for axis, value in zip(frame.story.shown(frame.look).columns, place.tolist(), strict=False):
        point[axis] = value
    return tuple(point)
