"""Link prediction on the wider networks: the restored order against the dates alone.

    python benchmarks/links.py MIRROR [--setting coarse|20%|true] [--methods ...] [--networks ...]

The newest tenth of the edges is removed. Of the others, `coarse` knows only the third of the
history, `20%` a fifth of the dates, and `true` all dates.
"""

import argparse
import time

import numpy as np
import pandas as pd

from netchron.analysis.links.backtest import (
    FEWEST_PREDICTABLE,
    REMOVED_SHARE,
    backtest_runs,
    summarise,
)
from netchron.analysis.links.forecast import Forecaster
from netchron.analysis.links.methods import METHODS
from netchron.dating.models import DEFAULT_MODEL, create
from netchron.io.catalogue import read_catalogue
from netchron.io.sources import read_benchmark

CHOSEN_ON = "CollegeMsg high-school wildbird email-Eu chess bitcoin-alpha nber celegans"
"""The default method was designed on these, and on five of the papers' networks."""


def main() -> None:
    wider = [name for name, row in read_catalogue().items() if row.set == "wider"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror")
    parser.add_argument("--setting", choices=["coarse", "20%", "true"], default="coarse")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--networks", nargs="+", default=wider)
    parser.add_argument("--runs", type=int, default=1)
    options = parser.parse_args()
    setting = None if options.setting == "true" else options.setting

    tables = []
    for name in options.networks:
        network, start = read_benchmark(name, options.mirror), time.process_time()
        ranker = create(DEFAULT_MODEL).for_parts_of(network.topology)
        given = network.topology, network.dates, ranker
        split = Forecaster(*given, None, 0).split(int(REMOVED_SHARE * network.topology.edge_count))
        if len(split.future) < FEWEST_PREDICTABLE:
            print(f"{name}: left out, since nearly every new edge brings a new node")
            continue
        runs = backtest_runs(*given, range(options.runs), None, setting, options.methods)
        tables.append(summarise(runs.assign(network=name), ["network", "method"]))
        print(f"{name}: {time.process_time() - start:.1f} s", flush=True)
    table = pd.concat(tables)
    print(table.round(2).to_string(index=False))

    # Geometric means, so that no one network decides. The 1 admits a network with no hit.
    logs = np.log1p(table[["hits_dates", "hits_restored"]])
    sets = np.where(table["network"].isin(CHOSEN_ON.split()), "chosen on", "held out")
    for groups in ([sets, table["method"].to_numpy()], table["method"].to_numpy()):
        means = np.expm1(logs.groupby(groups).mean())
        print(means.assign(gain=means["hits_restored"] / means["hits_dates"] - 1).round(3))


if __name__ == "__main__":
    main()
