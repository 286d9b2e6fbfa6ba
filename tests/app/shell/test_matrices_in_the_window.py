"""A matrix of distances or covariances goes through every part of the window."""

import json
import runpy

import pytest
from catalog import TABLE_TOPICS

MATRICES = {
    "distances": ",A,B,C,D\nA,0,2,6,10\nB,2,0,5,9\nC,6,5,0,4\nD,10,9,4,0\n",
    "covariance": ",a,b,c\na,4,1.6,0.6\nb,1.6,1,0.2\nc,0.6,0.2,1\n",
}
USES = [("hierarchy", "distances"), ("density", "distances"), ("pca", "covariance")]


@pytest.fixture
def path(tmp_path, kind):
    (saved := tmp_path / "matrix.csv").write_text(MATRICES[kind])
    return saved


@pytest.mark.parametrize("kind", MATRICES)
@pytest.mark.parametrize("topic", TABLE_TOPICS)
def test_a_topic_takes_a_matrix_or_says_which_one_does(drive, path, topic, kind):
    ui = drive(topic)
    ui.open(path)
    if (topic, kind) in USES:
        assert (ui.frame.scene.data.kind, ui.banner) == (kind, "")
    else:
        assert ("DBSCAN" if kind == "distances" else "PCA") in ui.banner
    ui.key("Ctrl+T")
    assert ui.window.own_data.draft.table.kind == kind
    ui.key("Ctrl+Shift+E")


@pytest.mark.parametrize(("topic", "kind"), USES)
def test_a_matrix_is_compared_saved_and_reopened(drive, path, tmp_path, topic, kind):
    ui = drive(topic)
    ui.open(path)
    ui.click("pin")
    ui.step_to_end()
    ui.window.lessons.save_to(lesson := tmp_path / "a.mlsteps")
    ui.settle()
    path.unlink()
    again = drive()
    again.open(lesson)
    frames = again.window.session.displayed.frames
    assert [each.scene.data.kind for each in frames] == [kind, kind]
    assert again.caption == ui.caption


@pytest.mark.parametrize(("topic", "kind"), USES[1:])
def test_a_kept_matrix_goes_only_to_the_topics_that_take_it(drive, path, topic, kind):
    ui = drive(topic)
    ui.open(path)
    ui.click("keep_data")
    for other in TABLE_TOPICS:
        for each in (topic, other):
            ui.window.session.switch(each)
            ui.settle()
        is_kept = ui.window.session.topic == other and ui.frame.scene.data.kind == kind
        assert is_kept == ((other, kind) in USES)


@pytest.mark.parametrize(("topic", "kind"), USES)
def test_a_matrix_is_exported_in_every_format(cli, qapp, capsys, path, tmp_path, topic, kind):
    for suffix in ("png", "svg", "pdf", "gif", "html", "csv", "py", "mlsteps"):
        outcome = cli("export", topic, path, "--output", output := tmp_path / f"out.{suffix}")
        assert outcome.code == 0 and output.stat().st_size, outcome.err
    wanted = cli("run", topic, path, "--json").json
    saved = cli("run", tmp_path / "out.mlsteps", "--json").json
    runpy.run_path(str(tmp_path / "out.py"))
    for found in (saved, json.loads(capsys.readouterr().out)):
        assert found | {"settings": None} == wanted | {"settings": None}
