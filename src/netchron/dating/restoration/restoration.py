"""A restored history, in the user's own names and times."""

from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.network import UNDATED, Dates, Network
from netchron.core.ranks import dense_ranks, rank
from netchron.core.timeline import Timeline
from netchron.dating.models.ranker import Estimate
from netchron.dating.restoration import timing
from netchron.dating.restoration.clock import Clock, Limits, counts, earlier, take
from netchron.dating.restoration.listing import Listing
from netchron.dating.restoration.nodes import place_by_births, place_by_first_edges, rising
from netchron.dating.restoration.placement import (
    Placement,
    among_edges,
    deal_edges,
    deal_nodes,
    has_times,
    place_births,
    place_edges,
    stray_times,
    timeline_of,
)
from netchron.io.cells.bounds import spell_bounds
from netchron.io.cells.times import kind_of

POSITION_DIGITS, DOUBT_DIGITS = 9, 4


class Restoration:
    """A network's edges and nodes in order. The order never contradicts what is known."""

    def __init__(self, network: Network, estimate: Estimate, seed: int) -> None:
        topology, dates = network.topology, network.dates
        if network.between_snapshots:  # which are no dates to doubt, and leave no edge undated
            estimate = estimate._replace(doubts=None, timeline=None, nodes=None)
        self.network, self.estimate, self.seed = network, estimate, seed
        self.timeline = timeline_of(dates, estimate)
        self.stray_times = stray_times(topology, dates, estimate)
        self.has_times = has_times(dates, estimate)
        has_clock = self.has_times and kind_of(dates.times) != "stages"
        self.clock = Clock(network, self.stray_times) if has_clock else None
        self.ceilings = ceilings = timing.last_slots(network, self.stray_times)
        self.dealt = deal_edges(topology, dates, estimate, ceilings)
        """One whole history, with the right number of edges in each period."""
        self.placement = place_edges(topology, dates, estimate, self.dealt, ceilings)
        """Each edge's best guess."""
        self.times = timing.given_times(dates.times, self.placement.slots)
        self._dealt_times = self.times_at(self.dealt.slots)
        if self.clock:
            self._estimate_times(self.clock)

    def _estimate_times(self, clock: Clock) -> None:
        """Also between the given times."""
        limits, starts = clock.limits(), self.timeline.starts
        (positions, slots), guesses = self.dealt, self.placement.positions[0]
        # A doubted date outside the period has been dealt another time.
        is_moved = self.network.dates.dated & (slots != self.network.dates.slots[0])
        loose = Limits(*(pc.if_else(is_moved, None, side) for side in limits))
        dealt_starts = timing.slot_starts(self.network, self.dealt)
        time = self._dealt_times = timing.times_within(clock, loose, slots, positions, dealt_starts)
        self.dealt = self.dealt._replace(positions=timing.rising_with(time, slots, positions))
        if is_moved.any() or (guesses != positions).any():
            time = timing.times_within(clock, limits, self.placement.slots[0], guesses, starts)
        self.placement = timing.in_order_of(time, self.placement)
        limits, is_range = clock.limits(strict=False), timing.are_ranges(self.timeline.dates)
        self.times = timing.with_intervals(clock, limits, time, self.placement, starts, is_range)

    @cached_property
    def order(self) -> np.ndarray:
        """The edges' numbers in the topology, in the order of the table."""
        return self._oldest_first(
            self.placement.positions[0], self.placement.slots[0], self.times.time
        )

    @cached_property
    def dealt_order(self) -> np.ndarray:
        """The same in the order of the whole history."""
        return self._oldest_first(*self.dealt, self._dealt_times)

    def dealt_edges(self, edges: np.ndarray) -> pa.Table:
        """The `time` and the `position` of these edges in the whole history."""
        time, position = self._dealt_times.take(edges), self.dealt.positions[edges]
        return pa.table({"time": time, "position": position})

    def dealt_ends(self, edges: np.ndarray) -> pa.Table:
        """The same for their ends, which are null if they stand or the history has no times."""
        if not self.clock:
            nulls = pa.nulls(len(edges), pa.float64())
            return pa.table({"time": nulls, "position": nulls})
        time = self.clock.likely_ends().take(edges)
        time = Limits(self._dealt_times.take(edges), pa.nulls(len(edges), time.type)).clip(time)
        shares = self.clock.formed_by(counts(time), timing.slot_starts(self.network, self.dealt))
        position = pa.array(shares.clip(self.dealt.positions[edges]), mask=np.array(time.is_null()))
        return pa.table({"time": time, "position": position})

    def dealt_nodes(self, nodes: np.ndarray) -> pa.Table:
        """The same for nodes, none of which follows its first edge."""
        topology, dates, estimate = self.network.topology, self.network.dates, self.estimate
        if estimate.nodes:
            born = deal_nodes(topology, dates, estimate, estimate.nodes, self.ceilings)
            own = among_edges(born, estimate.nodes, self.timeline), born.slots
            time = self.clock and self._birth_times(self.clock, estimate.nodes, *born)
        else:
            placement, (time, _, _) = self._nodes
            own = placement.positions[0], placement.slots[0]
        positions, slots = np.minimum([topology.least_at_nodes(row) for row in self.dealt], own)
        if self.clock:
            first = timing.earliest_at_nodes(topology, self._dealt_times, null=-1)
            time = pc.if_else(pc.fill_null(pc.less(first, time), False), first, time)
        else:
            time = self.times_at(slots.astype(int))
        return pa.table({"time": time, "position": positions}).take(nodes)

    @cached_property
    def edges(self) -> Listing:
        ends = dict(zip(("source", "target"), self.network.ends(), strict=True))
        dates = self.network.given
        listing = self._listing(ends, self.placement, self.times, self.order, dates.dated)
        doubts = np.full(len(self.order), np.nan)
        if self.estimate.doubts is not None:
            doubts = self.estimate.doubts[0, self.order].astype(float).round(DOUBT_DIGITS)
        listing.values["doubt"] = pa.array(doubts, mask=np.isnan(doubts))
        listing.values["apparent_time"] = self.apparent_times(self.order)
        if dates.bounds is not None:  # so that the result can be read as an input again
            listing.values["bound"] = spell_bounds(dates, self.network.has_ages).take(self.order)
        if endings := self.network.endings:
            listing.values["end_low"] = endings.low.take(self.order)
            listing.values["end_high"] = endings.high.take(self.order)
        return listing.carrying(self.network.attributes.edges, self.order)

    @cached_property
    def nodes(self) -> Listing:
        (placement, times), nodes = self._nodes, np.arange(self.network.topology.node_count)
        order = self._oldest_first(placement.positions[0], placement.slots[0], times.time)
        listing = self._listing({"node": nodes}, placement, times, order, self._births.dated)
        if self._births.bounds is not None:
            listing.values["bound"] = spell_bounds(self._births, self.network.has_ages).take(order)
        return listing.carrying(self.network.attributes.nodes, order)

    def apparent_times(self, edges: np.ndarray) -> pa.Array:
        """The time that the rest of the network suggests, for those that have a date."""
        if self.estimate.doubts is None:
            return pa.nulls(len(edges), self.network.dates.times.type)
        positions = self.estimate.doubts[1, edges]
        timed = self.timeline.shares * (np.arange(len(self.timeline.shares)) % 2)
        slots = np.flatnonzero(timed)
        nearest = self.timeline.starts[slots[1:]].searchsorted(positions, side="right")
        return self.times_at(np.where(np.isnan(positions), 0, slots[nearest]))

    def times_at(self, slots: np.ndarray) -> pa.Array:
        """A gap has no time."""
        return take(self.network.dates.times, np.where(slots % 2, slots // 2, UNDATED))

    @property
    def node_placement(self) -> Placement:
        """Each node's best guess, by its number."""
        return self._nodes[0]

    @property
    def node_times(self) -> timing.Times:
        return self._nodes[1]

    @cached_property
    def _births(self) -> Dates:
        return self.network.dates.of_nodes(self.network.topology)

    @cached_property
    def _nodes(self) -> tuple[Placement, timing.Times]:
        own = self.estimate.nodes
        return self._nodes_by_births(own) if own else self._nodes_by_first_edges()

    def _nodes_by_births(self, own: Estimate) -> tuple[Placement, timing.Times]:
        topology, dates, clock = self.network.topology, self.network.dates, self.clock
        born = place_births(topology, dates, self.estimate, own, self.ceilings)
        placement = place_by_births(topology, dates, self.estimate, born, self.placement)
        if not clock:
            return placement, timing.given_times(dates.times, born.slots)
        time = self._birth_times(clock, own, born.positions[0], born.slots[0])
        first = timing.earliest_at_nodes(topology, self.times.time, null=1)
        time = Limits(clock.limits_of(self._births).low, first).clip(time)
        limits, is_range = clock.limits_of(self._births, False), timing.are_ranges(self._births)
        starts = Timeline(self._births, own.timeline).starts
        times = timing.with_intervals(clock, limits, time, born, starts, is_range)
        return rising(*placement, counts(time)), times

    def _birth_times(
        self, clock: Clock, own: Estimate, positions: np.ndarray, slots: np.ndarray
    ) -> pa.Array:
        starts = Timeline(self._births, own.timeline).starts
        return timing.times_within(clock, clock.limits_of(self._births), slots, positions, starts)

    def _nodes_by_first_edges(self) -> tuple[Placement, timing.Times]:
        topology, dates, clock = self.network.topology, self.network.dates, self.clock
        placement = place_by_first_edges(topology, dates, self.estimate, self.placement, self.dealt)
        given = timing.given_times(clock.trusted_times if clock else dates.times, placement.slots)
        if not clock:
            return placement, given
        # Between two times, a node goes by its first edge, as its position does.
        earliest = partial(timing.earliest_at_nodes, topology)
        span = Limits(*(take(side, placement.slots[0]) for side in clock.spans))
        is_between = np.array(pc.less(*span).fill_null(bool(self.network.between_snapshots)))
        is_between &= ~self._births.dated
        dealt = pc.if_else(topology.degrees > 1, earliest(self._dealt_times, null=1), None)
        first = span.clip(earlier(earliest(self.times.time, null=1), dealt))
        first = clock.limits_of(self._births).clip(first)
        time = pc.if_else(is_between, first, given.time)
        placement, starts = timing.in_order_of(time, placement), self.timeline.starts
        limits = Limits(
            earliest(clock.limits().low, null=-1), earliest(self.times.time_high, null=1)
        )
        inner = timing.with_intervals(clock, limits, time, placement, starts, is_between)
        rows = zip(inner, given, strict=True)
        return placement, timing.Times(*(pc.if_else(is_between, *row) for row in rows))

    def _oldest_first(
        self, positions: np.ndarray, slots: np.ndarray, times: pa.Array
    ) -> np.ndarray:
        keys = dense_ranks(positions) * (self.network.dates.last_slot + 2) + slots
        if self.clock:  # a limit may part the times of two that are tied
            keys = dense_ranks(keys) * len(keys) + dense_ranks(counts(times))
        return np.argsort(rank(keys, self.seed))

    def _listing(
        self,
        nodes: dict[str, np.ndarray],
        placement: Placement,
        times: timing.Times,
        order: np.ndarray,
        dated: np.ndarray,
    ) -> Listing:
        position, low, high = placement.positions[:, order].round(POSITION_DIGITS)
        values = {
            "rank": np.arange(1, len(order) + 1),
            "position": position,
            "position_low": low,
            "position_high": high,
            "dated": dated[order],
        } | {name: column.take(order) for name, column in times._asdict().items()}
        return Listing(self.network, {name: ids[order] for name, ids in nodes.items()}, values)
