"""PCA of images: the basis, and which images and components each view shows."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ...data.images import Images, Layout, layouts_of
from ...engine import Frame, Status, Story
from ...engine.pacing import on_stride
from ...numerics import remember
from ...text import InputError, _, count, counted, plural
from . import algorithm
from .algorithm import Reconstructed, Step
from .gallery import Detail, Gallery, Scores
from .settings import DEFAULT_SHARE, MOST_COMPONENTS, ImagesLook, Settings

_PAIRS = {"overview": 12, "pairs": 30, "scores": 12}  # The most that each view has room for.
_COMPONENTS = {"image": 4, "overview": 7, "components": 100}
_THUMBNAILS_ACROSS = {"overview": 7, "scores": 12}


class ImagePCA(Story[Settings, Step]):
    settings_type = Settings
    look_type = ImagesLook
    data: Images

    def __init__(self, data: Images, settings: Settings) -> None:
        super().__init__(data, settings)
        self.available = min(data.pixels.shape)  #: How many components there are.
        _check(data, settings.keep)
        self.scores = _scores_of(data)
        self.basis = self.scores.basis
        errors = self.basis.errors
        if not errors[0]:
            raise InputError(_("All the images are the same, so PCA has nothing to find."))
        self.keep = settings.keep or int(np.argmax(errors <= (1 - DEFAULT_SHARE) * errors[0]))

    def steps(self) -> Iterator[Step]:
        return algorithm.steps(self.basis, self.keep)

    def status(self, step: Step) -> Status:
        return "done" if isinstance(step, Reconstructed) and step.kept == self.keep else "running"

    def is_key(self, step: Step, position: int, is_long: bool) -> bool:
        return not isinstance(step, Reconstructed) or on_stride(step.kept)

    @cached_property
    def layouts(self) -> dict[str, Layout]:
        """The sizes that the images could have, if they came as plain rows of numbers."""
        if not self.data.is_flat:
            return {}
        found = layouts_of(self.data.pixels.shape[1], self.data.layout.by_columns)
        return {layout.size: layout for layout in found}

    def gallery(self, look: ImagesLook) -> Gallery:
        layout = self.layouts.get(look.size or "", self.data.layout)
        layout = layout.transposed() if look.transposed else layout
        return _gallery_of(self.scores, layout, look.inverted)

    def chosen(self, look: ImagesLook) -> int:
        return min(look.image, self.data.rows - 1)

    def clicked_component(self, frame: "ImagesFrame") -> int | None:
        index = frame.look.component
        return index if index is not None and index < (kept_at(frame.step) or 0) else None

    def detail(self, frame: "ImagesFrame") -> Detail:
        look = frame.look
        return self.gallery(look).detail(self.chosen(look), kept_at(frame.step), look.morph)

    def pairs(self, look: ImagesLook) -> tuple[int, ...]:
        """The images that stand beside their reconstructions."""
        return tuple(self.scores.sample[: _PAIRS.get(look.show, 0)].tolist())

    def most_components(self, look: ImagesLook) -> int:
        return _COMPONENTS.get(look.show, 0)

    def components(self, frame: "ImagesFrame") -> list[int]:
        """Those that have a picture: the first ones, and the newest."""
        kept = kept_at(frame.step) or 0
        first = list(range(min(kept, self.most_components(frame.look))))
        return [*first, kept - 1] if len(first) < kept else first

    def thumbnails(self, look: ImagesLook) -> tuple[int, ...]:
        if not look.thumbnails or look.show not in _THUMBNAILS_ACROSS:
            return ()
        return tuple(self.scores.spread_out(_THUMBNAILS_ACROSS[look.show]))

    def storage(self, kept: int) -> float:
        """The numbers needed with `kept` components, as a share of those in the images."""
        rows, values = map(int, self.data.pixels.shape)
        return algorithm.numbers_stored(rows, values, kept) / (rows * values)

    def summary(self) -> str:
        rows, layout = self.data.rows, self.data.layout
        size = _("{size} pixels") if layout.channels == 1 else _("{size} pixels, in color")
        amount = counted("{count} image", "{count} images", rows)
        return f"{amount} · {size.format(size=layout.size)}"

    def settings_at(self, step: Step) -> Settings:
        return self.settings.changed(keep=self.keep)


ImagesFrame = Frame[ImagePCA, Step, ImagesLook]


def kept_at(step: Step) -> int | None:
    return step.kept if isinstance(step, Reconstructed) else None


def axes_at(step: Step) -> int:
    """How many of the two scores on the plane are known."""
    return min(kept_at(step) or 0, 2)


def _check(data: Images, keep: int | None) -> None:
    rows, values = data.pixels.shape
    numbers = {"rows": count(rows), "values": count(values), "most": count(min(rows, values))}
    if rows < 2:
        raise InputError(_("PCA needs at least two images, but there is only one."))
    if min(rows, values) > MOST_COMPONENTS:
        text = plural(
            "{rows} images of {values} values are past the limit: one must be at most {limit}.",
            rows,
        )
        raise InputError(text.format(limit=count(MOST_COMPONENTS), **numbers))
    if (keep or 0) > min(rows, values):
        text = plural(
            "keep is {keep}, but {rows} images of {values} values have {most} components.", rows
        )
        raise InputError(text.format(keep=keep, **numbers))


@remember(last=1)
def _scores_of(data: Images) -> Scores:
    return Scores(data, algorithm.find_basis(data.pixels))


@remember(last=2)
def _gallery_of(scores: Scores, layout: Layout, inverted: bool) -> Gallery:
    return Gallery(scores, layout, inverted)
