"""The panel of the autoencoder: the loss, how it compares, and the code to decode."""

from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import number, percent, significant
from mlsteps.core.topics.autoencoder.captions import degrees
from mlsteps.core.topics.autoencoder.story import AutoencoderFrame

from ...plots.progress_chart import ProgressChart
from ...shell.figures import Figures
from ...shell.frame_widget import Context
from ...shell.panel import Panel


class AutoencoderPanel(Panel[AutoencoderFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme, loss = self.theme, _("Loss")
        self._figures = {
            "linear": Figures(theme, loss=loss, angle=_("Angle to PCA")),
            "simple": Figures(theme, loss=loss, kept=_("Variance kept")),
            "denoising": Figures(theme, loss=loss, kept=_("Variance kept")),
            "sparse": Figures(theme, loss=loss, active=_("Active units")),
            "variational": Figures(theme, loss=loss, penalty=_("KL penalty")),
        }
        self.loss = ProgressChart(theme, _("The loss after each update"), log=True, height=110)
        self.angle = ProgressChart(
            theme, _("The angle to PCA after each update"), log=True, height=110
        )
        self.add_section(*self._figures.values(), self.angle, self.loss)
        self.add_section(self.form("code"))

    def draw(self, frame: AutoencoderFrame) -> None:
        story, measures, steps = frame.story, frame.step.measures, frame.steps_so_far
        for variant, figures in self._figures.items():
            figures.setVisible(variant == story.variant)
        kept = story.kept(frame.step)
        second = {
            "linear": degrees(measures.angle or 0),
            "sparse": number(measures.active or 0, 1),
            "variational": significant(measures.penalty, 3),
        }.get(story.variant, percent(kept, 1) if kept > 0 else _("none"))
        self._figures[story.variant].show_figures(significant(measures.loss, 3), second)

        updates = [step.updates for step in steps]
        # A linear run may end long before its limit.
        last = max(updates[-1], 300) if story.plan.is_linear else story.plan.stops[-1]
        losses = [step.measures.loss for step in steps]
        floor = min(losses[0] / 2, *losses) if story.plan.model.shades else 0
        self.loss.show_progress(updates, losses, last, floor, _("loss by update"))
        if story.variant in ("linear", "simple") and not story.plan.model.shades:
            self.loss.level(story.evaluator.pca_error, _("PCA"))
        self.angle.setVisible(story.plan.is_linear)
        if story.plan.is_linear:
            angles = [step.measures.angle or 0 for step in steps]
            self.angle.show_progress(updates, angles, last, name=_("angle by update"))
