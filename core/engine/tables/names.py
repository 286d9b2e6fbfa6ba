"""What a point is called in a title, a picture and a formula, and which point is worked."""

from collections.abc import Iterator

from ...data import Features, Table
from ...numerics import Floats
from ...text import WORKED_ROWS, _, translated
from ...text.language import pgettext
from ...text.latex import latex_name
from ...text.widths import shortened
from .. import marks
from ..scene import Stage
from ..settings import Look

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LONGEST_LABEL = 16
LONGEST_POINT_NAME = 24  #: In a sentence.


def worked_point(features: Features, row: int | None) -> int:
    """The position of the point that the arithmetic works: the clicked one, or else the first."""
    return features.point_of(row) or 0


def marked_point(features: Features, look: Look, row: int | None) -> int | None:
    """The worked point, if it was clicked or the arithmetic is open."""
    return worked_point(features, row) if look.is_explained else features.point_of(row)


def point_title(features: Features, position: int) -> str:
    return row_title(features.table, int(features.rows[position]))


def point_name(features: Features, position: int) -> str:
    """What a sentence calls a point: “Eger”, or “point 3”."""
    name = shortened(features.name_of(position), LONGEST_POINT_NAME)
    if features.table.has_word_names:
        return name
    return pgettext("a name that fits any grammatical case", "point {number}").format(number=name)


def marked_name(features: Features, position: int, at: Floats) -> marks.Marks:
    """The name of the marked point, where there are too many points to name them all."""
    if len(features.rows) > WORKED_ROWS:
        yield marks.Label(at, features.name_of(position), gap=12)


def row_title(table: Table, row: int) -> str:
    """The row's name. A number alone would not say what it is."""
    name = table.name_of(row)
    return _("Point {name}").format(name=name) if name.isdecimal() else translated(name)


def subscripted(letter: str, number: int | str) -> str:
    return letter + str(number).translate(_SUBSCRIPTS)


def point_label(features: Features, position: int) -> str:
    """A number becomes x₁ and so on, as in the formulas, since it could be a cluster's."""
    name = features.name_of(position)
    return subscripted("x", name) if name.isdecimal() else shortened(name, _LONGEST_LABEL)


def point_symbol(features: Features, position: int) -> str:
    """In LaTeX."""
    name = features.name_of(position)
    if name.isascii() and name.isdecimal():
        return f"x_{{{name}}}"
    return latex_name(name, f"x_{{{features.rows[position] + 1}}}")


def some_texts_of(stage: Stage) -> Iterator[str]:
    """Enough of the texts in its tables to tell their script."""
    for scene in stage.scenes:
        for column in scene.data.columns[:50] if isinstance(scene.data, Table) else ():
            yield column.name
            yield from () if column.is_number else filter(None, column.values[:20])
