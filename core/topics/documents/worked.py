"""The document, the word and the topic that the arithmetic works, and that the picture marks."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .excerpt import FEWEST_COLUMNS, excerpt, shown_documents
from .steps import Phase
from .story import DocumentsFrame


class Worked(NamedTuple):
    document: int
    word: int
    topic: int


def worked(frame: DocumentsFrame) -> Worked:
    """What was clicked, or else what the caption is about."""
    story, step, look, corpus = frame.story, frame.step, frame.look, frame.story.corpus
    document = corpus.document_of(look.row)
    word = corpus.position_of(look.word) if look.word else None
    if step is Phase.PRODUCT and (document, word) == (None, None) and story.filled_in:
        document, word, _value = story.filled_in
    if document is None:
        search = story.lsa_search if step is Phase.QUERY else None
        first = int(shown_documents(corpus, look.page, None)[0])
        document = search.example if search and search.has_results else first
    topic = _topic(frame, document)
    if word is None and step is Phase.TOPICS:
        word = int(story.analysis.components[topic].argmax())
    elif word is None:
        shown = excerpt(corpus, look, FEWEST_COLUMNS).words
        word = int(shown[story.weighted.matrix[[document]][:, shown].toarray().argmax()])
    return Worked(document, word, topic)


def _topic(frame: DocumentsFrame, document: int) -> int:
    if frame.step not in (Phase.TOPICS, Phase.MIXES):
        return 0
    analysis, clicked = frame.story.analysis, frame.look.topic
    if clicked is not None and clicked < len(analysis.shares):
        return clicked
    if frame.step is Phase.TOPICS:
        return frame.story.contrasting_topic or 0
    return int(np.abs(analysis.weights[document]).argmax())


def marked(frame: DocumentsFrame) -> DocumentsFrame:
    """While the arithmetic is shown, the frame as if what it works had been clicked."""
    if "arithmetic" not in frame.look.folds + frame.look.panes:
        return frame
    corpus, step, (document, word, topic) = frame.story.corpus, frame.step, worked(frame)
    fields: dict[str, object] = {}
    if step is not Phase.TOPICS:
        fields["row"] = int(corpus.rows[document])
    if isinstance(step, Phase) and Phase.COUNTS <= step <= Phase.TOPICS:
        fields["word"] = corpus.words[word]
    if step in (Phase.TOPICS, Phase.MIXES):
        fields["topic"] = topic
    return replace(frame, scene=frame.scene.with_look(**fields))
