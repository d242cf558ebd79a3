"""Score the default model on a folder of wholly dated networks, in every setting.

    python benchmarks/accuracy.py FOLDER [--settings 20% recent wrong] [--model FILE]

Each NAME.csv or NAME.csv.gz has source, target and time. Its other columns are left out, and
so are the tables NAME.nodes.csv. docs/methods.md defines the settings and the scores.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from netchron import read_network
from netchron.core.network import UNDATED, Dates
from netchron.core.parallel import limit_threads
from netchron.core.ranks import quantiles
from netchron.core.scores import pairwise_accuracy
from netchron.core.seeds import random_stream
from netchron.dating.evaluation.experiments import score_runs
from netchron.dating.features import Features
from netchron.dating.restoration.placement import place_edges
from netchron.dating.restoration.restoration import Restoration
from netchron.dating.sampling.settings import AMOUNTS, UNEVEN_SETTINGS, known_in
from netchron.verbs.common import find_ranker

WRONG_SHARE, WRONG_DISTANCE = 0.03, 0.3
NODE_SETTINGS = {"nodes": (0, 0), "old nodes": (-3, 0), "new nodes": (3, 0), "nodes+20%": (0, 0.2)}
"""The log odds by which the last node is likelier to have a time, and the share of dated edges."""
SHOWN = ["strict", "bias", "time_error", "time_coverage", "coverage", "width", "misprint", "found"]


def score_setting(ranker, features, truth, setting, options):
    topology = features.topology
    known = known_in(setting, topology, truth, options.runs, options.seed)
    estimates = ranker.estimate(features, known)
    scores = score_runs(topology, truth, known, estimates, options.seed)
    widths = [
        np.ptp(place_edges(topology, dates, estimate).positions[1:, ~dates.dated], axis=0).mean()
        for dates, estimate in zip(known, estimates, strict=True)
    ]
    misprints = abs(scores["expected"] - scores["strict"])
    return scores.assign(width=widths, misprint=misprints, found=[e.is_uneven for e in estimates])


def score_doubts(ranker, features, truth, options):
    """Half of the edges are dated, and a few of those dates are then moved far."""
    positions, rows = quantiles(truth.steps), []
    for run in range(options.runs):
        random = random_stream(options.seed, "wrong dates", run)
        dated = random.random(len(positions)) < 0.5
        steps = np.where(dated, truth.steps, UNDATED)
        for edge in np.flatnonzero(dated & (random.random(len(steps)) < WRONG_SHARE)):
            far = np.flatnonzero(abs(positions - positions[edge]) > WRONG_DISTANCE)
            steps[edge] = truth.steps[random.choice(far)] if len(far) else steps[edge]
        known = [truth.keep(dated), Dates.from_steps(steps, truth.times)]
        clean, dirty = (each.doubts[0, dated] for each in ranker.estimate(features, known))
        is_wrong = (steps != truth.steps)[dated]
        rows.append((pairwise_accuracy(is_wrong, dirty), np.mean(clean > 0.5)))
    return pd.DataFrame(rows, columns=["area_under_curve", "clean_doubted"])


def score_nodes(ranker, features, network, setting, options):
    """A third of the nodes have the time of their first edge. The other nodes are scored."""
    topology, truth, rows = network.topology, network.dates, []
    births = topology.least_at_nodes(truth.steps)
    tilt, dated_share = NODE_SETTINGS[setting]
    for run in range(options.runs):
        random = random_stream(options.seed, "node times", run)
        keys = random.gumbel(size=len(births)) + tilt * quantiles(births)
        given = keys > np.quantile(keys, 2 / 3)
        steps = np.where(random.random(len(truth.steps)) < dated_share, truth.steps, UNDATED)
        known = Dates.from_steps(steps, truth.times, None, np.where(given, births, UNDATED))
        [estimate] = ranker.estimate(features, [known])
        restoration = Restoration(replace(network, dates=known), estimate, options.seed)
        nodes, edges = restoration.nodes, restoration.edges
        order = nodes.nodes["node"]
        hidden, times, ranks = ~given[order], births[order], nodes.values["rank"]
        errors = quantiles(ranks) - quantiles(times)
        strict = pairwise_accuracy(times[hidden], ranks[hidden])
        expectation = (getattr(estimate, "nodes", None) or estimate).expectation
        edge_steps, undated = truth.steps[restoration.order], ~known.dated[restoration.order]
        edge_scores = score_times(edges, edge_steps, undated, truth.times)
        rows.append(
            {"strict": strict, **score_times(nodes, times, hidden, truth.times)}
            | {
                "misprint": abs(expectation.accuracy - strict) if expectation else np.nan,
                "rank_gap": abs(errors[hidden].mean() - errors[~hidden].mean()),
                "edge_strict": pairwise_accuracy(edge_steps[undated], np.flatnonzero(undated)),
            }
            | {f"edge_{name}": score for name, score in edge_scores.items()}
        )
    return pd.DataFrame(rows)


def score_times(listing, steps, hidden, axis):
    """In shares of the true history of the listed nodes or edges. An open end covers."""
    frame, truth = listing.frame(), axis.to_pandas(date_as_object=False).take(steps).to_numpy()
    time, low, high = (frame[name][hidden] for name in ("time", "time_low", "time_high"))
    every, truth = np.sort(truth), truth[hidden]
    found, true = (
        (every.searchsorted(each) + every.searchsorted(each, "right")) / 2 / len(every)
        for each in (time.to_numpy(), truth)
    )
    misses = np.where(time.isna(), np.nan, found - true)
    return {
        "bias": abs(misses.mean()),
        "time_error": abs(misses).mean(),
        "time_coverage": np.mean(~(truth < low) & ~(truth > high)),
        "open": np.mean(low.isna() | high.isna()),
    }


def score_network(options, path):
    edges = pd.read_csv(path, usecols=["source", "target", "time"])
    if len(edges) > options.most_rows:
        return None
    network = read_network(edges, directed=options.directed)
    given = Features(network.topology, kind=options.kind), network.dates
    ranker = find_ranker(options.model, options.seed, "cpu")
    with limit_threads(1):
        scores = {
            setting: score_doubts(ranker, *given, options)
            if setting == "wrong"
            else score_nodes(ranker, given[0], network, setting, options)
            if setting in NODE_SETTINGS
            else score_setting(ranker, *given, setting, options)
            for setting in options.settings
        }
    return pd.concat(scores, names=["setting"]).assign(network=path.name.split(".")[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--networks", nargs="+", help="only these names")
    parser.add_argument(
        "--settings",
        nargs="+",
        default=[*AMOUNTS, *UNEVEN_SETTINGS, "none", "wrong", *NODE_SETTINGS],
    )
    parser.add_argument("--most-rows", type=int, default=25_000)
    parser.add_argument("--model", default="spread")
    parser.add_argument("--kind")
    parser.add_argument("--directed", action="store_true")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--output", help="a CSV file for every run's scores")
    options = parser.parse_args()
    paths = [
        path
        for path in sorted(options.folder.glob("*.csv*"))
        if ".nodes." not in path.name
        and path.name.split(".")[0] in (options.networks or [path.name.split(".")[0]])
    ]
    with ProcessPoolExecutor(options.jobs) as pool:
        runs = pd.concat(pool.map(partial(score_network, options), paths)).reset_index("setting")
    if options.output:
        runs.to_csv(options.output, index=False)
    means = runs.groupby(["setting", "network"], sort=False).mean().groupby("setting", sort=False)
    more = runs.filter(regex="^(area_under_curve|clean_doubted|rank_gap|open|edge_.*)$")
    shown = [name for name in (*SHOWN, *more) if name in runs]
    print(f"Means over {runs['network'].nunique()} networks")
    print(means.mean()[shown].round(4).to_string(na_rep=""))
