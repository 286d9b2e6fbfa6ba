"""An autoencoder on a table: its inputs, its plan, and the snapshots of its steps."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...data import Classes, Table, features_of
from ...data.decoding import Bytes
from ...data.pixel_rows import pixel_rows
from ...engine import Frame, Status
from ...engine.tables import TableStory
from ...numerics import Floats, Integers
from . import algorithm
from .inputs import inputs_of
from .measures import Evaluator
from .plan import model_for, plan_for
from .settings import AutoencoderLook, Settings
from .snapshot import Snapshot, Trace
from .spaces import RowSpace
from .steps import Step

MOSAIC_SIDE = 10
_GALLERY = 12
_KEYS = (1, 2, 5, 15, 40, 100, 250, 600, 1400, 3000, 6000, 12_000, 25_000)
_KEYS_OF_LINEAR = (1, 2, 5, 10, 20, 40, 80, 160, 400, 1000, 2500, 6000, 15_000)
_DOMINANT = 100  # A column with this many times the range of any other dominates the loss.
_KEPT_NUMBERS = 3_000_000  # In all snapshots: codes, rebuilt rows, and a few hundred decoded ones.


class Autoencoder(TableStory[Settings, Step]):
    settings_type = Settings
    look_type = AutoencoderLook

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        self.features = features_of(data, settings.columns, settings.standardize)
        self.pixels = pixel_rows(self.features)
        pixel_range = None
        if self.pixels is not None and not settings.standardize:
            pixel_range = self.pixels.low, self.pixels.high
        model = model_for(settings, len(self.columns), pixel_range is not None)
        self.inputs = inputs_of(self.features, pixel_range)
        self.plan = plan_for(settings, model, self.inputs)
        self.evaluator = Evaluator(self.plan, self.inputs)
        self.variant, self.code_size = settings.variant, model.code_size

    @classmethod
    def starting_settings(cls, data: Table) -> dict[str, Any]:
        columns = [data.column(name) for name in data.names("feature")]
        present = [each.values[~each.is_missing] / 2 for each in columns]  # Halves cannot overflow.
        spans = sorted(np.ptp(values) for values in present if len(values))
        one_dominates = len(spans) > 1 and 0 < spans[-2] < spans[-1] / _DOMINANT
        return {"standardize": True} if one_dominates else {}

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

    def name_of(self, index: int) -> str:
        """Of one of the points that are drawn."""
        return self.features.name_of(int(self.inputs.shown[index]))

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

    def levels(self, rows: Floats, transposed: bool) -> Bytes:
        """(m, d) rows in the network's units as (m, height, width) images."""
        assert self.pixels is not None
        return self.pixels.levels(self.inputs.to_file_units(rows), transposed)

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
        """Whether PCA with as many components is a fair comparison."""
        return self.variant not in ("denoising", "sparse")

    def kept(self, step: Step) -> float:
        return self.evaluator.kept(step.measures.squared_error)

    def divergence(self, step: Step) -> float:
        """The mean KL divergence, which the penalty weighs by β."""
        return step.measures.penalty / self.settings.beta

    @property
    def pca_kept(self) -> float:
        return self.evaluator.kept(self.evaluator.pca_error)

    def settings_at(self, step: Step) -> Settings:
        return self.plan.settings


AutoencoderFrame = Frame[Autoencoder, Step, AutoencoderLook]
