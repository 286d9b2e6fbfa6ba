"""The panel of regression: the coefficients beside the exact answer, and the race."""

from mlsteps.core import Scene
from mlsteps.core.text import ResultTable, _, parse_number, significant
from mlsteps.core.topics.regression.story import RegressionFrame

from ...shell.table_view import TableView
from ...shell.widgets import button, heading
from ..descent.race_panel import RacePanel


class RegressionPanel(RacePanel[RegressionFrame]):
    def add_results(self) -> None:
        self._automatic = button(
            _("Pick for me"), lambda: self.set_settings(rate=None), "link", "automatic_rate"
        )
        self.rate_heading.addWidget(self._automatic)
        self.coefficients = TableView(self.theme, _("Coefficients"))
        self.coefficients.setObjectName("coefficients")
        self.coefficients.editable_columns = (1,)
        self.coefficients.typed.connect(self._type)
        self.add_section(heading(_("Coefficients")), self.coefficients)

    def draw(self, frame: RegressionFrame) -> None:
        story = frame.story
        iterate = frame.step.iterates[story.followed(frame.look)]
        self._automatic.setVisible(story.settings.rate is not None)
        self.draw_race(frame, _("Cost, J").upper(), story.shown_cost(iterate.value))
        columns = (story.shown_coefficients(iterate), story.exact_coefficients)
        texts = ([significant(each, 5) for each in column] for column in columns)
        rows = list(zip(story.coefficient_names, *texts, strict=True))
        self.coefficients.show_table(ResultTable("", ("", _("now"), _("exact")), rows))

    def _type(self, row: int, column: int, text: str) -> None:
        story, frame = self.settled.story, self.settled

        def change(scene: Scene) -> Scene:
            start = story.coefficients(
                frame.step.iterates[story.followed(frame.look)].position
            ).copy()
            start[row] = parse_number(text)
            return scene.with_settings(start=start)

        self.send(change)
