"""How good is the model? Its scores, and its training and test error."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ...numerics import LARGEST, Floats, Integers, sample_rows
from ...text import N_, NP_, _, count, counted, ngettext, number, percent, pgettext, significant
from .. import marks
from ..run import Frame, Run
from ..scene import Scene
from ..tables import DataSplit
from .model import Model, ModelStory, Scores, confusion_table, scores_of

MOST_CHARTED = 2000  #: Rows. A chart of more takes a seeded sample.
_CHARTED_STEPS = 40  # So many evenly spaced ones, and as many early ones.


def with_scores(
    panel: marks.Panel, frame: Frame[Any, Any, Any], errors: marks.Item | None = None
) -> marks.Panel:
    """With test rows the scores come first, with the chart of `errors`. Else they are a fold."""
    model, title = frame.story.model(frame.step, frame.look), _("How good is the model?")
    label = _("Scoring the model…")
    scores = marks.Background(label, _scored, (model,), list, marks.working, keeps_last=True)
    if not model.split.has_tests:
        fold = marks.fold(frame.look, "scores", title, lambda: [scores])
        return replace(panel, folds=[*panel.folds, fold])
    return replace(panel, sections=[scores, errors or _errors_by_step(frame), *panel.sections])


def _scored(model: Model) -> list[marks.Item]:
    scores = scores_of(model)
    if not len(scores.positions):
        return [marks.Text(_("One row is too few to score the model."))]
    about = marks.Text(_about(model, len(scores.positions)), "scored")
    figures, *details = _of_classes(scores) if model.split.classes else _of_numbers(scores)
    return [[figures, about], *details]


def _about(model: Model, rows: int) -> str:
    if model.split.has_tests:
        text = ngettext("On {count} test row.", "On {count} test rows.", rows)
    elif model.left_out is None:
        text = _("On the training rows. Set a test share to test on other rows.")
    elif rows == len(model.split.truth):
        text = _("On all rows, each left out in turn.")
    else:
        text = ngettext(
            "On a sample of {count} row, left out in turn.",
            "On a sample of {count} rows, each left out in turn.",
            rows,
        )
    return text.format(count=count(rows))


def _of_classes(scores: Scores) -> Iterator[marks.Item]:
    table, everyone = confusion_table(scores), scores.split.everyone

    def select(scene: Scene, line: int, column: int) -> Scene:
        """A class's name selects its whole line."""
        if scene.data is not everyone.table:
            return scene
        is_in = scores.truth == line
        if column:
            is_in &= scores.predicted == column - 1
        return scene.selecting(everyone.rows[scores.positions[is_in]])

    yield marks.Figures({"score_accuracy": (_("Accuracy"), percent(scores.accuracy, 1))})
    yield [
        marks.Heading(table.title),
        marks.Cells(table, "confusion", click_cell=select),
        marks.Text(_("Columns are the predicted classes. Click a cell to select its rows.")),
    ]


def _of_numbers(scores: Scores) -> Iterator[marks.Item]:
    r2, rmse = number(round(scores.r2, 4), 4), significant(scores.rmse)
    yield marks.Figures({"score_r2": ("R²", r2), "score_rmse": (_("RMSE"), rmse)})
    if not np.ptp(scores.truth):
        yield marks.Text(_("R² is not defined, since the target is the same in all these rows."))
    drawn = sample_rows(len(scores.positions), MOST_CHARTED)
    predicted = scores.predicted[drawn]
    xy = np.column_stack([predicted, scores.truth[drawn] - predicted])
    if not np.abs(xy).max() < LARGEST:
        return
    # Residuals that are only rounding error stay on the line.
    reach = max(np.abs(xy[:, 1]).max(), 1e-6 * np.abs(predicted).max()) or 1.0
    left, right = predicted.min(), predicted.max()
    left, right = (left, right) if right - left > reach / 1000 else (left - reach, right + reach)
    marker = marks.Marker(0, hollow=scores.split.has_tests)
    rows = scores.split.everyone.rows[scores.positions[drawn]]
    listed = [
        marks.Line([(left, 0), (right, 0)], "muted", 1.5, "dashed", depth="under"),
        marks.Points(xy, [marker], rows=rows),
    ]
    axes = (marks.Axis(N_("predicted")), marks.Axis(N_("residual, y − ŷ"), short="y − ŷ"))
    yield marks.chart(
        _("Residuals"), listed, [(left, -reach), (right, reach)], axes, 170, key="residuals"
    )
    if len(drawn) < len(scores.positions):
        yield sample_note(len(drawn))


def sample_note(rows: int) -> marks.Text:
    text = counted(
        "The chart uses a sample of {count} row.", "The chart uses a sample of {count} rows.", rows
    )
    return marks.Text(text)


class Errors(NamedTuple):
    """Of several models, which stand `at` places on the x axis."""

    split: DataSplit
    at: Integers
    training: Floats
    test: Floats
    rows: int  #: Of each kind, at most so many were used.


def errors_of(
    split: DataSplit, at: Integers, predict: Callable[[Floats], Iterable[NDArray[Any]]], most: int
) -> Errors:
    """`predict` gives each model's predictions for some points."""

    def curve(among: Integers) -> Floats:
        positions = among[sample_rows(len(among), most)]
        answers = predict(split.everyone.points[positions])
        return np.array([Scores(split, positions, each).error for each in answers])

    return Errors(split, at, curve(split.trained), curve(split.tested), most)


def error_chart(
    errors: Errors, across: str, now: int, is_figure: bool, **options: Any
) -> Iterator[marks.Item]:
    """The model at `now` is marked. `options` are those of the chart."""
    split, both = errors.split, np.array([errors.training, errors.test])
    both[~(both < LARGEST)] = np.nan
    heights, up = both, marks.Axis(NP_("share of wrong classes", "error"), text=percent)
    if not split.classes:
        heights, up = marks.heights(both)
        up = replace(up, title=_("RMSE"))
    finite = heights[np.isfinite(heights)]
    low = finite.min() if up.whole else 0  # A logarithmic axis has no zero.
    high = max(finite.max(initial=low), 0.05 if split.classes else low) or 1
    curves = [np.column_stack([errors.at, each])[np.isfinite(each)] for each in heights]
    markers = [marks.Marker("muted"), marks.Marker("accent", hollow=True)]
    listed: list[marks.Mark] = [
        marks.Line(curves[0], "muted", 2.2, "dashed", depth="under"),
        marks.Line(curves[1], "accent", 2.2, depth="under"),
        marks.Legend([(markers[0], _("training")), (markers[1], _("test"))], on_right=True),
    ]
    ends = [(code, *place) for code, each in enumerate(curves) for place in each[each[:, 0] == now]]
    codes, places = np.split(np.reshape(ends, (-1, 3)), [1], axis=1)
    listed.append(marks.Points(places, markers, codes.ravel().astype(np.uint8)))
    top = high if is_figure else 1.75 * high - 0.75 * low  # In the panel, with room for the legend.
    area = [(errors.at[0], low), (max(errors.at[-1], errors.at[0] + 4), top)]
    axes = (marks.Axis(across, whole=True), up)
    yield marks.chart(
        _("Training and test error"), listed, area, axes, 200, key="errors", **options
    )
    if errors.rows < max(len(split.trained), len(split.tested)):
        yield sample_note(errors.rows)


def _errors_by_step(frame: Frame[Any, Any, Any]) -> marks.Item:
    return marks.Background(
        _("Measuring the errors…"),
        _errors_so_far,
        (frame.run, frame.index, frame.look),
        lambda errors: error_chart(
            errors, pgettext("noun: a step of an algorithm", "step"), errors.at[-1], frame.is_figure
        ),
        keeps_last=True,
    )


def _errors_so_far(run: Run, index: int, look: Any) -> Errors:
    story = cast(ModelStory[Any, Any], run.story)
    spaced = np.linspace(0, index, _CHARTED_STEPS), np.geomspace(1, index + 1, _CHARTED_STEPS) - 1
    at = np.unique(np.rint(spaced).astype(int))
    models = [story.model(run.steps[each], look) for each in at]
    return errors_of(
        models[0].split, at, lambda points: (each.predict(points) for each in models), MOST_CHARTED
    )
