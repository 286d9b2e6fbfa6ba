"""The fold that shows each cluster's profile, selects its rows and names it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ...text import Cell, ResultTable, _, count, decimals_for, fixed, ngettext, percent, shortened
from ...text.notation import listed
from .. import marks
from ..kinds import Text
from ..run import Frame
from ..scene import Scene
from .profiles import Profile, profiles_at
from .story import true_classes

_MOST_SHOWN = 8  # Of more clusters, only the clicked one has its profile shown.
_MOST_MEANS, _MOST_TEXTS = 8, 4
_LONGEST_NAME = 18
_QUICK_CELLS = 100_000  # A larger table is described in the background.
_FULL_BAR = 2  # Standard deviations.


def cluster_folds(frame: Frame[Any, Any, Any]) -> list[marks.Fold]:
    """Those of every topic that clusters the rows of a table."""

    def items() -> Iterable[marks.Item]:
        table, arguments = frame.story.features.table, (frame.story, frame.step)
        if table.rows * len(table.columns) <= _QUICK_CELLS:
            return _items(frame, profiles_at(*arguments))
        label, make = _("Describing the clusters…"), partial(_items, frame)
        return [marks.Background(label, profiles_at, arguments, make, marks.working)]

    return [marks.fold(frame.look, "profiles", _("Cluster profiles"), items), *true_classes(frame)]


def _items(frame: Frame[Any, Any, Any], found: Sequence[Profile]) -> Iterator[marks.Item]:
    if not found:
        yield marks.Text(_("This step has no clusters to describe, or too many. Press Step."))
        return
    yield _overview(frame, found)
    if any(each.means for each in found):
        text = _(
            "A bar to the right means above the mean of all rows. "
            "A full bar is {most} standard deviations."
        )
        yield marks.Text(text.format(most=_FULL_BAR))
    shown = found
    if len(found) > _MOST_SHOWN:
        source = frame.scene.selected and frame.scene.selected.source
        shown = [each for each in found if source == ("cluster", each.number - 1)] or found[:1]
    for profile in shown:
        yield list(_profile_items(frame, profile))


def _select(frame: Frame[Any, Any, Any], scene: Scene, cluster: int) -> Scene:
    rows = frame.story.features.rows.compress(frame.story.clusters(frame.step)[0] == cluster)
    return scene.selecting(rows, ("cluster", cluster)) if scene.data is frame.scene.data else scene


def _overview(frame: Frame[Any, Any, Any], found: Sequence[Profile]) -> marks.Cells:
    rows: list[list[Cell]] = [
        [each.number, frame.cluster_names.of(at), each.size, percent(each.share)]
        for at, each in enumerate(found)
    ]
    header = [_("cluster"), _("name"), _("rows"), _("share")]
    return marks.Cells(
        ResultTable(_("Cluster profiles"), header, rows),
        "profiles",
        numbered=True,
        click=partial(_select, frame),
    )


def _profile_items(frame: Frame[Any, Any, Any], profile: Profile) -> Iterator[marks.Item]:
    cluster = profile.number - 1
    title = ngettext(
        "Cluster {number} · {count} row", "Cluster {number} · {count} rows", profile.size
    )
    select = marks.Link(_("Select"), partial(_select, frame, cluster=cluster), "select_cluster")
    yield marks.Heading(title.format(number=profile.number, count=count(profile.size)), select)
    if cluster < frame.cluster_count:
        yield marks.Input(
            "cluster_name",
            _("Name"),
            _("The name goes into the legend, the table and the exports."),
            Text(),
            frame.cluster_names.of(cluster),
            lambda scene, name: scene.with_cluster_name(cluster, name.strip()),
        )
    if profile.means:
        yield _means(profile)
    text = _("{column}: most often {value}, {share} ({overall} of all rows).")
    for name, (value, share, overall) in islice(profile.commonest.items(), _MOST_TEXTS):
        shares = {"share": percent(share), "overall": percent(overall)}
        yield marks.Text(text.format(column=name, value=shortened(value, 40), **shares))
    if profile.typical_names:
        names = listed(shortened(each, 40) for each in profile.typical_names)
        yield marks.Text(_("Most typical rows: {names}.").format(names=names), "typical_rows")


def _means(profile: Profile) -> marks.Cells:
    """Of many columns, those in which the cluster differs most."""
    means = list(profile.means.items())
    if len(means) > _MOST_MEANS:
        means = sorted(means, key=lambda each: -abs(each[1].difference))[:_MOST_MEANS]
    rows: list[list[Cell]] = []
    for name, mean in means:
        decimals = decimals_for(max(abs(mean.cluster), abs(mean.overall)))
        if mean.difference:  # Enough to show a gap of one standard deviation.
            decimals = max(
                decimals, decimals_for((mean.cluster - mean.overall) / mean.difference, 2)
            )
        values = (
            fixed(each if decimals >= 4 else round(each, decimals), decimals)
            for each in (mean.cluster, mean.overall)
        )
        rows.append([shortened(name, _LONGEST_NAME), *values, round(mean.difference, 2)])
    header = [_("column"), _("mean"), _("all rows"), _("difference")]
    title = _("The means of cluster {number}").format(number=profile.number)
    bars = [min(max(mean.difference / _FULL_BAR, -1), 1) for _name, mean in means]
    return marks.Cells(ResultTable(title, header, rows), "profile", bars=bars)
