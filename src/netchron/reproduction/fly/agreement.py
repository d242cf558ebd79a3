"""Does a restored order repeat itself, from another seed, source or model?"""

from itertools import combinations

import numpy as np
import pandas as pd

from netchron.core.network import Topology
from netchron.reproduction.fly.checks import TAILS
from netchron.reproduction.fly.degrees import beyond_degree


def agreement(repeats: pd.DataFrame, topology: Topology, edges: np.ndarray) -> pd.DataFrame:
    """Spearman's correlation between columns SOURCE/RUN, and where 95% of such pairs lie."""
    residuals, rows = beyond_degree(repeats, topology, edges), []
    for control, frame in (("none", repeats), ("degree", residuals)):
        correlations = np.corrcoef(frame.rank().T)
        for (i, one), (j, other) in combinations(enumerate(frame.columns.str.split("/")), 2):
            rows.append((_comparison(one[0], other[0]), control, correlations[i, j]))
    explained = 1 - residuals.var() / repeats.var()
    for column, share in explained.items():
        model = "Spread" if column.startswith("spread/") else "GTR"
        rows.append((f"{model}: share of variance that degree explains", "none", share))
    groups = pd.DataFrame(rows, columns=["comparison", "control", "value"])
    values = groups.groupby(["comparison", "control"], sort=False)["value"]
    summary = values.agg(count="size", mean="mean")
    return summary.assign(
        low=values.quantile(TAILS[0]), high=values.quantile(TAILS[1])
    ).reset_index()


def _comparison(one: str, other: str) -> str:
    if "spread" in (one, other):
        return "Spread: between its models" if one == other else "Between GTR and Spread"
    return "GTR: between seeds" if one == other else "GTR: between sources"
