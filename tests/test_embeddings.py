"""Each embedding against an answer that noise would not give."""

from functools import cache

import networkx as nx
import numpy as np
import pytest
import torch
from scipy.spatial.distance import cdist

from netchron import InputError, read_network
from netchron.core.network import Topology
from netchron.embeddings import EMBEDDINGS, embed_nodes, factors, skip_gram
from netchron.embeddings.alignment import align, by_degree
from netchron.embeddings.sdne import reconstruction_loss
from netchron.embeddings.struc2vec import warping_distance
from netchron.embeddings.walks import random_walks

STRUCTURAL = ("topological", "struc2vec")


@cache
def planted():
    network = read_network(nx.planted_partition_graph(6, 40, 0.2, 0.01, seed=1))
    return network.topology, network.names.astype(int) // 40


def dense(topology):
    return nx.to_numpy_array(nx.Graph(topology.links.tolist()), range(topology.node_count))


def share_of_like_neighbours(vectors, labels):
    centred = vectors - vectors.mean(axis=0)
    nearest = cdist(centred, centred, "cosine").argsort(axis=1)[:, 1:4]
    return (labels[nearest] == labels[:, None]).mean()


@pytest.mark.parametrize("name", [name for name in EMBEDDINGS if name not in STRUCTURAL])
def test_planted_communities_are_separated(name):
    topology, groups = planted()
    assert share_of_like_neighbours(embed_nodes(name, topology), groups) > 0.75  # chance is 1 / 6


@pytest.mark.parametrize("name", STRUCTURAL)
def test_roles_are_separated_across_components(name):
    # In each copy: a clique, the clique's gate, a path, and the path's end.
    network = read_network(nx.disjoint_union_all([nx.lollipop_graph(6, 3)] * 12))
    roles = np.maximum(network.names.astype(int) % 9, 4)
    assert share_of_like_neighbours(embed_nodes(name, network.topology), roles) > 0.95


@pytest.mark.parametrize("name", EMBEDDINGS)
def test_tiny_and_disconnected_graphs_are_embedded_and_seeded(name):
    pieces = [nx.path_graph(2)] * 10 + [nx.star_graph(12), nx.complete_graph(5), nx.cycle_graph(10)]
    for graph in (nx.disjoint_union_all(pieces), nx.path_graph(2)):
        topology = read_network(graph).topology
        vectors = embed_nodes(name, topology, seed=3)
        assert vectors.shape == (len(graph), 20 if name == "topological" else 128)
        assert np.isfinite(vectors).all()
        np.testing.assert_array_equal(vectors, embed_nodes(name, topology, seed=3))
    if name not in ("topological", "grarep", "hope"):
        assert not np.array_equal(vectors, embed_nodes(name, topology, seed=4))


def test_hope_factorises_the_katz_matrix():
    for topology, tolerance in (
        (read_network(nx.karate_club_graph()).topology, 1e-4),
        (planted()[0], 0.02),
    ):
        links = dense(topology)
        step = links * 0.5 / np.linalg.eigvalsh(links)[-1]
        katz = np.linalg.solve(np.eye(len(step)) - step, step)
        source, target = np.hsplit(embed_nodes("hope", topology), 2)
        least = np.linalg.norm(np.linalg.svd(katz, compute_uv=False)[64:])
        assert np.linalg.norm(source @ target.T - katz) <= least * (1 + tolerance) + 1e-4


def test_grarep_has_the_dense_matrices_or_each_rows_largest_entries(monkeypatch):
    topology, _ = planted()
    walk = dense(topology) / topology.degrees[:, None]
    whole = factors.log_odds_matrices(topology, 3)
    monkeypatch.setattr(factors, "KEPT_ENTRIES", 10 * topology.node_count)
    for step, cut in enumerate(factors.log_odds_matrices(topology, 3)):
        power = np.linalg.matrix_power(walk, step + 1)
        expected = np.log(np.maximum(power / power.mean(axis=0), 1))
        np.testing.assert_allclose(whole[step].toarray(), expected, atol=1e-5)
        assert np.diff(cut.indptr).max() <= 10
        np.testing.assert_allclose(cut.max(axis=1).toarray(), expected.max(axis=1), atol=1e-5)


def test_sdne_loss_and_gradients_equal_the_dense_ones():
    topology, _ = planted()
    generator = torch.Generator().manual_seed(0)
    sides = torch.randn(2, topology.node_count, 5, generator=generator).double().requires_grad_()
    links = torch.tensor(dense(topology))
    expected = ((sides[0] @ sides[1].T - links) * (1 + 4 * links)).square().sum()
    ours = reconstruction_loss(topology, *sides, beta=5)
    torch.testing.assert_close(ours, expected)
    torch.testing.assert_close(*(torch.autograd.grad(loss, sides) for loss in (ours, expected)))


def test_a_skip_gram_step_follows_the_gradient_of_the_loss():
    random = np.random.default_rng(0)
    vector, outputs = (random.normal(0, 0.3, size).astype("f") for size in (128, (6, 128)))
    before = [torch.tensor(array, requires_grad=True) for array in (vector, outputs)]
    signs = torch.tensor([1, -1, -1, -1, -1, -1])
    torch.nn.functional.logsigmoid(signs * (before[1] @ before[0])).sum().backward()
    skip_gram._learn_pair(vector, outputs.ravel(), np.ones(6, "f"), skip_gram.SIGMOID.astype("f"))
    for after, start in zip((vector, outputs), before, strict=True):
        np.testing.assert_allclose(after, (start + start.grad).detach(), atol=0.005)


def test_biased_walks_step_with_node2vecs_odds():
    # From 0 to 1, the next step is back to 0, to their common neighbour 2, or out to 3.
    topology = Topology(np.array([0, 0, 1, 1]), np.array([1, 2, 2, 3]))
    starts, random = np.zeros(20_000, dtype=int), np.random.default_rng(0)
    paths = random_walks(topology.offsets, topology.neighbours, starts, 3, 0.5, 4.0, random)
    ends = paths[paths[:, 1] == 1, 2]
    assert np.bincount(ends) / len(ends) == pytest.approx(
        np.array([2, 0, 1, 0.25]) / 3.25, abs=0.02
    )


def test_warping_agrees_with_its_recursive_definition():
    random = np.random.default_rng(0)
    for one, other in random.integers(0, 3, (30, 2, 7)) + np.eye(7, dtype=int)[[2, 4]]:
        rows, columns = np.flatnonzero(one), np.flatnonzero(other)

        def cost(i, j, one=one, other=other, rows=rows, columns=columns):
            if i < 0 or j < 0:
                return 0 if i == j else np.inf
            low, high = sorted(2 ** (np.array([rows[i], columns[j]]) / 3))
            own = (high / low - 1) * max(one[rows[i]], other[columns[j]])
            return own + min(cost(i - 1, j), cost(i, j - 1), cost(i - 1, j - 1))

        assert warping_distance(one, other) == pytest.approx(cost(len(rows) - 1, len(columns) - 1))


def test_alignment_undoes_a_linear_map_and_ties_ignore_node_numbers():
    random = np.random.default_rng(0)
    goal, order = random.normal(size=(50, 8)), random.permutation(100)
    expected = np.repeat(goal, 2, axis=0)[np.argsort(order)]
    aligned = align(expected @ random.normal(size=(8, 8)), order, goal, np.arange(50))
    np.testing.assert_allclose(aligned, expected, atol=1e-9)
    star = by_degree(Topology(np.zeros(500, dtype=int), np.arange(1, 501)), random)
    assert star[0] == 0
    assert abs(np.corrcoef(star, range(501))[0, 1]) < 0.15


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("word2vec", {}, "no embedding 'word2vec'"),
        ("line", {"window": 3}, "no setting 'window'; it has epochs"),
        ("node2vec", {"walks": 2.5}, "whole number"),
        ("node2vec", {"p": 0}, "from 0.01 to 100"),
        ("grarep", {}, "up to 50,000 nodes"),
    ],
)
def test_bad_requests_are_refused(name, settings, message):
    with pytest.raises(InputError, match=message):
        embed_nodes(name, Topology(np.arange(60_000), np.arange(1, 60_001)), **settings)
