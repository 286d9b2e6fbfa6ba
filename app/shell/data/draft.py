"""The table that the user is working on. It is on the stage whenever the topic can use it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal

from mlsteps.core import InputError
from mlsteps.core.data import Table
from mlsteps.core.engine import Refused, Stage, StageFrames
from mlsteps.core.engine.restaging import Novelty, restaged
from mlsteps.core.text import _

from ..session import Session
from ..work import Job, Work

_LARGE = 8_000_000  # Bytes. Copying more would stall the window.


class Draft(QObject):
    changed = Signal()

    def __init__(self, session: Session, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self.session, self._work = session, work
        self._pending: Refused | None = None  # The newest table, until the session shows it.
        self._seen: object = None
        self._made: WeakSet[Table] = WeakSet()
        self._making: Job | None = None
        self._editing: Job | None = None
        self._staging: Job | None = None
        session.shown.connect(self._follow)
        self._follow(session.displayed)

    @property
    def _refused(self) -> Refused | None:
        return self._pending or self.session.settled.stage.refused

    @property
    def refusal(self) -> str:
        """Why the topic cannot use `table`."""
        return self._refused.reason if self._refused else ""

    @property
    def table(self) -> Table | None:
        data = self._refused.table if self._refused else self.session.settled.stage.scene.data
        return data if isinstance(data, Table) else None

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
        self._making.is_edit = not label
        self._making.abandoned = self.changed.emit
        return self._making

    def take(self, table: Table, novelty: Novelty) -> None:
        """Put it on the stage if the topic can use it, and otherwise hold it."""
        is_new = novelty == "new" or bool(self._refused and self._refused.is_new)
        self._pending = Refused(table, self.refusal, is_new)
        self._made.add(table)

        def accept(stage: Stage) -> None:
            self._pending = Refused(table, "", False)
            self.session.open(lambda: replace(stage, refused=None))

        def refuse(error: BaseException) -> None:
            if isinstance(error, InputError):
                self.hold(table, str(error), is_new)
            else:
                self._pending = None
                self._fail(error)

        self._work.cancel(self._staging)
        fit = partial(restaged, self.session.settled.stage, table, "new" if is_new else novelty)
        self._staging = self._work.start(fit, accept, _("Computing…"), refuse)
        self._staging.is_edit = True
        self._staging.abandoned = self._cancel_pending
        self.changed.emit()

    def hold(self, table: Table, refusal: str, is_new: bool = True) -> None:
        """Work on a table that the topic has refused."""
        refused = self._pending = Refused(table, refusal, is_new)
        self.session.change_stage(lambda stage: replace(stage, refused=refused))
        self.changed.emit()

    def tell_refusal(self) -> None:
        """Say why the stage does not show this table, if it does not."""
        if self.refusal and self.table is not None and self.table.rows:
            self._work.failed.emit(InputError(self.refusal))

    def drop(self) -> None:
        """Go back to what is on the stage."""
        if self.refusal:
            data = self.session.settled.stage.scene.data
            self._pending = Refused(data, "", False) if isinstance(data, Table) else None
            self.session.change_stage(lambda stage: replace(stage, refused=None))

    @property
    def can_undo(self) -> bool:
        return self._pending is not None or self.session.history.can_undo

    def undo(self) -> None:
        """A change that is still being computed is given up. The session undoes all others."""
        if self._making is not None and self._making in self._work.jobs:
            self._work.abandon(self._making)
        elif self._pending is not None:
            self._cancel_pending()
            self.session.give_up()
        else:
            self.session.undo()

    def redo(self) -> None:
        if self._pending is None:  # A new change leaves nothing to redo.
            self.session.redo()

    def _cancel_pending(self) -> None:
        for job in (self._making, self._staging):
            self._work.cancel(job)
        self._pending = None
        self.changed.emit()

    def _follow(self, displayed: StageFrames) -> None:
        if displayed.live:
            return
        stage = displayed.stage
        table = stage.refused.table if stage.refused else stage.scene.data
        seen, self._seen = self._seen, (stage.scene.topic, table)
        is_own_edit = self._pending and isinstance(table, Table) and table in self._made
        is_on_its_way = self._staging in self._work.jobs or self.session.has_requests
        if self._pending and self._pending.table is table:
            self._pending = None
        elif seen != self._seen and not is_own_edit:  # Other data has replaced the table.
            self._cancel_pending()
        elif not is_on_its_way:  # The session was canceled, or has failed.
            self._pending = None
        self.changed.emit()

    def _fail(self, error: BaseException) -> None:
        self._work.failed.emit(error)
        self.changed.emit()
