"""Score the default model with and without attributes, and time it.

    python benchmarks/attributes.py FOLDER [--settings 20% 64] [--columns given noisy shuffled]
    python benchmarks/attributes.py --time [6000 136000]

Each NAME.csv.gz has source, target and time. Its other columns but `count`, and those of
NAME.nodes.csv.gz, are the `given` attributes. `noisy` is one column instead, the true position
plus normal noise of 0.2, and `shuffled` deals each given column's values out at random.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron import read_network
from netchron.core.attributes import Attribute, Attributes
from netchron.core.ranks import quantiles
from netchron.core.scores import pairwise_accuracy
from netchron.dating.evaluation.experiments import score_runs
from netchron.dating.features import Features
from netchron.dating.models import create
from netchron.dating.sampling.settings import known_in
from netchron.generators import barabasi_albert

MOST_ROWS, NOISE, REPEATS = 25_000, 0.2, 3
SHOWN = ["strict", "gain", "used", "misprint", "coverage", "interval_score", "bias", "time_error"]


def networks_with_attributes(folder, names):
    for path in sorted(folder.glob("*.csv.gz")):
        name = path.name.removesuffix(".csv.gz")
        if name.endswith(".nodes") or (names and name not in names):
            continue
        edges, nodes = pd.read_csv(path), folder / f"{name}.nodes.csv.gz"
        columns = list(edges.columns.difference(["source", "target", "time", "count"]))
        if len(edges) <= MOST_ROWS and (columns or nodes.exists()):
            node_table = nodes if nodes.exists() else None
            yield name, read_network(path, attributes=columns, node_table=node_table)


def score_seed(network, setting, seed, kinds):
    """A row for each kind of columns. A gain is over the graph, or the noisy column if better."""
    topology, truth, random = network.topology, network.dates, np.random.default_rng(seed)
    known = known_in(setting, topology, truth, 1, seed)
    noisy = quantiles(truth.steps) + random.normal(0, NOISE, topology.edge_count)
    shuffled = (
        tuple(each.take(random.permutation(len(each.values))) for each in columns)
        for columns in network.attributes
    )
    attributes = {
        "none": None,
        "given": network.attributes,
        "noisy": Attributes((Attribute("noisy", pa.array(noisy)),)),
        "shuffled": Attributes(*shuffled),
    }
    rows = {}
    for kind in ("none", *kinds):
        features = Features(topology, attributes=attributes[kind])
        [estimate] = create("spread", seed).estimate(features, known)
        row = rows[kind] = score_runs(topology, truth, known, [estimate], seed).iloc[0].to_dict()
        best, hidden = rows["none"]["strict"], ~known[0].dated
        if kind == "noisy":
            best = max(best, pairwise_accuracy(truth.steps[hidden], noisy[hidden]))
        row["gain"], row["misprint"] = row["strict"] - best, abs(row["expected"] - row["strict"])
        row["used"] = any(gain for _, gain in estimate.gains)
    return [row | {"columns": kind, "setting": setting, "seed": seed} for kind, row in rows.items()]


def score_folder(options):
    runs = pd.DataFrame(
        row | {"network": name}
        for name, network in networks_with_attributes(options.folder, options.networks)
        for setting in options.settings
        for seed in options.seeds
        for row in score_seed(network, setting, seed, options.columns)
    )
    if options.output:
        runs.to_csv(options.output, index=False)
    means = runs.groupby(["setting", "columns", "network"], sort=False)[SHOWN].mean()
    gains = means["gain"].unstack("network").drop(index="none", level="columns")
    print(gains.T.round(4).to_string())
    overall = means.groupby(["setting", "columns"], sort=False)
    print(overall.mean().assign(least_gain=overall["gain"].min()).round(4).to_string())


def write_example(folder, edge_count):
    """Ten edges a node and a fifth dated, with five attributes that all tell of time."""
    random, edges = np.random.default_rng(0), barabasi_albert(edge_count // 10, links=10)

    def blurred(count):
        return (np.arange(count) / count + random.normal(0, NOISE, count)).clip(0, 1)

    edges = edges.sort_values("time").assign(size=blurred(len(edges)))
    edges["kind"] = [f"kind {each:.1f}" for each in blurred(len(edges))]
    edges["time"] = edges["time"].sample(frac=0.2, random_state=0)
    edges.to_csv(folder / "edges.csv", index=False)
    nodes = pd.DataFrame({"node": np.unique(edges[["source", "target"]])})
    words = (2000 * np.array([blurred(len(nodes)) for _ in range(10)])).astype(int)
    nodes["title"] = [" ".join(f"w{word}" for word in title) for title in words.T]
    nodes["latitude"], nodes["longitude"] = 50 + blurred(len(nodes)), random.random(len(nodes))
    nodes.to_csv(folder / "nodes.csv", index=False)


def cpu_seconds(folder, *options):
    """Of the whole command on one thread, with its imports."""
    command = [sys.executable, "-m", "netchron", "restore", "edges.csv", "-o", "out.csv", *options]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*command, "--threads", "1"], cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_command(edge_count):
    options = "--attributes", "size,kind", "--node-table", "nodes.csv"
    with tempfile.TemporaryDirectory() as name:
        write_example(folder := Path(name), edge_count)
        times = [(cpu_seconds(folder), cpu_seconds(folder, *options)) for _ in range(REPEATS)]
    plain, full = np.median(times, axis=0)
    print(f"{edge_count:,} edges: {plain:.2f} s, and {full:.2f} s with them: {full / plain:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--networks", nargs="+", help="only these names")
    parser.add_argument("--settings", nargs="+", default=["20%", "64"])
    parser.add_argument("--columns", nargs="+", default=["given", "noisy", "shuffled"])
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--output", help="a CSV file for every run's scores")
    parser.add_argument("--time", nargs="*", type=int, metavar="EDGES")
    options = parser.parse_args()
    if options.folder:
        score_folder(options)
    if options.time is not None:
        for count in options.time or (6000, 136_000):
            time_command(count)
