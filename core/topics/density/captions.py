"""The caption of each step."""

from ...engine.clusters import plane_notes
from ...text import Caption, _, count, ngettext, significant
from .steps import Batch, Cores, End, Grow, Start, Step
from .story import Density, DensityFrame


def caption(frame: DensityFrame) -> Caption:
    story, step, button = frame.story, frame.step, _button(frame.story, frame.step)
    words, notes = _sentence(story, step), plane_notes(story, frame.look)
    return words._replace(
        headline=_headline(story, step),
        button=button,
        stride_button=lambda _key: button,
        notes=notes,
    )


def _headline(story: Density, step: Step) -> str:
    if isinstance(step, Start | Cores):
        return ""
    begun = story.outcome.begun(step)
    if not isinstance(step, End):
        return ngettext("{count} cluster", "{count} clusters", begun).format(count=count(begun))
    text = ngettext("{count} cluster, {noise} noise", "{count} clusters, {noise} noise", begun)
    return text.format(count=count(begun), noise=count(story.counts(step).noise))


def _button(story: Density, step: Step) -> str:
    if isinstance(step, Start):
        return _("Step: find core points")
    if isinstance(step, Grow) and step.wave < step.last:
        return _("Step: grow cluster {number}").format(number=step.cluster + 1)
    begun = step.cluster + 1 if isinstance(step, Grow | Batch) else 0
    if begun == len(story.outcome.sizes):
        return _("Step: mark the noise")
    return _("Step: next cluster") if begun else _("Step: start a cluster")


def _sentence(story: Density, step: Step) -> Caption:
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


def _grow(story: Density, step: Grow) -> Caption:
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


def _batch(story: Density, step: Batch) -> Caption:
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


def _end(story: Density) -> Caption:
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
