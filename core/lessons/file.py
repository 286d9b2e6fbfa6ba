"""The .mlsteps file: a ZIP archive of lesson.json and plain arrays. docs/lesson-format.md has it.

It holds values only. Names in it are looked up in fixed tables, and nothing is unpickled.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from ..data import Data
from ..data.atomic import replacing
from ..data.file_errors import reported_as_unreadable
from ..engine import END, Scene, Stage, registry
from ..engine.examples import STEP, read_edits
from ..numerics import checkpoint
from ..text import InputError, _, shortened
from .lesson import Entry, Lesson
from .migration import MIGRATIONS
from .pinning import pinned

VERSION = 2
LARGEST = 2 * 1000**3  #: Bytes, unpacked.
MOST_SCENES = 16  #: On one stage.
_CHUNK = 2**23
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    SyntaxError,  # From NumPy, at some names of types.
    RuntimeError,  # An encrypted or unsupported archive, or nesting without end.
)


def save(lesson: Lesson, path: Path) -> None:
    lesson = pinned(lesson)
    with replacing(path) as file:
        write(lesson, file)


def write(lesson: Lesson, file: BinaryIO) -> None:
    arrays: list[np.ndarray[Any, Any]] = []

    def array_reference(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        arrays.append(array := np.asarray(value, value.dtype.newbyteorder("<"), order="C"))
        return {"$array": len(arrays) - 1, "type": array.dtype.str, "shape": array.shape}

    scenes = [scene for entry in lesson.entries for scene in entry.stage.scenes]
    datasets = dict.fromkeys(scene.data for scene in scenes if scene.data is not None)
    positions = {data: position for position, data in enumerate(datasets)}
    document = {
        "format": "mlsteps lesson",
        "version": VERSION,
        "title": lesson.title,
        "entries": [_written_entry(entry, positions) for entry in lesson.entries],
        "data": [data.stored() for data in datasets],
    }
    # Unlike `dumps`, this lets other threads run while it goes through a million labels.
    written = io.TextIOWrapper(io.BytesIO(), "ascii")
    json.dump(document, written, default=array_reference, allow_nan=False)
    text = written.detach().getvalue()
    if len(text) + sum(array.nbytes for array in arrays) > LARGEST:
        raise InputError(_("The lesson's data is past the limit of 2 GB; remove a large scene."))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        contents = [("lesson.json", memoryview(text))]
        contents += [
            (f"arrays/{n}", a.reshape(-1).view(np.uint8).data) for n, a in enumerate(arrays)
        ]
        for name, content in contents:
            with archive.open(name, "w", force_zip64=len(content) > 2**30) as member:
                for start in range(0, len(content), _CHUNK):
                    checkpoint()
                    member.write(content[start : start + _CHUNK])


def _written_entry(entry: Entry, positions: dict[Data, int]) -> dict[str, Any]:
    scenes = [
        {
            "topic": scene.topic,
            "title": scene.title,
            "data": None if scene.data is None else positions[scene.data],
            "settings": scene.settings.values(),
            "look": scene.look.values(),
            "edits": [
                {"step": step, "action": type(action).__name__, "with": action.values()}
                for step, action in scene.edits
            ],
            "step": "end" if scene.step == END else scene.step,
        }
        for scene in entry.stage.scenes
    ]
    stage = {"example": entry.stage.example, "focus": entry.stage.focus, "scenes": scenes}
    return {"title": entry.title, "notes": entry.notes, **stage}


def load(path: Path) -> Lesson:
    with reported_as_unreadable(path), path.expanduser().open("rb") as file:
        return read(file, path.name)


def read(file: BinaryIO, name: str) -> Lesson:
    refusal = _("“{name}” is damaged, or is not an mlsteps lesson.")
    unknown: set[Any] = set()
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST:
                refusal = _("“{name}” is past the limit of 2 GB unpacked.")
                raise ValueError
            text = _member(archive, "lesson.json")
            header = json.loads(text)
            if header["format"] == "mlsteps lesson" and header["version"] > VERSION:
                refusal = _("“{name}” was saved by a newer mlsteps; update to open it.")
            if header["format"] != "mlsteps lesson" or header["version"] not in (
                *MIGRATIONS,
                VERSION,
            ):
                raise ValueError
            used = {scene["topic"] for entry in header["entries"] for scene in entry["scenes"]}
            if unknown := used - {entry.name for entry in registry.entries()}:
                refusal = _("“{name}” is damaged, or needs a topic “{topic}” that is not defined.")
                raise ValueError
            document = json.loads(text, object_hook=_array_reader(archive))
            for version in range(header["version"], VERSION):
                MIGRATIONS[version](document)
            return _lesson(document)
    except _DAMAGE:
        topic = shortened(str(next(iter(unknown), "")), 40)
        raise InputError(refusal.format(name=name, topic=topic)) from None


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more of it is unpacked than it declares, which is what the limit was checked against."""
    checkpoint()
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError
    with archive.open(member) as content:
        return content.read(member.file_size)


def _array_reader(archive: zipfile.ZipFile) -> Callable[[dict[str, Any]], Any]:
    unread = set(archive.namelist())

    def array_or_same(value: dict[str, Any]) -> Any:
        if "$array" not in value:
            return value
        if not isinstance(value["type"], str) or np.dtype(value["type"]).kind not in "biuf":
            raise ValueError
        name = f"arrays/{value['$array']}"
        unread.remove(name)  # Naming an array many times would get around the limit.
        return np.frombuffer(_member(archive, name), value["type"]).reshape(value["shape"])

    return array_or_same


def _lesson(document: dict[str, Any]) -> Lesson:
    restored: dict[tuple[int, type[Data]], Data] = {}

    def scene(written: dict[str, Any]) -> Scene:
        topic, data = registry.find(written["topic"]), None
        if topic.needs_data:
            position, kind = key = STEP.clean(written["data"]), topic.takes.type
            if key not in restored:
                restored[key] = kind.restored(document["data"][position])
            data = restored[key]
        settings = topic.story.settings_type(**written["settings"])
        settings.check()
        return Scene(
            topic.name,
            data,
            settings,
            topic.story.look_type(**written["look"]),
            read_edits(topic.story, written["edits"]),
            END if written["step"] == "end" else STEP.clean(written["step"]),
            _text(written["title"]),
        )

    def entry(written: dict[str, Any]) -> Entry:
        focus, example = STEP.clean(written["focus"]), written["example"]
        if not focus < len(written["scenes"]) <= MOST_SCENES:
            raise ValueError
        scenes = tuple(map(scene, written["scenes"]))
        stage = Stage(scenes, focus, None if example is None else _text(example))
        return Entry(_text(written["title"]), _text(written["notes"]), stage)

    return Lesson(_text(document["title"]), tuple(map(entry, document["entries"])))


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value
