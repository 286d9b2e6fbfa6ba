"""What is made in one language is used in another."""

import json
import re
from pathlib import Path

import pytest
from languages import using_language
from own_files import write

from mlsteps import resources
from mlsteps.core.engine import Playback, examples, registry
from mlsteps.core.engine.opening import start
from mlsteps.core.lessons import file as lesson_file
from mlsteps.core.lessons.bundled import bundled
from mlsteps.core.text import language
from mlsteps.core.text.language import _

SENTENCES = ("caption", "notes", "summary", "title")
SLOW = ("autoencoder", "tsne", "colors", "images")


@pytest.fixture
def others(pseudo_language, monkeypatch):
    """The pseudo-language and all that we have, but English."""
    files = language.catalog_files() | {
        file.stem: file for file in resources.path("locale").glob("*.po")
    }
    monkeypatch.setattr(language, "catalog_files", lambda: files)
    return list(files)


def without_sentences(report):
    return {key: value for key, value in report.items() if key not in SENTENCES}


@pytest.mark.parametrize("topic", [each.name for each in registry.entries()])
def test_json_differs_only_in_its_sentences(cli, others, topic):
    step = ("--step", 2) if topic in SLOW else ()
    english = cli("run", topic, *step, "--json").json
    for code in others:
        found = cli("run", topic, *step, "--json", "--language", code).json
        assert list(found) == list(english) and found["caption"] != english["caption"], code
        assert without_sentences(found) == without_sentences(english), code


def test_the_usage_line_is_whole(cli, pseudo_language):
    first = cli("mark", "--help", "--language", pseudo_language).out.splitlines()[0]
    assert first.startswith("úságéññ: mlsteps mark ")


def test_a_lesson_opens_in_another_language_with_its_words_and_results(pseudo_language, tmp_path):
    def results(lesson):
        frames = (each for entry in lesson.entries for each in Playback().show(entry.stage).frames)
        return [json.dumps(without_sentences(each.report())) for each in frames]

    with using_language(pseudo_language):
        made = bundled("kmeans")
        lesson_file.save(made, path := tmp_path / "a.mlsteps")
        words, expected = (
            [(str(each.title), str(each.notes)) for each in made.entries],
            results(made),
        )
    opened = lesson_file.load(path).translated()
    assert [(each.title, each.notes) for each in opened.entries] == words and "ñ" in words[0][0]
    assert results(opened) == expected


def test_homework_is_marked_in_another_language(cli, pseudo_language, tmp_path):
    folder, options = tmp_path / "week", ("--variants", 2, "--language", pseudo_language)
    assert cli("homework", "correlation", "--output", folder, *options).code == 0
    first, second = (
        [each["answer"] for each in variant["questions"]]
        for variant in json.loads((folder / "key.json").read_bytes())["variants"]
    )
    header = (folder / "answers.csv").read_text("utf-8-sig").splitlines()[0].split(",")
    assert header[0] == "variant"
    # A form asks in the sheet's words, and the students copy them.
    rows = [
        ["Mý váríántñññ", *header[1:]],
        ["Váríántñññ 1", *first],
        ["2. váríántñññ", 1234, *second[1:]],
    ]
    lines = (";".join(re.sub(r"(?<=\d)\.(?=\d)", ",", str(cell)) for cell in row) for row in rows)
    (answers := tmp_path / "form.csv").write_text("\n".join(lines), "utf-8")
    for code in ("en", pseudo_language):
        marks = cli("mark", folder, answers, "--json", "--language", code).json
        assert [(each["variant"], each["score"]) for each in marks] == [
            ("1", len(first)),
            ("2", len(first) - 1),
        ]


def test_an_own_algorithm_is_told_its_mistakes_in_each_language(cli, tmp_path):
    """Its process reads the catalogs by itself, so the pseudo-language is not there."""
    line = "    moved = centroids.copy()"
    sound = write(tmp_path / "sound.py")
    faulty = write(tmp_path / "mine.py", "kmeans", line, f"    input()\n{line}")
    english = cli("run", sound, "--json").json
    for code in language.languages()[:2]:
        with using_language(code):
            sentence = _("input() has no keyboard here; use a parameter with a default instead.")
        assert (code == "en") == ("no keyboard" in sentence)
        assert sentence in cli("run", faulty, "--language", code).refusal
        found = cli("run", sound, "--json", "--language", code).json
        assert (found["centroids"], found["labels"]) == (english["centroids"], english["labels"])


def test_chinese_sentences_follow_each_other_without_a_space(tmp_path, monkeypatch):
    first = "Each point joins its nearest centroid."
    (file := tmp_path / "zh.po").write_text(
        f'msgid "{first}"\nmsgstr "每个点加入最近的质心。"\n', "utf-8"
    )
    monkeypatch.setattr(language, "catalog_files", lambda: {"zh": file})
    with using_language("zh"):
        assert re.match(r"每个点加入最近的质心。\w", start("kmeans").frame(1).caption.text)


def test_no_example_is_made_with_translated_names():
    """Examples are kept, so their names would stay in the language of their first use."""
    root = Path(examples.__file__).parents[1]
    for file in [*root.glob("topics/*/examples.py"), root / "data" / "example_points.py"]:
        assert not re.search(r"(?<!\w)_\(", file.read_text("utf-8")), file
