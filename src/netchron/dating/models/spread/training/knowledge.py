"""Draw what a user might know of a history: some dates, bounds or node times, and mistakes."""

from typing import Any

import numpy as np
import pyarrow as pa

from netchron.core.network import UNDATED, Dates, Topology
from netchron.core.ranks import quantiles
from netchron.dating.models.spread.training.simulation.events import log_uniform
from netchron.dating.sampling.patterns import mixed_pattern

UNKNOWN = [[-np.inf], [np.inf]]
UNEVEN_SHARES = {"few": 0.25, "share": 0.55}
"""Of the examples of each setting whose dates are not missing at random."""


def draw_knowledge(
    setting: str, topology: Topology, truth: np.ndarray, random: np.random.Generator
) -> tuple[Dates, np.ndarray]:
    """What is known, and a mask of the edges whose date was replaced by a wrong one."""
    edges, told = len(truth), _limits(setting, truth, random)
    shares: dict[str, Any] = {
        "none": 0,
        "few": min(log_uniform(random, 2, 300) / edges, 0.9),
        "share": random.choice(
            [random.uniform(0.12, 0.25), log_uniform(random, 0.04, 0.95), random.uniform(0.3, 1)],
            p=[0.45, 0.35, 0.2],
        ),
    }
    share = shares.get(setting, random.choice([1, 1, random.uniform(0.05, 1)]))
    is_uneven = random.random() < UNEVEN_SHARES.get(setting, 0)
    keys = mixed_pattern(topology, truth, random) if is_uneven else random.random(edges)
    dated = keys > np.quantile(keys, 1 - share) if share < 1 else np.ones(edges, dtype=bool)
    told[:, ~dated] = UNKNOWN

    replaced = np.zeros(edges, dtype=bool)
    if setting == "share" and dated.any() and random.random() < 0.1 + 0.9 * share:
        replaced = dated & (random.random(edges) < log_uniform(random, 0.01, 0.1))
        told[:, replaced] = random.choice(truth[dated], replaced.sum())

    has_births = setting != "coarse" and random.random() < (0.3 if setting == "none" else 0.06)
    births = _births(topology, truth, random) if has_births and not replaced.any() else np.empty(0)
    return _as_dates(told, births), replaced


def snapshots(
    times: np.ndarray, first: float, most: int, random: np.random.Generator
) -> np.ndarray:
    """Each time put off to one of a few snapshots. The first holds at least the share `first`."""
    shares = random.dirichlet(np.full(random.integers(2, most), random.choice([2, 30])))
    cuts = np.quantile(times, (first + (1 - first) * np.cumsum(shares)).clip(0, 1), method="lower")
    cuts[-1] = times.max()
    return cuts[np.searchsorted(cuts, times)]


def _limits(setting: str, truth: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Two rows: the first and the last time that each edge is said to have."""
    told = np.tile(snapshots(truth, 0, 8, random) if setting == "coarse" else truth, (2, 1))
    vague = random.random(len(truth)) < random.choice([1, 1, random.random()])
    if setting == "bounds":
        cut = np.quantile(truth, random.uniform(0.3, 0.9), method="lower")
        if random.random() < 0.8:
            told[:, vague & (truth <= cut)] = [[-np.inf], [cut]]
        else:
            told[:, vague & (truth >= cut)] = [[cut], [np.inf]]
    elif setting == "ranges":
        ends = snapshots(truth, 0, 20, random)
        cuts = np.append(-np.inf, np.unique(ends))
        starts = cuts[cuts.searchsorted(ends) - 1]
        if random.random() < 0.4:  # a dated event may not be the pair's first
            starts = np.where(random.random(len(truth)) < random.random(), -np.inf, starts)
        told[:, vague] = starts[vague], ends[vague]
    return told


def _births(topology: Topology, times: np.ndarray, random: np.random.Generator) -> np.ndarray:
    births = topology.least_at_nodes(times)
    if random.random() < 0.4:  # a node may be much older than its first edge
        ranks = quantiles(births) - random.exponential(random.uniform(0, 0.4), len(births))
        births = np.minimum(births, np.quantile(births, ranks.clip(0), method="lower"))
    share = random.choice([1, random.random(), random.uniform(0.1, 0.5)])
    return np.where(random.random(len(births)) < share, births, np.inf)


def _as_dates(told: np.ndarray, births: np.ndarray) -> Dates:
    times = np.unique(np.append(told, births))
    times = times[np.isfinite(times)]
    places, born = np.searchsorted(times, told), np.isfinite(births)
    return Dates(
        np.where(told[0] == told[1], places[0], UNDATED),
        pa.array(times),
        2 * places + np.isfinite(told),
        np.where(born, np.searchsorted(times, births), UNDATED) if born.any() else None,
    )
