"""The divergence, the neighbors kept, and the clicked point's neighbors."""

from functools import partial

from ...engine import marks
from ...engine.tables import select_listed
from ...text import ResultTable, _, decimals_for, fixed, percent
from .story import TSNEFrame


def panel(frame: TSNEFrame) -> marks.Panel:
    story, step, steps = frame.story, frame.step, frame.steps_so_far
    early = story.settings.exaggerated_iterations

    def exaggeration(view: marks.ViewArea) -> marks.Marks:
        (left, bottom), (_right, top) = view.corners
        yield marks.Boxes([(left, bottom), (early, top)], marks.Faded("accent", 0.1), depth="under")
        for name in (_("early exaggeration"), _("exaggeration")):  # The first that has room.
            yield marks.chart_note((early, top), f"← {name}", (1, -1))

    figures = {
        "divergence": (_("KL divergence"), fixed(step.divergence, 3)),
        "kept": (_("Neighbors kept"), percent(story.kept(step))),
    }
    chart = marks.training_chart(
        _("The KL divergence at each iteration"),
        [each.iteration for each in steps],
        [each.divergence for each in steps],
        story.settings.iterations,
        [marks.InView(exaggeration)] if early else [],
        height=104,
    )
    chosen = story.chosen(frame.look)
    return marks.Panel(
        [[marks.Figures(figures), chart], [] if chosen is None else _neighbors(frame, chosen)]
    )


def _neighbors(frame: TSNEFrame, chosen: int) -> marks.Item:
    """The point's true neighbors, and how near each is on the map."""
    story, title = frame.story, _("True neighbors")
    others, distances = story.true_neighbors(chosen), story.affinities.neighbors.distances[chosen]
    ranks = story.map_at(frame.step).ranks_from(chosen)[others]
    names, nearest = map(story.name_of, others.tolist()), distances[: len(others)]
    table = ResultTable.of(title, {"": names, _("distance"): nearest, _("map rank"): ranks})
    follow = partial(select_listed, story.features, others)
    cells = marks.Cells(table, "neighbors", decimals_for(distances[-1]), 5, click=follow)
    return [marks.Heading(title), cells]
