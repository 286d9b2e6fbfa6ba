"""Where PCA's points are drawn, and how they move between steps."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist

from mlsteps.core import start
from mlsteps.core.data.features import features_of
from mlsteps.core.data.table import table_of
from mlsteps.core.engine.marks.gestures import ViewArea
from mlsteps.core.engine.marks.shapes import Label
from mlsteps.core.engine.tables.point_edits import uncentered
from mlsteps.core.topics.pca.component_marks import component_marks, outline, semi_axes
from mlsteps.core.topics.pca.steps import Phase
from mlsteps.core.topics.pca.transitions import between


def cloud(columns, seed):
    random = np.random.default_rng(seed)
    return random.normal(size=(15, columns)) @ random.normal(size=(columns, columns)) + 4


def pictures_of(points, **settings):
    run = start("pca", table_of(points), **settings)
    return run.story.layouts(run.scene.look)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("columns", [2, 3])
def test_the_way_to_the_scores_is_a_rotation_and_at_most_a_flip(columns, seed):
    layouts = pictures_of(cloud(columns, seed))
    before, after = layouts.at(Phase.COMPONENT), layouts.at(Phase.ROTATE)
    on_way = [between(before, after, at, np.array([after.corners] * 2)) for at in (0, 0.3, 1)]
    assert_allclose(on_way[0].points, before.points, atol=1e-9)
    assert_allclose(on_way[2].points, after.points, atol=1e-9)
    flip = np.ones(columns)
    flip[-1] = np.cos(0.3 * np.pi) if np.linalg.det(after.rotation) < 0 else 1
    assert_allclose(pdist(on_way[1].points / flip), pdist(before.points))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("columns", [2, 3, 6])
def test_the_last_picture_has_the_data_and_its_reconstruction(columns, standardize):
    points = cloud(columns, 1)
    layouts = pictures_of(points, standardize=standardize, keep=1)
    last, shown = layouts.at(Phase.RECONSTRUCT), list(layouts.columns)
    scale = points.std(axis=0) if standardize else 1
    u, s, vt = np.linalg.svd((points - points.mean(axis=0)) / scale)
    rebuilt = s[0] * np.outer(u[:, 0], vt[0]) * scale + points.mean(axis=0)
    assert_allclose(last.points, points[:, shown])
    assert_allclose(last.projected, rebuilt[:, shown])


def test_the_ellipse_of_two_of_many_columns_is_two_deviations_out():
    points = cloud(5, 2)
    layouts = pictures_of(points)
    projections = layouts.at(Phase.COVARIANCE).project(semi_axes(layouts.fit))
    rim, inverse = (
        outline(projections),
        np.linalg.inv(np.cov(points.T[[*layouts.columns]])),
    )
    assert_allclose(np.einsum("ij,jk,ik->i", rim, inverse, rim), 4)


@pytest.mark.parametrize(("standardize", "ddof"), [(False, 1), (True, 1), (True, 0)])
def test_a_point_dragged_in_a_centered_picture_lands_where_it_was_put(standardize, ddof):
    column = cloud(2, 0)[:, 0]
    features = features_of(table_of(column), None, standardize, ddof)
    column[3] = uncentered(features, 3, 0, -2.5, ddof)
    scale = column.std(ddof=ddof) if standardize else 1
    assert (column[3] - column.mean()) / scale == pytest.approx(-2.5)


def test_the_name_of_a_biplots_arrow_moves_off_a_point():
    frame = start("pca", table_of(cloud(4, 0))).frame(7)
    layout, view = frame.story.layout(frame), ViewArea(np.array([(-20, -20), (20, 20)]), (800, 800))

    def first_name(points):
        listed = component_marks(frame, replace(layout, points=points), view)
        return next(each for each in listed if isinstance(each, Label))

    free = first_name(np.full((1, 2), 19.0))
    moved = first_name(free.at + 0.4 * np.array([free.sides[0]]))
    assert np.hypot(*(moved.at - free.at)) > 0.4


def test_no_name_in_the_biplot_of_iris_covers_a_point():
    frame = start("pca", example="iris").frame(7)
    layout, view = frame.story.layout(frame), ViewArea(np.array([(-4, -4), (4, 4)]), (480, 480))
    names = [each for each in component_marks(frame, layout, view) if isinstance(each, Label)]
    assert len(names) == 4
    for name in names:
        reach = np.array([5 * len(name.text), 10]) / 60
        middle = name.at + reach * name.sides[0]
        assert not (np.abs(layout.points - middle) < reach).all(axis=1).any()


def test_only_the_centering_shares_a_view_with_the_data():
    frame = start("pca", example="five-points").frame()
    layouts = frame.story.layouts(frame.look)
    for phase in (Phase.DATA, Phase.CENTER):
        assert_allclose(layouts.at(phase).corners, [(-4, -3), (9, 7)], atol=0.1)
    assert_allclose(layouts.at(Phase.RECONSTRUCT).corners, [(1, 1), (9, 7)], atol=0.1)


def test_points_set_out_from_their_places_on_screen_when_only_the_view_changes():
    frame = start("pca", example="five-points").frame()
    before, after = map(frame.story.layouts(frame.look).at, (Phase.CENTER, Phase.COVARIANCE))
    views = np.array([[(-10, -10), (10, 10)], [(-5, -5), (5, 5)]])
    assert_allclose(between(before, after, 0, views).points, before.points / 2)
