import numpy as np
import pytest
from driver import LEFT, nearest_color
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget
from pytest import approx
from scipy.special import expit
from sklearn.datasets import load_digits
from sklearn.neighbors import NearestNeighbors

from mlsteps.app.plots.pixels import tinted
from mlsteps.core.data.table import table_of
from mlsteps.core.engine.scene import END

DIGITS, LABELS = (each[:200] for each in load_digits(return_X_y=True))
TABLE = table_of(DIGITS, classes=LABELS)
NETWORK, PAIRS = "The network", "Inputs beside their reconstructions"
NEW, PARTS = "New images, decoded from random z", "The weights of the latent units"


@pytest.fixture
def trained(drive):
    def at_the_end(data=TABLE, example=None, updates=120, **settings):
        ui = drive("autoencoder", None if example else data, example, updates=updates, **settings)
        ui.window.session.go_to(END)
        ui.settle()
        return ui

    return at_the_end


def widget(ui, name):
    widgets = ui.view.findChildren(QWidget)
    return next(each for each in widgets if each.isVisible() and each.accessibleName() == name)


def end_image(ui, position):
    """The network's input or output, in the theme's colors."""
    (mark,) = ui.view._views[widget(ui, NETWORK)].layers.images._marks
    return tinted(mark.images[position], *map(ui.view.theme.resolve, mark.shades))


def ink(image):
    """From 0 to 1, in the light theme."""
    return (255 - image[..., 0].ravel().astype(float)) / (255 - 0x1A)


def decoded_by_hand(ui, code):
    model, values = ui.frame.story.plan.model, np.array(code)
    *hidden, (matrix, biases) = model.decoder.weights(model.halves(ui.frame.step.parameters)[1])
    for each_matrix, each_biases in hidden:
        values = np.tanh(values @ each_matrix + each_biases)
    return expit(values @ matrix + biases)


def handle(ui):
    return ui.plot(-1).handles.handles[0].at


def click_tile(ui, grid, position):
    QTest.mouseClick(grid, LEFT, pos=grid.placed()[position][1][0].center())
    ui.settle()


def test_the_decoded_image_changes_while_the_code_is_dragged(trained):
    ui = trained()
    plane, picture = ui.plot(-1), widget(ui, NETWORK).grab().toImage()
    ui.press(handle(ui), plane)
    for place in plane.points.xy[[1, 4]]:
        ui.move(place, plane)
        assert ui.frame.live
        assert handle(ui) == approx(place, abs=0.05)
        assert ink(end_image(ui, 1)) == approx(decoded_by_hand(ui, handle(ui)), abs=0.01)
    ui.release(place, plane)
    assert ui.frame.look.code == approx(place, abs=0.05)
    assert widget(ui, NETWORK).grab().toImage() != picture
    assert "decoded" in widget(ui, NETWORK).over.texts
    ui.key("Delete")
    assert widget(ui, NETWORK).grab().toImage() == picture


def test_a_code_can_be_typed_and_one_of_the_wrong_length_is_pointed_out(trained):
    ui = trained(updates=20)
    ui.type_into("set_code", "0,5; -1")
    assert handle(ui) == approx([0.5, -1])
    assert ink(end_image(ui, 1)) == approx(decoded_by_hand(ui, [0.5, -1]), abs=0.01)
    ui.type_into("set_code", "1 2 3")
    assert "has 2 dimensions" in ui.frame.caption.notes[0].text
    ui.click("offer")
    assert ui.frame.look.code is None


def test_a_click_follows_a_point_or_an_image_and_beside_them_decodes_the_place(trained):
    ui = trained()
    plane = ui.plot(-1)
    xy = plane.points.xy
    at = int(NearestNeighbors(n_neighbors=1).fit(xy).kneighbors()[0][1:].argmax()) + 1
    ui.click_at(xy[at], plane)
    assert ink(end_image(ui, 0)) == approx(DIGITS[at] / 16, abs=0.01)
    assert [tile.key for tile, _boxes in widget(ui, PAIRS).placed() if tile.selected] == [at]
    click_tile(ui, widget(ui, PAIRS), 3)
    assert handle(ui) == approx(xy[3])
    corner = plane.shown.corners[1] - 0.02 * np.ptp(plane.shown.corners, axis=0)
    ui.click_at(corner, plane)
    assert handle(ui) == approx(corner, abs=0.05)


def test_the_whole_plane_can_be_decoded_and_the_code_space_zooms(trained):
    ui = trained(updates=20)
    plane = ui.plot(-1)
    picture = plane.grab().toImage()
    ui.click("set_mosaic")
    assert not len(plane.points.xy)
    ui.click("set_mosaic")
    assert plane.grab().toImage() == picture
    width = np.ptp(plane.shown.area[:2])
    ui.wheel((0, 0), 2, plane)
    assert np.ptp(plane.shown.area[:2]) == approx(width * 0.85**2)


def test_on_the_curve_a_dragged_code_runs_along_the_data(trained):
    ui = trained(example="curve", updates=300)
    rows, codes = ui.plot(), ui.plot(-1)
    points, theme = ui.frame.story.features.points, ui.view.theme
    assert np.linalg.norm(ui.layers().point_layers[1].xy - points, axis=1).mean() < 0.15
    assert "PCA" in rows.over.texts
    far = int(np.linalg.norm(points - points[0], axis=1).argsort()[-20])
    ui.drag(handle(ui), codes.points.xy[far], codes)
    color = ui.color_at(ui.layers().point_layers[1].xy[far], rows)
    assert nearest_color(color, [theme.accent_fill, *theme.series[:2], theme.background]) == 0


def test_the_linear_one_shows_its_angle_to_pca_and_the_cloud_turns(drive):
    ui = drive("autoencoder", example="linear")
    cloud = ui.plot()
    assert float(ui.find("angle").text().rstrip("°")) > 45
    ui.step_to_end()
    angle = ui.find("angle").text()
    assert float(angle.rstrip("°")) < 2
    assert f"PCA: {angle} away" in cloud.over.texts
    before = cloud.points.xy
    ui.drag((0, 0), (0.4, 0), cloud)
    assert np.abs(cloud.points.xy - before).max() > 0.1
    at = int(cloud.points.xy[:, 0].argmax())
    ui.click_at(cloud.points.xy[at], cloud)
    assert handle(ui) == approx(ui.plot(-1).points.xy[at])


def test_denoising_shows_noisy_cleaned_and_true_images(trained):
    ui = trained(variant="denoising")
    tiles = widget(ui, PAIRS).tiles
    noisy, cleaned, true = (np.array([ink(tile.images[at]) for tile in tiles]) for at in range(3))
    assert true == approx(DIGITS[[tile.key for tile in tiles]] / 16, abs=0.01)
    assert ((cleaned - true) ** 2).mean() < 0.7 * ((noisy - true) ** 2).mean()


def test_a_sparse_unit_is_ringed_while_active_and_a_click_switches_it(trained):
    ui = trained(variant="sparse")
    parts, code = widget(ui, PARTS), ui.frame.report()["embedding"][0]
    assert [tile.selected for tile, _boxes in parts.placed()] == [each > 0 for each in code]
    before, strongest, silent = ink(end_image(ui, 1)).sum(), np.argmax(code), code.index(0)
    click_tile(ui, parts, strongest)
    assert not parts.tiles[strongest].selected
    assert ink(end_image(ui, 1)).sum() < before
    click_tile(ui, parts, silent)
    assert parts.tiles[silent].selected


def test_a_variational_code_is_a_shaded_ring_and_new_images_are_drawn(trained):
    ui = trained(variant="variational")
    space, plane = ui.frame.story.snapshot(ui.frame.step).space, ui.plot(-1)
    assert np.ptp(space.rings([0])[0], axis=0) == approx(4 * space.spreads[0])
    assert {"shaded: all points", "dashed: N(0, I)"} <= set(ui.plot(-1).over.texts)
    inside = space.xy[0] + (1.6 * space.spreads[0, 0], 0)
    shaded = ui.color_at(inside, plane)
    ui.view.set_look(row=int(np.linalg.norm(space.xy - inside, axis=1).argmax()))
    ui.settle()
    assert ui.color_at(inside, plane) != shaded
    assert len({tile.images[0].tobytes() for tile in widget(ui, NEW).tiles}) == 12


@pytest.mark.parametrize("data", [TABLE, DIGITS[:, 20:21], DIGITS[:, 20:26]], ids=["64", "1", "6"])
def test_every_variant_is_drawn_and_animated_and_a_change_can_be_undone(drive, data):
    ui = drive("autoencoder", data, variant="linear", updates=2)
    stage = ui.find("stage")
    first = stage.grab().toImage()
    for variant in ("simple", "denoising", "sparse", "variational"):
        ui.view.set_settings(variant=variant, updates=2)
        ui.click("step")
        arrived = stage.grab().toImage()
        ui.view.animate(ui.frame.run.frame(0), 0.3)
        assert stage.grab().toImage() != arrived
        ui.view.animate(ui.frame.run.frame(0), 1)
        assert stage.grab().toImage() == arrived
    for _change in range(4):
        ui.key("Ctrl+Z")
    assert stage.grab().toImage() == first
