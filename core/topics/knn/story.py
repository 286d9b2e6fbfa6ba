"""Classifying by neighbors as the shell sees it."""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from ...data.table import Table
from ...engine.run import Frame
from ...engine.story import Status
from ...engine.tables.plane import ShownPlane, shown_plane
from ...engine.tables.story import TableStory
from ...numerics.arrays import Floats, Mask
from ...numerics.distances import distances
from ...numerics.parallel import in_blocks
from ...text.blocks import WORKED_ROWS, Block, Cell, ResultTable
from ...text.captions import Caption, Note
from ...text.errors import InputError
from ...text.language import _
from ...text.numbers import count, decimals_among, percent, point
from ...text.questions import Question
from ..kdtree.query import check_point
from ..kdtree.search import Search
from . import captions
from .algorithm import Vote, classify
from .analyses import Voting
from .arithmetic import arithmetic
from .labeled import labeled
from .settings import SLIDER_END, KNNLook, Settings


class Step(IntEnum):
    QUERY, DISTANCES, NEAREST, VOTE = range(4)


class KNN(TableStory[Settings, Step]):
    settings_type = Settings
    look_type = KNNLook

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        self.labeled = labeled(data, settings.label, settings.columns, settings.standardize)
        features = self.features = self.labeled.features
        self.classes = self.labeled.classes
        if settings.k > len(features.rows):
            text = _("k is {k}, but the number of rows is only {rows}; choose a smaller k.")
            raise InputError(text.format(k=settings.k, rows=count(len(features.rows))))
        spans = self._spans = np.ptp(self.labeled.tree.box, axis=0) * features.scale
        self.decimals = decimals_among(spans)
        mean = features.mean.clip(*self.labeled.tree.box)  # Exact in a constant column.
        #: In the file's units.
        self.query = settings.query or _near(features.to_file_units(mean), spans)
        check_point(self.query, features)
        self.position: list[float] = features.from_file_units(self.query).tolist()
        search = Search(self.labeled.tree, self.position, settings.k, True, settings.power)
        self.vote: Vote = classify(
            search, self.classes.codes, len(self.classes.names), settings.weighted
        )

    @classmethod
    def starting_settings(cls, data: Table) -> dict[str, Any]:
        used = [column for column in data.columns if column.role in ("feature", "label")]
        complete = data.rows - int(np.any([each.is_missing for each in used], axis=0).sum())
        return {"k": 1 if complete < 5 else 3} if complete < 10 else {}

    def steps(self) -> Iterator[Step]:
        return iter(Step)

    def status(self, step: Step) -> Status:
        return "done" if step is Step.VOTE else "running"

    def prepare(self, frame: "KNNFrame") -> None:
        self.shown(frame.look).corners  # noqa: B018
        if frame.look.row is not None:
            self.distances  # noqa: B018

    # What the picture shows

    def shown(self, look: KNNLook) -> ShownPlane:
        return shown_plane(self.features, look.x_axis, look.y_axis)

    def query_shown_at(self, shown: ShownPlane, place: Floats) -> tuple[float, ...]:
        """The query, moved within the plane, without digits that no pixel could mean."""
        moved = self.features.to_file_units(shown.moved(np.array(self.position), place))
        is_exact = shown.columns and not self.features.standardized
        return tuple(moved.tolist()) if is_exact else _near(moved, self._spans / 10)

    @property
    def most_k(self) -> int:
        return min(max(SLIDER_END, self.settings.k), len(self.features.rows))

    @property
    def voting(self) -> Voting:
        return Voting(self.labeled, self.settings.power, self.settings.weighted, self.most_k)

    @cached_property
    def indices(self) -> list[int]:
        """Of the neighbors, nearest first."""
        return [each.number for each in self.vote.neighbors]

    @cached_property
    def is_neighbor(self) -> Mask:
        found = np.zeros(len(self.features.rows), dtype=bool)
        found[self.indices] = True
        return found

    @cached_property
    def distances(self) -> Floats:
        """To every point. The vote needs none of these, since the tree finds its neighbors."""
        points, power = self.features.points, self.settings.power

        def measure(rows: slice) -> Floats:
            return distances(points[rows], self.position, power)

        return np.concatenate(in_blocks(measure, len(points), 2**17 // points.shape[1] + 1))

    @property
    def prediction(self) -> str:
        return self.classes.names[self.vote.winner]

    def row(self, index: int) -> int:
        """As it is counted on screen."""
        return int(self.features.rows[index]) + 1

    def class_of(self, index: int) -> str:
        return self.classes.names[int(self.classes.codes[index])]

    @property
    def query_text(self) -> str:
        return point(self.query, self.decimals)

    # The words

    def caption(self, step: Step) -> Caption:
        words = (captions.query, captions.distances, captions.nearest, captions.vote)
        return words[step](self)

    def next_action(self, step: Step) -> str:
        return (_("Step: measure distances"), _("Step: keep the nearest"), _("Step: vote"))[step]

    def question(self, frame: "KNNFrame") -> Question | None:
        shown = self.shown(frame.look)
        if frame.step is Step.QUERY and shown.shows_everything and 1 < len(shown.xy) <= WORKED_ROWS:
            return captions.which_is_nearest(self, shown)
        return captions.which_class(self, shown, Step.VOTE.value)

    def headline(self, step: Step) -> str:
        return self.prediction if step is Step.VOTE else ""

    def arithmetic(self, frame: "KNNFrame") -> Sequence[Block]:
        return arithmetic(self, frame.step >= Step.NEAREST, frame.step is Step.VOTE, frame.look)

    def notes(self, look: KNNLook) -> Sequence[Note]:
        shown, notes = self.shown(look), []
        if not shown.shows_everything:
            text = _("Distances use all {count} columns, so a neighbor need not look nearest here.")
            names = [self.columns[position] for position in shown.columns]
            query = [self.query[position] for position in shown.columns]
            offer = _("Use only these two") if len(names) == 2 else ""
            changes = {"columns": names, "query": query}
            notes.append(Note(text.format(count=len(self.columns)), offer, changes))
        return notes + self.features.scale_notes()

    # The results

    def settings_at(self, step: Step) -> Settings:
        return self._decided

    @cached_property
    def _decided(self) -> Settings:
        return self.settings.changed(query=self.query, label=self.labeled.label)

    @property
    def totals(self) -> list[int | float]:
        """For each class. Plain votes are whole numbers."""
        totals: list[int | float] = self.vote.totals.tolist()
        return totals if self.settings.weighted else list(map(int, totals))

    def result(self, step: Step) -> dict[str, Any]:
        has_neighbors, has_voted = step >= Step.NEAREST, step is Step.VOTE
        return {
            "neighbors": self.features.rows[self.indices] if has_neighbors else None,
            "distances": [each.distance for each in self.vote.neighbors] if has_neighbors else None,
            "votes": dict(zip(self.classes.names, self.totals, strict=True)) if has_voted else None,
            "prediction": self.prediction if has_voted else None,
        }

    def vote_table(self, step: Step) -> ResultTable:
        """With many classes, only those that have a neighbor."""
        names, has_voted = self.classes.names, step is Step.VOTE
        codes = range(len(names)) if len(names) <= 4 else dict.fromkeys(self.vote.classes.tolist())
        totals, whole = self.totals, self.vote.totals.sum()
        rows: list[list[Cell]] = [
            [
                names[code],
                *((totals[code], percent(totals[code] / whole)) if has_voted else [None] * 2),
            ]
            for code in (codes if has_voted or len(names) <= 4 else ())
        ]
        return ResultTable(_("Votes"), [_("class"), _("votes"), _("share")], rows)

    def result_table(self, step: Step) -> ResultTable:
        header = [_("row"), _("class"), _("distance"), _("weight")]
        rows: list[list[Cell]] = [
            [self.row(index), self.class_of(index), gap, *[weight] * self.settings.weighted]
            for (_rank, index, gap), weight in zip(
                self.vote.neighbors, self.vote.weights.tolist(), strict=True
            )
        ]
        shown = rows if step >= Step.NEAREST else []
        return ResultTable(_("Neighbors"), header[: 3 + self.settings.weighted], shown)

    def row_results(self, step: Step) -> dict[str, Any]:
        if step is Step.QUERY:
            return {}
        found = {_("distance"): self.features.per_row(self.distances)}
        if step >= Step.NEAREST:
            ranks = np.full(self.data.rows, None)
            ranks[self.features.rows[self.indices]] = range(1, len(self.indices) + 1)
            found[_("neighbor")] = ranks.tolist()
        return found


def _near(place: Floats, spans: Floats) -> tuple[float, ...]:
    """`place` in round numbers, for columns that have these ranges."""
    pairs = zip(place.tolist(), spans.tolist(), strict=True)
    return tuple(round(x, 2 - math.floor(math.log10(span))) if span else x for x, span in pairs)


KNNFrame = Frame[KNN, Step, KNNLook]
