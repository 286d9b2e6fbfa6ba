"""Sentences, numbers, formulas and questions."""

from .blocks import *
from .captions import *
from .delimited import *
from .direction import *
from .errors import *
from .language import *
from .language import _ as _
from .latex import *
from .notation import *
from .numbers import *
from .parsing import *
from .questions import *
from .rewording import *
from .widths import *
