"""The autoencoder's network and its galleries of images, around the plots of its picture."""

from mlsteps.core.topics.autoencoder.story import AutoencoderFrame

from ...shell.frame_widget import Context
from ...shell.picture_view import PictureView
from ...shell.widgets import column, holding
from .diagram import Diagram
from .galleries import Galleries


class AutoencoderView(PictureView[AutoencoderFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.diagram, self.galleries = Diagram(self.theme), Galleries(self.theme)
        self.galleries.pairs.clicked.connect(lambda row: self.set_look(row=row, code=None))
        self.galleries.parts.clicked.connect(self._switch)
        stacked = column(self.galleries.pairs, self.galleries.new)
        stacked.setStretch(0, 3)
        stacked.setStretch(1, 2)
        self.add_own(network=self.diagram, parts=self.galleries.parts, images=holding(stacked))

    def draw(self, frame: AutoencoderFrame) -> None:
        self.galleries.new.setVisible(frame.story.variant == "variational")
        self.animate(frame, 1)

    def animate(self, before: AutoencoderFrame, progress: float) -> None:
        super().animate(before, progress)
        before = before if progress < 1 else self.frame
        self.diagram.draw(self.frame, before, progress)
        if self.frame.story.pixels is not None:
            self.galleries.draw(self.frame, before, progress)

    def _switch(self, unit: int) -> None:
        """Set an active unit to 0, or an inactive one to its largest value in any row."""
        frame = self.settled
        code = frame.story.trace(frame).code.copy()
        strongest = frame.story.snapshot(frame.step).space.codes[:, unit].max()
        code[unit] = 0 if code[unit] else strongest or 1
        self.set_look(code=code.round(4))


VIEW = AutoencoderView
