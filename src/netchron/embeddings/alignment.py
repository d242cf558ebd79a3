"""Carry one network's embedding into another's space (Wang et al. 2024, Equation 9)."""

import numpy as np

from netchron.core.network import Topology


def by_degree(topology: Topology, random: np.random.Generator) -> np.ndarray:
    """The nodes from the highest degree down. A shuffle breaks ties, never a node's number."""
    return np.lexsort((random.random(topology.node_count), -topology.degrees))


def align(
    vectors: np.ndarray, order: np.ndarray, goal: np.ndarray, goal_order: np.ndarray
) -> np.ndarray:
    """`vectors`, mapped by least squares onto the rows of `goal` at the same quantile of order."""
    places = (2 * np.arange(len(order)) + 1) * len(goal_order) // (2 * len(order))
    return vectors @ np.linalg.lstsq(vectors[order], goal[goal_order[places]])[0]
