"""Draw the positions of all edges at once, or those of all groups, and those of the nodes."""

from collections.abc import Callable

import numpy as np

from netchron.dating.groups.pairs import groups_of
from netchron.dating.groups.restoration import GroupRestoration
from netchron.dating.histories.births import Born
from netchron.dating.histories.bursts import Bursts, follow
from netchron.dating.histories.marginals import Marginals, standardised, within
from netchron.dating.histories.styles import Style
from netchron.dating.restoration.restoration import Restoration
from netchron.features.structure import Structure

Course = Callable[[np.ndarray], np.ndarray]
"""One history's noise. Given where the slots start, it places the events."""
ROUNDS = 12
MEMBER_SHARE = 0.4
"""Of the variance of a group's error, which it shares with the other groups of its members."""


class JointEdges:
    """Each edge is an event of its own. It waits for its ends, and forms with its neighbours."""

    def __init__(self, restoration: Restoration, structure: Structure) -> None:
        self.restoration, self._usual = restoration, restoration.timeline.starts
        self._topology = topology = restoration.network.topology
        positions = restoration.placement.positions
        self.events = Marginals.of_edges(restoration, positions, restoration.timeline)
        self.nodes = _node_marginals(restoration, self.events.allowed[1])
        self._bursts, mode = Bursts(structure), standardised(structure.modes[0][:, 0])
        overlap = standardised(structure.strengths)[topology.link_of_edge]
        along = (mode[topology.sources] + mode[topology.targets]) / 2
        self._edge_axes = np.stack([standardised(self.events.guesses), along, overlap])
        self._node_axes = np.stack([standardised(self.nodes.guesses), mode, 0 * mode])

    def at_edges(self, values: np.ndarray) -> np.ndarray:
        return values

    def at_nodes(self, values: np.ndarray) -> np.ndarray:
        return self._topology.least_at_nodes(values)

    def course(self, style: Style, random: np.random.Generator, own: Born | None) -> Course:
        """`own` are the nodes, if they were drawn by themselves."""
        topology, (first, last) = self._topology, self.events.allowed
        count, tilts = topology.edge_count, np.array(style.tilts)
        scores = style.scatter * random.standard_normal(count) - style.lead
        births = style.scatter * random.standard_normal(topology.node_count)
        births += tilts @ self._node_axes + style.birth_delay
        errors = tilts @ self._edge_axes
        # The dated edges go first. In rounds, the order is random enough and still reads fast.
        rounds = random.integers(ROUNDS, size=count, dtype=np.int8)
        order = np.argsort(rounds + np.int8(ROUNDS) * (first < last), kind="stable")
        usual = self.events.shifted(errors)
        drawn = within(usual.at(scores), usual.limits(self._usual))
        leaders, lots = (
            self._bursts.leaders(drawn, usual, order, style, random),
            random.random(count),
        )
        late = np.flatnonzero((random.random(count) < style.late_share) & (first < last))
        late_positions = random.random(len(late))

        def place(starts: np.ndarray) -> np.ndarray:
            edges, nodes = (each.along(self._usual, starts) for each in (self.events, self.nodes))
            edges, limits = edges.shifted(errors), edges.limits(starts)
            positions = within(edges.at(scores), limits)
            follow(positions, order, leaders)
            positions[late] = np.maximum(positions[late], late_positions)
            born = own.positions(starts) if own else within(nodes.at(births), nodes.limits(starts))
            for end in (topology.sources, topology.targets):
                positions = np.maximum(positions, born[end])
            self._bursts.close(positions, edges, style, lots)
            return within(positions, limits)

        return place


class JointGroups:
    """Each group is one event, and an edge or a node comes with the first of its groups."""

    def __init__(self, restoration: GroupRestoration, structure: Structure) -> None:
        self.restoration, self._usual = restoration.of_groups, restoration.timeline.starts
        self._groups = groups = groups_of(restoration.network)
        positions, self._nodes = restoration.group_placement.positions, len(structure.nodes)
        self.events = Marginals.of_edges(self.restoration, positions, restoration.timeline)
        self.nodes = _node_marginals(restoration, self.at_edges(self.events.allowed[1]))
        mode = np.pad(standardised(structure.modes[0][:, 0]), (0, groups.seats[1].max()))
        self._axes = np.stack([standardised(self.events.guesses), standardised(self._sum(mode))])

    def at_edges(self, values: np.ndarray) -> np.ndarray:
        return self._groups.earliest_at_edges(values)

    def at_nodes(self, values: np.ndarray) -> np.ndarray:
        return self._groups.earliest_at_members(values)[: self._nodes]

    def course(self, style: Style, random: np.random.Generator, own: Born | None) -> Course:
        shared = self._sum(random.standard_normal(self._groups.seats[1].max() + 1))
        scores = np.sqrt(1 - MEMBER_SHARE) * random.standard_normal(len(shared))
        scores = style.scatter * (scores + np.sqrt(MEMBER_SHARE) * shared)
        scores += np.array(style.tilts[:2]) @ self._axes

        def place(starts: np.ndarray) -> np.ndarray:
            groups = self.events.along(self._usual, starts)
            return within(groups.at(scores), groups.limits(starts))

        return place

    def _sum(self, values: np.ndarray) -> np.ndarray:
        """Over each group's members, scaled so that independent values keep their variance."""
        (groups, members), count = self._groups.seats, len(self._groups)
        sizes = np.bincount(groups, minlength=count).clip(1)
        return np.bincount(groups, values[members], count) / np.sqrt(sizes)


def _node_marginals(restoration: Restoration, last_slots: np.ndarray) -> Marginals:
    """No node follows one of its edges, which lie in the `last_slots` at the latest."""
    topology = restoration.network.topology
    first, last = restoration.network.dates.of_nodes(topology).slots
    allowed = np.stack([first, np.minimum(last, topology.least_at_nodes(last_slots))])
    return Marginals.of(restoration.node_placement.positions, allowed, restoration.timeline)
