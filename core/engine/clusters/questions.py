"""What the questions about centroids, colors and the means of Gaussians have in common."""

from typing import Any

import numpy as np

from ...numerics import Floats
from ...text import ChoiceQuestion, PositionQuestion, place, significant
from ..tables import ShownPlane

_NEAR = 0.04  # Of the data's span.
_LEAST_MOVE = 0.025  # A shorter move ends under the center's own handle.


class Moves:
    """How the centers move in one step, projected onto the shown plane."""

    def __init__(self, shown: ShownPlane, before: Floats, after: Floats) -> None:
        self._shown, self.before, self.after = shown, shown.project(before), shown.project(after)
        self.lengths: Floats = np.linalg.norm(self.after - self.before, axis=1)
        self.farthest = int(self.lengths.argmax())
        self.are_slight = bool(self.lengths.max() <= _LEAST_MOVE * shown.span)

    def where_to(self, prompt: str, reason: str) -> PositionQuestion:
        """About the center that moves farthest. Unless it stays, staying is a wrong guess."""
        j = self.farthest
        return PositionQuestion(
            prompt=prompt.format(number=j + 1),
            reason=reason,
            about=place(self.before[j]),
            answer=place(self.after[j]),
            tolerance=min(click_tolerance(self._shown), 0.6 * float(self.lengths[j]) or np.inf),
        )


def which_center(
    winner: int,
    values: Floats,
    name: str,
    reason: str,
    places: Floats | None = None,
    largest_wins: bool = False,
    **fields: Any,
) -> ChoiceQuestion:
    """A choice among the winner and the next best centers, by a value such as their distance.

    `name` takes a {number}, and `reason` the {winner}, its value {won} and the next best, {lost}.
    """
    ranked = np.argsort(-values if largest_wins else values, kind="stable").tolist()
    second = next(j for j in ranked if j != winner)
    won, lost = significant(values[winner], 3), significant(values[second], 3)
    reason = reason.format(winner=winner + 1, won=won, lost=lost)
    where = None if places is None else places.__getitem__
    return ChoiceQuestion.among(
        winner, ranked, lambda j: name.format(number=j + 1), where, reason=reason, **fields
    )


def click_tolerance(shown: ShownPlane) -> float:
    """How close to a place a click counts as on it."""
    return _NEAR * shown.span or 1.0
