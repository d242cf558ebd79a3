"""Remove a network's newest edges, and count how many of them each method predicts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from netchron.analysis.links.forecast import Forecaster, Split
from netchron.analysis.links.methods import METHODS
from netchron.core.network import Dates, Topology
from netchron.dating.models.ranker import Ranker
from netchron.dating.sampling.settings import known_in

REMOVED_SHARE = 0.1
MOST_PREDICTED = 100_000
FEWEST_PREDICTABLE = 20
"""With fewer removed edges between known nodes, the hits tell nothing."""
COLUMNS = ["removed", "predictable", "hits_dates", "hits_restored", "gain", "area_gain"]


def backtest(split: Split, methods: Sequence[str] = METHODS) -> pd.DataFrame:
    """A row for each method: its `curve` of hits by the dates alone, and by the restored order.

    It makes as many predictions as edges were removed.
    """
    past, count = split.past, min(split.removed, MOST_PREDICTED)
    orders = {
        "dates": Forecaster(past.topology, past.dates, None, None, past.seed),
        "restored": past,
    }
    rows = []
    for method in methods:
        row = {"method": method, "removed": split.removed, "predictable": len(split.future)}
        for order, forecaster in orders.items():
            row[f"curve_{order}"] = split.hits(forecaster.predict(method, count).keys, count)
        rows.append(row)
    return pd.DataFrame(rows)


def backtest_runs(
    topology: Topology,
    truth: Dates,
    ranker: Ranker,
    seeds: Sequence[int],
    removed: int | None = None,
    setting: str | None = None,
    methods: Sequence[str] = METHODS,
) -> pd.DataFrame:
    """On a wholly dated network, of whose kept edges only a benchmark's `setting` may be known."""
    runs = []
    for seed in seeds:
        whole = Forecaster(topology, truth, ranker, None, seed)
        split = whole.split(removed or int(REMOVED_SHARE * topology.edge_count))
        if setting is not None:
            [known] = known_in(setting, split.past.topology, split.past.dates, 1, seed)
            split = split._replace(past=Forecaster(split.past.topology, known, ranker, None, seed))
        runs.append(backtest(split, methods).assign(seed=seed))
    return pd.concat(runs, ignore_index=True)


def summarise(runs: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """The mean hits, and the restored order's gain in them and in the area under their curve."""
    for order in ("dates", "restored"):
        curves = runs[f"curve_{order}"]
        runs = runs.assign(**{f"hits_{order}": curves.map(max), f"area_{order}": curves.map(sum)})
    means = runs.groupby(by, sort=False).mean(numeric_only=True)
    for name, measure in (("gain", "hits"), ("area_gain", "area")):
        means[name] = (
            means[f"{measure}_restored"] / means[f"{measure}_dates"].replace(0, np.nan) - 1
        )
    return (
        means[COLUMNS]
        .round({"predictable": 0})
        .astype({"removed": int, "predictable": int})
        .reset_index()
    )
