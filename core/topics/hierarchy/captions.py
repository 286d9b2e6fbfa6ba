"""The caption of each step."""

from ...text import N_, Caption, Note, Translated, _, count, ngettext, pgettext, series, significant
from ...text.language import plural
from ...text.numbers import counted
from .cluster_tree import NAMED_ROWS, ClusterTree
from .story import Hierarchy, HierarchyFrame, Step
from .tree import TIE

REASONS = Translated(
    {
        "single": N_("The distance between their closest points is {height}."),
        "complete": N_("The distance between their farthest points is {height}."),
        "average": N_("The average distance between their points is {height}."),
        "ward": N_("Their Ward distance is {height}."),
    }
)
_MOST_TIED = 4  # Pairs that a caption names.


def caption(frame: HierarchyFrame) -> Caption:
    story, step = frame.story, frame.step
    headline, button = "", _("Step: merge the closest")
    if step.merged:
        height = significant(story.tree.heights[step.merged - 1])
        headline = _("height {height}").format(height=height)
    following = next((each for each in story.steps() if each.merged > step.merged), step)
    if (merges := following.merged - step.merged) > 1:
        button = counted("Step: {count} merge", "Step: {count} merges", merges)
    return Caption(*_words(story, step), headline, button, notes=_notes(frame))


def _notes(frame: HierarchyFrame) -> list[Note]:
    """The lengths of lines in the picture are Euclidean, so another distance is named."""
    text = {
        "manhattan": _("Distances are Manhattan distances, the sums of the absolute differences."),
        "cosine": _(
            "A distance is 1 − cos θ, where θ is the angle between two points at the origin."
        ),
        "pearson": _("A distance is 1 − r, where r is the correlation of two points’ values."),
    }.get(frame.story.settings.metric)
    return [*([Note(text)] if text else []), *frame.story.notes(frame.look)]


def _words(story: Hierarchy, step: Step) -> tuple[str, str]:
    """The title and the text."""
    if story.rows == 1:
        return _("Finished"), _("There is only one point, so there is nothing to merge.")
    if not step.merged:
        text = plural("Each of the {count} points starts as its own cluster.", story.rows)
        return pgettext("title: the state before the first step", "Start"), text.format(
            count=count(story.rows)
        )
    height, left = significant(story.tree.heights[step.merged - 1]), story.rows - step.merged
    if left == 1:
        text = ngettext(
            "The last merge is at height {height}. The cut at height {cut} gives {k} cluster.",
            "The last merge is at height {height}. The cut at height {cut} gives {k} clusters.",
            story.k,
        )
        return _("Finished"), text.format(height=height, cut=significant(story.cut), k=story.k)
    if step.merged - step.before > 1:
        title = _("Merges {first} to {last}")
        text = ngettext(
            "The two closest clusters merge again and again, up to height {height}. Now there"
            " is {count} cluster.",
            "The two closest clusters merge again and again, up to height {height}. "
            "Now there are {count} clusters.",
            left,
        )
        title = title.format(first=count(step.before + 1), last=count(step.merged))
        return title, text.format(height=height, count=count(left))
    title = _("Merge {number} of {total}")
    title = title.format(number=count(step.merged), total=count(story.rows - 1))
    return title, _one_merge(story.tree, step.merged - 1)


def _one_merge(tree: ClusterTree, merge: int) -> str:
    a, b = tree.children[merge].tolist()
    if tree.rows > NAMED_ROWS:
        text = _("Cluster {first} and cluster {second} are the closest clusters, so they merge.")
        if tree.heights[merge + 1] <= tree.heights[merge] * (1 + TIE):
            text = _("It is a tie. Here, cluster {first} and cluster {second} merge first.")
        first, second = map(count, sorted(tree.numbers[[a, b]] + 1))
        return f"{text.format(first=first, second=second)} {reason_for(tree, merge)}"
    names = {"first": tree.name(a), "second": tree.name(b)}
    if len(tied := tree.closest(merge)) < 2:
        text = _("{first} and {second} are the closest clusters, so they merge.")
        return f"{text.format(**names)} {reason_for(tree, merge)}"
    text = _(
        "It is a tie: the pairs {pairs} are each {height} apart. Any of them may merge first. "
        "Here, {first} and {second} merge."
    )
    if len(tied) > _MOST_TIED:
        text = _(
            "It is a tie: several pairs, such as {pairs}, are each {height} apart. Any of them may "
            "merge first. Here, {first} and {second} merge."
        )
    pairs = series("–".join(map(tree.name, pair)) for pair in tied[:_MOST_TIED])
    return text.format(**names, height=significant(tree.heights[merge]), pairs=pairs)


def reason_for(tree: ClusterTree, merge: int) -> str:
    is_of_points = tree.sizes[tree.rows + merge] == 2
    text = _("Their distance is {height}.") if is_of_points else REASONS[tree.linkage]
    return text.format(height=significant(tree.heights[merge]))
