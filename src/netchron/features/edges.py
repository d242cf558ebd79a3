"""The eleven edge measures of Wang et al. 2024. docs/methods.md defines each."""

import numpy as np

from netchron.core.network import Topology
from netchron.features import Measures
from netchron.features.graph import Graph
from netchron.features.onion import peel
from netchron.features.paths import shortest_paths

THREE_STEP_WEIGHT = 0.01


def edge_measures(topology: Topology, sources: int | None = None) -> Measures:
    """The measures by name, unscaled. `sources` overrides how many nodes paths are sampled from."""
    graph = Graph(topology)
    degrees, links, common = topology.degrees, topology.links, graph.common
    paths = shortest_paths(graph.adjacency, graph.components, sources, with_links=True)
    end_degrees = degrees[links]
    degree_sum = end_degrees.sum(axis=1)
    # A three-step walk between the ends closes a square, or goes out and back at one of them.
    three_step_walks = graph.squares + degree_sum - 1
    per_link = {
        "betweenness": paths.link_betweenness,
        "common_neighbours": common,
        "degree_sum": degree_sum,
        "jaccard": common / (degree_sum - common),
        "clustering": common / np.maximum(end_degrees.min(axis=1) - 1, 1),
        "resource_allocation": graph.resource_allocation,
        "adamic_adar": graph.adamic_adar,
        "degree_product": end_degrees.prod(axis=1),
        "local_path": common + THREE_STEP_WEIGHT * three_step_walks,
        "core_number": peel(graph.adjacency)[1][links].min(axis=1),
        "pagerank": graph.pagerank()[links].max(axis=1),
    }
    return {name: values[topology.link_of_edge] for name, values in per_link.items()}
