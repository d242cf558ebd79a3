"""The connections from receptor neurons to projection neurons, by the glomerulus they lie in."""

import numpy as np
import pandas as pd

from netchron.core.network import Topology
from netchron.reproduction.fly.degrees import beyond_degree

SHOWN_TYPES = 10


def commonest_types(topology: Topology, neurons: pd.DataFrame) -> pd.Series:
    """The glomerulus of each connection of the ten most common types, by its place among edges."""
    # The three parts of VM6 have receptor types of their own.
    glomeruli = neurons["cell_type"].str.extract(r"^ORN_(VM6|\w+)")[0]
    is_receptor, projects = (
        glomeruli.notna().to_numpy(),
        (neurons["cell_class"] == "ALPN").to_numpy(),
    )
    edges = np.flatnonzero(is_receptor[topology.sources] & projects[topology.targets])
    types = glomeruli.iloc[topology.sources[edges]].set_axis(edges).rename("glomerulus")
    return types[types.isin(types.value_counts().sort_index().nlargest(SHOWN_TYPES).index)]


def type_table(
    topology: Topology, orders: pd.DataFrame, types: pd.Series, scenes: pd.DataFrame
) -> pd.DataFrame:
    """Each type's function, and its mean position: as it is, and less that of like degrees."""
    residuals = beyond_degree(orders, topology, np.arange(len(orders))).loc[types.index]
    positions = orders.loc[types.index].groupby(types)

    def listed(words: pd.Series) -> str:
        return ", ".join(words.str.strip().str.replace("_", " ").unique())

    functions = scenes.groupby("glomerulus")[["key_ligand", "odour_scene", "valence"]].agg(listed)
    parts = [
        functions.reindex(types.unique(), fill_value="unknown"),
        positions.mean(),
        positions.sem().add_suffix("_se"),
        residuals.groupby(types).mean().add_suffix("_beyond_degree"),
    ]
    table = types.value_counts().to_frame("connections").join(parts)
    return table.sort_values(orders.columns[0]).rename_axis("glomerulus").reset_index()
