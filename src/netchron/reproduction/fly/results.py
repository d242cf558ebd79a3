"""Store the fly's results, each with the counts of what went in."""

import numpy as np
import pandas as pd

from netchron.core.network import Topology
from netchron.io.store import write_frame
from netchron.output.tables import write_rounded
from netchron.reproduction.fly.extent import is_whole


def write_connections(
    topology: Topology, neurons: pd.DataFrame, orders: pd.DataFrame, path: str
) -> None:
    ids = neurons["root_id"].array
    ends = {"pre_root_id": ids[topology.sources], "post_root_id": ids[topology.targets]}
    counts = {} if topology.weights is None else {"syn_count": topology.weights.astype(np.int64)}
    write_frame(pd.DataFrame(ends | counts).join(orders).assign(**_counts(topology)), path)


def write_counted(table: pd.DataFrame, topology: Topology, path: str) -> None:
    write_rounded(table.assign(**_counts(topology)), path)


def _counts(topology: Topology) -> dict[str, object]:
    counts = {"of_neurons": topology.node_count, "of_connections": topology.edge_count}
    return counts | {"whole_connectome": is_whole(topology.edge_count)}
