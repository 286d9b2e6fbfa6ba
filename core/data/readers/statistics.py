"""Reading the files of SPSS and Stata. Their declared missing codes arrive as missing values."""

from collections.abc import Mapping

import numpy as np

from ...text import N_, listed, reworded
from ..file_errors import reported_as_damage, require_library
from ..reading import Remark, Role
from . import files
from .files import Format, check_cells
from .grid import Grid
from .matrices import grid_of_frame
from .statistics_child import read_in_child


def read_statistics(data: bytes, name: str, kind: Format, roles: Mapping[str, Role]) -> Grid:
    """A variable whose values all have labels becomes those, unless it is to be a feature."""
    require_library("pyreadstat", name)
    with reported_as_damage(name):
        cells, frame, value_labels = read_in_child(data, kind, files.MOST_CELLS)
    check_cells(name, cells)
    coded = []
    for column, labels in value_labels.items():
        values = frame[column].dropna()
        if roles.get(column) != "feature" and len(values) and values.isin(labels).all():
            coded += [column] if values.dtype.kind != "O" or values.map(np.isreal).all() else []
            frame[column] = frame[column].map(labels).astype("category")
    grid = grid_of_frame(frame)
    grid.decimal = "."
    if coded:
        names = reworded(listed, coded, 4)
        text = N_("The value labels are read in place of the codes in {columns}.", columns=names)
        as_numbers: dict[str, Role] = dict.fromkeys(coded, "feature")
        offer = N_("Use the codes as features")
        grid.remarks.append(Remark(text, offer, roles=as_numbers))
    return grid
