"""One sentence for each step of regression."""

from collections.abc import Iterator, Sequence

from ...text import Caption, Note, _, count, listed, ngettext, percent, shortened, significant
from ...text.direction import isolated
from ...text.language import N_, Translated
from ...text.optimizers import rate_text
from ..descent.race_captions import race_caption, step_title
from ..descent.steps import Step
from .settings import RegressionLook
from .story import Regression, RegressionFrame

_ENDINGS = Translated(
    {
        "minimum": N_("It has reached the least-squares answer, {model}, with J = {cost}."),
        "short": N_(
            "The squared step is below {tolerance}, so it stopped short of the minimum. "
            "J is {cost}, and its minimum is {least}."
        ),
        "stalled": N_(
            "The steps are too small to change the coefficients. "
            "J is {cost}, and its minimum is {least}."
        ),
        "limit": N_(
            "It reached the step limit of {steps}. J is {cost}, "
            "which is {excess} above its minimum."
        ),
        "diverged": N_(
            "The learning rate α = {rate} is too large. The cost J has grown to {cost}."
        ),
    }
)


def model_text(coefficients: Sequence[float], names: Sequence[str], most: int = 3) -> str:
    """ŷ = 51.51 + 0.04804 · area"""
    names = [isolated(shortened(name, 24)) for name in names]
    terms = [
        f" {'−' if value < 0 else '+'} {significant(abs(value))} · {name}"
        for value, name in zip(coefficients[1:], names, strict=True)
    ]
    shown = terms if len(terms) <= most else [*terms[: most - 1], " + …"]
    return f"ŷ = {significant(coefficients[0])}{''.join(shown)}"


def caption(frame: RegressionFrame) -> Caption:
    return race_caption(frame, _sentence)._replace(notes=list(_notes(frame.story, frame.look)))


def _notes(story: Regression, look: RegressionLook) -> Iterator[Note]:
    if others := story.other_targets:
        text = _("The target is the last column, “{target}”. You can also predict {others}.")
        yield Note(
            text.format(target=isolated(story.target), others=listed(map(isolated, others), 4)),
            _("Predict “{name}”").format(name=isolated(shortened(others[0], 24))),
            {"target": others[0]},
        )
    if story.scaling == "decorrelated":
        text = _("Feature scaling is on: the features are standardized and decorrelated.")
        yield Note(text, _("Only standardize"), {"standardize": True, "decorrelate": False})
    elif story.scaling == "standardized":
        text = _("Feature scaling is on: the features are standardized.")
        yield Note(text, _("Turn it off"), {"standardize": False})
    if len(story.columns) > 1 and look.show != "data":
        yield Note(_("The cost is drawn with the other coefficients at their best values."))
    if not story.fit.is_unique:
        yield Note(_("A feature is constant or follows from others, so many answers fit as well."))


def _sentence(story: Regression, step: Step) -> Caption:
    """For one optimizer, or for the common start of several."""
    iterate, cost = step.iterates[0], story.objective
    rows = story.batch_at(step)
    facts = {
        "model": model_text(story.shown_coefficients(iterate).tolist(), story.columns),
        "cost": significant(story.shown_value(iterate.value), 5),
        "was": significant(step.before[0].value, 5),
        "least": significant(story.shown_value(cost.least), 5),
        "excess": _excess(iterate.value, story.shown_value(cost.least)),
        "rate": rate_text(story.optimizers[0].rate),
        "limit": rate_text(story.stable.limit),
        "steps": count(step.number),
        "tolerance": significant(cost.stopping.short_step, 2),
        "rows": "" if rows is None else count(len(rows)),
        "name": "" if rows is None else isolated(story.features.name_of(rows[0])),
    }
    return Caption(step_title(step), _template(story, step).format(**facts))


def _template(story: Regression, step: Step) -> str:
    iterate, rows = step.iterates[0], story.batch_at(step)
    jumps = story.objective.stopping.jumps(story.optimizers[0])
    if not step.number and iterate.ending == "minimum":
        return _(
            "The gradient is zero at the start, so {model} is already the least-squares answer."
        )
    if iterate.ending == "minimum" and jumps:
        return _(
            "The noisy steps have ended near the least-squares answer, at {model} with J = {cost}."
        )
    if iterate.ending == "minimum" and story.settings.stop != "gradient":
        return _("The squared step is below {tolerance}. The minimum is {model}, with J = {cost}.")
    if iterate.ending == "diverged" and story.names == ("gd",) and rows is None:
        return _(
            "The learning rate α = {rate} is too large: above {limit}, gradient descent diverges. "
            "The cost J has grown to {cost}."
        )
    if iterate.ending == "limit" and jumps and not story.optimizers[0].decay:
        return _(
            "At the step limit of {steps}, J is {excess} above its minimum. "
            "These noisy steps converge only if the rate decays."
        )
    if iterate.ending:
        return _ENDINGS[iterate.ending]
    if not step.number:
        return _("It starts from {model}, where the cost J is {cost}. The minimum of J is {least}.")
    if rows is not None and len(rows) == 1 and story.features.table.has_word_names:
        return _("The gradient of {name} alone leads to {model}. The cost J is now {cost}.")
    if rows is not None and len(rows) == 1:
        return _("The gradient of point {name} alone leads to {model}. The cost J is now {cost}.")
    if rows is not None:
        return ngettext(
            "A batch of {rows} point leads to {model}. The cost J is now {cost}.",
            "A batch of {rows} points leads to {model}. The cost J is now {cost}.",
            len(rows),
        )
    if iterate.value > step.before[0].value * (1 + 1e-12):
        return _("The step overshoots to {model}. The cost J rises from {was} to {cost}.")
    if iterate.value >= step.before[0].value * (1 - 1e-12):
        return _("The step leads to {model}, and J stays at {cost}.")
    return _("The step leads to {model}. The cost J falls to {cost}.")


def _excess(value: float, least: float) -> str:
    if not 0 < least < value < 100 * least:
        return significant(value - least, 3)
    return percent(value / least - 1, 2)
