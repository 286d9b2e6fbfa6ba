"""What PCA and correlation share: their settings, and what a variance needs."""

import numpy as np

from ..arrays import Floats
from ..data.features import Features
from ..data.table import listed
from ..errors import InputError
from ..kinds import Choice, Text
from ..language import _
from ..narration import Note
from ..settings import setting

DIVISORS = {1: "n − 1", 0: "n"}
SHOWN_COLUMNS = 30  #: A heat map of more could not be read.


def ddof_setting() -> int:
    about = _("Variances divide by n − ddof: 1 for a sample, 0 for a whole population.")
    return setting(1, Choice(DIVISORS), _("Divide by"), about, place="more", restarts=False)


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
