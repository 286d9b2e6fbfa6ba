"""Restart, Back, Step, Play and the scrubber."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from mlsteps.core.language import _, ngettext
from mlsteps.core.notation import count, number
from mlsteps.core.playback import Press

from ..theme import Theme
from .inputs import ComboBox, Slider
from .player import SPEEDS, Player
from .session import Session
from .widgets import button, label, relabel, row


class Transport(QWidget):
    def __init__(self, session: Session, player: Player, theme: Theme) -> None:
        super().__init__()
        self._session, self._player = session, player
        px = theme.px
        self._restart = button(_("Restart"), lambda: self._go_to(0), name="restart")
        self._back = button(_("Back"), lambda: self._press("back", "single back"), name="back")
        self._step = button("", lambda: self._press("step", "single step"), "primary", "step")
        self._step.setMinimumWidth(px(250))
        self._play = button(_("Play"), player.toggle, name="play")
        self._play.setMinimumWidth(px(80))
        self._speed = ComboBox()
        self._speed.setObjectName("speed")
        self._speed.setAccessibleName(_("Speed of Play"))
        self._speed.setFixedSize(px(78), px(46))
        self._speed.setSizePolicy(self._play.sizePolicy())
        self._speed.activated.connect(lambda position: player.set_speed(SPEEDS[position]))
        self._scrubber = Slider()
        self._scrubber.setObjectName("scrubber")
        self._scrubber.setAccessibleName(_("Step number"))
        self._scrubber.slid.connect(self._go_to)
        self._position = label(role="hint")
        self._position.setMinimumWidth(px(104))
        buttons = (self._restart, self._back, self._step, self._play, self._speed)
        layout = row(*buttons, px(16), self._scrubber, px(8), self._position, spacing=px(8))
        layout.setStretchFactor(self._scrubber, 1)
        self.setLayout(layout)
        session.shown.connect(self.refresh)
        session.looked_ahead.connect(self.refresh)
        player.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        showing = self._session.showing
        if showing.live:
            return
        step = showing.stage.step
        last = max(len(run.steps) for run in showing.runs) - 1
        is_known = all(run.finished for run in showing.runs)
        self._restart.setEnabled(step > 0)
        self._back.setEnabled(step > 0)
        self._step.setEnabled(not showing.at_end)
        relabel(self._step, self._next_action())
        relabel(self._play, _("Pause") if self._player.is_playing else _("Play"))
        speeds = [f"{number(speed)}×" for speed in SPEEDS]
        self._speed.offer(speeds, SPEEDS.index(self._player.speed))
        self._scrubber.show_value(step, 0, max(last, step + (not is_known)))
        text = _("step {step} of {last}") if is_known else _("step {step}")
        self._position.setText(text.format(step=count(step), last=count(last)))

    def _next_action(self) -> str:
        showing, next_step = self._session.showing, self._session.next_step
        running = [each for each in (showing.frame, *showing.frames) if each.status == "running"]
        if not running:
            return _("Finished")
        frame = running[0]
        if frame.run.is_edited_at(frame.index):
            return _("Step: replay the edit")
        if next_step is not None and (stride := next_step - frame.index) > 1:
            text = ngettext("Step: {count} step on", "Step: {count} steps on", stride)
            return text.format(count=count(stride))
        return str(frame.story.next_action(frame.step))

    def _press(self, plain: Press, with_shift: Press) -> None:
        is_single = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        self._player.pause()
        self._session.press(with_shift if is_single else plain)

    def _go_to(self, step: int) -> None:
        self._player.pause()
        self._session.go_to(step)
