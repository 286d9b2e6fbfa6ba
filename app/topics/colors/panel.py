"""The panel for a picture's colors: the storage, the error and the palette in numbers."""

from mlsteps.core import Scene
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import parse_number, significant
from mlsteps.core.topics.colors.story import ColorsFrame
from mlsteps.core.topics.kmeans.algorithm import Start
from mlsteps.core.topics.kmeans.edits import MoveCentroid, scene_after

from ...shell.figures import Figures
from ...shell.frame_widget import Context
from ...shell.panel import Panel
from ...shell.table_view import TableView
from ..kmeans.cost_chart import CostChart


class ColorsPanel(Panel[ColorsFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._storage = Figures(self.theme, bits=_("Bits per pixel"), ratio=_("Compression"))
        self.add_section(self._storage)
        self._error = Figures(self.theme, error=_("Mean squared error"))
        self._chart = CostChart(self.theme, _("The error at each step"))
        self.add_section(self._error, self._chart)

        self.table = TableView(self.theme, _("Palette"))
        self.table.setObjectName("palette")
        self.table.editable_columns = range(1, 4)
        self.table.typed.connect(self._type)
        self.table.row_clicked.connect(lambda at: self.set_look(centroid=at, pixel=None))
        self.add_fold("palette", _("The palette in numbers"), self.table)

    def draw(self, frame: ColorsFrame) -> None:
        story, error = frame.story, frame.story.error(frame.step)
        bits = _("{bits} of {depth}")
        self._storage.show_figures(
            bits.format(bits=story.storage.bits_per_pixel, depth=story.storage.depth),
            f"{significant(story.storage.ratio, 3)} : 1",
        )
        self._error.show_figures("–" if error is None else significant(error))
        if self.is_open("palette"):
            self.table.show_table(story.result_table(frame.step), 1)
        steps = (step for step in frame.steps_so_far if not isinstance(step, Start))
        self._chart.show_costs([story.bins.error(step.inertia) for step in steps])

    def _type(self, at: int, channel: int, text: str) -> None:
        frame = self.settled

        def change(scene: Scene) -> Scene:
            to = frame.story.palette(frame.step)[at].tolist()
            to[channel - 1] = parse_number(text)
            return scene_after(frame, scene, MoveCentroid(at, tuple(to)))

        self.send(change)
