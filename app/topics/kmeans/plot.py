"""One plane of a k-means step: points, regions, trails, centroids and the working."""

from functools import lru_cache

import numpy as np

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import decimals_for, number, percent, point
from mlsteps.core.topics.kmeans.algorithm import Assign, Start, labels_at
from mlsteps.core.topics.kmeans.edits import trails
from mlsteps.core.topics.kmeans.story import KMeansFrame
from mlsteps.core.topics.kmeans.voronoi import borders, voronoi_regions

from ...plots.groups import show_groups
from ...plots.markers import Marker
from ...plots.sketch import CENTERED
from ...theme import faded, mix
from .points_view import FEW_CENTERS, PointsPlot, turns

_MOST_LABELED = 8  # With more centroids than this, starts go unnamed and only near ones get lines.
_MOST_SPOKES = 400
_SHADES = 12


class KMeansPlot(PointsPlot[KMeansFrame]):
    name = _("Points and centroids")

    def draw(self) -> None:
        frame, shown = self.frame, self.shown
        self._trails = [shown.project(trail) for trail in trails(frame.steps_so_far)]
        self._show_area(np.vstack([shown.corners, *self._trails]))
        self._draw_points()
        self._draw_centroids(shown.project(frame.step.centroids))

    def animate(self, before: KMeansFrame, progress: float) -> None:
        """Centroids glide, and the points that change cluster do so one after another."""
        step, earlier = self.frame.step, before.step
        places = self.shown.project(step.centroids)
        if len(earlier.centroids) != len(places):
            return
        if progress < 1 and isinstance(step, Assign) and not self._shows_classes:
            self._draw_joining(before, progress)
        else:
            self._draw_points()
        start = self.shown.project(earlier.centroids)
        self._draw_centroids(start + (places - start) * progress if progress < 1 else places)

    def follow_view(self) -> None:
        self._draw_centroids(self._places)

    def _draw_points(self) -> None:
        frame, story, xy = self.frame, self.frame.story, self.shown.xy
        labels, chances = story.labels(frame), story.chances(frame.step)
        if self._shows_classes:
            self._draw_classes()
        elif chances is not None and labels is None:
            strength = chances / chances.max()
            shades = np.linspace(0, 1, _SHADES)
            markers = [Marker(mix(self._theme.border, self._theme.ink, each)) for each in shades]
            codes = (strength * (_SHADES - 1)).round().astype(np.uint8)
            self.plane.points.show_points(xy, markers, codes, 0.5 + 1.2 * np.sqrt(strength))
        else:
            k = len(frame.step.centroids)
            show_groups(self.plane, xy, labels, k, story.just_changed(frame))

    def _draw_joining(self, before: KMeansFrame, progress: float) -> None:
        story = self.frame.story
        if self.plane.points.is_dense:
            return
        labels = labels_at(story.space, self.frame.step).astype(int)
        old = -1 if isinstance(before.step, Start) else labels_at(story.space, before.step)
        has_joined = turns(len(labels)) < progress
        changed = story.just_changed(self.frame)
        stressed = None if changed is None else changed & has_joined
        groups = np.where(has_joined, labels, old)
        show_groups(self.plane, self.shown.xy, groups, len(self.frame.step.centroids), stressed)

    def _draw_centroids(self, places: Floats) -> None:
        self._places = places
        look, k = self.frame.look, len(places)
        self._show_centers(places, 17, look.centroid)
        self._draw_regions()
        self.plane.over.clear()
        selected = self.frame.story.features.point_of(look.row)
        if selected is not None:
            self._draw_distances(selected)
        elif look.centroid is not None and look.centroid < k:
            self._draw_members(look.centroid)
        if not self._shows_classes:
            self._draw_trails()
        chances = self.frame.story.chances(self.frame.step)
        self._name_few_points(None if chances is None else map(percent, chances))

    def _draw_regions(self) -> None:
        sketch = self.plane.under
        sketch.clear()
        if not (self.shown.shows_everything and self.frame.look.regions):
            return
        low, high = self.plane.shown.corners
        beyond = (high - low) * 0.02
        regions, lines = _regions(
            self._places.tobytes(), np.array([low - beyond, high + beyond]).tobytes()
        )
        for j, region in enumerate(() if self._shows_classes else regions):
            sketch.polygon(region, faded(self._theme.color(j), 0.08))
        if len(regions) <= FEW_CENTERS:
            sketch.segments(lines[:, 0], lines[:, 1], self._theme.ink, 1, "dashed")
        else:
            sketch.segments(lines[:, 0], lines[:, 1], self._theme.faint, 1 / self._theme.scale)

    def _draw_trails(self) -> None:
        sketch, features = self.plane.over, self.frame.story.features
        if len(self._trails) > FEW_CENTERS:
            self._draw_many_trails()
            return
        is_named = len(self._trails) <= _MOST_LABELED and self._has_room
        for j, (trail, place) in enumerate(zip(self._trails, self._places, strict=True)):
            # On the way to the newest place, the trail ends at the centroid.
            earlier = trail[(trail != trail[-1]).any(axis=1)]
            if not len(earlier):
                continue
            color = self._theme.ink if self.plane.points.is_dense else self._color(j)
            inked = mix(color, self._theme.ink, 0.55)  # So that it shows on the cluster's points.
            sketch.line(np.concatenate([earlier, place[None]]), inked, 2.2, "dotted")
            sketch.dots(earlier[1:][:20], inked, 2.6)
            sketch.dots(trail[0], self._theme.background, 5.5, color)
            if is_named and self.shown.shows_everything and not features.standardized:
                start = trail[0].tolist()[: len(self.shown.columns)]
                text = _("start {place}").format(place=point(start, self.frame.story.decimals))
                sketch.label(trail[0], text, color)

    def _draw_many_trails(self) -> None:
        starts = np.concatenate([trail[:-1] for trail in self._trails])
        ends = np.concatenate([trail[1:] for trail in self._trails])
        lengths = np.array([len(trail) - 1 for trail in self._trails])
        ends[lengths.cumsum()[lengths > 0] - 1] = self._places[lengths > 0]
        has_moved = (starts != ends).any(axis=1)
        starts, ends = starts[has_moved], ends[has_moved]
        self.plane.over.segments(starts, ends, self._theme.ink, 1 / self._theme.scale)

    def _draw_distances(self, position: int) -> None:
        sketch, here = self.plane.over, self.shown.xy[position]
        distances = self.frame.story.distances_from(position, self.frame.step)
        for rank, j in enumerate(np.argsort(distances, kind="stable")[:_MOST_LABELED].tolist()):
            line, color = np.array([here, self._places[j]]), self._color(j)
            sketch.line(line, color, 2.8 if rank == 0 else 1.6, "solid" if rank == 0 else "dashed")
            if not self._is_small:
                text = number(distances[j], decimals_for(distances.min() or distances.max()))
                sides = (*CENTERED, (0, 1), (0, -1), (1, 0), (-1, 0))
                sketch.label(line.mean(axis=0), text, color, sides=sides, gap=14)
        self._ring(position)

    def _draw_members(self, centroid: int) -> None:
        labels = self.frame.story.labels(self.frame)
        if labels is None or self.plane.points.is_dense or self.frame.live:
            return
        members = self.shown.xy[labels == centroid]
        if len(members) <= _MOST_SPOKES:
            color = faded(self._color(centroid), 0.4)
            self.plane.over.segments(members, self._places[centroid], color)


@lru_cache(maxsize=16)
def _regions(sites: bytes, corners: bytes) -> tuple[list[Floats], Floats]:
    """With their borders. An assignment leaves the centroids, and so the regions, as they are."""
    regions = voronoi_regions(*(np.frombuffer(each).reshape(-1, 2) for each in (sites, corners)))
    return regions, borders(regions)
