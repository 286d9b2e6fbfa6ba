"""All that the author of a topic imports. docs/architecture.md shows how to write one."""

from .engine import marks
from .engine.generators.step import Step, Steps
from .engine.generators.topic import topic
from .engine.kinds import Choice, Flag, Integer, Name, Names, Real, Vector
from .engine.models.whitening import whitened
from .engine.settings import setting
from .engine.story import Status
from .engine.tables.labeled import Labeled
from .engine.tables.split import share_setting, split_seed_setting
from .numerics.arrays import Floats, Integers
from .numerics.randomness import seeded
from .text.blocks import Block, Latex, Prose, ResultTable, indented
from .text.direction import isolated
from .text.errors import InputError
from .text.language import N_, _, ngettext, pgettext
from .text.latex import LatexWriter, equation, fraction, latex_matrix, latex_name, latex_sum
from .text.notation import separated
from .text.numbers import count, number, percent, significant

__all__ = [
    "N_",
    "Block",
    "Choice",
    "Flag",
    "Floats",
    "InputError",
    "Integer",
    "Integers",
    "Labeled",
    "Latex",
    "LatexWriter",
    "Name",
    "Names",
    "Prose",
    "Real",
    "ResultTable",
    "Status",
    "Step",
    "Steps",
    "Vector",
    "_",
    "count",
    "equation",
    "fraction",
    "indented",
    "isolated",
    "latex_matrix",
    "latex_name",
    "latex_sum",
    "marks",
    "ngettext",
    "number",
    "percent",
    "pgettext",
    "seeded",
    "separated",
    "setting",
    "share_setting",
    "significant",
    "split_seed_setting",
    "topic",
    "whitened",
]  # fmt: skip
