"""The one error that users are meant to see."""

from typing import TYPE_CHECKING

from .language import _

if TYPE_CHECKING:
    from .narration import Note

OUT_OF_MEMORY = _("There is not enough memory for that; try fewer rows.")


class InputError(ValueError):
    """Data or a setting that cannot be used. The message is a sentence that names the cause."""

    offer: "Note | None" = None  #: Settings with which it would work, such as a sample.
