"""Time GTR's runs on DGL and on torch, on one core, and compare their strict accuracies.

Usage: python benchmarks/gtr_backends.py DGL_PYTHON RUNS results/cache/NAME ...

Each run has its own random fifth of the dates, and its own initial weights.
"""

import os
import sys
import time
from contextlib import nullcontext
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"  # for the worker too

import numpy as np

from netchron.core.scores import pairwise_accuracy
from netchron.core.startup import start_quickly
from netchron.dating.features import Features
from netchron.dating.models import create
from netchron.dating.models.gtr.backends import use_dgl
from netchron.dating.models.learner import fit_and_estimate
from netchron.dating.sampling.splits import split
from netchron.io.store import read_truth


def time_runs(features, known):
    start = time.perf_counter()
    estimates = fit_and_estimate(create("gtr"), features, known)
    return time.perf_counter() - start, estimates


def main(python, runs, *caches):
    start_quickly()
    for backend, context in (("torch", nullcontext()), ("dgl", use_dgl(lambda: python))):
        with context:
            for index, cache in enumerate(map(Path, caches)):
                features = Features.from_cache(
                    cache / "topology.parquet", cache / "node_measures.parquet"
                )
                truth = read_truth(cache / "dates.parquet")
                known = split(truth, 0.2, int(runs), seed=0)
                if index == 0:
                    first, later = (time_runs(features, known[:1])[0] for _ in range(2))
                    print(f"{backend}: {first - later:.1f} s to load")
                seconds, estimates = time_runs(features, known)
                accuracies = [
                    pairwise_accuracy(truth.steps[~dates.dated], estimate.scores[~dates.dated])
                    for dates, estimate in zip(known, estimates, strict=True)
                ]
                print(
                    f"  {cache.name}, {features.topology.edge_count:,} edges: {seconds:.1f} s, "
                    f"accuracy {np.mean(accuracies):.4f} ± {np.std(accuracies, ddof=1):.4f}",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
