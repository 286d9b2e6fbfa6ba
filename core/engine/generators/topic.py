"""The decorator that makes a topic of a generator, and the words and results of its steps."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import Field
from functools import partial
from typing import Any, cast

import numpy as np

from mlsteps import resources

from ...text import (
    Block,
    Caption,
    Cell,
    InputError,
    Note,
    NumberQuestion,
    Question,
    ResultTable,
    _,
    joined_numbers,
)
from ...text.language import Translated, pgettext, translated
from ...text.numbers import count, point, significant
from ...text.widths import shortened
from .. import marks, registry
from ..kinds import Flag, Integer, Real, Text, Vector
from ..registry import TopicEntry
from ..settings import Parameters, setting
from ..tables import Labeled, columns_setting, label_setting
from ..tables.names import worked_point
from ..topic import Results, Topic
from .figures import generator_figures
from .picture import panel, picture
from .step import Step
from .story import GeneratorFrame, GeneratorStory

_LISTED, _LISTED_ROWS = 4, 8  # Of an array, in the table of results.


def topic(
    title: str,
    *,
    tab: str | None = None,
    like: str | None = None,
    titles: Mapping[str, str] | None = None,
    pseudocode: Sequence[str] = (),
) -> Callable[[Callable[..., Iterator[Step]]], TopicEntry]:
    """Register a generator of `Step`s as a topic with the generator's name.

    Its first parameter gets the (n, d) points, or a `Labeled` if it is annotated so. Each other
    parameter is a setting, with a plain default or one from `setting`. The topic stands in `tab`
    and has its own examples, or else it borrows both from the topic that it is `like`. `titles`
    has the headings of its results. In a file of its own, it may also have parameters without a
    default, such as `centroids`, which it gets from the topic that it is like.
    """

    def register(generator: Callable[..., Iterator[Step]]) -> TopicEntry:
        if not (parameters := inspect.signature(generator, eval_str=True).parameters):
            raise InputError(_("The function needs a first parameter, which gets the points."))
        first, *others = parameters.values()
        takes_labels = first.annotation is Labeled
        required = [each.name for each in others if each.default is each.empty]
        others = [each for each in others if each.name not in required and each.default is not None]
        fields: dict[str, Any] = {"columns": columns_setting()} | (
            {"label": label_setting()} if takes_labels else {}
        )
        fields = {each.name: _field(each) for each in others} | fields
        annotations = {"__annotations__": dict.fromkeys(fields, Any)}
        settings = type("Settings", (Parameters,), fields | annotations)
        story = type(
            generator.__name__,
            (GeneratorStory,),
            {
                "settings_type": settings,
                "generator": staticmethod(generator),
                "parameters": [each.name for each in others],
                "required": required,
                "takes_labels": takes_labels,
                "titles": Translated(titles or {}),
            },
        )
        defined = generator_topic(story, pseudocode)
        has_examples = resources.path("examples", generator.__name__).is_dir() and tab and not like
        lender = None if has_examples else like or ("knn" if takes_labels else "kmeans")
        place = tab or registry.find(lender or "").tab
        entry = TopicEntry(generator.__name__, place, title, defined=defined, like=lender)
        return registry.register(entry, generator.__module__ or "")

    return register


def generator_topic(story: type[GeneratorStory], pseudocode: Sequence[str]) -> Topic[Any]:
    return Topic(
        story,
        _caption,
        picture,
        panel,
        _arithmetic,
        _question,
        Results(_values, _table, _columns),
        lambda: [translated(line) for line in pseudocode],
        lambda frame: frame.step.line,
        figures=partial(generator_figures, story),
    )


def _field(parameter: inspect.Parameter) -> Any:
    """A setting's kind follows from the type of its default."""
    name, default = parameter.name, parameter.default
    if isinstance(default, Field):
        return default
    kinds = {
        bool: Flag(),
        int: Integer(-(10**9), 10**9),
        float: Real(),
        str: Text(),
        tuple: Vector(),
        list: Vector(),
    }
    if type(default) not in kinds:
        text = _("The parameter “{name}” needs a default: a number, a text, True or False.")
        raise InputError(text.format(name=name))
    kind = Real() if parameter.annotation is float else kinds[type(default)]
    default = tuple(default) if isinstance(default, list) else default
    return setting(default, kind, name.replace("_", " "), name)


def _caption(frame: GeneratorFrame) -> Caption:
    story, step, notes = frame.story, frame.step, []
    figures = [
        f"{story.titles.get(name, name)}: {significant(value)}"
        for name, value in story.figures(step).items()
    ]
    if len(story.columns) > 2 and any(isinstance(each, marks.Probability) for each in step.marks):
        text = _("The model has more features. The shading is for the plane through the mean.")
        notes.append(Note(text))
    return Caption(
        step.title,
        step.text or joined_numbers(figures),
        figures[0] if figures else "",
        pgettext("button: go one step forward", "Step"),
        notes=notes,
    )


def _arithmetic(frame: GeneratorFrame) -> Sequence[Block]:
    if frame.step.arithmetic is None:
        return [frame.table()]
    return frame.step.arithmetic(
        worked_point(frame.story.drawn, frame.look.row), frame.look.decimals
    )


def _question(frame: GeneratorFrame) -> Question | None:
    """About the first figure that the next step changes."""
    now, then = frame.story.figures(frame.step), frame.story.figures(frame.following)
    for name in (
        each
        for each in then
        if math.isfinite(then[each] - now.get(each, math.nan)) and then[each] != now[each]
    ):
        words = {
            "name": frame.story.titles.get(name, name),
            "now": significant(now[name]),
            "then": significant(then[name]),
        }
        return NumberQuestion(
            prompt=_("“{name}” is {now}. What will it be after the next step?").format(**words),
            reason=_("It goes from {now} to {then}.").format(**words),
            answer=float(then[name]),
            tolerance=abs(then[name] - now[name]) / 2,
        )
    return None


def _computed(step: Step) -> dict[str, Any]:
    return {name: value() if callable(value) else value for name, value in step.results.items()}


def _per_row(story: GeneratorStory, value: Any) -> Any:
    """For each row of the table, if `value` has an entry for each point, or else None."""
    for features in (story.features, story.split.everyone):
        if isinstance(value, np.ndarray) and value.shape == features.rows.shape:
            return features.per_row(value)
    return None


def _values(story: GeneratorStory, step: Step) -> dict[str, Any]:
    found = {
        name: value if (spread := _per_row(story, value)) is None else spread
        for name, value in _computed(step).items()
    }
    return found | story.model(step).values() if step.predict else found


def _columns(story: GeneratorStory, step: Step) -> dict[str, Any]:
    found = {
        name: spread
        for name, value in _computed(step).items()
        if (spread := _per_row(story, value)) is not None
    }
    return found | story.model(step).columns() if step.predict else found


def _table(story: GeneratorStory, step: Step) -> ResultTable:
    if step.table is not None:
        return step.table
    rows: list[list[Cell]] = []
    for name, value in _computed(step).items():
        title = story.titles.get(name, name)
        if isinstance(value, np.ndarray) and value.ndim == 2 and 0 < len(value) <= _LISTED_ROWS:
            rows += [[f"{title}[{at}]", _cell(row)] for at, row in enumerate(value)]
        else:
            rows.append([title, _cell(value)])
    return ResultTable(_("Results"), [_("result"), _("value")], rows)


def _cell(value: Any) -> Cell:
    """Short enough for the panel. A large matrix is given by its shape."""
    try:
        array = np.asarray(value)
    except ValueError:  # Lists of different lengths.
        array = np.asarray(None)
    if array.dtype.kind not in "iuf":
        return shortened(str(value), 60)
    if array.ndim > 1:
        return " × ".join(map(count, array.shape))
    if array.ndim:
        return point(array[: _LISTED + 1], 3, _LISTED)
    return cast(Cell, array.item())
