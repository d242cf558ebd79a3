"""The predictions behind Zhang et al.'s Figure 3."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from netchron.dating.features import Features
from netchron.dating.models.storage import load_learner
from netchron.io.store import read_runs, read_truth


class PredictedOrder(NamedTuple):
    source: str
    target: str
    times: np.ndarray
    scores: np.ndarray


def cached_predictions(transfers: Iterable[tuple[str, ...]], device: str) -> list[PredictedOrder]:
    """GTR's first run on each target: all the supervised ones, and then all the transferred."""
    supervised, transferred = [], []
    for source, target, topology, measures, dates, predictions, model in transfers:
        times, features = read_truth(dates).steps, Features.from_cache(topology, measures)
        supervised.append(PredictedOrder(target, target, times, read_runs(predictions)[0]))
        scores = load_learner(Path(model), device).predict(features)[0]
        transferred.append(PredictedOrder(source, target, times, scores))
    return supervised + transferred
