"""A picture as data. A topic lists marks, and the window draws them.

Places are in the data's units. Widths, gaps and sizes are pixels at the usual scale.
"""

from .axis import Axis as Axis
from .camera import is_dense as is_dense
from .colors import *
from .data_marks import *
from .gestures import *
from .heat import Heat as Heat
from .images import *
from .panel import *
from .plots import *
from .shapes import *
