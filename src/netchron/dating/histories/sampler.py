"""Draw one whole history after another from a restoration."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.parallel import in_threads
from netchron.core.progress import progress_bar
from netchron.core.ranks import quantiles
from netchron.core.seeds import random_stream
from netchron.dating.features import Features
from netchron.dating.groups.restoration import GroupRestoration
from netchron.dating.histories.births import Births
from netchron.dating.histories.joint import JointEdges, JointGroups
from netchron.dating.histories.marginals import Marginals
from netchron.dating.histories.styles import Styles
from netchron.dating.histories.timelines import Timelines
from netchron.dating.restoration import timing
from netchron.dating.restoration.clock import Limits, earlier
from netchron.dating.restoration.placement import outside_edges
from netchron.dating.restoration.restoration import Restoration

KNOTS = np.linspace(0, 1, 33)
COMPARED_EDGES = 20_000


class Drawn(NamedTuple):
    """One whole history. A *moment* is a slot and, as its fraction, a place within that slot."""

    order: np.ndarray
    """The edges' numbers, oldest first."""
    edges: np.ndarray
    nodes: np.ndarray
    events: np.ndarray
    """The moments of the groups, if the table has groups, or else those of the edges again."""

    @property
    def positions(self) -> np.ndarray:
        """Each edge's. Those that formed at one moment share theirs."""
        return quantiles(self.edges)

    def positions_at(self, moments: np.ndarray) -> np.ndarray:
        ordered = self.edges[self.order]
        before = ordered.searchsorted(moments) + ordered.searchsorted(moments, side="right")
        return before / (2 * len(ordered))


class Sampler:
    """Each history keeps every date, bound and node time. Threads may draw side by side."""

    def __init__(self, restoration: Restoration, features: Features | None = None) -> None:
        self.restoration, network = restoration, restoration.network
        structure = (features or Features(network.topology)).structure
        self._joint = (
            JointGroups(restoration, structure)
            if isinstance(restoration, GroupRestoration)
            else JointEdges(restoration, structure)
        )
        events, self._births = self._joint.restoration, network.dates.of_nodes(network.topology)
        given = events.network.dates, self._births
        self._timelines = Timelines(
            restoration.timeline, given, restoration.estimate.timeline_error
        )
        count = sum(int(each.placed.sum()) * each.has_order for each in given)
        expected = restoration.estimate.expectation
        self._styles = Styles(network.topology, network.dates, count, expected)
        own = restoration.estimate.nodes
        self._own = Births(restoration, own) if own else None
        self._strays = np.flatnonzero(outside_edges(events.timeline))
        # As in the restoration, what may lie beyond every date gets the nearest one.
        self._period = _period(events) if restoration.has_times else (0, given[0].last_slot)

    def draw(self, number: int) -> Drawn:
        """The same number gives the same history."""
        restoration, joint = self.restoration, self._joint
        random = random_stream(restoration.seed, "history", number)
        style = self._styles.draw(restoration.seed, number)
        born = self._own.draw(random) if self._own else None
        starts, place = self._timelines.draw(random), joint.course(style, random, born)
        if len(starts) > 2:
            # Positions crowd in places, so the slots move until each holds its share of the edges.
            first_try = joint.at_edges(place(starts))
            first_try = first_try[:: 1 + len(first_try) // COMPARED_EDGES]
            reached = np.quantile(first_try, KNOTS.clip(0.005, 0.995)) + 1e-3 * KNOTS
            starts = np.interp(starts, KNOTS, reached)

        events = self._moments(place(starts), joint.events, starts)
        nodes = np.minimum(joint.at_nodes(events), joint.nodes.allowed[1] + 0.999)
        if born:  # the given times show that a node may precede its edges
            nodes = np.minimum(nodes, _moment(born.slots, born.positions(starts)))
        given = joint.restoration.network.dates.slots[0, self._strays]
        events[self._strays] = given + events[self._strays] % 1
        edges, shuffle = joint.at_edges(events), random.permutation(len(restoration.dealt.slots))
        return Drawn(shuffle[np.argsort(edges[shuffle])], edges, nodes, events)

    def draw_many[Kept](self, count: int, keep: Callable[[Drawn], Kept]) -> Iterator[Kept]:
        """What is to `keep` of each of the first histories, drawn on all cores."""
        with progress_bar("Drawing histories", count) as advance:
            for kept in in_threads(lambda number: keep(self.draw(number)), range(count)):
                advance()
                yield kept

    def times(self, drawn: Drawn, edges: np.ndarray | None = None) -> pa.Array:
        """The time of each of these `edges`, or of all. It is null where none is known."""
        return self._times(drawn, drawn.edges, self._edge_limits, edges)

    def event_times(self, drawn: Drawn, events: np.ndarray | None = None) -> pa.Array:
        return self._times(drawn, drawn.events, self._event_limits, events)

    def node_times(self, drawn: Drawn, nodes: np.ndarray | None = None) -> pa.Array:
        return self._times(drawn, drawn.nodes, self._node_limits, nodes)

    def node_positions(self, drawn: Drawn) -> np.ndarray:
        return drawn.positions_at(drawn.nodes)

    @cached_property
    def open_ends(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Of nodes, edges and events, two rows: which may lie before every time, and after.

        A history gives those the nearest time, so it does not show how far off they may be.
        """
        restoration = self.restoration
        nodes, edges, events = (
            np.array([times.time_low.is_null(), times.time_high.is_null()])
            for times in (restoration.node_times, restoration.times, self._joint.restoration.times)
        )
        return nodes, edges, events

    def _moments(self, positions: np.ndarray, own: Marginals, starts: np.ndarray) -> np.ndarray:
        slots = starts[1:-1].searchsorted(positions).clip(*self._period).clip(*own.allowed)
        if pa.types.is_string(self.restoration.network.dates.times.type):
            is_between = (slots % 2 == 0) & (slots > 0) & (slots < len(starts) - 2)
            nearest = np.where(slots > own.allowed[0], slots - 1, slots + 1).clip(*own.allowed)
            slots = np.where(is_between, nearest, slots)  # nothing lies between two named stages
        return _moment(slots, positions)

    def _times(
        self, drawn: Drawn, moments: np.ndarray, limits: Limits | None, rows: np.ndarray | None
    ) -> pa.Array:
        restoration, moments = self.restoration, moments if rows is None else moments[rows]
        slots = moments.astype(np.int64) * restoration.has_times
        if not restoration.clock or not limits:
            return restoration.times_at(slots)
        limits = limits if rows is None else Limits(*(side.take(rows) for side in limits))
        sizes = np.bincount(
            drawn.edges.astype(np.int64), minlength=len(restoration.timeline.shares)
        )
        starts, positions = (
            np.append(0, np.cumsum(sizes)) / sizes.sum(),
            drawn.positions_at(moments),
        )
        return timing.times_within(restoration.clock, limits, slots, positions, starts)

    @cached_property
    def _edge_limits(self) -> Limits | None:
        return self.restoration.clock.limits() if self.restoration.clock else None

    @cached_property
    def _event_limits(self) -> Limits | None:
        clock = self._joint.restoration.clock
        return clock.limits() if clock else None

    @cached_property
    def _node_limits(self) -> Limits | None:
        """No node follows the latest time of any of its edges."""
        clock, topology = self.restoration.clock, self.restoration.network.topology
        if not clock:
            return None
        low, high = clock.limits_of(self._births)
        latest = pc.if_else(outside_edges(self.restoration.timeline), None, clock.limits().high)
        return Limits(low, earlier(high, timing.earliest_at_nodes(topology, latest, null=1)))


def _period(restoration: Restoration) -> tuple[int, int]:
    """The first and the last slot with edges. Those that wait for a stray node do not count."""
    slots = restoration.dealt.slots
    is_stray = np.append(restoration.stray_times, False)[slots // 2] & (slots % 2 == 1)
    slots = slots if is_stray.all() else slots[~is_stray]
    return slots.min(), slots.max()


def _moment(slots: np.ndarray, positions: np.ndarray) -> np.ndarray:
    return slots + 0.5 + np.arctan(positions) / 4
