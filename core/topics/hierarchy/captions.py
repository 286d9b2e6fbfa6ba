"""The captions of hierarchical clustering, and what the class is asked to predict."""

import numpy as np

from ...engine.tables.plane import ShownPlane
from ...text.captions import Caption
from ...text.language import _, ngettext
from ...text.numbers import count, significant
from ...text.questions import ChoiceQuestion, NumberQuestion, Question, place
from .algorithm import Step
from .clusters_shown import NAMED_ROWS, TreePicture

_MOST_OPTIONS = 4
_REASONS = {
    "single": _("their closest points are {height} apart"),
    "complete": _("their farthest points are {height} apart"),
    "average": _("their points are {height} apart on average"),
    "ward": _("their Ward distance is {height}"),
}


def start_caption(rows: int) -> Caption:
    if rows == 1:
        return Caption(_("Finished"), _("There is only one point, so there is nothing to merge."))
    text = _("Each of the {rows} points starts as a cluster of its own.")
    return Caption(_("Start"), text.format(rows=count(rows)))


def caption(picture: TreePicture, step: Step, k: int, cut: float) -> Caption:
    tree = picture.tree
    left = tree.rows - step.merged
    height = significant(tree.heights[step.merged - 1])
    if left == 1:
        text = ngettext(
            "The last merge, at {height}, leaves one cluster. The cut at {cut} keeps it whole.",
            "The last merge, at {height}, leaves one cluster. The cut at {cut} parts it into {k}.",
            k,
        )
        return Caption(_("Finished"), text.format(height=height, cut=significant(cut), k=k))
    rest = _("That leaves {count} clusters.").format(count=count(left))
    if step.merged - step.before > 1:
        title = _("Merges {first} to {last}")
        text = _("The nearest clusters merge, {times} times, up to height {height}.")
        text = text.format(times=count(step.merged - step.before), height=height)
        title = title.format(first=count(step.before + 1), last=count(step.merged))
        return Caption(title, f"{text} {rest}")
    a, b = tree.children[step.merged - 1].tolist()
    if tree.rows <= NAMED_ROWS:
        text = _("{first} and {second} are nearest, so they merge: {reason}.")
        first, second = picture.name(a), picture.name(b)
    else:
        text = _("Clusters {first} and {second} are nearest, so they merge: {reason}.")
        first, second = map(count, sorted(tree.numbers[[a, b]] + 1))
    text = text.format(first=first, second=second, reason=_reason(picture, step.merged - 1))
    title = _("Merge {number} of {total}")
    title = title.format(number=count(step.merged), total=count(tree.rows - 1))
    return Caption(title, f"{text} {rest}")


def _reason(picture: TreePicture, merge: int) -> str:
    tree = picture.tree
    is_of_points = tree.sizes[tree.rows + merge] == 2
    text = _("they are {height} apart") if is_of_points else _REASONS[picture.linkage]
    return text.format(height=significant(tree.heights[merge]))


def question_beside_matrix(picture: TreePicture, step: Step) -> Question | None:
    """The distance matrix shows the next merge and its height, but not the distances after it."""
    tree = picture.tree
    if step.merged >= tree.rows - 2:
        return None
    new, halves = tree.rows + step.merged, tree.children[step.merged].tolist()
    others = [node for node in picture.by_row(step.merged + 1) if node != new]
    other = min(others, key=lambda node: picture.distance(new, node))
    answer = picture.distance(new, other)
    first, second, third = map(picture.name, (*halves, other))
    near, far = sorted(picture.distance(half, other) for half in halves)
    prompt = _("{first} and {second} merge next. How far is that from {third}?")
    reason = _("The old distances are {near} and {far}. Now {reason}.")
    rule = _REASONS[picture.linkage].format(height=significant(answer))
    return NumberQuestion(
        prompt=prompt.format(first=first, second=second, third=third),
        reason=reason.format(near=significant(near), far=significant(far), reason=rule),
        answer=answer,
        tolerance=0.02 * answer,
    )


def question(picture: TreePicture, shown: ShownPlane, step: Step, following: Step) -> Question:
    tree = picture.tree
    if following.merged - step.merged > 1:
        largest = int(tree.sizes[: tree.rows + following.merged].max())
        prompt = _("After {merges} more merges, how many points will the largest cluster have?")
        reason = _("The {clusters} clusters then have {mean} points on average.")
        left = tree.rows - following.merged
        return NumberQuestion(
            prompt=prompt.format(merges=count(following.merged - step.merged)),
            reason=reason.format(clusters=count(left), mean=significant(tree.rows / left, 2)),
            answer=largest,
            tolerance=0.3 * largest,
        )
    reason = _("No other two clusters are nearer: {reason}.")
    reason = reason.format(reason=_reason(picture, step.merged))
    if following.merged < tree.rows - 1:
        return _which_partner(picture, shown, step.merged, reason)
    height = float(tree.heights[-1])
    return NumberQuestion(
        prompt=_("At what height will the last two clusters merge?"),
        reason=_("It is their distance: {reason}.").format(reason=_reason(picture, step.merged)),
        answer=height,
        tolerance=0.15 * height,
    )


def _which_partner(picture: TreePicture, shown: ShownPlane, merged: int, reason: str) -> Question:
    tree = picture.tree
    ringed, partner = sorted(tree.children[merged].tolist(), key=tree.sizes.__getitem__)
    middles = {}
    for node in picture.by_row(merged):
        xy = shown.xy[tree.members(node)]
        middles[node] = xy[np.linalg.norm(xy - xy.mean(axis=0), axis=1).argmin()]
    others = [node for node in middles if node not in (ringed, partner)]
    others.sort(key=lambda node: float(np.linalg.norm(middles[node] - middles[ringed])))
    options = [node for node in middles if node in (partner, *others[: _MOST_OPTIONS - 1])]
    if tree.rows <= NAMED_ROWS:
        names = [picture.name(node) for node in options]
    else:
        names = [_("cluster {number}").format(number=tree.numbers[each] + 1) for each in options]
    return ChoiceQuestion(
        prompt=_("Which cluster will the ringed one merge with?"),
        reason=reason,
        about=place(middles[ringed]),
        options=names,
        places=[place(middles[node]) for node in options],
        answer=options.index(partner),
    )
