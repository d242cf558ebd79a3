"""Inputs that reach further than the graph network's layers do: slow modes and hierarchy."""

import numpy as np

from netchron.core.network import Topology
from netchron.dating.models.spread.inputs.table import Inputs, Named, Rows, absent, correlation
from netchron.features.structure import Structure

MODE_VARIANCES = np.array([0.25, 0.08, 0.05, 0.04, 0.03, 0.03])
"""The share of the dates' variance that each mode is expected to explain."""
MAX_REGRESSED = 20_000
EDGE_HIERARCHY = ("source_height", "target_height", "source_height_rank", "height_step")
NODE_HIERARCHY = ("height", "height_rank")
NETWORK_HIERARCHY = ("downhill_share", "height_range")


def mode_inputs(structure: Structure, edges: np.ndarray, dates: np.ndarray) -> Inputs:
    """A mode has no sign of its own, so the degrees or the `dates` of `edges` give it one."""
    topology, (vectors, persistence) = structure.topology, structure.modes
    modes = 1.5 * np.tanh(vectors / 1.5)  # a small cluster may lie far out
    first, degrees = modes[:, 0], topology.degrees
    with_degree = correlation(first, np.log(degrees), degrees)

    step = 1 + len(edges) // MAX_REGRESSED
    edges, dates = edges[::step], dates[::step]
    at_edges = (modes[topology.sources[edges]] + modes[topology.targets[edges]]).astype(float) / 2
    targets = dates * np.sqrt(3)  # of variance 1
    solved = at_edges @ np.linalg.inv(at_edges.T @ at_edges + np.diag(0.6 / MODE_VARIANCES))
    slopes, leverage = targets @ solved, (solved * at_edges).sum(axis=1)
    left_out = (at_edges @ slopes - leverage * targets) / (1 - leverage)
    with_dates = correlation(at_edges[:, 0], targets) * np.sqrt(len(edges) / (len(edges) + 4))
    nodes = {
        "mode_by_degree": first * np.tanh(4 * with_degree),
        "mode_distance": abs(first),
        "mode_by_dates": first * np.tanh(with_dates * np.sqrt(len(edges))),
        "date_by_modes": 2 * modes @ slopes,
    }
    network = {
        "mode_persistence": 2 * persistence[0] - 1,
        "mode_gap": np.sqrt(4 * max(persistence[0] - persistence[1], 0)),
        # Along a line, the second mode is a parabola in the first.
        "mode_is_line": 2 * abs(correlation(first**2, modes[:, 1], degrees)),
        "mode_with_degree": 2 * abs(with_degree),
        "mode_with_dates": 2 * abs(with_dates),
        "mode_fit": 2
        * left_out
        @ targets
        / np.sqrt((left_out @ left_out + 1e-9) * (len(edges) + 20)),
    }
    return Inputs.of(lambda rows: {}, nodes, network)


def hierarchy_inputs(structure: Structure, topology: Topology) -> Inputs:
    """What cites is newer than what it cites, however far apart the two are in the graph."""
    if not topology.directed:
        return absent(topology, EDGE_HIERARCHY, NODE_HIERARCHY, NETWORK_HIERARCHY)
    heights, sources, targets = structure.heights, topology.sources, topology.targets
    spread = heights[sources].std() + 0.1
    scaled = ((heights - heights[sources].mean()) / spread).clip(-4, 4)
    # Smoothed, so that rounding error does not rank symmetric nodes.
    knots = np.quantile(scaled[sources], np.linspace(0, 1, 33)) + np.linspace(-0.02, 0.02, 33)
    ranks = np.interp(scaled, knots, np.linspace(-2, 2, 33))

    def per_edge(rows: Rows) -> Named:
        one, other = sources[rows], targets[rows]
        step = (heights[one] - heights[other]).clip(-3, 3)
        return {EDGE_HIERARCHY: np.column_stack([scaled[one], scaled[other], ranks[one], step])}

    downhill = np.tanh(5 * (heights[sources] - heights[targets])).mean()
    network = dict(zip(NETWORK_HIERARCHY, (2 * downhill, np.log1p(3 * spread)), strict=True))
    return Inputs.of(per_edge, {NODE_HIERARCHY: np.column_stack([scaled, ranks])}, network)
