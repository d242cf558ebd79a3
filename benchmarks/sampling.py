"""How close the sampled measures of shortest paths are to the exact ones.

Usage: python benchmarks/sampling.py MIRROR [NETWORK ...]
"""

import sys

import numpy as np
from scipy.stats import spearmanr

from netchron.features.graph import Graph
from netchron.features.paths import MIN_SOURCES, shortest_paths
from netchron.io.sources import read_benchmark

MEASURES = ("betweenness", "harmonic_closeness", "link_betweenness")


def main(mirror, *names):
    for name in names or ("HepTh", "wiki-elec", "s-pombe"):
        graph = Graph(topology := read_benchmark(name, mirror).topology)
        exact, *samples = (
            shortest_paths(graph.adjacency, graph.components, sources, with_links=True)
            for sources in (topology.node_count, None, MIN_SOURCES)
        )
        for label, sampled in zip(("by default", "from the fewest sources"), samples, strict=True):
            print(f"{name}, {topology.edge_count:,} edges, {label}")
            for measure in MEASURES:
                true, found = getattr(exact, measure), getattr(sampled, measure)
                error = np.median(abs(found / np.where(true > 0, true, 1) - 1)[true > 0])
                rho = spearmanr(true, found).statistic
                print(f"  {measure:20} Spearman {rho:.3f}, median error {error:.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
