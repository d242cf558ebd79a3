"""What large networks rely on: blocks, threads and hubs. Their times are in benchmarks/."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from scipy.sparse import random_array

import netchron
from netchron.core import parallel
from netchron.core.network import Topology
from netchron.core.products import product
from netchron.dating.features import Features
from netchron.dating.models.spread.inputs.encoding import Encoder, input_names
from netchron.dating.models.spread.network.on_numpy import run_on_numpy
from netchron.dating.models.spread.network.on_torch import routes_on, run_on_torch
from netchron.dating.models.spread.shipped import shipped_model
from netchron.features.edges import edge_measures
from netchron.features.graph import Graph
from netchron.features.paths import shortest_paths
from netchron.generators import duplication_divergence, fitness


@pytest.mark.parametrize("directed", [False, True])
def test_blocks_give_what_the_whole_tables_give(directed):
    edges = nx.to_pandas_edgelist(nx.powerlaw_cluster_graph(5000, 3, 0.5, seed=0).to_directed())
    edges["time"] = edges["source"].sample(frac=0.1, random_state=0)
    network = netchron.read_network(edges.sample(frac=0.7, random_state=1), directed=directed)
    assert network.topology.node_count > parallel.ROWS_PER_BLOCK
    structure = Features(network.topology).structure
    inputs = Encoder(structure, network.topology, None).inputs(network.dates)
    weights = shipped_model(None).parts.many_dates.for_inputs(input_names())
    with parallel.limit_threads(2):
        blockwise = run_on_numpy(weights, structure, *inputs)
    tensors = {name: torch.tensor(array) for name, array in weights.arrays.items()}
    whole = run_on_torch(tensors, routes_on(structure, torch.device("cpu")), *inputs)
    np.testing.assert_allclose(whole.places, blockwise.places, atol=1e-4)
    np.testing.assert_allclose(whole.firsts, blockwise.firsts, atol=1e-4)


@pytest.mark.parametrize(
    ("dtype", "width"), [("f4", 2), ("f4", 16), ("f4", 37), ("f8", 0), ("f8", 7), ("f8", 19)]
)
def test_a_product_is_scipys_at_any_width(dtype, width, monkeypatch):
    monkeypatch.setattr("netchron.core.products.ENTRIES_PER_BLOCK", 100)
    random = np.random.default_rng(width)
    matrix = random_array((300, 70), density=0.03, format="csr", dtype=dtype, rng=random)
    values = random.random((width, 70)).astype(dtype).T
    with parallel.limit_threads(2):
        np.testing.assert_allclose(product(matrix, values), matrix @ values, rtol=1e-5)


def test_the_measures_do_not_depend_on_the_threads():
    topology, results = netchron.read_network(duplication_divergence(600, 0.6)).topology, []
    for threads in (1, 2):
        with parallel.limit_threads(threads):
            results.append([*edge_measures(topology).values(), *Features(topology).nodes.T])
    assert all(map(np.array_equal, *results, strict=True))


def test_hubs_of_100000_neighbours_are_restored():
    leaves = np.arange(1000, 101_000)
    hubs = pd.DataFrame({"source": np.repeat([0, 1], len(leaves)), "target": np.tile(leaves, 2)})
    network = netchron.read_network(pd.concat([fitness(1000)[["source", "target"]], hubs]))
    is_leaf = (network.names >= 1000)[network.topology.links].any(axis=1)
    graph = Graph(network.topology)
    assert (graph.common[is_leaf] == 1).all()
    assert graph.squares[is_leaf].min() >= len(leaves) - 1
    restored = netchron.restore(hubs)
    assert restored["position"].nunique() == 1  # all edges are alike


def test_more_shortest_paths_than_a_float_holds_are_still_shared_out():
    diamonds = 1100  # each doubles the paths
    joints = 3 * np.arange(diamonds)
    sources = np.concatenate([joints, joints, joints + 1, joints + 2])
    targets = np.concatenate([joints + 1, joints + 2, joints + 3, joints + 3])
    graph = Graph(Topology(sources, targets))
    paths = shortest_paths(graph.adjacency, graph.components, sources=10_000)
    assert paths.betweenness[3 * 550] == pytest.approx((3 * 550) ** 2 + 1)
    assert paths.distance_sums[0] == sum(6 * step + 4 for step in range(diamonds))
