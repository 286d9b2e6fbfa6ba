import numpy as np
import pytest

from mlsteps.core.numerics.snapping import snapped

WHOLE = np.array([[1, 1], [2, 1], [2, 3], [5, 4], [6, 5], [7, 3]], dtype=float)


@pytest.mark.parametrize(
    ("scale", "place", "wanted"),
    [
        (1, (4.01, 2.96), (4, 3)),
        (1, (4.47, 3.25), (4.5, 3.25)),
        (100, (401, -3), (400, 0)),
        (0.1, (0.301, 0.699), (0.3, 0.7)),
    ],
)
def test_a_place_near_a_round_value_goes_there(scale, place, wanted):
    pixel = np.array([0.008, -0.008]) * scale
    assert snapped(np.array(place), WHOLE * scale, pixel).tolist() == list(wanted)


def test_measured_data_does_not_snap():
    points = np.random.RandomState(0).normal(size=(50, 2))
    assert snapped(np.array([1.01, 2.01]), points, np.array([0.01, 0.01])).tolist() == [1.01, 2.01]
