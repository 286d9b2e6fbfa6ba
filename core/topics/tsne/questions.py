"""What the class is asked to predict."""

import numpy as np

from ...data import Classes
from ...numerics import Floats
from ...text import _, count, percent, significant
from ...text.questions import ChoiceQuestion, NumberQuestion, PositionQuestion, Question, place
from .algorithm import Step
from .story import TSNE, TSNEFrame

_CLEAR_CHANGE = 1.1
_VISIBLE_MOVE = 0.25  # In half widths of the map.
_FAR = 2 * _VISIBLE_MOVE  # From the middle of its class.
_MARGIN = 1.1
_FAIR_SHARE = 2 / 3  # Of its move. A guess that is off by more is wrong.
_CANDIDATES = 200


def question(frame: TSNEFrame) -> Question | None:
    story, step, key = frame.story, frame.step, frame.run.next_key(frame.index)
    if key is None:
        return None
    later: Step = frame.run.steps[key]
    if story.settings.ends_exaggeration(step.iteration):
        return _after_the_exaggeration(story, step, later, key)
    return _where_it_goes(story, step, later, key) or _how_many_kept(story, step, later, key)


def _after_the_exaggeration(story: TSNE, step: Step, later: Step, key: int) -> Question:
    before, after = (2 * story.map_at(each).unit for each in (step, later))
    reason = _("The attraction is now weaker. The map’s width changes from {before} to {after}.")
    return ChoiceQuestion(
        prompt=_("Early exaggeration ends now. What will the map do?"),
        reason=reason.format(before=significant(before, 2), after=significant(after, 2)),
        options=[_("shrink"), _("keep its size"), _("grow")],
        answer=int(np.searchsorted([1 / _CLEAR_CHANGE, _CLEAR_CHANGE], after / before)),
        reveals=key,
    )


def _where_it_goes(story: TSNE, step: Step, later: Step, key: int) -> Question | None:
    """About a point that is far from its class and about to join it, if there is one."""
    classes, now, then = story.features.classes, story.map_at(step).xy, story.map_at(later).xy
    if classes is None:
        return None
    means_now, means_then = (_class_means(xy, classes) for xy in (now, then))
    moves, distances, misses, left = (
        np.linalg.norm(offsets, axis=1)
        for offsets in (then - now, now - means_now, then - means_now, then - means_then)
    )
    # Its class moves too, and pointing at where the class is now must count as right.
    tolerances = np.maximum(misses * _MARGIN, _VISIBLE_MOVE)
    joins = (distances > _FAR) & (left < _VISIBLE_MOVE) & (tolerances < _FAIR_SHARE * moves)
    outliers = np.flatnonzero(joins & (classes.codes >= 0))
    for position in outliers[np.argsort(misses[outliers], kind="stable")][:_CANDIDATES].tolist():
        own = classes.codes[position]
        if (classes.codes[story.true_neighbors(position)] == own).all():
            prompt = _(
                "All neighbors of the marked point have the class “{name}”. Where will it go?"
            )
            return PositionQuestion(
                prompt=prompt.format(name=classes.names[own]),
                reason=_("Only its neighbors in the data attract it, so it moves toward them."),
                about=place(now[position]),
                answer=place(then[position]),
                tolerance=float(tolerances[position]),
                reveals=key,
            )
    return None


def _class_means(xy: Floats, classes: Classes) -> Floats:
    """For each point, the middle of its class."""
    codes = classes.codes.astype(int) + 1  # Rows with no class have −1.
    sums = np.column_stack([np.bincount(codes, values) for values in xy.T])
    return np.asarray(sums[codes] / np.bincount(codes)[codes, None])


def _how_many_kept(story: TSNE, step: Step, later: Step, key: int) -> Question:
    prompt = _(
        "The map keeps {share} of the nearest neighbors. "
        "What percentage will it keep at iteration {number}?"
    )
    reason = _("The map then keeps {share} of the nearest neighbors, and PCA keeps {pca}.")
    return NumberQuestion(
        prompt=prompt.format(share=percent(story.kept(step)), number=count(later.iteration)),
        reason=reason.format(share=percent(story.kept(later)), pca=percent(story.kept(None))),
        answer=round(100 * story.kept(later)),
        tolerance=3,
        reveals=key,
    )
