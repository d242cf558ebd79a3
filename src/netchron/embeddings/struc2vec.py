"""struc2vec (Ribeiro et al. 2017): nodes with like roles lie together, however far apart they are.

Two nodes are compared by the degrees in their rings: themselves, their neighbours, and so on. Each
ring gives one layer of a graph of likeness, in which the walks run.
"""

import numba
import numpy as np

from netchron.core.network import Topology
from netchron.embeddings.skip_gram import skip_gram
from netchron.embeddings.walks import walk_starts

LAYERS = 4
BINS_PER_DOUBLING = 3
RING_VISITS = 20_000
"""A ring that takes more visits of links to find is left empty, which keeps the time linear."""
STAY = 0.3


def struc2vec(
    topology: Topology,
    random: np.random.Generator,
    walks: int,
    length: int,
    window: int,
    epochs: int,
) -> np.ndarray:
    degrees = topology.degrees
    bins = np.rint(BINS_PER_DOUBLING * np.log2(degrees)).astype(np.int64)
    rings = _count_rings(topology.offsets, topology.neighbours, bins)
    others = _candidates(topology, random)
    distances = _compare(rings, others).cumsum(axis=0)
    weights = np.exp(-distances)
    # A node that is like many others learns little in its layer, and tends to move up.
    ups = np.log((weights > weights.mean(axis=(1, 2), keepdims=True)).sum(axis=2) + np.e)
    odds = np.exp(distances.min(axis=2, keepdims=True) - distances).cumsum(axis=2)
    starts = walk_starts(topology, walks, random)
    paths = _walk(others, odds, ups / (ups + 1), starts, length, random)
    return skip_gram(paths, topology.node_count, window, epochs, random)


def _candidates(topology: Topology, random: np.random.Generator) -> np.ndarray:
    """For each node, the 2 log₂ N others that are nearest by degree and then by neighbours'."""
    count, degrees = topology.node_count, topology.degrees
    around = np.add.reduceat(degrees[topology.neighbours], topology.offsets[:-1])
    order = np.lexsort((random.random(count), around, degrees))
    width, places = min(2 * int(np.log2(count)), count - 1), np.argsort(order)[:, None]
    window = (places - width // 2).clip(0, count - width - 1) + np.arange(width)
    return order[window + (window >= places)]


@numba.njit(cache=True)
def _count_rings(offsets: np.ndarray, neighbours: np.ndarray, bins: np.ndarray) -> np.ndarray:
    """Counts (nodes, layers, bins) of the nodes at each distance, by their degree."""
    rings = np.zeros((len(bins), LAYERS, bins.max() + 1), dtype=np.int32)
    seen_from, queue = np.full(len(bins), -1), np.empty(len(bins), dtype=np.int64)
    for node in range(len(bins)):
        seen_from[node], queue[0], start, stop = node, node, 0, 1
        for layer in range(LAYERS):
            ring, visits, start = queue[start:stop], 0, stop
            for member in ring:
                rings[node, layer, bins[member]] += 1
                visits += offsets[member + 1] - offsets[member]
            if layer == LAYERS - 1 or (layer and visits > RING_VISITS):
                break
            for member in ring:
                for other in neighbours[offsets[member] : offsets[member + 1]]:
                    if seen_from[other] != node:
                        seen_from[other], queue[stop] = node, other
                        stop += 1
    return rings


@numba.njit(cache=True)
def _compare(rings: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Distances (layers, nodes, candidates) between two nodes' rings."""
    distances = np.empty((LAYERS, *others.shape))
    for node, place in np.ndindex(others.shape):
        for layer in range(LAYERS):
            other = rings[others[node, place], layer]
            distances[layer, node, place] = warping_distance(rings[node, layer], other)
    return distances


@numba.njit(cache=True)
def warping_distance(one: np.ndarray, other: np.ndarray) -> float:
    """Dynamic time warping of two rings' counts. Matching degrees a ≥ b costs a / b - 1 a node."""
    rows, columns = np.flatnonzero(one), np.flatnonzero(other)
    if not len(rows) or not len(columns):
        return float(one.sum() + other.sum())
    costs = np.full(len(columns) + 1, np.inf)
    diagonal = 0.0
    for row in rows:
        for place, column in enumerate(columns):
            gap = 2 ** (abs(row - column) / BINS_PER_DOUBLING) - 1
            best, diagonal = min(diagonal, costs[place], costs[place + 1]), costs[place + 1]
            costs[place + 1] = best + gap * max(one[row], other[column])
        diagonal = np.inf
    return costs[-1]


@numba.njit(cache=True)
def _walk(
    others: np.ndarray,
    odds: np.ndarray,
    ups: np.ndarray,
    starts: np.ndarray,
    length: int,
    random: np.random.Generator,
) -> np.ndarray:
    paths = np.empty((len(starts), length), dtype=np.int32)
    for walk, node in enumerate(starts):
        layer = 0
        for place in range(length):
            paths[walk, place] = node
            while random.random() > STAY:
                change = 1 if random.random() < ups[layer, node] else -1
                layer = min(max(layer + change, 0), LAYERS - 1)
            row = odds[layer, node]
            node = others[node, np.searchsorted(row, random.random() * row[-1])]
    return paths
