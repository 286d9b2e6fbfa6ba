"""The unit circle, from which rims, ellipses and outlines are made."""

import numpy as np

_TURN = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])  #: (73, 2) It ends where it begins.
