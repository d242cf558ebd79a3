"""Find the unlinked pairs that score highest, without ever holding the scores of all pairs.

A pair of nodes is one number, its *key*: lower node * node count + higher node.
"""

import numba
import numpy as np
from scipy.sparse import csr_array

from netchron.core.network import Topology
from netchron.core.seeds import random_stream

JITTER = 1e-9
"""Each node's scores are raised by a seeded draw of up to this share, which settles ties."""
BLOCK_CELLS = 2**19
MAX_FACTOR_NODES = 5000
MAX_HUB = 5000
"""A node with more neighbours is no common neighbour: it would cost much, and tell little."""


def keys_of(ends: np.ndarray, nodes: int) -> np.ndarray:
    return np.minimum(*ends).astype(np.int64) * nodes + np.maximum(*ends)


def is_among(keys: np.ndarray, sorted_keys: np.ndarray) -> np.ndarray:
    return sorted_keys.searchsorted(keys, "right") > sorted_keys.searchsorted(keys)


class Best:
    """The `count` best unlinked pairs among those offered, best first."""

    def __init__(
        self, topology: Topology, sides: np.ndarray | None, count: int, seed: int, floor: float = 0
    ) -> None:
        """With the `sides` of a two-mode network, only pairs across them count."""
        self._sides = sides
        self.count, self.nodes = count, topology.node_count
        self.keys, self.scores = np.zeros(0, np.int64), np.zeros(0)
        self.floor = floor
        """Only a pair that scores more than this can still get in."""
        self.luck = 1 + JITTER * random_stream(seed, "tied pairs").random(self.nodes)
        self._linked = keys_of(topology.links.T, self.nodes)

    def offer(self, ends: np.ndarray, scores: np.ndarray) -> None:
        keys = keys_of(ends, self.nodes)
        new = ~is_among(keys, self._linked)
        if self._sides is not None:
            new &= self._sides[0, ends[0]] == self._sides[1, ends[1]]
        keys, scores = np.append(self.keys, keys[new]), np.append(self.scores, scores[new])
        order = np.argsort(-scores)[: self.count]
        self.keys, self.scores = keys[order], scores[order]
        if len(order) == self.count:
            self.floor = self.scores[-1]


def search_products(best: Best, vectors: np.ndarray, values: np.ndarray) -> None:
    """Offer the entries of `vectors @ diag(values) @ vectors.T`.

    No entry exceeds the product of its two nodes' norms, so the search goes by falling norm and
    mostly ends long before `MAX_FACTOR_NODES`.
    """
    vectors = vectors * best.luck[:, None]
    norms = np.sqrt(vectors**2 @ abs(values))
    nodes = np.argsort(-norms)[:MAX_FACTOR_NODES]
    vectors, norms, start = vectors[nodes], norms[nodes], 0
    while start < len(nodes) and (reach := (norms * norms[start] > best.floor).sum()) > start:
        # The first blocks are small, to raise the floor cheaply.
        stop = min(reach, start + 1 + min(start, BLOCK_CELLS // reach))
        block = (vectors[start:stop] * values) @ vectors[start:reach].T
        rows, columns = np.nonzero(block > best.floor)
        rows, columns = rows[rows < columns], columns[rows < columns]
        best.offer(nodes[start + np.stack([rows, columns])], block[rows, columns])
        start = stop


def search_wedges(best: Best, matrix: csr_array, shares: np.ndarray, multiply: bool) -> None:
    """Offer, for each pair, a sum over its paths of two links in a sorted, symmetric matrix.

    A path gives the sum or the product of its two weights, times the `shares` of its middle.
    """
    size = 2 * best.count + 2 * best.nodes
    ends, scores, start = np.zeros((2, size), np.int64), np.zeros(size), 0
    graph = matrix.indptr, matrix.indices, matrix.data
    while start < best.nodes:
        start, found = _wedges(*graph, shares, multiply, best.luck, start, best.floor, ends, scores)
        best.offer(ends[:, :found], scores[:found])


@numba.njit(cache=True, nogil=True)
def _wedges(
    offsets: np.ndarray,
    neighbours: np.ndarray,
    weights: np.ndarray,
    shares: np.ndarray,
    multiply: bool,
    luck: np.ndarray,
    start: int,
    floor: float,
    ends: np.ndarray,
    scores: np.ndarray,
) -> tuple[int, int]:
    """Go on from node `start` until `scores` may overflow. Return the next node and their count."""
    nodes, found = len(shares), 0
    sums, met = np.zeros(nodes, np.float64), np.zeros(nodes + 1, np.int32)
    while start < nodes and found + nodes <= len(scores):
        count = 0
        for slot in range(offsets[start], offsets[start + 1]):
            middle = neighbours[slot]
            if offsets[middle + 1] - offsets[middle] > MAX_HUB:
                continue
            slope = shares[middle] * (weights[slot] if multiply else 1.0)
            base = 0.0 if multiply else shares[middle] * weights[slot]
            for onward in range(offsets[middle + 1] - 1, offsets[middle] - 1, -1):
                far = neighbours[onward]
                if far <= start:
                    break
                met[count] = far
                count += sums[far] == 0
                sums[far] += base + slope * weights[onward]
        for place in range(count):
            far = met[place]
            score = sums[far] * luck[start] * luck[far]
            if score > floor:
                ends[0, found], ends[1, found], scores[found] = start, far, score
                found += 1
            sums[far] = 0
        start += 1
    return start, found
