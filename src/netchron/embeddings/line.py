"""LINE of the second order (Tang et al. 2015): nodes with the same neighbours lie together."""

import numpy as np

from netchron.core.network import Topology
from netchron.embeddings.skip_gram import skip_gram

RATE = 0.1
"""A node gets far fewer updates than from walks, so they are larger."""


def line(topology: Topology, random: np.random.Generator, epochs: int) -> np.ndarray:
    """Its loss is skip-gram's, with each link as a walk of two nodes."""
    links = random.permutation(topology.links).astype(np.int32)
    return skip_gram(links, topology.node_count, 1, epochs, random, RATE, frequent=1)
