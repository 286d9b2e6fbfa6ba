"""What the questions about centroids, colors and the means of Gaussians have in common."""

from typing import NamedTuple

import numpy as np

from ...numerics import Floats
from ...text import PositionQuestion, place, significant
from ..tables import ShownPlane

_MOST_OPTIONS = 4
_NEAR = 0.04  # Of the data's span.
_LEAST_MOVE = 0.025  # A shorter move ends under the center's own handle.


def click_tolerance(shown: ShownPlane) -> float:
    """How close to a place a click counts as on it."""
    return _NEAR * _span(shown) or 1.0


def _span(shown: ShownPlane) -> float:
    return float(np.ptp(shown.corners, axis=0).max())


class Moves:
    """How the centers move in one step, projected onto the shown plane."""

    def __init__(self, shown: ShownPlane, before: Floats, after: Floats) -> None:
        self._shown, self.before, self.after = shown, shown.project(before), shown.project(after)
        self.lengths: Floats = np.linalg.norm(self.after - self.before, axis=1)
        self.farthest = int(self.lengths.argmax())
        self.are_slight = bool(self.lengths.max() <= _LEAST_MOVE * _span(shown))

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


class Ranking(NamedTuple):
    """The center that is the right answer, and the next best ones as wrong options."""

    winner: int
    runners_up: list[int]

    @classmethod
    def won_by(cls, winner: int, distances: Floats) -> "Ranking":
        others = [j for j in np.argsort(distances, kind="stable").tolist() if j != winner]
        return cls(winner, others[: _MOST_OPTIONS - 1])

    @property
    def options(self) -> list[int]:
        return sorted([self.winner, *self.runners_up])

    @property
    def answer(self) -> int:
        return self.options.index(self.winner)

    def explain(self, text: str, values: Floats) -> str:
        """`text` with the numbers and the values of the winner and the runner-up."""
        first, second = self.winner, self.runners_up[0]
        won, lost = significant(values[first], 3), significant(values[second], 3)
        return text.format(winner=first + 1, won=won, second=second + 1, lost=lost)
