"""Read the connections between a fly's neurons, and what is known of each neuron."""

import logging

import pandas as pd

from netchron.core.errors import InputError
from netchron.core.network import Topology
from netchron.io.cells.columns import Role, name_key
from netchron.io.cells.node_columns import NodeLayout
from netchron.io.edges import read_network
from netchron.io.nodes.table import read_node_table
from netchron.reproduction.fly.extent import describe

log = logging.getLogger(__name__)

MIN_SYNAPSES = 5
COLUMNS = ("super_class", "cell_class", "cell_type", "ito_lee_hemilineage")
ROOT_ID, *VALUES = (
    Role(name, ((name_key(name),),)) for name in ("root_id", *COLUMNS, "hemibrain_type")
)
LAYOUT = NodeLayout("annotations", tuple(VALUES), ROOT_ID)


def read_connectome(connections: str, annotations: str) -> tuple[Topology, pd.DataFrame]:
    """The connections, each summed over the neuropils, and a row for each of their neurons."""
    known = _read_annotations(annotations)
    network = read_network(connections, directed=True, min_weight=MIN_SYNAPSES)
    ids = pd.Index(network.name_texts.to_pandas(), name="root_id")
    neurons = known.reindex(ids, fill_value="").reset_index()
    annotated = int(ids.isin(known.index).sum())
    if annotated < len(ids) / 2:
        raise InputError(
            f"{annotations}: it has only {annotated:,} of the {len(ids):,} neurons of "
            f"{connections}; take both files from one release, with their ids whole"
        )
    log.info(f"{describe(network.topology)} Annotated neurons: {annotated:,}.")
    return network.topology, neurons


def _read_annotations(path: str) -> pd.DataFrame:
    table, ids, values, _ = read_node_table(path, LAYOUT, node_names=pd.Series(dtype="str"))
    if missing := [name for name in COLUMNS if name not in values]:
        raise table.error(f"no column {missing[0]}; give FlyWire's table of neuron annotations")
    rows = pd.DataFrame(values).astype("str").fillna("").replace("NA", "")
    if "hemibrain_type" in rows:  # some releases leave the type empty where this has it
        rows["cell_type"] = rows["cell_type"].mask(rows["cell_type"] == "", rows["hemibrain_type"])
    rows = rows[list(COLUMNS)].set_axis(ids)
    return rows[~rows.index.duplicated()]
