"""Choose what of a network to draw, and lay it out."""

from typing import Any, NamedTuple

import igraph
import numpy as np

from netchron.core.network import Topology
from netchron.core.ranks import quantiles, rank
from netchron.core.seeds import random_stream, seeded_igraph

MAX_NODES, MAX_EDGES = 2500, 15_000
"""Beyond these a drawing is slow to move and too dense to read."""
SAMPLE_NODES, SAMPLE_EDGES, SAMPLE_HUBS = 1000, 5000, 50
LAYOUT_ROUNDS = 200


class Drawing(NamedTuple):
    part: Topology
    """Its edges are in the restored order."""
    nodes: np.ndarray
    """Each drawn node's number in the whole network."""
    places: np.ndarray
    """Each drawn edge's place, from 0, in the order of all edges."""
    points: np.ndarray

    def for_page(self) -> dict[str, Any]:
        x, y = self.points.round(3).T
        columns = {"sources": self.part.sources, "targets": self.part.targets, "x": x, "y": y}
        lists = {name: values.tolist() for name, values in columns.items()}
        return lists | {"places": self.places.tolist(), "directed": self.part.directed}


def draw(topology: Topology, order: np.ndarray, seed: int) -> Drawing:
    places = np.arange(len(order))
    if topology.node_count > MAX_NODES or topology.edge_count > MAX_EDGES:
        places = _sample(topology, order, seed)
    part, nodes = topology.part(order[places])
    return Drawing(part, nodes, places, _lay_out(part, seed))


def _sample(topology: Topology, order: np.ndarray, seed: int) -> np.ndarray:
    """The places of the edges among the hubs, some random nodes, and the nodes that they joined.

    Random nodes alone would hardly touch, and hubs alone are all old. This way each node comes
    with its first edge, and so appears when it did in the whole network.
    """
    lots = random_stream(seed, "drawn sample")
    sources, targets = topology.sources[order], topology.targets[order]
    firsts = topology.first_edges(order)
    joined = sources[firsts] + targets[firsts] - np.arange(topology.node_count)
    hubs = np.argsort(rank(-topology.degrees, seed))[:SAMPLE_HUBS]
    chosen: set[int] = set()
    for node in np.append(hubs, lots.permutation(topology.node_count)[:SAMPLE_NODES]).tolist():
        if len(chosen) >= SAMPLE_NODES:
            break
        while node not in chosen and len(chosen) < MAX_NODES:
            chosen.add(node)
            node = int(joined[node])
    nodes = np.array(list(chosen))
    among = np.flatnonzero(np.isin(sources, nodes) & np.isin(targets, nodes))
    priority = lots.random(len(among)) - np.isin(among, firsts[nodes])
    return np.sort(among[np.argsort(priority)[:SAMPLE_EDGES]])


def _lay_out(part: Topology, seed: int) -> np.ndarray:
    """Points in the unit disc, by igraph's Fruchterman-Reingold."""
    graph = igraph.Graph(n=part.node_count, edges=part.links.tolist())
    # Hubs pull less, or they would draw everything into one knot.
    pulls = 1 / np.sqrt(part.degrees[part.links].prod(axis=1))
    with seeded_igraph(seed):
        layout = graph.layout_fruchterman_reingold(
            weights=(pulls / pulls.mean()).tolist(), niter=LAYOUT_ROUNDS, grid=False
        )
    points = np.array(layout.coords)
    points -= np.median(points, axis=0)
    # Small components drift far out. Evening out the radii gives the room back to the core.
    radii = np.hypot(*points.T).clip(1e-9)
    evened = 0.3 * radii / radii.max() + 0.7 * quantiles(radii) ** 0.6
    return points * (evened / radii)[:, None]
