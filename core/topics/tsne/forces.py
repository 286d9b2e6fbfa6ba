"""The two sums in the gradient of t-SNE, made fast.

A position on the map is a complex number, x + iy, so that one operation moves both coordinates.
Two points at a distance d have the similarity w = 1 / (1 + d²).
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...numerics import in_blocks
from .affinities import Affinities

Embedding = NDArray[np.complexfloating[Any, Any]]
Reals = NDArray[np.floating[Any]]

EXACT_ROWS = 400  #: Up to this many points, every pair is measured. More go by way of a grid.
_WIDEST_SPACING = 0.5  # Of the grid. The similarity itself falls to a half within 1.
_FEWEST_CELLS, _MOST_CELLS = 32, 640  # Along the longer side of the map.
_WORTH_A_THREAD = 1500  # Points.
_PATCH = np.indices((3, 3)).reshape(2, 9)


def embedding_type(rows: int) -> type[np.complexfloating[Any, Any]]:
    """Single precision is far finer than the grid, and twice as fast."""
    return np.complex128 if rows <= EXACT_ROWS else np.complex64


class Forces(NamedTuple):
    pulls: Embedding
    stretches: Reals  #: 1 / w for each pair of neighbors.
    pushes: Embedding
    total: float  #: Z


class Attraction:
    """The pairs that are neighbors in the data. Only they attract each other."""

    def __init__(self, affinities: Affinities) -> None:
        pairs = affinities.pairs
        self._strengths = pairs.data.astype(np.finfo(embedding_type(pairs.shape[0])).dtype)
        self._counts, self._ends = np.diff(pairs.indptr), pairs.indices.astype(np.intp)
        self._starts = pairs.indptr[:-1][self._counts > 0]
        self._entropy = -2 * float(pairs.data @ np.log(pairs.data))

    def pull(self, embedding: Embedding) -> tuple[Embedding, Reals]:
        """Σ_j p_ij w_ij (y_i − y_j) for each point i, and 1 / w for each pair."""
        gaps = embedding.repeat(self._counts)
        gaps -= embedding.take(self._ends, mode="wrap")
        stretches = np.square(gaps.real)
        stretches += np.square(gaps.imag)
        stretches += 1
        gaps *= self._strengths / stretches
        pull = np.zeros_like(embedding)
        pull[self._counts > 0] = np.add.reduceat(gaps, self._starts)
        np.subtract.at(pull, self._ends, gaps)
        return pull, stretches

    def divergence(self, forces: Forces) -> float:
        """KL(P‖Q) = Σ p log(p / q), where q = w / Z."""
        stretch = 2 * float((self._strengths * np.log(forces.stretches)).sum(dtype=float))
        return max(stretch + math.log(forces.total) - self._entropy, 0.0)


def forces_on(embedding: Embedding, attraction: Attraction) -> Forces:
    """On a large map, each sum gets a core of its own."""
    sums = [attraction.pull, push]
    if len(embedding) < _WORTH_A_THREAD:
        found: list[Any] = [each(embedding) for each in sums]
    else:
        found = in_blocks(lambda which: sums[which.start](embedding), len(sums), 1)
    return Forces(*found[0], *found[1])


def push(embedding: Embedding) -> tuple[Embedding, float]:
    """Σ_j w_ij² (y_i − y_j) for each point i, and Z, the sum of w over all ordered pairs."""
    return _push_by_pairs(embedding) if len(embedding) <= EXACT_ROWS else _push_by_grid(embedding)


def _push_by_pairs(embedding: Embedding) -> tuple[Embedding, float]:
    from scipy.spatial.distance import cdist

    xy = coordinates(embedding)
    similarities = cdist(xy, xy, "sqeuclidean")
    similarities += 1
    np.reciprocal(similarities, out=similarities)
    np.fill_diagonal(similarities, 0)
    total = float(similarities.sum())
    similarities *= similarities
    x, y, weight = (similarities @ np.column_stack([xy, np.ones(len(xy))])).T
    return weight * embedding - (x + 1j * y), total


def _push_by_grid(embedding: Embedding) -> tuple[Embedding, float]:
    """Spread each point over the nine grid nodes around it, convolve by FFT, and read back."""
    from scipy import fft

    xy = np.ascontiguousarray(coordinates(embedding).T)
    spans = np.ptp(xy, axis=1)
    spacing = _spacing_for(float(spans.max()))
    # The nodes stay on multiples of the spacing. A grid that slid would shake the points.
    nearest = np.rint(xy / spacing)
    off = xy / spacing - nearest
    splines = np.array([(0.5 - off) ** 2 / 2, 0.75 - off**2, (0.5 + off) ** 2 / 2])
    shares = (splines[:, None, 0] * splines[:, 1]).reshape(9, -1)
    x, y = (nearest - nearest.min(axis=1, keepdims=True)).astype(np.intp)
    used, rows, columns = int(x.max()) + 3, _padded(int(x.max()) + 3), _padded(int(y.max()) + 3)
    nodes = x * columns + y + (_PATCH[0] * columns + _PATCH[1])[:, None]
    density = np.zeros(used * columns, dtype=np.float32)
    np.add.at(density, nodes.ravel(), shares.ravel())

    # One axis at a time, which spares the rows that are only padding.
    kernels = _kernels(spacing, rows, columns)
    spectrum = fft.fft(fft.rfft(density.reshape(used, columns)), rows, axis=0, overwrite_x=True)
    fields = fft.irfft(fft.ifft(kernels.push * spectrum, axis=1, overwrite_x=True)[:, :used])
    x, y = (fields.reshape(2, -1).take(nodes, axis=1, mode="clip") * shares).sum(axis=1)

    # By Parseval's theorem, Z needs no inverse FFT. It must not count a point with itself.
    everything = np.vdot(np.square(coordinates(spectrum)), kernels.similarity)
    themselves = np.vdot(shares, kernels.within_patch @ shares)
    least = len(embedding) * (len(embedding) - 1) / (1 + float(spans @ spans))
    return x + 1j * y, max(float(everything) - float(themselves), least)


def _spacing_for(span: float) -> float:
    """It changes in jumps, so that a set of kernels lasts for many iterations."""
    wanted = max(min(_WIDEST_SPACING, span / _FEWEST_CELLS), span / _MOST_CELLS, 1e-8)
    return float(_WIDEST_SPACING * 2 ** (math.floor(2 * math.log2(wanted / _WIDEST_SPACING)) / 2))


def _padded(nodes: int) -> int:
    """Twice as many or a few more, so that the convolution does not wrap around the edge."""
    from scipy.fft import next_fast_len

    return 8 * int(next_fast_len(max(math.ceil(nodes / 4), 4), real=True))


class _Kernels(NamedTuple):
    push: Embedding  #: The spectra of w² · dx and w² · dy.
    similarity: Reals  #: That of w, as weights for the squared parts of half a spectrum.
    within_patch: Reals  #: (9, 9) w between the nodes around one point.


@lru_cache(maxsize=4)
def _kernels(spacing: float, rows: int, columns: int) -> _Kernels:
    from scipy import fft

    down, along = np.fft.fftfreq(rows)[:, None], np.fft.fftfreq(columns)
    dx, dy = (down * rows * spacing).astype("f4"), (along * columns * spacing).astype("f4")
    w = 1 / (1 + dx**2 + dy**2)
    dx[rows // 2] = dy[columns // 2] = 0  # Halfway around, the direction is ambiguous.
    # Spreading and reading back each blur the kernel, so it is sharpened by as much beforehand.
    blur = np.sinc(down) ** 6 * np.sinc(along[: columns // 2 + 1]) ** 6
    spectra = fft.rfft2(np.array([w**2 * dx, w**2 * dy, w])) * (1 / blur).astype("f4")
    similarity = spectra[2].real / (rows * columns)
    similarity[:, 1:-1] *= 2
    within_patch = fft.irfft2(spectra[2])[tuple(np.abs(_PATCH[:, :, None] - _PATCH[:, None]))]
    return _Kernels(spectra[:2], similarity.repeat(2), within_patch)


def coordinates(embedding: Embedding) -> Reals:
    """(n,) complex positions as (n, 2) numbers that share their memory."""
    return embedding.view(embedding.real.dtype).reshape(-1, 2)


def as_embedding(xy: Reals) -> Embedding:
    return np.asarray(xy[:, 0] + 1j * xy[:, 1], dtype=embedding_type(len(xy)))
