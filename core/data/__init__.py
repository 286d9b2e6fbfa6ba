"""Tables and other data: what they are, how they are read, and how they are made."""

from .column import *
from .features import *
from .source import *
from .table import *
