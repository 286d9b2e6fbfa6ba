"""Running a user's file. Only the child process does this."""

import inspect
import random
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from ..engine import Parameters, declarations
from ..engine.generators.step import Step
from ..engine.registry import TopicEntry
from ..text import InputError, set_language
from ..topics.descent.formula.parser import parse
from .messages import (
    MOST_STEPS,
    Changed,
    Code,
    Definition,
    Fault,
    Formula,
    Message,
    Parameter,
    Request,
)
from .sending import sendable

_TAKEN = ("columns", "built_in", "shared")  # The settings of an own algorithm have these already.
_IMPORTS = {"np": "import numpy as np"} | {
    name: f"from mlsteps.core.api import {name}" for name in ("Step", "marks", "topic")
}


def replies(request: Request) -> Iterator[Message]:
    set_language(request.language)
    try:
        with _imported(request.code) as module:
            entry = _topic_of(module)
            yield from [_definition(entry)] if request.arguments is None else _steps(entry, request)
        return
    except GeneratorExit:
        raise
    except BaseException as error:
        fault = _fault_of(error, request.code)
    yield fault  # Outside the handler, where the memory that the run held is free again.


def current_line(code: Code) -> int | None:
    """Where the main thread is in the user's file. Any thread may ask."""
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    return _first_line(traceback.walk_stack(frame), code)


def _first_line(frames: Iterable[tuple[FrameType, int]], code: Code) -> int | None:
    return next((line for frame, line in frames if frame.f_code.co_filename == code.path), None)


@contextmanager
def _imported(code: Code) -> Iterator[ModuleType]:
    """Anew for each run, with the same random numbers, so that no run depends on an earlier one."""
    module, folder = ModuleType("own_algorithm"), Path(code.path).parent
    module.__file__, before = code.path, set(sys.modules)
    sys.modules[module.__name__] = module
    # Last, so that a file named random.py or numpy.py hides nothing.
    sys.path.append(str(folder))
    random.seed(0)
    np.random.seed(0)
    try:
        exec(compile(code.text, code.path, "exec", dont_inherit=True), vars(module))
        yield module
    finally:
        sys.path.remove(str(folder))
        for name in sys.modules.keys() - before:
            if Path(getattr(sys.modules[name], "__file__", None) or "").parent == folder:
                del sys.modules[name]


def _topic_of(module: ModuleType) -> TopicEntry:
    """The last one in the file."""
    found = [each for each in vars(module).values() if isinstance(each, TopicEntry)]
    if not found:
        raise Fault("no topic")
    return found[-1]


def _definition(entry: TopicEntry) -> Definition:
    story: Any = entry.story
    first, *others = inspect.signature(story.generator).parameters.values()
    declared, settings = declarations(story.settings_type), {}
    for name in story.parameters:
        if name in _TAKEN or (name == "label" and story.takes_labels) or hasattr(Parameters, name):
            raise Fault("taken", story.generator.__code__.co_firstlineno, {"name": name})
        each = declared[name]
        fields = {key: value for key, value in vars(each.kind).items() if not callable(value)}
        settings[name] = Parameter(each.default, type(each.kind), fields, each.label, each.help)
    wanted = {each.name: each.default is each.empty for each in others if each.name not in settings}
    return Definition(
        str(entry.title),
        entry.like or "kmeans",
        dict(story.titles),
        story.takes_labels,
        first.name,
        wanted,
        settings,
        story.generator.__code__.co_firstlineno,
    )


def _steps(entry: TopicEntry, request: Request) -> Iterator[Message]:
    definition, story = _definition(entry), entry.story
    arguments = {name: _argument(value) for name, value in (request.arguments or {}).items()}
    points, index = getattr(first := arguments[definition.first], "points", first), -1
    if isinstance(points, np.ndarray):
        points.setflags(write=False)  # Else the picture would show other points than the code has.
    generator = story.generator(**arguments)  # type: ignore[attr-defined]
    if not inspect.isgenerator(generator):
        raise Fault("no yield", definition.line)
    line, watched = None, dict[str, tuple[Any, Any]]()
    for index, step in enumerate(_until_return(generator, request.code)):
        for name, (array, as_yielded) in watched.items():
            if not np.array_equal(array, as_yielded):
                yield Changed(line, name)
        frame = _innermost(generator, request.code)
        line = frame.f_lineno
        if index == MOST_STEPS:
            raise Fault("endless", line)
        try:
            sent = sendable(step, points, request.shapes)
        except Fault as fault:
            raise Fault(fault.kind, line, fault.words) from None
        sent.line = line - 1
        yield sent
        if sent.status != "running" or index + 1 == request.most_steps:
            return
        watched = {
            name: (array, value)
            for name, value in sent.results.items()
            if isinstance(array := frame.f_locals.get(name), np.ndarray)
            and np.array_equal(array, value)
        }
    if index < 0:
        raise Fault("no step", definition.line)


def _until_return(generator: Any, code: Code) -> Iterator[Any]:
    if isinstance((yield from generator), Step):
        lines = enumerate(code.text.split("\n"), 1)
        raise Fault("returned", next((at for at, text in lines if "return Step" in text), None))


def _innermost(generator: Any, code: Code) -> FrameType:
    """That of the line which has yielded, also through `yield from`."""
    inner = generator.gi_yieldfrom
    if inspect.isgenerator(inner) and inner.gi_code.co_filename == code.path:
        return _innermost(inner, code)
    frame: FrameType = generator.gi_frame
    return frame


def _argument(value: Any) -> Any:
    if not isinstance(value, Formula):
        return value.copy() if isinstance(value, np.ndarray) else value
    expression = parse(value.text, value.variables)

    def f(position: Any) -> Any:
        x, y = np.asarray(position, dtype=float).reshape(len(value.variables))[[0, -1]]
        if value.is_gradient:
            return np.array(expression.dual(x, y)[1 : 1 + len(value.variables)])
        return expression.value(x, y)

    return f


def _fault_of(error: BaseException, code: Code) -> Fault:
    frames = list(traceback.walk_tb(error.__traceback__))[::-1]
    line = _first_line(frames, code)
    match error:
        case Fault():
            return Fault(error.kind, error.line or line, error.words)
        case SyntaxError() if error.filename == code.path or line is None:
            return Fault("syntax", error.lineno, {"reason": error.msg})
        case InputError():
            return Fault("refusal", line, {"sentence": str(error)})
        case NotImplementedError():
            return Fault("unwritten", line, {"name": frames[0][0].f_code.co_name})
        case NameError(name=str(name)) if name in _IMPORTS:
            return Fault("no import", line, {"name": name, "statement": _IMPORTS[name]})
        case TypeError() if f"'{TopicEntry.__name__}' object is not callable" in str(error):
            return Fault("called", line)
        case SystemExit():
            return Fault("exit", line)
        case MemoryError():
            return Fault("memory", line)
        case ValueError() if "read-only" in str(error):
            return Fault("read-only", line)
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    said = next(summary.format_exception_only()).strip().removeprefix("own_algorithm.")
    return Fault("exception", line, {"error": said.rstrip(".")})
