"""The divergence, the neighbors kept, and the clicked point's neighbors."""

from functools import partial

from ...engine import marks
from ...engine.tables import select_listed
from ...engine.tables.names import point_title
from ...text import N_, ResultTable, _, decimals_for, fixed, percent
from .story import TSNEFrame


def panel(frame: TSNEFrame) -> marks.Panel:
    story, step, steps = frame.story, frame.step, frame.steps_so_far
    early = story.settings.exaggerated_iterations

    def exaggeration(view: marks.ViewArea) -> marks.Marks:
        (left, bottom), (_right, top) = view.corners
        yield marks.Boxes([(left, bottom), (early, top)], marks.Faded("accent", 0.1), depth="under")
        for text in (_("← early exaggeration"), _("← exaggeration")):  # The first that has room.
            yield marks.chart_note((early, top), text, (1, -1))

    figures = {
        "divergence": (_("KL divergence"), fixed(step.divergence, 3)),
        "kept": (_("Neighbors kept"), percent(story.kept(step))),
    }
    chart = marks.training_chart(
        _("KL divergence by iteration"),
        [each.iteration for each in steps],
        [each.divergence for each in steps],
        story.settings.iterations,
        N_("iteration"),
        marks.Axis(N_("KL divergence"), short=_("KL")),
        [marks.InView(exaggeration)] if early else [],
        height=160,
    )
    chosen = story.chosen(frame.look)
    return marks.Panel(
        [[marks.Figures(figures), chart], [] if chosen is None else _neighbors(frame, chosen)]
    )


def _neighbors(frame: TSNEFrame, chosen: int) -> marks.Item:
    """The point's true neighbors, and how near each is on the map."""
    story, title = frame.story, _("Neighbors in the data")
    others, distances = story.true_neighbors(chosen), story.affinities.neighbors.distances[chosen]
    ranks = story.map_at(frame.step).ranks_from(chosen)[others]
    names = map(partial(point_title, story.features), others.tolist())
    nearest = distances[: len(others)]
    table = ResultTable.of(
        title, {_("point"): names, _("distance"): nearest, _("rank on map"): ranks}
    )
    follow = partial(select_listed, story.features, others)
    cells = marks.Cells(table, "neighbors", decimals_for(distances[-1]), 5, click=follow)
    return [marks.Heading(title), cells]
