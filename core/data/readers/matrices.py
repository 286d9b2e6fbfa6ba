"""A table from the arrays of a .mat, .npy or .npz file, or from a DataFrame."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...text import N_, NN_, InputError, _, listed, reworded
from ..reading import Options, Remark
from .array_files import Arrays
from .grid import Grid

_DATA_NAMES = ("x", "data", "x_train", "xtrain", "features", "fea", "meas")
_LABEL_NAMES = ("y", "labels", "label", "target", "y_train", "ytrain", "classes", "gnd", "species")


def grid_of_arrays(arrays: Arrays, name: str, options: Options) -> Grid:
    """The chosen variable, or else X or the largest matrix, with y beside it if there is one."""
    flat = {key: rows for key, each in arrays.items() if (rows := _as_rows(each)) is not None}
    key = options.variable or _likeliest(flat or arrays)
    if key not in arrays:
        message = _("There is no variable “{name}”; the variables are {names}.")
        raise InputError(message.format(name=key, names=listed(arrays)))
    if key not in flat:
        message = _("“{variable}” in “{name}” is {shape}, but a table has only rows and columns.")
        shape = " × ".join(map(str, arrays[key].shape))
        raise InputError(message.format(variable=key, name=name, shape=shape))
    matrix = flat[key].T if options.transpose else flat[key]
    if fields := matrix.dtype.names:
        names, columns = list(fields), [matrix[field].ravel() for field in fields]
        if any(len(column) != matrix.size for column in columns):
            raise InputError(_("“{name}” has fields that are no columns.").format(name=name))
    else:
        names = [key] if matrix.shape[1] == 1 else [""] * matrix.shape[1]
        is_real = matrix.dtype.kind in "biuf"
        columns = list(np.ascontiguousarray(matrix.T, dtype=float) if is_real else matrix.T)
    beside = [
        other
        for other in sorted(flat.keys() - {key})
        if other.lower() in _LABEL_NAMES and flat[other].shape == (len(columns[0]), 1)
    ][: key.lower() not in _LABEL_NAMES and not key.lower().endswith(("test", "val"))]
    columns += [flat[other][:, 0] for other in beside]
    found = Options(variable=key, transpose=bool(options.transpose))
    grid = Grid(names + beside, [_cells(each, name) for each in columns], found, parts=tuple(flat))
    if beside and len(names) > 1 and len(np.unique(columns[-1])) <= min(len(matrix) / 2, 100):
        grid.roles = {len(names): "label"}
    if len(flat) > 1 and options.variable is None:
        read, listing = reworded(listed, [key, *beside]), reworded(listed, list(flat), 6)
        text = N_("This is {read}; the variables are {names}.", read=read, names=listing)
        grid.remarks.append(Remark(text, routine=len(flat) == 1 + len(beside)))
    if arrays[key].squeeze().ndim == 3:
        text = N_("“{variable}” is read as a picture, with a row for each pixel.", variable=key)
        grid.names[:3] = N_("Red"), N_("Green"), N_("Blue")
        grid.remarks.append(Remark(text))
    if options.transpose is None and len(matrix) <= 3 and matrix.shape[1] > 10:
        text = NN_(
            "The array has {rows} row of {columns} numbers, and each row is a point.",
            "The array has {rows} rows of {columns} numbers, and each row is a point.",
            len(matrix),
            rows=len(matrix),
            columns=matrix.shape[1],
        )
        grid.remarks.append(Remark(text, N_("Make each column a point"), {"transpose": True}))
    return grid


def _as_rows(array: NDArray[Any]) -> NDArray[Any] | None:
    """MATLAB has no vectors, so a single row counts as one column."""
    array = array.squeeze()
    if array.ndim == 3 and array.shape[2] == 3:
        return array.reshape(-1, 3)
    return None if array.ndim > 2 else array if array.ndim == 2 else array.reshape(-1, 1)


def _likeliest(arrays: Arrays) -> str:
    def score(key: str) -> tuple[bool, bool, int]:
        return arrays[key].dtype.kind not in "US", key.lower() in _DATA_NAMES, arrays[key].size

    return max(arrays, key=score)


def _cells(values: NDArray[Any], name: str) -> NDArray[Any]:
    if values.dtype.kind == "c":
        raise InputError(_("“{name}” holds complex numbers.").format(name=name))
    if values.dtype.kind in "biuf":
        return values.astype(float, copy=False)
    if values.dtype.kind == "S":
        values = np.char.decode(values, errors="replace")
    return np.array([str(each) for each in values], dtype=object)


def grid_of_frame(frame: Any) -> Grid:
    if frame.index.inferred_type == "string":  # The rows have names.
        frame = frame.reset_index(names=[frame.index.name or ""], allow_duplicates=True)
    kinds = frame.dtypes.tolist()
    numeric = [
        at
        for at, kind in enumerate(kinds)
        if kind.kind == "f" or (kind.kind in "iu" and _fits_floats(frame.iloc[:, at]))
    ]
    numbers = frame.iloc[:, numeric].to_numpy(dtype=float, na_value=np.nan, copy=True)
    found = dict(zip(numeric, np.ascontiguousarray(numbers.T), strict=True))
    columns = [found[at] if at in found else _texts(frame.iloc[:, at]) for at in range(len(kinds))]
    categories = {at for at, kind in enumerate(kinds) if kind.name == "category"}
    return Grid([str(each).strip() for each in frame.columns], columns, texts=categories)


def _fits_floats(integers: Any) -> bool:
    return not (integers.abs() > 2**53).any()


def _texts(series: Any) -> NDArray[Any]:
    texts: NDArray[Any] = series.astype(str).to_numpy(dtype=object, copy=True)
    texts[series.isna().to_numpy()] = ""
    return texts
