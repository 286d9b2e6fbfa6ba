"""The parts of this topic."""

from ...engine.topic import Results, Topic
from ..descent import panel, questions
from . import arithmetic, captions, picture, results
from .story import Regression

TOPIC = Topic(
    Regression,
    captions.caption,
    picture.picture,
    panel.panel,
    arithmetic.arithmetic,
    questions.question,
    Results(results.values, results.table, results.columns),
)
