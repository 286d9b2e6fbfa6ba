"""Getting all 16 bits of red, green and blue from Pillow, which keeps only 8 of them."""

import re
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image

_DEEP_COLOR = re.compile(r"(RGB[AX]?;16)([BLN])")  # Big, little or native byte order.


def has_deep_color(picture: "Image") -> bool:
    """Whether a file that is not yet loaded has 16 bits for each of red, green and blue."""
    return any(_DEEP_COLOR.fullmatch(str(tile[3][0])) for tile in _tiles(picture))


def select_byte(picture: "Image", is_low: bool) -> None:
    """Pillow keeps only the high byte of such a color. In the other byte order, that is the low."""
    from PIL.ImageFile import _Tile

    tiles = []
    for codec, box, offset, (layout, *rest) in _tiles(picture):
        is_big = layout[-1] == "B" or (layout[-1] == "N" and sys.byteorder == "big")
        layout = layout[:-1] + ("L" if is_big else "B") if is_low else layout
        tiles.append(_Tile(codec, box, offset, (layout, *rest) if rest else layout))
    picture.tile = tiles  # type: ignore[attr-defined]


def _tiles(picture: "Image") -> list[tuple[Any, ...]]:
    """The parts that Pillow will decode: a codec, a box, an offset and a tuple of arguments."""
    tiles = []
    for codec, box, offset, arguments in getattr(picture, "tile", None) or ():
        if (codec, arguments) == ("ppm", ("RGB", 65535)):
            codec, arguments = "raw", "RGB;16B"
        is_tuple = isinstance(arguments, tuple) and arguments
        tiles.append((codec, box, offset, arguments if is_tuple else (arguments,)))
    return tiles
