"""Encode all that the attributes say of each edge or node: its own, and those around it."""

import numpy as np

from netchron.core.attributes import Attributes
from netchron.core.network import Topology
from netchron.core.ranks import quantiles
from netchron.dating.attributes.encoding import CONTEXT, Encoded, encode

AVERAGED_TOKENS = 4


def encode_for_edges(attributes: Attributes, topology: Topology) -> list[Encoded]:
    ends = topology.sources, topology.targets
    own = encode(attributes.edges)
    around = [_around(column, topology, np.tile(column.rows[0], 2)) for column in own]
    of_nodes = [
        column._replace(name=column.name and f"the nodes' {column.name}")
        for column in encode_for_nodes(attributes, topology)
    ]
    return own + [column.at_ends(*ends) for column in around + of_nodes]


def encode_for_nodes(attributes: Attributes, topology: Topology) -> list[Encoded]:
    degrees = Encoded.of_numbers(CONTEXT, quantiles(topology.degrees)[:, None] - 0.5)
    own, others = [*encode(attributes.nodes), degrees], [topology.targets, topology.sources]
    return own + [_around(each, topology, each.rows[0, np.concatenate(others)]) for each in own]


def _around(column: Encoded, topology: Topology, rows: np.ndarray) -> Encoded:
    """Each node's mean of the `rows` that the edges bring to their sources, and then targets."""
    ends, table = np.concatenate([topology.sources, topology.targets]), column.numbers
    if column.tokens.shape[1]:
        counts = np.bincount(rows, minlength=len(table)) @ (column.tokens > 0)
        table = column.tokens[:, np.argsort(-counts, kind="stable")[:AVERAGED_TOKENS]].toarray()
    sums = np.column_stack([np.bincount(ends, each[rows]) for each in table.T])
    view = Encoded.of_numbers(column.name, sums / np.bincount(ends)[:, None])
    return view._replace(points=view.numbers, is_mean=True)
