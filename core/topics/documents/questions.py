"""Your turn: the odd one out among four words of one topic and an intruder from another."""

from typing import NamedTuple

import numpy as np

from ...numerics import Floats, Integers, largest, seeded
from ...text import ChoiceQuestion, NumberQuestion, Question, _, count, listed, ngettext
from .algorithm import directions
from .counts import Corpus
from .grid import NARROWING
from .results import has_topics
from .steps import Phase
from .story import DocumentsFrame

_FOUR = 4
_FAIR = 0.25  # The most that an intruder may weigh in the topic, against the weakest of the four.


class _End(NamedTuple):
    """The top words of a topic or, since LSA's topics have two ends, its most negative ones."""

    topic: int
    sign: int
    words: Integers


class _Round(NamedTuple):
    clarity: float  #: How much more alike the four words are than any of them and the intruder.
    end: _End
    home: _End
    intruder: int


def question(frame: DocumentsFrame) -> Question:
    story, index = frame.story, frame.index
    # The grid's first topics are nearly alike, so the question uses those of a later step.
    shown = max(index + 1, NARROWING if story.is_grid else int(Phase.TOPICS))
    shown = frame.run.reach(shown)
    components = story.topics(frame.run.steps[shown]).components
    rounds = _rounds(components)
    if not rounds:
        return _how_widespread(story.corpus)
    _clarity, end, home, intruder = rounds[index % len(rounds)]
    order = seeded((story.settings.seed + index) % 2**31).permutation(_FOUR + 1)
    options = [story.corpus.words[word] for word in np.append(end.words, intruder)[order]]
    if end.sign > 0:
        text = _("The words {four} have the largest weights in topic {topic}.")
    else:
        text = _("The words {four} have the most negative weights in topic {topic}.")
    text += " " + _("“{word}” comes from topic {home}.")
    return ChoiceQuestion(
        prompt=_("Which word is the odd one out?"),
        reason=text.format(
            four=listed(story.corpus.words[word] for word in end.words),
            topic=end.topic + 1,
            word=story.corpus.words[intruder],
            home=home.topic + 1,
        ),
        options=options,
        answer=int(order.argmax()),
        instead="\n".join(options) if has_topics(frame.step) else "",
        reveals=shown if shown > index + 1 else None,
    )


def _rounds(components: Floats) -> list[_Round]:
    """The clearer half of the games that these topics allow, the clearest first."""
    ends = []
    for topic, weights in enumerate(components):
        for sign in (1, -1):
            words = largest(sign * weights, _FOUR)
            ends.append(_End(topic, sign, words[sign * weights[words] > 0.01]))
    rounds = []
    for end in (each for each in ends if len(each.words) == _FOUR):
        weights = end.sign * components[end.topic]
        fair = _FAIR * weights[end.words].min()
        others = [
            (home, int(word))
            for home in ends
            if home.topic != end.topic and home.sign > 0
            for word in home.words
            if weights[word] < fair
        ]
        if others:
            four = directions(components.T[end.words])
            likeness = (directions(components.T[[word for _, word in others]]) @ four.T).max(axis=1)
            best = int(likeness.argmin())
            rounds.append(_Round((four @ four.T).min() - likeness[best], end, *others[best]))
    rounds.sort(key=lambda each: -each.clarity)
    return rounds[: max(len(rounds) // 2, 1)]


def _how_widespread(corpus: Corpus) -> Question:
    """For too few topics or words to play the game with."""
    word = int(corpus.document_counts.argmax())
    found = int(corpus.document_counts[word])
    parts = {"word": corpus.words[word], "found": count(found)}
    return NumberQuestion(
        prompt=_("How many documents have the word “{word}”?").format(**parts),
        reason=ngettext(
            "“{word}” is in {found} document.", "“{word}” is in {found} documents.", found
        ).format(**parts),
        answer=found,
        tolerance=0.1 * found,
    )
