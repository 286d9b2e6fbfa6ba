"""What the views of a race need: the height grid, and each optimizer's path and marker."""

from functools import cache

import numpy as np

from ...engine import marks
from ...numerics import Floats
from .race_story import RaceFrame
from .trajectories import Trajectory, trajectories

_PREVIEW_MOVES = 600  # A preview computes this many at once, and the rest when the drag pauses.
_COLORS = {"gd": 1, "momentum": 0, "nesterov": 3, "adagrad": 2, "rmsprop": 4, "adam": 6}


def picture(frame: RaceFrame) -> marks.Picture:
    prepare_race(frame)
    return marks.Picture()


def prepare_race(frame: RaceFrame) -> None:
    """Compute, off the UI thread, what the surface and its map will ask for."""
    if frame.live:
        frame.run.reach(_PREVIEW_MOVES // len(frame.story.names))
    else:
        frame.story.height_grid(frame.look).prepare()
    trajectories(frame.run, frame.index)


@cache
def optimizer_marker(name: str) -> marks.Marker:
    """An optimizer looks the same in every race."""
    return marks.Marker(_COLORS[name], marks.marker(list(_COLORS).index(name)).shape)


def followed_color(frame: RaceFrame) -> marks.Color:
    return optimizer_marker(frame.story.names[frame.story.followed(frame.look)]).color


def paths_so_far(frame: RaceFrame) -> list[Floats]:
    """Each optimizer's positions. An animation passes through the steps between two frames."""
    start = (frame.before or frame).index
    number = start + (frame.index - start) * frame.progress
    return [_until(each, number) for each in trajectories(frame.run, max(start, frame.index))]


def _until(trajectory: Trajectory, number: float) -> Floats:
    """The positions up to a step that may be fractional."""
    numbers, positions = trajectory.numbers, trajectory.positions
    if number >= numbers[-1]:
        return positions
    after = int(numbers.searchsorted(number, side="right"))
    share = (number - numbers[after - 1]) / (numbers[after] - numbers[after - 1])
    last = positions[after - 1] + share * (positions[after] - positions[after - 1])
    return np.vstack([positions[:after], last])
