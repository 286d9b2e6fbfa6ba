"""The directions along which centered points vary the most: the one eigensolver of mlsteps."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .centering import Centered
from .randomness import seeded

#: Squaring the data halves its digits, so eigenvalues below this share get a second look.
_FAINT = 1e-7
#: A spread below this share of the largest is rounding error. It applies to sums of squares.
NOISE = 1e-29
#: Eigenvalues this close, relative to their size, count as equal.
TIE = 1e-11
_CACHED = 2**15  # This many numbers fit the cache.


@dataclass(frozen=True, eq=False)
class Components:
    """All r = min(n, d) principal components of n rows and d columns, the strongest first."""

    directions: Floats  #: (r, d) Orthonormal rows with fixed signs.
    variances: Floats  #: (r,) Never negative, and exactly 0 where the data does not vary.
    ratios: Floats  #: (r,) Each one's share of the variance. All are 0 if nothing varies.


def principal_components(centered: Floats | Centered, ddof: int = 1) -> Components:
    """The eigenvectors and eigenvalues of the covariance matrix of `centered` (n, d)."""
    rows, columns = centered.shape
    is_in_blocks = isinstance(centered, Centered) and rows >= columns
    data, unit = (centered if is_in_blocks else np.asarray(centered[:], dtype=float)), 1.0
    with np.errstate(over="ignore", invalid="ignore"):
        products = _products(data)
        if not 1e-100 < products.trace() < 1e100:  # Squares of extreme numbers overflow or vanish.
            unit = float(np.abs(data[:]).max()) or 1.0
            products = _products(data := data[:] / unit)
    squares, directions = (_of_tall if rows >= columns else _of_wide)(data, products)
    _settle_ties(squares, directions)
    for some in np.array_split(directions, directions.size // _CACHED + 1):
        some[:] = with_fixed_signs(some)
    return Components(
        directions,
        squares / max(rows - ddof, 1) * unit * unit,
        squares / (squares.sum() or 1.0),
    )


def components_of_matrix(covariance: Floats) -> Components:
    """The same from a (d, d) covariance matrix. A negative eigenvalue counts as 0."""
    variances, directions = _eigenpairs(covariance)
    variances[variances <= np.finfo(float).eps * len(variances) * variances[0]] = 0
    _settle_ties(variances, directions)
    return Components(with_fixed_signs(directions), variances, variances / (variances.sum() or 1))


def leading_components(centered: Floats, count: int) -> tuple[Floats, Floats]:
    """The first `count` components (count, d), and each one's share of the variance."""
    missing = count - len(centered)
    if missing > 0:  # Rows of zeros add directions without adding variance.
        centered = np.pad(centered, ((0, missing), (0, 0)))
    found = principal_components(centered)
    return found.directions[:count], found.ratios[:count]


def with_fixed_signs(components: Floats) -> Floats:
    """Make each component's largest entry positive. Among entries that tie, the first decides."""
    sizes = np.abs(components)
    deciding = (sizes >= sizes.max(axis=1, keepdims=True) - 1e-9).argmax(axis=1)
    signs = np.sign(components[np.arange(len(components)), deciding])
    fixed: Floats = np.multiply(components, signs[:, None], out=sizes)
    fixed += 0.0  # This turns -0 into 0.
    return fixed


def _products(data: Floats | Centered) -> Floats:
    """The smaller of XᵀX and XXᵀ, which have the same eigenvalues."""
    if isinstance(data, Centered):
        return data.products()
    return data.T @ data if len(data) >= data.shape[1] else data @ data.T


def _of_tall(
    data: Floats | Centered, products: Floats, noise: float | None = None
) -> tuple[Floats, Floats]:
    """Sums of squares and directions, from the d × d matrix XᵀX."""
    squares, directions = _eigenpairs(products)
    noise = NOISE * data.shape[1] * squares[0] if noise is None else noise
    if squares[0] <= noise:
        return np.zeros_like(squares), directions
    faint = squares < _FAINT * squares[0]
    if faint.any():
        rest = data[:] @ directions[faint].T
        squares[faint], turn = _of_tall(rest, rest.T @ rest, noise)
        directions[faint] = turn @ directions[faint]
    return np.minimum.accumulate(squares), directions


def _of_wide(data: Floats | Centered, products: Floats) -> tuple[Floats, Floats]:
    """The same from the n × n matrix XXᵀ."""
    squares, mixes = _eigenpairs(products)
    clear = int(np.count_nonzero(squares > _FAINT * squares[0]))
    mixes[:clear] /= np.sqrt(squares[:clear, None])
    directions = mixes @ data[:]
    if clear < len(data):
        strong, rest = directions[:clear], directions[clear:]
        _, lengths, rest = np.linalg.svd(rest - rest @ strong.T @ strong, full_matrices=False)
        flat = lengths**2 <= NOISE * data.shape[1] * squares[0]
        squares[clear:] = np.where(flat, 0, lengths**2)
        # Where the data does not vary, any direction at right angles to the others will do.
        rest[flat] = seeded(0).normal(size=rest[flat].shape)
        for _ in range(2):
            rest = np.linalg.qr((rest - rest @ strong.T @ strong).T).Q.T
        directions[clear:] = rest
    return np.minimum.accumulate(squares), directions


def _eigenpairs(symmetric: Floats) -> tuple[Floats, Floats]:
    """Eigenvalues, the largest first, and eigenvectors as rows."""
    values, vectors = np.linalg.eigh(symmetric)
    return np.maximum(values[::-1], 0), np.ascontiguousarray(vectors.T[::-1])


def _settle_ties(squares: Floats, directions: Floats) -> None:
    """Equal eigenvalues leave a choice of directions, which rounding and row order would make.

    Take those that lie closest to the columns' own axes, the first column first.
    """
    is_tied = squares[1:] >= squares[:-1] * (1 - TIE)
    preference = np.arange(directions.shape[1], 0, -1)
    for first, last in np.flatnonzero(np.diff(is_tied, prepend=False, append=False)).reshape(-1, 2):
        tied = directions[first : last + 1]
        tied[:] = _eigenpairs((tied * preference) @ tied.T)[1] @ tied
