"""Mathematics that topics share, and the tools for large arrays."""

from .affine import *
from .arrays import *
from .centering import *
from .circle import *
from .components import *
from .memory import *
from .parallel import *
from .progress import *
from .randomness import *
from .rounding import *
