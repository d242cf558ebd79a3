"""Test whether the user's own dates have anything to do with the network's structure.

Sampled histories carry the model's prior, which finds a history even in a network that has none.
Only dates that follow the structure can vouch for it, as in BactDating's test for temporal signal.
"""

import numpy as np

from netchron.core.network import Dates, Topology
from netchron.core.ranks import quantiles
from netchron.core.timeline import Timeline
from netchron.dating.models.ranker import Estimate
from netchron.dating.sampling.batches import date_batches

LEAST_SCORE = 3
"""In standard errors of a correlation. Dates that predict each other about double its
variance, so shuffled ones get this far about 3% of the time."""


def signal_score(topology: Topology, dates: Dates, estimate: Estimate) -> float:
    """The best score of any prediction of the dates that did not see the date that it predicts."""
    scores = []
    if estimate.held_out is not None:
        edges, positions = estimate.held_out
        is_given = dates.placed[edges]
        edges, positions = edges[is_given], positions[is_given]
        scores.append(_score(_middles(dates)[edges], positions, _batches(topology, dates)[edges]))
    elif dates.has_order:
        scores += _edge_scores(topology, dates)
    if (births := dates.of_nodes(topology)).has_order:
        scores += _node_scores(topology, births)
    return max(scores, default=0)


def _edge_scores(topology: Topology, dates: Dates) -> list[float]:
    """With no cross-validation: by the ends' degrees, and by the dates of the edges at them."""
    ends = np.stack([topology.sources, topology.targets])[:, dates.placed]
    times, batches = _middles(dates)[dates.placed], _batches(topology, dates)[dates.placed]
    times -= times.mean()
    sums, counts = np.bincount(ends.ravel(), np.tile(times, 2)), np.bincount(ends.ravel())
    beside = (sums[ends].sum(axis=0) - 2 * times) / (counts[ends].sum(axis=0) - 1)
    degrees = topology.degrees[ends].prod(axis=0)
    return [abs(_score(times, degrees, batches)), _score(times, beside, batches)]


def _node_scores(topology: Topology, births: Dates) -> list[float]:
    """The same for the nodes' times: by their degrees, and by the times of their neighbours."""
    nodes, times = np.flatnonzero(births.placed), _middles(births)
    times = np.where(births.placed, times - times[nodes].mean(), 0)
    sums, counts = (
        np.add.reduceat(values[topology.neighbours], topology.offsets[:-1])[nodes]
        for values in (times, births.placed.astype(int))
    )
    degrees, beside = topology.degrees[nodes], sums / (counts + 1)
    return [abs(_score(times[nodes], degrees, nodes)), _score(times[nodes], beside, nodes)]


def _middles(dates: Dates) -> np.ndarray:
    return Timeline(dates).bands().mean(axis=0)


def _batches(topology: Topology, dates: Dates) -> np.ndarray:
    batches = np.zeros(topology.edge_count, int)
    batches[dates.placed] = date_batches(topology, dates)
    return batches


def _score(times: np.ndarray, predicted: np.ndarray, batches: np.ndarray) -> float:
    """Spearman's correlation over its standard error. Dates that came together count as one."""
    _, batches, sizes = np.unique(batches, return_inverse=True, return_counts=True)
    means = (np.bincount(batches, values) / sizes for values in (times, predicted))
    one, other = (quantiles(values.round(12)) - 0.5 for values in means)
    spread = np.sqrt((one @ one) * (other @ other))
    return float(one @ other / spread * np.sqrt(len(sizes) - 1)) if spread else 0
