"""The baseline: what a user would write instead, with networkx and stock torch layers.

It computes the same measures, and trains a GTR of the same size for the same number of steps.
Usage: python benchmarks/by_hand.py EDGES.csv OUT.csv
"""

import sys

import networkx as nx
import numpy as np
import pandas as pd
import torch
from torch import nn


def node_measures(graph):
    sources = min(len(graph), max(64, 50_000_000 // (graph.size() + 4 * len(graph))))
    sample = np.random.default_rng(0).choice(len(graph), sources, replace=False).tolist()
    table = pd.DataFrame(
        {
            "degree": dict(graph.degree),
            "triangles": nx.triangles(graph),
            "betweenness": nx.betweenness_centrality(graph, k=sources, seed=0),
            "closeness": nx.harmonic_centrality(graph, sources=sample),
            "pagerank": nx.pagerank(graph),
            "core": nx.core_number(graph),
            "onion": nx.onion_layers(graph),
            "component": {n: len(part) for part in nx.connected_components(graph) for n in part},
        }
    ).sort_index()
    table = table.eval("clustering = 2 * triangles / (degree * (degree - 1))").fillna(0)
    rows = nx.to_pandas_edgelist(graph.to_directed()).join(table, on="target")
    rows["attention"] = 1 / rows["degree"]
    rows["counts"] = rows.groupby("source")["degree"].rank("first", False) <= rows["degree"]
    around = rows.groupby("source")
    walks = around["degree"].sum()
    derived = [
        around["degree"].agg(["mean", "min", "max", "std"]).fillna(0),
        around[["clustering", "core"]].mean(),
        around[["attention", "counts"]].sum(),
        table.eval("degree - 2 * triangles / degree"),
        walks - table.eval("degree + 2 * triangles"),
        rows["target"].map(walks).groupby(rows["source"]).sum(),
    ]
    logs = np.log1p(pd.concat([table, *derived], axis=1).to_numpy(float))
    return torch.tensor((logs - logs.mean(0)) / (logs.std(0) + 1e-9), dtype=torch.float32)


class GTR(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Linear(20, 32)
        self.layers = nn.ModuleList(nn.Linear(64, 32) for _ in range(2))
        self.qkv, self.out = nn.Sequential(nn.LayerNorm(32), nn.Linear(32, 96)), nn.Linear(32, 32)
        self.feed = nn.Sequential(nn.LayerNorm(32), nn.Linear(32, 32), nn.ReLU(), nn.Linear(32, 32))
        self.head = nn.Sequential(
            nn.Linear(64, 96), nn.ReLU(), nn.Linear(96, 32), nn.ReLU(), nn.Linear(32, 1)
        )

    def forward(self, measures, arcs, edges):
        states, degrees = self.embed(measures).relu(), arcs[0].bincount()[:, None]
        for layer in self.layers:
            mean = torch.zeros_like(states).index_add(0, arcs[0], states[arcs[1]]) / degrees
            states = states + layer(torch.cat([states, mean], 1)).relu()
        query, key, value = self.qkv(states).chunk(3, 1)
        query, key = query.sigmoid(), key.sigmoid()
        states = states + self.out(query @ (key.T @ value) / (query @ key.sum(0)[:, None]))
        one, other = nn.functional.dropout(states + self.feed(states), 0.3, self.training)[edges]
        return self.head(torch.cat([one + other, (one - other).abs()], 1)).squeeze(1)


def fit_and_score(measures, edges, times):
    """Every edge's score. `times` is NaN where unknown."""
    arcs, dated = torch.cat([edges, edges.flip(0)], 1), (~times.isnan()).nonzero().squeeze(1)
    model = GTR().to(edges.device)
    optimiser = torch.optim.AdamW(model.parameters(), 0.01)
    for _ in range(min(max(len(dated) // 20, 60), 120)):
        drawn = dated[torch.randint(len(dated), (2, 4096), device=edges.device)]
        first, second = model(measures, arcs, edges[:, drawn.ravel()]).view(2, -1)
        signs = (times[drawn[0]] - times[drawn[1]]).sign()
        optimiser.zero_grad()
        (nn.functional.softplus(signs * (second - first)) * signs.abs()).mean().backward()
        optimiser.step()
    with torch.no_grad():
        return model.eval()(measures, arcs, edges).numpy(force=True)


def main(source, output):
    frame = pd.read_csv(source)
    edges = torch.tensor(pd.factorize(frame[["source", "target"]].to_numpy().ravel())[0])
    edges = edges.view(-1, 2).T
    measures = node_measures(nx.Graph(edges.T.tolist()))
    frame["score"] = fit_and_score(measures, edges, torch.tensor(frame["time"].to_numpy()))
    frame.sort_values("score").to_csv(output, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
