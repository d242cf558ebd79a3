"""Read the nodes' attributes from a file, a dict, a Series or a frame."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from netchron.core.errors import InputError
from netchron.core.network import Network
from netchron.io.assembly.attributes import merge_attributes
from netchron.io.cells.attributes import is_restored, parse_attributes
from netchron.io.cells.node_columns import NodeLayout
from netchron.io.nodes.matching import find_nodes
from netchron.io.nodes.table import read_node_table

log = logging.getLogger(__name__)

LAYOUT = NodeLayout("node attributes")


def add_node_attributes(network: Network, given: Any, encoding: str) -> Network:
    """Every column but that of the nodes is one. A node that the table lacks has gaps."""
    read = read_node_table(_with_names(given), LAYOUT, network.name_texts.to_pandas(), encoding)
    table, count = read.table, network.topology.node_count
    columns = [column for column in read.others if not is_restored(table, str(column.name))]
    if not columns:
        raise table.error(LAYOUT.nothing_given)
    nodes = find_nodes(table, read.names, network)
    rows = np.flatnonzero(nodes >= 0)
    attributes = merge_attributes(parse_attributes(table, columns), rows, nodes[rows], count)
    log.info(
        f"{table.label}: nodes with a row: {len(np.unique(nodes[rows])):,} of {count:,}; "
        f"attributes: {', '.join(name for name, _ in attributes)}."
    )
    return replace(network, attributes=network.attributes._replace(nodes=attributes))


def _with_names(given: Any) -> Any:
    """networkx gives a dict for each node, and a frame often has the nodes as its index."""
    if isinstance(given, Mapping) and all(isinstance(row, Mapping) for row in given.values()):
        rows = pd.DataFrame(list(given.values()), dtype=object)
        given = rows.assign(node=pd.Series(list(given), dtype=object))
    if isinstance(given, pd.DataFrame) and given.index.names == [None]:
        if list(given.columns) == ["node"]:
            raise InputError(f"the {LAYOUT.content}: {LAYOUT.nothing_given}")
        return given if given.index.dtype.kind == "i" else given.rename_axis("node")
    return given
