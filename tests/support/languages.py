"""Another language for a part of a test."""

from contextlib import contextmanager

from mlsteps.core.text import current_language, set_language


@contextmanager
def using_language(code):
    before = current_language()
    set_language(code)
    try:
        yield
    finally:
        set_language(before)
