"""The directions along which centered points vary the most."""

import numpy as np

from ..arrays import Floats


def leading_components(centered: Floats, count: int) -> tuple[Floats, Floats]:
    """The first `count` components (count, d), and each one's share of the variance."""
    unit = centered / (np.abs(centered).max() or 1.0)
    rows, columns = unit.shape
    if rows >= columns or rows < count + 1:
        spreads, vectors = np.linalg.eigh(unit.T @ unit)
        components = vectors[:, ::-1][:, :count].T
    else:  # Wide data has a smaller Gram matrix, with the same eigenvalues.
        spreads, vectors = np.linalg.eigh(unit @ unit.T)
        components = np.linalg.qr(unit.T @ vectors[:, ::-1][:, :count]).Q.T
    spreads = np.maximum(spreads[::-1], 0)
    return with_fixed_signs(components), spreads[:count] / (spreads.sum() or 1.0)


def with_fixed_signs(components: Floats) -> Floats:
    """Make each component's largest entry positive. Among entries that tie, the first decides."""
    sizes = np.abs(components)
    deciding = (sizes >= sizes.max(axis=1, keepdims=True) - 1e-9).argmax(axis=1)
    signs = np.sign(components[np.arange(len(components)), deciding])
    return np.asarray(components * signs[:, None])
