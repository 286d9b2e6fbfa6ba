"""t-SNE (van der Maaten and Hinton, 2008): a map on which neighbors stay neighbors.

P says how strongly two points are neighbors in the data, and Q how close they lie on the map.
Gradient descent moves the points so that the divergence KL(P‖Q) falls. The tuning lives in
`forces.py`.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...numerics import Floats
from .affinities import Affinities
from .forces import Attraction, Embedding, Forces, as_embedding, coordinates, forces_on
from .settings import Settings

START_SPREAD = 1e-4  #: The map starts so small that points can pass each other freely.
_SINGLE_ITERATIONS = 10
_STRIDE = 5  # Iterations in each later step,
_MOST_STEPS = 200  # or more in a long run, since every step keeps a map.


@dataclass(frozen=True, eq=False)
class Step:
    iteration: int
    embedding: Embedding  #: (n,) The map.
    divergence: float  #: KL(P‖Q), always of the true P.
    total: float  #: Z, the sum of all similarities on the map.


def steps(affinities: Affinities, start: Floats, settings: Settings) -> Iterator[Step]:
    attraction = Attraction(affinities)
    embedding = as_embedding(start * START_SPREAD)
    velocity = np.zeros_like(coordinates(embedding))
    gains = np.ones_like(velocity)
    for iteration in range(settings.iterations + 1):
        exaggeration = settings.exaggeration_at(iteration)
        forces = forces_on(embedding, attraction)
        if is_step(iteration, settings):
            yield Step(iteration, embedding, attraction.divergence(forces), forces.total)

        # A coordinate speeds up for as long as it keeps going downhill (Jacobs, 1988).
        downhill = -coordinates(gradient(forces, exaggeration))
        gains = np.where(velocity * downhill > 0, gains + 0.2, np.maximum(gains * 0.8, 0.01))
        rate = settings.rate_at(iteration, len(embedding))
        velocity = settings.momentum_at(iteration) * velocity + rate * gains * downhill
        embedding = _normalized(embedding + as_embedding(velocity))


def gradient(forces: Forces, exaggeration: float = 1) -> Embedding:
    """∂KL/∂y_i = 4 Σ_j (p_ij − q_ij) w_ij (y_i − y_j), where q_ij = w_ij / Z."""
    return 4 * (exaggeration * forces.pulls - forces.pushes / forces.total)


def is_step(iteration: int, settings: Settings) -> bool:
    stride = _STRIDE * math.ceil(settings.iterations / (_STRIDE * _MOST_STEPS))
    ends = (settings.exaggerated_iterations, settings.iterations)
    return iteration <= _SINGLE_ITERATIONS or iteration % stride == 0 or iteration in ends


def _normalized(embedding: Embedding) -> Embedding:
    """Centered, and no smaller than at the start.

    Without clusters to pull apart, exaggeration would shrink the map until rounding merged its
    points for good. On a tiny map the forces are proportional to its size, so scaling is harmless.
    """
    embedding -= embedding.mean()
    spread = float(np.sqrt(np.vdot(embedding, embedding).real / len(embedding)))
    return embedding * (START_SPREAD / spread) if 0 < spread < START_SPREAD else embedding
