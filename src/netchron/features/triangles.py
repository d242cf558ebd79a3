"""The tightest triangles of each link, whose edges tend to form together."""

import numba
import numpy as np
from scipy.sparse import csr_array

from netchron.core.parallel import in_threads, thread_count
from netchron.features.adjacency import Adjacency

KEPT = 8


def tightest_triangles(graph: Adjacency, common: np.ndarray, strengths: np.ndarray) -> csr_array:
    """A matrix (links, links): the mean, by strength, over the sides of a link's best triangles.

    A row lists the two sides of each triangle together, the strongest triangle first.
    """
    starts = np.append(0, np.cumsum(2 * np.minimum(common, KEPT), dtype=np.int32)).astype(np.int32)
    sides, weights = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32)
    by_slot = strengths[graph.links]
    nodes, shares = np.arange(len(graph.offsets) - 1), thread_count()

    def search(share: int) -> None:
        _search(*graph, by_slot, nodes[share::shares].copy(), starts, sides, weights)

    list(in_threads(search, range(shares)))
    return csr_array((weights, sides, starts), (len(common),) * 2)


@numba.njit(cache=True, nogil=True)
def _search(
    offsets: np.ndarray,
    neighbours: np.ndarray,
    links: np.ndarray,
    by_slot: np.ndarray,
    tops: np.ndarray,
    starts: np.ndarray,
    sides: np.ndarray,
    weights: np.ndarray,
) -> None:
    """Each link is searched from its end of lower degree, so that a hub costs little.

    `by_slot` has the strength of the link behind each slot.
    """
    link_to_top, strength_to_top = np.zeros(len(offsets), np.int32), np.zeros(len(offsets))
    for node in range(len(offsets)):
        strength_to_top[node] = -np.inf
    best, best_slots = np.zeros(KEPT, np.float64), np.zeros(KEPT, np.int64)
    for top in tops:
        for slot in range(offsets[top], offsets[top + 1]):
            link_to_top[neighbours[slot]] = links[slot]
            strength_to_top[neighbours[slot]] = by_slot[slot]
        for slot in range(offsets[top], offsets[top + 1]):
            other, start, stop = neighbours[slot], starts[links[slot]], starts[links[slot] + 1]
            excess = offsets[other + 1] - offsets[other] - offsets[top + 1] + offsets[top]
            if start == stop or excess > 0 or (excess == 0 and other > top):
                continue
            last, weakest = (stop - start) // 2 - 1, -1.0
            for place in range(KEPT):
                best[place] = weakest
            # Unsigned, or numba would test each index for counting from the end.
            for onward in range(np.uint64(offsets[other]), np.uint64(offsets[other + 1])):
                strength = by_slot[onward] + strength_to_top[np.uint64(neighbours[onward])]
                if strength <= weakest:
                    continue
                place = last
                while place and best[place - 1] < strength:
                    best[place], best_slots[place] = best[place - 1], best_slots[place - 1]
                    place -= 1
                best[place], best_slots[place] = strength, onward
                weakest = best[last]
            total = 0.05
            for place in range(last + 1):
                total += best[place]
            for place in range(last + 1):
                at, near = start + 2 * place, best_slots[place]
                sides[at], sides[at + 1] = links[near], link_to_top[neighbours[near]]
                weights[at] = by_slot[near] / total
                weights[at + 1] = strength_to_top[neighbours[near]] / total
        for slot in range(offsets[top], offsets[top + 1]):
            strength_to_top[neighbours[slot]] = -np.inf
