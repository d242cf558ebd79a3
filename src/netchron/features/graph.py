"""What the node and edge measures have in common, each part made once."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from netchron.core.network import Topology
from netchron.core.products import product
from netchron.features.adjacency import Adjacency
from netchron.features.cycles import count_cycles

DAMPING = 0.85
PAGERANK_STEPS = 120  # the error shrinks by DAMPING in each, to below 1e-8, and mostly much faster
PAGERANK_CHANGE = 1e-12


class Graph:
    def __init__(self, topology: Topology) -> None:
        self.topology = topology
        degrees = topology.degrees
        # A leaf is nobody's common neighbour, so its weight only has to be finite.
        weights = np.column_stack([degrees**0, 1 / degrees, 1 / np.log(np.maximum(degrees, 2))])
        sums, self.squares = count_cycles(topology, weights)
        self.common, self.resource_allocation, self.adamic_adar = sums.T

    @cached_property
    def adjacency(self) -> Adjacency:
        return Adjacency.of(self.topology.links, self.topology.node_count)

    @cached_property
    def components(self) -> np.ndarray:
        # In a symmetric matrix the strong components are the components, and need no transpose.
        return connected_components(self._matrix(), connection="strong")[1]

    def triangles(self) -> np.ndarray:
        count = self.topology.node_count
        return np.add(*(np.bincount(end, self.common, count) for end in self.topology.links.T)) / 2

    def clustering(self) -> np.ndarray:
        degrees = self.topology.degrees
        return 2 * self.triangles() / np.maximum(degrees * (degrees - 1), 1)

    def pagerank(self) -> np.ndarray:
        """By power iteration. A solver would leave errors that tell symmetric nodes apart."""
        count, matrix = self.topology.node_count, self._matrix()
        ranks, shares = np.full(count, 1 / count), DAMPING / self.topology.degrees
        for _ in range(PAGERANK_STEPS):
            ranks, before = product(matrix, shares * ranks) + (1 - DAMPING) / count, ranks
            if abs(ranks / before - 1).max() < PAGERANK_CHANGE:
                break
        return ranks

    def _matrix(self) -> csr_array:
        offsets, neighbours, _ = self.adjacency
        return csr_array((np.ones(len(neighbours)), neighbours, offsets.astype(np.int32)))
