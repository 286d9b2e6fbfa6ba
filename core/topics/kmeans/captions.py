"""One sentence or two for each step of k-means."""

import numpy as np

from ...data import listed
from ...engine.clusters import plane_notes
from ...text import Caption, Note, _, count, ngettext, point, significant
from .edits import AddCentroid, ByHand, MoveCentroid
from .settings import Settings
from .space import Space
from .steps import Assign, Move, Start, Step
from .story import KMeansFrame

_STARTS = {
    "best": _("Of several k-means++ initializations, this one leads to the best result."),
    "manual": _("The centroids start where they were placed. No point has a cluster yet."),
    "random": _("The centroids start on points of the data, picked at random."),
    "partition": _("The points were dealt into random groups, and the centroids are their means."),
    "uniform": _("The centroids start at random places in the box around the data."),
    "k-means++": _("The centroids start on points that k-means++ picked, favoring far ones."),
}


def caption(frame: KMeansFrame) -> Caption:
    story, step = frame.story, frame.step
    headline, button = "", _("Step: assign points")
    if not isinstance(step, Start):
        text = _("cost {cost}, converged") if story.status(step) == "done" else _("cost {cost}")
        headline = text.format(cost=significant(step.inertia))
    if isinstance(step, Assign):
        button = _("Step: move centroids")
    elif isinstance(step, Start) and not step.is_complete:
        button = _("Step: pick a centroid")
    if story.settings.metric == "pearson":
        text = _("Each row is standardized, and distances use all {count} columns.")
        notes = [Note(text.format(count=len(story.columns)))]
    else:
        notes = plane_notes(story, frame.look)
    words = sentence(step, story.space, story.settings)
    return Caption(words.title, words.text, headline, button, notes=notes)


def sentence(step: Step, space: Space, settings: Settings) -> Caption:
    if isinstance(step, Start):
        return _start(step, space, settings)
    if isinstance(step, ByHand):
        return _by_hand(step)
    if isinstance(step, Assign):
        return _assign(step, settings)
    return _move(step, settings)


def _start(step: Start, space: Space, settings: Settings) -> Caption:
    picked = len(step.centroids)
    if not step.is_complete:
        title = _("Pick {number} of {k}").format(number=picked, k=settings.k)
        if picked == 1:
            text = _("Centroid 1 is any point. The farther a point is, the likelier it is next.")
        else:
            text = _("Centroid {number} is picked. Points far from every centroid are likely next.")
        return Caption(title, text.format(number=picked))
    return Caption(_("Start"), _start_text(step, space, settings))


def _start_text(step: Start, space: Space, settings: Settings) -> str:
    k, columns = step.centroids.shape
    if settings.init != "manual":
        return _STARTS[settings.init]
    if not settings.centroids:
        return _(
            "Drag the centroids to where they should start. For now they are on random points."
        )
    if len(settings.centroids) < k:
        text = _("{placed} of the {k} centroids start by hand, and the others on random points.")
        return text.format(placed=len(settings.centroids), k=k)
    if isinstance(settings.centroids[0], str):
        text = ngettext(
            "The centroid starts at point {names}. No point has a cluster yet.",
            "The centroids start at points {names}. No point has a cluster yet.",
            k,
        )
        return text.format(names=listed(list(map(str, settings.centroids)), 5))
    if k > 3 or columns > 3:
        return _STARTS["manual"]
    places = [point(each) for each in space.features.to_file_units(step.centroids)]
    text = (
        _("The centroid starts at {first}. No point has a cluster yet."),
        _("The centroids start at {first} and {last}. No point has a cluster yet."),
        _("The centroids start at {first}, {middle} and {last}. No point has a cluster yet."),
    )[k - 1]
    return text.format(first=places[0], middle=places[k // 2], last=places[-1])


def _assign(step: Assign, settings: Settings) -> Caption:
    if step.converged:
        text = _("No point changed cluster, and each centroid is on its mean: the cost is {cost}.")
        if not step.sizes.all():
            text = _("No point changed cluster, so the run ends with a cost of {cost}.")
        title = _("Iteration {number} · Converged").format(number=step.iteration)
        return Caption(title, text.format(cost=significant(step.inertia)) + _empty(step))
    if settings.metric == "pearson":
        rule = _("Each point joins the centroid that it correlates with best.")
    else:
        rule = _("Each point joins its nearest centroid.")
    if step.iteration > 1:
        news = _changed(step.changed)
    elif 1 < len(step.sizes) <= 6:
        sizes = ", ".join(count(size) for size in step.sizes[:-1])
        text = _("The clusters have {sizes} and {last} points.")
        news = text.format(sizes=sizes, last=count(step.sizes[-1]))
    else:
        news = _("The cost is {cost}.").format(cost=significant(step.inertia))
    title = _("Iteration {number} · Assign").format(number=step.iteration)
    return Caption(title, f"{rule} {news}{_empty(step)}")


def _move(step: Move, settings: Settings) -> Caption:
    title = _("Iteration {number} · Move").format(number=step.iteration)
    moved = np.linalg.norm(step.centroids - step.before, axis=1)
    if step.is_last_allowed:
        title = _("Iteration {number} · Stopped").format(number=step.iteration)
        text = _(
            "The iteration limit of {limit} is reached before convergence; the cost is {cost}."
        )
    elif not moved.any():
        text = _("Each centroid is already on the mean of its points; the cost stays at {cost}.")
    elif settings.metric == "pearson":
        text = _("Each centroid moves to its points' mean, standardized. The cost falls to {cost}.")
    else:
        text = _("Each centroid moves to the mean of its points. The cost falls to {cost}.")
    text = text.format(cost=significant(step.inertia), limit=count(settings.max_iterations))
    return Caption(title, text + _empty(step))


def _by_hand(step: ByHand) -> Caption:
    action = step.action
    if isinstance(action, AddCentroid):
        text = _("You added centroid {number}.").format(number=len(step.centroids))
    elif isinstance(action, MoveCentroid):
        text = _("You moved centroid {number} to {place}.")
        text = text.format(number=action.centroid + 1, place=point(action.to, most=4))
    else:
        text = _("You removed centroid {number}.").format(number=action.centroid + 1)
    title = _("Iteration {number} · By hand").format(number=step.iteration)
    return Caption(title, f"{text} {_changed(step.changed)}{_empty(step)}")


def _changed(points: int) -> str:
    if not points:
        return _("No point changed cluster.")
    text = ngettext("{count} point changed cluster.", "{count} points changed cluster.", points)
    return text.format(count=count(points))


def _empty(step: Assign | Move) -> str:
    empty = np.flatnonzero(step.sizes == 0) + 1
    if not len(empty):
        return ""
    if len(empty) > 5:
        text = _("{count} clusters are empty, so their centroids stay where they are.")
    else:
        text = ngettext(
            "Cluster {numbers} is empty, so its centroid stays where it is.",
            "Clusters {numbers} are empty, so their centroids stay where they are.",
            len(empty),
        )
    return " " + text.format(count=len(empty), numbers=", ".join(map(str, empty)))
