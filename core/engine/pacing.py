"""Which steps of a long run the Step button stops at."""

import math

SHORT_RUN = 32  #: A run with at most this many steps stops at every one.
SINGLE_STEPS = 8
_GROWTH = 1.45  # Twelve strides lead from step 8 to about step 700.


def on_stride(position: int) -> bool:
    """True for the first few positions, and then for ever fewer: 0, 1, … 8, 12, 18, 27, 40, …"""
    stop = SINGLE_STEPS
    while stop < position:
        stop = math.ceil(stop * _GROWTH)
    return position <= SINGLE_STEPS or position == stop
