"""Slides: their Markdown, their formulas, their pictures and their limits."""

import io
import json
import zipfile
from xml.etree import ElementTree

import pytest
from PIL import Image

from mlsteps.core.engine import Run, registry
from mlsteps.core.engine.scene import Stage
from mlsteps.core.engine.slides import (
    bundled_slide,
    fills_screen,
    page_slide,
    picture_steps,
    pictures_of,
    text_slide,
)
from mlsteps.core.lessons import file
from mlsteps.core.lessons.entry import Entry
from mlsteps.core.lessons.lesson import Lesson
from mlsteps.core.text import Caption, InputError, free_formulas
from mlsteps.core.text.free_formulas import formula
from mlsteps.core.text.markdown import read_markdown


def png(size=(8, 6), color="red"):
    Image.new("RGB", size, color).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def outline(markdown):
    return [
        (each.kind, each.depth, each.marker, "".join(span.text for span in each.spans).strip())
        for each in read_markdown(markdown).paragraphs
    ]


def saved(*stages):
    lesson = Lesson("L", tuple(Entry("T", "", stage) for stage in stages))
    file.write(lesson, content := io.BytesIO())
    return content


def test_every_kind_of_paragraph():
    text = "# H\n- a\n  1. b\n  1. c\n- d\n$$x$$\n\n> e\n\n```\nf\n```\n\n![g](h)"
    assert outline(text) == [
        ("heading", 0, "", "H"),
        ("text", 1, "•", "a"),
        ("text", 2, "1.", "b"),
        ("text", 2, "2.", "c"),
        ("text", 1, "•", "d"),
        ("formula", 1, "", "x"),
        ("aside", 0, "", "e"),
        ("code", 0, "", "f"),
        ("pictures", 0, "", ""),
    ]


def test_a_table_keeps_its_alignment_and_styles():
    (table,) = read_markdown("a|b\n-|-:\n***c***|$x$").paragraphs
    (c,), (x,) = table.rows[1]
    assert table.alignments == ("left", "right")
    assert c.styles == {"strong", "em"} and x.piece is not None


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("<b>x</b> <img src=a.png>", "<b>x</b> <img src=a.png>"),
        ("[the book](https://example.org)", "the book"),
        ("from $5 to $10", "from $5 to $10"),
        (r"$\frac{1}{$", r"\frac{1}{"),
        (r"$\nosuchcommand x$", r"\nosuchcommand x"),
    ],
)
def test_what_stays_text(markdown, shown):
    (paragraph,) = read_markdown(markdown).paragraphs
    assert "".join(span.text for span in paragraph.spans if span.piece is None) == shown


def test_a_picture_never_comes_from_a_file(tmp_path):
    (tmp_path / "a.png").write_bytes(png())
    markdown = f"![]({tmp_path / 'a.png'}) ![](coffee.png)"
    assert Run(text_slide(markdown).scene).frame().picture.pixels == {}
    assert list(pictures_of(bundled_slide(markdown).scene)) == ["coffee.png"]


@pytest.mark.parametrize(
    "latex",
    [
        "x^{" * 19 + "x" + "}" * 19,
        r"\sqrt" * 30 + " x",
        r"\left(" * 20 + "x" + r"\right)" * 20,
        r"\begin{pmatrix}" * 12 + "x" + r"\end{pmatrix}" * 12,
        "x+" * 501,
        r"x\hspace{9999em}x",
    ],
)
def test_a_formula_past_a_limit_is_refused(latex):
    made = formula(latex, False)
    assert made.piece is None and made.is_past_limit


def test_a_formula_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(free_formulas, "MOST_SECONDS", 0.1)
    assert formula(r"\overbrace{\hspace{99999999em}}", False).is_past_limit
    assert formula("y + 1", False).piece is not None


@pytest.mark.parametrize("latex", [r"\def\a{\a\a}\a", r"\color{url(a.svg)}x"])
def test_macros_and_addresses_are_not_typeset(latex):
    assert formula(latex, False).piece is None


def test_text_in_a_formula_may_have_any_character():
    def drawn(latex):
        return list(ElementTree.fromstring(formula(latex, True).piece.svg))

    assert len(drawn(r"\text{5\%<\&\_}")) == 5
    assert [each.text for each in drawn(r"x_{\text{中心}}")] == [None, "中", "心"]


def test_a_huge_table_is_shown_as_typed():
    text = "|a" * 300 + "\n" + "|-" * 300 + "\nb" * 200
    assert outline(text) == [("code", 0, "", text)]


@pytest.mark.parametrize(
    "text",
    [
        "*a " * 800 + "b* " * 800,
        "*" * 2400 + "a" + "*" * 2400,
        "> " * 2500,
        "- " * 2500,
        "[" * 1000 + "](a)" * 700,
    ],
)
def test_deep_markdown_is_read(text):
    assert Run(text_slide(text).scene).frame().picture.page is None


def test_slides_come_back_from_a_lesson_file():
    steps = picture_steps(
        [(png(), Caption("", "One.")), (png(color="blue"), Caption("Move", "Two."))]
    )
    text = text_slide("![](a)", {"a": png(), "unused": png()})
    lesson = file.read(saved(text, page_slide(png()), Stage((steps,))), "a")
    text, page, steps = (entry.stage for entry in lesson.entries)
    assert pictures_of(text.scene) == {"a": png()} and text.scene.settings.text == "![](a)"
    assert fills_screen(page) and not fills_screen(steps)
    last = Run(steps.scene).frame()
    assert (last.index, str(last.caption)) == (1, "Move: Two.")
    assert last.picture.page[0, 0].tolist() == [0, 0, 255, 255]
    assert registry.SLIDE not in registry.entries()


@pytest.mark.parametrize("fault", ["text", "size", "no picture", "pictures", "entries"])
def test_limits_hold_in_a_lesson_file(fault):
    with zipfile.ZipFile(saved(page_slide(png()))) as archive:
        document = json.loads(archive.read("lesson.json"))
    content = {"size": png((4097, 1)), "no picture": b"<svg/>"}.get(fault, png())
    document["data"][0]["pictures"][0]["content"]["shape"] = [len(content)]
    text = {"text": "a" * 5001, "pictures": "![](a)" * 13}.get(fault, "")
    document["entries"][0]["scenes"][0]["settings"]["text"] = text
    document["entries"] *= 1001 if fault == "entries" else 1
    with zipfile.ZipFile(changed := io.BytesIO(), "w") as archive:
        archive.writestr("lesson.json", json.dumps(document))
        archive.writestr("arrays/0", content)
    with pytest.raises(InputError):
        file.read(changed, "a")


def test_a_damaged_picture_leaves_the_rest_of_the_slide():
    stage = text_slide("a\n\n![](b)", {"b": png((200, 200))[:60]})
    content = Run(stage.scene).frame().picture
    assert content.pixels == {} and len(content.paragraphs) == 2
