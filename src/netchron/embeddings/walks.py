"""node2vec (Grover and Leskovec 2016), which is DeepWalk (Perozzi et al. 2014) at p = q = 1."""

import numba
import numpy as np

from netchron.core.network import Topology
from netchron.embeddings.skip_gram import skip_gram


def node2vec(
    topology: Topology,
    random: np.random.Generator,
    walks: int,
    length: int,
    window: int,
    epochs: int,
    p: float = 1.0,
    q: float = 1.0,
) -> np.ndarray:
    starts = walk_starts(topology, walks, random)
    paths = random_walks(topology.offsets, topology.neighbours, starts, length, p, q, random)
    return skip_gram(paths, topology.node_count, window, epochs, random)


def walk_starts(topology: Topology, walks: int, random: np.random.Generator) -> np.ndarray:
    """Every node once in each of `walks` rounds."""
    return np.concatenate([random.permutation(topology.node_count) for _ in range(walks)])


@numba.njit(cache=True)
def random_walks(
    offsets: np.ndarray,
    neighbours: np.ndarray,
    starts: np.ndarray,
    length: int,
    p: float,
    q: float,
    random: np.random.Generator,
) -> np.ndarray:
    """A step back weighs 1 / p, one to a neighbour of the last node 1, and any other 1 / q.

    Steps are drawn evenly and then accepted by weight, so no table for each edge is needed.
    """
    paths, most = np.empty((len(starts), length), dtype=np.int32), max(1, 1 / p, 1 / q)
    for walk, node in enumerate(starts):
        last = -1
        for place in range(length):
            paths[walk, place] = node
            start, degree = offsets[node], offsets[node + 1] - offsets[node]
            while True:
                step = neighbours[start + int(random.random() * degree)]
                if last < 0 or degree == 1 or (p == 1 and q == 1):
                    break
                around = neighbours[offsets[last] : offsets[last + 1]]
                is_near = around[min(np.searchsorted(around, step), len(around) - 1)] == step
                if random.random() * most < (1 / p if step == last else 1 if is_near else 1 / q):
                    break
            last, node = node, step
    return paths
