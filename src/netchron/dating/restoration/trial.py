"""Hide some of the given dates and restore them, to show how near a restoration comes."""

from typing import NamedTuple

import numpy as np

from netchron.core.network import Dates
from netchron.core.ranks import quantiles
from netchron.core.scores import interval_quality, pairwise_accuracy
from netchron.core.seeds import random_stream
from netchron.core.timeline import Timeline
from netchron.dating.features import Features
from netchron.dating.models.learner import fit_and_estimate
from netchron.dating.models.ranker import Estimate, Ranker
from netchron.dating.restoration.placement import judged_scores, place_edges
from netchron.dating.restoration.summary import FEW_DATES
from netchron.dating.sampling.batches import date_batches

HIDDEN_SHARE = 0.2
MAX_EDGES_TO_REPEAT = 30_000


class Trial(NamedTuple):
    """The hidden edges, in random order."""

    bands: np.ndarray
    """Two rows: the positions between which the hidden date lies."""
    positions: np.ndarray
    """Where the edge was put without it."""
    accuracy: float
    coverage: float | None
    """None if the intervals were fitted to these very dates."""


def reuse_held_out(
    estimate: Estimate, dates: Dates, seed: int, at_any_size: bool = False
) -> Trial | None:
    """On a large network, the model's own cross-validation saves a second restoration."""
    if estimate.held_out is None or not (at_any_size or len(dates.steps) > MAX_EDGES_TO_REPEAT):
        return None
    edges, scores = estimate.held_out
    kept = random_stream(seed, "trial").permutation(np.flatnonzero(dates.dated[edges]))
    edges, scores = edges[kept], scores[kept]
    if len(np.unique(dates.steps[edges])) < 2:
        return None
    bands = Timeline(dates).bands()[:, edges]
    # As in a restoration, the edges are dealt out over the span that they come from.
    positions = bands.min() + quantiles(scores) * (bands.max() - bands.min())
    return Trial(bands, positions, pairwise_accuracy(dates.steps[edges], scores), None)


def try_hidden_dates(features: Features, dates: Dates, ranker: Ranker, seed: int) -> Trial | None:
    """None if there are too few dates, or if the model has learned them."""
    topology = features.topology
    if dates.dated.sum() < FEW_DATES or ranker.has_seen(topology):
        return None
    random = random_stream(seed, "trial")
    batches = date_batches(topology, dates)  # dates that came together would give each other away
    batches = random.permutation(batches.max() + 1)[batches]
    is_hidden = np.zeros(topology.edge_count, dtype=bool)
    is_hidden[dates.placed] = batches <= np.quantile(batches, HIDDEN_SHARE)
    known = dates.keep(~is_hidden)
    hidden = random.permutation(np.flatnonzero(is_hidden & dates.dated))
    if not known.has_order or len(np.unique(dates.steps[hidden])) < 2:
        return None
    [estimate] = fit_and_estimate(ranker, features, [known])
    bands = Timeline(dates).bands()[:, hidden]
    positions = place_edges(topology, known, estimate).positions[:, hidden]
    scores = judged_scores(topology, known, estimate)[hidden]
    accuracy = pairwise_accuracy(dates.steps[hidden], scores)
    return Trial(bands, positions[0], accuracy, interval_quality(bands, positions[1:])[0])
