"""What the one view does with any topic's marks."""

from numpy.testing import assert_allclose


def test_points_that_first_appear_in_a_box_are_seen_through_its_camera(drive):
    ui = drive("pca", example="flat-cloud")
    ui.key("End")
    kept, layer = ui.layers().points[1], ui.layers().point_layers[1]
    assert_allclose(layer.xy, ui.plot().camera.flatten(kept.xy))
    assert (ui.plot().axes.across, ui.plot().axes.up) == (None, None)
