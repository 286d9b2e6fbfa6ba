"""Export in the window: the choices, the file dialog and the clipboard."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from weakref import WeakSet

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from mlsteps.core.data import TABLE, Data, Table
from mlsteps.core.data.atomic import refuse_an_input
from mlsteps.core.engine import END, StageFrames
from mlsteps.core.engine.models.predicting import table_to_predict
from mlsteps.core.engine.slides import is_slide
from mlsteps.core.lessons.lesson import Lesson, title_for
from mlsteps.core.text import _, pgettext

from ...theme import LIGHT
from ..command import Command, pop_up
from ..dialogs import ask_for_file, ask_where_to_save, confirms
from ..preferences import recent_files
from ..window_base import BaseWindow
from .figure_menu import FigureMenu

_OF_THE_LESSON = ("lesson", "handout")


@dataclass(frozen=True)
class Choice:
    title: str
    suffix: str
    scope: str  #: "step", "run", "solution", "lesson", "handout" or "product".


def _groups(has_lesson: bool, has_results: bool) -> Iterator[tuple[str, list[Choice]]]:
    def paged(scope: str) -> list[Choice]:
        return [
            Choice(_("PDF slides…"), ".pdf", scope),
            Choice(_("Web page…"), ".html", scope),
            Choice(_("Animated GIF…"), ".gif", scope),
        ]

    pictures = {".png": _("PNG…"), ".svg": _("SVG…"), ".pdf": _("PDF…")}
    yield _("This picture"), [Choice(title, suffix, "step") for suffix, title in pictures.items()]
    if has_lesson:
        yield (
            _("The lesson"),
            [*paged("lesson"), Choice(_("Handout with the notes…"), ".pdf", "handout")],
        )
    if has_results:
        yield _("The whole run"), paged("run")
        texts = {
            ".pdf": _("PDF…"),
            ".html": _("Web page…"),
            ".md": _("Markdown…"),
            ".tex": _("LaTeX…"),
        }
        yield (
            _("The worked solution"),
            [Choice(title, suffix, "solution") for suffix, title in texts.items()],
        )
        results = {
            ".csv": _("CSV…"),
            ".xlsx": _("Excel workbook…"),
            ".py": _("Python script that repeats them…"),
        }
        yield (
            _("The results at this step"),
            [Choice(title, suffix, "step") for suffix, title in results.items()],
        )


class Exports(QObject):
    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self._window = window
        self._folder = Path()
        self._inputs: set[Path] = set()  # Undo and the other topics may still have their data.
        self._seen: WeakSet[Data] = WeakSet()
        self._figures = FigureMenu(window, self._save_figure)
        window.session.shown.connect(self._note_inputs)
        self._note_inputs(window.session.settled)

    def may_stop(self) -> bool:
        """Whether the window can close. During an export, it asks first."""
        if not any(job.is_export for job in self._window.work.jobs):
            return True
        return confirms(self._window, _("An export is not finished. Stop it and quit?"))

    def commands(self) -> list[Command]:
        def saving(*choices: Choice) -> list[Command]:
            return [
                Command(each.scope + each.suffix, each.title, partial(self._ask, each))
                for each in choices
            ]

        session = self._window.session
        commands = [Command("copy", _("Copy this picture"), self.copy), *self._figures.commands()]
        if (product := session.settled.frame.extra_file()) is not None:
            commands += saving(Choice(f"{product.title}…", product.suffix, "product"))
        groups = _groups(bool(session.lesson.entries), not is_slide(session.settled.stage))
        return commands + [
            Command(choices[0].scope, title, entries=partial(saving, *choices))
            for title, choices in groups
        ]

    def choose(self) -> None:
        pop_up(self._window, self.commands(), self._window.page.findChild(QWidget, "export"))

    def copy(self) -> None:
        from ..renderer import SIZE, offscreen_renderer

        window, work = self._window, self._window.work
        displayed, theme, explained = window.session.settled, window.theme, self._is_explained

        def paint() -> QImage:
            with offscreen_renderer(work, theme, SIZE, captioned=True) as renderer:
                return renderer.image_of(displayed, work, 2.0, explained)

        def put(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            window.session.told.emit(_("The picture is on the clipboard."))

        work.start(paint, put)

    def write(self, path: Path, scope: str) -> None:
        from . import writing

        window, session = self._window, self._window.session
        stage = session.settled.stage
        is_lesson = scope in _OF_THE_LESSON
        stage = stage.at({"run": 0, "solution": END}.get(scope, stage.step))
        entry = session.lesson.as_entry(stage)
        # A slide's title is a part of it, and only a lesson with a title shows one.
        alone = Lesson(entry.title if is_slide(stage) else "", (entry,))
        export = writing.Export(
            session.lesson if is_lesson else alone,
            path,
            LIGHT if scope == "handout" else window.theme,
            every_key_step=is_lesson or scope == "run",
            product=scope == "product",
            explained=self._is_explained and not is_lesson,
            is_handout=scope == "handout",
            is_solution=scope == "solution",
        )
        self._save(path, partial(writing.write, export, session.playback, window.work))

    @property
    def can_predict(self) -> bool:
        frame = self._window.session.settled.frame
        return frame.story.predictor(frame.step) is not None

    def predict(self) -> None:
        """Save another file's rows with the predictions of the model at the end of the run."""
        from mlsteps.core.export.results import save_predictions

        window, run = self._window, self._window.session.settled.frame.run
        kinds = {_("Tables"): TABLE.patterns}
        if (source := ask_for_file(window, _("Predict another file"), self._folder, kinds)) is None:
            return
        suffix = ".xlsx" if source.suffix.lower() in (".xlsx", ".xls", ".ods") else ".csv"
        suggested = source.with_name(_("{name}-predicted").format(name=source.stem) + suffix)
        path = ask_where_to_save(window, _("Save the predictions"), suggested, suffix[1:].upper())
        if path is None:
            return
        label = _("Predicting {name}…").format(name=source.name)
        self._save(
            path, lambda: save_predictions(run.frame(), table_to_predict(source), path), label
        )

    def _save_figure(self, name: str, write: Callable[[Path], None]) -> None:
        kind = Path(name).suffix[1:].upper()
        if path := ask_where_to_save(self._window, _("Save the figure"), self._folder / name, kind):
            self._save(path, partial(write, path))

    def _save(self, path: Path, write: Callable[[], None], label: str = "") -> None:
        self._folder = path.parent
        inputs = (*self._inputs, *filter(None, [self._window.lessons.path]))

        def save() -> None:
            refuse_an_input(path, inputs)
            write()

        self._window.start_saving(path, save, label)

    @property
    def _is_explained(self) -> bool:
        return "arithmetic" in self._window.page.sidebar.panes

    def _note_inputs(self, displayed: StageFrames) -> None:
        stage = displayed.stage
        shown = [*(scene.data for scene in stage.scenes), stage.refused and stage.refused.table]
        for data in shown:
            if isinstance(data, Data) and data not in self._seen and not displayed.live:
                self._seen.add(data)
                self._inputs.update(_files_of(data))

    def _ask(self, choice: Choice) -> None:
        session = self._window.session
        title, last = title_for(session.settled.stage), session.topic
        if choice.scope in _OF_THE_LESSON:
            title = session.lesson.title
            last = _("handout") if choice.scope == "handout" else _("slides")
        name = "-".join([*re.findall(r"\w+", title.lower())[:6], last]) + choice.suffix
        kind = choice.suffix[1:].upper()
        if path := ask_where_to_save(
            self._window, pgettext("title of a dialog", "Export"), self._folder / name, kind
        ):
            self.write(path, choice.scope)


def _files_of(data: Data) -> list[Path]:
    """A table knows the file that it was read from. Other data has only that file's name."""
    origin = data.reading.origin if isinstance(data, Table) else None
    if isinstance(origin, Path):
        return [origin.expanduser().absolute()]
    return [path for path in recent_files() if path.name == data.name][:1]
