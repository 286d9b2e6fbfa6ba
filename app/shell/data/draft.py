"""The table that the user is working on. It is on the stage whenever the topic can use it."""

from collections.abc import Callable
from functools import partial
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal

from mlsteps.core import InputError
from mlsteps.core.data.table import Table
from mlsteps.core.engine.playback import StageFrames
from mlsteps.core.engine.restaging import Novelty, restaged
from mlsteps.core.engine.scene import Stage
from mlsteps.core.text.language import _

from ..session import Session
from ..work import Job, Work

_LONGEST = 200
_LARGE = 8_000_000  # Bytes. Copying more would stall the window.
_MOST_CELLS = 2 * 10**7  # In the whole trail, though it always has room for one step back.


class Draft(QObject):
    """An empty canvas or a misread file cannot be a scene, so the session's undo cannot hold it.

    The draft keeps such tables in a trail of its own, and leaves all other undoing to the session.
    """

    changed = Signal()

    def __init__(self, session: Session, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self.refusal = ""  #: Why the topic cannot use `table`.
        self._session, self._work = session, work
        self._trail: list[Table] = []
        self._position = 0
        self._refused: WeakSet[Table] = WeakSet()
        self._is_new = False  # Whether nothing on the stage was set up for this table.
        self._seen: object = None
        self._sent: WeakSet[Table] = WeakSet()  # To the session, which has not shown them yet.
        self._made: WeakSet[Table] = WeakSet()
        self._making: Job | None = None
        self._editing: Job | None = None
        self._offering: Job | None = None
        session.shown.connect(self._follow)
        self._follow(session.displayed)

    @property
    def table(self) -> Table | None:
        return self._trail[self._position] if self._trail else None

    def has_made(self, table: Table) -> bool:
        return table in self._made

    def edit(self, change: Callable[[Table], Table], novelty: Novelty = "edited") -> None:
        """A change by hand, which builds on the one before. In a small table it is made at once."""
        seen = self.table
        self._work.wait_for(self._editing)
        if seen is None or (table := self.table) is None or table.rows < seen.rows:
            self.changed.emit()  # The rows that the user meant have just moved or gone.
        elif table.bytes > _LARGE:
            self._editing = self.make(partial(change, table), novelty)
        else:
            try:
                self.take(change(table), novelty)
            except InputError as error:
                self._fail(error)

    def make(self, make: Callable[[], Table], novelty: Novelty, label: str = "") -> Job:
        """A slow change, in the background. Only the newest counts."""
        self._work.cancel(self._making)
        done = partial(self.take, novelty=novelty)
        self._making = self._work.start(make, done, label or _("Computing…"), self._fail)
        self._making.abandoned = self.changed.emit
        return self._making

    def take(self, table: Table, novelty: Novelty) -> None:
        self._append(table)
        self._made.add(table)
        self._is_new |= novelty == "new"
        self._offer(novelty)

    def hold(self, table: Table, refusal: str) -> None:
        """Work on a newly opened table that the topic has refused."""
        self._append(table)
        self._refused.add(table)
        self.refusal, self._is_new = refusal, True
        self.changed.emit()

    def tell_refusal(self) -> None:
        """Say why the stage does not show this table, if it does not."""
        if self.refusal and self.table is not None and self.table.rows:
            self._work.failed.emit(InputError(self.refusal))

    def drop(self) -> None:
        """Go back to what is on the stage."""
        if self.refusal:
            self._seen = None
            self._follow(self._session.displayed)

    @property
    def can_undo(self) -> bool:
        return self._is_own_step(-1) or self._session.history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._position + 1 < len(self._trail) or self._session.history.can_redo

    def undo(self) -> None:
        if self._editing is not None and self._editing in self._work.jobs:
            self._work.abandon(self._editing)
        elif self._is_own_step(-1):
            self._go(-1)
        else:
            self._session.undo()

    def redo(self) -> None:
        if self._session.history.can_redo and not self._is_own_step(1):
            self._session.redo()
        elif self.can_redo:
            self._go(1)

    def _is_own_step(self, way: int) -> bool:
        if not 0 <= self._position + way < len(self._trail):
            return False
        return any(self._trail[self._position + each] in self._refused for each in (0, way))

    def _go(self, way: int) -> None:
        self._position += way
        self._offer("read again")

    def _append(self, table: Table) -> None:
        fitting = max(_MOST_CELLS // (table.rows * len(table.columns) + 1), 2)
        self._trail = [*self._trail[: self._position + 1], table][-min(fitting, _LONGEST) :]
        self._position = len(self._trail) - 1

    def _offer(self, novelty: Novelty) -> None:
        table, stage = self._trail[self._position], self._session.displayed.stage
        self._work.cancel(self._offering)
        if table is stage.scene.data:
            self.refusal, self._is_new = "", False
        else:
            fit = partial(restaged, stage, table, "new" if self._is_new else novelty)
            self._offering = self._work.start(fit, self._accept, _("Computing…"), self._refuse)
        self.changed.emit()

    def _accept(self, stage: Stage) -> None:
        table = self._trail[self._position]
        self._refused.discard(table)
        self._sent.add(table)
        self.refusal, self._is_new = "", False
        self._session.open(lambda: stage)

    def _refuse(self, error: BaseException) -> None:
        self._refused.add(self._trail[self._position])
        if isinstance(error, InputError):
            self.refusal = str(error)
            self.changed.emit()
        else:
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        self._work.failed.emit(error)
        self.changed.emit()

    def _follow(self, displayed: StageFrames) -> None:
        if displayed.live:
            return
        data = displayed.stage.scene.data
        is_same, self._seen = self._seen == (self._session.topic, data), (self._session.topic, data)
        if isinstance(data, Table) and data in self._sent:  # The user may already have gone on.
            self._sent.discard(data)
        elif not is_same:
            for job in (self._making, self._offering):
                self._work.cancel(job)
            if data not in self._trail:
                self._trail = [data] if isinstance(data, Table) else []
            self._position = self._trail.index(data) if isinstance(data, Table) else 0
            self.refusal, self._is_new = "", False
        self.changed.emit()
