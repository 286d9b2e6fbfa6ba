"""Images from whatever a user has: a folder, an array file, a table file or an array."""

import math
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..numerics import LARGEST
from ..text import N_, NN_, InputError, _
from .column import Classes, Column
from .file_errors import no_numbers
from .image_folders import read_folder
from .images import Images, Layout, likeliest_layout
from .loading import load_table
from .readers.array_files import ARRAY_SUFFIXES, chosen_array, named_arrays
from .source import PICTURE_SUFFIXES
from .table import Table, remarks_on

_MOST_CLASSES = 100
_MOST_REMARKS = 2


def load_images(source: Any, **options: Any) -> Images:
    """`options` are those of `load_table`. An array has one image a row, or is a stack of them."""
    if isinstance(source, Images):
        return source
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if path.is_dir():
            return read_folder(path)
        if path.suffix.lower() in PICTURE_SUFFIXES:
            text = _(
                "“{name}” is one picture, but PCA needs many; open the folder that holds them."
            )
            raise InputError(text.format(name=path.name))
        if path.suffix.lower() in ARRAY_SUFFIXES:
            return _from_array_file(path, options.get("variable"), bool(options.get("transpose")))
    elif not isinstance(source, Table) and not hasattr(source, "columns"):
        return _from_array(_as_array(source), N_("Array"), is_matlab=False)
    return _from_table(load_table(source, **options), options.get("roles") or {})


def _as_array(source: Any) -> NDArray[Any]:
    try:
        array = np.array(source)
    except ValueError:
        array = np.empty(0)
    if array.dtype.kind not in "biuf" or not array.size:
        raise InputError(_("Images must be a path, or an array of numbers with one image a row."))
    return array


def _from_array_file(path: Path, variable: str | None, transpose: bool) -> Images:
    arrays = named_arrays(path)
    chosen = chosen_array(arrays, variable, path.name)
    array = chosen.T if transpose and chosen.ndim == 2 else chosen
    is_matlab = path.suffix.lower() == ".mat"
    images = _from_array(array, path.name, is_matlab)
    for other in arrays.values():
        if other is not chosen and other.size == images.rows == max(other.shape, default=0):
            values = other.ravel().astype(float if other.dtype.kind in "biuf" else object)
            if _could_be_classes(column := Column("", values)):
                return replace(images, classes=column.classes)
    return images


def _from_array(
    array: NDArray[Any], name: str, is_matlab: bool, classes: Classes | None = None
) -> Images:
    # MATLAB stacks images along the last axis, unless the shape says otherwise.
    if is_matlab and array.ndim == 3 and not array.shape[0] != array.shape[1] == array.shape[2]:
        array = np.moveaxis(array, -1, 0)
    elif array.ndim == 4 and array.shape[3] not in (1, 3, 4):
        array = np.moveaxis(array, -1, 0) if is_matlab else np.moveaxis(array, 1, -1)
    if array.ndim == 4 and array.shape[3] == 4:
        array = array[..., :3]
    if array.ndim not in (2, 3, 4) or array.shape[3:] not in ((), (1,), (3,)) or not array.size:
        text = _("“{name}” has the shape {shape}, which is neither rows nor a stack of images.")
        raise InputError(text.format(name=name, shape=" × ".join(map(str, array.shape))))
    pixels = np.ascontiguousarray(array.reshape(len(array), -1))
    pixels = pixels.view(np.uint8) if pixels.dtype.kind == "b" else pixels
    remarks: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    if pixels.dtype.kind == "f" and not max(float(pixels.max()), -float(pixels.min())) <= LARGEST:
        usable = np.flatnonzero((np.abs(pixels, dtype=float) <= LARGEST).all(axis=1))
        if not len(usable):
            raise InputError(_("Every image in “{name}” has a gap.").format(name=name))
        lost = len(pixels) - len(usable)
        text = NN_(
            "{count} image with a missing pixel was left out.",
            "{count} images with missing pixels were left out.",
            lost,
        )
        pixels, remarks = pixels[usable], (text,)
        names = tuple(N_("row {number}", number=row + 1) for row in usable.tolist())
        classes = classes and Classes(classes.names, classes.codes[usable])
    is_flat = array.ndim == 2
    layout = likeliest_layout(pixels, is_matlab) if is_flat else Layout(*array.shape[1:])
    return Images(name, pixels, layout, classes, names, remarks, is_flat=is_flat)


def _from_table(table: Table, given: dict[str, Any]) -> Images:
    """A column of pixels may be guessed to be a label or an ID by chance. So the number of
    columns decides first: a square number is all pixels, and one more is pixels and a label."""
    numbers = [
        column
        for column in table.columns
        if column.is_number and given.get(column.name, "feature") == "feature"
    ]
    if not numbers:
        raise no_numbers(table.name)
    label = None if table.label in numbers else table.label
    if not _is_square(len(numbers)):
        features = [each for each in numbers if each.role not in ("label", "id")]
        ends = [each for each in (numbers[0], numbers[-1]) if _could_be_classes(each)]
        if ends and label is None and _is_square(len(numbers) - 1):
            # A corner pixel is mostly blank, whereas classes are about equally common.
            label = min(ends, key=lambda each: np.bincount(each.classes.codes + 1).max())
            features = [each for each in numbers if each is not label]
        numbers, label = features or numbers, label or table.label
    pixels = np.column_stack([column.values for column in numbers])
    images = _from_array(pixels, table.name, False, None if label is None else label.classes)
    doubts = [each.marked_text for each in remarks_on(table) if not each.routine and not each.roles]
    return replace(images, remarks=(*doubts[:_MOST_REMARKS], *images.remarks))


def _is_square(number: int) -> bool:
    return math.isqrt(number) ** 2 == number


def _could_be_classes(column: Column) -> bool:
    is_whole = not column.is_number or not (column.values[~column.is_missing] % 1).any()
    return is_whole and 2 <= len(column.classes.names) <= _MOST_CLASSES
