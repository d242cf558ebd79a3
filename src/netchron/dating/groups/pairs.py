"""Between the groups and their edges: each tells of the other's time."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from scipy.special import ndtri

from netchron.core.groups import Groups
from netchron.core.network import Dates, Network
from netchron.dating.groups.distributions import LEVELS, from_summary
from netchron.io.cells.slots import dates_in, earliest_slots

NEIGHBOURS_TRUST = 0.6
"""The share of its members' distance from the middle that a group is taken to have."""
CORRELATION = 0.4
"""Between the errors of two groups that share an edge."""


def groups_of(network: Network) -> Groups:
    assert network.groups is not None
    return network.groups


def floors_of(network: Network) -> np.ndarray:
    """For each group, the first slot in which all of its members may be there."""
    groups, topology = groups_of(network), network.topology
    own, members = groups.seats[:, groups.seats[1] < topology.node_count]
    floors = np.zeros(len(groups), dtype=np.int64)
    np.maximum.at(floors, own, network.dates.of_nodes(topology).slots[0, members])
    return floors


def earliest_known(network: Network) -> Dates:
    """Each edge with the earliest date of its groups. It tells a ranker more than "or earlier"."""
    known, (own, edges) = network.group_dates, groups_of(network).pairs
    dates = dates_in(earliest_slots(known, own, edges, network.topology.edge_count), known.times)
    bounds = dates.bounds if (dates.placed & ~dates.dated).any() else None
    return replace(network.dates, steps=dates.steps, bounds=bounds)


def own_edges(network: Network, dates: Dates) -> csr_array:
    """For each group and edge, the chance that the edge's time is the group's.

    That is shared by its groups of which just what `dates` say of the edge is known.
    """
    groups = groups_of(network)
    own, edges = groups.pairs
    is_alike = (groups.slots[:, own] == dates.slots[:, edges]).all(axis=0)
    own, edges = own[is_alike], edges[is_alike]
    shape = len(groups), network.topology.edge_count
    return csr_array((1 / np.bincount(edges)[edges], (own, edges)), shape)


def mean_over(chances: csr_array, values: np.ndarray) -> np.ndarray:
    """For each group, the mean of each row of `values` over its own edges. NaN if it has none."""
    weights = chances.power(2)
    totals = weights.sum(axis=1)
    return values @ weights.T / np.where(totals > 0, totals, np.nan)


def from_edges(network: Network, chances: csr_array, places: np.ndarray) -> np.ndarray:
    """The groups' knots, from the best guesses and intervals of the edges.

    As far as a group has no edge of its own, it goes by all the edges of its members.
    """
    topology, (own, members) = network.topology, groups_of(network).seats
    ends = np.append(topology.sources, topology.targets)
    offsets = np.zeros(members.max() + 1)
    offsets[: topology.node_count] = np.bincount(ends, np.tile(places[0] - 0.5, 2))
    offsets[: topology.node_count] /= np.bincount(ends)
    count = chances.shape[0]
    near = np.bincount(own, offsets[members], count) / np.bincount(own, minlength=count).clip(1)
    vague = LEVELS ** -np.log2(0.5 + NEIGHBOURS_TRUST * near[:, None])
    trust = chances.max(axis=1).toarray()[:, None]
    return trust * from_summary(np.nan_to_num(mean_over(chances, places))) + (1 - trust) * vague


def draw_edges(groups: Groups, knots: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A row for each edge, of equally likely positions: that of its earliest group in each draw."""
    shared = ndtri(LEVELS[1:-1])
    own = random.permuted(np.tile(shared, (len(groups), 1)), axis=1)
    scores = CORRELATION**0.5 * shared + (1 - CORRELATION) ** 0.5 * own
    # By rank, so that each group is drawn once at each of its knots.
    draws = np.take_along_axis(knots[:, 1:-1], scores.argsort(axis=1).argsort(axis=1), axis=1)
    return np.column_stack([groups.earliest_at_edges(draw) for draw in draws.T])
