"""The largest singular values of a sparse matrix, which is never made dense."""

import numpy as np

from ..arrays import Floats
from ..parallel import in_blocks, one_blas_thread
from ..progress import checkpoint
from ..randomness import seeded
from .documents_counts import Sparse

_SMALL = 400  # With a side as short as this, a dense eigensolver is quicker, and never misses ties.
_MANY = 300_000  # With more entries, a product is worth sharing between two threads.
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
    side = tall.shape[1]
    if side <= _SMALL:
        squares, vectors = np.linalg.eigh((tall.T @ tall).toarray())
        return np.asarray(squares, dtype=float), np.asarray(vectors, dtype=float)
    from scipy.sparse.linalg import LinearOperator, eigsh

    # The order of the rows does not change the product, and rows of one length run faster.
    order, parts = np.argsort(np.diff(tall.indptr), kind="stable"), 1 + (tall.nnz > _MANY)
    blocks = [tall[order[first::parts]] for first in range(parts)]
    turned = [block.T for block in blocks]

    def times(vector: Floats) -> Floats:
        checkpoint()
        products = in_blocks(lambda at: turned[at.start] @ (blocks[at.start] @ vector), parts, 1)
        return np.asarray(np.sum(np.array(products), axis=0))

    operator = LinearOperator((side, side), times, dtype=np.float64)
    return eigsh(operator, k, v0=seeded(0).uniform(-1, 1, side), tol=1e-10)
