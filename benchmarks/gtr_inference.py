"""Time GTR on every edge of a large network, from its measures, for 1 and for 50 runs.

Usage: python benchmarks/gtr_inference.py EDGES [DEVICE]
"""

import sys
import timeit

import torch

from netchron import read_network
from netchron.dating.features import Features
from netchron.dating.models import create
from netchron.dating.models.learner import Example
from netchron.dating.sampling.splits import split
from netchron.generators import fitness


def main(edges, device="cpu"):
    source, target = read_network(fitness(300)), Features(read_network(edges).topology)
    example = Example(Features(source.topology), split(source.dates, 0.5, runs=50, seed=0))
    model = create("gtr", device=device).fit([example])
    model.first_runs(1).predict(target)  # measures the nodes
    for runs in (1, 50):
        seconds = timeit.timeit(lambda runs=runs: model.first_runs(runs).predict(target), number=1)
        print(f"{target.topology.edge_count:,} edges, {runs} run(s): {seconds:.2f} s")
    if device != "cpu":
        print(f"peak GPU memory: {torch.cuda.max_memory_allocated() / 2**30:.1f} GiB")


if __name__ == "__main__":
    main(*sys.argv[1:])
