"""Count the trends that `growth` finds with true dates, and with the same dates shuffled.

    python benchmarks/trends.py FOLDER [--settings 20% 64] [--networks NAME ...]

FOLDER is as for accuracy.py. Networks in which one time holds a tenth of the edges are left out.
A trend is `wrong` if it is found, and the real order lies on the other side of a random one.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import netchron
from netchron.core.seeds import random_stream
from netchron.dating.sampling.settings import known_in
from netchron.verbs.common import find_ranker

MOST_TIED = 0.1


def finely_dated(options):
    """The folder's networks that the options choose, each after its name."""
    for path in sorted(options.folder.glob("*.csv*")):
        name = path.name.split(".")[0]
        if ".nodes." in path.name or name not in (options.networks or [name]):
            continue
        edges = pd.read_csv(path, usecols=["source", "target", "time"], nrows=options.most_rows + 1)
        if len(edges) <= options.most_rows:
            network = netchron.read_network(edges)
            if np.bincount(network.dates.steps).max() < MOST_TIED * network.topology.edge_count:
                yield name, network


def trends_of(network, dates, seed):
    ranker = find_ranker("spread", seed, "cpu")
    history = netchron.History(replace(network, dates=dates), ranker, seed=seed, progress=False)
    tables = history.growth(cuts=1)
    return tables["trends"].set_index("measure").assign(signal=tables.caveat is None)


def shuffled(dates, seed):
    steps = dates.steps.copy()
    steps[dates.dated] = random_stream(seed, "shuffled dates").permutation(steps[dates.dated])
    return replace(dates, steps=steps)


def score_network(network, options):
    real = trends_of(network, network.dates, options.seed)
    yield real.assign(setting="all", dates="true")
    for setting in options.settings:
        [known] = known_in(setting, network.topology, network.dates, 1, options.seed)
        found = trends_of(network, known, options.seed)
        sides = found["excess"] * real["excess"]
        yield found.assign(setting=setting, dates="true", wrong=found["differs"] & (sides < 0))
        found = trends_of(network, shuffled(known, options.seed), options.seed)
        yield found.assign(setting=setting, dates="shuffled")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--networks", nargs="+", help="only these names")
    parser.add_argument("--settings", nargs="+", default=["20%", "64"])
    parser.add_argument("--most-rows", type=int, default=25_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", help="a CSV file for every trend")
    options = parser.parse_args()
    tables = [
        table.assign(network=name)
        for name, network in finely_dated(options)
        for table in score_network(network, options)
    ]
    rows = pd.concat(tables).reset_index()
    if options.output:
        rows.to_csv(options.output, index=False)
    print(f"Shares of the trends of {rows['network'].nunique()} networks")
    shares = rows.groupby(["setting", "dates"], sort=False)[["signal", "differs", "wrong"]].mean()
    print(shares.astype(float).round(3).to_string(na_rep=""))
