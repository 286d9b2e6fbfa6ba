"""Where to write the name of each class on a map."""

import numpy as np

from ...data import Classes
from ...numerics import Floats

_MOST_CLASSES = 12  # More names would crowd the map.
FEW_POINTS = 500  #: A name would hide too many of so few, so it stands above its class.


def class_places(xy: Floats, classes: Classes | None) -> dict[int, Floats]:
    """For each class, its point nearest to its median, or among few points the top of its bulk.

    It is empty where a legend is the better key.
    """
    if classes is None or not 1 < len(classes.names) <= _MOST_CLASSES:
        return {}
    places = {}
    for code in range(len(classes.names)):
        members = xy.compress(classes.codes == code, axis=0)
        if not len(members):
            continue
        half = len(members) // 2
        offsets = np.abs(members - np.partition(members, half, axis=0)[half])
        gaps = offsets[:, 0] + offsets[:, 1]
        places[code] = members[gaps.argmin()]
        if len(xy) <= FEW_POINTS:
            places[code][1] = members[gaps <= 2 * np.partition(gaps, half)[half], 1].max()
    return places
