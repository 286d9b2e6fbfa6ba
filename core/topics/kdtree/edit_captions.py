"""A sentence for each step of inserting into a kd-tree and deleting from it."""

from ...text import Caption, _, count, number
from .caption_parts import CaptionWriter
from .tree import RIGHT


class EditCaptions(CaptionWriter):
    def walk(self) -> Caption:
        point = self.step.edited_point
        value, is_right = point.item(self.location.node.axis), self.other.side == RIGHT
        if value == self.location.node.cut:
            text = (
                _("{point} ties with {node} in {axis}, and its row is lower: go left."),
                _("{point} ties with {node} in {axis}, and its row is higher: go right."),
            )[is_right]
        else:
            text = (
                _("At {node}, the {axis} of {point} is {value}, below {cut}: go left."),
                _("At {node}, the {axis} of {point} is {value}, above {cut}: go right."),
            )[is_right]
        title = _("Insert · Descend") if self.task.name == "insert" else _("Delete · Descend")
        return self.write(
            title, text, point=self.name(self.task.edited_index), **self.compared(value)
        )

    def attach(self) -> Caption:
        text = _("That place is free, so {node} becomes a leaf on level {level}.")
        return self.with_depth(self.write(_("Insert · Done"), text, level=self.location.depth + 1))

    def target(self) -> Caption:
        if self.location.node.size == 1:
            text = _("Here is {node}. It is a leaf, so nothing has to take its place.")
        elif self.location.child(RIGHT):
            text = _("Here is {node}. The smallest {axis} in its right branch must take its place.")
        else:
            text = _(
                "{node} has no right branch, so the largest {axis} on its left must replace it."
            )
        return self.write(_("Delete · Found"), text)

    def seek(self) -> Caption:
        hole, node = self.step.hole, self.location.node
        assert hole is not None
        if self.step.kind == "scan":
            look = _("Look through the {size} points from {node} down.")
        elif node.size == 1:
            look = _("Look at the leaf {node}.")
        elif node.axis == hole.node.axis:
            look = _("{node} splits by {axis} too, so only one of its sides can do better.")
        else:
            look = _("{node} splits by {axis}, so both of its sides must be searched.")
        text = _("The largest {axis} so far is {value}.")
        if hole.child(RIGHT):
            text = _("The smallest {axis} so far is {value}.")
        value = number(self.other.node.point[hole.node.axis], self.story.decimals)
        text = text.format(axis=self.story.columns[hole.node.axis], value=value)
        return self.extend(self.write(_("Delete · Seek"), look, size=count(node.size)), text)

    scan = seek

    def replace(self) -> Caption:
        if self.other.node.size == 1:
            text = _("{new} moves up to level {level}. Its old node is a leaf, and can simply go.")
        else:
            text = _("{new} moves up to level {level}. Now its old node needs a replacement.")
        new = self.name(self.other.node.index)
        return self.write(_("Delete · Replace"), text, new=new, level=self.location.depth + 1)

    def detach(self) -> Caption:
        text = _("The leaf is removed, and {point} is gone.")
        gone = self.name(self.task.edited_index)
        return self.with_depth(self.write(_("Delete · Done"), text, point=gone))
