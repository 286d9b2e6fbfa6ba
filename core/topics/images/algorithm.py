"""PCA of images: every image is the mean image plus a weighted sum of component images.

An image is a row of d numbers. Its score on a component is that component's weight in it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...numerics import Centered, Components, Floats, principal_components


@dataclass(frozen=True, eq=False)
class Basis:
    mean: Floats  #: (d,)
    components: Components
    errors: Floats  #: (r + 1,) The mean squared error a value, with 0, 1, 2 … components.

    def scores(self, images: NDArray[Any], kept: int) -> Floats:
        """(m, kept) How much of each of the first components is in each of (m, d) images."""
        return np.asarray((images - self.mean) @ self.components.directions[:kept].T)

    def rebuilt(self, scores: Floats) -> Floats:
        """(m, d) The images that these scores describe."""
        return np.asarray(self.mean + scores @ self.components.directions[: scores.shape[-1]])


def find_basis(images: NDArray[Any]) -> Basis:
    centered = Centered(images)
    components = principal_components(centered)
    # What the dropped components held is exactly what the reconstructions lack.
    dropped = np.append(np.cumsum(components.variances[::-1])[::-1], 0)
    return Basis(centered.mean, components, dropped * (len(images) - 1) / images.size)


@dataclass(frozen=True)
class Originals:
    """The images as they are."""


@dataclass(frozen=True)
class Reconstructed:
    kept: int  #: How many components. With none, every image is the mean image.
    share: float  #: Of the variance.
    error: float


Step = Originals | Reconstructed


def steps(basis: Basis, keep: int) -> Iterator[Step]:
    yield Originals()
    errors = basis.errors.tolist()
    for kept in range(keep + 1):
        yield Reconstructed(kept, 1 - errors[kept] / errors[0], errors[kept])


def numbers_stored(images: int, values: int, kept: int) -> int:
    """The mean image, the component images, and each image's scores."""
    return values + kept * values + images * kept


def errors_against(basis: Basis, noisy: NDArray[Any], clean: NDArray[Any]) -> Floats:
    """(r + 1,) Like `Basis.errors`, but from the noisy images' reconstructions to clean ones."""
    every = len(basis.components.variances)
    used, right = basis.scores(noisy, every), basis.scores(clean, every)
    gains = (np.square(right) - np.square(right - used)).sum(axis=0)
    squares = np.square(clean - basis.mean).sum() - np.append(0, np.cumsum(gains))
    return np.asarray(np.maximum(squares, 0) / clean.size)
