from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import netchron
from netchron import InputError, predict_links, read_network, train
from netchron.analysis.links import search
from netchron.analysis.links.backtest import backtest_runs, summarise
from netchron.analysis.links.blend import PRIOR_WEIGHT, _paths, fit_blend
from netchron.analysis.links.forecast import Forecaster
from netchron.analysis.links.methods import METHODS
from netchron.analysis.links.scores import Weighted
from netchron.cli import main
from netchron.core.network import Topology
from netchron.core.seeds import random_stream
from netchron.dating.models import create
from netchron.io.sources import read_benchmark
from netchron.reproduction.figures.wang_links import draw


def weighted(nodes, seed=0):
    topology = read_network(nx.powerlaw_cluster_graph(nodes, 4, 0.5, seed)).topology
    positions = np.random.default_rng(seed).random(topology.edge_count)
    dense = np.zeros((nodes, nodes))
    dense[topology.sources, topology.targets] = 0.5 ** ((positions.max() - positions) / 0.3)
    return Weighted(topology, positions, 0.3, seed), dense + dense.T


def assert_best(best, scores, dense, count, tolerance=1e-6):
    unlinked = np.triu(dense == 0, 1)
    assert unlinked.ravel()[best.keys].all()
    assert len(set(best.keys)) == count
    np.testing.assert_allclose(best.scores, np.sort(scores[unlinked])[::-1][:count], tolerance)
    np.testing.assert_allclose(best.scores, scores.ravel()[best.keys], tolerance)


@pytest.mark.parametrize("nodes", [60, 400])
@pytest.mark.parametrize("method", ["common_neighbours", "adamic_adar", "svd"])
def test_the_search_finds_what_a_dense_matrix_gives(nodes, method):
    network, dense = weighted(nodes)
    if method == "svd":
        left, values, right = np.linalg.svd(dense)
        scores = left[:, :12] * values[:12] @ right[:12]
    else:
        shares = 1 / np.log1p(dense.sum(axis=0)) if method == "adamic_adar" else 1
        scores = dense * shares @ (dense > 0)
        scores = scores + scores.T
    [best] = network.predict(method, 150, (12,))
    assert_best(best, scores, dense, 150, 1e-3 if method == "svd" else 1e-6)


def test_perturbation_corrects_each_eigenvalue_to_first_order():
    network, dense = weighted(30)
    links, scores = network.topology.links, np.zeros_like(dense)
    for run in range(3):
        draws = random_stream(0, "perturbation", run).permutation(len(links))
        change = np.zeros_like(dense)
        change[*links[draws < len(links) // 10].T] = 1
        change = dense * (change + change.T)
        values, vectors = np.linalg.eigh(dense - change)
        for value, x in zip(values, vectors.T, strict=True):
            scores += (value + x @ change @ x) * np.outer(x, x) / 3
    [best] = network.predict("perturbation", 20, (30,))
    assert_best(best, scores, dense, 20)


def test_without_decay_the_path_scores_are_those_of_networkx():
    graph = nx.karate_club_graph()
    topology = Topology(*np.array(graph.edges).T)
    network = Weighted(topology, np.linspace(0, 1, 78), np.inf, 0)
    best = network.by_wedges(40, 1 / topology.degrees, multiply=True)
    ends, matrix = np.divmod(best.keys, 34), network.matrix
    pairs = list(zip(*ends, strict=True))
    expected = [score for *_, score in nx.resource_allocation_index(graph, pairs)]
    common, allocated = _paths(matrix.indptr, matrix.indices, matrix.data, *ends)
    np.testing.assert_allclose([best.scores, allocated], [expected] * 2)
    assert common.tolist() == [len(nx.common_neighbors(graph, *pair)) for pair in pairs]


def test_ties_follow_the_seed_and_a_great_hub_is_passed_over():
    star = Topology(np.zeros(50, dtype=int), np.arange(1, 51))

    def chosen(seed):
        return set(Weighted(star, np.ones(50), 1, seed).by_wedges(5, np.ones(51)).keys)

    assert chosen(0) == chosen(0) != chosen(1)
    size = search.MAX_HUB + 1
    star = Topology(np.zeros(size, dtype=int), np.arange(1, size + 1))
    assert not len(Weighted(star, np.ones(size), 1, 0).by_wedges(5, np.ones(size + 1)).keys)


def test_the_blend_learns_which_score_matters_or_else_trusts_all():
    random = np.random.default_rng(0)
    scores = random.normal(size=(20_000, 3))
    formed = random.logistic(size=20_000) < scores @ [1, 0, -0.5] - 2
    np.testing.assert_allclose(fit_blend(scores, formed), [1, 0, -0.5], atol=0.08)
    np.testing.assert_allclose(fit_blend(scores[:0], formed[:0]), PRIOR_WEIGHT)


@pytest.mark.parametrize("method", METHODS)
def test_the_removed_edges_do_not_reach_the_prediction(grown, method):
    network = read_network(grown.assign(time=np.arange(len(grown)) // 100))
    topology, late = network.topology, network.dates.steps == network.dates.steps.max()
    moved = np.where(late, np.random.default_rng(0).permutation(topology.targets), topology.targets)
    splits = [
        Forecaster(each, network.dates, create("spread", 0), None, 0).split(late.sum())
        for each in (topology, replace(topology, targets=moved))
    ]
    one, other = (split.past.predict(method, 30) for split in splits)
    assert splits[0].future.tolist() != splits[1].future.tolist()
    assert len(one.keys) == 30
    assert (one.keys.tolist(), one.settings) == (other.keys.tolist(), other.settings)


def test_a_split_removes_only_edges_that_are_known_to_be_new(partly_dated):
    network = read_network(partly_dated)
    split = Forecaster(network.topology, network.dates, None, None, 0).split(20)
    assert (~split.past.dates.dated).sum() == partly_dated["time"].isna().sum()
    assert max(split.past.dates.times.to_pylist()) <= partly_dated["time"].nlargest(20).min()


@pytest.mark.parametrize("method", METHODS)
def test_the_gaps_in_cliques_are_found(method):
    graph = nx.relabel_nodes(nx.ring_of_cliques(4, 9), lambda node: f"n{node}")
    gaps = {frozenset((f"n{9 * clique + 3}", f"n{9 * clique + 5}")) for clique in range(4)}
    graph.remove_edges_from(map(tuple, gaps))
    links = netchron.predict_links(graph, n=4, method=method)
    assert set(map(frozenset, links[["source", "target"]].to_numpy())) == gaps
    assert links["score"].is_monotonic_decreasing


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "graph",
    [
        nx.complete_graph(6),
        nx.star_graph(300),
        nx.Graph(np.arange(500).reshape(-1, 2).tolist()),
        nx.gn_graph(40, seed=0),
    ],
)
def test_odd_graphs_give_only_unlinked_pairs_and_the_same_each_time(graph, method):
    links, again = (
        netchron.predict_links(graph, n=20, method=method, model="random") for _ in "12"
    )
    pairs = links[["source", "target"]].to_numpy()
    assert not any(nx.Graph(graph).has_edge(*pair) or pair[0] == pair[1] for pair in pairs)
    assert len(set(map(frozenset, pairs))) == len(pairs) <= 20
    pd.testing.assert_frame_equal(links, again)


def test_the_command_predicts_and_backtests_whatever_the_order_of_the_rows(grown, write, tmp_path):
    for name, rows in (("one", grown), ("other", grown[::-1])):
        outputs = ["-o", f"{tmp_path}/{name}.csv", "--backtest", f"{tmp_path}/{name}.tsv"]
        main(["predict-links", str(write(rows.to_csv(index=False))), "-n", "7", *outputs])
    assert (tmp_path / "one.csv").read_text() == (tmp_path / "other.csv").read_text()
    assert pd.read_csv(tmp_path / "one.csv")["rank"].tolist() == list(range(1, 8))
    assert pd.read_table(tmp_path / "one.tsv")["method"].tolist() == list(METHODS)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (100, ["-n", "0"], "give -n from 1"),
        (100, ["--method", "magic"], "use blend, svd"),
        (100, ["--backtest", "hits.csv"], "a date for every edge"),
    ],
)
def test_a_mistake_gives_one_line_and_no_output(
    partly_dated, write, tmp_path, capsys, rows, options, message
):
    edges, output = write(partly_dated[:rows].to_csv(index=False)), tmp_path / "out.csv"
    with pytest.raises(SystemExit, match="2"):
        main(["predict-links", str(edges), "-o", str(output), *options])
    assert message in capsys.readouterr().err
    assert not output.exists()


def test_on_world_trade_the_hits_are_far_above_chance(shared):
    network = read_benchmark("WTW", shared / "data")
    given = (
        network.topology,
        network.dates,
        create("spread").for_parts_of(network.topology),
        [0],
        381,
    )
    runs = backtest_runs(*given, methods=["blend", "svd"]).assign(network="WTW")
    unlinked = 187 * 186 / 2 - 2868
    assert (summarise(runs, ["method"])["hits_restored"] > 3 * 381 * 351 / unlinked).all()
    [claim] = draw(runs)[1]
    assert claim.holds is not None


def test_a_two_mode_network_gets_links_between_its_modes_only():
    graph = nx.bipartite.random_graph(60, 90, 0.05, seed=0)
    links = predict_links(graph, n=50)
    assert len(links) == 50
    assert ((links["source"] < 60) != (links["target"] < 60)).all()
    with pytest.raises(InputError, match="two modes"):
        predict_links(graph, method="adamic_adar")


def test_a_backtest_knows_nothing_of_the_removed_edges(grown, tmp_path):
    network = read_network(grown.assign(weight=grown["time"]))
    past = Forecaster(network.topology, network.dates, None, None, 0).split(40).past
    assert past.topology.weights is None
    with pytest.raises(InputError, match="trained on this same graph"):
        predict_links(grown, backtest=tmp_path / "test.csv", model=train(grown))
    with pytest.raises(InputError, match="ten edges or more"):
        predict_links(grown[:9], backtest=tmp_path / "test.csv")


def test_crowded_eigenvalues_still_give_leading_vectors():
    side = 60
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side))
    topology = netchron.read_network(grid).topology
    network = Weighted(topology, np.zeros(topology.edge_count), np.inf, seed=0)
    vectors, values = network.svd(12)
    np.testing.assert_allclose(abs(values), 4 * np.cos(np.pi / (side + 1)), rtol=0.03)
    np.testing.assert_allclose(vectors.T @ network.matrix @ vectors, np.diag(values), atol=1e-6)
