"""What the class is asked to predict in PCA."""

import numpy as np

from ...engine.tables import sign_question
from ...numerics import tidy
from ...text import _, ngettext
from ...text.numbers import coordinate, count, decimals_for, number, percent, point, significant
from ...text.questions import (
    ChoiceQuestion,
    DirectionQuestion,
    NumberQuestion,
    PositionQuestion,
    Question,
    place,
)
from .component_marks import semi_axes
from .geometry import angle_of, largest_weights
from .layouts import PointLayout, PointLayouts
from .steps import Phase, Step
from .story import PCA, PCAFrame


def question(frame: PCAFrame) -> Question | None:
    story = frame.story
    if story.matrix:
        return _about_matrix(story, frame.step)
    step, layouts = frame.step, story.layouts(frame.look)
    layout = layouts.at(step.phase)
    match step.phase:
        case Phase.DATA if len(story.columns) > 2:  # The heat map already shows their means.
            return _after_centering(story, layouts.columns[0])
        case Phase.DATA:
            return _mean(story, layouts.columns[0])
        case Phase.CENTER if len(layouts.columns) > 1:
            first, second = layouts.columns[:2]
            covariance = float(story.covariance_of((first, second))[0, 1])
            return sign_question(story.columns[first], story.columns[second], covariance)
        case Phase.COVARIANCE if len(story.columns) == 2:
            return _direction(story)
        case Phase.COVARIANCE if len(story.columns) > 2:
            return _heaviest_column(story)
        case Phase.COMPONENT if step.found < len(story.fit.components):
            return _share_of(story, step.found)
        case Phase.COMPONENT if layouts.is_whole and layouts.axes == 2:
            return _where_it_lands(story, layout, layouts.at(Phase.ROTATE))
        case Phase.ROTATE if layouts.axes == 2 and layouts.at(Phase.DROP).projected is not None:
            return _where_it_drops(story, layouts.at(Phase.DROP))  # The axes tell what is lost.
        case Phase.ROTATE:
            return _share_lost(story)
        case Phase.DROP:
            return _reconstructed_value(story, layouts)
    return None


def _about_matrix(story: PCA, step: Step) -> Question | None:
    if not step.found:
        return _direction(story) if len(story.columns) == 2 else _heaviest_column(story)
    return _share_of(story, step.found) if step.found < len(story.columns) else None


def _mean(story: PCA, column: int) -> Question:
    """It asks for a number and not a position, since the next picture has other coordinates."""
    mean, values = float(story.mean[column]), story.features.points[:, column]
    return NumberQuestion(
        prompt=_("What is the mean of “{column}”?").format(column=story.columns[column]),
        reason=_("The mean of the points is {mean}.").format(mean=story.mean_text),
        answer=mean,
        tolerance=0.05 * float(np.ptp(values) * story.features.scale[column]),
    )


def _after_centering(story: PCA, column: int) -> Question:
    """It asks for the figure that the next step changes, since the others are in view."""
    name, spread = story.columns[column], float(story.spreads[column])
    if not story.settings.standardize:
        return NumberQuestion(
            prompt=_("What will the mean of “{column}” be after the next step?").format(
                column=name
            ),
            reason=_("Subtracting the mean makes the mean 0, and does not change the variance."),
            answer=0,
            tolerance=0.01 * spread,
        )
    return NumberQuestion(
        prompt=_("What will the variance of “{column}” be after the next step?").format(
            column=name
        ),
        reason=_("After standardizing, every column that varies has the variance 1."),
        answer=float(spread > 0),
        tolerance=0.03,
    )


def _reconstructed_value(story: PCA, layouts: PointLayouts) -> Question:
    """About the point that the reconstruction misses the most."""
    last, column = layouts.at(Phase.RECONSTRUCT), layouts.columns[0]
    assert last.projected is not None
    values, reconstructed = last.points[:, 0], last.projected[:, 0]
    position, spread = int(np.abs(values - reconstructed).argmax()), story.spreads[column]
    prompt = _("“{column}” of point {name} is {value}. What will it be after reconstruction?")
    reason = _("It is the mean, {mean}, plus what the kept components add to this column.")
    return NumberQuestion(
        prompt=prompt.format(
            name=story.features.name_of(position),
            value=coordinate(values[position], spread),
            column=story.columns[column],
        ),
        reason=reason.format(mean=coordinate(story.mean[column], spread)),
        about=place(layouts.at(Phase.DROP).points[position]) if layouts.axes == 2 else None,
        answer=float(reconstructed[position]),
        tolerance=0.25 * float(spread),
    )


def _direction(story: PCA) -> Question | None:
    fit = story.spectrum
    if np.isclose(fit.ratios[0], fit.ratios[1]):
        return None  # Every direction is right.
    reason = _("It is the long axis of the ellipse, at {angle}°. It explains {share}.")
    return DirectionQuestion(
        prompt=_("Which direction does the first eigenvector have?"),
        reason=reason.format(
            angle=number(round(angle_of(fit.components[0])), 0), share=percent(fit.ratios[0], 1)
        ),
        about=(0, 0),
        answer=place(semi_axes(fit)[0]),
        is_line=True,
    )


def _heaviest_column(story: PCA) -> Question | None:
    loadings = story.spectrum.components[0]
    winner, *others = largest_weights(loadings, len(loadings))
    others = [at for at in others if not np.isclose(abs(loadings[at]), abs(loadings[winner]))]
    if not others:
        return None  # All weigh the same.
    reason = _("Its loading is {loading}, and none is larger.")
    return ChoiceQuestion.among(
        winner,
        reversed(others),
        lambda at: story.columns[at],
        prompt=_("Which of these columns will have the largest loading in component 1?"),
        reason=reason.format(loading=number(loadings[winner])),
    )


def _share_of(story: PCA, at: int) -> Question:
    fit = story.spectrum
    return NumberQuestion(
        prompt=_("What percentage of the variance will component {number} explain?").format(
            number=at + 1
        ),
        reason=_("Its eigenvalue is {variance}, and the total variance is {total}.").format(
            variance=significant(fit.variances[at], 3), total=significant(fit.variances.sum(), 3)
        ),
        answer=100 * float(fit.ratios[at]),
        tolerance=max(20 * float(fit.ratios[at]), 0.5),
    )


def _where_it_lands(story: PCA, before: PointLayout, after: PointLayout) -> Question:
    position = int(np.abs(after.points[:, 0]).argmax())
    reason = _("Its scores are {scores}. They are its coordinates along the components.")
    return PositionQuestion(
        prompt=_("Where will the point in the blue ring, {name}, be after the rotation?").format(
            name=story.features.name_of(position)
        ),
        reason=reason.format(scores=point(tidy(after.points[position]))),
        about=place(before.points[position]),
        answer=place(after.points[position]),
        tolerance=0.05 * float(np.ptp(after.points[:, 0])),
    )


def _where_it_drops(story: PCA, after: PointLayout) -> Question:
    assert after.projected is not None
    position = int(np.abs(after.points - after.projected).sum(axis=1).argmax())
    reason = _("A dropped score becomes 0, so the point moves from {before} to {after}.")
    before, dropped = after.points[position], after.projected[position]
    decimals = decimals_for(float(np.abs(after.points).max()))
    return PositionQuestion(
        prompt=ngettext(
            "Where will the point in the blue ring, {name}, be if {keep} component is kept?",
            "Where will the point in the blue ring, {name}, be if {keep} components are kept?",
            story.keep,
        ).format(name=story.features.name_of(position), keep=count(story.keep)),
        reason=reason.format(
            before=point(tidy(before), decimals),
            after=point(tidy(dropped, np.abs(before).max()), decimals),
        ),
        about=place(before),
        answer=place(dropped),
        tolerance=0.05 * float(np.ptp(after.corners, axis=0).max()),
    )


def _share_lost(story: PCA) -> Question:
    fit = story.fit
    return NumberQuestion(
        prompt=_("What percentage of the variance will be lost?"),
        reason=_(
            "The dropped eigenvalues add up to {error}. The total variance is {total}."
        ).format(
            error=significant(fit.error(story.keep), 3), total=significant(fit.variances.sum(), 3)
        ),
        answer=100 * (1 - fit.share(story.keep)),
        tolerance=3,
    )
