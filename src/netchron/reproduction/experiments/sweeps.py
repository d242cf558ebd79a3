"""Accuracy against the amount of dates."""

import math
import time

import numpy as np
import pandas as pd

from netchron.core.network import Dates
from netchron.core.scores import untied_pairs
from netchron.dating.evaluation.experiments import score_runs
from netchron.dating.features import Features
from netchron.dating.models import DEFAULT_LEARNER, DEFAULT_MODEL, create
from netchron.dating.models.learner import fit_and_estimate
from netchron.dating.sampling.splits import split

SHARES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
COUNTS = (4, 8, 16, 32, 64, 128)


def sweep_dates(
    model: str, features: Features, truth: Dates, runs: int, seed: int, device: str
) -> pd.DataFrame:
    """A row for each amount and run. `pair_share` is the papers' training ratio."""
    topology, rows = features.topology, []
    counts = COUNTS if model in (DEFAULT_LEARNER, DEFAULT_MODEL) else ()
    for dated in (*SHARES, *(count for count in counts if count < topology.edge_count / 2)):
        known, start = split(truth, dated, runs, seed), time.perf_counter()
        estimates = fit_and_estimate(create(model, seed, device), features, known)
        seconds = (time.perf_counter() - start) / runs
        pairs = np.mean([untied_pairs(dates.steps[dates.dated]) for dates in known])
        share = pairs / math.comb(topology.edge_count, 2)
        scores = score_runs(topology, truth, known, estimates, seed)
        rows.append(scores.assign(dated=dated, pair_share=share, seconds=seconds))
    return pd.concat(rows).assign(model=model, edges=topology.edge_count)
