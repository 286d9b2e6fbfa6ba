"""From a picture file to the pixels that a viewer would show."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..text import InputError, _
from .file_errors import reported_as_damage, reported_as_unreadable

if TYPE_CHECKING:
    from PIL.Image import Image

Bytes = NDArray[np.uint8]
MOST_PIXELS = 80_000_000
SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".pgm", ".ppm", ".pbm"}
)
# Pillow knows many more, and runs other programs for some of them.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "PPM")


def decode(path: Path, at_least: tuple[int, int] | None = None) -> "Image":
    """The picture, upright and in sRGB, in one of the modes L, RGB and RGBA.

    A JPEG that is much larger than `at_least` (width, height) may come back smaller, and sooner.
    """
    from PIL import ImageOps

    with _opened(path) as picture, reported_as_damage(path.name):
        if at_least is not None:
            picture.draft(None, (max(at_least),) * 2)
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
        return as_shown(picture)


def size_of(path: Path) -> tuple[int, int, bool]:
    """The upright width and height, and whether it may have color, from the file's header."""
    from PIL.ExifTags import Base

    with _opened(path) as picture:
        # Asking a PNG for tags that its header does not have would decode all of it.
        has_tags = picture.format != "PNG" or "exif" in picture.info
        is_turned = has_tags and picture.getexif().get(Base.Orientation) in (5, 6, 7, 8)
        width, height = picture.size
        if is_turned and picture.format != "TIFF":
            width, height = height, width
        return width, height, picture.getbands()[0] not in "1LIF"


def check_size(name: str, pixels: int) -> None:
    if pixels > MOST_PIXELS:
        raise _too_large(name)


def as_bytes(values: NDArray[Any]) -> Bytes:
    """Numbers as levels from 0 to 255, by the usual range of their kind or else by their own."""
    if values.dtype == np.uint8:
        return values
    low, high = float(values.min()), float(values.max())
    if values.dtype.kind == "u" and values.dtype.itemsize == 2:
        low, high = 0, 65535
    elif low >= 0:
        low, high = 0, next((top for top in (1, 255, 65535) if high <= top), high)
    return levels(values, low, high)


def levels(values: NDArray[Any], low: float, high: float) -> Bytes:
    """`low` becomes 0 and `high` 255. What lies beyond is clipped."""
    scaled = np.subtract(values, low, dtype=float)
    scaled *= 255 / ((high - low) or 1.0)
    scaled += 0.5
    return np.asarray(scaled.clip(0, 255, out=scaled), dtype=np.uint8)


def _opened(path: Path) -> "Image":
    from PIL import Image

    with reported_as_unreadable(path), warnings.catch_warnings():
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)
        try:
            picture = Image.open(path, formats=_FORMATS)
        except Image.DecompressionBombError:
            raise _too_large(path.name) from None
        except (OSError, ValueError) as error:
            if isinstance(error, OSError) and error.errno:  # From the system, not from Pillow.
                raise
            text = _("“{name}” is not a picture in PNG, JPEG, WebP, GIF, BMP, TIFF or PGM format.")
            raise InputError(text.format(name=path.name)) from None
    if picture.width * picture.height > MOST_PIXELS:
        picture.close()
        raise _too_large(path.name)
    return picture


def _too_large(name: str) -> InputError:
    text = _("“{name}” is larger than the limit of {most} megapixels.")
    return InputError(text.format(name=name, most=MOST_PIXELS // 10**6))


def as_shown(picture: "Image") -> "Image":
    """In sRGB, and in one of the modes L, RGB and RGBA."""
    from PIL import Image

    if picture.mode[0] in "IF":  # Pillow's own conversion clips these at 255.
        values = np.nan_to_num(np.asarray(picture), posinf=0, neginf=0)
        is_16_bits = picture.mode == "I" and picture.format != "TIFF"
        gray = Image.fromarray(as_bytes(values.astype(np.uint16) if is_16_bits else values))
        if "transparency" not in picture.info:
            return gray
        gray.putalpha(Image.fromarray(values != picture.info["transparency"]))
        return gray.convert("RGBA")
    opaque = "L" if picture.mode in ("1", "L") else "RGB"
    mode = "RGBA" if picture.has_transparency_data else opaque
    if picture.mode not in (mode, "CMYK"):
        picture = picture.convert(mode)
    picture = _in_srgb(picture, mode)
    return picture if picture.mode == mode else picture.convert(mode)


def _in_srgb(picture: "Image", mode: str) -> "Image":
    """Apply the file's color profile. Like a viewer, ignore one that does not work."""
    if mode == "L" or not picture.info.get("icc_profile"):
        return picture
    from PIL import ImageCms

    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(picture.info["icc_profile"]))
        if "srgb" in ImageCms.getProfileDescription(profile).lower():
            return picture
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(picture, profile, srgb, outputMode=mode) or picture
    except (ImageCms.PyCMSError, OSError):
        return picture
