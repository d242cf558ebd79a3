"""Inputs that a user may or may not give: the kind, weights, direction and node times.

What was not given is 0.
"""

import numpy as np

from netchron.core.kinds import KINDS
from netchron.core.network import UNDATED, Topology
from netchron.core.ranks import quantiles
from netchron.core.timeline import Timeline
from netchron.dating.models.spread.inputs.table import Inputs, Named, Rows, absent, prefixed
from netchron.features.structure import Structure

ROLES = ("balance", "out_degree", "in_degree")
EDGE_DIRECTION = (
    "source_is_minor",
    "mutual",
    *prefixed("source", ROLES),
    *prefixed("target", ROLES),
)
NODE_DIRECTION = ("balance", "sends_none", "receives_none")
EDGE_BIRTHS = ("later_birth_rank", "later_birth_position", "end_has_birth")
NODE_BIRTHS = ("birth_rank", "has_birth")


def hint_inputs(structure: Structure, topology: Topology, kind: str | None) -> Inputs:
    return Inputs.join(
        _kind_and_weights(structure, topology, kind),
        _direction(structure, topology),
    )


def _kind_and_weights(structure: Structure, topology: Topology, kind: str | None) -> Inputs:
    """Weights count by rank alone, since they come in any unit and with either sign."""
    ranks = np.zeros(topology.edge_count, dtype=np.float32)
    if topology.weights is not None:
        given = ~np.isnan(topology.weights)
        ranks[given] = 4 * quantiles(topology.weights[given]) - 2
    return Inputs.of(
        lambda rows: {"weight_rank": ranks[rows]},
        {"mean_weight_rank": np.add(*(pool @ ranks for pool in structure.pools))},
        {f"is_{name}": kind == name for name in KINDS} | {"weighted": topology.weights is not None},
    )


def _direction(structure: Structure, topology: Topology) -> Inputs:
    if not topology.directed:
        return absent(topology, EDGE_DIRECTION, NODE_DIRECTION, ("directed", "mutual_share"))
    outgoing, incoming = (
        np.bincount(end, minlength=topology.node_count)
        for end in (topology.sources, topology.targets)
    )
    balance = (outgoing - incoming) / (outgoing + incoming)
    mutual = np.bincount(topology.link_of_edge)[topology.link_of_edge] - 1
    roles = np.column_stack([balance, np.log1p(outgoing), np.log1p(incoming)])

    def per_edge(rows: Rows) -> Named:
        ends = roles[topology.sources[rows]], roles[topology.targets[rows]]
        columns = 2 * structure.source_is_minor[rows] - 1, mutual[rows], *ends
        return {EDGE_DIRECTION: np.column_stack(columns)}

    nodes = {NODE_DIRECTION: np.column_stack([balance, outgoing == 0, incoming == 0])}
    return Inputs.of(per_edge, nodes, {"directed": 1, "mutual_share": mutual.mean()})


def birth_ranks(topology: Topology, timeline: Timeline) -> Inputs:
    """By rank, and also as positions once dated edges give those a meaning."""
    dates = timeline.dates
    if dates.births is None:
        return absent(topology, EDGE_BIRTHS, NODE_BIRTHS, ("birth_share",))
    floors, births = dates.floors(topology), dates.births
    given, bounded = births != UNDATED, floors > 0
    node_ranks, edge_ranks = np.zeros(len(births)), np.zeros(len(floors), dtype=np.float32)
    node_ranks[given] = 4 * quantiles(births[given]) - 2
    edge_ranks[bounded] = 4 * quantiles(floors[bounded]) - 2
    positions = (4 * timeline.starts[floors] - 2) * (bounded & dates.has_order)
    per_edge = np.column_stack([edge_ranks, positions, bounded]).astype(np.float32)
    return Inputs.of(
        lambda rows: {EDGE_BIRTHS: per_edge[rows]},
        {NODE_BIRTHS: np.column_stack([node_ranks, given])},
        {"birth_share": given.mean()},
    )
