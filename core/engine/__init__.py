"""From a scene to its run and its frames."""

from .kinds import *
from .playback import *
from .run import *
from .scene import *
from .settings import *
from .story import *
from .topic import *
