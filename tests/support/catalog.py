"""Every topic and example, as pytest parameters."""

import pytest

from mlsteps.core.engine import examples, registry

TOPICS = [topic.name for topic in registry.entries()]
TABLE_TOPICS = [topic.name for topic in registry.entries() if topic.takes is registry.TABLE]
EXAMPLES = [
    pytest.param(example, id=f"{topic}-{example.name}")
    for topic in TOPICS
    for example in examples.examples_of(topic)
]
