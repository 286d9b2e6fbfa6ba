"""The arrays in .mat, .npy and .npz files. Nothing is ever unpickled."""

import io
import math
import re
import struct
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ...numerics import checkpoint
from ...text import InputError, _, listed
from ..file_errors import reported_as_damage
from .files import Format, check_bytes, check_cells, format_of, read_bytes

Arrays = dict[str, NDArray[Any]]
ARRAY_SUFFIXES = (".mat", ".npy", ".npz")
_COMPRESSED = 15  # The tag of such a variable in a .mat file.


def named_arrays(path: Path) -> Arrays:
    """A file's arrays of numbers or text, in its order, with their own shapes and types.

    The one array of a .npy file is named after the file, and a struct's fields `struct.field`.
    """
    data = read_bytes(path)
    return arrays_in(data, path.name, format_of(data, path.name))


def chosen_array(arrays: Arrays, variable: str | None, name: str) -> NDArray[Any]:
    """Among a file's arrays of numbers, the one named `variable`, or else the largest."""
    numbers = {key: each for key, each in arrays.items() if each.dtype.kind in "biuf" and each.size}
    if not numbers:
        raise InputError(_("“{name}” holds no array of numbers.").format(name=name))
    if variable is not None and variable not in numbers:
        text = _("“{name}” has no array of numbers named “{variable}”; it has {names}.")
        raise InputError(text.format(name=name, variable=variable, names=listed(numbers)))
    return numbers[variable] if variable else max(numbers.values(), key=np.size)


def arrays_in(data: bytes, name: str, kind: Format) -> Arrays:
    with reported_as_damage(name), warnings.catch_warnings(action="ignore"):
        if kind == "mat":
            found = dict(_octave(data.decode()) if data.startswith(b"#") else _matlab(data, name))
        elif kind == "npy":
            found = dict(_numpy(io.BytesIO(data), Path(name).stem, name))
        elif kind == "npz":
            found = dict(_zipped(data, name))
        else:
            raise InputError(_("“{name}” is not a MATLAB or NumPy file.").format(name=name))
    if not (found := {key: array for key, array in found.items() if array.size}):
        message = _("“{name}” holds no array of numbers; pickled or other objects are never read.")
        raise InputError(message.format(name=name))
    return found


def _numpy(file: IO[bytes], key: str, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    npy = np.lib.format
    is_first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _order, dtype = read_header(file)
    check_cells(name, math.prod(shape))
    check_bytes(name, math.prod(shape) * dtype.itemsize)
    if not dtype.hasobject:
        file.seek(0)
        yield key, npy.read_array(file, allow_pickle=False)


def _zipped(data: bytes, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.namelist():
            checkpoint()
            with archive.open(member) as file:
                yield from _numpy(file, member.removesuffix(".npy"), name)


def _matlab(data: bytes, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    from scipy.io import loadmat, whosmat

    if data.startswith(b"MATLAB 7.3"):
        message = _("“{name}” is in MATLAB's 7.3 format; save it again with the option -v7.")
        raise InputError(message.format(name=name))
    check_bytes(name, sum(_unpacked_sizes(data)))
    file: Any = io.BytesIO(data)
    sizes = [math.prod(shape) for _key, shape, _kind in whosmat(file)]
    check_cells(name, sum(sizes))
    for key, value in loadmat(file).items():
        if not key.startswith("__"):
            yield from _arrays_of_variable(key, value, name)


def _unpacked_sizes(data: bytes) -> Iterator[int]:
    """The bytes of each compressed variable, since a struct's shape says nothing of its fields."""
    tag, at = struct.Struct("<II" if data[126:128] == b"IM" else ">II"), 128
    while data.startswith(b"MATLAB") and at + tag.size <= len(data):
        kind, size = tag.unpack_from(data, at)
        at += tag.size
        if kind == _COMPRESSED:
            yield tag.unpack(zlib.decompressobj().decompress(data[at : at + 1024], tag.size))[1]
        at += size


def _arrays_of_variable(key: str, value: Any, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    if hasattr(value, "toarray"):
        check_cells(name, math.prod(value.shape))
        yield key, value.toarray()
    elif type(value) is not np.ndarray:  # Such as a MATLAB table, which SciPy cannot open.
        return
    elif value.dtype.names and value.size == 1:
        for part in value.dtype.names:
            yield from _arrays_of_variable(f"{key}.{part}", value[part].item(), name)
    elif not value.dtype.hasobject:
        check_cells(name, value.size)
        yield key, value
    elif all(np.size(cell) <= 1 and np.asarray(cell).dtype.kind in "Uiuf" for cell in value.flat):
        texts = [str(cell.item()) if cell.size else "" for cell in value.flat]
        yield key, np.reshape(texts, value.shape)


def _octave(text: str) -> Iterator[tuple[str, NDArray[Any]]]:
    """What Octave's `save` writes by default: text, with comments that name each variable."""
    for block in re.split(r"^# name: ", text, flags=re.MULTILINE)[1:]:
        key, *lines = block.splitlines()
        header = dict(line[2:].split(": ", 1) for line in lines if re.match(r"# \w+: ", line))
        if not re.fullmatch(r"(bool |u?int\d+ |float )?matrix", header.get("type", "")):
            continue
        words = " ".join(line for line in lines if not line.startswith("#")).split()
        numbers = np.array(["nan" if word == "NA" else word for word in words], dtype=float)
        if "ndims" in header:
            shape, values = np.split(numbers, [int(header["ndims"])])
            yield key, values.reshape(shape.astype(int), order="F")
        else:
            yield key, numbers.reshape(int(header["rows"]), int(header["columns"]))
