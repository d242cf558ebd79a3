"""Time GTR's fits on one core, from cached measures, with a fifth of the edges dated.

Usage: python benchmarks/gtr_fit.py results/cache/fungi [DEVICE]
"""

import statistics
import sys
import timeit

import numpy as np
import torch
from by_hand import fit_and_score

from netchron.core.scores import pairwise_accuracy
from netchron.dating.features import Features
from netchron.dating.models import create
from netchron.dating.models.learner import fit_and_estimate
from netchron.dating.sampling.splits import split
from netchron.io.store import read_dates


def main(cache, device="cpu"):
    torch.set_num_threads(1)
    features = Features.from_cache(f"{cache}/topology.parquet", f"{cache}/node_measures.parquet")
    [truth] = read_dates(f"{cache}/dates.parquet")
    known = split(truth, 0.2, runs=50, seed=0)

    def ours(runs):
        return [
            each.scores for each in fit_and_estimate(create("gtr", device=device), features, runs)
        ]

    def plain_loop(runs):
        measures = torch.tensor(features.nodes, dtype=torch.float32, device=device)
        edges = torch.tensor(features.topology.links.T, device=device)
        times = (np.where(dates.dated, dates.steps, np.nan) for dates in runs)
        return [fit_and_score(measures, edges, torch.tensor(row, device=device)) for row in times]

    for fit in (ours, plain_loop):
        first, *later = timeit.repeat(lambda fit=fit: fit(known[:1]), number=1, repeat=10)
        start = timeit.default_timer()
        runs = fit(known)
        fifty = timeit.default_timer() - start
        accuracy = statistics.mean(
            pairwise_accuracy(truth.steps[~dates.dated], scores[~dates.dated])
            for dates, scores in zip(known, runs, strict=True)
        )
        print(
            f"{fit.__name__}: the first fit {first:.2f} s, a later one "
            f"{statistics.median(later):.2f} s, fifty {fifty:.2f} s with accuracy {accuracy:.3f}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
