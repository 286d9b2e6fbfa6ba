"""A set of images of one size, each a row of numbers."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..numerics import sample_rows
from ..text import translated
from .column import Classes
from .reading import Reading
from .source import Data

_SAMPLE = 200  # Images enough to tell how pixels are arranged.


class Layout(NamedTuple):
    """How a row of numbers is reshaped into an image."""

    height: int
    width: int
    channels: int = 1  #: 1 for gray, 3 for color.
    by_columns: bool = False  #: Whether the row runs down each column in turn, as in MATLAB.

    def folded(self, rows: NDArray[Any]) -> NDArray[Any]:
        """(m, d) rows as (m, height, width, channels) images."""
        if self.by_columns:
            return rows.reshape(-1, self.width, self.height, self.channels).swapaxes(1, 2)
        return rows.reshape(-1, self.height, self.width, self.channels)

    def transposed(self) -> "Layout":
        return Layout(self.width, self.height, self.channels, not self.by_columns)

    @property
    def size(self) -> str:
        return f"{self.width} × {self.height}"


@dataclass(frozen=True, eq=False)
class Images(Data):
    pixels: NDArray[Any]  #: (n, d) Finite numbers, in the file's units and order.
    layout: Layout
    classes: Classes | None = None
    names: tuple[str, ...] = ()  #: Of each image, if they came from files.
    remarks: tuple[str, ...] = ()  #: What loading changed or left out.
    clean: NDArray[Any] | None = None  #: (n, d) The same images without their noise, if known.
    is_flat: bool = False  #: Whether they came as plain rows, so that the layout is a guess.
    reading: Reading = Reading()  #: Its remarks name the files that were left out.

    def __post_init__(self) -> None:
        self.pixels.setflags(write=False)

    @property
    def rows(self) -> int:
        return len(self.pixels)

    @cached_property
    def shown_range(self) -> tuple[float, float]:
        """The values that are drawn as black and as white."""
        values = self.pixels if self.clean is None else self.clean
        return float(values.min()), float(values.max())

    def class_of(self, image: int) -> str:
        if self.classes is None or self.classes.codes[image] < 0:
            return ""
        return self.classes.names[int(self.classes.codes[image])]

    def stored(self) -> dict[str, Any]:
        classes = self.classes
        return {
            "name": str(self.name),
            "pixels": self.pixels,
            "layout": list(self.layout),
            "classes": classes and {"names": [*map(str, classes.names)], "codes": classes.codes},
            "names": list(self.names),
            "remarks": list(map(translated, self.remarks)),
            "clean": self.clean,
            "is_flat": self.is_flat,
        }

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        height, width, channels, by_columns = stored["layout"]
        layout = Layout(int(height), int(width), int(channels), bool(by_columns))
        shape = (len(stored["pixels"]), math.prod(layout[:3]))
        pixels, names = _checked(stored["pixels"], shape), tuple(map(str, stored["names"]))
        clean = None if stored["clean"] is None else _checked(stored["clean"], shape)
        if min(layout[:2]) < 1 or layout.channels not in (1, 3) or len(names) not in (0, shape[0]):
            raise ValueError
        classes = None
        if stored["classes"] is not None:
            codes = _checked(stored["classes"]["codes"], shape[:1]).astype(np.intp)
            classes = Classes(tuple(map(str, stored["classes"]["names"])), codes)
            if not -1 <= codes.min() <= codes.max() < len(classes.names):
                raise ValueError
        remarks, is_flat = tuple(map(str, stored["remarks"])), bool(stored["is_flat"])
        return cls(str(stored["name"]), pixels, layout, classes, names, remarks, clean, is_flat)


def _checked(values: Any, shape: tuple[int, ...]) -> NDArray[Any]:
    array = np.asarray(values)
    if array.shape != shape or not array.size or not np.isfinite(array).all():
        raise ValueError
    return array


def layouts_of(length: int, by_columns: bool) -> list[Layout]:
    """The gray images that `length` numbers could be, narrowest first, without very thin ones."""
    sides = [side for side in range(1, math.isqrt(length) + 1) if length % side == 0]
    sides = [side for side in sides if length <= 8 * side * side] or sides[-1:]
    widths = sorted({*sides, *(length // side for side in sides)})
    return [Layout(length // width, width, 1, by_columns) for width in widths]


def likeliest_layout(pixels: NDArray[Any], by_columns: bool) -> Layout:
    """A square if there is one, or else the layout in which neighboring pixels differ least."""
    layouts = layouts_of(pixels.shape[1], by_columns)
    for layout in layouts:
        if layout.width == layout.height:
            return layout
    sample = pixels[sample_rows(len(pixels), _SAMPLE)].astype(float)

    def roughness(layout: Layout) -> float:
        lag = (layout.height if by_columns else layout.width) % sample.shape[1] or 1
        return float(np.abs(sample[:, lag:] - sample[:, :-lag]).mean())

    return min(layouts, key=roughness)
