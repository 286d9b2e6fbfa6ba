"""The largest singular values of a sparse matrix, which is never made dense."""

from collections.abc import Callable
from itertools import count

import numpy as np

from ...numerics import Floats, checkpoint, in_blocks, one_blas_thread, seeded, with_fixed_signs
from .counts import Sparse

#: A symmetric matrix, given as its product with a vector.
Product = Callable[[Floats], Floats]
_SMALL = 400  # With a side as short as this, a dense eigensolver is quicker.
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
    components = with_fixed_signs((times(tall, vectors / values) if is_wide else vectors).T)
    components[np.abs(components) < 1e-13] = 0
    return values, components


def times(matrix: Sparse, columns: Floats) -> Floats:
    """`matrix @ columns`, with half of the columns on each of two threads if that pays."""
    width = columns.shape[1]
    share = -(-width // 2) if matrix.nnz > _MANY else width
    return np.hstack(in_blocks(lambda some: np.asarray(matrix @ columns[:, some]), width, share))


def _leading_eigenpairs(tall: Sparse, k: int) -> tuple[Floats, Floats]:
    """At least k of `tall.T @ tall`."""
    side = tall.shape[1]
    if side <= _SMALL:
        squares, vectors = np.linalg.eigh((tall.T @ tall).toarray())
        return np.asarray(squares, dtype=float), np.asarray(vectors, dtype=float)
    product = _gram(tall)
    squares, vectors = _lanczos(product, side, k, seed=0)
    if not _may_have_ties(product, vectors):
        return squares, vectors
    # From one start, Lanczos may find a repeated eigenvalue too few times. So look among the rest.
    for seed in count(1):
        more, others = _lanczos(_without(product, squares, vectors), side, k, seed)
        missed = more > np.sort(squares)[-k] + 1e-9 * squares.max()
        if not missed.any():
            break
        squares, vectors = np.append(squares, more[missed]), np.hstack([vectors, others[:, missed]])
    return squares, vectors


def _gram(tall: Sparse) -> Product:
    """`tall.T @ tall`, which would be nearly dense if it were multiplied out."""
    # The order of the rows does not change the product, and rows of one length run faster.
    order, parts = np.argsort(np.diff(tall.indptr), kind="stable"), 1 + (tall.nnz > _MANY)
    blocks = [tall[order[first::parts]] for first in range(parts)]
    transposed = [block.T for block in blocks]

    def product(vector: Floats) -> Floats:
        checkpoint()
        each = in_blocks(lambda at: transposed[at.start] @ (blocks[at.start] @ vector), parts, 1)
        return np.asarray(sum(each[1:], each[0]))

    return product


def _lanczos(product: Product, side: int, k: int, seed: int) -> tuple[Floats, Floats]:
    from scipy.sparse.linalg import LinearOperator, eigsh

    operator = LinearOperator((side, side), product, dtype=np.float64)
    start = seeded(seed).uniform(-1, 1, side)
    return eigsh(operator, k, v0=start, ncv=k + max(k // 2, 20), tol=1e-9, rng=seed)


def _may_have_ties(product: Product, vectors: Floats) -> bool:
    """Eigenvalues repeat where documents or words can swap places and leave the matrix as it was.

    Those get equal entries in a product with ones, and only a tie can give them unequal weights.
    """
    sums = product(product(np.ones(len(vectors))))
    order = np.argsort(sums)
    alike = np.diff(sums[order]) <= 1e-12 * sums[order[1:]]
    return bool((np.abs(vectors[order[1:][alike]] - vectors[order[:-1][alike]]) > 1e-6).any())


def _without(product: Product, squares: Floats, vectors: Floats) -> Product:
    """The same matrix, with these eigenvalues set to 0."""
    return lambda vector: product(vector) - vectors @ (squares * (vector @ vectors))
