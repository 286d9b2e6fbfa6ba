"""t-SNE on the stage: the map, PCA's map, and the rows themselves where they can be seen."""

from functools import partial

import numpy as np
from PySide6.QtGui import QResizeEvent

from mlsteps.core.text.language import _, ngettext
from mlsteps.core.text.numbers import percent
from mlsteps.core.topics.tsne.story import TSNEFrame

from ...plots.class_tags import show_map
from ...plots.cloud import Cloud
from ...plots.image_grid import ImageGrid, Tile
from ...plots.pixel_tiles import images_of
from ...plots.plane import Plane, Pointer
from ...shell.frame_widget import Context
from ...shell.view import View
from ...shell.widgets import column, holding, row, set_direction
from .panel import TSNEPanel
from .plot import MapPlot

_SHOWN_IMAGES = 16


class TSNEView(View[TSNEFrame]):
    panel_type = TSNEPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self.map = MapPlot(theme, _("The t-SNE map"), is_main=True)
        self.pca = MapPlot(theme, _("PCA’s map of the same rows"), is_main=False)
        self.cloud = Cloud(theme, _("The rows in three dimensions"), small=True)
        self.images = ImageGrid(theme, _("The clicked image and its true neighbors"), smallest=34)
        for plane in (self.map.plane, self.pca.plane, self.cloud):
            self.adopt(plane, keeps_zoom=plane is self.map.plane)
            plane.clicked.connect(partial(self._select, plane))
        self.cloud.zooms = False
        self.cloud.turned.connect(lambda angles, done: self.set_look(done, camera=angles))
        self.images.clicked.connect(lambda row: self.set_look(row=row))
        self._beside = column(self.pca, self.cloud, self.images, spacing=theme.px(8))
        for position, stretch in enumerate((5, 5, 3)):
            self._beside.setStretch(position, stretch)
        self._side = holding(self._beside)
        self._layout = row(self.map, self._side, spacing=theme.px(16))
        self._layout.setStretch(0, 5)
        self._layout.setStretch(1, 3)
        self.setLayout(self._layout)
        self._drawn: object = None

    def hint(self) -> str:
        return _("Click a point to see its true neighbors")

    def main_plane(self) -> Plane:
        return self.map.plane

    def draw(self, frame: TSNEFrame) -> None:
        story, look = frame.story, frame.look
        columns = len(story.columns)
        title = ngettext(
            "t-SNE keeps {share} of nearest neighbors",
            "t-SNE keeps {share} of {count} neighbors",
            story.nearest,
        ).format(share=percent(story.kept(frame.step)), count=story.nearest)
        self.map.draw(frame, story.map_at(frame.step), title)
        title = _("PCA keeps {share}") if columns > 2 else _("The data")
        self.pca.draw(frame, story.pca, title.format(share=percent(story.kept(None))))
        self._side.setVisible(look.compare or story.pixels is not None)
        self.pca.setVisible(look.compare)
        self.cloud.setVisible(columns == 3)
        self.images.setVisible(story.pixels is not None)
        if self._drawn != (state := (story, look.row, look.camera, look.transposed)):
            self._drawn = state
            if columns == 3:
                self._draw_cloud(frame)
            self._draw_images(frame)

    def animate(self, before: TSNEFrame, progress: float) -> None:
        """The points take the way that they really took, through the steps in between."""
        frame = self.frame
        if progress >= 1:
            self.map.show_at(self.map.shown.xy)
            self.draw(frame)
            return
        index, share = divmod(before.index + (frame.index - before.index) * progress, 1)
        steps = frame.run.steps[int(index) : int(index) + 2]
        first, last = (frame.story.map_at(steps[end]).xy for end in (0, -1))
        self.map.show_at(first + (last - first) * share)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow cell, what stood beside the map goes below it."""
        is_narrow = self.width() < self.height()
        set_direction(self._layout, not is_narrow)
        set_direction(self._beside, is_narrow)

    def _draw_cloud(self, frame: TSNEFrame) -> None:
        story, cloud = frame.story, self.cloud
        points, chosen = story.features.points, story.chosen(frame.look)
        cloud.show_box([points.min(axis=0), points.max(axis=0)], story.columns, frame.look.camera)
        show_map(cloud, points, story.features.classes, legend=False)
        cloud.over.clear()
        if chosen is not None:
            others = cloud.flatten(points[story.true_neighbors(chosen)])
            cloud.over.dots(others, self.theme.ink, 2.2)
            cloud.over.dots(cloud.flatten(points[chosen]), None, 8, self.theme.ink, 2.2)

    def _draw_images(self, frame: TSNEFrame) -> None:
        story, look, features = frame.story, frame.look, frame.story.features
        if story.pixels is None:
            return
        chosen, classes = story.chosen(look), features.classes
        if chosen is None:
            self.images.title = _("Some of the rows")
            positions = np.arange(min(len(features.rows), _SHOWN_IMAGES))
        else:
            self.images.title = _("The clicked row, and its nearest")
            positions = np.append(chosen, story.true_neighbors(chosen))[:_SHOWN_IMAGES]
        rows = features.to_file_units(features.points[positions])
        images, tiles = images_of(self.theme, story.pixels, rows, look.transposed), []
        for at, image in zip(positions, images, strict=True):
            name = classes.names[classes.codes[at]] if classes and classes.codes[at] >= 0 else ""
            tiles.append(Tile([image], name, int(features.rows[at]), at == chosen))
        self.images.show_tiles(tiles, story.pixels.aspect(look.transposed))

    def _select(self, plane: Plane, pointer: Pointer) -> None:
        position = plane.points.point_at(pointer.at)
        self.set_look(row=self.frame.story.features.row_of(position))
