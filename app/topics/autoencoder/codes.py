"""The code space: every row's code, and a handle whose code is decoded."""

import numpy as np

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.topics.autoencoder.spaces import CodeSpace, circle
from mlsteps.core.topics.autoencoder.story import MOSAIC_SIDE, AutoencoderFrame

from ...plots.axes import Axis
from ...plots.class_tags import ClassTags, show_map
from ...plots.handles import Handle
from ...plots.pixel_tiles import images_of
from ...plots.pixels import channels_of
from ...plots.plane import Plane
from ...plots.sketch import Sketch
from ...theme import Theme, faded, mix

_HAZE = 85  # The opacity, out of 255, where the distributions are densest.
_MOST_IN_LEGEND = 20  # A legend for more classes would hide the codes, and still name only a few.


class CodePlot:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.plane = Plane(theme, _("The code space"), small=True)
        self.tags = self.plane.add_layer(ClassTags, height=1)
        self.tags.obstacles = self.plane.handles.boxes
        self.key = self.plane.add_layer(Sketch, height=1)
        self.plane.moved.connect(self._write_key)
        self._has_key = False
        self._drawn: object = None

    def draw(self, frame: AutoencoderFrame, before: AutoencoderFrame, progress: float) -> None:
        story, look, plane = frame.story, frame.look, self.plane
        space, trace = story.snapshot(frame.step).space, story.trace(frame)
        plane.equal = space.size > 1
        axes = [*map(Axis, space.titles), None]
        plane.set_axes(axes[0], axes[1])
        plane.show_area(space.corners, space.corners.tobytes(), look.code_zoom, padding=0.03)
        xy = space.xy
        if progress < 1:
            start = _carried_over(story.snapshot(before.step).space, space)
            xy = start + (xy - start) * progress
        if self._drawn != (state := (space, progress, look.mosaic, look.transposed)):
            self._drawn = state
            self._draw_codes(frame, space, xy)

        own, at = xy[trace.index], xy[trace.index]
        plane.over.clear()
        if space.spreads is not None:
            ring = space.rings([trace.index])[0] + own - space.xy[trace.index]
            plane.over.polygon(ring, faded(self.theme.accent, 0.12))
            plane.over.line(ring, self.theme.ink, 1)
        if trace.is_by_hand:
            at = space.basis @ trace.code
            plane.over.dots(own, None, 6, self.theme.ink)
        plane.handles.show_handles([Handle("code", at, self.theme.accent_fill, "z", 15, True)])

    def _draw_codes(self, frame: AutoencoderFrame, space: CodeSpace, xy: Floats) -> None:
        plane, story, has_arrived = self.plane, frame.story, xy is space.xy
        is_mosaic = frame.look.mosaic and story.has_mosaic
        places = space.class_places if has_arrived and not is_mosaic else {}
        plane.under.clear()
        self._has_key = space.spreads is not None and space.size > 1 and not is_mosaic
        self._write_key()
        self.tags.show_tags(story.classes, places, 14)
        if is_mosaic:
            show_map(plane, np.empty((0, 2)), None, legend=False)
            self._draw_mosaic(frame)
            return
        has_few = story.classes is not None and len(story.classes.names) <= _MOST_IN_LEGEND
        show_map(plane, xy, story.classes, legend=has_few and not space.class_places)
        if space.spreads is None:
            return
        self._draw_density(space)
        if space.size > 1:
            plane.under.line(circle(), self.theme.ink, 1, "dashed")
        rings = space.few_rings + (xy - space.xy)[: len(space.few_rings), None]
        color = mix(self.theme.background, self.theme.faint, 0.8)
        plane.under.segments(rings[:, :-1], rings[:, 1:], color)

    def _write_key(self) -> None:
        self.key.clear()
        if self._has_key:
            (left, _right, bottom, top), color = self.plane.shown.area, self.theme.muted
            for y, up, text in (
                (bottom, 1, _("dashed: N(0, I)")),
                (top, -1, _("shaded: all rows")),
            ):
                self.key.label(
                    (left, y), text, color, sides=[(1, up)], gap=2, size=13, backed=False
                )

    def _draw_density(self, space: CodeSpace) -> None:
        """Every row's distribution at once, as a haze behind the codes."""
        haze = np.empty((*space.density.shape, 4), np.uint8)
        haze[..., :3] = channels_of(self.theme.accent)
        haze[..., 3] = _HAZE * np.sqrt(space.density / space.density.max())
        self.plane.under.image(haze, space.density_corners, smooth=True)

    def _draw_mosaic(self, frame: AutoencoderFrame) -> None:
        story, snapshot = frame.story, frame.story.snapshot(frame.step)
        assert story.pixels is not None
        rows = story.inputs.to_file_units(snapshot.mosaic(MOSAIC_SIDE).reshape(MOSAIC_SIDE**2, -1))
        images = images_of(self.theme, story.pixels, rows, frame.look.transposed)
        is_smooth, gap = images.shape[1] > 16, max(images.shape[1] // 16, 1)
        height, width = images.shape[1] + 2 * gap, images.shape[2] + 2 * gap
        framed = np.empty((len(images), height, width, 3), np.uint8)
        framed[:] = channels_of(self.theme.background)
        framed[:, gap:-gap, gap:-gap] = images
        sheet = framed.reshape(MOSAIC_SIDE, MOSAIC_SIDE, height, width, 3).swapaxes(1, 2)
        picture = sheet.reshape(MOSAIC_SIDE * height, MOSAIC_SIDE * width, 3)
        self.plane.under.image(picture, snapshot.mosaic_corners, smooth=is_smooth)


def _carried_over(earlier: CodeSpace, space: CodeSpace) -> Floats:
    """The earlier codes where they stood on the screen, in the view of the later ones."""
    old, new = np.ptp(earlier.corners, axis=0), np.ptp(space.corners, axis=0)
    gain = new.max() / old.max() if space.size > 1 else new / old
    return np.asarray(
        (earlier.xy - earlier.corners.mean(axis=0)) * gain + space.corners.mean(axis=0)
    )
