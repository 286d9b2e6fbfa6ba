"""The autoencoder as the shell sees it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...data.features import features_of
from ...data.pixel_rows import pixel_rows
from ...data.table import Classes, Table
from ...engine.run import Frame
from ...engine.story import Status
from ...engine.tables.story import TableStory
from ...numerics.arrays import Floats, Integers
from ...numerics.parallel import in_blocks, one_blas_thread
from ...text.blocks import Block, Cell, ResultTable
from ...text.captions import Caption, Note
from ...text.language import _, ngettext
from ...text.numbers import count, percent, significant
from ...text.questions import Question
from . import algorithm, captions
from .algorithm import Step
from .arithmetic import arithmetic
from .inputs import inputs_of
from .measures import Evaluator
from .plan import model_for, plan_for
from .settings import AutoencoderLook, Settings
from .snapshot import Snapshot, Trace
from .spaces import RowSpace

MOSAIC_SIDE = 10
_GALLERY = 12
_KEYS = (1, 2, 5, 15, 40, 100, 250, 600, 1400, 3000, 6000, 12_000, 25_000)
_KEYS_OF_LINEAR = (1, 2, 5, 10, 20, 40, 80, 160, 400, 1000, 2500, 6000, 15_000)
_LOPSIDED = 100  # A column with this many times the range of any other is all that a network sees.
_BLOCK = 2048
_KEPT_NUMBERS = 3_000_000  # In all snapshots: codes, rebuilt rows, and a few hundred decoded ones.


class Autoencoder(TableStory[Settings, Step]):
    settings_type = Settings
    look_type = AutoencoderLook

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        self.features = features_of(data, settings.columns, settings.standardize)
        self.pixels = pixel_rows(self.features)
        shades = None
        if self.pixels is not None and not settings.standardize:
            shades = self.pixels.low, self.pixels.high
        model = model_for(settings, len(self.columns), shades is not None)
        self.inputs = inputs_of(self.features, shades)
        self.plan = plan_for(settings, model, self.inputs)
        self.evaluator = Evaluator(self.plan, self.inputs)
        self.variant, self.code_size = settings.variant, model.code_size

    @classmethod
    def starting_settings(cls, data: Table) -> dict[str, Any]:
        columns = [data.column(name) for name in data.names("feature")]
        present = [each.values[~each.is_missing] / 2 for each in columns]  # Halves cannot overflow.
        spans = sorted(np.ptp(values) for values in present if len(values))
        is_lopsided = len(spans) > 1 and 0 < spans[-2] < spans[-1] / _LOPSIDED
        return {"standardize": True} if is_lopsided else {}

    def steps(self) -> Iterator[Step]:
        return algorithm.steps(self.plan, self.inputs, self.evaluator)

    def status(self, step: Step) -> Status:
        return step.status

    def is_key(self, step: Step, position: int, is_long: bool) -> bool:
        return step.updates in self._keys

    @cached_property
    def _keys(self) -> set[int]:
        """Few enough that Play shows a result within ten seconds."""
        stops, wanted = self.plan.stops, _KEYS_OF_LINEAR if self.plan.is_linear else _KEYS
        wanted_in_time = (each for each in wanted if each < 0.8 * stops[-1] or each <= 2)
        return {min(stops, key=lambda stop: abs(stop - each)) for each in wanted_in_time}

    def prepare(self, frame: "AutoencoderFrame") -> None:
        with one_blas_thread():
            snapshot = self.snapshot(frame.step)
            self.trace(frame)
            if self.has_parts:
                return
            snapshot.space.corners, snapshot.space.class_places  # noqa: B018
            if self.variant == "variational":
                snapshot.space.density, snapshot.space.few_rings  # noqa: B018
            if self.pixels is None:
                self.row_space, snapshot.rebuilt, snapshot.mesh  # noqa: B018
            elif frame.look.mosaic and self.has_mosaic:
                snapshot.mosaic(MOSAIC_SIDE)

    # What the picture shows

    @cached_property
    def snapshot(self) -> Callable[[Step], Snapshot]:
        """That of a step. Where they are small, a whole run's are kept, for the scrubber."""
        plan, evaluator, classes = self.plan, self.evaluator, self.classes
        rows, columns = evaluator.rows.shape
        numbers = rows * (2 * self.code_size + 8) + columns * (rows * (self.pixels is None) + 600)

        @lru_cache(maxsize=max(_KEPT_NUMBERS // numbers, 3))
        def of_step(step: Step) -> Snapshot:
            return Snapshot(plan, evaluator, classes, step.parameters)

        return of_step

    @cached_property
    def shown_rows(self) -> Integers:
        """The row in the table of each point that is drawn."""
        return self.features.rows[self.inputs.shown]

    @cached_property
    def classes(self) -> Classes | None:
        """Of the shown rows."""
        every = self.features.classes
        return every and Classes(every.names, every.codes[self.inputs.shown])

    @cached_property
    def row_space(self) -> RowSpace:
        return RowSpace(self.inputs)

    @property
    def has_parts(self) -> bool:
        """Whether the units' weights, as images, are shown in place of the code space."""
        return self.pixels is not None and self.variant == "sparse"

    @property
    def has_mosaic(self) -> bool:
        return self.pixels is not None and self.code_size > 1 and not self.has_parts

    def trace(self, frame: "AutoencoderFrame") -> Trace:
        """Of the clicked row, or else of the first."""
        look = frame.look
        index = int(np.searchsorted(self.shown_rows, look.row or 0)) % len(self.shown_rows)
        fits = look.code is not None and len(look.code) == self.code_size
        return self.snapshot(frame.step).trace(index, look.code if fits else None)

    @cached_property
    def gallery(self) -> list[int]:
        """Some of the shown rows, of different classes first."""
        codes = np.zeros(1) if self.classes is None else self.classes.codes
        firsts = np.unique(codes, return_index=True)[1]
        ordered = dict.fromkeys([*map(int, firsts), *range(min(len(self.shown_rows), _GALLERY))])
        return list(ordered)[:_GALLERY]

    @property
    def is_matched_with_pca(self) -> bool:
        """Whether PCA with as many components is a fair rival."""
        return self.variant not in ("denoising", "sparse")

    def kept(self, step: Step) -> float:
        return self.evaluator.kept(step.measures.squared_error)

    @property
    def pca_kept(self) -> float:
        return self.evaluator.kept(self.evaluator.pca_error)

    # The words

    def caption(self, step: Step) -> Caption:
        return captions.caption(self, step)

    def next_action(self, step: Step) -> str:
        later = (stop - step.updates for stop in self.plan.stops if stop > step.updates)
        return _training(next(later, 1))

    def stride_action(self, step: Step, key: Step) -> str:
        return _training(key.updates - step.updates)

    def question(self, frame: "AutoencoderFrame") -> Question | None:
        return captions.question(frame)

    def headline(self, step: Step) -> str:
        if step.status == "diverged":
            return _("diverged")
        return _("loss {loss}").format(loss=significant(step.measures.loss, 3))

    def arithmetic(self, frame: "AutoencoderFrame") -> Sequence[Block]:
        return arithmetic(frame)

    def notes(self, look: AutoencoderLook) -> Sequence[Note]:
        notes = self.features.scale_notes()
        shown, rows = len(self.shown_rows), len(self.inputs.rows)
        if shown < rows:
            text = _("Training uses all {rows} rows. A random {shown} are drawn and measured.")
            if self.plan.is_linear:
                text = _("Training uses all {rows} rows. A random {shown} are drawn.")
            notes.append(Note(text.format(rows=count(rows), shown=count(shown))))
        if look.code is not None and len(look.code) != self.code_size:
            text = ngettext(
                "A code here has {count} number, so the one set by hand is not decoded.",
                "A code here has {count} numbers, so the one set by hand is not decoded.",
                self.code_size,
            )
            notes.append(
                Note(text.format(count=self.code_size), _("Forget it"), look={"code": None})
            )
        return notes

    # The results

    def settings_at(self, step: Step) -> Settings:
        return self.plan.settings

    def result(self, step: Step) -> dict[str, Any]:
        codes, measures = self._codes(step), step.measures
        decoded = self.snapshot(step).decoded
        rebuilt = np.vstack(in_blocks(lambda block: decoded(codes[block]), len(codes), _BLOCK))
        return {
            "embedding": self.features.per_row(codes),
            "reconstruction": self.features.per_row(self.inputs.to_file_units(rebuilt)),
            "loss": measures.loss,
            "penalty": measures.penalty,
            "updates": step.updates,
            "variance_kept": self.kept(step),
            "pca_variance_kept": self.pca_kept if self.is_matched_with_pca else None,
            "angle": measures.angle,
            "active_units": measures.active,
        }

    def result_table(self, step: Step) -> ResultTable:
        measures, rival = step.measures, self.is_matched_with_pca
        rows: list[list[Cell]] = [
            [_("loss"), measures.loss],
            [_("variance kept"), percent(self.kept(step), 1)],
            [_("variance kept by PCA"), percent(self.pca_kept, 1) if rival else None],
            [_("angle to PCA, in degrees"), measures.angle],
            [_("active units"), measures.active],
        ]
        known = [row for row in rows if row[1] is not None]
        return ResultTable(_("The network"), [_("measure"), _("value")], known)

    def row_results(self, step: Step) -> dict[str, Any]:
        return {
            _("code {number}").format(number=at + 1): self.features.per_row(values)
            for at, values in enumerate(self._codes(step).T)
        }

    def _codes(self, step: Step) -> Floats:
        """(n, k) Of all rows, as they are and without noise."""

        def encode(block: slice) -> Floats:
            rows = self.inputs.exact(block) if self.plan.is_linear else self.inputs.rows[block]
            return self.plan.model.encode(step.parameters, rows)[1].astype(float)

        return np.vstack(in_blocks(encode, len(self.inputs.rows), _BLOCK))


def _training(updates: int) -> str:
    if updates == 1:
        return _("Step: update the weights")
    return _("Step: {count} updates").format(count=count(updates))


AutoencoderFrame = Frame[Autoencoder, Step, AutoencoderLook]
