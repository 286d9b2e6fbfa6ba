"""What a step has found: for JSON, the command line and exports."""

from typing import Any

import numpy as np

from ...text import Cell, ResultTable, _
from .algorithm import strength
from .story import Correlation, Step


def values(story: Correlation, step: Step) -> dict[str, Any]:
    matrices, is_done = story.matrices, step == Step.NORMALIZE
    return {
        "rows": len(story.features.rows),
        "pair_rows": matrices.rows,
        "means": matrices.means if step >= Step.MEANS else None,
        "covariance": matrices.covariance if step >= Step.SUM else None,
        "correlation": matrices.correlation if is_done else None,
        "r": story.pair.r if is_done else None,
        "strength": strength(story.pair.r) if is_done else None,
    }


def table(story: Correlation, step: Step) -> ResultTable:
    names, matrices = story.columns, story.matrices
    if step < Step.SUM:
        title, header, values = _("Means"), [_("mean")], matrices.means[:, None]
    elif step == Step.SUM:
        title, header, values = _("Covariance"), list(names), matrices.covariance
    else:
        title, header, values = _("Correlation"), list(names), matrices.correlation
    cells: list[list[Cell]] = np.where(np.isnan(values), None, values).tolist()  # type: ignore[call-overload]
    rows = [[name, *row] for name, row in zip(names, cells, strict=True)]
    return ResultTable(title, [_("column"), *header], rows)
