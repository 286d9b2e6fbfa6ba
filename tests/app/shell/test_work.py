"""Calls from a worker to the UI thread, while the window closes."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

from driver import Driver
from PySide6.QtCore import QObject
from shiboken6 import delete

from mlsteps.app.shell.analysis import Analysis
from mlsteps.app.shell.work import Work


def test_calls_after_closing_still_run_in_their_order(qapp):
    work, calls = Work(window := QObject()), []
    work.close()
    with ThreadPoolExecutor(1) as worker:
        for number in range(3):
            worker.submit(work.later, partial(calls.append, number))
    assert calls == []
    qapp.processEvents()
    assert calls == [0, 1, 2]
    delete(window)


def test_a_deleted_window_loses_its_own_calls_only(qapp):
    first, second, calls = Work(deleted := QObject()), Work(kept := QObject()), []
    first.later(partial(calls.append, "before"))
    second.later(partial(calls.append, "other window"))
    delete(deleted)
    first.later(partial(calls.append, "after"))
    qapp.processEvents()
    assert calls == ["other window"]
    delete(kept)


def test_a_window_can_be_deleted_while_a_worker_asks_for_calls(qapp):
    def keep_asking(work, has_begun):
        for _ in range(100):
            work.later(partial(calls.append, "late"))
            has_begun.set()

    calls = []
    with ThreadPoolExecutor(1) as worker:
        for _ in range(300):
            work = Work(window := QObject())
            asking = worker.submit(keep_asking, work, has_begun := Event())
            assert has_begun.wait(60)
            delete(window)
            asking.result()
            qapp.processEvents()
    assert calls == []


def test_the_ui_thread_does_not_wait_for_a_job_that_waits_for_it(qtbot, monkeypatch):
    monkeypatch.setattr("mlsteps.app.shell.work._SAME_FRAME", 60)
    work, results = Work(window := QObject()), []
    job = work.start(partial(work.on_ui_thread, lambda: 7), results.append, gesture=True)
    assert job.wakes.wait(30)
    work.hurry(job)
    qtbot.waitUntil(lambda: results == [7])
    delete(window)


def test_an_analysis_that_is_replaced_within_a_frame_never_starts(qtbot, monkeypatch):
    monkeypatch.setattr("mlsteps.app.shell.work._LONGEST_FRAME", 60)
    work, started = Work(window := QObject()), []
    analysis = Analysis(work, "", window)
    with qtbot.waitSignal(analysis.ready):
        for size in range(3):
            analysis.get(started.append, size)
    assert started == [2]
    delete(window)


def test_a_script_that_fails_exits_though_a_job_waits_for_the_window():
    code = """
import threading
from mlsteps.app import show

def job():
    has_begun.set()
    window.work.on_ui_thread(print, "never")

window, has_begun = show("kmeans", block=False), threading.Event()
window.work.start(job, print)
has_begun.wait()
raise ValueError("a mistake")
"""
    ended = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=120
    )
    assert (ended.returncode, ended.stdout) == (1, "")
    assert ended.stderr.splitlines()[-1] == "ValueError: a mistake"


def test_no_listener_runs_while_the_owner_of_an_analysis_is_half_deleted(qtbot):
    work, told = Work(parent := QObject()), []
    Analysis(work, "", owner := QObject(parent)).get(int)
    work.changed.connect(lambda: told.append(len(work.jobs)))
    delete(owner)
    assert (work.jobs, told) == ([], [])
    qtbot.waitUntil(lambda: told == [0])
    work.close()


def test_a_change_that_a_listener_asks_for_is_shown_after_all_have_seen_the_first(monkeypatch):
    monkeypatch.setattr("mlsteps.app.shell.work._SAME_FRAME", 5)
    ui, seen = Driver(), []
    session = ui.window.session
    session.shown.connect(lambda displayed: displayed.frame.index == 1 and session.go_to(2))
    session.shown.connect(lambda displayed: seen.append(displayed.frame.index))
    session.go_to(1)
    ui.settle()
    ui.close()
    assert seen == [1, 2]
