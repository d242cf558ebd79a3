"""Time CPNN on one core, with a fifth of the edges dated.

Usage: python benchmarks/cpnn_fit.py results/cache/fruit_fly [DEVICE]
"""

import os
import sys
import time

from netchron.core.startup import start_quickly
from netchron.dating.models.learner import fit_and_estimate


def main(cache, device="cpu"):
    os.environ["OMP_NUM_THREADS"] = "1"
    start_quickly()
    from netchron.dating.features import Features
    from netchron.dating.models import create
    from netchron.dating.sampling.splits import split
    from netchron.io.store import read_dates

    features, [truth] = (
        Features.from_cache(f"{cache}/topology.parquet"),
        read_dates(f"{cache}/dates.parquet"),
    )
    known = split(truth, 0.2, runs=10, seed=0)
    fit_and_estimate(create("cpnn", device=device), features, known[:1])
    print(f"one ensemble, with imports and embeddings: {time.process_time():.1f} s of CPU")
    start = time.perf_counter()
    fit_and_estimate(create("cpnn", device=device), features, known)
    print(f"ten more, on the same embeddings: {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
