"""The largest singular values of a sparse matrix, which is never made dense."""

import math

import numpy as np

from ..arrays import Floats
from ..parallel import in_blocks, one_blas_thread
from ..progress import checkpoint
from ..randomness import seeded
from .documents_counts import Sparse

_SMALL = 400  # With a side as short as this, a dense eigensolver is quicker, and never misses ties.
_MANY = 300_000  # With more entries, a product is worth sharing among threads.
_BLOCKS = 4
_NEGLIGIBLE = 1e-12  # Of the largest eigenvalue. Below it lies only rounding.


def truncated_svd(matrix: Sparse, k: int) -> tuple[Floats, Floats]:
    """S and Vᵀ, for k topics or as many as the matrix has. A topic's largest entry is positive."""
    is_wide = matrix.shape[0] < matrix.shape[1]
    tall = matrix.T.tocsr() if is_wide else matrix
    with one_blas_thread():  # The products are small, and more threads only wait on each other.
        squares, vectors = _leading_eigenpairs(tall, k)
    order = np.argsort(-squares, kind="stable")[:k]
    order = order[squares[order] > _NEGLIGIBLE * squares.max()]
    values, vectors = np.sqrt(squares[order]), vectors[:, order]
    components = np.ascontiguousarray((tall @ vectors / values if is_wide else vectors).T)
    peaks = components[np.arange(len(values)), np.abs(components).round(12).argmax(axis=1)]
    components *= np.sign(peaks)[:, None]
    components[np.abs(components) < 1e-13] = 0
    return values, components


def _leading_eigenpairs(tall: Sparse, k: int) -> tuple[Floats, Floats]:
    """At least k of `tall.T @ tall`."""
    rows, side = tall.shape
    if side <= _SMALL:
        squares, vectors = np.linalg.eigh((tall.T @ tall).toarray())
        return np.asarray(squares, dtype=float), np.asarray(vectors, dtype=float)
    from scipy.sparse.linalg import LinearOperator, eigsh

    size = math.ceil(rows / (_BLOCKS if tall.nnz > _MANY else 1))
    blocks = {first: tall[first : first + size] for first in range(0, rows, size)}
    turned = {first: block.T for first, block in blocks.items()}

    def times(vector: Floats) -> Floats:
        checkpoint()
        parts = in_blocks(lambda at: turned[at.start] @ (blocks[at.start] @ vector), rows, size)
        return np.asarray(sum(parts))

    operator = LinearOperator((side, side), times, dtype=np.float64)
    return eigsh(operator, k, v0=seeded(0).uniform(-1, 1, side), tol=1e-10)
