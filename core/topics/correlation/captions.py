"""A sentence or two for each step of correlation, and r in words."""

import numpy as np

from ...engine.tables import DIVISORS, constant_notes
from ...text import Caption, Note, _, count, decimals_for, factor, fixed, number, significant
from .algorithm import Pair, strength
from .story import Correlation, CorrelationFrame, Step

_WORDS = {
    ("small", True): _("a small positive correlation"),
    ("small", False): _("a small negative correlation"),
    ("medium", True): _("a medium positive correlation"),
    ("medium", False): _("a medium negative correlation"),
    ("large", True): _("a large positive correlation"),
    ("large", False): _("a large negative correlation"),
    ("perfect", True): _("a perfect positive correlation"),
    ("perfect", False): _("a perfect negative correlation"),
}
_BUTTONS = {
    Step.DATA: _("Step: find the means"),
    Step.MEANS: _("Step: deviations"),
    Step.DEVIATIONS: _("Step: multiply them"),
    Step.RECTANGLES: _("Step: add them up"),
    Step.SUM: _("Step: normalize"),
}


def caption(frame: CorrelationFrame) -> Caption:
    story, step, pair = frame.story, frame.step, frame.story.pair
    headlines = {Step.SUM: covariance_text(pair), Step.NORMALIZE: f"r = {r_text(pair.r)}"}
    text = _("Constant, so that r is undefined: {names}.")
    notes = constant_notes(story.features, story.moments.spreads, text)
    if pair.covariance == 0 and abs(pair.r) > 0:
        text = _("The products are so small that they round to 0. r is found from scaled values.")
        notes.append(Note(text))
    return _sentence(story, step)._replace(
        headline=headlines.get(step, ""), button=_BUTTONS.get(step, ""), notes=notes
    )


def covariance_text(pair: Pair) -> str:
    return _("covariance {value}").format(value=significant(pair.covariance, 3))


def in_words(r: float) -> str:
    size = "perfect" if abs(r) == 1 else strength(r)
    if size is None:
        return _("a constant column has no correlation")
    return _("no linear correlation") if size == "none" else _WORDS[size, r > 0]


def r_text(r: float) -> str:
    """With three decimals, or as many more as it takes not to round onto ±1 or into other words."""
    if np.isnan(r):
        return _("undefined")
    if r == round(r):
        return number(r)

    def is_faithful(decimals: int) -> bool:
        return strength(round(r, decimals)) == strength(r) and abs(round(r, decimals)) < 1

    decimals = next(filter(is_faithful, range(3, 7)), 6)
    return fixed(round(r, decimals), decimals)


def _sentence(story: Correlation, step: Step) -> Caption:
    (x, y), rows = story.names, len(story.pair.points)
    match step:
        case Step.DATA:
            text = _("{rows} points. Do “{x}” and “{y}” rise and fall together?")
            return Caption(_("The data"), text.format(rows=count(rows), x=x, y=y))
        case Step.MEANS:
            text = _("The means, {x} across and {y} up, cut the plane into four quarters.")
            x, y = story.mean_texts
            return Caption(_("Means"), text.format(x=x, y=y))
        case Step.DEVIATIONS:
            text = _("Each point has two deviations: how far it lies from each of the means.")
            return Caption(_("Deviations"), text)
        case Step.RECTANGLES:
            text = _(
                "Their product is a signed area: positive where they agree ({positive} of {rows}), "
                "negative where not ({negative})."
            )
            positive, negative = story.sign_counts
            text = text.format(positive=count(positive), negative=count(negative), rows=count(rows))
            return Caption(_("Rectangles"), text)
        case Step.SUM:
            return Caption(_("Sum"), _sum(story))
        case Step.NORMALIZE:
            return Caption(_("Normalize"), _normalize(story))


def _sum(story: Correlation) -> str:
    (positive, negative), divisor = story.pair.areas, story.moments.divisor
    decimals = decimals_for(max(positive, -negative), 4)
    total = story.pair.covariance * divisor
    shown = [round(each, decimals) for each in (positive, negative, -total)]
    return _(
        "The areas add up to {positive} − {negative} {equals} {total}. "
        "Divided by {divisor} = {count}, "
        "that is the covariance, {covariance}."
    ).format(
        positive=number(positive, decimals),
        negative=number(-negative, decimals),
        equals="≈" if round(sum(shown), decimals) else "=",
        total=number(total, decimals),
        divisor=DIVISORS[story.settings.ddof],
        count=count(divisor),
        covariance=significant(story.pair.covariance, 3),
    )


def _normalize(story: Correlation) -> str:
    pair = story.pair
    if np.isnan(pair.r):
        text = _("“{column}” is constant, so there is no spread to divide by, and r is undefined.")
        return text.format(column=story.names[int(pair.spreads.argmin())])
    text = _(
        "Dividing by both standard deviations removes the units: "
        "r = {covariance} / ({x} × {y}) = {r}, {words}."
    )
    x, y = (factor(each, decimals_for(each, 4)) for each in pair.spreads)
    covariance = significant(pair.covariance)
    return text.format(covariance=covariance, x=x, y=y, r=r_text(pair.r), words=in_words(pair.r))
