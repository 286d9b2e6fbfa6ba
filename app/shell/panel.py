"""A topic's side panel: its settings, its results, the arithmetic and other folds."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mlsteps.core import Scene
from mlsteps.core.engine.settings import declarations
from mlsteps.core.text.language import _

from .arithmetic import Arithmetic
from .form import Form
from .frame_widget import Context, FrameT, FrameWidget
from .widgets import Fold, Item, column, heading, holding


class Panel(FrameWidget[FrameT]):
    """Complete as it is. A topic adds sections and folds, and fills them in `draw`."""

    fold_opened = Signal(QWidget)
    has_panes = False  #: Whether it shows only the look's `panes`, as in Present.

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        px = self.theme.px
        self._folds: list[Fold] = []
        self._forms: list[tuple[Form, str | None]] = []
        self._sections, self._last = column(spacing=px(16)), column(spacing=px(2))
        self._more = self._fold("more", _("More"), self.form("more", fold="more"))
        self._arithmetic = Arithmetic(self.theme)
        self._decimals = self.form("arithmetic", fold="arithmetic")
        self.working = self._fold(
            "arithmetic", _("The arithmetic"), self._arithmetic, self._decimals
        )
        settings = column(heading(_("Settings")), self.form("main"), self._more, spacing=px(6))
        settings.setContentsMargins(0, 0, 0, px(10))
        self._sections.setContentsMargins(0, 0, 0, px(10))
        self._panes: list[tuple[str, QWidget]] = [
            ("settings", holding(settings)),
            ("results", holding(self._sections)),
            ("arithmetic", self.working),
            ("results", holding(self._last)),
        ]
        self.setLayout(column(*(widget for _pane, widget in self._panes), spacing=px(2)))

    def form(self, place: str, fold: str | None = None) -> Form:
        """The controls that are declared for `place`. In a fold, they wait until it is open."""
        form = Form(place, self.theme, self.send)
        self._forms.append((form, fold))
        return form

    def add_section(self, *items: Item) -> None:
        """Results, between the settings and the folds. The first item is usually a `heading`."""
        self._sections.addLayout(column(*items, spacing=self.theme.px(4)))

    def add_fold(self, name: str, title: str, *items: Item) -> Fold:
        fold = self._fold(name, title, *items)
        self._last.addWidget(fold)
        return fold

    def is_open(self, fold: str) -> bool:
        return fold in self.frame.look.folds

    def show_frame(self, frame: FrameT) -> None:
        opened = frame.look.folds
        if self.has_panes:
            opened = [name for name in opened if name != "arithmetic"] + list(frame.look.panes)
            self._decimals.hide()
            for pane, widget in self._panes:
                widget.setVisible(pane in frame.look.panes)
        for form, name in self._forms:
            if name is None or name in opened:
                form.show_frame(frame)
        if "arithmetic" in opened:
            self._arithmetic.show_blocks(frame.arithmetic, frame.look.decimals)
        declared = declarations(type(frame.scene.settings)) | declarations(type(frame.look))
        self._more.setVisible(any(each.place == "more" for each in declared.values()))
        for fold in self._folds:
            fold.set_open(fold.name in opened)
        super().show_frame(frame)

    def _fold(self, name: str, title: str, *items: Item) -> Fold:
        fold = Fold(name, title, self.theme.px(11))
        fold.content.addLayout(column(*items, spacing=self.theme.px(8)))
        fold.toggled.connect(partial(self._toggle, fold))
        self._folds.append(fold)
        return fold

    def _toggle(self, fold: Fold, is_open: bool) -> None:
        if is_open:
            self.fold_opened.emit(fold)
        self.send(partial(_with_fold, fold.name, is_open))


def _with_fold(name: str, is_open: bool, scene: Scene) -> Scene:
    others = [each for each in scene.look.folds if each != name]
    return scene.with_look(folds=[*others, name] if is_open else others)
