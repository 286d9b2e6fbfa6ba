"""What PCA draws among its points: the ellipse, the components, their span and the biplot."""

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.topics.pca import geometry
from mlsteps.core.topics.pca.algorithm import Phase
from mlsteps.core.topics.pca.layouts import Picture
from mlsteps.core.topics.pca.story import PCAFrame

from ...plots.cloud import Cloud
from ...plots.plane import Plane
from ...plots.sketch import Dash, facing
from ...theme import faded


class Marks:
    """Draws in `picture`, which is the frame's own, or one on the way there."""

    def __init__(self, plane: Plane, frame: PCAFrame, picture: Picture) -> None:
        self.plane, self.frame, self.picture = plane, frame, picture
        self.theme, self.fit = plane.theme, frame.story.fit
        self.middle = flat(plane, picture.origin)

    def draw(self, grown: float) -> None:
        """`grown` says how far what is new at this step has appeared."""
        frame, story, phase = self.frame, self.frame.story, self.frame.step.phase
        if story.shows_biplot(frame):
            self._draw_biplot()
            return
        is_whole = story.shows_everything(frame.look)
        if Phase.COVARIANCE <= phase <= Phase.ROTATE:
            self._draw_ellipse(grown if phase == Phase.COVARIANCE else 1)
        if is_whole:
            self._draw_span()
        if phase == Phase.COMPONENT or (phase == Phase.ROTATE and is_whole):
            self._draw_components(grown)

    def _at(self, centered: ArrayLike) -> Floats:
        return flat(self.plane, self.picture.place(centered))

    def _draw_ellipse(self, grown: float) -> None:
        plane, theme = self.plane, self.theme
        shadows = self._at(geometry.semi_axes(self.fit)) - self.middle
        outline = self.middle + grown * geometry.outline(shadows)
        plane.under.polygon(outline, faded(theme.accent, 0.08))
        plane.over.line(outline, theme.ink if plane.points.is_dense else theme.accent, 2)

    def _draw_span(self) -> None:
        """The line or the plane that the points are projected onto."""
        step = self.frame.step
        spanning = self.frame.story.keep if step.phase >= Phase.DROP else min(step.found, 2)
        if isinstance(self.plane, Cloud) and spanning == 2:
            patch, color = self._at(geometry.fitted_plane(self.fit)), self.theme.color(2)
            self.plane.under.polygon(patch, faded(color, 0.12), faded(color, 0.6), 1)
        elif step.phase >= Phase.DROP and spanning == 1:
            along = self._at(geometry.semi_axes(self.fit)[0]) - self.middle
            line_through(self.plane, self.middle, along, self.theme.muted, 1)

    def _draw_components(self, grown: float) -> None:
        frame, step, sketch = self.frame, self.frame.step, self.plane.over
        lengths, numbers = geometry.semi_lengths(self.fit), geometry.arrow_numbers(step)
        for at, direction in zip(numbers, frame.story.arrows(frame), strict=True):
            is_new = step.phase == Phase.COMPONENT and at == step.found - 1
            arrow = self._at(direction * lengths[at]) - self.middle
            tip = self.middle + arrow * (grown if is_new else 1)
            sketch.arrow(self.middle, tip, self.theme.ink, 3.5 if is_new else 2.5)
            if is_new or np.hypot(*(arrow * self.plane.shown.scale)) > self.theme.px(12):
                name = _("PC{number}").format(number=at + 1)
                sketch.label(tip, name, sides=facing(arrow), gap=5, size=16)

    def _draw_biplot(self) -> None:
        story, sketch = self.frame.story, self.plane.over
        columns, tips = geometry.biplot(story.pictures(self.frame.look).at(Phase.ROTATE))
        for at, tip in zip(columns.tolist(), tips, strict=True):
            end = self.middle + tip * self.picture.stretch
            sketch.arrow(self.middle, end, self.theme.muted, 1.6)
            sketch.label(end, story.columns[at], sides=facing(tip), gap=2, size=13)


def flat(plane: Plane, places: ArrayLike) -> Floats:
    """Where places on the two or three axes of a picture lie on `plane`."""
    return plane.flatten(places) if isinstance(plane, Cloud) else np.asarray(places, dtype=float)


def line_through(
    plane: Plane, origin: Floats, direction: Floats, color: str, width: float, dash: Dash = "solid"
) -> None:
    """A line right across the view."""
    reach = np.abs(plane.shown.corners - origin).max(axis=0)
    if (across := np.abs(direction / reach).max()) > 0:
        plane.under.line(origin + np.outer([-1, 1], direction / across), color, width, dash)
