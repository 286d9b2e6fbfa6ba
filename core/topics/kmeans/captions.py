"""One sentence or two for each step of k-means."""

import numpy as np

from ...engine.clusters import plane_notes
from ...text import N_, Caption, Note, Translated, _, count, ngettext, plural, point, significant
from ...text.notation import listed
from ...text.numbers import counted
from .best_start import lowest_known_cost
from .edits import AddCentroid, ByHand, MoveCentroid
from .settings import Settings
from .steps import Assign, Move, Start, Step
from .story import KMeans, KMeansFrame

_STARTS = Translated(
    {
        "best": N_("Of several k-means++ initializations, this one leads to the lowest J."),
        "manual": N_("The centroids start where they were placed. No point has a cluster yet."),
        "random": N_(
            "The centroids start at random points of the data. No point has a cluster yet."
        ),
        "uniform": N_("The centroids start at random places in the box around the data."),
        "k-means++": N_(
            "The centroids start at points picked by k-means++, which prefers far points."
        ),
    }
)
_CLEARLY_LOWER = 0.98  # With a smaller gain, the clusters are about equally good.


def caption(frame: KMeansFrame) -> Caption:
    story, step = frame.story, frame.step
    title, button = title_of(step), _("Step: assign points")
    if isinstance(step, Start):
        text = _start(story, step) if step.is_complete else _pick(step)
        if not step.is_complete:
            title = _("Pick {number} of {k}").format(number=len(step.centroids), k=story.settings.k)
            button = _("Step: pick a centroid")
        return Caption(title, text, "", button, notes=_notes(frame))
    if isinstance(step, Move):
        rule, news = _move(step, story.settings), _rise(frame) or _cost(step, story)
    elif isinstance(step, ByHand):
        rule, news = _by_hand(step), _changed(step.changed)
    elif not step.converged:
        rule, news = _assign(step, story)
    elif (
        lowest := lowest_known_cost(story.space, len(step.centroids))
    ) < _CLEARLY_LOWER * step.inertia:
        title = _("Iteration {number} · Local minimum").format(number=step.iteration)
        rule = _("No point changed cluster, but J = {cost} is only a local minimum.")
        if not story.space.is_least_squares:  # Then a small change might still lower J.
            title, rule = title_of(step), _("No point changed cluster, and J = {cost}.")
        rule = rule.format(cost=significant(step.inertia))
        news = _("Another initialization reaches J = {cost}.").format(cost=significant(lowest))
    else:
        rule, news = _("No point changed cluster."), _cost(step, story)
    if isinstance(step, Assign):
        button = _("Step: move centroids")
    text, headline = f"{rule} {_empty(step) or news}", f"J = {significant(step.inertia)}"
    return Caption(title, text, headline, button, notes=_notes(frame))


def title_of(step: Step) -> str:
    if isinstance(step, Start):
        return _("Initialization")
    if isinstance(step, ByHand):
        text = _("Iteration {number} · By hand")
    elif isinstance(step, Assign):
        text = (
            _("Iteration {number} · Converged")
            if step.converged
            else _("Iteration {number} · Assign")
        )
    else:
        text = _("Iteration {number} · Stopped") if step.stops else _("Iteration {number} · Move")
    return text.format(number=step.iteration)


def _notes(frame: KMeansFrame) -> list[Note]:
    if frame.story.settings.metric != "pearson":
        return plane_notes(frame.story, frame.look)
    text = plural(
        "Each point is standardized, and distances use all {count} dimensions.",
        len(frame.story.columns),
    )
    return [Note(text.format(count=len(frame.story.columns)))]


def _pick(step: Start) -> str:
    if len(step.centroids) == 1:
        return _("Centroid 1 is a random point. Points far from it are more likely to be next.")
    text = _(
        "Centroid {number} is picked. Points far from all centroids are more likely to be next."
    )
    return text.format(number=len(step.centroids))


def _start(story: KMeans, step: Start) -> str:
    settings, (k, columns) = story.settings, step.centroids.shape
    if settings.init == "partition":
        return {
            "mean": _("Each point is put in a random cluster. The centroids start at the means."),
            "median": _(
                "Each point is put in a random cluster. The centroids start at the medians."
            ),
            "medoid": _(
                "Each point is put in a random cluster. The centroids start at the medoids."
            ),
        }[settings.center]
    if settings.init != "manual":
        return _STARTS[settings.init]
    if not settings.given:
        return _("The centroids are at random points. Drag them to where they should start.")
    if len(settings.given) < k:
        return counted(
            "{count} centroid was placed by hand. The rest start at random points.",
            "{count} centroids were placed by hand. The rest start at random points.",
            len(settings.given),
        )
    if isinstance(settings.given[0], str):
        text = ngettext(
            "The centroid starts at point {names}. No point has a cluster yet.",
            "The centroids start at points {names}. No point has a cluster yet.",
            k,
        )
        return text.format(names=listed(map(str, settings.given), 5))
    if k > 2 or columns > 3:
        return _STARTS["manual"]
    places = [point(each) for each in story.features.to_file_units(step.centroids)]
    if k == 1:
        text = _("The centroid starts at {first}. No point has a cluster yet.")
    else:
        text = _("The centroids start at {first} and {last}. No point has a cluster yet.")
    return text.format(first=places[0], last=places[-1])


def _assign(step: Assign, story: KMeans) -> tuple[str, str]:
    if story.settings.metric == "manhattan":
        rule = _("Each point joins its nearest centroid, by Manhattan distance.")
    elif story.settings.metric == "pearson":
        rule = _("Each point joins the centroid with which it has the highest correlation.")
    else:
        rule = _("Each point joins its nearest centroid.")
    if step.iteration > 1:
        return rule, _changed(step.changed)
    if len(step.sizes) != 2:
        return rule, _cost(step, story)
    first, second = step.sizes.tolist()
    text = ngettext(
        "Cluster 1 has {first} point, and the other has {second}.",
        "Cluster 1 has {first} points, and the other has {second}.",
        first,
    )
    return rule, text.format(first=count(first), second=count(second))


def _move(step: Move, settings: Settings) -> str:
    if step.repeats:
        return _("The centroids were here before, so the run would repeat without end. It stops.")
    if step.is_last_allowed:
        text = _("The run stops at the iteration limit of {limit}, before convergence.")
        return text.format(limit=count(settings.max_iterations))
    if (step.centroids == step.before).all():
        return {
            "mean": _("Each centroid is already at the mean of its cluster."),
            "median": _("Each centroid is already at the median of its cluster."),
            "medoid": _("Each centroid is already at the medoid of its cluster."),
        }[settings.center]
    if settings.center == "median":
        return _("Each centroid moves to the median of its cluster, column by column.")
    if settings.center == "medoid":
        return _("Each centroid moves to its cluster’s medoid, its most central point.")
    if settings.metric == "pearson":
        return _("Each centroid moves to the standardized mean of its cluster.")
    return _("Each centroid moves to the mean of its cluster.")


def _rise(frame: KMeansFrame) -> str:
    """Why a move has raised J, if it has."""
    was, now = frame.run.steps[frame.index - 1].inertia, frame.run.steps[frame.index].inertia
    if frame.story.space.is_least_squares or now <= was * (1 + 1e-9):
        return ""
    text = {
        "mean": _("J rises to {cost}, because a mean does not minimize Manhattan distances."),
        "median": _("J rises to {cost}, because a median does not minimize Euclidean distances."),
        "medoid": _("J rises to {cost}, because a medoid must be a point of its cluster."),
    }[frame.story.settings.center]
    return text.format(cost=significant(now))


def _by_hand(step: ByHand) -> str:
    action = step.action
    if isinstance(action, AddCentroid):
        return _("You added centroid {number}.").format(number=len(step.centroids))
    if isinstance(action, MoveCentroid):
        text = _("You moved centroid {number} to {place}.")
        return text.format(number=action.centroid + 1, place=point(action.to, most=4))
    return _("You removed centroid {number}.").format(number=action.centroid + 1)


def _cost(step: Assign | Move, story: KMeans) -> str:
    if not story.sums_squares:
        text = _("The total distance is J = {cost}.")
    else:
        text = _("The within-cluster sum of squares is J = {cost}.")
    return text.format(cost=significant(step.inertia))


def _changed(points: int) -> str:
    if not points:
        return _("No point changed cluster.")
    return counted("{count} point changed cluster.", "{count} points changed cluster.", points)


def _empty(step: Assign | Move) -> str:
    empty = np.flatnonzero(step.sizes == 0) + 1
    if not len(empty):
        return ""
    text = (
        _("Cluster {number} is empty, so its centroid does not move.")
        if len(empty) == 1
        else plural("{count} clusters are empty, so their centroids do not move.", len(empty))
    )
    return text.format(count=len(empty), number=empty[0])
