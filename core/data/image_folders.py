"""Images from a folder of picture files. Its subfolders name their classes."""

import math
import re
from collections import Counter
from pathlib import Path

import numpy as np

from ..numerics import checkpoint
from ..text import N_, NN_, InputError, _, count
from .column import Classes
from .decoding import Bytes, brightest_in, decode, size_of
from .folders import files_in, listed_files, remarks_on_skipped
from .images import Images, Layout
from .reading import Reading

MOST_FILES = 100_000
_MOST_PIXELS = 256 * 256  # In one image.
_MOST_VALUES = 25_000_000  # In all images. So n or d is at most 5,000.
#: Notes and lists that come with pictures. Any other file may be one, whatever its suffix.
_NO_PICTURE = re.compile(
    r"(?i)readme|licen[cs]e|thumbs\.db|.*\.(txt|md|csv|tsv|json|xml|ya?ml|html?|ini|py|ipynb)"
)


def read_folder(folder: Path) -> Images:
    files, skipped, brightest = {}, [], 0
    found = files_in(folder, lambda path: not _NO_PICTURE.fullmatch(path.name), MOST_FILES)
    if len(found) > MOST_FILES:
        text = _("“{name}” holds more than the limit of {most} pictures.")
        raise InputError(text.format(name=folder.name, most=count(MOST_FILES)))
    for path in found:
        checkpoint()
        try:
            brightest = max(brightest, brightest_in(path))
            files[path] = size_of(path)
        except InputError:
            skipped.append(path)
    if skipped and not files:
        text = _("“{name}” holds no pictures that can be read; save {files} as PNG or JPEG.")
        raise InputError(text.format(name=folder.name, files=listed_files(skipped, folder)))
    if not files:
        text = _("“{name}” holds no pictures that can be read, such as PNG, JPEG or PGM files.")
        raise InputError(text.format(name=folder.name))
    sizes = Counter((width, height) for width, height, _color in files.values())
    channels = 3 if any(has_color for _width, _height, has_color in files.values()) else 1
    usual = sizes.most_common(1)[0][0]
    size = _size_within_limits(usual, len(files) * channels)

    pixels = np.empty((len(files), size[1], size[0], channels), dtype=np.uint8)
    read: list[Path] = []
    for position, path in enumerate(files):
        checkpoint(position / len(files))
        try:
            pixels[len(read)] = _resized(path, size, brightest)
        except InputError:
            if not read and position == len(files) - 1:
                raise
            skipped.append(path)
        else:
            read.append(path)
    pixels = pixels[: len(read)]
    if (pixels == pixels[..., :1]).all():
        pixels = pixels[..., :1]

    resized = sum(files[path][:2] != size for path in read)
    layout = Layout(*pixels.shape[1:])
    remarks = _remarks_on_resizing(resized, layout, size != usual)
    names = [path.relative_to(folder) for path in read]
    return Images(
        folder.resolve().name,
        np.ascontiguousarray(pixels.reshape(len(read), -1)),
        layout,
        _classes([name.parent.as_posix() for name in names]),
        tuple(name.as_posix() for name in names),
        tuple(remarks),
        reading=Reading(remarks=remarks_on_skipped(skipped, folder)),
    )


def _size_within_limits(size: tuple[int, int], layers: int) -> tuple[int, int]:
    most = min(_MOST_PIXELS, _MOST_VALUES // layers)
    shrink = min(math.sqrt(most / (size[0] * size[1])), 1)
    return max(int(size[0] * shrink), 1), max(int(size[1] * shrink), 1)


def _resized(path: Path, size: tuple[int, int], brightest: int) -> Bytes:
    """(height, width, 1 or 3) Transparent pixels become white."""
    from PIL import Image

    picture = decode(path, size, brightest)
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
        is_gray = not size_of(path)[2]
        picture = picture.convert("L" if is_gray else "RGB")
    return np.atleast_3d(np.asarray(picture.resize(size, Image.Resampling.LANCZOS)))


def _classes(folders: list[str]) -> Classes | None:
    names = tuple(name for name in dict.fromkeys(folders) if name != ".")
    if len(names) < 2:
        return None
    codes = {name: code for code, name in enumerate(names)}
    return Classes(names, np.array([codes.get(folder, -1) for folder in folders]))


def _remarks_on_resizing(resized: int, layout: Layout, is_shrunk: bool) -> list[str]:
    if is_shrunk:
        text = N_("The images were resized to {size} pixels, to fit in memory.", size=layout.size)
    else:
        text = NN_(
            "{count} image of another size was resized to {size} pixels.",
            "{count} images of other sizes were resized to {size} pixels.",
            resized,
            size=layout.size,
        )
    return [text] if resized else []
