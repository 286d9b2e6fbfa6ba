"""What the captions of all the kd-tree's tasks are put together from."""

from ...text import Caption, count, ngettext, number
from .query import lengths
from .steps import Step
from .story import KDTree
from .tree import Location


class CaptionWriter:
    """Each task has a subclass, with a method for each kind of its steps."""

    def __init__(self, story: KDTree, step: Step) -> None:
        self.story, self.step, self.task = story, step, step.task

    @property
    def location(self) -> Location:
        assert self.step.location is not None
        return self.step.location

    @property
    def other(self) -> Location:
        assert self.step.other is not None
        return self.step.other

    def name(self, index: int) -> str:
        return self.story.name(self.task.after, index)

    def write(self, title: str, text: str, **values: object) -> Caption:
        """`{node}`, `{axis}` and `{cut}` are those of the step's node, unless they are given."""
        if self.step.location is not None:
            node = self.location.node
            axis, cut = self.story.columns[node.axis], number(node.cut, self.story.decimals)
            values = {"node": self.name(node.index), "axis": axis, "cut": cut} | values
        return Caption(title, text.format(**values))

    def extend(self, caption: Caption, text: str) -> Caption:
        return Caption(caption.title, f"{caption.text} {text}")

    def with_depth(self, caption: Caption) -> Caption:
        tree = self.step.tree
        if tree.is_lopsided:
            text = ngettext(
                "The tree is unbalanced: it has {levels} level, but needs only {fewest}.",
                "The tree is unbalanced: it has {levels} levels, but needs only {fewest}.",
                tree.levels,
            )
        else:
            text = ngettext(
                "The tree has {levels} level.", "The tree has {levels} levels.", tree.levels
            )
        return self.extend(
            caption, text.format(levels=count(tree.levels), fewest=tree.fewest_levels)
        )

    def compared(self, value: float) -> dict[str, str]:
        """A value and the node's cut, with more digits if they would look equal."""
        pair = (value, self.location.node.cut)
        first, second = (number(each, self.story.decimals) for each in pair)
        if first == second:
            first, second = lengths(*pair)
        return {"value": first, "cut": second}
