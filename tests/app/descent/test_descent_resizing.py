import pytest


@pytest.mark.parametrize("enlarged", ["map", "surface"])
def test_another_example_is_drawn_whole_though_the_stage_changes_size(drive, enlarged):
    ui = drive("descent", example="six-optimizers")
    ui.view.set_look(show=enlarged)
    ui.type_into("set_start", "nowhere")
    assert ui.banner  # It goes away with the next example, which makes the stage taller.
    ui.pick("example", "A saddle")
    assert (len(ui.planes), ui.banner) == (3, "")
