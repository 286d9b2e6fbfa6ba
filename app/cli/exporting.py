"""`mlsteps export`, which paints without a display."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from mlsteps.core.data.atomic import refuse_an_input
from mlsteps.core.engine import END, Playback, Run, Stage
from mlsteps.core.engine.tables.names import some_texts_of
from mlsteps.core.export.results import save_predictions
from mlsteps.core.export.spreadsheet import SPREADSHEETS
from mlsteps.core.lessons.lesson import SUFFIX
from mlsteps.core.own import is_algorithm

from ..display import require_qt_without_window
from ..offscreen import computed
from .choosing import chosen_lesson, names_a_lesson, without_slides
from .predicting import other_rows
from .reading import print_remarks


def export(options: Namespace) -> None:
    path, lesson = Path(options.output).expanduser(), chosen_lesson(options)
    is_file = names_a_lesson(options) or is_algorithm(options.topic)
    refuse_an_input(
        path, [Path(each) for each in (is_file and options.topic, options.file) if each]
    )
    is_of_results = options.predict or options.result or options.arithmetic or options.figure
    if is_of_results or path.suffix.lower() in (*SPREADSHEETS, ".py"):
        lesson = without_slides(lesson)
    playback = Playback()

    def first_run() -> Run:
        """It is made only once, since a user's algorithm then runs to its end."""
        return playback.runs_of(Stage((lesson.entries[0].stage.scene,)))[0]

    if options.file is not None:
        print_remarks(first_run().story.remarks, True)
    step = END if options.step is None else options.step
    if (other := other_rows(options)) is not None:
        save_predictions(first_run().frame(step), other, path)
        return
    start_painting(text for each in lesson.entries for text in some_texts_of(each.stage))
    from ..shell.export import figures, writing
    from ..theme import THEMES

    if options.figure is not None:
        frame = first_run().frame(step)
        computed(partial(figures.save_figure, frame, options.figure, path))
        return
    suffix = path.suffix.lower()
    has_steps = suffix in (*writing.WITH_PAGES, SUFFIX) and not options.result
    has_steps &= not options.arithmetic
    if options.step is not None or not has_steps:
        lesson = lesson.with_each_stage(lambda stage: stage.at(step))
    if options.explanation:
        lesson = lesson.with_each_stage(Stage.with_explanation)
    every_key_step = has_steps and options.step is None
    job = writing.Export(
        lesson,
        path,
        THEMES[options.theme],
        every_key_step,
        options.result,
        is_handout=options.handout,
        is_solution=options.arithmetic,
    )
    computed(partial(writing.write, job, playback))


def start_painting(texts: Iterable[str]) -> None:
    """Start Qt, and warn if no font has the script of these `texts`."""
    require_qt_without_window()
    from ..fonts import missing_font
    from ..shell.application import application

    application()
    if advice := missing_font(texts):
        print(advice, file=sys.stderr)
