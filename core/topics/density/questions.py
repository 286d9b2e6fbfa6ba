"""What the class is asked to predict."""

import numpy as np

from ...engine.tables import ShownPlane
from ...text import ChoiceQuestion, NumberQuestion, Question, _, count, counted, pgettext, place
from .algorithm import NOISE
from .steps import Cores, End, Grow, Start, Step
from .story import Density, DensityFrame


def question(frame: DensityFrame) -> Question:
    """The picture shows the circled point's number of neighbors, so no question asks for it."""
    story, step, following, outcome = frame.story, frame.step, frame.following, frame.story.outcome
    shown, circled = story.planes(frame.look)[0], story.circled(frame)
    if isinstance(step, Start):
        return _is_it_core(story, shown, circled)
    is_counted = isinstance(step, Grow) and outcome.newest(step).tolist() == [circled]
    if isinstance(step, Grow) and step.wave < step.last and not is_counted:
        assert isinstance(following, Grow)
        joining = len(outcome.newest(following))
        prompt = _("How many points will join cluster {number} in the next step?")
        return NumberQuestion(
            prompt=prompt.format(number=step.cluster + 1),
            reason=_("They are neighbors of its core points, and had no cluster yet."),
            answer=joining,
            tolerance=0.25 * joining,
        )
    last = sum(1 for _step in story.steps()) - 1
    if isinstance(following, End):
        noise = story.counts(following).noise
        return NumberQuestion(
            prompt=_("How many points are noise?"),
            reason=_("They are the points that no cluster has reached."),
            answer=noise,
            tolerance=0.15 * noise,
        )
    about_point = None if isinstance(step, Cores) else _border_or_noise(story, shown, step, last)
    return about_point or NumberQuestion(
        prompt=_("How many clusters will there be in the end?"),
        reason=_("Core points that are neighbors belong to the same cluster."),
        reveals=last,
        answer=len(outcome.sizes),
        tolerance=0.15 * len(outcome.sizes),
    )


def _is_it_core(story: Density, shown: ShownPlane, circled: int) -> Question:
    """About a point that is close to the limit between core and not core."""
    distances = story.k_distances()[:2000]
    clearness = np.abs(distances.clip(max=2 * story.radius) / story.radius - 1.1)
    clearness[circled : circled + 1] = np.inf
    position = int(clearness.argmin())
    prompt = _("With MinPts = {least}, is the point in the blue ring a core point?")
    neighbors = len(story.neighbors(position))
    reason = counted(
        "It has {count} point within ε, including itself.",
        "It has {count} points within ε, including itself.",
        neighbors,
    )
    return ChoiceQuestion(
        prompt=prompt.format(least=count(story.settings.min_points)),
        reason=reason,
        about=place(shown.xy[position]),
        options=[_("a core point"), _("not a core point")],
        answer=int(not story.outcome.is_core[position]),
    )


def _border_or_noise(story: Density, shown: ShownPlane, step: Step, last: int) -> Question | None:
    outcome = story.outcome
    waiting = np.flatnonzero(~outcome.is_core & ~outcome.joined(step))
    if not len(waiting):
        return None
    position = waiting[len(waiting) // 2]
    is_noise = bool(outcome.labels[position] == NOISE)
    reason = _("None of its neighbors is a core point.")
    if not is_noise:
        reason = _("It is not a core point, but one of its neighbors is a core point.")
    return ChoiceQuestion(
        prompt=_("What will the point in the blue ring become?"),
        reason=reason,
        about=place(shown.xy[position]),
        reveals=last,
        options=[_("a border point"), pgettext("points in no cluster", "noise")],
        answer=int(is_noise),
    )
