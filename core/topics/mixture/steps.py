"""What each step holds. Nothing in it grows with the rows."""

from dataclasses import dataclass

from ...engine.clusters import CentersStart
from .gaussians import Gaussians


@dataclass(frozen=True, eq=False)
class Start(CentersStart):
    gaussians: Gaussians


@dataclass(frozen=True, eq=False)
class Expect:
    """The E step: each point has its responsibilities."""

    iteration: int
    gaussians: Gaussians
    log_likelihood: float
    uncertain: int  #: How many points are not sure of any one Gaussian.
    converged: bool = False


@dataclass(frozen=True, eq=False)
class Maximize:
    """The M step: each Gaussian is fitted to the points, weighted by their responsibilities."""

    iteration: int
    gaussians: Gaussians
    log_likelihood: float
    gain: float
    before: Gaussians  #: Those that the responsibilities came from.
    is_last_allowed: bool = False


Step = Start | Expect | Maximize


def responsibilities_from(step: Step) -> Gaussians:
    """The Gaussians that give the points their responsibilities at `step`."""
    return step.before if isinstance(step, Maximize) else step.gaussians
