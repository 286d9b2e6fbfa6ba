"""What a step has found: for JSON, the command line and exports."""

from typing import Any

from ...text import N_, Cell, ResultTable, _, counted, numbered_columns, percent
from .algorithm import Step
from .forces import coordinates
from .story import TSNE


def values(story: TSNE, step: Step) -> dict[str, Any]:
    return {
        "embedding": story.features.per_row(coordinates(step.embedding).astype(float)),
        "loss": step.divergence,
        "iteration": step.iteration,
        "neighbors_kept": story.kept(step),
        "pca_neighbors_kept": story.kept(None),
    }


def table(story: TSNE, step: Step) -> ResultTable:
    kept = counted(
        "kept of {count} nearest neighbor", "kept of {count} nearest neighbors", story.nearest
    )
    rows: list[list[Cell]] = [
        [_("t-SNE"), percent(story.kept(step)), step.divergence],
        [_("PCA"), percent(story.kept(None)), None],
    ]
    return ResultTable(_("The maps"), [_("map"), kept, _("KL divergence")], rows)


def columns(story: TSNE, step: Step) -> dict[str, Any]:
    axes = coordinates(step.embedding).astype(float).T
    return numbered_columns(N_("t-SNE {number}"), map(story.features.per_row, axes))
