import networkx as nx
import numpy as np
import pytest

from netchron import InputError, generators
from netchron.core.seeds import random_stream


def degrees(edges):
    return np.bincount(edges[["source", "target"]].to_numpy().ravel())


@pytest.mark.parametrize("generate", generators.GENERATORS.values(), ids=generators.GENERATORS)
def test_histories_are_simple_connected_and_seeded(generate):
    edges = generate(300, seed=1)
    graph = nx.from_pandas_edgelist(edges)
    assert (len(graph), graph.size()) == (300, len(edges))
    assert nx.is_connected(graph)
    assert ((edges["target"] < edges["source"]) & (edges["source"] == edges["time"])).all()
    assert edges.equals(generate(300, seed=1))
    assert not edges.equals(generate(300, seed=2))
    with pytest.raises(InputError):
        generate(1)


def test_barabasi_albert_has_the_known_degree_distribution():
    shares = np.bincount(degrees(generators.barabasi_albert(20_000, links=3))) / 20_000
    k = np.arange(3, 10)
    np.testing.assert_allclose(shares[k], 2 * 3 * 4 / (k * (k + 1) * (k + 2)), atol=0.01)


def test_fit_nodes_gain_more_links():
    fitnesses = random_stream(0, "fitness").random(3000)
    gained = degrees(generators.fitness(3000)) - 3
    assert gained[fitnesses > 0.8].mean() > 10 * gained[fitnesses < 0.2].mean()


def test_popularity_similarity_links_the_hyperbolically_nearest():
    angles = random_stream(0, "popularity_similarity").uniform(0, 2 * np.pi, 200)
    gaps = np.abs(np.angle(np.exp(1j * (angles[:199] - angles[199]))))
    radii = 0.5 * 2 * np.log(np.arange(1, 200)) + 0.5 * 2 * np.log(200)
    distances = radii + 2 * np.log(200) + 2 * np.log(gaps / 2)
    edges = generators.popularity_similarity(200)
    assert set(edges.query("source == 199")["target"]) == set(np.argsort(distances)[:3])


def test_a_duplicate_links_within_one_older_nodes_neighbourhood():
    graph = nx.Graph([(0, 1)])
    for new, rows in generators.duplication_divergence(100).iloc[1:].groupby("source"):
        assert any(set(rows["target"]) <= set(graph[old]) for old in graph)
        graph.add_edges_from((new, old) for old in rows["target"])
