import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mlsteps.core import Run, make_stage, start
from mlsteps.core.engine.pacing import on_stride
from mlsteps.core.engine.playback import Playback
from mlsteps.core.engine.scene import END
from mlsteps.core.engine.undo import History
from mlsteps.core.numerics.progress import Canceled, Progress, watched_by
from mlsteps.core.text.errors import InputError
from mlsteps.core.topics.kmeans.edits import MoveCentroid


def long_run():
    points = np.linspace(0, 1, 3000)
    return start("kmeans", points, centroids=points[:12, None])


def test_every_step_of_a_short_run_is_key():
    run = start("kmeans")
    assert run.key_steps() == list(range(run.reach() + 1))


def test_a_long_run_starts_with_single_steps_and_ends_within_about_twenty_presses():
    run = long_run()
    keys = run.key_steps()
    assert keys[-1] == run.reach() > 400
    assert keys[:9] == list(range(9))
    assert len(keys) <= 22
    assert [run.previous_key(key) for key in keys[1:]] == keys[:-1]
    assert sum(map(on_stride, range(1, 801))) == 20


def test_steps_are_single_again_after_an_edit():
    run = long_run()
    edited = Run(run.scene.at(100).with_edit(MoveCentroid(0, (0.9,))), run)
    assert {100, 101, 102, 103, 109} <= set(edited.key_steps(120))


def test_a_new_edit_drops_the_later_ones_and_a_setting_drops_all():
    first, second, third = (MoveCentroid(0, (x, 0)) for x in (1, 2, 3))
    scene = make_stage("kmeans").scene.at(2).with_edit(first).at(6).with_edit(second)
    assert scene.at(4).with_edit(third).edits == ((2, first), (4, third))
    changed = scene.with_settings(k=3)
    assert (changed.edits, changed.step) == ((), 0)
    assert scene.with_look(row=1).setup == scene.setup


def test_a_canceled_run_can_go_on_later():
    run = start("kmeans")
    with watched_by(Progress(canceled=True)), pytest.raises(Canceled):
        run.reach()
    assert run.frame().report() == start("kmeans").frame().report()


def test_threads_can_share_a_run():
    run = long_run()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run.reach, [50, 120, 80, 10])) == [50, 120, 80, 10]
    assert run.frame(120).report() == long_run().frame(120).report()


def test_a_finished_run_holds_its_last_step_while_the_others_go_on():
    playback = Playback()
    displayed = playback.show(make_stage("kmeans", example="choosing-k").at(END))
    ends = [frame.index for frame in displayed.frames]
    assert len(set(ends)) > 1
    back = playback.show(playback.pressed("back", displayed.stage))
    assert [frame.index for frame in back.frames] == [min(end, max(ends) - 1) for end in ends]


def test_undo_has_entries_for_changes_and_none_for_stepping_or_looking():
    stage = make_stage("kmeans")
    history = History(stage)
    history.record(stage.with_scene(0, stage.scene.with_look(row=3).at(4)))
    assert not history.can_undo
    history.record(stage.with_scene(0, stage.scene.with_settings(k=3)))
    assert history.undo().step == 4
    assert history.redo().scene.settings.k == 3
    assert not history.can_redo


def test_edits_of_a_large_table_do_not_pile_up(monkeypatch):
    monkeypatch.setattr("mlsteps.core.engine.playback._LARGE", 1000)
    monkeypatch.setattr("mlsteps.core.engine.undo._MOST_BYTES", 10_000)
    stage, playback = make_stage("kmeans"), Playback()  # Its table takes 4,800 bytes.
    history, first = History(stage), weakref.ref(playback.show(stage).frame.run)
    for row in range(5):
        table = stage.scene.data.with_row(row, ["Feature 1"], [0.0])
        history.record(playback.show(stage.with_scene(0, stage.scene.with_data(table))).stage)
    gc.collect()
    assert first() is None
    history.undo()
    assert not history.can_undo


def test_the_data_of_a_passed_preview_is_freed_without_a_collection():
    playback, stage, made = Playback(), make_stage("kmeans"), []
    gc.disable()
    try:
        for shift in range(3):
            data = make_stage("kmeans", np.arange(20.0) + shift).scene.data
            made.append(weakref.ref(data))
            scene = make_stage("kmeans", data).scene
            playback.show(stage.with_scene(0, scene), live=True)
        del data, scene
        playback.show(stage)
        assert [each() for each in made] == [None] * 3
    finally:
        gc.enable()


def test_a_negative_step_counts_from_the_end():
    last = start("kmeans").frame().index
    assert [start("kmeans").frame(step).index for step in (-1, -2, -last - 1)] == [
        last,
        last - 1,
        0,
    ]
    with pytest.raises(InputError, match=f"only {last + 1} steps"):
        start("kmeans").frame(-last - 2)
