"""Comparing a user's algorithm with the built-in topic, on its examples and on awkward cases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..engine import Scene, Stage, examples
from ..engine.registry import TopicEntry
from ..numerics import checkpoint
from ..text import InputError, _, counted, separated
from . import STARTERS
from .differences import Difference
from .faults import error_for, located
from .loading import story_of

Titled = tuple[str, Stage]


@dataclass(frozen=True)
class Verdict:
    sentence: str
    is_same: bool = False
    difference: Difference | None = None
    rows: Sequence[int] = ()  #: Those of the table that the difference is about.
    stage: Stage | None = None  #: At the step that differs, if its run can be shown.


def check(entry: TopicEntry, cases: Sequence[Titled] | None = None) -> Verdict:
    """It stops at the first case that differs."""
    story = story_of(entry.name)
    if entry.like not in STARTERS:
        message = _("Only an algorithm that is like one of these can be checked: {names}.")
        raise InputError(message.format(names=separated(STARTERS)))
    cases = list(usual_cases(entry)) if cases is None else cases
    for position, (title, stage) in enumerate(cases):
        checkpoint(position / len(cases))
        if (verdict := _verdict_on(title, stage)) is not None:
            return verdict
    text = counted(
        "It agrees with the built-in topic in {count} case.",
        "It agrees with the built-in topic in all {count} cases.",
        len(cases),
    )
    return Verdict(located(story.code.path, None, text), True)


def usual_cases(entry: TopicEntry) -> Iterator[Titled]:
    for example in examples.examples_of(entry.name):
        yield example.title, example.stage
    usual, story = entry.story.settings_type(), story_of(entry.name)
    for title, data, settings in story.likeness_type.awkward_cases():
        own = usual.changed(**{name: v for name, v in settings.items() if name in usual.values()})
        yield title, Stage((Scene(entry.name, data, own, story.look_type()),))


def _verdict_on(title: str, stage: Stage) -> Verdict | None:
    scene = stage.scene
    story = story_of(scene.topic)
    likeness = story.likeness_type(story.definition, scene.data, scene.settings)
    outcome = story.outcome_for(likeness)
    fault = None if outcome.has_diverged else outcome.fault
    difference = likeness.difference(outcome.steps, not outcome.fault) if outcome.steps else None
    if difference is not None:
        text = _("In “{case}”, step {step} differs: {sentence}")
        sentence = text.format(case=title, step=difference.step, sentence=difference.sentence)
        line = (outcome.steps[difference.step].line or 0) + 1
        rows = likeness.features.rows[difference.points].tolist() if len(difference.points) else []
        shown = stage.at(difference.step) if outcome.can_be_shown else None
        return Verdict(located(story.code.path, line, sentence), False, difference, rows, shown)
    if fault is not None:
        text = _("{sentence} This happens in “{case}”, at step {step}.")
        words = {"case": title, "step": len(outcome.steps)}
        return Verdict(text.format(sentence=error_for(fault, story.code), **words))
    return None
