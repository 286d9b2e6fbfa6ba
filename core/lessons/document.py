"""A lesson as a document of JSON values and arrays. docs/lesson-format.md describes it."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ..data import Data
from ..engine import END, Scene, Stage, registry
from ..engine.examples import STEP, read_edits
from .lesson import Entry, Lesson
from .migration import MIGRATIONS, Document

VERSION = 2
#: What reading a damaged document may raise.
DAMAGE = (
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


def document_of(lesson: Lesson, stored: Callable[[Data], Any]) -> Document:
    """`stored` gives what stands for a data set in the document."""
    scenes = [scene for entry in lesson.entries for scene in entry.stage.scenes]
    datasets = dict.fromkeys(scene.data for scene in scenes if scene.data is not None)
    positions = {data: position for position, data in enumerate(datasets)}
    return {
        "format": "mlsteps lesson",
        "version": VERSION,
        "title": lesson.title,
        "entries": [_written_entry(entry, positions) for entry in lesson.entries],
        "data": [stored(data) for data in datasets],
    }


def encoded(document: Any, keep_array: Callable[[memoryview], int | str]) -> bytes:
    """As JSON. `keep_array` stores the bytes of an array, and returns a name for them."""

    def reference(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        array = np.asarray(value, value.dtype.newbyteorder("<"), order="C")
        name = keep_array(array.reshape(-1).view(np.uint8).data)
        return {"$array": name, "type": array.dtype.str, "shape": array.shape}

    # Unlike `dumps`, this lets other threads run while it goes through a million labels.
    written = io.TextIOWrapper(io.BytesIO(), "ascii")
    json.dump(document, written, default=reference, allow_nan=False)
    return written.detach().getvalue()


def decoded(text: bytes, read_array: Callable[[int | str], bytes]) -> Any:
    """The reverse of `encoded`."""

    def array_or_same(value: dict[str, Any]) -> Any:
        if "$array" not in value:
            return value
        if not isinstance(value["type"], str) or np.dtype(value["type"]).kind not in "biuf":
            raise ValueError
        return np.frombuffer(read_array(value["$array"]), value["type"]).reshape(value["shape"])

    return json.loads(text, object_hook=array_or_same)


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


def lesson_of(document: Document) -> Lesson:
    """The reverse of `document_of`, for this version and every older one."""
    for version in range(document["version"], VERSION):
        MIGRATIONS[version](document)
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
        if focus >= len(written["scenes"]):
            raise ValueError
        scenes = tuple(map(scene, written["scenes"]))
        stage = Stage(scenes, focus, None if example is None else _text(example))
        return Entry(_text(written["title"]), _text(written["notes"]), stage)

    return Lesson(_text(document["title"]), tuple(map(entry, document["entries"])))


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value
