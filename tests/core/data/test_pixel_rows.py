import numpy as np
import pytest
from scipy.ndimage import gaussian_filter
from sklearn.datasets import load_digits

from mlsteps.core.data.features import features_of
from mlsteps.core.data.pixel_rows import pixel_rows
from mlsteps.core.data.table import table_of

NOISE = np.random.RandomState(0).normal(size=(100, 64))


def found_in(points, standardize=False):
    return pixel_rows(features_of(table_of(points), standardize=standardize))


@pytest.mark.parametrize("standardize", [False, True])
def test_the_digits_are_ink_on_8_by_8_pixels(standardize):
    digits = load_digits()
    found = found_in(digits.data, standardize)
    assert found.is_ink
    assert found.levels(digits.data[:3]) == pytest.approx(digits.images[:3] * 255 / 16, abs=0.51)
    assert (found.levels(digits.data[:1], True)[0] == found.levels(digits.data[:1])[0].T).all()


def test_photos_need_not_be_square():
    photos = gaussian_filter(np.random.RandomState(0).rand(50, 12, 10), (0, 1.5, 1.5))
    found = found_in(photos.reshape(50, -1))
    assert (found.layout[:2], found.is_ink) == ((12, 10), False)


@pytest.mark.parametrize(
    "points",
    [NOISE, NOISE.cumsum(axis=1), NOISE[:, :1] + 0.3 * NOISE, NOISE[:, :16], np.ones((5, 64))],
    ids=["noise", "curves", "one common factor", "few columns", "constant"],
)
def test_other_tables_are_not_taken_for_images(points):
    assert found_in(points) is None
