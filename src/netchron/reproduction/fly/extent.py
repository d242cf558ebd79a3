"""How much of the connectome went in. Every result says so, lest a part pass for the whole."""

from netchron.core.network import Topology

WHOLE_CONNECTIONS = 2_700_513
"""Of release 783, at five synapses or more."""
TOLERANCE = 0.005  # a neuron's connections to itself are left out


def is_whole(connections: int) -> bool:
    return connections >= (1 - TOLERANCE) * WHOLE_CONNECTIONS


def describe(topology: Topology) -> str:
    return describe_counts(topology.edge_count, topology.node_count)


def describe_counts(connections: int, neurons: int) -> str:
    counts = f"{connections:,} connections among {neurons:,} neurons"
    if is_whole(connections):
        return f"From {counts}."
    share = connections / WHOLE_CONNECTIONS
    return f"From a partial connectome: {counts}, {share:.1%} as many connections as FlyWire 783."
