"""A sentence or two for each step of correlation, and r in words."""

import numpy as np

from ...engine.tables import DIVISORS, constant_notes
from ...text import N_, Caption, Note, Translated, _, count, fixed, ngettext, number, significant
from ...text.language import plural
from ...text.notation import listed
from .algorithm import Pair, strength
from .story import Correlation, CorrelationFrame, Step

_WORDS = Translated(
    {
        ("small", True): N_("This is a small positive correlation."),
        ("small", False): N_("This is a small negative correlation."),
        ("medium", True): N_("This is a medium positive correlation."),
        ("medium", False): N_("This is a medium negative correlation."),
        ("large", True): N_("This is a large positive correlation."),
        ("large", False): N_("This is a large negative correlation."),
        ("perfect", True): N_("This is a perfect positive correlation."),
        ("perfect", False): N_("This is a perfect negative correlation."),
    }
)
_BUTTONS = Translated(
    {
        Step.DATA: N_("Step: find the means"),
        Step.MEANS: N_("Step: deviations"),
        Step.DEVIATIONS: N_("Step: multiply"),
        Step.RECTANGLES: N_("Step: covariance"),
        Step.SUM: N_("Step: find r"),
    }
)


def caption(frame: CorrelationFrame) -> Caption:
    story, step, pair = frame.story, frame.step, frame.story.pair
    headlines = {Step.SUM: covariance_text(pair), Step.NORMALIZE: f"r = {r_text(pair.r)}"}
    text = _("These columns are constant, so r is undefined: {names}.")
    is_defined = ~np.isnan(np.diag(story.matrices.correlation))
    notes = _gap_notes(story) + constant_notes(story.columns, is_defined.astype(float), text)
    if pair.covariance == 0 and abs(pair.r) > 0:
        text = _("The products are so small that they round to 0. r is found from scaled values.")
        notes.append(Note(text))
    return _sentence(story, step)._replace(
        headline=headlines.get(step, ""), button=_BUTTONS.get(step, ""), notes=notes
    )


def _gap_notes(story: Correlation) -> list[Note]:
    total, filled = story.data.rows, np.diag(story.matrices.rows)
    names = [story.columns[at] for at in np.flatnonzero(filled < total).tolist()]
    if not names:
        return []
    text = ngettext(
        "{names} has empty cells. Each pair uses the rows that have both values: "
        "{used} of {total} for “{x}” and “{y}”.",
        "{names} have empty cells. Each pair uses the rows that have both values: "
        "{used} of {total} for “{x}” and “{y}”.",
        len(names),
    )
    (x, y), used = story.names, count(len(story.features.rows))
    return [Note(text.format(names=listed(names, 6), used=used, total=count(total), x=x, y=y))]


def covariance_text(pair: Pair) -> str:
    return _("covariance {value}").format(value=significant(pair.covariance, 3))


def in_words(r: float) -> str:
    size = "perfect" if abs(r) == 1 else strength(r)
    if size is None:
        return _("A constant column has no correlation.")
    return _("There is no linear correlation.") if size == "none" else _WORDS[size, r > 0]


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
            text = plural("There are {rows} points. When “{x}” is large, is “{y}” large too?", rows)
            return Caption(_("The data"), text.format(rows=count(rows), x=x, y=y))
        case Step.MEANS:
            text = _("The mean of x is {x}, and the mean of y is {y}. They make four quadrants.")
            x, y = story.mean_texts
            return Caption(_("Means"), text.format(x=x, y=y))
        case Step.DEVIATIONS:
            text = _("A deviation is a value minus its mean. Each point has one in x and one in y.")
            return Caption(_("Deviations"), text)
        case Step.RECTANGLES:
            text = _(
                "The product of two deviations is the signed area of a rectangle. "
                "Positive products: {positive}. Negative products: {negative}."
            )
            positive, negative = story.sign_counts
            text = text.format(positive=count(positive), negative=count(negative))
            return Caption(_("Rectangles"), text)
        case Step.SUM:
            return Caption(_("Covariance"), _sum(story))
        case Step.NORMALIZE:
            return Caption(_("Correlation"), _normalize(story))


def _sum(story: Correlation) -> str:
    covariance, divisor = story.pair.covariance, story.pair.divisor
    text = _(
        "The sum of the products is {total}. "
        "Dividing it by {divisor} = {count} gives the covariance, {covariance}."
    )
    return text.format(
        total=significant(covariance * divisor),
        divisor=DIVISORS[story.settings.ddof],
        count=count(divisor),
        covariance=significant(covariance, 3),
    )


def _normalize(story: Correlation) -> str:
    pair = story.pair
    if np.isnan(pair.r):
        text = _("“{column}” is constant. Its standard deviation is 0, so r is undefined.")
        return text.format(column=story.names[int(pair.spreads.argmin())])
    text = _("Dividing the covariance by both standard deviations gives r = {r}.")
    return text.format(r=r_text(pair.r)) + " " + in_words(pair.r)
