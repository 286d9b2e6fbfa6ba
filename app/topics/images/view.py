"""The PCA of images on the stage: the chosen image, the components, a gallery and the scores."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from mlsteps.core.engine.marks.gestures import Drag, Pointer
from mlsteps.core.text import _, percent, significant
from mlsteps.core.topics.images.settings import UNMORPHED
from mlsteps.core.topics.images.story import ImagesFrame, axes_at, kept_at

from ...plots.image_grid import ImageGrid, Tile
from ...plots.pixels import Pixels, blended, tinted
from ...shell.frame_widget import Context
from ...shell.view import View
from .scores import ScoresPlot


class ImagePCAView(View[ImagesFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self.detail = ImageGrid(theme, _("The chosen image"), smallest=10, text_size=14)
        title = _("The mean and the components")
        self.components = ImageGrid(theme, title, title=title, smallest=54, largest=160)
        title = _("Originals beside their reconstructions")
        self.pairs = ImageGrid(theme, title, title=title, smallest=50, largest=160)
        self.scores = ScoresPlot(theme)
        self._shows = ""
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(theme.px(8), 0, 0, 0)
        self._grid.setHorizontalSpacing(theme.px(14))
        self._grid.setVerticalSpacing(theme.px(6))
        self.pairs.clicked.connect(self._choose)
        self.components.clicked.connect(self._choose_component)
        self.adopt(self.scores.plane)
        self.scores.plane.clicked.connect(self._choose_point)
        self.scores.plane.dragged.connect(self._morph)

    def draw(self, frame: ImagesFrame) -> None:
        self._arrange(frame.look.show)
        self.animate(frame, 1)

    def animate(self, before: ImagesFrame, progress: float) -> None:
        """The reconstructions sharpen, and the scores spread out along the new axis."""
        frame = self.frame
        layout = frame.story.gallery(frame.look).layout
        for grid, tiles in (
            (self.detail, self._detail_tiles),
            (self.components, self._component_tiles),
            (self.pairs, _pair_tiles),
        ):
            if not grid.isHidden():
                shown = tiles(frame)
                if progress < 1:
                    shown = _between(tiles(before), shown, progress)
                grid.show_tiles(shown, layout.width / layout.height)
        if not self.scores.plane.isHidden():
            self.scores.draw(frame, before, progress)

    def delete_selection(self) -> None:
        self.set_look(morph=UNMORPHED, component=None)

    def _arrange(self, shows: str) -> None:
        if shows == self._shows:
            return
        self._shows, plane = shows, self.scores.plane
        large: dict[str, QWidget] = {"components": self.components, "pairs": self.pairs}
        if shows == "overview":
            places = {self.detail: (0, 0, 1, 1), self.components: (1, 0, 1, 1)}
            cells: dict[Any, tuple[int, int, int, int]] = {**places, plane: (0, 1, 2, 1)}
            cells[self.pairs] = (2, 0, 1, 2)
        else:
            cells = {large.get(shows, plane): (0, 0, 3, 1), self.detail: (0, 1, 3, 1)}
        for widget in (self.detail, self.components, self.pairs, plane):
            self._grid.removeWidget(widget)
            self._grid.addWidget(widget, *cells.get(widget, (0, 0, 1, 1)))
            widget.setVisible(widget in cells)
        for line, stretch in enumerate((43, 23, 34)):
            self._grid.setRowStretch(line, stretch)
        for place, stretch in enumerate((58, 42) if shows == "overview" else (82, 18)):
            self._grid.setColumnStretch(place, stretch)

    def _detail_tiles(self, frame: ImagesFrame) -> list[Tile]:
        story, look = frame.story, frame.look
        gallery, detail = story.gallery(look), story.detail(frame)
        if (index := story.clicked_component(frame)) is not None:
            less, more = gallery.extremes(index)
            name = _("Component {number}").format(number=index + 1)
            return [
                Tile([less], _("Mean − 2 σ")),
                Tile([gallery.component(index)], name),
                Tile([more], _("Mean + 2 σ")),
            ]
        row, kept = story.chosen(look), kept_at(frame.step)
        name = _("Image {number}").format(number=row + 1)
        about = story.data.names[row] if story.data.names else story.data.class_of(row)
        rebuilt = _("Rebuilt · from {count}").format(count=kept) if kept else _("Rebuilt")
        tiles = [
            Tile([detail.original], f"{name} · “{about}”" if about else name),
            Tile([detail.rebuilt], _("Morphed") if any(look.morph) else rebuilt),
            Tile([None], _("Error")),
        ]
        if detail.pixel_errors is not None:
            pixel_errors = tinted(detail.pixel_errors, self.theme.background, self.theme.color(1))
            label = _("Error · {error}").format(error=significant(detail.error, 3))
            tiles[2] = Tile([pixel_errors], label)
        if story.data.clean is not None:
            tiles.append(Tile([gallery.single(story.data.clean[row])], _("Clean")))
        return tiles

    def _component_tiles(self, frame: ImagesFrame) -> list[Tile]:
        story, kept = frame.story, kept_at(frame.step)
        gallery, ratios = story.gallery(frame.look), story.basis.components.ratios
        tiles = [Tile([None if kept is None else gallery.mean], _("mean"))]
        clicked = story.clicked_component(frame)
        for index in story.components(frame):
            label = f"{index + 1} · {percent(ratios[index], 0 if ratios[index] >= 0.0095 else 1)}"
            image = gallery.component(index)
            tiles.append(Tile([image], label, index, index == clicked, index + 1 == kept))
        # The overview keeps one size of tile, however many components are kept.
        places = story.available if frame.look.show == "overview" else story.keep
        places = min(places, story.most_components(frame.look))
        return tiles + [Tile([None], str(number)) for number in range(len(tiles), places + 1)]

    def _choose(self, row: int) -> None:
        self.set_look(image=row, component=None, morph=UNMORPHED)

    def _choose_component(self, index: int) -> None:
        self.set_look(component=None if index == self.frame.look.component else index)

    def _choose_point(self, pointer: Pointer) -> None:
        row = self.scores.plane.points.point_at(pointer.at)
        if row is not None and pointer.key is None:
            self._choose(row)

    def _morph(self, drag: Drag) -> None:
        story, look = self.settled.story, self.settled.look
        axes = axes_at(self.settled.step)
        moves = (drag.at - story.scores.plane(2)[story.chosen(look)])[:axes]
        deviations = story.scores.deviations[:axes]
        sigmas = np.divide(moves, deviations, out=np.zeros(axes), where=deviations > 0).round(2)
        self.set_look(drag.finished, morph=(*sigmas, *look.morph[axes:]), component=None)


def _pair_tiles(frame: ImagesFrame) -> list[Tile]:
    story, kept = frame.story, kept_at(frame.step)
    gallery, rows = story.gallery(frame.look), story.pairs(frame.look)
    rebuilt: Any = [None] * len(rows) if kept is None else gallery.rebuilt(rows, kept)
    return [
        Tile(pair, key=row, selected=row == story.chosen(frame.look))
        for row, *pair in zip(rows, gallery.originals(rows), rebuilt, strict=True)
    ]


def _between(before: list[Tile], after: list[Tile], progress: float) -> list[Tile]:
    def images(old: Tile, new: Tile) -> list[Pixels | None]:
        return [blended(*pair, progress) for pair in zip(old.images, new.images, strict=True)]

    pairs = zip(before, after, strict=False)
    return [replace(new, images=images(old, new)) for old, new in pairs] + after[len(before) :]


VIEW = ImagePCAView
