import math

import pytest

from mlsteps.core.numerics.rounding import round_down, round_nearest, round_up


@pytest.mark.parametrize("power", [1e-200, 1e-3, 1, 1e12])
@pytest.mark.parametrize(
    ("size", "down", "nearest", "up"), [(1.3, 1, 1, 2), (3.2, 2, 5, 5), (9, 5, 10, 10)]
)
def test_a_size_rounds_to_1_2_or_5_times_a_power_of_ten(power, size, down, nearest, up):
    found = [each(size * power) / power for each in (round_down, round_nearest, round_up)]
    assert found == pytest.approx([down, nearest, up])


def test_a_round_size_stays_and_one_just_beside_it_does_not():
    assert round_down(1000) == round_up(1000) == 1000
    assert round_down(math.nextafter(1000, 0)) == 500
    assert round_up(math.nextafter(1000, 2000)) == 2000
