"""Programs that some tests need. CI installs them, so there their absence is a failure."""

import os
import shutil

import pytest


def required(*names):
    """The path of the first of these programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    if os.environ.get("CI"):
        pytest.fail(f"{names[0]} is not installed")
    pytest.skip(f"{names[0]} is not installed")
