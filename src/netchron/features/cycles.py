"""Triangles and squares through each link, counted exactly."""

from functools import reduce
from operator import iadd

import numba
import numpy as np

from netchron.core.network import Topology
from netchron.core.parallel import in_threads, thread_count
from netchron.features.adjacency import Adjacency

WEIGHTS = 3
"""The columns of a node's weights. A fixed number lets the innermost loop be unrolled."""
MAX_THREADS = 8  # each has counts of its own
STEP = 2.0**-36
"""Multiples of this add up exactly, so a sum does not depend on how the threads share the work."""


def count_cycles(topology: Topology, node_weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each link: `node_weights` summed over its ends' common neighbours, and its 4-cycles.

    Each cycle is found once, from its node of highest degree. That costs the smaller of its two
    degrees for each link, so a hub never costs its degree squared.
    """
    by_degree = np.argsort(topology.degrees, kind="stable")
    graph = Adjacency.of(np.argsort(by_degree)[topology.links], topology.node_count)
    weights = np.rint(node_weights[by_degree] / STEP) * STEP
    shares = min(thread_count(), MAX_THREADS)

    # Each link has one slot that leads to a lower node. A search meets those in their order.
    leads_down = graph.neighbours < np.repeat(np.arange(len(weights)), np.diff(graph.offsets))
    downward = np.append(0, np.cumsum(leads_down))[graph.offsets]

    def count(share: int) -> tuple[np.ndarray, np.ndarray]:
        counts = np.zeros((len(topology.links), WEIGHTS)), np.zeros(len(leads_down), int)
        tops = np.arange(share, len(weights), shares)
        _count(graph.offsets, graph.neighbours.view(np.uint32), downward, weights, tops, *counts)
        return counts

    parts = zip(*in_threads(count, range(shares)), strict=True)
    triangles, squares = (reduce(iadd, each) for each in parts)
    sums = np.empty_like(triangles)
    sums[graph.links[leads_down]] = triangles
    return sums, np.bincount(graph.links, squares)


@numba.njit(cache=True, nogil=True)
def _count(
    offsets: np.ndarray,
    neighbours: np.ndarray,
    downward: np.ndarray,
    weights: np.ndarray,
    tops: np.ndarray,
    triangles: np.ndarray,
    squares: np.ndarray,
) -> None:
    """Nodes are numbered by rising degree. `squares` has a row for each slot, and `triangles` for
    each slot that leads down. Indices are unsigned, which spares numba a test of each."""
    wedges = np.zeros(len(weights), np.int32)  # paths top - middle - far, by far node
    row_to_top = np.zeros(len(weights), np.uint32)  # from 1
    stops = offsets.copy()  # of the slots that lead below the top
    for top in tops:
        middles = neighbours[offsets[top] : offsets[top] + downward[top + 1] - downward[top]]
        for place, middle in enumerate(middles):
            row_to_top[middle] = downward[top] + place + 1
            while neighbours[stops[middle]] < top:
                stops[middle] += 1
            for onward in range(np.uint64(offsets[middle]), np.uint64(stops[middle])):
                wedges[neighbours[onward]] += 1
        for place, middle in enumerate(middles):
            closed = 0
            for onward in range(np.uint64(offsets[middle]), np.uint64(stops[middle])):
                others = wedges[neighbours[onward]] - 1
                closed += others
                squares[onward] += others
            squares[offsets[top] + place] += closed
            upper, shift = np.uint64(downward[top] + place), offsets[middle] - downward[middle]
            for lower in range(downward[middle], downward[middle + 1]):
                far = neighbours[np.uint64(lower + shift)]
                if row_to_top[far]:
                    side = np.uint64(row_to_top[far] - 1)
                    for column in range(WEIGHTS):
                        triangles[upper, column] += weights[far, column]
                        triangles[np.uint64(lower), column] += weights[top, column]
                        triangles[side, column] += weights[middle, column]
        for middle in middles:
            row_to_top[middle] = 0
            for onward in range(np.uint64(offsets[middle]), np.uint64(stops[middle])):
                wedges[neighbours[onward]] = 0
