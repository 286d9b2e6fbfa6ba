"""The parts of this topic."""

from ...engine.topic import Results, Topic
from . import arithmetic, captions, panel, picture, questions, results
from .story import Hierarchy

TOPIC = Topic(
    Hierarchy,
    captions.caption,
    picture.picture,
    panel.panel,
    arithmetic.arithmetic,
    questions.question,
    Results(results.values, results.table, results.columns),
)
