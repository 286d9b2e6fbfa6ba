"""The algorithms, their steps and their stories, with no GUI. docs/python.md is the guide."""

from .errors import InputError
from .opening import make_stage, start
from .run import Frame, Run
from .scene import Scene

__all__ = ["Frame", "InputError", "Run", "Scene", "make_stage", "start"]
