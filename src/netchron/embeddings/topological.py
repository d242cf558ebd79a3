"""The embedding of Zhang et al. 2025, which is the same for every copy of a graph."""

import numpy as np

from netchron.core.network import Topology
from netchron.features.nodes import node_measures
from netchron.features.scaling import scale


def topological(topology: Topology, random: np.random.Generator) -> np.ndarray:
    """The twenty scaled node measures. Nothing here is random."""
    return scale(node_measures(topology))
