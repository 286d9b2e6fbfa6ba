"""The panel of DBSCAN: the k-distance chart, the clusters and the true classes."""

from functools import partial

from mlsteps.core import Scene
from mlsteps.core.engine.scene import END, Change
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import percent
from mlsteps.core.topics.density.story import COLORS, DensityFrame

from ...plots.axes import Axis
from ...plots.chart import Chart
from ...plots.handles import Handle
from ...plots.markers import badge
from ...plots.plane import Drag, Pointer
from ...shell.frame_widget import Context
from ...shell.panel import Panel
from ...shell.table_view import TableView
from ...shell.true_classes import TrueClasses
from ...shell.widgets import button, heading, label, row
from .plot import RADIUS

_SHARES = Axis(text=percent)


def with_radius(radius: float, scene: Scene) -> Scene:
    """A dragged radius shows its final result at once."""
    return scene.with_settings(radius=float(f"{radius:.3g}")).at(END)


class DensityPanel(Panel[DensityFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self.chart = Chart(theme, _("The k-distance chart"), height=140)
        self._charted: object = None  # Stepping does not change the chart.
        plane = self.chart.plane
        plane.set_axes(_SHARES, Axis())
        plane.grab_at = lambda _place: RADIUS
        plane.dragged.connect(self._pick)
        plane.clicked.connect(self._pick)
        plane.drag_canceled.connect(lambda: self.previewed.emit(None))
        self._suggest = button(
            _("Suggest ε"), lambda: self.set_settings(radius=None), "link", "suggest"
        )
        about = _("The radius that each point needs to be core, sorted. Look just past the knee.")
        self.add_section(
            row(heading(_("k-distance")), None, self._suggest),
            self.chart,
            label(about, "muted", wrap=True),
        )
        self._heading = heading(_("Clusters"))
        self._table = TableView(theme, _("Clusters"), most_rows=5)
        self._table.setObjectName("clusters")
        self._table.row_clicked.connect(self._circle_seed)
        self._badges = partial(badge, theme)
        self.add_section(self._heading, self._table)
        self._classes = TrueClasses(self)

    def send(self, change: Change, finished: bool = True) -> None:
        """At the end of a run, other settings show their own result."""
        is_at_end = self.settled.status != "running"

        def staying(scene: Scene) -> Scene:
            new = change(scene)
            return new.at(END) if is_at_end and new.settings != scene.settings else new

        super().send(staying, finished)

    def draw(self, frame: DensityFrame) -> None:
        story = frame.story
        if (story, frame.live) != self._charted:
            self._charted = (story, frame.live)
            self._draw_chart(frame)
        self._suggest.setEnabled(story.settings.radius is not None)
        if not frame.live or self._table.isVisible():
            sheet = story.result_table(frame.step)
            self._table.badges = self._badges if len(sheet.rows) <= COLORS else None
            self._table.show_table(sheet)
            for widget in (self._heading, self._table):
                widget.setVisible(bool(sheet.rows))
        self._classes.draw(frame)

    def _draw_chart(self, frame: DensityFrame) -> None:
        story, plane = frame.story, self.chart.plane
        curve = story.curve()
        # A few outliers must not flatten the knee.
        highest = min(curve[-1, 1], 3 * max(curve[len(curve) * 9 // 10, 1], story.radius))
        top = max(highest, 1.4 * story.radius)
        if not frame.live:
            plane.show_area([(0, 0), (1.04, top)], padding=0.06)
        height = min(story.radius, plane.shown.area[3])
        plane.over.clear()
        plane.over.segments(curve[:-1], curve[1:], self.theme.ink, 2)
        plane.over.line([(0, height), (1.04, height)], self.theme.accent, 1.6, "dashed")
        plane.handles.show_handles(
            [Handle(RADIUS, (0.06, height), self.theme.accent_fill, "ε", 15)]
        )

    def _pick(self, pointer: Pointer) -> None:
        radius = max(float(pointer.at[1]), -1 / self.chart.plane.shown.scale[1])
        self.send(partial(with_radius, radius), not isinstance(pointer, Drag) or pointer.finished)

    def _circle_seed(self, cluster: int) -> None:
        story = self.frame.story
        self.set_look(row=int(story.features.rows[story.outcome.seeds[cluster]]))
