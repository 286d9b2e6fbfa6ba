"""The captions of DBSCAN, and what the class is asked to predict."""

from typing import TYPE_CHECKING

import numpy as np

from ...engine.tables.plane import ShownPlane
from ...text.captions import Caption
from ...text.language import _, ngettext
from ...text.numbers import count, significant
from ...text.questions import ChoiceQuestion, NumberQuestion, Question, place
from .algorithm import NOISE, Batch, Cores, End, Grow, Start, Step

if TYPE_CHECKING:
    from .story import Density


def caption(story: "Density", step: Step) -> Caption:
    radius, least = significant(story.radius), count(story.settings.min_points)
    if isinstance(step, Start):
        text = _("Points within {radius} of each other are neighbors. No point has a cluster yet.")
        if story.settings.radius is None:
            text = _("Points within {radius} are neighbors: a radius that the data suggests.")
        return Caption(_("Start"), text.format(radius=radius))
    if isinstance(step, Cores):
        cores, rows = int(story.outcome.cores.sum()), len(story.features.rows)
        text = ngettext(
            "{count} of {rows} points is core: it has at least {least} points within {radius}, "
            "counting itself.",
            "{count} of {rows} points are core: each has at least {least} points within {radius}, "
            "counting itself.",
            cores,
        )
        text = text.format(count=count(cores), rows=count(rows), least=least, radius=radius)
        return Caption(_("Core points"), text)
    if isinstance(step, Grow):
        return _grow(story, step)
    return _batch(story, step) if isinstance(step, Batch) else _end(story)


def _grow(story: "Density", step: Grow) -> Caption:
    outcome, number = story.outcome, step.cluster + 1
    size, newest = int(outcome.sizes_at(step)[0][-1]), outcome.newest(step)
    if step.before < 0:
        title = _("Cluster {number} · Begins").format(number=number)
        text = _("Row {row} is the first core point with no cluster, so it starts one.")
        text = text.format(row=count(story.features.rows[newest[0]] + 1))
        alone = _("It reaches no free point, so that is all of it.")
        return Caption(title, text if step.last else f"{text} {alone}")
    text = ngettext(
        "The newest core points reach {count} more point.",
        "The newest core points reach {count} more points.",
        len(newest),
    )
    if step.wave == step.last:
        title = _("Cluster {number} · Complete")
        news = _("None is left in reach, so the cluster ends with {size}.")
    else:
        title = _("Cluster {number} · Wave {wave}")
        news = _("The cluster now has {size}.")
    text = f"{text.format(count=count(len(newest)))} {news.format(size=count(size))}"
    return Caption(title.format(number=number, wave=count(step.wave)), text)


def _batch(story: "Density", step: Batch) -> Caption:
    sizes = story.outcome.sizes[step.first : step.cluster + 1]
    first, last = count(step.first + 1), count(step.cluster + 1)
    title = ngettext("Cluster {first}", "Clusters {first} to {last}", len(sizes))
    text = ngettext(
        "{count} more cluster grows in the same way, with {points} points.",
        "{count} more clusters grow in the same way, with {points} points in all.",
        len(sizes),
    )
    text = text.format(count=count(len(sizes)), points=count(int(sizes.sum())))
    return Caption(title.format(first=first, last=last), text)


def _end(story: "Density") -> Caption:
    clusters, noise = len(story.outcome.sizes), story.counts(End()).noise
    if not clusters:
        text = _("No point is core, so all are noise. Try a larger radius, or lower Min. points.")
        return Caption(_("Finished"), text)
    found = ngettext(
        "Every core point has a cluster: radius {radius} gives {count} cluster.",
        "Every core point has a cluster: radius {radius} gives {count} clusters.",
        clusters,
    ).format(radius=significant(story.radius), count=count(clusters))
    rest = ngettext(
        "{count} point is out of reach, and is noise.",
        "{count} points are out of reach, and are noise.",
        noise,
    ).format(count=count(noise))
    return Caption(_("Finished"), f"{found} {rest if noise else _('No point is noise.')}")


def question(
    story: "Density", shown: ShownPlane, step: Step, following: Step, circled: int
) -> Question:
    """The stage counts the neighbors of the `circled` point, so no question turns on those."""
    outcome = story.outcome
    if isinstance(step, Start):
        return _is_it_core(story, shown, circled)
    is_counted = isinstance(step, Grow) and not step.wave and outcome.seeds[step.cluster] == circled
    if isinstance(step, Grow) and step.wave < step.last and not is_counted:
        assert isinstance(following, Grow)
        joining = len(outcome.newest(following))
        reason = _("They are the free points within {radius} of one of its core points.")
        return NumberQuestion(
            prompt=_("How many points will cluster {number} gain in the next wave?").format(
                number=step.cluster + 1
            )
            if following.wave == step.wave + 1
            else _("How many points will the cluster gain in the next step?"),
            reason=reason.format(radius=significant(story.radius)),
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
    if isinstance(step, Cores) or (fate := _its_fate(story, shown, step, last)) is None:
        return NumberQuestion(
            prompt=_("How many clusters will there be in the end?"),
            reason=_("Core points share a cluster when a chain of core neighbors links them."),
            reveals=last,
            answer=len(outcome.sizes),
            tolerance=0.15 * len(outcome.sizes),
        )
    return fate


def _is_it_core(story: "Density", shown: ShownPlane, circled: int) -> Question:
    """About a close call."""
    distances = story.k_distances()[:2000]
    clearness = np.abs(distances.clip(max=2 * story.radius) / story.radius - 1.1)
    clearness[circled : circled + 1] = np.inf
    position = int(clearness.argmin())
    prompt = _("Is the ringed point core, with {least} or more points within ε?")
    reason = _(
        "The points within {radius} of it, itself included, number {count}; core takes {least}."
    )
    return ChoiceQuestion(
        prompt=prompt.format(least=count(story.settings.min_points)),
        reason=reason.format(
            radius=significant(story.radius),
            count=count(len(story.neighbors(position))),
            least=count(story.settings.min_points),
        ),
        about=place(shown.xy[position]),
        options=[_("core"), _("not core")],
        answer=int(not story.outcome.is_core[position]),
    )


def _its_fate(story: "Density", shown: ShownPlane, step: Step, last: int) -> Question | None:
    outcome = story.outcome
    waiting = np.flatnonzero(~outcome.is_core & ~outcome.joined(step))
    if not len(waiting):
        return None
    position = waiting[len(waiting) // 2]
    is_noise = bool(outcome.labels[position] == NOISE)
    reason = _("No core point is within {radius} of it.")
    if not is_noise:
        reason = _("It is not core itself, but a core point is within {radius} of it.")
    return ChoiceQuestion(
        prompt=_("What will the ringed point become?"),
        reason=reason.format(radius=significant(story.radius)),
        about=place(shown.xy[position]),
        reveals=last,
        options=[_("a border point"), _("noise")],
        answer=int(is_noise),
    )
