"""From a picture file to the pixels that a viewer would show."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..text import InputError, _
from .deep_color import has_deep_color, select_byte
from .file_errors import reported_as_damage, reported_as_unreadable

if TYPE_CHECKING:
    from PIL.Image import Image

Bytes = NDArray[np.uint8]
MOST_PIXELS = 80_000_000
# Cameras often use only 10, 12 or 14 of a file's 16 bits, and the file does not say so.
_WHITES = tuple(2**bits - 1 for bits in (1, 8, 10, 12, 14, 16))
# Pillow runs another program for EPS, which IPTC may contain. The others it only recognizes.
_REFUSED_FORMATS = {"EPS", "IPTC", "BUFR", "GRIB", "HDF5", "MPEG", "WMF"}


def decode(path: Path, at_least: tuple[int, int] | None = None, brightest: float = 0) -> "Image":
    """The picture, upright and in sRGB, in one of the modes L, RGB and RGBA.

    A JPEG that is much larger than `at_least` (width, height) may come back smaller, and sooner.
    `brightest` is the largest 16-bit value in the set of pictures that this one belongs to.
    """
    from PIL import Image

    with _opened(path) as picture, reported_as_damage(path.name):
        if at_least is not None:
            picture.draft(None, (max(at_least),) * 2)
        if has_deep_color(picture):
            colors = as_bytes(_deep_colors(picture, path), brightest)
            picture.paste(Image.fromarray(np.dstack([colors, np.asarray(picture)[..., 3:]])))
        else:
            _load_upright(picture)
        return as_shown(picture, brightest)


def brightest_in(path: Path) -> int:
    """The largest value of a picture with more than 8 bits a channel, or else 0."""
    with _opened(path) as picture, reported_as_damage(path.name):
        if has_deep_color(picture):
            return int(_deep_colors(picture, path).max())
        return int(np.asarray(picture).max()) if picture.mode[0] == "I" else 0


def _load_upright(picture: "Image") -> None:
    from PIL import ImageOps

    picture.load()
    ImageOps.exif_transpose(picture, in_place=True)


def _deep_colors(picture: "Image", path: Path) -> NDArray[np.uint16]:
    """(height, width, 3) With all 16 bits. This loads the picture."""
    with _opened(path) as twin:
        for each in (picture, twin):
            select_byte(each, is_low=each is twin)
            _load_upright(each)
        high, low = (np.asarray(each)[..., :3].astype(np.uint16) for each in (picture, twin))
    return np.asarray(high * 256 + low, dtype=np.uint16)


def size_of(path: Path) -> tuple[int, int, bool]:
    """The upright width and height, and whether it may have color, from the file's header."""
    from PIL.ExifTags import Base

    with _opened(path) as picture, reported_as_damage(path.name):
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


def as_bytes(values: NDArray[Any], brightest: float = 0) -> Bytes:
    """Numbers as levels from 0 to 255. White is the top of the fewest usual bits that hold them.

    `brightest` is the largest value in other pictures that must get the same scale.
    """
    if values.dtype == np.uint8:
        return values
    low, high = float(values.min()), max(float(values.max()), brightest)
    if low >= 0:
        low, high = 0, next((white for white in _WHITES if high <= white), high)
    return levels(values, low, high)


def levels(values: NDArray[Any], low: float, high: float) -> Bytes:
    """`low` becomes 0 and `high` 255. What lies beyond is clipped."""
    scaled = np.subtract(values, low, dtype=float)
    scaled *= 255 / ((high - low) or 1.0)
    scaled += 0.5
    return np.asarray(scaled.clip(0, 255, out=scaled), dtype=np.uint8)


def _opened(path: Path) -> "Image":
    from PIL import Image

    Image.init()
    formats = [each for each in Image.ID if each not in _REFUSED_FORMATS]
    with reported_as_unreadable(path), warnings.catch_warnings():
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)
        try:
            picture = Image.open(path, formats=formats)
        except Image.DecompressionBombError:
            raise _too_large(path.name) from None
        except Exception as error:  # Each of Pillow's formats has its own errors.
            if isinstance(error, OSError) and error.errno:  # From the system, not from Pillow.
                raise
            text = _("“{name}” is not a picture that mlsteps can read; save it as PNG or JPEG.")
            raise InputError(text.format(name=path.name)) from None
    if picture.width * picture.height > MOST_PIXELS:
        picture.close()
        raise _too_large(path.name)
    return picture


def _too_large(name: str) -> InputError:
    text = _("“{name}” is larger than the limit of {most} megapixels.")
    return InputError(text.format(name=name, most=MOST_PIXELS // 10**6))


def as_shown(picture: "Image", brightest: float = 0) -> "Image":
    """In sRGB, and in one of the modes L, RGB and RGBA."""
    from PIL import Image

    if picture.mode[0] in "IF":  # Pillow's own conversion clips these at 255.
        values = np.nan_to_num(np.asarray(picture), posinf=0, neginf=0)
        gray = Image.fromarray(as_bytes(values, 0 if picture.mode == "F" else brightest))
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
