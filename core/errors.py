"""The one error that users are meant to see."""


class InputError(ValueError):
    """Data or a setting that cannot be used. The message is a sentence that names the cause."""
