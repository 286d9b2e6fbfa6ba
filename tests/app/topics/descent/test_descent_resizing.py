import pytest


@pytest.mark.parametrize("enlarged", ["map", "surface"])
def test_another_example_is_drawn_whole_though_the_stage_changes_size(drive, enlarged):
    ui = drive("descent", example="six-optimizers")
    ui.view.set_look(show=enlarged)
    ui.type_into("set_start", "nowhere")
    assert ui.banner  # It goes away with the next example, which makes the stage taller.
    ui.pick("example", "A saddle point")
    assert (len(ui.planes), ui.banner) == (3, "")


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)])
def test_a_map_that_was_laid_out_unseen_holds_just_its_area(drive, size):
    ui = drive(size=size)
    for keys in ("Ctrl+4", "Ctrl+P", "Ctrl+P"):
        ui.key(keys)
        for cell in ui.window.page.stage.cells:
            width, height = cell.view.map.shown.pixels[2:]
            assert width == pytest.approx(height, abs=1)
