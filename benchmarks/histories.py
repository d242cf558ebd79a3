"""Score sampled histories against the true ones: their growth curves, and `before`.

    python benchmarks/histories.py FOLDER [--settings 20% 64 none recent] [--networks NAME ...]

FOLDER is as for accuracy.py. Networks in which one time holds a tenth of the edges are left out.
docs/accuracy.md defines the scores.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from trends import finely_dated

import netchron
from netchron.analysis.growth.attachment import degree_gains
from netchron.analysis.growth.curves import MEASURES, growth_curves
from netchron.analysis.growth.study import Study
from netchron.core.parallel import limit_threads
from netchron.core.ranks import rank
from netchron.core.seeds import random_stream
from netchron.dating.sampling.settings import known_in
from netchron.verbs.common import find_ranker

SCORED = ["clustering", "assortativity"]
PAIRS, BINS = 2000, 5


def curve_misses(history, true_order):
    """A row for each measure and cut, from 10% to 50% of the edges, and one for the power."""
    study, topology = Study(history.sampler(), cuts=10, is_brief=True), history.network.topology
    curves, power = (table.query("order == 'restored'") for table in (study.curves, study.power))
    curves = curves[:5].reset_index()
    truth = growth_curves(topology, true_order, curves["edges"])
    single = growth_curves(topology, history.restoration().dealt_order, curves["edges"])
    for table, order in ((truth, true_order), (single, history.restoration().dealt_order)):
        table["power"] = degree_gains(topology, order, study.start).power()
    curves = curves.join(power.filter(like="power").reset_index(drop=True))
    for name in [*MEASURES.keys() & set(truth), "power"]:
        unit = topology.node_count if name == "nodes" else 1
        scores = {
            "miss": (curves[name] - truth[name]) / unit,
            "one_order": abs(single[name] - truth[name]) / unit,
            "covered": truth[name].between(curves[f"{name}_low"], curves[f"{name}_high"]),
        }
        yield pd.DataFrame(scores).dropna().assign(measure=name)


def order_outcomes(history, steps, random):
    """For pairs of undated edges with different true times, the probability and the truth."""
    network = history.network
    pairs = random.choice(np.flatnonzero(~network.dates.dated), (2, PAIRS))
    one, other = pairs[:, steps[pairs[0]] != steps[pairs[1]]]
    # As `before` does, but for many pairs at once.
    signs = history.sampler().draw_many(
        200, lambda drawn: np.sign(np.diff(drawn.edges[[one, other]], axis=0)[0])
    )
    probability = (np.mean(list(signs), axis=0) + 1) / 2
    return pd.DataFrame({"probability": probability, "came_true": steps[one] < steps[other]})


def score_network(options, named):
    (name, network), curves, outcomes = named, [], []
    truth, seed = network.dates, options.seed
    for setting in options.settings:
        [known] = known_in(setting, network.topology, truth, 1, seed)
        ranker = find_ranker("spread", seed, "cpu")
        history = netchron.History(
            replace(network, dates=known), ranker, seed=seed, threads=1, progress=False
        )
        with limit_threads(1):
            misses = pd.concat(curve_misses(history, np.argsort(rank(truth.steps, seed))))
            pairs = order_outcomes(history, truth.steps, random_stream(seed, "pairs"))
        curves.append(misses.assign(setting=setting, network=name))
        outcomes.append(pairs.assign(setting=setting))
    return pd.concat(curves), pd.concat(outcomes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--networks", nargs="+", help="only these names")
    parser.add_argument("--settings", nargs="+", default=["20%", "64", "none", "recent"])
    parser.add_argument("--most-rows", type=int, default=25_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--output", help="a CSV file for every cut's scores")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(partial(score_network, options), finely_dated(options))
        curves, outcomes = map(pd.concat, zip(*results, strict=True))
    if options.output:
        curves.to_csv(options.output, index=False)
    curves["distance"] = abs(curves["miss"])
    both = curves[curves["measure"].isin(SCORED)].assign(measure="both")
    means = pd.concat([both, curves]).groupby(["setting", "measure"])
    print(f"Means over {curves['network'].nunique()} networks")
    print(means[["distance", "one_order", "miss", "covered"]].mean().round(3).to_string())
    outcomes["bin"] = (outcomes["probability"] * BINS).astype(int).clip(0, BINS - 1)
    print(outcomes.groupby(["setting", "bin"]).mean().round(3).unstack("setting").to_string())
