"""What a step has found: for JSON, the command line and exports."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...numerics import remember
from ...text import Cell, ResultTable, _
from .steps import End, Start, Step
from .story import Density


def values(story: Density, step: Step) -> dict[str, Any]:
    per_row, outcome = story.features.per_row, story.outcome
    if isinstance(step, Start):
        return dict.fromkeys(("labels", "core", "sizes"))
    labels = outcome.labels
    if not isinstance(step, End):
        labels = np.where(outcome.joined(step), labels.astype(object), np.array(None))
    sizes = outcome.sizes_at(step)[0]
    return {"labels": per_row(labels), "core": per_row(outcome.is_core), "sizes": sizes}


@remember(last=3)
def table(story: Density, step: Step) -> ResultTable:
    sizes, cores = (each.tolist() for each in story.outcome.sizes_at(step))
    rows: list[list[Cell]] = [
        [j + 1, size, core, size - core]
        for j, (size, core) in enumerate(zip(sizes, cores, strict=True))
    ]
    return ResultTable(_("Clusters"), [_("cluster"), _("points"), _("core"), _("border")], rows)


def columns(story: Density, step: Step) -> dict[str, Any]:
    if isinstance(step, Start):
        return {}
    kinds, clusters = kinds_and_clusters(story, step)
    per_row = story.features.per_row
    return {_("cluster"): per_row(clusters), _("kind"): per_row(kinds)}


def kinds_and_clusters(story: Density, step: Step) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each point, its kind and its cluster from 1. Each is None until it is known."""
    joined, outcome = story.outcome.joined(step), story.outcome
    free = _("noise") if isinstance(step, End) else None
    names = np.array([free, _("border"), _("core"), _("core")], dtype=object)
    clusters = np.where(joined, (outcome.labels + 1).astype(object), np.array(None))
    return names[joined + 2 * (outcome.is_core & (not isinstance(step, Start)))], clusters
