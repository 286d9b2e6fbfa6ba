"""The log of unexpected errors."""

import logging
import sys
from contextlib import suppress
from functools import cache

from .preferences import own_folder


def log(error: BaseException) -> None:
    """To stderr, and to errors.log beside the preferences."""
    _logger().error("Unexpected error", exc_info=error)


@cache
def _logger() -> logging.Logger:
    from logging.handlers import RotatingFileHandler

    logger = logging.getLogger("mlsteps")
    if sys.stderr is not None:
        logger.addHandler(logging.StreamHandler())
    with suppress(OSError):
        own_folder().mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(own_folder() / "errors.log", "a", 10**6, 1, "utf-8")
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logger.addHandler(file)
    return logger
