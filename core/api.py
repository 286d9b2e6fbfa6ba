"""All that the author of a topic imports. docs/architecture.md shows how to write one."""

from .engine import marks
from .engine.generators.step import Step, Steps
from .engine.generators.topic import topic
from .engine.kinds import Choice, Flag, Integer, Name, Names, Real, Vector
from .engine.settings import setting
from .engine.story import Status
from .engine.tables.labeled import Labeled
from .numerics.arrays import Floats, Integers
from .numerics.randomness import seeded
from .text.blocks import Block, Formula, Prose, ResultTable
from .text.errors import InputError
from .text.language import _, ngettext
from .text.numbers import count, factor, number, percent, significant, written_sum

__all__ = [
    "Block", "Choice", "Flag", "Floats", "Formula", "InputError", "Integer", "Integers", "Labeled",
    "Name", "Names", "Prose", "Real", "ResultTable", "Status", "Step", "Steps", "Vector", "_",
    "count", "factor", "marks", "ngettext", "number", "percent", "seeded", "setting",
    "significant", "topic", "written_sum",
]  # fmt: skip
