"""How unlike two networks are, by how their node measures go together."""

import logging
from collections.abc import Sequence

import numpy as np

from netchron.core.ranks import quantiles
from netchron.dating.features import Features

log = logging.getLogger(__name__)


def profile(features: Features) -> np.ndarray:
    """Spearman's correlation of each pair of measures, and 0 where one is constant."""
    # Rounded, or rounding error would rank symmetric nodes.
    ranks = np.array([quantiles(column.round(9)) - 0.5 for column in features.nodes.T])
    ranks /= np.linalg.norm(ranks, axis=1, keepdims=True).clip(1e-9)
    return (ranks @ ranks.T)[np.triu_indices(len(ranks), 1)]


def distances_from(target: Features, sources: Sequence[Features]) -> np.ndarray:
    """The root mean square difference of the profiles, from 0 to 2. It ignores the size."""
    return np.sqrt(np.square([profile(each) for each in sources] - profile(target)).mean(axis=1))


def find_nearest(target: Features, sources: Sequence[Features], names: Sequence[str]) -> int:
    """Return the index of the source that is nearest to `target`, and log its name."""
    distances = distances_from(target, sources)
    index = int(distances.argmin())
    log.info(f"The nearest is {names[index]}, at {distances[index]:.3f}.")
    return index
