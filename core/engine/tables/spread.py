"""What PCA and correlation share: their settings, and what a variance needs."""

from collections.abc import Sequence

import numpy as np

from ...data import Features
from ...numerics import Floats
from ...text import ChoiceQuestion, InputError, Note, Question, _, listed, pgettext, significant

SHOWN_COLUMNS = 30  #: A heat map of more could not be read.


def check_rows(features: Features) -> None:
    if len(features.rows) < 2:
        raise InputError(_("A variance needs at least two rows, and there is only one to use."))


def constant_notes(names: Sequence[str], variances: Floats, text: str) -> list[Note]:
    """`text`, with the `{names}` of the columns that do not vary, if there are any."""
    constant = [names[at] for at in np.flatnonzero(variances == 0).tolist()]
    return [Note(text.format(names=listed(constant, 4)))] if constant else []


def sign_question(first: str, second: str, covariance: float) -> Question:
    sign = int(np.sign(covariance))
    reasons = {
        1: _("Both are often above their means together. The covariance is {value}."),
        0: _("The positive and the negative products cancel. The covariance is {value}."),
        -1: _("One is often above its mean when the other is below. The covariance is {value}."),
    }
    return ChoiceQuestion(
        prompt=_("Which sign will the covariance of “{first}” and “{second}” have?").format(
            first=first, second=second
        ),
        reason=reasons[sign].format(value=significant(covariance, 3)),
        options=[
            pgettext("a covariance or a product", "positive"),
            pgettext("a covariance or a product", "zero"),
            pgettext("a covariance or a product", "negative"),
        ],
        answer=1 - sign,
    )
