"""A sentence or two for each step of PCA."""

import numpy as np

from ...engine.tables import constant_notes
from ...numerics import NOISE, tidy
from ...text import Caption, _, count, ngettext, number, percent, point, significant
from .geometry import angle_of, largest_weights
from .steps import Phase, Step
from .story import PCA, PCAFrame

_CLOSE = 0.9  # Variances within this ratio leave the direction between them to chance.
_BUTTONS = {
    Phase.DATA: _("Step: subtract the mean"),
    Phase.CENTER: _("Step: covariance"),
    Phase.COVARIANCE: _("Step: first component"),
    Phase.COMPONENT: _("Step: next component"),
    Phase.ROTATE: _("Step: drop components"),
}


def caption(frame: PCAFrame) -> Caption:
    story, step = frame.story, frame.step
    text = _("Constant, and so without any variance: {names}.")
    constant = constant_notes(story.features, story.fit.column_variances, text)
    return _sentence(story, step)._replace(
        headline=_headline(story, step),
        button=_button(story, step),
        stride_button=lambda key: _("Step: to component {number}").format(number=count(key.found)),
        notes=story.features.scale_notes() + constant,
    )


def _button(story: PCA, step: Step) -> str:
    if step.phase == Phase.DATA and story.settings.standardize:
        return _("Step: standardize")
    if step == Step(Phase.COMPONENT, len(story.fit.components)):
        return _("Step: rotate")
    return _BUTTONS.get(step.phase, _("Step: reconstruct"))


def _headline(story: PCA, step: Step) -> str:
    if not step.found:
        return ""
    if step.phase == Phase.COMPONENT:
        return _("PC{number} holds {share}").format(
            number=step.found, share=percent(story.fit.ratios[step.found - 1], 1)
        )
    return _("keeps {share}").format(share=percent(story.fit.share(story.keep), 1))


def _sentence(story: PCA, step: Step) -> Caption:
    match step.phase:
        case Phase.DATA:
            rows, columns = len(story.fit.centered), len(story.columns)
            text = ngettext(
                "{rows} points in {count} column, which is already the only direction there is.",
                "{rows} points in {count} columns. Along which direction do they vary the most?",
                columns,
            )
            return Caption(_("The data"), text.format(rows=count(rows), count=count(columns)))
        case Phase.CENTER:
            return _center(story)
        case Phase.COVARIANCE:
            return Caption(_("Covariance"), _covariance(story))
        case Phase.COMPONENT:
            title = _("Component {number}").format(number=step.found)
            return Caption(title, _component(story, step.found - 1))
        case Phase.ROTATE:
            text = _(
                "The components become the axes. The new coordinates, or scores, are uncorrelated."
            )
            return Caption(_("Rotate"), text)
        case Phase.DROP:
            return Caption(_("Drop"), _drop(story))
        case Phase.RECONSTRUCT:
            return Caption(_("Reconstruct"), _reconstruct(story))


def _center(story: PCA) -> Caption:
    mean = story.mean_text
    if story.settings.standardize:
        text = _(
            "The mean {mean} is subtracted, and each column is divided by its standard deviation."
        )
        return Caption(_("Standardize"), text.format(mean=mean))
    text = _("The mean {mean} is subtracted, so the cloud keeps its shape and sits on the origin.")
    return Caption(_("Center"), text.format(mean=mean))


def _covariance(story: PCA) -> str:
    columns, total = len(story.columns), significant(story.fit.variances.sum())
    if columns == 1:
        return _("With one column, the matrix is only its variance, {total}.").format(total=total)
    if columns > 2:
        text = _(
            "The {count} × {count} matrix shapes the ellipse. "
            "The variances on its diagonal add up to {total}."
        )
        return text.format(count=count(columns), total=total)
    (first, both), (_same, second) = story.covariance
    if both == 0:
        text = _(
            "The variances are {first} and {second}. "
            "The covariance is 0, so the ellipse is not tilted."
        )
    else:
        text = _(
            "The variances are {first} and {second}, and the covariance is {both}. "
            "The ellipse draws this matrix."
        )
    return text.format(
        first=significant(first, 3), second=significant(second, 3), both=significant(both, 3)
    )


def _component(story: PCA, at: int) -> str:
    fit, names = story.fit, story.columns
    variances, direction = fit.variances, tidy(fit.components[at])
    if variances[at] == 0:
        return _("No variance is left: the earlier components hold all of it.")
    if len(names) > 3 and at == 0:
        text = _("The most variance, {variance} or {share}, lies along a mix led by “{column}”.")
    elif len(names) > 3:
        text = _(
            "At right angles to those before it, a mix led by “{column}” holds {share}, "
            "which makes {total} so far."
        )
    elif at == 0 and len(names) == 2:
        text = _(
            "The variance peaks at {angle}°, along {direction}: {variance}, or {share} of all."
        )
    elif at == 0:
        text = _("The variance peaks along {direction}: {variance}, or {share} of all.")
    elif at == len(names) - 1:
        text = _("One direction is left at right angles, {direction}. It holds the other {share}.")
    else:
        text = _(
            "At right angles to the first, the most is along {direction}: {variance}, or {share}."
        )
    text = text.format(
        variance=significant(variances[at], 3),
        share=percent(fit.ratios[at], 1),
        total=percent(fit.share(at + 1), 1),
        column=names[largest_weights(direction, 1)[0]],
        direction=point(direction[:3].round(2)),
        angle=number(round(angle_of(direction), 1), 1) if len(names) == 2 else "",
    )
    if at == 0 and len(variances) > 1 and variances[1] >= _CLOSE * variances[0]:
        return _("{sentence} Other directions do about as well.").format(sentence=text)
    return text


def _drop(story: PCA) -> str:
    fit, keep = story.fit, story.keep
    if keep == len(fit.components):
        return _("Every component is kept, so nothing is dropped.")
    text = ngettext(
        "Only the first component is kept. It holds {share} of the variance, and {lost} is lost.",
        "The first {keep} components are kept. "
        "They hold {share} of the variance, and {lost} is lost.",
        keep,
    )
    share = fit.share(keep)
    return text.format(keep=count(keep), share=percent(share, 1), lost=percent(1 - share, 1))


def _reconstruct(story: PCA) -> str:
    fit, keep = story.fit, story.keep
    smallest = fit.column_variances[fit.column_variances > 0].min()
    is_lost_in_rounding = smallest <= NOISE * len(story.columns) * fit.variances[0]
    if not np.any(fit.variances[keep:]) and is_lost_in_rounding:
        text = _(
            "Beside “{column}”, smaller columns are lost in rounding. Standardize to keep them."
        )
        return text.format(column=story.columns[int(fit.column_variances.argmax())])
    if not np.any(fit.variances[keep:]):
        return _(
            "Back in the original units, every point is restored exactly: no variance was dropped."
        )
    if story.settings.standardize:
        text = ngettext(
            "Each point is rebuilt from {keep} score. "
            "In standardized units, the mean squared error is {error}.",
            "Each point is rebuilt from {keep} scores. "
            "In standardized units, the mean squared error is {error}.",
            keep,
        )
    else:
        text = ngettext(
            "Each point is rebuilt from {keep} score. "
            "The mean squared error is the dropped variance, {error}.",
            "Each point is rebuilt from {keep} scores. "
            "The mean squared error is the dropped variance, {error}.",
            keep,
        )
    return text.format(keep=count(keep), error=significant(fit.error(keep), 3))
