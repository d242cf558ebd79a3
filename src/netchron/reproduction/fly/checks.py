"""Does a restored order agree with what biologists know, also beyond degree?"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from netchron.core.network import Topology
from netchron.core.ranks import dense_ranks
from netchron.core.scores import accuracy_within, pairwise_accuracy
from netchron.core.seeds import random_stream
from netchron.reproduction.fly.degrees import degree_bins

RESAMPLES = 200
TAILS = (0.025, 0.975)
EMBRYONIC = "Embryonic before larval"
NO_LINEAGE = ("", "no_lineage")
"""The hemilineages that tell nothing of when a neuron was born."""
KENYON_CELLS = {"KCg": 0, "KCapbp": 1, "KCab": 2}


class Known(NamedTuple):
    """Neurons or connections whose order is known."""

    name: str
    rows: np.ndarray
    times: np.ndarray
    clusters: np.ndarray
    """Rows of one cluster are not independent, and are resampled together."""


def birth_orders(neurons: pd.DataFrame, adpn_ranks: pd.Series) -> Iterator[Known]:
    types, lineages = neurons["cell_type"], neurons["ito_lee_hemilineage"]
    by_type = dense_ranks(types.where(types != "", neurons["root_id"]).to_numpy(str))
    orders = {
        EMBRYONIC: (1 - lineages.str.contains("prim")).where(~lineages.isin(NO_LINEAGE)),
        "adPN birth rank": types.map(adpn_ranks),
        "Kenyon cells": types.str.extract(f"^({'|'.join(KENYON_CELLS)})")[0].map(KENYON_CELLS),
    }
    for name, times in orders.items():
        rows = np.flatnonzero(times.notna())
        # Each time of the Kenyon cells is nearly one type, which leaves only cells to resample.
        clusters = rows if name == "Kenyon cells" else by_type[rows]
        if times.nunique() > 1:
            yield Known(name, rows, times.to_numpy(float)[rows], clusters)


def check_neurons(
    topology: Topology,
    orders: pd.DataFrame,
    neurons: pd.DataFrame,
    adpn_ranks: pd.Series,
    seed: int,
) -> pd.DataFrame:
    """A neuron's time is that of its first connection, or the mean over its connections."""
    ends = np.concatenate([topology.sources, topology.targets])
    times = {}
    for model, order in orders.items():
        times[model, "first"] = topology.least_at_nodes(order.to_numpy())
        times[model, "mean"] = np.bincount(ends, np.tile(order, 2)) / np.bincount(ends)
    times["degree", "first"] = -topology.degrees
    births = birth_orders(neurons, adpn_ranks)
    rows = [row for known in births for row in check_order(known, times, topology.degrees, seed)]
    return pd.DataFrame(rows)


def check_connections(
    name: str, topology: Topology, orders: pd.DataFrame, truth: np.ndarray, seed: int
) -> pd.DataFrame:
    products = topology.degrees[topology.sources] * topology.degrees[topology.targets]
    times = {(model, "first"): order.to_numpy() for model, order in orders.items()}
    times["degree", "first"] = -products
    known = Known(name, np.arange(len(truth)), truth, topology.sources)
    return pd.DataFrame(check_order(known, times, products, seed))


def check_order(
    known: Known, times: Mapping[tuple[str, str], np.ndarray], degrees: np.ndarray, seed: int
) -> Iterator[dict[str, object]]:
    """Pairwise accuracy with a bootstrap's 95% interval: of all pairs, and those of like degree."""
    bins, clusters = degree_bins(degrees[known.rows]), dense_ranks(known.clusters)
    random, count = random_stream(seed, "bootstrap"), clusters.max() + 1
    draws = (
        np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES)
    )
    everyone = np.arange(len(clusters))
    samples = [everyone, *(np.repeat(everyone, drawn[clusters]) for drawn in draws)]
    for (model, time), values in times.items():
        scores = values[known.rows]
        raw = [pairwise_accuracy(known.times[rows], scores[rows]) for rows in samples]
        alike = [accuracy_within(known.times[rows], scores[rows], bins[rows]) for rows in samples]
        for control, (accuracy, *resampled) in (("none", raw), ("degree", alike)):
            low, high = pd.Series(resampled).quantile(TAILS)
            about = {"check": known.name, "count": len(scores), "model": model, "time": time}
            yield about | {"control": control, "accuracy": accuracy, "low": low, "high": high}
