"""In a language with longer words, nothing stays English and nothing is cut off."""

import re

import pytest
from languages import using_language
from pseudo_language import pseudo, template
from PySide6.QtCore import QLocale, QSizeF
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QMenu
from shown_texts import Inspector

from mlsteps.app.shell.homework.practice_dialog import PracticeDialog
from mlsteps.app.shell.language import preferred_language
from mlsteps.app.shell.preferences import preferences
from mlsteps.app.topics.slide.layout import SlideLayout
from mlsteps.core import set_language
from mlsteps.core.engine import examples, registry
from mlsteps.core.engine.playback import Playback
from mlsteps.core.engine.slides import is_slide
from mlsteps.core.lessons.bundled import bundled, bundled_titles
from mlsteps.core.text import DATA, language

SMALL = (1024, 768)
NAMED = ("iris", "cities", "four-columns")  # Examples with long names of columns, classes or rows.


@pytest.fixture
def inspector(pseudo_language, monkeypatch):
    set_language(pseudo_language)
    return Inspector(monkeypatch)


def check(inspector, data=()):
    """The words of `data` are not ours, so they stay English and may be cut short."""
    words = {word for each in data for word in re.findall(r"\w+", f"{each} {each.lower()}")}
    pattern = re.compile(r"(\w+)…")
    cut = {each for text in inspector.texts for each in pattern.findall(text)}
    words |= {each for each in cut if any(word.startswith(each) for word in words)}
    shortened = [each for each in inspector.shortened if "ñ" in each and ", …" not in each]
    if found := [*inspector.english(words), *inspector.clipped, *shortened]:
        pytest.fail("\n".join(found), pytrace=False)


@pytest.mark.parametrize("topic", [each.name for each in registry.entries()])
def test_every_topic(drive, inspector, topic):
    named = (each.name for each in examples.examples_of(topic) if each.name in NAMED)
    ui = drive(topic, example=next(named, None), size=SMALL)
    window = ui.window

    def look():
        ui.settle()
        inspector.look_at(window)

    look()
    for _press in range({"documents": 8, "pca": 3}.get(topic, 1)):  # Each has other pictures.
        window.player.press("step")
        look()
    for pane in ("results", "arithmetic"):
        window.show_pane(pane)
        look()
    window.quiz.toggle()
    look()
    data = [str(ui.frame.scene.data.stored())] if topic == "documents" else []
    check(inspector, data)
    window.presenter.toggle()
    ui.settle()
    window.resize(*SMALL)
    look()
    # With large type, the panel and a question, a matrix has no room for long names of data.
    inspector.shortened -= {pseudo(each.id) for each in template() if each.context == DATA}
    check(inspector, data)


def test_menus_the_drawer_and_dialogs(drive, inspector):
    ui = drive(size=SMALL)
    window = ui.window
    window.lessons.add()
    window.lessons.is_shown = True
    window.lessons.changed.emit()
    ui.settle()
    for name, action in window.commands.actions.items():
        if (menu := action.menu()) is not None and name not in ("language", "displays"):
            menu.aboutToShow.emit()
    inspector.look_at(window)
    window.commands.run("practice")
    window.commands.actions["homework"].menu().actions()[0].trigger()
    ui.settle()
    dialogs = window.findChildren(QDialog)
    assert len(dialogs) >= 2
    for dialog in dialogs:
        inspector.look_at(dialog)
        assert dialog.width() <= SMALL[0]
        dialog.close()
    check(inspector)


def test_the_tables_and_the_editor_of_points(drive, inspector):
    with using_language("en"):  # The example is kept as it was first read.
        examples.find("kmeans", "iris").stage  # noqa: B018
    ui = drive("kmeans", example="iris", size=SMALL)
    ui.click("step")
    for command in ("table_beside", "show_table", "edit_points"):
        ui.window.commands.run(command)
        ui.settle()
        inspector.look_at(ui.window)
        for box in ui.window.findChildren(QComboBox, "read_encoding"):
            inspector.texts -= set(map(box.itemText, range(box.count())))
    check(inspector, ["species"])  # A remark on the reading names a column as the file does.


def test_practice_with_its_worked_step(drive, inspector):
    ui = drive("kmeans", size=SMALL)
    ui.window.commands.run("practice")
    ui.settle()
    (dialog := ui.window.findChild(PracticeDialog)).begin(seed=1)
    ui.settle()
    inspector.look_at(dialog)
    ui.click("practice_next")
    inspector.look_at(dialog)
    dialog.close()
    check(inspector)


def test_a_ready_made_lesson_in_the_drawer_the_overview_and_on_the_projector(drive, inspector):
    ui = drive(size=SMALL)
    window = ui.window
    window.lessons.adopt(bundled("kmeans"))
    for command in ("overview", "overview", "present"):
        ui.settle()
        inspector.look_at(window)
        window.commands.run(command)
    ui.settle()
    window.resize(*SMALL)
    ui.settle()
    inspector.look_at(window)
    assert sum("ñ" in each for each in inspector.texts) > 50
    check(inspector)


def test_every_ready_made_slide_is_translated_and_stays_large(drive, inspector):
    theme = drive().window.theme
    for name in bundled_titles():
        for entry in bundled(name).entries:
            inspector.texts |= {entry.title, entry.notes, *entry.captions.values()}
            for own in filter(None, entry.questions.values()):
                inspector.texts |= {own.prompt, own.reason, *own.choices}
            if is_slide(entry.stage):
                content = Playback().show(entry.stage).frame.picture
                inspector.texts.add(
                    re.sub(r"(?s)```.*?```|\]\(.*?\)", "", entry.stage.scene.settings.text)
                )
                assert SlideLayout(content, QSizeF(1366, 700), theme).scale > 0.55, entry.title
    check(inspector)


def test_changing_the_language_loses_nothing(drive, pseudo_language):
    ui = drive("kmeans", example="iris")
    window, session = ui.window, ui.window.session
    session.edit(0, lambda scene: scene.with_settings(k=4).at(1))
    ui.settle()
    window.quiz.toggle()
    ui.settle()
    stage, caption, prompt = session.settled.stage, ui.frame.caption, window.quiz.question.prompt
    menus = len(window.findChildren(QMenu))

    window.change_language(pseudo_language)
    ui.settle()
    assert session.settled.stage == stage
    assert "ñ" in ui.frame.caption.text and "ñ" in window.quiz.question.prompt
    assert "ñ" in window.commands.actions["undo"].text()
    assert len(window.findChildren(QMenu)) == menus
    assert preferred_language() == pseudo_language

    window.change_language("en")
    ui.settle()
    assert (ui.frame.caption.text, window.quiz.question.prompt) == (caption.text, prompt)
    window.commands.run("undo")
    ui.settle()
    assert ui.frame.scene.settings.k == 3


def test_a_ready_made_lesson_follows_while_it_is_presented(drive, pseudo_language):
    ui = drive()
    window = ui.window
    window.lessons.adopt(english := bundled(next(iter(bundled_titles()))))
    window.presenter.toggle()
    ui.settle()
    window.change_language(pseudo_language)
    ui.settle()
    assert window.presenter.is_presenting and not window.lessons.is_modified
    assert window.lessons.entry is not None
    assert "ñ" in window.session.displayed.heading.title
    assert "ñ" in ui.frame.scene.settings.text and "ñ" in window.lessons.entry.notes
    window.change_language("en")
    ui.settle()
    assert window.lessons.lesson == english


def test_qt_translates_its_own_buttons(drive, tmp_path, monkeypatch):
    (file := tmp_path / "pl.po").touch()
    monkeypatch.setattr(language, "catalog_files", lambda: {"pl": file})
    window = drive().window
    for code, text in (("pl", "Anuluj"), ("en", "Cancel")):
        window.change_language(code)
        box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, window)
        assert box.buttons()[0].text().replace("&", "") == text


@pytest.mark.parametrize(
    ("system", "chosen", "expected"),
    [
        (["de-DE", "pl-PL"], None, "pl"),
        (["zh-Hant-TW"], None, "zh"),
        (["de-DE"], None, "en"),
        (["en-GB", "pl"], None, "en"),
        (["pl-PL"], "en", "en"),
        (["pl-PL"], "removed", "pl"),
    ],
)
def test_the_window_starts_in_the_systems_language_unless_one_was_chosen(
    drive, monkeypatch, system, chosen, expected
):
    monkeypatch.setattr(language, "catalog_files", lambda: dict.fromkeys(["pl", "zh"]))
    monkeypatch.setattr(QLocale, "uiLanguages", lambda _locale: system)
    if chosen:
        preferences().setValue("language", chosen)
    assert preferred_language() == expected
