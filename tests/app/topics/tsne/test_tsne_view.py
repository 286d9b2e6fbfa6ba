import numpy as np
import pytest
from driver import LEFT, nearest_color
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider
from pytest import approx
from sklearn.datasets import load_digits
from sklearn.neighbors import NearestNeighbors

from mlsteps.app.plots.image_grid import ImageGrid
from mlsteps.core.data.table import table_of
from mlsteps.core.engine.scene import END

RANDOM = np.random.RandomState(0)
GROUPS = np.arange(45) % 3
BLOBS = table_of(RANDOM.normal(size=(45, 3)) + 7 * np.eye(3)[GROUPS], classes=GROUPS)


@pytest.fixture
def ui(drive):
    opened = drive("tsne", BLOBS, perplexity=5, iterations=120, early_iterations=40)
    opened.window.session.go_to(END)
    opened.settle()
    return opened


def loneliest(plane):
    return int(NearestNeighbors(n_neighbors=1).fit(plane.points.xy).kneighbors()[0].argmax())


def test_the_map_forms_in_a_view_that_holds_still_while_pca_stays(drive):
    ui = drive("tsne", BLOBS, iterations=120, early_iterations=40)
    own, pca = ui.plot(), ui.plot(2)
    area, before, beside = own.shown.area, own.points.xy, pca.grab().toImage()
    first = float(ui.find("divergence").text())
    ui.step_to_end()
    assert own.shown.area == area
    assert np.abs(own.points.xy - before).max() > 0.1
    assert pca.grab().toImage() == beside
    assert float(ui.find("divergence").text()) < first / 3
    assert ui.layers().tags.texts == ["0", "1", "2"]
    assert "← early exaggeration" in ui.charts[0].over.texts
    at = loneliest(own)
    assert nearest_color(ui.color_at(own.points.xy[at]), ui.view.theme.series[:3]) == GROUPS[at]


@pytest.mark.parametrize("which", range(3), ids=["map", "cloud", "pca"])
def test_a_click_on_a_point_shows_its_true_neighbors_on_both_maps(ui, which):
    plane = ui.plot(which)
    at = loneliest(plane)
    ui.click_at(plane.points.xy[at], plane)
    true = NearestNeighbors(n_neighbors=5).fit(ui.frame.story.features.points).kneighbors()[1][at]
    for plot in ui.view.plots[:3:2]:
        xy = plot.plane.points.xy
        assert plot.layers.point_layers[1].xy == approx(xy[[*true, at]])
        kept = len({*true} & {*NearestNeighbors(n_neighbors=5).fit(xy).kneighbors()[1][at]})
        assert f"Point {at + 1}: {kept} of 5 neighbors kept" in plot.plane.over.texts
    assert [row[0] for row in ui.find("neighbors").table.rows] == [f"Point {j + 1}" for j in true]


def test_a_neighbor_in_the_table_can_be_followed_and_a_click_on_nothing_lets_go(ui):
    ui.click_at(ui.plot().points.xy[7])
    table = ui.find("neighbors")
    second = table.table.rows[1][0]
    at = table.visualRect(table.model().index(1, 0)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=at)
    ui.settle()
    assert f"Point {ui.frame.look.row + 1}" == second
    ui.click_at((1.08, 1.08))
    assert not len(ui.layers().point_layers[1].xy)


def test_the_perplexity_slider_shows_the_new_map_at_the_same_iteration(ui):
    before = ui.plot().points.xy
    slider = ui.find("set_perplexity").parent().findChild(QSlider)
    end = QPoint(slider.width() - 1, slider.height() // 2)
    QTest.mousePress(slider, LEFT, pos=end)
    ui.settle()
    assert ui.frame.live
    assert (ui.frame.story.settings.perplexity, ui.frame.step.iteration) == (44, 120)
    QTest.mouseRelease(slider, LEFT, pos=end)
    ui.settle()
    assert np.abs(ui.plot().points.xy - before).max() > 0.1
    ui.key("Ctrl+Z")
    assert ui.plot().points.xy == approx(before)


def test_the_perplexity_can_be_typed_and_too_large_a_one_gets_a_banner(ui):
    ui.type_into("set_perplexity", "7,5")
    assert ui.frame.story.settings.perplexity == 7.5
    ui.type_into("set_perplexity", "100")
    assert "at most 44" in ui.banner
    assert ui.frame.story.settings.perplexity == 7.5


def test_the_map_zooms_and_the_cloud_turns(ui):
    plane, cloud = ui.plot(), ui.plot(1)
    width, before = np.ptp(plane.shown.area[:2]), cloud.points.xy
    ui.wheel((0, 0), 5)
    assert np.ptp(plane.shown.area[:2]) == approx(width * 0.85**5)
    ui.drag((0, 0), (0.5, 0), cloud)
    assert np.abs(cloud.points.xy - before).max() > 0.1


def test_an_animation_passes_through_the_steps_that_were_skipped(ui):
    run = ui.frame.run
    ui.view.animate(run.frame(ui.frame.index - 10), 0.5)
    passed = run.story.map_at(run.steps[ui.frame.index - 5])
    assert ui.plot().points.xy == approx(passed.xy)


def test_a_click_on_an_image_shows_it_with_its_nearest_images(drive):
    digits = load_digits().data[:120]
    ui = drive("tsne", digits, iterations=3)
    grid = ui.view.findChild(ImageGrid)
    QTest.mouseClick(grid, LEFT, pos=grid.placed()[3][1][0].center())
    ui.settle()
    nearest = NearestNeighbors(n_neighbors=3).fit(digits).kneighbors()[1][3]
    assert [tile.key for tile in grid.tiles[:4]] == [3, *nearest]
    assert np.corrcoef(grid.tiles[0].images[0][..., 0].ravel(), digits[3])[0, 1] < -0.99


def test_words_are_written_on_the_map(drive):
    ui = drive("tsne", example="words", iterations=1)
    words, plane = ui.frame.scene.data.column("word").values.tolist(), ui.plot()
    assert len({*words} & {*plane.over.texts}) > 30
    ui.view.set_look(row=words.index("guitar"))
    ui.settle()
    assert "guitar" in plane.over.texts


def test_undo_goes_back_to_more_rows_with_a_late_one_chosen(drive):
    ui = drive("tsne", example="noise")
    ui.view.set_look(row=100)
    ui.pick("example", "Eight points, by hand")
    ui.key("Ctrl+Z")
    assert ui.frame.look.row == 100
    assert any("neighbors kept" in text for text in ui.planes[1].over.texts)
