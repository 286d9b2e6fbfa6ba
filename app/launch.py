"""Opening the window, from Python or from the command line."""

import gc
import sys
from typing import TYPE_CHECKING, Any

from mlsteps.core import make_stage
from mlsteps.core.memory import share_one_heap
from mlsteps.core.playback import Playback
from mlsteps.core.scene import Stage

from .display import require_qt

if TYPE_CHECKING:
    from .shell.window import Window


def show(topic: str, data: Any = None, *, block: bool | None = None, **settings: Any) -> "Window":
    """Open the window on an array, a DataFrame or a path, or else on the topic's first example.

    In a script this waits until the window is closed. In IPython, or with `block=False`, it
    returns at once. Data or settings that cannot be used raise `mlsteps.core.InputError`.
    """
    window = open_window(make_stage(topic, data, settings=settings))
    ipython = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if block or (block is None and ipython is None):
        window.wait_until_closed()
    elif ipython is not None and not getattr(ipython, "active_eventloop", None):
        ipython.enable_gui("qt")
    return window


def open_window(stage: Stage) -> "Window":
    share_one_heap()
    playback = Playback()
    showing = playback.show(stage)
    require_qt()
    gc.disable()  # The application takes it over, and the imports are quicker without it.

    from .shell.application import application
    from .shell.window import Window

    application()
    window = Window(showing, playback)
    window.show()
    return window
