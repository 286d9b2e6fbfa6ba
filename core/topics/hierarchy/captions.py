"""The caption of each step."""

from ...engine.clusters import plane_notes
from ...text import Caption, _, count, ngettext, significant
from .cluster_tree import NAMED_ROWS, ClusterTree
from .story import HierarchyFrame, Step

REASONS = {
    "single": _("their closest points are {height} apart"),
    "complete": _("their farthest points are {height} apart"),
    "average": _("their points are {height} apart on average"),
    "ward": _("their Ward distance is {height}"),
}


def caption(frame: HierarchyFrame) -> Caption:
    story, step = frame.story, frame.step
    headline, button = "", _("Step: merge the nearest")
    if step.merged:
        height = significant(story.tree.heights[step.merged - 1])
        headline = _("height {height}").format(height=height)
    following = next((each for each in story.steps() if each.merged > step.merged), step)
    if (merges := following.merged - step.merged) > 1:
        button = _("Step: {count} merges").format(count=count(merges))
    words = _merges(story.tree, step, story.k, story.cut) if step.merged else _start(story.rows)
    return Caption(words.title, words.text, headline, button, notes=plane_notes(story, frame.look))


def _start(rows: int) -> Caption:
    if rows == 1:
        return Caption(_("Finished"), _("There is only one point, so there is nothing to merge."))
    text = _("Each of the {rows} points starts as a cluster of its own.")
    return Caption(_("Start"), text.format(rows=count(rows)))


def _merges(tree: ClusterTree, step: Step, k: int, cut: float) -> Caption:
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
        first, second = tree.name(a), tree.name(b)
    else:
        text = _("Clusters {first} and {second} are nearest, so they merge: {reason}.")
        first, second = map(count, sorted(tree.numbers[[a, b]] + 1))
    text = text.format(first=first, second=second, reason=reason_for(tree, step.merged - 1))
    title = _("Merge {number} of {total}")
    title = title.format(number=count(step.merged), total=count(tree.rows - 1))
    return Caption(title, f"{text} {rest}")


def reason_for(tree: ClusterTree, merge: int) -> str:
    is_of_points = tree.sizes[tree.rows + merge] == 2
    text = _("they are {height} apart") if is_of_points else REASONS[tree.linkage]
    return text.format(height=significant(tree.heights[merge]))
