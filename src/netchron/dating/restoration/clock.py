"""Convert between places in a history and the user's times, also between two given times.

Between two times, and between two snapshots, edges are taken to form at an even rate.
"""

from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.network import UNDATED, Dates, Network
from netchron.io.cells.slots import limits
from netchron.io.cells.times import join_times

SPAN_DIGITS = 3
"""A time that is no whole number is given to a thousandth of the span that it lies in."""


class Limits(NamedTuple):
    """The earliest and the latest time that each edge or node may have. Null is open."""

    low: pa.Array
    high: pa.Array

    def clip(self, times: pa.Array) -> pa.Array:
        clipped = earlier(later(times, self.low), self.high)
        return pc.if_else(times.is_valid(), clipped, times)

    def cast(self, type_: pa.DataType) -> Self:
        return type(self)(*(side.cast(type_, safe=False) for side in self))


class Clock:
    """The times that each slot spans. It needs numbers or dates: named stages have no between."""

    def __init__(self, network: Network, strays: np.ndarray, *more: pa.Array) -> None:
        """Its type of time holds all those of the network, and any `more`.

        `strays` marks the times that are typos or codes, at which no gap starts or stops.
        """
        dates, between = network.dates, network.between_snapshots
        self.network = network
        every = (dates.times, network.given.times, *(network.endings or ()), *more)
        self.type = dates.times.type
        if any(times.type != self.type for times in every):
            self.type = join_times(*(times.drop_null() for times in every))[1].type
        if between and pa.types.is_integer(self.type):
            self.type = pa.float64()  # or nothing would lie between snapshots 1 and 2
        self.times = dates.times.cast(self.type, safe=False)
        self.trusted_times = pc.if_else(strays, None, self.times)
        slots = np.arange(dates.last_slot + 1)
        sides = np.concatenate([[UNDATED], np.flatnonzero(~strays), [UNDATED]])
        passed = np.append(0, np.cumsum(~strays))[slots // 2]
        low, high = (
            take(self.times, np.where(slots % 2, slots // 2, sides[passed + side]))
            for side in (0, 1)
        )
        if between:
            snapshots = between.times.cast(self.type, safe=False)
            before = take(snapshots, counts(snapshots).searchsorted(counts(high)) - 1)
            has_edges = np.bincount(dates.slots[0], minlength=len(slots)) > 0
            low = pc.if_else(has_edges, before, low)
        self.spans = Limits(low, high)
        self.endings = network.endings and Limits(*network.endings).cast(self.type)

    def limits(self, strict: bool = True) -> Limits:
        """What each edge's date or bounds, the times of its nodes, and its end allow.

        Unless `strict`, a number that is a bound counts as allowed, as 2015 for `<2015`.
        """
        network = self.network
        low, high = self.limits_of(network.given, strict)
        if network.dates.has_births:
            born = self.limits_of(network.dates.of_nodes(network.topology), strict).low
            for end in (network.topology.sources, network.topology.targets):
                low = later(low, born.take(end))
        return Limits(low, earlier(high, self.endings.high) if self.endings else high)

    def limits_of(self, dates: Dates, strict: bool = True) -> Limits:
        """What these dates and bounds allow by themselves."""
        whole = strict and not pa.types.is_floating(self.type)
        return Limits(*limits(dates.slots, dates.times.cast(self.type, safe=False), whole))

    def times_at(self, slots: np.ndarray, positions: np.ndarray, starts: np.ndarray) -> pa.Array:
        """`starts` are the positions at which the slots start. An open gap has no time."""
        low, high = (take(side, slots) for side in self.spans)
        if self.network.between_snapshots:  # the first snapshot is all that is known of its edges
            low = pc.coalesce(low, high)
        is_open = np.array(pc.or_(low.is_null(), high.is_null()))
        span = np.where(is_open, 0, counts(high) - counts(low))
        width = np.diff(starts)[slots]
        shares = np.divide(
            positions - starts[slots], width, np.full(len(slots), 0.5), where=width > 0
        )
        if pa.types.is_floating(self.type):
            scale = 10 ** (SPAN_DIGITS - np.floor(np.log10(np.where(span > 0, span, 1))))
            inner = counts(low) + span * shares.clip(10**-SPAN_DIGITS, 1 - 10**-SPAN_DIGITS)
            values = np.where(span > 0, np.round(inner * scale) / scale, counts(low))
        else:
            steps = np.rint(span * shares.clip(0, 1)).astype(np.int64)
            values = counts(low) + np.minimum(steps, span)
        return self.as_times(values, is_open)

    def slots_of(self, times: np.ndarray) -> np.ndarray:
        """The slot of the dates in which each of these `counts` lies."""
        axis = counts(self.times)
        return axis.searchsorted(times) + axis.searchsorted(times, side="right")

    def formed_by(self, times: np.ndarray, starts: np.ndarray) -> np.ndarray:
        """The share of edges that have formed by each of these `counts`.

        Nothing says how far an open gap reaches, so its edges lie right beside the nearest time.
        """
        low, high = map(counts, self.spans)
        has_low, has_high = (np.array(side.is_valid()) for side in self.spans)
        slots = self.slots_of(times)
        # Strays part an open gap into several slots, of which the outermost stands for all.
        slots = np.select(
            [~has_high[slots], ~has_low[slots] & (slots % 2 == 0)], [len(low) - 1, 0], slots
        )
        if self.network.between_snapshots:  # the next snapshot's edges are forming
            filled = np.append(np.flatnonzero(np.diff(starts) > 0), len(low) - 1)
            slots = filled[filled.searchsorted(slots)]
        span = np.where(has_low & has_high, high - low, 0)[slots]
        reached = ((times >= high[slots]) | ~has_high[slots]).astype(float)
        shares = np.divide(times - low[slots], span, reached, where=span > 0).clip(0, 1)
        return starts[slots] + shares * np.diff(starts)[slots]

    def likely_ends(self) -> pa.Array:
        """The middle of each edge's range of ends, or the one side that it has."""
        if not self.endings:
            return pa.nulls(self.network.topology.edge_count, self.type)
        low, high = pc.coalesce(*self.endings), pc.coalesce(*self.endings[::-1])
        span = counts(high) - counts(low)
        half = span / 2 if pa.types.is_floating(self.type) else span // 2
        return self.as_times(counts(low) + half, np.array(low.is_null()))

    def as_times(self, values: np.ndarray, is_null: np.ndarray) -> pa.Array:
        """The reverse of `counts`."""
        return pa.array(values, mask=is_null).cast(_counted_in(self.type)).cast(self.type)


def counts(times: pa.Array) -> np.ndarray:
    """Times as plain numbers, such as days since 1970, with no digit lost. Null gives 0."""
    numbers = times.cast(_counted_in(times.type)).fill_null(0).to_numpy()
    return numbers.astype(np.promote_types(numbers.dtype, np.int64))


def _counted_in(type_: pa.DataType) -> pa.DataType:
    if pa.types.is_date32(type_):
        return pa.int32()
    return type_ if pa.types.is_floating(type_) else pa.int64()


def earlier(one: pa.Array, other: pa.Array) -> pa.Array:
    """Null gives way. Arrow's own minimum takes neither durations nor times with a zone."""
    return pc.if_else(pc.coalesce(pc.less(other, one), one.is_null()), other, one)


def later(one: pa.Array, other: pa.Array) -> pa.Array:
    return pc.if_else(pc.coalesce(pc.greater(other, one), one.is_null()), other, one)


def take(times: pa.Array, places: np.ndarray) -> pa.Array:
    """Null where a place is off the axis."""
    return times.take(pa.array(places, mask=(places <= UNDATED) | (places >= len(times))))
