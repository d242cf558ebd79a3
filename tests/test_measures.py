import networkx as nx
import numpy as np
import pytest
from scipy.stats import spearmanr

from netchron import read_network
from netchron.dating.features import Features
from netchron.features.edges import edge_measures
from netchron.features.nodes import node_measures
from netchron.features.scaling import scale
from netchron.generators import barabasi_albert

GRAPHS = {
    "karate": nx.Graph(nx.karate_club_graph().edges),
    "one edge": nx.path_graph(2),
    "path": nx.path_graph(9),
    "star": nx.star_graph(7),
    "complete": nx.complete_graph(6),
    "grid": nx.grid_2d_graph(4, 5),
    "pieces": nx.disjoint_union_all([nx.wheel_graph(7), nx.path_graph(2), nx.cycle_graph(4)]),
    **{
        f"random {seed}": nx.Graph(nx.gnm_random_graph(40, 30 + 40 * seed, seed).edges)
        for seed in range(5)
    },
}
each_graph = pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)


def pagerank(graph):
    return nx.pagerank(graph, tol=1e-14, max_iter=1000)


@each_graph
def test_node_measures_agree_with_networkx(graph):
    degree, clustering, core = dict(graph.degree), nx.clustering(graph), nx.core_number(graph)
    walks = np.linalg.matrix_power(nx.to_numpy_array(graph), 3).sum(axis=1)

    def each(measure):
        return {node: measure(node) for node in graph}

    def around(combine, values):
        return each(lambda node: combine([values[other] for other in graph[node]]))

    def h_index(degrees):
        return max(h for h in range(len(degrees) + 1) if sum(d >= h for d in degrees) >= h)

    expected = {
        "degree": degree,
        "clustering": clustering,
        "betweenness": nx.betweenness_centrality(graph, normalized=False),
        "harmonic_closeness": nx.harmonic_centrality(graph),
        "pagerank": pagerank(graph),
        "core_number": core,
        "onion_layer": nx.onion_layers(graph),
        "triangles": nx.triangles(graph),
        "h_index": around(h_index, degree),
        "component_size": each(lambda node: len(nx.node_connected_component(graph, node))),
        "effective_size": nx.effective_size(graph),
        "ego_boundary": each(lambda node: nx.cut_size(graph, {node, *graph[node]})),
        "three_step_walks": dict(zip(graph, walks, strict=True)),
        "neighbour_degree_mean": nx.average_neighbor_degree(graph),
        "neighbour_degree_min": around(min, degree),
        "neighbour_degree_max": around(max, degree),
        "neighbour_degree_spread": around(np.std, degree),
        "neighbour_clustering": around(np.mean, clustering),
        "neighbour_core": around(np.mean, core),
        "neighbour_attention": around(lambda degrees: sum(1 / d for d in degrees), degree),
    }
    network = read_network(graph)
    measures = node_measures(network.topology)
    assert list(measures) == list(expected)
    assert len(measures) == 20
    for name, values in measures.items():
        wanted = [expected[name][node] for node in network.names]
        np.testing.assert_allclose(values, wanted, atol=1e-8, err_msg=name)


@each_graph
@pytest.mark.parametrize("directed", [False, True])
def test_edge_measures_agree_with_networkx(graph, directed):
    network = read_network(graph.to_directed() if directed else graph)
    pairs = list(zip(*(network.names[end] for end in network.ends()), strict=True))
    degree, core, ranks = graph.degree, nx.core_number(graph), pagerank(graph)
    between = nx.edge_betweenness_centrality(graph, normalized=False)
    common = {(u, v): len(nx.common_neighbors(graph, u, v)) for u, v in pairs}
    adjacency, place = nx.to_numpy_array(graph), {node: i for i, node in enumerate(graph)}
    paths = adjacency @ adjacency + 0.01 * np.linalg.matrix_power(adjacency, 3)

    def index(function):
        return [value for _, _, value in function(graph, pairs)]

    def clustering(u, v):
        possible = min(degree[u], degree[v]) - 1
        return common[u, v] / possible if possible else 0

    expected = {
        "betweenness": [between.get((u, v), between.get((v, u))) for u, v in pairs],
        "common_neighbours": [common[pair] for pair in pairs],
        "degree_sum": [degree[u] + degree[v] for u, v in pairs],
        "jaccard": index(nx.jaccard_coefficient),
        "clustering": [clustering(u, v) for u, v in pairs],
        "resource_allocation": index(nx.resource_allocation_index),
        "adamic_adar": index(nx.adamic_adar_index),
        "degree_product": index(nx.preferential_attachment),
        "local_path": [paths[place[u], place[v]] for u, v in pairs],
        "core_number": [min(core[u], core[v]) for u, v in pairs],
        "pagerank": [max(ranks[u], ranks[v]) for u, v in pairs],
    }
    measures = edge_measures(network.topology)
    assert list(measures) == list(expected)
    for name, values in measures.items():
        np.testing.assert_allclose(values, expected[name], atol=1e-8, err_msg=name)


@each_graph
def test_renaming_nodes_changes_no_scaled_measure(graph):
    renamed = read_network(nx.relabel_nodes(graph, lambda node: ("new", node)))
    network = read_network(graph)
    rows = dict(zip(renamed.names, Features(renamed.topology).nodes, strict=True))
    expected = [rows["new", node] for node in network.names]
    np.testing.assert_allclose(Features(network.topology).nodes, expected, atol=1e-9)
    assert renamed.topology.fingerprint == network.topology.fingerprint


def test_fingerprints_tell_graphs_apart():
    assert len({read_network(g).topology.fingerprint for g in GRAPHS.values()}) == len(GRAPHS)


@pytest.mark.parametrize(
    ("measure", "name"),
    [
        (node_measures, "betweenness"),
        (node_measures, "harmonic_closeness"),
        (edge_measures, "betweenness"),
    ],
)
def test_sampled_paths_are_close_and_small_components_exact(measure, name):
    large = [nx.barabasi_albert_graph(nodes, 3, seed=0) for nodes in (600, 300)]
    topology = read_network(nx.disjoint_union_all([*large, nx.path_graph(6)])).topology
    exact, sampled = measure(topology)[name], measure(topology, sources=200)[name]
    assert not np.allclose(exact, sampled)
    assert spearmanr(exact, sampled).statistic > 0.8
    assert sampled.sum() == pytest.approx(exact.sum(), rel=0.03)
    small = node_measures(topology)["component_size"] == 6
    small = small if measure is node_measures else small[topology.sources]
    np.testing.assert_allclose(sampled[small], exact[small])


def test_scaling_ignores_units_and_size():
    small, large = (
        node_measures(read_network(barabasi_albert(nodes)).topology) for nodes in (200, 1500)
    )
    np.testing.assert_allclose(
        scale(small), scale({k: 1e6 * v for k, v in small.items()}), atol=1e-9
    )
    assert np.median(large["betweenness"]) > 4 * np.median(small["betweenness"])
    medians = [np.median(scale(measures), axis=0) for measures in (small, large)]
    assert np.abs(medians[0] - medians[1]).mean() < 0.2
