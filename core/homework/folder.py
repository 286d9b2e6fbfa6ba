"""A homework folder: writing it without losing an earlier one, and reading its key."""

import hashlib
import io
import json
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..data.atomic import make_folder, replacing
from ..data.readers.files import read_bytes
from ..engine.strict_json import plain
from ..export.document import Blank, Graph, Passage
from ..export.spreadsheet import write_columns
from ..numerics import checkpoint, watched_by
from ..text import InputError, _, one_line
from .exercise import Answer
from .moodle import moodle_xml
from .sheets import sheet, solved
from .variants import Variant, topic_title, variants_of

KEY, ANSWERS = "key.json", "answers.csv"
FILES = (KEY, ANSWERS, "sheets.pdf", "solutions.pdf", "moodle.xml")
VARIANT = "variant"  #: The first column of the answers.
AsPdf = Callable[[Iterable[Passage | Graph | Blank], str], bytes]  #: From blocks and a title.
ItemT = TypeVar("ItemT")
_DAMAGE = (ValueError, TypeError, KeyError, OverflowError, RecursionError)


class Order(NamedTuple):
    topic: str
    names: Sequence[str]
    seed: int
    settings: Mapping[str, Any]


def write_homework(order: Order, folder: Path, as_pdf: AsPdf) -> None:
    """Nothing is written until all is made. The same homework again keeps its answers.csv."""
    total = len(order.names)
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(_("“{name}” is a file, not a folder.").format(name=folder.name))
    variants = list(_counted(variants_of(*order), total, 0, 0.3))
    key = key_of(variants)
    _refuse_another(folder, key)
    title = topic_title(order.topic)

    def pdf(blocks: Callable[[Variant], Iterable[Any]], first: float, last: float) -> bytes:
        return as_pdf(
            chain.from_iterable(map(blocks, _counted(variants, total, first, last))), title
        )

    contents = {
        KEY: _as_json(key),
        ANSWERS: _blank_answers(variants),
        "sheets.pdf": pdf(sheet, 0.3, 0.4),
        "solutions.pdf": pdf(partial(solved, seed=order.seed), 0.4, 1),
        "moodle.xml": moodle_xml(variants, f"mlsteps {order.topic} {_fingerprint(key)}"),
    }
    _refuse_another(folder, key)  # One may have been put there in the meantime.
    checkpoint(1)
    make_folder(folder)
    with watched_by(None), ExitStack() as files:
        for name, content in reversed(contents.items()):
            if name != ANSWERS or not os.path.lexists(folder / name):
                files.enter_context(replacing(folder / name)).write(content)


def _counted(items: Iterable[ItemT], total: int, first: float, last: float) -> Iterator[ItemT]:
    """With progress, from the share `first` of all the work to the share `last`."""
    for position, item in enumerate(items):
        checkpoint(first + (last - first) * position / total)
        yield item


def key_of(variants: Sequence[Variant]) -> dict[str, Any]:
    entries = [
        {
            "name": variant.name,
            "columns": variant.draft.columns,
            "rows": variant.draft.rows,
            "settings": variant.draft.settings,
            "questions": [
                {"id": name, "text": each.text, "answer": each.answer}
                for name, each in variant.questions.items()
            ],
        }
        for variant in variants
    ]
    return {"topic": variants[0].frame.scene.topic, "variants": plain(entries)}


def _as_json(key: Any) -> bytes:
    return json.dumps(key, ensure_ascii=False, indent=1).encode()


def _problems(key: Any) -> Any:
    """All but the wording."""
    problems = [(each["name"], each["rows"], each["settings"]) for each in key["variants"]]
    return key["topic"], problems, _answers(key)


def _fingerprint(key: Any) -> str:
    """It tells two sets of homework apart, so that Moodle does not mix them in one category."""
    return hashlib.sha256(_as_json(_problems(key))).hexdigest()[:6]


def _blank_answers(variants: Sequence[Variant]) -> bytes:
    content, blanks = io.BytesIO(), [None] * len(variants)
    names = {VARIANT: [each.name for each in variants]}
    with watched_by(None):
        write_columns(
            (names | dict.fromkeys(variants[0].questions, blanks)).items(), content, ".csv"
        )
    return content.getvalue()


def _refuse_another(folder: Path, key: Any) -> None:
    if not (present := [name for name in FILES if os.path.lexists(folder / name)]):
        return
    with suppress(*_DAMAGE):
        if _problems(json.loads(read_bytes(folder / KEY))) == _problems(key):
            return
    text = _("“{folder}” already has a {name} of other homework; choose another folder.")
    raise InputError(text.format(folder=folder.resolve().name, name=present[0]))


def read_key(folder: Path) -> dict[str, dict[str, Answer]]:
    """For each variant's name, the answers by their questions' ids."""
    if not os.path.lexists(folder / KEY):
        text = _("“{name}” is no homework folder, since it has no key.json.")
        raise InputError(text.format(name=folder.name or folder))
    content = read_bytes(folder / KEY)
    try:
        return _answers(json.loads(content))
    except _DAMAGE:
        raise InputError(
            _("The key.json in “{name}” is damaged.").format(name=folder.name)
        ) from None


def _answers(key: Any) -> dict[str, dict[str, Answer]]:
    answers = {
        one_line(str(variant["name"])): dict(map(_id_and_answer, variant["questions"]))
        for variant in key["variants"]
    }
    ids = {tuple(each) for each in answers.values()}
    values = (value for each in answers.values() for value in each.values())
    are_answers = all(isinstance(each, str) or math.isfinite(each) for each in values)
    if len(answers) != len(key["variants"]) or len(ids) != 1 or () in ids or not are_answers:
        raise ValueError
    return answers


def _id_and_answer(question: Any) -> tuple[str, Answer]:
    answer = question["answer"]
    return one_line(str(question["id"])), one_line(answer) if isinstance(answer, str) else answer
