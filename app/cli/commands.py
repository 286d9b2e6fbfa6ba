"""What each command does. Only `window` imports Qt."""

import builtins
import signal
from argparse import Namespace
from pathlib import Path

from mlsteps.core import Run, make_stage
from mlsteps.core.engine import END, declarations, examples, registry
from mlsteps.core.engine.strict_json import plain
from mlsteps.core.export.solution import solution
from mlsteps.core.export.text_document import as_text
from mlsteps.core.numerics import share_one_heap
from mlsteps.core.own import is_algorithm
from mlsteps.core.text import InputError, _, set_language

from ..display import require_qt
from ..launch import open_window
from ..process import loading
from .choosing import chosen_lesson, without_slides
from .own import existing
from .predicting import other_rows, print_model
from .printing import as_json, print_json, print_report, print_table, printable
from .reading import print_remarks, reading_options


def window(options: Namespace) -> None:
    if options.version:
        from importlib.metadata import version

        print(f"mlsteps {version('mlsteps')}")
        return
    share_one_heap()  # It cannot be undone, so `show` leaves it out.

    def open_file() -> None:
        if options.file is not None:
            opened.open_path(Path(options.file), **reading_options(options))

    with loading():
        _import_qt()
        if options.language is None:
            from ..shell.language import preferred_language

            set_language(preferred_language())
        algorithm = existing(options.topic) if is_algorithm(options.topic) else None
        opened = open_window(make_stage("kmeans" if algorithm else options.topic))
    opened.own_the_process()
    if algorithm is None:
        open_file()
    else:
        opened.algorithms.open(algorithm, then=open_file)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    opened.wait_until_closed()


def _import_qt() -> None:
    """Without PySide's hook for `__feature__`, which reads the source of every later import."""
    plain_import = builtins.__import__
    require_qt()
    builtins.__import__ = plain_import


def list_topics(options: Namespace) -> None:
    if options.json:
        print_json([_topic_report(topic) for topic in registry.entries()])
        return
    for topic in registry.entries():
        print(f"{topic.name}: {registry.TABS[topic.tab]} › {topic.title}\n  {_('Examples')}")
        for example in examples.examples_of(topic.name):
            print(f"    {example.name:<24}{example.title}")
        print(f"  {_('Settings')}")
        for name, declared in declarations(topic.story.settings_type).items():
            setting = f"{name}={as_json(plain(declared.default))}"
            print(f"    {setting:<23} {declared.help} ({declared.kind.wanted()})")
        if figures := _figure_names(topic):
            print(f"  {_('Figures')}\n    {', '.join(figures)}")
        print()


def _figure_names(topic: registry.TopicEntry) -> list[str]:
    return [each.name for each in topic.topic.figures() if each.is_listed]


def _topic_report(topic: registry.TopicEntry) -> dict[str, object]:
    settings = [
        {"name": name, "default": each.default, "label": each.label, "help": each.help}
        | each.kind.describe()
        for name, each in declarations(topic.story.settings_type).items()
    ]
    names = [example.name for example in examples.examples_of(topic.name)]
    return {
        "name": topic.name,
        "title": topic.title,
        "examples": names,
        "settings": settings,
        "figures": _figure_names(topic),
        "pseudocode": list(topic.topic.pseudocode()),
    }


def run(options: Namespace) -> None:
    if options.json and options.arithmetic:
        raise InputError(_("Give either --json or --arithmetic, not both."))
    if options.predict is not None and options.arithmetic:
        raise InputError(_("Give either --predict or --arithmetic, not both."))
    entry = without_slides(chosen_lesson(options)).entries[0]
    frame = Run(entry.stage.scene).frame(END if options.step is None else options.step)
    if options.file is not None:
        print_remarks(frame.story.remarks, options.json)
    other = other_rows(options)
    predicted = {} if other is None else {"predictions": frame.predict(other)}
    if options.json:
        print_report(lambda: frame.report() | predicted)
        return
    if options.arithmetic:
        print("\n".join(as_text(solution(frame, entry.title))))
        return
    for line in (frame.summary, *(note.text for note in frame.caption.notes)):
        if line:
            print(printable(line))
    for index in frame.run.key_steps(frame.index):
        print(f"{index:>4}  {printable(str(frame.run.frame(index).caption))}")
    print()
    print_table(frame.table())
    print_model(frame, other, predicted.get("predictions", ()))
