"""Measure a network at each of several cuts, in one sweep along an order of its edges."""

from typing import NamedTuple

import numba
import numpy as np

from netchron.core.network import Topology
from netchron.core.seeds import random_stream

SWEPT = ("nodes", "assortativity", "clustering", "path_length")
WORD = 64
"""So many searches for paths run as one, each in a bit of a word."""


class Neighbours(NamedTuple):
    """Each node's neighbours, oldest link first. Those so far are the first `degrees` of them."""

    offsets: np.ndarray
    degrees: np.ndarray
    nodes: np.ndarray
    ranks: np.ndarray
    """How many links formed before the link to each."""


def sweep(
    topology: Topology, order: np.ndarray, cuts: np.ndarray, sources: int = 0, run: int = 0
) -> np.ndarray:
    """A row for each of the rising `cuts`, and a column for each of `SWEPT`.

    Paths are searched from at most `sources` nodes of each component. With none they are NaN.
    Each `run` draws other sources, so that a band holds their error and a median is rid of it.

    >>> triangle = Topology(np.array([0, 1, 0]), np.array([1, 2, 2]))
    >>> sweep(triangle, np.arange(3), np.array([2, 3]), sources=3).round(2)
    array([[ 3.  , -1.  ,  0.  ,  1.33],
           [ 3.  ,   nan,  1.  ,  1.  ]])
    """
    links, counts = links_along(topology, order, cuts)
    nodes = topology.node_count
    queue = random_stream(0, "path sources", run).permutation(nodes)
    degrees, slots = np.zeros(nodes, np.int32), np.zeros((2, 2 * len(topology.links)), np.int32)
    graph = Neighbours(topology.offsets, degrees, *slots)
    triangles, parents = np.zeros(nodes, np.int64), np.arange(nodes)
    values, done = np.full((len(counts), len(SWEPT)), np.nan), 0
    for row, count in zip(values, counts, strict=True):
        before = degrees.copy()
        _add_links(graph, parents, links[:count], done)
        _close_triangles(graph, before, triangles, np.zeros_like(degrees))
        row[:3], done = _by_degrees(links[:count], degrees, triangles), count
        if sources:
            row[3] = _path_length(graph, parents, queue, sources)
    return values


def links_along(
    topology: Topology, order: np.ndarray, cuts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The ends of the links up to the last cut, oldest first, and how many each cut has."""
    links = topology.link_of_edge[order[: max(cuts, default=0)]]
    places = np.arange(len(links), dtype=np.int32)
    if len(topology.links) < topology.edge_count:  # of a→b and b→a, the older makes the link
        firsts = np.full(len(topology.links), len(links), np.int32)
        np.minimum.at(firsts, links, places)
        places = places[firsts[links] == places]
        links = links[places]
    return topology.links.take(links, axis=0), places.searchsorted(np.asarray(cuts, np.int32))


@numba.njit(cache=True, nogil=True)
def _add_links(graph: Neighbours, parents: np.ndarray, links: np.ndarray, done: int) -> None:
    """Add those after the first `done`, and join their components."""
    offsets, degrees, nodes, ranks = graph
    for rank in range(done, len(links)):
        for side in range(2):
            node = links[rank, side]
            slot = offsets[node] + degrees[node]
            nodes[slot], ranks[slot] = links[rank, 1 - side], rank
            degrees[node] += 1
        one, other = _root(parents, links[rank, 0]), _root(parents, links[rank, 1])
        parents[max(one, other)] = min(one, other)
    for node in range(len(parents)):  # a parent comes before its child, so each gets its root
        parents[node] = parents[parents[node]]


@numba.njit(cache=True, nogil=True)
def _root(parents: np.ndarray, node: int) -> int:
    """The node that stands for this one's component."""
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


@numba.njit(cache=True, nogil=True)
def _close_triangles(
    graph: Neighbours, before: np.ndarray, triangles: np.ndarray, marks: np.ndarray
) -> None:
    """Count the triangles whose last link is new since the degrees were `before`.

    A link is searched through its end of lower degree, so that a hub costs little.
    """
    offsets, degrees, nodes, ranks = graph
    for top in range(len(degrees)):
        start, stop = offsets[top], offsets[top] + degrees[top]
        marked = start
        for slot in range(start + before[top], stop):
            other, rank = nodes[slot], ranks[slot]
            if degrees[other] + (other > top) > degrees[top]:
                continue
            while marked < slot:  # the neighbours that are older than this link
                marks[nodes[marked]] = top + 1
                marked += 1
            onward, closed = offsets[other], 0
            while ranks[onward] < rank:  # the link itself stops this
                if marks[nodes[onward]] == top + 1:
                    triangles[nodes[onward]] += 1
                    closed += 1
                onward += 1
            triangles[top] += closed
            triangles[other] += closed


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _by_degrees(
    links: np.ndarray, degrees: np.ndarray, triangles: np.ndarray
) -> tuple[int, float, float]:
    """The count of nodes, the assortativity and the mean clustering.

    Assortativity is the correlation of the degrees at a link's two ends (Newman 2002). It is NaN
    if all are equal.
    """
    present, squares, clustering, covariance, variance = 0, 0.0, 0.0, 0.0, 0.0
    for node in range(len(degrees)):
        degree = float(degrees[node])
        present, squares = present + (degree > 0), squares + degree * degree
        clustering += 2 * triangles[node] / max(degree * (degree - 1), 1.0)
    mean = squares / (2 * len(links))
    for link in range(len(links)):
        one, other = degrees[links[link, 0]] - mean, degrees[links[link, 1]] - mean
        covariance += 2 * one * other
        variance += one * one + other * other
    return present, covariance / variance, clustering / present


def _path_length(graph: Neighbours, roots: np.ndarray, queue: np.ndarray, sources: int) -> float:
    """The mean over the pairs that a path joins. It is exact in components of up to `sources`.

    In a larger one, sources that happen to be remote raise the mean distance from them to all
    nodes, and raise that among themselves twice as much. So twice the first, less the second,
    is without bias and nearly without that error.
    """
    sizes, turns, weights = np.zeros_like(roots), np.zeros_like(roots), np.zeros(len(roots))
    pairs, total = _choose_sources(roots, queue, sources, sizes, turns, weights), 0.0
    for first in range(0, min(sizes.max(), sources), WORD):
        words, lists = np.zeros((4, len(roots)), np.uint64), np.zeros((2, len(roots) + 1), np.int32)
        widths = np.minimum(sizes[roots], min(sources, first + WORD)) - first
        total += _search(graph, turns - first, widths, weights, words, lists)
    return total / pairs


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _choose_sources(
    roots: np.ndarray,
    queue: np.ndarray,
    sources: int,
    sizes: np.ndarray,
    turns: np.ndarray,
    weights: np.ndarray,
) -> int:
    """Give each node its turn within its component, and its weight. It returns the pairs."""
    pairs = 0
    for place in range(len(queue)):
        node = queue[place]
        turns[node] = sizes[roots[node]]
        sizes[roots[node]] += 1
        pairs += 2 * turns[node]
    for node in range(len(queue)):
        size = sizes[roots[node]]
        chosen = min(size, sources)
        among = (size - 1) / (chosen - 1) if turns[node] < chosen and size > 1 else 0.0
        weights[node] = size / chosen * (2 - among)
    return pairs


@numba.njit(cache=True, nogil=True)
def _search(
    graph: Neighbours,
    bits: np.ndarray,
    widths: np.ndarray,
    weights: np.ndarray,
    words: np.ndarray,
    lists: np.ndarray,
) -> float:
    """Search breadth first from the nodes whose bit is below their width, in all components.

    It returns the sum of the distances, each by the weight of the node that was reached. It is
    given its room, in `words` and `lists`, since numba is slow to compile an allocation.
    """
    offsets, degrees, nodes, _ = graph
    seen, fresh, offered, every = words[0], words[1], words[2], words[3]
    front, touched, size, wanting = lists[0], lists[1], 0, 0
    for node in range(len(bits)):
        if widths[node] > 0 and degrees[node]:
            every[node] = ~np.uint64(0) >> np.uint64(WORD - widths[node])
            wanting += degrees[node]
            if 0 <= bits[node] < widths[node]:
                seen[node] = fresh[size] = np.uint64(1) << np.uint64(bits[node])
                front[size] = node
                size += 1
    total, distance, offering = 0.0, 0, 0
    while size:
        distance, met = distance + 1, 0
        # Once the front is wide, it is less work for the other nodes to ask (Beamer et al. 2012).
        if 2 * offering > wanting + len(bits):
            for node in range(len(bits)):
                searches, slot = seen[node], offsets[node]
                while searches != every[node] and slot < offsets[node] + degrees[node]:
                    searches |= seen[nodes[slot]]
                    slot += 1
                offered[node], touched[node] = searches, node
            met = len(bits)
        else:
            for place in range(size):
                node, searches = front[place], fresh[place]
                # Noting every node, and keeping only some, spares a branch that is hard to foresee.
                for slot in range(offsets[node], offsets[node] + degrees[node]):
                    other = touched[met] = nodes[slot]
                    met += offered[other] == 0
                    offered[other] |= searches
        size = offering = 0
        for place in range(met):
            node = touched[place]
            searches, offered[node] = offered[node] & ~seen[node], 0
            if searches:
                seen[node] |= searches
                front[size], fresh[size] = node, searches
                size, offering = size + 1, offering + degrees[node]
                wanting -= degrees[node] * (seen[node] == every[node])
                total += distance * weights[node] * _bit_count(searches)
    return total


@numba.njit(cache=True, nogil=True)
def _bit_count(word: np.uint64) -> int:
    count = 0
    while word:  # the compiler knows this loop, and makes it one instruction
        word &= word - np.uint64(1)
        count += 1
    return count
