"""Score the models on one wholly dated network, in every setting and with each kind of hint."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from netchron.core.errors import InputError
from netchron.core.network import Dates, Topology
from netchron.core.scores import accuracy_within
from netchron.core.seeds import random_stream
from netchron.dating.evaluation.experiments import score_runs
from netchron.dating.features import Features
from netchron.dating.models import BASELINES, DEFAULT_LEARNER, DEFAULT_MODEL, LEARNERS, create
from netchron.dating.models.learner import fit_and_estimate
from netchron.dating.sampling.settings import SETTINGS, known_in
from netchron.dating.sampling.suggestion import choose_edges

MODELS = (DEFAULT_MODEL, DEFAULT_LEARNER, *BASELINES)
COMPARED_SETTINGS = ("20%", "64", "none", "coarse", "latest")
"""The others are there for the times, which only the default model estimates."""
HINT_SETTINGS = ("none", "64", "20%")
LARGE_EDGES, LARGE_RUNS = 20_000, 3
"""A large network's runs are slow and hardly differ, so it has no more than these."""


def _runs_on(topology: Topology, runs: int) -> int:
    return min(runs, LARGE_RUNS) if topology.edge_count > LARGE_EDGES else runs


def score_settings(
    features: Features, truth: Dates, runs: int, seed: int, device: str
) -> pd.DataFrame:
    """A row for each setting, model and run. A setting that leaves no pair to score has none."""
    topology, rows = features.topology, []
    for setting in SETTINGS:
        try:
            known = known_in(setting, topology, truth, _runs_on(topology, runs), seed)
        except InputError:  # all of a small network's few late edges got dates
            continue
        if np.isnan(accuracy_within(truth.steps, truth.steps, known[0].groups)):
            continue
        for model in MODELS if setting in COMPARED_SETTINGS else [DEFAULT_MODEL]:
            if model not in LEARNERS or any(dates.has_order for dates in known):
                scores = _score(model, features, truth, known, seed, device)
                rows.append(scores.assign(setting=setting, model=model))
    return pd.concat(rows).assign(times=len(truth.times))


def score_suggestions(features: Features, truth: Dates, runs: int, seed: int) -> pd.DataFrame:
    """The default model, given the dates of 64 suggested edges, and of 128 random ones."""
    [nothing], runs = (
        known_in("none", features.topology, truth, 1, seed),
        _runs_on(features.topology, runs),
    )
    streams = [random_stream(seed, "suggestions", run) for run in range(runs)]
    chosen = {
        "64 suggested": [choose_edges(features.structure, nothing, 64, each) for each in streams],
        "128": [each.permutation(len(truth.steps))[:128] for each in streams],
    }
    return pd.concat(
        _score(DEFAULT_MODEL, features, truth, list(map(truth.keep, edges)), seed).assign(
            setting=setting, model=DEFAULT_MODEL, times=len(truth.times)
        )
        for setting, edges in chosen.items()
        if len(edges[0]) < len(truth.steps)
    )


def score_hints(topology: Topology, truth: Dates, kind: str | None, seed: int) -> pd.DataFrame:
    """One run of the default model with each hint that the network has, and one without."""
    rows = []
    for hint, features in _hinted(topology, kind):
        for setting in HINT_SETTINGS:
            scores = _score(
                DEFAULT_MODEL, features, truth, known_in(setting, topology, truth, 1, seed), seed
            )
            rows.append(scores.assign(setting=setting, hint=hint))
    return pd.concat(rows)


def _hinted(topology: Topology, kind: str | None) -> Iterator[tuple[str, Features]]:
    plain = replace(topology, directed=False, weights=None)
    yield "none", Features(plain)
    if kind is not None:
        yield "kind", Features(plain, kind=kind)
    if topology.directed:
        yield "direction", Features(replace(plain, directed=True))
    if topology.weights is not None:
        yield "weights", Features(replace(plain, weights=topology.weights))


def _score(
    model: str,
    features: Features,
    truth: Dates,
    known: Sequence[Dates],
    seed: int,
    device: str = "cpu",
) -> pd.DataFrame:
    estimates = fit_and_estimate(create(model, seed, device), features, known)
    return score_runs(features.topology, truth, known, estimates, seed)
