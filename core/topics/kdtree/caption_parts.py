"""What the captions of all the kd-tree's tasks are put together from."""

from ...text import Caption, _, count, ngettext, number
from .query import lengths
from .steps import Step
from .story import KDTree
from .tree import Location


def points(amount: int) -> str:
    return ngettext("{count} point", "{count} points", amount).format(count=count(amount))


def levels(amount: int) -> str:
    return ngettext("{count} level", "{count} levels", amount).format(count=count(amount))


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
        filled = text.format(**values)
        return Caption(title, filled[0].upper() + filled[1:] if text.startswith("{") else filled)

    def extend(self, caption: Caption, text: str) -> Caption:
        return Caption(caption.title, f"{caption.text} {text}")

    def with_depth(self, caption: Caption) -> Caption:
        tree = self.step.tree
        if tree.is_lopsided:
            text = _("The tree is lopsided: it has {levels} where {fewest} would do.")
        else:
            text = _("The tree has {levels}.")
        text = text.format(levels=levels(tree.levels), fewest=tree.fewest_levels)
        return self.extend(caption, text)

    def compared(self, value: float) -> dict[str, str]:
        """A value and the node's cut, with more digits if they would look equal."""
        pair = (value, self.location.node.cut)
        first, second = (number(each, self.story.decimals) for each in pair)
        if first == second:
            first, second = lengths(*pair)
        return {"value": first, "cut": second}
