"""Hide dates in the way that a file's own dates are missing."""

import numpy as np

from netchron.core.network import Dates
from netchron.core.ranks import quantiles
from netchron.dating.features import Features
from netchron.dating.models.ranker import Ranker
from netchron.dating.restoration.placement import deal_edges
from netchron.dating.sampling.batches import date_batches, is_clustered
from netchron.dating.sampling.patterns import fame
from netchron.dating.sampling.splits import Pattern

BINS = 5
LEAST_DIFFERENCE = 0.1
"""In the mean rank of fame, between the dated edges and the others."""


def own_gaps(features: Features, dates: Dates, spread: Ranker) -> tuple[Pattern, str] | None:
    """The pattern, and what it goes by in words. None if the dates look missing at random."""
    topology, dates = features.topology, dates.keep(dates.dated)
    dated = dates.dated
    if dated.all() or not dates.has_order:
        return None
    [estimate] = spread.estimate(features, [dates])
    fames = quantiles(fame(topology))
    by_fame = abs(fames[dated].mean() - fames[~dated].mean())
    causes = {
        "time": estimate.is_uneven,
        "fame": by_fame > LEAST_DIFFERENCE + 1 / np.sqrt(min(dated.sum(), (~dated).sum())),
        "node or group": is_clustered(topology, dates),
    }
    if not any(causes.values()):
        return None

    chances, positions = np.ones(len(dated)), deal_edges(topology, dates, estimate).positions
    for cause, ranks in (("time", positions), ("fame", fames)):
        if causes[cause]:  # the second accounts only for what the first leaves
            bins = (ranks * BINS).astype(int)
            chances *= (np.bincount(bins, dated) / np.bincount(bins, chances).clip(1e-9))[bins]
    batches = date_batches(topology, dates)

    def pattern(_: np.ndarray, random: np.random.Generator) -> np.ndarray:
        keys = np.zeros(len(dated))
        keys[dated] = np.log(chances[dated]) + random.gumbel(size=batches.max() + 1)[batches]
        return keys

    return pattern, ", by ".join(cause for cause, holds in causes.items() if holds)
