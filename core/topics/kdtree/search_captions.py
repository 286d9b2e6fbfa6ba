"""A sentence for each step of searching a kd-tree."""

from ...numerics.distances import Neighbor, rounded
from ...text import Caption, _, count, ngettext, percent
from .caption_parts import CaptionWriter, points
from .query import length, lengths
from .tree import RIGHT


class SearchCaptions(CaptionWriter):
    def query(self) -> Caption:
        text = ngettext(
            "Which point is nearest to {query}? Brute force would measure {points}.",
            "Which {k} points are nearest to {query}? Brute force would measure {points}.",
            self.task.k,
        )
        place, size = self.story.place(self.task.query), points(self.step.tree.size)
        return self.write(_("Search"), text, k=self.task.k, query=place, points=size)

    def descend(self) -> Caption:
        assert self.task.query is not None
        value, cut = self.task.query[self.location.node.axis], self.location.node.cut
        if self.other.side == RIGHT:
            text = _(
                "At {node}, the query's {axis} is {value}, above {cut}: take the right branch."
            )
        elif value < cut:
            text = _("At {node}, the query's {axis} is {value}, below {cut}: take the left branch.")
        else:
            text = _("At {node}, both sides are equally near the query: take the left branch.")
        return self.write(_("Search · Descend"), text, **self.compared(value))

    def compare(self) -> Caption:
        step, title = self.step, _("Search · Compare")
        if len(step.best) < self.task.k:
            text = _("{node} is {gap} from the query.")
            return self.write(title, text, gap=length(step.gap))
        here, worst = Neighbor.at(step.gap, self.location.node.index), step.best[-1]
        if here.rank == worst.rank:
            text = _("{node} is {gap} away, a tie with {best}. The lower row wins: {row}.")
        elif here < worst:
            text = _("{node} is {gap} away, which beats {best}, at {radius}.")
        else:
            text = _("{node} is {gap} away, which does not beat {best}, at {radius}.")
        row = self.name(min(here.number, worst.number))
        return self.write(title, text, row=row, **self._against_radius())

    def _against_radius(self) -> dict[str, str]:
        gap, radius = lengths(self.step.gap, self.step.best[-1].distance)
        k = self.task.k
        best = _("the best") if k == 1 else _("the farthest of the best {k}").format(k=k)
        return {"gap": gap, "radius": radius, "best": best}

    def shrink(self) -> Caption:
        step, k = self.step, self.task.k
        if len(step.best) < k:
            text = _("{node} is kept, which makes {found} of {k}. Until then nothing is pruned.")
            return self.write(_("Search · Keep"), text, found=len(step.best), k=k)
        text = ngettext(
            "{node} is the best so far. Anything nearer lies within a circle of radius {radius}.",
            "{node} joins the best {k}. Anything nearer lies within a circle of radius {radius}.",
            k,
        )
        return self.write(_("Search · Shrink"), text, k=k, radius=length(step.best[-1].distance))

    def back(self) -> Caption:
        text = _("That branch is done, so go back up to {node}, on level {level}.")
        return self.write(_("Search · Back up"), text, level=count(self.location.depth + 1))

    def cross(self) -> Caption:
        step, title, size = self.step, _("Search · Cross"), points(self.other.node.size)
        if len(step.best) < self.task.k:
            text = _("Only {found} of {k} are found, so cross the line to {points}.")
            return self.write(title, text, found=len(step.best), k=self.task.k, points=size)
        if rounded(step.gap) == step.best[-1].rank:
            text = _("{border} is {gap} away, just like {best}. A lower row could tie, so cross.")
        else:
            text = _("{border} is {gap} away and {best} is {radius}, so cross it to {points}.")
        return self.write(title, text, border=self._border, points=size, **self._against_radius())

    def prune(self) -> Caption:
        text = _("{border} is {gap} away and {best} is {radius}, so skip {points}.")
        values = {"border": self._border, "points": points(self.other.node.size)}
        return self.write(_("Search · Prune"), text, **values, **self._against_radius())

    @property
    def _border(self) -> str:
        if self.story.settings.by_cell:
            return _("The far cell")
        return _("The line") if len(self.story.columns) <= 2 else _("The splitting plane")

    def batch(self) -> Caption:
        text = _("The search goes on: it has visited {visited} and skipped {skipped}.")
        visited, skipped = points(self.step.visited), count(self.step.skipped)
        return self.write(_("Search"), text, visited=visited, skipped=skipped)

    def found(self) -> Caption:
        step, best, size = self.step, self.step.best, self.step.tree.size
        if len(best) < self.task.k:
            text = _("k is {k}, but the tree has only {points}. The nearest is {node}, at {gap}.")
        else:
            text = ngettext(
                "The nearest is {node}, at {gap}.",
                "The {k} nearest lie within {radius}, and the first is {node}.",
                len(best),
            )
        values = {"gap": length(best[0].distance), "radius": length(best[-1].distance)}
        title = _("Search · Found")
        caption = self.write(title, text, k=self.task.k, points=points(size), **values)
        if step.visited == size:
            return self.extend(caption, _("Every point was visited, just as by brute force."))
        text = _("The search visited {visited} of {size} points, {share} of brute force.")
        visited, share = count(step.visited), percent(step.visited / size)
        return self.extend(caption, text.format(visited=visited, size=count(size), share=share))
