"""A restored history of groups, in which each edge and each node comes with its earliest group."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.network import Endings, Network, Topology
from netchron.dating.groups.pairs import floors_of, groups_of
from netchron.dating.models.ranker import Estimate
from netchron.dating.restoration.clock import counts
from netchron.dating.restoration.listing import Listing
from netchron.dating.restoration.nodes import rising
from netchron.dating.restoration.placement import TIE_BREAK, Placement, around, outside_edges
from netchron.dating.restoration.restoration import POSITION_DIGITS, Restoration
from netchron.dating.restoration.timing import Times

Placed = tuple[Placement, Times]


class GroupRestoration(Restoration):
    def __init__(self, network: Network, estimate: Estimate, seed: int) -> None:
        assert estimate.groups is not None
        self.of_groups = own = Restoration(_as_edges(network), estimate.groups, seed)
        """It has an edge for each group, so its positions are shares of the groups."""
        # A doubted date outside the period bounds no edge of the whole history.
        groups, dates = groups_of(network), network.dates
        ceilings = np.where(outside_edges(own.timeline), dates.last_slot, groups.slots[1])
        ceilings = np.stack([dates.slots[0], groups.earliest_at_edges(ceilings)])
        super().__init__(replace(network, dates=replace(dates, bounds=ceilings)), estimate, seed)
        self.network = network
        self.stray_times = self.stray_times | own.stray_times
        positions, slots = own.placement
        if self.clock or len(network.dates.times):
            among = np.interp(positions, own.timeline.starts, self.timeline.starts)
            positions = (1 - TIE_BREAK) * among + TIE_BREAK * positions
        self.group_placement = Placement(positions, slots)
        """In shares of the edges, like those of the edges and the nodes."""
        self.placement, self.times = self._of_earliest(groups.first_of_edges)

    @cached_property
    def groups(self) -> Listing:
        """A row for each group, oldest first."""
        groups, own = groups_of(self.network), self.of_groups
        positions = self.group_placement.positions[:, own.order].round(POSITION_DIGITS)
        values = {name: each for name, each in own.edges.values.items() if "end_" not in name}
        values |= dict(zip(("position", "position_low", "position_high"), positions, strict=True))
        listing = Listing(replace(self.network, names=groups.names), {"group": own.order}, values)
        return listing.carrying(groups.attributes, own.order)

    @cached_property
    def _nodes(self) -> Placed:
        """A group that makes no edge counts too."""
        groups, nodes = groups_of(self.network), self.network.topology.node_count
        is_outside = outside_edges(self.of_groups.timeline)
        own, times = self._of_earliest(
            lambda *keys: groups.first_of_members(is_outside, *keys)[:nodes]
        )
        if self.of_groups.estimate.held_out and not self.network.dates.has_births:
            return own, times
        # With times of nodes, or with few dates, the answer for a plain network counts too.
        other, other_times = super()._nodes
        is_earlier = np.where(
            other.slots == own.slots, other.positions < own.positions, other.slots < own.slots
        )
        return rising(*map(np.minimum, own, other, strict=True)), Times(
            *map(pc.if_else, is_earlier, other_times, times, strict=True)
        )

    def _of_earliest(self, first_by: Callable[..., np.ndarray]) -> Placed:
        """The best guess of the group with the earliest one, and so for the interval's ends."""
        positions, slots = self.group_placement
        firsts = np.stack([first_by(*keys) for keys in zip(slots, positions, strict=True)])
        positions, slots = (np.take_along_axis(each, firsts, axis=1) for each in (positions, slots))
        placement = Placement(around(positions[0], positions[1:]), slots)
        return placement, Times(*map(pa.Array.take, self.of_groups.times, firsts, strict=True))


def _as_edges(network: Network) -> Network:
    """Each group as an edge between two nodes of its own, which appear with its last member."""
    groups, dates = groups_of(network), network.group_dates
    sources = np.arange(len(groups))
    if network.dates.has_births:
        floors = np.tile(floors_of(network), 2)
        dates = replace(dates, birth_bounds=np.stack([floors, 0 * floors + dates.last_slot]))
    endings = None
    if network.endings:  # a group came before any of its edges ended
        high, (own, edges) = network.endings.high, groups.pairs
        ends = counts(pc.index_in(high, dates.times) if high.type == pa.string() else high)
        order = np.lexsort((ends[edges], np.array(high.is_null())[edges], own))
        ending, places = np.unique(own[order], return_index=True)
        first = np.full(len(groups), -1)
        first[ending] = edges[order[places]]
        endings = Endings(*(side.take(pa.array(first, mask=first < 0)) for side in network.endings))
    topology, names = Topology(sources, sources + len(groups)), np.tile(groups.names, 2)
    own = Network(topology, dates, names, sources < 0, network.label, network.account, endings)
    return replace(own, has_ages=network.has_ages)
