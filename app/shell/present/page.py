"""The page that a class sees: the stage, the caption and a slim transport."""

from mlsteps.core.engine import StageFrames

from ..caption import announce
from ..frame_widget import Context
from ..page_base import BasePage, Controls
from ..slide import Slide
from ..transport import Transport
from ..widgets import column


class PresentPage(BasePage):
    def __init__(self, controls: Controls, context: Context, is_only_page: bool) -> None:
        super().__init__(controls, context)
        self._slide = Slide(context)
        self.stage, self.sidebar = self._slide.stage, self._slide.sidebar
        self._around_stage = self._slide.around_stage
        self._around_stage.insertWidget(0, self.banner)
        self._around_stage.addWidget(self._quiz_bar)
        self._slide.beside_title.addWidget(Transport(controls, context.theme, slim=True))
        self.setLayout(column(self._slide))
        self._connect(shows_errors=is_only_page)

    def _show(self, displayed: StageFrames, animation_ms: int) -> None:
        self._slide.show_stage(displayed, animation_ms)
        if not displayed.live:
            announce(self, str(displayed.caption))
