"""Measures of shortest paths, all from one set of searches, which are sampled on large graphs."""

from typing import NamedTuple

import numba
import numpy as np

from netchron.core.parallel import in_threads
from netchron.core.progress import progress_bar
from netchron.core.seeds import random_stream
from netchron.features.adjacency import Adjacency

# A search from one node visits each link and each node once, and a node costs as much as several
# links. The number of searches is chosen to stay within this many link visits in all.
VISIT_BUDGET = 50_000_000
LINKS_PER_NODE_VISIT = 4
MIN_SOURCES = 64
SHARES = 16  # fixed, so that the rounding does not depend on the cores
MAX_PATHS = 1e290
"""A large grid has more shortest paths than a float can count. Beyond this they count alike."""


class Paths(NamedTuple):
    betweenness: np.ndarray
    harmonic_closeness: np.ndarray
    """The sum of 1 / distance to every other node."""
    distance_sums: np.ndarray
    """The same for the distance itself, within the node's component."""
    link_betweenness: np.ndarray


def source_count(graph: Adjacency, visits: int, least: int) -> int:
    """How many searches fit in this many link visits."""
    nodes, links = len(graph.offsets) - 1, len(graph.links) // 2
    return max(least, visits // (links + LINKS_PER_NODE_VISIT * nodes))


def shortest_paths(
    graph: Adjacency, components: np.ndarray, sources: int | None, with_links: bool = False
) -> Paths:
    """Search from at most `sources` nodes of each component, drawn at random.

    So a component of that size or less is measured exactly, and a larger one without bias.
    """
    nodes, links = len(components), len(graph.links) // 2
    sources = sources or source_count(graph, VISIT_BUDGET, MIN_SOURCES)
    order = np.lexsort((random_stream(0, "path sources").random(nodes), components))
    chosen = order[np.arange(nodes) - components[order].searchsorted(components[order]) < sources]
    sizes = np.bincount(components)[components]
    # A path is found from either of its ends.
    weights = np.maximum(sizes / sources, 1) / 2

    def search(share: int) -> tuple[np.ndarray, np.ndarray]:
        found = np.zeros((nodes, 3)), np.zeros(links * with_links)
        _search(*graph, chosen[share::SHARES].copy(), weights, *found)
        return found

    at_nodes, at_links = np.zeros((nodes, 3)), np.zeros(links * with_links)
    with progress_bar("Measuring paths", SHARES) as advance:
        for node_part, link_part in in_threads(search, range(SHARES)):
            at_nodes += node_part
            at_links += link_part
            advance()
    # A source has met one source fewer than the other nodes have.
    met = np.minimum(sizes, sources) - np.bincount(chosen, minlength=nodes)
    closeness, distances = at_nodes[:, 1:].T * (sizes - 1) / np.maximum(met, 1)
    return Paths(at_nodes[:, 0], closeness, distances, at_links)


@numba.njit(cache=True, nogil=True)
def _search(
    offsets: np.ndarray,
    neighbours: np.ndarray,
    links: np.ndarray,
    sources: np.ndarray,
    weights: np.ndarray,
    at_nodes: np.ndarray,
    at_links: np.ndarray,
) -> None:
    """Brandes's algorithm. The way out notes each step onward, and the way back repeats those."""
    count = len(weights)
    levels, queue = np.zeros(count, np.int32), np.zeros(count, np.int32)  # a level is from 1
    paths, loads = np.zeros(count, np.float64), np.zeros(count, np.float64)
    steps, ends = np.zeros(len(links) // 2 + 1, np.int32), np.zeros(count + 1, np.int32)
    for source in sources:
        queue[0], levels[source], paths[source] = source, 1, 1
        done, queued, noted = 0, 1, 0
        while done < queued:
            node = queue[done]
            level, passed = levels[node] + 1, min(paths[node], MAX_PATHS)
            # Noting every slot, and keeping only some, spares a branch that cannot be foreseen.
            for slot in range(offsets[node], offsets[node + 1]):
                steps[noted], met = slot, levels[neighbours[slot]]
                noted += (met == 0) | (met == level)
            for step in range(ends[done], noted):
                other = neighbours[steps[step]]
                if not levels[other]:
                    levels[other], queue[queued] = level, other
                    queued += 1
                paths[other] += passed
            done += 1
            ends[done] = noted
        for place in range(queued - 1, -1, -1):
            node, load = queue[place], 0.0
            passed = min(paths[node], MAX_PATHS)
            for step in range(ends[place], ends[place + 1]):
                carried = passed * loads[neighbours[steps[step]]]
                load += carried
                if len(at_links):
                    at_links[links[steps[step]]] += carried * weights[source]
            loads[node] = (1 + load) / paths[node]
            if place:
                at_nodes[node, 0] += load * weights[source]
                at_nodes[node, 1] += 1 / (levels[node] - 1)
                at_nodes[node, 2] += levels[node] - 1
            levels[node], paths[node] = 0, 0
