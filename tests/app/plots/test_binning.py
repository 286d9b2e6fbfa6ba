import numpy as np
from scipy.ndimage import grey_dilation

from mlsteps.app.plots.binning import bin_points
from mlsteps.app.plots.viewport import Viewport


def test_each_point_covers_a_dot_and_later_points_lie_on_top():
    cells = np.random.RandomState(0).randint(0, (900, 700), (6000, 2))
    cells[:2] = (0, 0), (899, 699)
    view = Viewport((0, 900, -700, 0), (0, 0, 900, 700))
    bins = bin_points((cells + 0.5) * (1, -1), view, density=1, radius=2)

    expected = np.zeros((701, 901), dtype=int)
    for number, (x, y) in enumerate(cells, 1):
        expected[y, x] = number
    dot = np.ones((5, 5), dtype=bool)
    dot[::4, ::4] = False
    assert (bins.left, bins.top) == (0, 0)
    assert (bins.owners == grey_dilation(expected, footprint=dot, mode="constant")).all()
