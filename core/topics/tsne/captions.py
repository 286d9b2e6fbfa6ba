"""The caption of each step."""

from ...data.sampling import sample_notes
from ...text import Caption, _, count, fixed, number, significant
from .algorithm import Step
from .story import TSNE, TSNEFrame

_SPREADING, _SETTLING = 30, 200  # Iterations after the exaggeration, until the words change.
_TINY = 0.5  # A map this narrow is too small for its points to repel each other.


def caption(frame: TSNEFrame) -> Caption:
    story, step = frame.story, frame.step
    is_end = story.settings.ends_exaggeration(step.iteration)
    button = _("Step: end the exaggeration") if is_end else _("Step: move the points")

    def stride_button(key: Step) -> str:
        iterations = count(key.iteration - step.iteration)
        return button if is_end else _("Step: {count} iterations").format(count=iterations)

    headline = _("KL {divergence}").format(divergence=fixed(step.divergence, 3))
    notes = sample_notes(story.features) + story.features.scale_notes()
    return Caption(*_sentence(story, step), headline, button, stride_button, notes)


def _sentence(story: TSNE, step: Step) -> tuple[str, str]:
    """The title and the text."""
    settings, width = story.settings, 2 * story.map_at(step).unit
    since = step.iteration - settings.exaggerated_iterations
    if step.iteration == 0:
        title = _("Start")
        text = _(
            "Each row has about {perplexity} neighbors to stay close to. "
            "The points start on PCA’s map, shrunk to a speck."
        )
        if settings.init == "random":
            text = _(
                "Each row has about {perplexity} neighbors to stay close to. "
                "The points start at random, within a speck."
            )
        elif len(story.columns) <= 2:
            text = _(
                "Each row has about {perplexity} neighbors to stay close to. "
                "The map starts as the data, shrunk to a speck."
            )
    elif story.status(step) == "done":
        title = _("Iteration {number} · Done")
        text = _(
            "The run ends with KL {kl}. Trust who is next to whom, not cluster sizes or the gaps."
        )
    elif story.status(step) == "limit":
        title = _("Iteration {number} · Stopped")
        text = _("The iterations ran out during early exaggeration, so the map has not spread.")
    elif since <= 0:
        title = _("Iteration {number}")
        if since == 0:
            text = _("Early exaggeration ends: neighbors pulled {factor} times as hard until now.")
        elif width < _TINY:
            text = _(
                "Early exaggeration: neighbors pull {factor} times as hard. "
                "On a map only {width} wide, points pass each other freely."
            )
        else:
            text = _(
                "Early exaggeration: neighbors pull {factor} times as hard, "
                "and draw into tight groups. KL is {kl}."
            )
    elif since <= _SPREADING:
        title = _("Iteration {number} · Spreading")
        text = _(
            "Neighbors pull with their true strength, and all points repel. "
            "The map is {width} wide, and the KL divergence is {kl}."
        )
    else:
        title = _("Iteration {number} · Settling")
        text = _(
            "The KL divergence is {kl}. A cluster’s size does not show its spread in the data: "
            "t-SNE widens dense ones and shrinks loose ones."
        )
        if since > _SETTLING:
            text = _(
                "The KL divergence is {kl}. A gap does not show how far apart clusters are in "
                "the data: only neighbors are kept in place."
            )
    numbers = {
        "number": count(step.iteration),
        "perplexity": number(settings.perplexity, 1),
        "factor": number(settings.exaggeration),
        "width": significant(width, 2),
        "kl": fixed(step.divergence, 3),
    }
    return title.format(**numbers), text.format(**numbers)
