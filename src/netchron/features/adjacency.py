"""A graph in the form that the measures' numba kernels walk.

`Topology.neighbours` has the same order without the links. It needs no SciPy, so GTR can train
from the cache with only torch, NumPy and Arrow.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array


class Adjacency(NamedTuple):
    """Node i's slots run from `offsets[i]` to `offsets[i + 1]`, by rising neighbour."""

    offsets: np.ndarray
    neighbours: np.ndarray
    links: np.ndarray
    """The link behind each slot."""

    @classmethod
    def of(cls, links: np.ndarray, nodes: int) -> Self:
        numbers = np.arange(1, len(links) + 1, dtype=np.int32)  # a matrix would drop a 0
        one_way = csr_array((numbers, links.T.astype(np.int32)), (nodes, nodes))
        both = one_way + one_way.T
        return cls(both.indptr.astype(np.int64), both.indices.astype(np.int32), both.data - 1)

    def over_neighbours(self, combine: np.ufunc, values: np.ndarray) -> np.ndarray:
        """Combine, for each node, the values of its neighbours: `np.add` gives their sum."""
        return combine.reduceat(values[self.neighbours], self.offsets[:-1])
