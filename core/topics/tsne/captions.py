"""The caption of each step."""

from ...data.sampling import sample_notes
from ...text import Caption, _, count, counted, fixed, number
from .algorithm import Step
from .story import TSNE, TSNEFrame

_SPREADING, _SETTLING = 30, 200  # Iterations after the exaggeration, until the words change.
_TINY = 0.5  # A map this narrow is too small for its points to repel each other.


def caption(frame: TSNEFrame) -> Caption:
    story, step = frame.story, frame.step
    is_end = story.settings.ends_exaggeration(step.iteration)
    button = _("Step: end the exaggeration") if is_end else _("Step: move the points")

    def stride_button(key: Step) -> str:
        iterations = key.iteration - step.iteration
        text = counted("Step: {count} iteration", "Step: {count} iterations", iterations)
        return button if is_end else text

    headline = _("KL = {divergence}").format(divergence=fixed(step.divergence, 3))
    notes = sample_notes(story.features) + story.features.scale_notes()
    return Caption(*_sentence(story, step), headline, button, stride_button, notes)


def _sentence(story: TSNE, step: Step) -> tuple[str, str]:
    """The title and the text."""
    settings, width = story.settings, 2 * story.map_at(step).unit
    since = step.iteration - settings.exaggerated_iterations
    if step.iteration == 0:
        title, text = _("Initialization"), _start(story)
    elif story.status(step) == "done":
        title = _("Iteration {number} · Finished")
        text = _(
            "The final KL divergence is {kl}. The map shows neighbors, not cluster sizes or gaps."
        )
    elif story.status(step) == "limit":
        title = _("Iteration {number} · Stopped")
        text = _("The run ended during early exaggeration, so the map is not finished.")
    elif since <= 0:
        title, text = _("Iteration {number}"), _exaggerated(since == 0, width)
    elif since <= _SPREADING:
        title = _("Iteration {number}")
        text = _(
            "Neighbors attract each other, and all points repel each other. "
            "The KL divergence is {kl}."
        )
    elif since <= _SETTLING:
        title = _("Iteration {number}")
        text = _(
            "The KL divergence is {kl}. A cluster’s size does not show its spread in the data."
        )
    else:
        title = _("Iteration {number}")
        text = _(
            "The KL divergence is {kl}. "
            "A gap between clusters does not show their distance in the data."
        )
    numbers = {
        "number": count(step.iteration),
        "factor": number(settings.exaggeration),
        "kl": fixed(step.divergence, 3),
    }
    return title.format(**numbers), text.format(**numbers)


def _start(story: TSNE) -> str:
    if story.settings.init == "random":
        start = _("The points start at random places.")
    elif len(story.columns) <= 2:
        start = _("The map starts as a very small copy of the data.")
    else:
        start = _("The map starts as a very small copy of PCA’s map.")
    text = _("The perplexity is {perplexity}: each point has about that many neighbors.")
    return f"{start} {text.format(perplexity=number(story.settings.perplexity, 1))}"


def _exaggerated(is_last: bool, width: float) -> str:
    if is_last:
        return _(
            "Early exaggeration ends here. Until now, it multiplied the attraction by {factor}."
        )
    if width < _TINY:
        return _(
            "Early exaggeration multiplies the attraction between neighbors by {factor}. "
            "The map is still very small, so points can pass each other."
        )
    return _(
        "Early exaggeration multiplies the attraction by {factor}, so dense clusters form. "
        "The KL divergence is {kl}."
    )
