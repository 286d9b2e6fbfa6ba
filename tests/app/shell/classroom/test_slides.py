"""Making slides in the window, and exporting a lecture."""

import re
import threading

import pytest
from PIL import Image, ImageOps
from programs import chrome
from pypdf import PdfReader, PdfWriter
from PySide6.QtCore import QMimeData, QObject, QPoint, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QFont,
    QImage,
    QKeySequence,
    QPainter,
    QPdfWriter,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from mlsteps.app.plots.pixels import as_pillow
from mlsteps.app.shell.panel_host import PanelHost
from mlsteps.app.theme import LIGHT
from mlsteps.app.topics.slide.layout import SlideLayout
from mlsteps.core import make_stage
from mlsteps.core.data.slide_pictures import encoded
from mlsteps.core.engine import Run
from mlsteps.core.engine.slides import bundled_slide, is_slide, pictures_of, read_slides, text_slide
from mlsteps.core.export.slide_html import slide_html
from mlsteps.core.lessons import file
from mlsteps.core.lessons.entry import Entry, OwnQuestion
from mlsteps.core.lessons.lesson import Lesson


@pytest.fixture
def deck(tmp_path, qapp):
    """Two pages: one with a small header above its title, and one with no text."""
    writer = QPdfWriter(str(path := tmp_path / "deck.pdf"))
    with QPainter(writer) as painter:
        for size, y, text in ((8, 300, "Course 101"), (30, 1500, "Why cluster?")):
            painter.setFont(QFont("Inter", size))
            painter.drawText(500, y, text)
        writer.newPage()
    return path


def drop(widget, path):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    how = (Qt.DropAction.CopyAction, content, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(widget, kind(QPoint(5, 5), *how))


def entries(ui):
    return ui.window.lessons.lesson.entries


def test_a_slide_is_typed_beside_its_preview_and_undone(drive):
    ui = drive()
    ui.key("Ctrl+M")
    QTest.keyClicks(QApplication.focusWidget(), "Cost")
    ui.find("slide_text").setFocus()
    QTest.keyClicks(ui.find("slide_text"), r"- by $x^2$ or $\frac{$")
    ui.settle()
    (entry,) = entries(ui)
    assert (entry.title, entry.stage.scene.settings.text) == ("Cost", r"- by $x^2$ or $\frac{$")
    assert ui.frame.picture.paragraphs[0].spans[1].piece is not None
    assert "cannot be typeset" in ui.find("slide_remark").text()
    ui.window.page.stage.setFocus()
    ui.key("Ctrl+Z")
    assert ui.find("slide_text").toPlainText() == entries(ui)[0].stage.scene.settings.text == ""
    ui.key("F5")
    ui.key("S")
    assert not [each for each in ui.window.findChildren(PanelHost) if each.isVisible()]
    assert ui.window.page.findChild(QObject, "slide_text") is None


def test_a_change_past_the_limit_is_refused_and_later_typing_is_kept(drive):
    ui = drive()
    ui.key("Ctrl+M")
    ui.find("slide_text").insertPlainText("a")
    ui.settle()
    ui.find("slide_text").insertPlainText("b" * 5000)
    ui.settle()
    assert "5000" in ui.find("slide_remark").text()
    QTest.keyClicks(ui.find("slide_text"), "c")
    ui.settle()
    assert ui.find("slide_text").toPlainText() == entries(ui)[0].stage.scene.settings.text == "ac"


def test_saving_never_puts_a_scene_in_place_of_a_slide(drive, monkeypatch, tmp_path):
    ui = drive()
    ui.key("Ctrl+M")
    ui.key("Ctrl+1")
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes)
    ui.window.lessons.save_to(path := tmp_path / "a.mlsteps")
    ui.settle()
    assert [each.stage.scene.topic for each in file.load(path).entries] == ["slide", "kmeans"]


def test_pictures_are_pasted_and_dropped_into_a_slide(drive, tmp_path):
    ui = drive()
    ui.key("Ctrl+M")
    (image := QImage(40, 30, QImage.Format.Format_RGB32)).fill(QColor("red"))
    QApplication.clipboard().setImage(image)
    ui.find("slide_text").setFocus()
    ui.key("Ctrl+V")
    Image.new("RGB", (3840, 960), "blue").save(tmp_path / "a.bmp")
    drop(ui.find("slide_text").viewport(), tmp_path / "a.bmp")
    ui.settle()
    assert len(pictures_of(entries(ui)[0].stage.scene)) == 2
    shown = {(each.shape, tuple(each[0, 0])) for each in ui.frame.picture.pixels.values()}
    assert shown == {((30, 40, 4), (255, 0, 0, 255)), ((480, 1920, 4), (0, 0, 255, 255))}


@pytest.mark.parametrize("key", ["Ctrl+PgDown", "Ctrl+1", "F5", "Ctrl+D"])
def test_a_picture_gets_to_its_slide_though_the_user_has_left_it(drive, key):
    ui, left = drive(), threading.Event()
    ui.window.lessons.adopt(Lesson("L", tuple(Entry("", "", text_slide(each)) for each in "AB")))
    ui.settle()
    picture = encoded(Image.new("RGB", (4, 3)))
    ui.find("slide_text").pictured.emit(lambda: left.wait(60) and [picture])
    QTest.keySequence(ui.window, QKeySequence(key))
    while ui.window.session.has_requests:
        QTest.qWait(1)
    left.set()
    ui.settle()
    first, second = (each.stage.scene for each in entries(ui))
    ((name, content),) = pictures_of(first).items()
    assert (first.settings.text, content) == (f"A\n\n![]({name})\n", picture)
    assert second.settings.text == "B"
    assert (ui.frame.scene.setup == first.setup) == (key in ("F5", "Ctrl+D"))


def test_a_dropped_pdf_comes_after_the_current_entry(drive, deck):
    ui = drive()
    ui.window.lessons.adopt(Lesson("L", tuple(Entry(each, "", text_slide()) for each in "AB")))
    ui.settle()
    drop(ui.window, deck)
    ui.settle()
    assert [each.title for each in entries(ui)] == ["A", "Why cluster?", "deck, page 2", "B"]
    height, width, _channels = ui.frame.picture.page.shape
    assert (height, width / height) == (1920, pytest.approx(210 / 297, abs=0.002))


@pytest.mark.parametrize("fault", ["encrypted", "damaged", "300 pages"])
def test_a_pdf_that_cannot_be_used_leaves_the_lesson(drive, deck, fault):
    writer = PdfWriter(clone_from=deck)
    if fault == "encrypted":
        writer.encrypt("secret")
    for _page in range(299 * (fault == "300 pages")):
        writer.add_blank_page()
    writer.write(deck)
    if fault == "damaged":
        deck.write_bytes(deck.read_bytes()[:200])
    ui = drive()
    ui.open(deck)
    assert fault in ui.banner and entries(ui) == ()


@pytest.mark.parametrize("size", [(1920, 980), (1024, 690), (300, 500), (160, 90)])
@pytest.mark.parametrize(
    "text",
    [
        "- word $x_i$\n" * 60,
        "w" * 3000,
        "    " + "code " * 60,
        "|a" * 20 + "\n" + "|-" * 20,
        "- a\n\n![](coffee.png)",
    ],
    ids=["list", "word", "code", "table", "picture"],
)
def test_any_slide_fits_any_room(qapp, size, text):
    """Nothing is painted outside the room, on a canvas that is larger."""
    content = Run(bundled_slide(text).scene).frame().picture
    (image := QImage(size[0] + 40, size[1] + 40, QImage.Format.Format_RGB32)).fill(QColor("white"))
    with QPainter(image) as painter:
        painter.translate(20, 20)
        SlideLayout(content, QSizeF(*size), LIGHT).paint(painter)
    left, top, right, bottom = ImageOps.invert(as_pillow(image)).getbbox()
    assert left >= 20 and top >= 20 and right <= size[0] + 20 and bottom <= size[1] + 20


def test_lists_nest_in_html():
    assert slide_html("- a\n  1. b\n- <c>\n\n5. d", {}) == (
        '<ul><li><p>a</p><ol><li value="1"><p>b</p></li></ol></li><li><p>&lt;c&gt;</p></li></ul>'
        '<ol><li value="5"><p>d</p></li></ol>'
    )


@pytest.fixture
def lecture(tmp_path, deck, cli):
    question = OwnQuestion("How many?", ("One", "Two"), 1, "There are two groups.")
    scene = make_stage("kmeans", example="six-points")
    text = text_slide(
        "- Near (a-b) $x^2$ [here](https://example.org) ![far](https://example.org/a.png)"
    )
    lesson = (
        Entry("Aims", "Secret. " * 900 + "Last words.", text),
        Entry("Page", "", read_slides([deck])[0][1]),
        Entry("Six points", "", scene, questions={0: question}).still_at(0, False),
    )
    file.save(Lesson("Clustering", lesson), path := tmp_path / "a.mlsteps")

    def export(name, *options):
        outcome = cli("export", path, "--output", tmp_path / name, *options)
        assert outcome.code == 0, outcome.err
        return tmp_path / name

    return export


def test_a_lecture_as_pdf_has_a_title_page_and_numbers(lecture):
    pages = PdfReader(lecture("a.pdf")).pages
    title, text, page, *scene = (" ".join(each.extract_text().split()) for each in pages)
    assert (title, page, len(scene)) == ("Clustering", "", 3)
    assert "Near (a-b)" in text and "Secret" not in text and not pages[1].images
    assert text.endswith("2") and scene[-1].endswith("6")
    assert pages[0].mediabox.width / pages[0].mediabox.height == pytest.approx(16 / 9)


def test_a_handout_has_all_the_notes(lecture):
    pages = PdfReader(lecture("a.pdf", "--handout")).pages
    text = " ".join(" ".join(each.extract_text() for each in pages).split())
    assert text.count("Secret.") == 900
    assert all(each in text for each in ("Last words.", "Aims", "How many?"))


def test_a_lecture_as_a_web_page(lecture):
    path = lecture("a.html")
    assert not re.search("Secret|example.org", path.read_text("utf-8"))
    with chrome() as browser:
        browser.get(path.as_uri())

        def shown(selector):
            return browser.find_element("css selector", f"section:not([hidden]) {selector}")

        assert shown("li").text.startswith("Near (a-b)")
        assert shown(".formula").get_property("naturalWidth") > 0
        browser.find_element("css selector", "summary").click()
        browser.find_element("link text", "Six points").click()
        browser.find_element("id", "step").click()
        assert shown(".reason").text == ""
        shown(".question button").click()
        assert shown(".reason").text == "It is Two, not One. There are two groups."


def test_results_come_from_the_first_scene_that_is_no_slide(lecture, cli, tmp_path):
    assert "cluster" in lecture("a.csv").read_text("utf-8")
    assert cli("run", tmp_path / "a.mlsteps", "--json").json["topic"] == "kmeans"
    assert "no results" in cli("run", tmp_path / "a.mlsteps", "--scene", 1).refusal
    assert "Add a slide" in cli("run", "slide").refusal


def test_data_opens_while_a_slide_is_on_the_stage(drive, tmp_path):
    ui = drive()
    ui.key("Ctrl+M")
    assert not ui.find("play").isEnabled()
    (tmp_path / "points").write_text("x,y\n0,0\n1,2\n5,5\n6,7\n")
    ui.open(tmp_path / "points")
    assert ui.frame.scene.topic == "kmeans" and ui.find("play").isEnabled()
    assert is_slide(entries(ui)[0].stage)


def test_a_text_has_the_same_place_on_its_page_in_the_window_and_in_present(drive):
    def shares():
        page = ui.view.page_rect().toRect()
        image = as_pillow(ui.view.grab(page).toImage()).convert("L")
        box = image.point(lambda level: 255 * (level < 128)).getbbox()
        return [each / page.width() for each in box]

    ui = drive(size=(1024, 768))
    ui.window.lessons.insert([Entry("A", "", text_slide("# Word\n" * 14))])
    ui.settle()
    in_the_window = shares()
    ui.key("F5")
    assert shares() == pytest.approx(in_the_window, abs=0.01)


def test_a_line_of_no_length_leaves_no_empty_path_in_a_pdf(cli, tmp_path):
    """At this step, a centroid lies on the only point of its cluster."""
    path = tmp_path / "a.pdf"
    cli("export", "kmeans", "--example", "six-points", "--step", "2", "--output", path)
    content = PdfReader(path).pages[-1].get_contents().get_data()
    assert re.search(rb" l\nh", content)
    assert not re.search(rb"(gs|scn|SCN)\nh", content)


def test_a_late_change_from_a_panel_leaves_a_slide_alone(drive):
    ui, sent = drive("kdtree"), []
    sidebar, session = ui.window.page.sidebar, ui.window.session
    session.failed.connect((errors := []).append)
    sidebar.edited.connect(lambda *change: sent.append(change))
    sidebar.panel.set_settings(k=2)
    ui.settle()
    ui.key("Ctrl+M")
    slide = ui.frame.scene
    session.edit(*sent[0])  # A field sends its text when a slide's editor takes the focus.
    ui.settle()
    assert (slide.topic, ui.frame.scene, errors) == ("slide", slide, [])


def test_a_slide_keeps_its_no_break_spaces(drive):
    ui = drive("kmeans")
    ui.key("Ctrl+M")
    ui.find("slide_text").setPlainText("10\xa0km\n\n- far")
    ui.settle()
    assert ui.frame.scene.settings.text == "10\xa0km\n\n- far"


def test_a_full_lesson_takes_nothing_more_so_that_it_can_be_saved(drive, deck, monkeypatch):
    monkeypatch.setattr("mlsteps.core.lessons.file.MOST_ENTRIES", 2)
    ui = drive()
    for _scene in range(2):
        ui.key("Ctrl+L")
    for add in ("Ctrl+L", "Ctrl+Shift+D", "Ctrl+M", deck):
        ui.window.page.banner.hide()
        ui.open(add) if add is deck else ui.key(add)
        assert "at most 2 scenes and slides" in ui.banner and len(entries(ui)) == 2
