"""Twenty node measures that depend on the graph alone. docs/methods.md defines each."""

import numpy as np

from netchron.core.network import Topology
from netchron.features import NODE_MEASURES, Measures
from netchron.features.graph import Graph
from netchron.features.onion import peel
from netchron.features.paths import shortest_paths


def node_measures(topology: Topology, sources: int | None = None) -> Measures:
    """The measures by name, unscaled. `sources` overrides how many nodes paths are sampled from."""
    graph = Graph(topology)
    paths = shortest_paths(graph.adjacency, graph.components, sources)
    measures = local_measures(graph) | paths._asdict()
    return {name: measures[name] for name in NODE_MEASURES}


def local_measures(graph: Graph) -> Measures:
    """All but the two measures of shortest paths, which take most of the time."""
    topology, adjacency = graph.topology, graph.adjacency
    degrees, triangles = topology.degrees.astype(float), graph.triangles()
    clustering, (layers, cores) = graph.clustering(), peel(adjacency)

    def total(values: np.ndarray) -> np.ndarray:
        return adjacency.over_neighbours(np.add, values)

    two_step_walks = total(degrees)
    degree_variance = (degrees * total(degrees**2) - two_step_walks**2) / degrees**2
    return {
        "degree": degrees,
        "clustering": clustering,
        "pagerank": graph.pagerank(),
        "core_number": cores,
        "onion_layer": layers,
        "triangles": triangles,
        "h_index": _h_index(graph),
        "component_size": np.bincount(graph.components)[graph.components],
        "effective_size": degrees - 2 * triangles / degrees,
        "ego_boundary": two_step_walks - degrees - 2 * triangles,
        "three_step_walks": total(two_step_walks),
        "neighbour_degree_mean": two_step_walks / degrees,
        "neighbour_degree_min": adjacency.over_neighbours(np.minimum, degrees),
        "neighbour_degree_max": adjacency.over_neighbours(np.maximum, degrees),
        "neighbour_degree_spread": np.sqrt(np.maximum(degree_variance, 0)),
        "neighbour_clustering": total(clustering) / degrees,
        "neighbour_core": total(cores) / degrees,
        "neighbour_attention": total(1 / degrees),
    }


def _h_index(graph: Graph) -> np.ndarray:
    """The largest h such that h neighbours have degree h or more."""
    degrees, count = graph.topology.degrees, graph.topology.node_count
    owners = np.repeat(np.arange(count), degrees)
    ascending = np.sort(owners * count + degrees[graph.adjacency.neighbours]) % count
    at_least_as_large = graph.adjacency.offsets[owners + 1] - np.arange(len(owners))
    return np.bincount(owners[ascending >= at_least_as_large], minlength=count)
