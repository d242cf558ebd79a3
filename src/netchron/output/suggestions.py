"""The rows of `suggest`, laid out so that they can be appended to the network's own table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.core.network import Network
from netchron.dating.restoration.listing import Listing
from netchron.io.formats.suggested import RANK


def suggested_rows(
    network: Network, edges: np.ndarray, groups: np.ndarray | None, reading: Mapping[str, Any]
) -> tuple[pa.Table, pd.DataFrame]:
    """For a file and for a caller. Each of the `groups` has one of its `edges`, to name it by."""
    sources, targets = (end[edges] for end in network.ends())
    names, nodes = network.names, {"source": sources, "target": targets}
    if network.groups and groups is not None:
        nodes = nodes if reading.get("events") else {"member": sources}
        nodes = {"group": len(names) + groups} | nodes
        names = np.append(names.astype(object), network.groups.names.astype(object))
    count, values = len(edges), {"time": pa.nulls(len(edges), network.dates.times.type)}
    order = [*nodes, *values]
    if set(nodes) <= set(network.layout):
        order = [role or f"column_{place}" for place, role in enumerate(network.layout, 1)]
        order += ["time"] * ("time" not in order)
        values |= {
            name: pa.nulls(count, pa.string()) for name in order if name not in nodes | values
        }
        if "weight" in order and reading.get("min_weight") is not None:  # each row needs one then
            values["weight"] = pa.array(np.zeros(count, dtype=int))
    listing = Listing(replace(network, names=names), nodes, values | {RANK: np.arange(count) + 1})
    return listing.table().select([*order, RANK]), listing.frame()[[*order, RANK]]


def advice(network: Network, reading: Mapping[str, Any]) -> str:
    if network.groups and reading.get("group") is None:
        return "Find these groups' times, and write each into the row whose number is `group`."
    what = "groups" if network.groups else "edges"
    text = f"Find these {what}' times, add them to the network's file, and restore it again."
    if network.layout and "time" not in network.layout:
        text += " Give the file a last column named time."
    if reading.get("count_rows") and not network.groups:
        text += " Write them into its own rows, since a further row would count as a weight."
    return text
