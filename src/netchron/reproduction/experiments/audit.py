"""Let the hidden dates leak on purpose, to see which leak would give Zhang et al.'s figures.

This is the only place where a date reaches a feature or a choice of weights. Only the `audit` rule
imports it, and no model that it trains is stored.
"""

from collections.abc import Sequence
from typing import NamedTuple

import igraph
import numpy as np
import pandas as pd

from netchron.core.network import Dates, Network
from netchron.core.scores import pairwise_accuracy
from netchron.dating.features import Features
from netchron.dating.models.gtr.ranker import GR, GTR, R
from netchron.dating.models.learner import Example
from netchron.dating.sampling.splits import split
from netchron.features import Measures
from netchron.features.graph import DAMPING
from netchron.features.scaling import scale

HONEST = "topology only"
PAGERANK, DEGREE = "PageRank weighted by time", "degree weighted by time"
BY_PAIRS, BEST_EPOCH, NODE_IDS = "split by pairs", "best epoch on test", "node ids"
VARIANTS = (HONEST, PAGERANK, DEGREE, BY_PAIRS, BEST_EPOCH, NODE_IDS)
STEPS_PER_EPOCH = 5

Measured = tuple[Network, Measures]


class Test(NamedTuple):
    features: Features
    times: np.ndarray
    taught: Sequence[np.ndarray | None]
    """For each run, the edges whose pairs with each other are left out."""


def audit(
    source: Measured,
    targets: Sequence[Measured],
    shares: tuple[float, float],
    runs: int,
    seed: int,
    device: str,
) -> pd.DataFrame:
    """One network's row of Tables 1 and 3, under each variant. `shares` are the dates of each."""
    truth, rows = source[0].dates, []
    known, for_transfer = (split(truth, share, runs, seed) for share in shares)
    everything = [None] * runs
    for variant in VARIANTS:
        features = leaky_features(variant, *source)
        experiments = {1: (known, [Test(features, truth.steps, [each.dated for each in known])])}
        if variant == BY_PAIRS:  # a fifth of the pairs touches every edge, and shows the order
            experiments = {1: ([truth] * runs, [Test(features, truth.steps, everything)])}
        elif targets:
            tests = [
                Test(leaky_features(variant, *t), t[0].dates.steps, everything) for t in targets
            ]
            experiments[3] = for_transfer, tests
        for table, (dates, tests) in experiments.items():
            for model in (R, GR, GTR):
                accuracy = _accuracy(model(seed, device), features, dates, tests, variant)
                rows.append((variant, table, model.name, accuracy))
    return pd.DataFrame(rows, columns=["variant", "table", "model", "accuracy"])


def leaky_features(variant: str, network: Network, measures: Measures) -> Features:
    """The time column is read as a weight just as the file has it, such as 1997 for a year."""
    topology, leaks = network.topology, {}
    if variant in (PAGERANK, DEGREE):
        edges = np.column_stack([topology.sources, topology.targets]).tolist()
        graph, times = igraph.Graph(edges), np.array(network.dates.times)[network.dates.steps]
        if variant == PAGERANK:
            leaks["pagerank"] = np.array(graph.pagerank(damping=DAMPING, weights=times.tolist()))
        else:
            leaks["degree"] = np.array(graph.strength(weights=times.tolist()))
    elif variant == NODE_IDS:
        leaks["id"] = network.names.astype(float)
    return Features(topology, scale(measures | leaks))


def _accuracy(
    ranker: GTR, features: Features, known: Sequence[Dates], tests: Sequence[Test], variant: str
) -> float:
    interval = STEPS_PER_EPOCH if variant == BEST_EPOCH else None
    accuracies = []
    for weights in ranker.train_checkpoints([Example(features, known)], interval):
        ranker.weights = weights
        accuracies.append(_test(ranker, tests))
    return float(np.max(accuracies, axis=0).mean())


def _test(ranker: GTR, tests: Sequence[Test]) -> np.ndarray:
    """Accuracies (tests, runs) under the published protocol."""
    return np.array(
        [
            [
                pairwise_accuracy(test.times, scores, taught)
                for taught, scores in zip(test.taught, ranker.predict(test.features), strict=True)
            ]
            for test in tests
        ]
    )
