"""The caption of each step."""

from collections.abc import Callable

from ...text import Caption, _, count, counted, ngettext, pgettext, significant
from .steps import Batch, Cores, End, Grow, Start, Step
from .story import Density, DensityFrame


def caption(frame: DensityFrame) -> Caption:
    story, step, button = frame.story, frame.step, _button(frame.story, frame.step)
    words, notes = _sentence(story, step, frame.cluster_names.label), story.notes(frame.look)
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
    return counted("{count} cluster", "{count} clusters", begun)


def _button(story: Density, step: Step) -> str:
    if isinstance(step, Start):
        return _("Step: find core points")
    if isinstance(step, Grow) and step.wave < step.last:
        return _("Step: expand cluster {number}").format(number=step.cluster + 1)
    begun = step.cluster + 1 if isinstance(step, Grow | Batch) else 0
    if begun == len(story.outcome.sizes):
        return _("Step: mark the noise")
    return _("Step: next cluster") if begun else _("Step: start a cluster")


def _sentence(story: Density, step: Step, label: Callable[[int], str]) -> Caption:
    radius, least = significant(story.radius), count(story.settings.min_points)
    if isinstance(step, Start):
        text = _("Points within the radius ε = {radius} are neighbors. No point has a cluster yet.")
        if story.settings.radius is None:
            text = _(
                "Points within the radius ε = {radius} are neighbors. "
                "This radius was chosen from the k-distance plot."
            )
        return Caption(
            pgettext("title: the state before the first step", "Start"), text.format(radius=radius)
        )
    if isinstance(step, Cores):
        cores, rows = int(story.outcome.cores.sum()), len(story.features.rows)
        text = ngettext(
            "{count} of the {rows} points is a core point. "
            "It has at least MinPts = {least} neighbors, including itself.",
            "{count} of the {rows} points are core points. "
            "Each has at least MinPts = {least} neighbors, including itself.",
            cores,
        )
        text = text.format(count=count(cores), rows=count(rows), least=least)
        return Caption(_("Core points"), text)
    if isinstance(step, Grow):
        return _grow(story, step, label(step.cluster))
    return _batch(story, step) if isinstance(step, Batch) else _end(story)


def _grow(story: Density, step: Grow, number: str) -> Caption:
    outcome = story.outcome
    size, newest = int(outcome.sizes_at(step)[0][-1]), outcome.newest(step)
    if step.before < 0:
        title = _("Cluster {number} · Start").format(number=number)
        text = _("Point {name} is a core point without a cluster, so it starts a new cluster.")
        if story.features.table.has_word_names:
            text = _("{name} is a core point without a cluster, so it starts a new cluster.")
        text = text.format(name=story.features.name_of(newest[0]))
        alone = _("It has no neighbor to add, so the cluster is complete.")
        return Caption(title, text if step.last else f"{text} {alone}")
    text = ngettext(
        "The cluster gets {count} neighbor of its core points.",
        "The cluster gets {count} neighbors of its core points.",
        len(newest),
    )
    if step.wave == step.last:
        title = _("Cluster {number} · Complete")
        news = ngettext(
            "It is complete, with {size} point.", "It is complete, with {size} points.", size
        )
    else:
        title = _("Cluster {number} · Expansion {wave}")
        news = ngettext("It now has {size} point.", "It now has {size} points.", size)
    text = f"{text.format(count=count(len(newest)))} {news.format(size=count(size))}"
    return Caption(title.format(number=number, wave=count(step.wave)), text)


def _batch(story: Density, step: Batch) -> Caption:
    sizes = story.outcome.sizes[step.first : step.cluster + 1]
    first, last = count(step.first + 1), count(step.cluster + 1)
    title = _("Clusters {first} to {last}") if len(sizes) > 1 else _("Cluster {first}")
    points = int(sizes.sum())
    grown = counted(
        "{count} more cluster grows in the same way.",
        "{count} more clusters grow in the same way.",
        len(sizes),
    )
    added = counted("This adds {count} point.", "This adds {count} points.", points)
    return Caption(title.format(first=first, last=last), f"{grown} {added}")


def _end(story: Density) -> Caption:
    clusters, noise = len(story.outcome.sizes), story.counts(End()).noise
    if not clusters:
        text = _(
            "There is no core point, so all points are noise. Try a larger ε or a smaller MinPts."
        )
        return Caption(_("Finished"), text)
    found = ngettext(
        "With ε = {radius}, DBSCAN finds {count} cluster.",
        "With ε = {radius}, DBSCAN finds {count} clusters.",
        clusters,
    ).format(radius=significant(story.radius), count=count(clusters))
    rest = counted(
        "{count} point is in no cluster, so it is noise.",
        "{count} points are in no cluster, so they are noise.",
        noise,
    )
    if not noise:
        rest = _("No point is noise.")
    return Caption(_("Finished"), f"{found} {rest}")
