"""The onion decomposition, which refines the k-cores into layers."""

import numba
import numpy as np

from netchron.features.adjacency import Adjacency


def peel(graph: Adjacency) -> tuple[np.ndarray, np.ndarray]:
    """Peel off the least connected nodes, in rounds: each node's round from 1, and its core."""
    layers, cores, queue = np.zeros((3, len(graph.offsets) - 1), dtype=np.int64)
    _peel(graph.offsets, graph.neighbours, np.diff(graph.offsets), layers, cores, queue)
    return layers, cores


@numba.njit(cache=True, nogil=True)
def _peel(
    offsets: np.ndarray,
    neighbours: np.ndarray,
    degrees: np.ndarray,
    layers: np.ndarray,
    cores: np.ndarray,
    queue: np.ndarray,
) -> None:
    done = queued = core = 0
    while done < len(queue):
        core += 1
        layer = layers[queue[done - 1]] + 1 if done else 1
        for node in range(len(queue)):
            if not layers[node] and degrees[node] <= core:
                layers[node], queue[queued] = layer, node
                queued += 1
        while done < queued:
            node = queue[done]
            cores[node] = core
            done += 1
            for slot in range(offsets[node], offsets[node + 1]):
                other = neighbours[slot]
                degrees[other] -= 1
                if degrees[other] == core and not layers[other]:
                    layers[other], queue[queued] = layers[node] + 1, other
                    queued += 1
