"""Tell a two-mode network, such as users and items, whose links never join two of a side."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from netchron.core.network import Topology

FEWEST_CYCLES = 10
"""So many independent cycles are hardly all even by chance."""


def find_sides(topology: Topology) -> np.ndarray | None:
    """Two rows: a number for each node's side of its component, and one for the opposite side.

    None if the network has one mode. With two copies of each node, and each link leading from one
    copy to the other, a node's copies are connected only by an odd cycle.
    """
    nodes, (low, high) = topology.node_count, topology.links.T
    crossed = np.append(low, low + nodes), np.append(high + nodes, high)
    doubled = coo_array((np.ones(2 * len(low), bool), crossed), (2 * nodes,) * 2)
    count, labels = connected_components(doubled, directed=False)
    sides = labels.reshape(2, nodes)
    has_cycles = len(low) - nodes + count // 2 >= FEWEST_CYCLES
    return sides if has_cycles and (sides[0] != sides[1]).all() else None
