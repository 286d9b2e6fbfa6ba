import numpy as np
import pytest
from pytest import approx

from mlsteps.core import start


@pytest.mark.parametrize(("columns", "k"), [(1, 30), (2, 4), (20, 5)])
@pytest.mark.parametrize(("offset", "spread"), [(0, 1), (2000, 1), (1e9, 1), (0, 1e-7), (50, 1e-3)])
def test_the_running_totals_equal_a_count_from_scratch(columns, k, offset, spread):
    random = np.random.RandomState(k)
    centers = random.uniform(-5, 5, (k, columns))
    points = (
        offset + centers[random.randint(k, size=900)] + random.normal(0, spread, (900, columns))
    )
    run = start("kmeans", points, centroids=points[:k])
    for index in range(1, run.reach() + 1):
        step = run.frame(index).report()
        offsets = points - np.array(step["centroids"])[step["labels"]]
        assert step["sizes"] == np.bincount(step["labels"], minlength=k).tolist()
        assert step["inertia"] == approx(np.square(offsets).sum(), rel=1e-10)
