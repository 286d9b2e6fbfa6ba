"""The PCA of images as the shell sees it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ...data.images import Images, Layout, layouts_of
from ...engine.pacing import on_stride
from ...engine.run import Frame
from ...engine.story import Status, Story
from ...numerics.arrays import Floats
from ...numerics.memory import remember
from ...text.blocks import Block, Cell, ResultTable
from ...text.captions import Caption, Note
from ...text.errors import InputError
from ...text.language import _, ngettext
from ...text.numbers import count, percent
from ...text.questions import Question
from . import algorithm, captions
from .algorithm import Rebuilt, Step
from .arithmetic import arithmetic
from .gallery import Detail, Gallery, Scores
from .settings import DEFAULT_SHARE, MOST_COMPONENTS, ImagesLook, Settings

_PAIRS = {"overview": 12, "pairs": 60}  # The most that each view has room for.
_COMPONENTS = {"overview": 7, "components": 100}
_THUMBNAILS_ACROSS = {"overview": 7, "scores": 12}
_LISTED = 20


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
        return "done" if isinstance(step, Rebuilt) and step.kept == self.keep else "running"

    def is_key(self, step: Step, position: int, is_long: bool) -> bool:
        return not isinstance(step, Rebuilt) or on_stride(step.kept)

    def next_kept(self, kept: int) -> int:
        """How many components the next press of Step leads to."""
        return next(n for n in range(kept + 1, self.keep + 1) if on_stride(n) or n == self.keep)

    def prepare(self, frame: "ImagesFrame") -> None:
        look, kept = frame.look, kept_at(frame.step)
        gallery, rows = self.gallery(look), self.pairs(look)
        self.detail(frame)
        self.scores.plane(axes_at(frame.step))
        self.scores.class_places  # noqa: B018
        gallery.originals(self.thumbnails(look))
        gallery.originals(rows)
        if kept is not None:
            gallery.rebuilt(rows, kept)
        for index in self.components(frame):
            gallery.component(index)

    # What the picture shows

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

    @property
    def clean_errors(self) -> Floats | None:
        """If the images without their noise are known, the errors against those."""
        return _clean_errors(self.scores)

    def storage(self, kept: int) -> float:
        """The numbers needed with `kept` components, as a share of those in the images."""
        rows, values = map(int, self.data.pixels.shape)
        return algorithm.numbers_stored(rows, values, kept) / (rows * values)

    # The words

    def caption(self, step: Step) -> Caption:
        return captions.caption(self, step)

    def next_action(self, step: Step) -> str:
        if not isinstance(step, Rebuilt):
            return _("Step: find the mean")
        return _("Step: add component {number}").format(number=step.kept + 1)

    def stride_action(self, step: Step, key: Step) -> str:
        first, last = (kept_at(step) or 0) + 1, kept_at(key)
        return _("Step: add {first} to {last}").format(first=first, last=last)

    def question(self, frame: "ImagesFrame") -> Question:
        return captions.question(self, frame.step)

    def headline(self, step: Step) -> str:
        if not isinstance(step, Rebuilt):
            return ""
        return _("{share} of the variance").format(share=percent(step.share, 1))

    def arithmetic(self, frame: "ImagesFrame") -> Sequence[Block]:
        row, component = self.chosen(frame.look), self.clicked_component(frame)
        return arithmetic(self.scores, frame.step, row, component, frame.look.decimals)

    def notes(self, look: ImagesLook) -> Sequence[Note]:
        notes = [Note(remark) for remark in self.data.remarks]
        layout = self.data.layout
        if self.data.is_flat and layout.width != layout.height and look.size is None:
            text = _("A row of {count} numbers is no square, so the size {size} is a guess.")
            notes.append(
                Note(text.format(count=count(self.data.pixels.shape[1]), size=layout.size))
            )
        return notes

    def summary(self) -> str:
        rows, layout = self.data.rows, self.data.layout
        size = _("{size} pixels") if layout.channels == 1 else _("{size} pixels, in color")
        amount = ngettext("{count} image", "{count} images", rows).format(count=count(rows))
        return f"{amount} · {size.format(size=layout.size)}"

    # The results

    def settings_at(self, step: Step) -> Settings:
        return self.settings.changed(keep=self.keep)

    def result(self, step: Step) -> dict[str, Any]:
        layout, components = self.data.layout, self.basis.components
        size = {"images": self.data.rows, "width": layout.width, "height": layout.height}
        keys = ("kept", "variance_ratios", "variance_kept", "error", "storage")
        if not isinstance(step, Rebuilt):
            return size | dict.fromkeys(keys)
        ratios = components.ratios if step.kept else None
        values = (step.kept, ratios, step.share, step.error, self.storage(step.kept))
        return size | dict(zip(keys, values, strict=True))

    def result_table(self, step: Step) -> ResultTable:
        kept, errors = kept_at(step) or 0, self.basis.errors.tolist()
        ratios = self.basis.components.ratios.tolist()
        rows: list[list[Cell]] = [
            [n, ratios[n - 1], 1 - errors[n] / errors[0], errors[n]]
            for n in range(1, kept + 1)
            if kept <= _LISTED or on_stride(n) or n == kept
        ]
        header = [_("component"), _("share"), _("variance kept"), _("error")]
        return ResultTable(_("Components"), header, rows)

    def row_results(self, step: Step) -> dict[str, Any]:
        kept = kept_at(step)
        if not kept:
            return {}
        results: dict[str, Any] = {_("image"): self.data.names or np.arange(self.data.rows) + 1}
        if self.data.classes is not None:
            results[_("class")] = [self.data.class_of(row) for row in range(self.data.rows)]
        titles = (_("score {number}").format(number=number + 1) for number in range(kept))
        return results | dict(zip(titles, self.scores.leading(kept).T, strict=True))


ImagesFrame = Frame[ImagePCA, Step, ImagesLook]


def kept_at(step: Step) -> int | None:
    return step.kept if isinstance(step, Rebuilt) else None


def axes_at(step: Step) -> int:
    """How many of the two scores on the plane are known."""
    return min(kept_at(step) or 0, 2)


def _check(data: Images, keep: int | None) -> None:
    rows, values = data.pixels.shape
    numbers = {"rows": count(rows), "values": count(values), "most": count(min(rows, values))}
    if rows < 2:
        raise InputError(_("PCA needs at least two images, but there is only one."))
    if min(rows, values) > MOST_COMPONENTS:
        text = _(
            "{rows} images of {values} values are past the limit: one must be at most {limit}."
        )
        raise InputError(text.format(limit=count(MOST_COMPONENTS), **numbers))
    if (keep or 0) > min(rows, values):
        text = _("keep is {keep}, but {rows} images of {values} values have {most} components.")
        raise InputError(text.format(keep=keep, **numbers))


@remember(last=1)
def _scores_of(data: Images) -> Scores:
    return Scores(data, algorithm.find_basis(data.pixels))


@remember(last=2)
def _gallery_of(scores: Scores, layout: Layout, inverted: bool) -> Gallery:
    return Gallery(scores, layout, inverted)


@remember(last=1)
def _clean_errors(scores: Scores) -> Floats | None:
    data = scores.images
    return (
        None
        if data.clean is None
        else algorithm.errors_against(scores.basis, data.pixels, data.clean)
    )
