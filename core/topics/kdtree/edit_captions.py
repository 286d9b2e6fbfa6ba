"""A sentence for each step of inserting into a kd-tree and deleting from it."""

from ...text import Caption, _, number
from .caption_parts import CaptionWriter
from .tree import RIGHT


class EditCaptions(CaptionWriter):
    def walk(self) -> Caption:
        point = self.step.edited_point
        value, is_right = point.item(self.location.node.axis), self.other.side == RIGHT
        if value == self.location.node.cut:
            text = (
                _("In {axis}, {point} ties with {node}. It is earlier in the table, so go left."),
                _("In {axis}, {point} ties with {node}. It is later in the table, so go right."),
            )[is_right]
        else:
            text = (
                _("The point has {axis} = {value}, and {node} splits at {cut}. So go left."),
                _("The point has {axis} = {value}, and {node} splits at {cut}. So go right."),
            )[is_right]
        title = _("Insert · Descend") if self.task.name == "insert" else _("Delete · Descend")
        return self.write(
            title, text, point=self.name(self.task.edited_index), **self.compared(value)
        )

    def attach(self) -> Caption:
        text = _("This place is empty, so {node} becomes a leaf on level {level}.")
        return self.with_depth(self.write(_("Insert · Done"), text, level=self.location.depth + 1))

    def target(self) -> Caption:
        if self.location.node.size == 1:
            text = _("The node of {node} is a leaf, so it needs no replacement.")
        elif self.location.child(RIGHT):
            text = _("Replace {node} by the point with the smallest {axis} in its right subtree.")
        else:
            text = _(
                "The right subtree is empty. "
                "So replace {node} by the point with the largest {axis} in its left subtree."
            )
        return self.write(_("Delete · Found"), text)

    def seek(self) -> Caption:
        hole, node = self.step.hole, self.location.node
        assert hole is not None
        if self.step.kind == "scan":
            look = _("Look at all points in the subtree of {node}.")
        elif node.size == 1:
            look = _("Look at the leaf {node}.")
        elif node.axis == hole.node.axis:
            look = _("At {node} the split is along {axis} too, so only one side is searched.")
        else:
            look = _("At {node} the split is along {axis}, so both sides are searched.")
        text = _("The largest {axis} so far is {value}.")
        if hole.child(RIGHT):
            text = _("The smallest {axis} so far is {value}.")
        value = number(self.other.node.point[hole.node.axis], self.story.decimals)
        text = text.format(axis=self.story.columns[hole.node.axis], value=value)
        return self.extend(self.write(_("Delete · Find a replacement"), look), text)

    scan = seek

    def replace(self) -> Caption:
        if self.other.node.size == 1:
            text = _("Move {new} up to level {level}. Its old node is a leaf, and can be removed.")
        else:
            text = _("Move {new} up to level {level}. Now its old node needs a replacement.")
        new = self.name(self.other.node.index)
        return self.write(_("Delete · Replace"), text, new=new, level=self.location.depth + 1)

    def detach(self) -> Caption:
        text = _("The leaf is removed, and {point} is deleted.")
        gone = self.name(self.task.edited_index)
        return self.with_depth(self.write(_("Delete · Done"), text, point=gone))
