"""What PCA and correlation share: the divisor of a variance, and numbers fit to be shown."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..data.features import Features
from ..data.table import listed
from ..errors import InputError
from ..kinds import Choice, Integer, Text
from ..language import _
from ..narration import Note
from ..notation import decimals_for, number, significant
from ..quiz import ChoiceQuestion, Question
from ..settings import setting

DIVISORS = {1: "n − 1", 0: "n"}
SHOWN_COLUMNS = 30  #: A heat map of more could not be read.


def ddof_setting() -> int:
    about = _("Variances divide by n − ddof: 1 for a sample, 0 for a whole population.")
    return setting(1, Choice(DIVISORS), _("Divide by"), about, place="more", restarts=False)


def row_setting() -> int | None:
    """A look's clicked point, as its row in the table."""
    return setting(None, Integer(0, 2**53))


def zoomed_on_setting() -> str:
    """Names the coordinates that a look's `zoom` is in. With other axes, the zoom is not used."""
    return setting("", Text())


def divisor_symbol(ddof: int) -> str:
    """As it stands in a formula."""
    return "(n − 1)" if ddof else "n"


def check_rows(features: Features) -> None:
    if len(features.rows) < 2:
        raise InputError(_("A variance needs at least two rows, and there is only one to use."))


def constant_notes(features: Features, variances: Floats, text: str) -> list[Note]:
    """`text`, with the `{names}` of the columns that do not vary, if there are any."""
    names = [features.names[at] for at in np.flatnonzero(variances == 0)]
    return [Note(text.format(names=listed(names, 4)))] if names else []


def decimals_among(spreads: Floats) -> int:
    """How many decimals suit values of columns with these standard deviations."""
    return decimals_for(float(spreads[spreads > 0].min(initial=spreads.max())))


def coordinate(value: float, spread: float) -> str:
    """A value with no more digits than matter in a column with this standard deviation."""
    decimals = decimals_for(spread)
    return number(round(value, decimals) if spread > 1e-5 else value, decimals)


def tidy(values: ArrayLike, size: ArrayLike | None = None) -> Floats:
    """`values`, with 0 for what is only rounding error beside `size`, or else their largest."""
    numbers = np.asarray(values, dtype=float)
    size = np.abs(numbers).max(initial=0) if size is None else size
    return np.where(np.abs(numbers) <= np.multiply(size, 1e-13), 0.0, numbers)


def sign_question(first: str, second: str, covariance: float) -> Question:
    sign = int(np.sign(covariance))
    reasons = {
        1: _("The two tend to be above their means together: the covariance is {value}."),
        0: _("The products of the deviations add up to nothing: the covariance is {value}."),
        -1: _("One tends to be above its mean when the other is below: the covariance is {value}."),
    }
    return ChoiceQuestion(
        prompt=_("Which sign will the covariance of “{first}” and “{second}” have?").format(
            first=first, second=second
        ),
        reason=reasons[sign].format(value=significant(covariance, 3)),
        options=[_("positive"), _("zero"), _("negative")],
        answer=1 - sign,
    )
