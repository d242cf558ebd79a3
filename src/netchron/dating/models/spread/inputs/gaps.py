"""Which edges have dates is itself evidence: where old records are lost, a gap looks old."""

import numpy as np

from netchron.dating.models.spread.inputs.table import Inputs, Named, Rows, correlation
from netchron.features.structure import Structure

SAMPLE = 20_000


def gap_inputs(structure: Structure, shown: np.ndarray, dates: np.ndarray) -> Inputs:
    """How many of an edge's neighbours are `shown`, and what that goes with among the `dates`."""
    topology, share = structure.topology, shown.mean()
    sources, targets, count = topology.sources, topology.targets, topology.node_count
    totals = np.bincount(sources, minlength=count) + np.bincount(targets, minlength=count)
    counts = np.bincount(sources[shown], minlength=count) + np.bincount(
        targets[shown], minlength=count
    )
    fame = np.log(totals)
    prior = 2 / max(share, 1e-9)  # as many edges as would have two dates

    def density(rows: Rows) -> np.ndarray:
        """At either end, the log of the other edges' dated share, against the network's."""
        ends = np.stack([sources[rows], targets[rows]])
        others = (counts[ends] - shown[rows] + 2) / (totals[ends] - 1 + prior)
        return np.log(others * prior / 2)

    dated, undated = (np.flatnonzero(each) for each in (shown, ~shown))
    dated, undated = (each[:: 1 + len(each) // SAMPLE] for each in (dated, undated))
    slope = by_time = by_fame = by_neighbours = 0.0
    if len(dated) > 4 and len(undated):
        near, far = (density(each).sum(axis=0) for each in (dated, undated))
        known, unknown = (fame[sources[each]] + fame[targets[each]] for each in (dated, undated))
        sure = np.sqrt(len(dated) / (len(dated) + 30))
        slope = sure * correlation(near, dates[dated])
        by_time = sure * correlation(_beyond(near, known), _beyond(dates[dated], known))
        by_fame = sure * (known.mean() - unknown.mean()) / (unknown.std() + 0.1)
        by_neighbours = near.mean() - far.mean()

    def per_edge(rows: Rows) -> Named:
        ends = density(rows)
        return {
            "least_dated_end": 2 * ends.min(axis=0),
            "most_dated_end": 2 * ends.max(axis=0),
            "date_by_density": 2 * by_time * ends.sum(axis=0),
        }

    network = {
        "density_with_dates": 3 * slope,
        "density_with_dates_beyond_fame": 3 * by_time,
        "dated_by_fame": np.tanh(by_fame / 2) * 3,
        "dated_by_neighbours": np.tanh(by_neighbours) * 3,
    }
    return Inputs.of(per_edge, {"all_dated": counts == totals}, network)


def _beyond(values: np.ndarray, cause: np.ndarray) -> np.ndarray:
    """What is left of `values` after a straight line in `cause`."""
    cause = cause - cause.mean()
    return values - cause * (cause @ values) / (cause @ cause + 1e-6)
