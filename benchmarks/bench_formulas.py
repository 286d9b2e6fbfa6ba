"""From Step to the typeset arithmetic, with the explanation open."""

from harness import WINDOW, Row, seconds  # isort: skip

from driver import Driver

from mlsteps.core.engine import registry

LIMIT = 0.2  # Seconds.


def rows():
    for topic in registry.entries():
        ui = Driver(topic.name, size=WINDOW)
        ui.key("E")
        slowest = max(seconds(lambda ui=ui: ui.key("Space")) for _step in range(6))
        yield Row(f"{topic.name}: the slowest of six steps", "the limit", slowest, LIMIT, 1)
        ui.close()
