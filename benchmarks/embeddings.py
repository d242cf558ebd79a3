"""Time each embedding against the packages that offer it, and score what it is worth downstream.

Each embedding is a process of its own on one core, so the times include imports. Ours runs on a
small graph first, to compile.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor

from netchron.core.network import Topology
from netchron.core.ranks import quantiles
from netchron.core.scores import pairwise_accuracy
from netchron.dating.sampling.splits import split
from netchron.embeddings import EMBEDDINGS, embed_nodes
from netchron.io.store import read_dates, read_topology, read_vectors
from netchron.workflow.config import ENGINES

SCRIPTS = Path(__file__).parents[1] / "scripts/engines"
OURS = """
import sys
from netchron.core.startup import start_quickly
start_quickly()
from netchron.embeddings import embed_nodes
from netchron.io.store import read_topology, write_vectors
write_vectors(embed_nodes(sys.argv[3], read_topology(sys.argv[1]), int(sys.argv[5])), sys.argv[2])
"""
# A child starts with its parent's peak memory, so a small process stands between.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20)
"""


def measure(command, topology, name, seed):
    """The vectors, the seconds and the peak GiB."""
    one_core = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as folder:
        output, settings = f"{folder}/vectors.parquet", json.dumps(EMBEDDINGS[name].settings)
        metered = [
            sys.executable,
            "-c",
            METER,
            *command,
            topology,
            output,
            name,
            settings,
            str(seed),
        ]
        cost = subprocess.check_output(metered, env=one_core).split()[-2:]
        return read_vectors(output), *map(float, cost)


def downstream(vectors, topology, truth):
    """Strict accuracy of extra trees on the ends' product, at 20% dated, over five splits."""
    edges, scores = vectors[topology.sources] * vectors[topology.targets], []
    for known in split(truth, 0.2, runs=5, seed=0):
        taught = np.flatnonzero(known.dated)[:5000]
        trees = ExtraTreesRegressor(100, max_features="sqrt", min_samples_leaf=2, random_state=0)
        predicted = trees.fit(edges[taught], quantiles(known.steps[taught])).predict(edges)
        scores.append(pairwise_accuracy(truth.steps[~known.dated], predicted[~known.dated]))
    return np.mean(scores)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", help="a network's folder, such as results/cache/fungi")
    parser.add_argument("names", nargs="*", default=EMBEDDINGS)
    parser.add_argument("--seeds", type=int, default=1)
    for engine in ("node2vec", "karateclub"):
        parser.add_argument(f"--{engine}", metavar="PYTHON", help="of its environment in envs/")
    given = vars(parser.parse_args())
    path, commands = (
        f"{given['cache']}/topology.parquet",
        {"netchron": [sys.executable, "-c", OURS]},
    )
    topology, [truth] = read_topology(path), read_dates(f"{given['cache']}/dates.parquet")
    commands |= {e: [given[e], SCRIPTS / f"by_{e}.py"] for e in ENGINES if given.get(e)}
    for name in given["names"]:
        embed_nodes(name, Topology(np.arange(9), np.arange(1, 10)))
        for engine in (engine for engine in commands if name in ENGINES[engine]):
            runs = (measure(commands[engine], path, name, seed) for seed in range(given["seeds"]))
            rows = [(*cost, downstream(vectors, topology, truth)) for vectors, *cost in runs]
            report = "{:6.1f} s  {:5.2f} GiB  accuracy {:.3f}".format(*np.mean(rows, axis=0))
            print(f"{name:12} {engine:11} {report}", flush=True)


if __name__ == "__main__":
    main()
