"""Compare sampled histories of small undated trees with the exact posterior.

    python benchmarks/trees.py [--nodes 30 100] [--trees 10]

Under uniform attachment every order that keeps a tree connected is equally likely. The distance
is the mean, over pairs of edges, of the difference in the probability that one came first.
"""

import argparse

import networkx as nx
import numpy as np
import pandas as pd

import netchron

HISTORIES, EXACT_HISTORIES = 400, 2000


def exact_arrivals(tree, random):
    """A row of each node's turn for each history. A root counts by its number of orders."""
    rooted = [nx.bfs_tree(tree, root) for root in tree]
    sizes = [{node: len(nx.descendants(each, node)) + 1 for node in each} for each in rooted]
    logs = np.array([-np.log(list(each.values())).sum() for each in sizes])
    odds, turns = np.exp(logs - logs.max()), np.zeros((EXACT_HISTORIES, len(tree)))
    for row, root in zip(
        turns, random.choice(len(tree), len(turns), p=odds / odds.sum()), strict=True
    ):
        # The next node is drawn by the size of its subtree, as these waiting times do.
        for parent, child in rooted[root].edges:
            row[child] = row[parent] + random.exponential(1 / sizes[root][child])
    return turns


def first_shares(times):
    """For each pair of columns, the share of rows in which the first is lower."""
    one, other = np.triu_indices(times.shape[1], 1)
    return (np.sign(times[:, other] - times[:, one]).mean(axis=0) + 1) / 2


def distances(nodes, seed):
    random = np.random.default_rng(seed)
    tree = nx.empty_graph(nodes)
    tree.add_edges_from((node, int(random.integers(node))) for node in range(1, nodes))
    history = netchron.infer(nx.to_pandas_edgelist(tree), seed=seed, progress=False)
    drawn = history.sample(HISTORIES).pivot(
        index="sample", columns=["source", "target"], values="position"
    )
    ends = np.array(drawn.columns.tolist())
    exact = first_shares(exact_arrivals(tree, random)[:, ends].max(axis=2))
    best = history.edges.set_index(["source", "target"])["position"][drawn.columns]
    guesses = {
        "samples": drawn.to_numpy(),
        "one order": best.to_numpy()[None],
        "a coin": 0 * ends.T,
    }
    return {name: abs(first_shares(times) - exact).mean() for name, times in guesses.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, nargs="+", default=[30, 100])
    parser.add_argument("--trees", type=int, default=10)
    options = parser.parse_args()
    for nodes in options.nodes:
        rows = pd.DataFrame(distances(nodes, seed) for seed in range(options.trees))
        print(f"{nodes} nodes:", rows.mean().round(3).to_dict())
