"""Every topic and example, as pytest parameters."""

import pytest

from mlsteps.core import examples, topics

TOPICS = [topic.name for topic in topics.TOPICS]
TABLE_TOPICS = [topic.name for topic in topics.TOPICS if topic.takes is topics.TABLE]
EXAMPLES = [
    pytest.param(example, id=f"{topic}-{example.name}")
    for topic in TOPICS
    for example in examples.examples_of(topic)
]
