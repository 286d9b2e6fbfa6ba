"""Work off the UI thread, in two thread pools: one for gestures, and one for long jobs."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from mlsteps.core.numerics import Progress, checkpoint, watched_by
from mlsteps.core.numerics.progress import Canceled

Result = TypeVar("Result")
_SAME_FRAME = 0.012  # A result that is ready within this many seconds is shown in the same frame.
_LONGEST_FRAME = 0.1  # Seconds. A long job waits no longer for the window to be painted.
_PAUSE = 0.003  # The most seconds between two calls. Without a pause, timers would never run.
# At its exit, Python waits for the jobs' threads, and the UI thread makes no more calls for them.
# A function of `atexit` would run only after that wait.
_is_exiting = threading.Event()
threading._register_atexit(_is_exiting.set)  # type: ignore[attr-defined]


@dataclass(eq=False)
class Job:
    label: str  #: With one, the user sees the job's progress and can cancel it.
    done: Callable[[Any], None]
    failed: Callable[[BaseException], None]
    abandoned: Callable[[], None] | None = None  #: Called when the user cancels it.
    is_edit: bool = False  #: Whether it changes the stage, so that closing waits for it.
    is_export: bool = False  #: Whether it writes a file, so that closing asks first.
    progress: Progress = field(default_factory=Progress)
    started: float = field(default_factory=time.monotonic)
    future: Future[Any] = field(default_factory=Future)
    may_begin: threading.Event = field(default_factory=threading.Event)
    #: Set once it has ended or needs the UI thread, which must then not wait for it.
    wakes: threading.Event = field(default_factory=threading.Event)

    @property
    def age(self) -> float:
        return time.monotonic() - self.started


class _CallQueue(QObject):
    """Calls for the UI thread, each on behalf of an owner, and dropped if that was deleted.

    It is never deleted itself: to emit a signal of an object while another thread deletes that
    object crashes the process.
    """

    _added = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._calls: SimpleQueue[tuple[QObject, Callable[[], object]]] = SimpleQueue()
        self._added.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def add(self, owner: QObject, call: Callable[[], object]) -> None:
        self._calls.put((owner, call))
        self._added.emit()

    def _call(self) -> None:
        owner, call = self._calls.get_nowait()
        if isValid(owner):
            call()


@cache
def _call_queue() -> _CallQueue:
    return _CallQueue()


class Work(QObject):
    """A job's `done` or `failed` is called on the UI thread, and never after it was canceled."""

    changed = Signal()  #: A job has started or ended.
    closed = Signal()
    failed = Signal(object)  #: With the error of a job that has no handler of its own.

    def __init__(self, parent: QObject) -> None:
        """It needs a parent, or a worker that drops the last reference would destroy it."""
        super().__init__(parent)
        self.jobs: list[Job] = []
        self._gestures = ThreadPoolExecutor(1, thread_name_prefix="mlsteps-gestures")
        self._long = ThreadPoolExecutor(4, thread_name_prefix="mlsteps-jobs")
        self._is_closed = False
        self._is_lagging = False  # Whether the last gesture took longer than a frame.
        self._calls = _call_queue()  # Here, since it belongs to the thread that makes it.

    def start(
        self,
        compute: Callable[[], Any],
        done: Callable[[Any], None],
        label: str = "",
        failed: Callable[[BaseException], None] | None = None,
        *,
        gesture: bool = False,
    ) -> Job:
        """`compute` must not touch Qt objects. It stops at a `checkpoint` when canceled."""
        job = Job(label, done, failed or self.failed.emit)
        if self._is_closed:
            return job

        self.jobs.append(job)
        if gesture:
            job.future = self._gestures.submit(self._run_gesture, compute, job.progress)
        else:
            # Painting is a queued event, and a timer runs after all that were queued with it.
            self.later(partial(QTimer.singleShot, 0, job.may_begin.set))
            job.future = self._long.submit(_run_long, compute, job.progress, job.may_begin)
        # If this referred to the job, the reference cycle would keep a large result in memory.
        job.future.add_done_callback(partial(self._ended, job.wakes))
        self.changed.emit()
        return job

    def hurry(self, job: Job, is_repeated: bool = False) -> None:
        """Wait a moment for `job`, and deliver its result at once if it is ready.

        In a slow gesture that `is_repeated`, the wait would only keep a handle from the pointer.
        """
        job.may_begin.set()
        if not (is_repeated and self._is_lagging):
            job.wakes.wait(_SAME_FRAME)
            if job.future.done():
                self._deliver(job.future)

    def wait_for(self, job: Job | None) -> None:
        """Block until `job` is delivered. It must be short, and must not need the UI thread."""
        if job is not None and job in self.jobs:
            job.may_begin.set()
            wait([job.future])
            self._deliver(job.future)

    def later(self, call: Callable[[], object]) -> None:
        """From any thread: have the UI thread make a call, unless this is deleted by then."""
        self._calls.add(self, call)

    def on_ui_thread(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """From a job: have the UI thread make a call, and wait for what it returns."""
        outcome: Future[Result] = Future()

        def call() -> None:
            try:
                outcome.set_result(function(*arguments))
            except Exception as error:
                outcome.set_exception(error)

        began = time.perf_counter()
        self.later(call)
        for job in list(self.jobs):
            job.wakes.set()
        while not wait([outcome], 0.05).done:
            checkpoint()
            if _is_exiting.is_set():
                raise Canceled
        time.sleep(min(_PAUSE, (time.perf_counter() - began) / 2))
        return outcome.result()

    def cancel(self, job: Job | None) -> None:
        if job is not None and job in self.jobs:
            job.progress.canceled = True
            self.jobs.remove(job)
            job.future.cancel()
            job.may_begin.set()
            # A widget cancels its job while it is deleted. A listener that met it would crash.
            self.later(self.changed.emit)

    def abandon(self, job: Job) -> None:
        """Cancel at the user's wish."""
        self.cancel(job)
        if job.abandoned is not None:
            job.abandoned()

    def close(self) -> None:
        self._is_closed = True
        for job in list(self.jobs):
            self.cancel(job)
        for pool in (self._gestures, self._long):
            pool.shutdown(wait=False, cancel_futures=True)
        self.closed.emit()

    def _run_gesture(self, compute: Callable[[], Result], progress: Progress) -> Result:
        began = time.perf_counter()
        try:
            return _run(compute, progress)
        finally:
            self._is_lagging = time.perf_counter() - began > _SAME_FRAME

    def _ended(self, wakes: threading.Event, future: Future[Any]) -> None:
        self.later(partial(self._deliver, future))
        wakes.set()

    def _deliver(self, future: Future[Any]) -> None:
        job = next((each for each in self.jobs if each.future is future), None)
        if job is None:  # It was canceled, or is delivered already.
            return
        self.jobs.remove(job)
        if (error := job.future.exception()) is None:
            job.done(job.future.result())
        else:
            job.failed(error)
        self.changed.emit()


def _run(compute: Callable[[], Result], progress: Progress) -> Result:
    with watched_by(progress):
        return compute()


def _run_long(
    compute: Callable[[], Result], progress: Progress, may_begin: threading.Event
) -> Result:
    """It would slow the frame that starts it, and that frame may yet cancel it."""
    may_begin.wait(_LONGEST_FRAME)
    if progress.canceled:
        raise Canceled
    return _run(compute, progress)


def timer(parent: QObject, ms: int, slot: Callable[[], object], repeats: bool = False) -> QTimer:
    """It is not yet started."""
    made = QTimer(parent, singleShot=not repeats, interval=ms)
    made.timeout.connect(slot)
    return made
