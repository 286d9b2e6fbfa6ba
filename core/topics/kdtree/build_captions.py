"""A sentence for each step of building a kd-tree."""

from ...text import Caption, _, count, ngettext
from .caption_parts import CaptionWriter, levels, points
from .steps import ONE_BY_ONE
from .tree import LEFT, RIGHT


class BuildCaptions(CaptionWriter):
    def start(self) -> Caption:
        size = points(self.task.after.size)
        if self.step.tree.root is None:
            text = _("The tree is empty. It will take {points} in the order of their rows.")
        elif self.task.after is not self.story.tree:
            text = _("The tree is taken apart, which leaves one cell with {points}.")
            return self.write(_("Rebuild"), text, points=size)
        else:
            text = _("One cell holds {points}. Each split will halve a cell at its median point.")
        return self.write(_("Start"), text, points=size)

    def split(self) -> Caption:
        node = self.location.node
        left, right = (child.size if (child := node.child(side)) else 0 for side in (LEFT, RIGHT))
        if node.size == 1:
            text = _("The only point, {node}, is a leaf and draws no line.")
        elif self.story.settings.split == "widest":
            text = _(
                "These {size} points spread most in {axis}. Their median is {node}, "
                "with {left} before it and {right} after."
            )
        else:
            text = _(
                "By {axis}, the median of these {size} points is {node}, "
                "with {left} before it and {right} after."
            )
        title = _("Build · Split")
        return self._if_built(self.write(title, text, size=node.size, left=left, right=right))

    def level(self) -> Caption:
        level, tree = self.step.count, self.step.tree
        title = _("Build · Level {level}").format(level=level)
        if self.step.built is None and level < tree.levels - 1:
            title = _("Build · Levels {first} to {last}").format(first=level, last=tree.levels)
            return self._if_built(Caption(title, _("The cells split on, down to single points.")))
        if self.step.built is None:
            return self._if_built(Caption(title, _("The last cells split into single points.")))
        if self.story.settings.split == "widest":
            text = ngettext(
                "The cell splits at the median of its widest axis, into halves of at most {most}.",
                "Each of {cells} cells splits on its widest axis, into halves of at most {most}.",
                level,
            )
        else:
            text = ngettext(
                "The cell splits at its median in {axis}, into halves of at most {most}.",
                "Each of {cells} cells splits by {axis}, into halves of at most {most}.",
                level,
            )
        axis = self.story.columns[(level - 1) % len(self.story.columns)]
        most = points(tree.size >> level)
        return self.write(title, text, cells=2 ** (level - 1), axis=axis, most=most)

    def grow(self) -> Caption:
        tree, level = self.step.tree, self.location.depth + 1
        if level == 1:
            text = _("The first row, {node}, is the root.")
        elif self.task.after.size > ONE_BY_ONE:
            text = _("The first {rows} rows are in, and the tree has {levels}.")
        else:
            text = _("{node} walks down from the root and becomes a leaf on level {level}.")
        values = {"rows": count(tree.size), "levels": levels(tree.levels), "level": level}
        caption = self.write(_("Build · Insert"), text, **values)
        return self.with_depth(caption) if tree is self.task.after else caption

    def _if_built(self, caption: Caption) -> Caption:
        if self.step.built is not None:
            return caption
        text = _("The tree is complete, with {levels}.")
        return self.extend(caption, text.format(levels=levels(self.step.tree.levels)))
