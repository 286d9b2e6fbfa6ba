"""Collect all texts from the code and the TOML files, and bring each .po file up to date.

    python scripts/translate.py          updates every language
    python scripts/translate.py de       also starts one more

It needs the Python in which mlsteps is installed.
"""

import ast
import io
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages import Catalog, pofile

from mlsteps.core.data import Table
from mlsteps.core.data.texts import Texts
from mlsteps.core.engine.examples import Example
from mlsteps.core.text import DATA

ROOT = Path(__file__).resolve().parents[1]
LOCALE = ROOT / "resources" / "locale"
_TEXT_KEYS = {"title", "watch", "notes", "slide", "captions", "prompt", "choices", "reason"}
_HOLDS_TEXTS = {"entries", "scenes", "questions"}
_KEPT_HEADERS = re.compile(r'"(Language|Plural-Forms|MIME-Version|Content-[\w-]+):')


class Text(NamedTuple):
    message: str | tuple[str, str]
    context: str | None
    file: Path


def code_texts() -> Iterator[Text]:
    """Babel's own extractor misses the calls inside f-strings before Python 3.12."""
    for file in sorted([*ROOT.glob("app/**/*.py"), *ROOT.glob("core/**/*.py")]):
        tree = ast.parse(file.read_text("utf-8"))
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            match (
                name,
                [each.value if isinstance(each, ast.Constant) else None for each in call.args],
            ):
                case "_" | "N_", [str(message)]:
                    yield Text(message, None, file)
                case "pgettext" | "NP_", [str(context), str(message)]:
                    yield Text(message, context, file)
                case "ngettext" | "counted" | "NN_", [str(one), str(many), _]:
                    yield Text((one, many), None, file)
                case "plural", [str(many), _]:
                    yield Text((many, many), None, file)


def recipe_texts(recipe: dict[str, Any], file: Path) -> Iterator[Text]:
    """Those of an example or a ready-made lesson, or of a part of one."""
    for key, value in recipe.items():
        if key in _HOLDS_TEXTS:
            for part in value:
                yield from recipe_texts(part, file)
        elif key in _TEXT_KEYS:
            texts = value.values() if isinstance(value, dict) else value
            for text in [texts] if isinstance(texts, str) else texts:
                if _has_words(text):
                    yield Text(text.strip(), None, file)
        elif key == "data":
            yield from _data_texts({"title": "", "topic": file.parent.name} | recipe, file)


def _data_texts(recipe: dict[str, Any], file: Path) -> Iterator[Text]:
    topic = file.parent.name if file.parent.name != "lessons" else recipe["topic"]
    data = Example("kmeans" if topic == "lessons" else topic, "", recipe).data_of(recipe)
    data = data.table if isinstance(data, Texts) else data
    for column in data.columns if isinstance(data, Table) else ():
        for name in (column.name, *(() if column.is_number else column.values)):
            is_ours = getattr(name, "context", None) == DATA
            if is_ours and _has_words(name) and not name.startswith("pixel_"):
                yield Text(str(name), DATA, file)


def _has_words(text: str) -> bool:
    """A decimal point counts, since other languages have a comma."""
    return re.search(r"[^\W\d_]{2}|\d\.\d", text) is not None


def template() -> Catalog:
    texts = list(code_texts())
    for pattern in ("examples/*/*.toml", "lessons/*.toml"):
        for file in sorted((ROOT / "resources").glob(pattern)):
            texts += recipe_texts(tomllib.loads(file.read_text("utf-8")), file)
    catalog = Catalog()
    for message, context, file in texts:
        catalog.add(message, locations=[(file.relative_to(ROOT).as_posix(), 0)], context=context)
    return catalog


def read(file: Path) -> Catalog:
    if not file.exists():
        return Catalog(file.stem, header_comment="# See docs/languages.md.")
    with file.open("rb") as content:
        return pofile.read_po(content, file.stem, abort_invalid=True)


def written(catalog: Catalog) -> str:
    """Without line numbers, dates and wrapping, so that a diff shows only what has changed."""
    catalog.fuzzy = False
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel takes any percent sign for a placeholder.
    content = io.BytesIO()
    pofile.write_po(content, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    header, _gap, entries = content.getvalue().decode().partition("\n\n")
    lines = [line for line in header.split("\n") if line[0] != '"' or _KEPT_HEADERS.match(line)]
    return "\n".join([*lines, "", entries.rstrip(), ""])


def update(file: Path, texts: Catalog) -> None:
    catalog = read(file)
    catalog.update(texts, no_fuzzy_matching=True)
    file.parent.mkdir(exist_ok=True)
    file.write_text(written(catalog), "utf-8", newline="\n")
    lacking = sum(not is_translated(message) for message in catalog if message.id)
    print(f"{file.name}: {len(catalog)} messages, {lacking} to translate")


def is_translated(message: Any) -> bool:
    return not message.fuzzy and all(message.string if message.pluralizable else [message.string])


if __name__ == "__main__":
    found = template()
    for each in sorted({*LOCALE.glob("*.po"), *(LOCALE / f"{code}.po" for code in sys.argv[1:])}):
        update(each, found)
