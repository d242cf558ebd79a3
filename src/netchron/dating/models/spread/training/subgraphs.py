"""Cut a history into networks that are small enough to learn from quickly."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from netchron.core.network import Topology
from netchron.core.ranks import dense_ranks
from netchron.dating.models.spread.training.simulation.events import TimedEvents
from netchron.features.structure import Structure


class Subgraph(NamedTuple):
    structure: Structure
    times: np.ndarray
    kind: str | None


def cut_subgraph(events: TimedEvents, size: int, random: np.random.Generator) -> Subgraph | None:
    """At most `size` edges of the network as it stood at some time. None if all share one time."""
    kept = np.ones(len(events.times), dtype=bool)
    if random.random() < 0.6:
        kept &= events.times <= np.quantile(events.times, random.uniform(0.4, 1))
        if random.random() < 0.25:  # the record starts late
            kept &= events.times >= np.quantile(events.times[kept], random.uniform(0, 0.5))
    if not kept.any():
        return None
    count = max(events.sources.max(), events.targets.max()) + 1
    # Simulated nodes are numbered by age, which must not show.
    ends = random.permutation(count)[np.stack([events.sources[kept], events.targets[kept]])]
    # Direction says most where it is that of citations.
    directed = events.directed and random.random() < (0.7 if events.kind == "citation" else 0.3)
    sources, targets = ends if directed else np.sort(ends, axis=0)
    keys, edge = np.unique(sources * count + targets, return_inverse=True)
    times = np.full(len(keys), np.inf)
    np.minimum.at(times, edge, events.times[kept].astype(float))
    weights = None if events.weights is None else np.bincount(edge, events.weights[kept])

    ends = np.array(np.divmod(keys, count))
    region = _region(ends, count, size, random) if len(keys) > size else np.arange(len(keys))
    if np.ptp(times[region]) == 0:
        return None
    sources, targets = dense_ranks(ends[:, region]).reshape(2, -1)
    weights = None if weights is None or np.ptp(weights[region]) == 0 else weights[region]
    topology = Topology(sources, targets, directed, weights)
    return Subgraph(Structure(topology), times[region], events.kind)


def _region(ends: np.ndarray, count: int, size: int, random: np.random.Generator) -> np.ndarray:
    """`size` edges among the nodes that short walks from a few starts reach."""
    both = np.hstack([ends, ends[::-1]])
    adjacency = csr_array((np.ones(both.shape[1]), tuple(both)), (count, count))
    degrees = adjacency.sum(axis=1).clip(1)
    reached = np.zeros(count)
    reached[random.choice(ends.ravel(), int(np.exp(random.uniform(1, 6))))] = 1
    for _ in range(random.integers(3, 10)):
        reached = reached / 2 + adjacency @ (reached / degrees) / 2
    # A low power favours the hubs, and so a dense region.
    pull = (reached / degrees ** random.uniform(0.3, 1.2) + 1e-12) * random.lognormal(0, 0.5, count)
    return np.argsort(-pull[ends].min(axis=0))[:size]
