"""When each class of neuron got its connections."""

import numpy as np
import pandas as pd

from netchron.analysis.growth.bands import band
from netchron.core.network import Topology

QUANTILES = [0.05, 0.25, 0.5, 0.75, 0.95]


def class_table(
    topology: Topology, orders: pd.DataFrame, histories: np.ndarray, neurons: pd.DataFrame
) -> pd.DataFrame:
    """Positions by the class of the neuron that a connection comes from.

    GTR has one order. Spread's figures are the medians over its `histories`, and give a band.
    """
    codes, names = neuron_classes(neurons)
    classes = pd.Categorical.from_codes(codes[topology.sources], names)
    tables = {}
    for model in orders:
        runs = histories if model == "spread" else [orders[model].to_numpy()]
        groups = (pd.Series(run, dtype=float).groupby(classes, observed=True) for run in runs)
        each = [group.describe(QUANTILES) for group in groups]
        medians = band("50%", np.array([table["50%"] for table in each]))
        tables[model] = pd.concat(each).groupby(level=0, observed=True).median().assign(**medians)
    table = pd.concat(tables, names=["model", "class"]).drop(columns=["std", "min", "max"])
    return table.reset_index().astype({"class": "str", "count": int})


def neuron_classes(neurons: pd.DataFrame) -> tuple[np.ndarray, pd.Index]:
    """Each neuron's class, as a place among the names, which run from the largest class."""
    classes = neurons["super_class"].replace("", "unknown").str.replace("_", " ")
    names = classes.value_counts().index
    return names.get_indexer(classes), names
