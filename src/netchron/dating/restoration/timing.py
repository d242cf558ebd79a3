"""Give placed edges and nodes their times, within what is known of each."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.network import Dates, Network, Topology
from netchron.dating.restoration.clock import Clock, Limits, counts, earlier, later, take
from netchron.dating.restoration.placement import UNKNOWN, Dealt, Placement, around


class Times(NamedTuple):
    time: pa.Array
    time_low: pa.Array
    time_high: pa.Array


def given_times(axis: pa.Array, slots: np.ndarray) -> Times:
    """The times on the axis alone. A gap has none, but those on either side of it bound it."""
    slot, first, last = slots
    time = take(axis, np.where(slot % 2, slot // 2, UNKNOWN))
    return Times(time, take(axis, (first - 1) // 2), take(axis, last // 2))


def last_slots(network: Network, strays: np.ndarray) -> np.ndarray | None:
    """An edge formed by the time that it ended."""
    dates = network.dates
    if not network.endings or not len(dates.times):
        return None
    if pa.types.is_string(dates.times.type):
        steps = pc.index_in(network.endings.high, dates.times).fill_null(len(dates.times))
        return np.minimum(2 * steps.to_numpy() + 1, dates.last_slot)
    clock = Clock(network, strays)
    high = network.endings.high.cast(clock.type, safe=False)
    return np.where(high.is_valid(), clock.slots_of(counts(high)), dates.last_slot)


def slot_starts(network: Network, dealt: Dealt) -> np.ndarray:
    """The position at which each slot starts in the whole history, and then 1."""
    sizes = np.bincount(dealt.slots.clip(0), minlength=network.dates.last_slot + 1)
    return np.append(0, np.cumsum(sizes)) / len(dealt.slots)


def times_within(
    clock: Clock, limits: Limits, slots: np.ndarray, positions: np.ndarray, starts: np.ndarray
) -> pa.Array:
    """Null where no time fits, as for a whole number after 1 and before 2."""
    is_full = pc.greater(*limits).fill_null(False)
    return pc.if_else(is_full, None, limits.clip(clock.times_at(slots, positions, starts)))


def with_intervals(
    clock: Clock,
    limits: Limits,
    time: pa.Array,
    placement: Placement,
    starts: np.ndarray,
    is_range: np.ndarray,
) -> Times:
    """An interval ends inside a gap only within a range. For the rest it takes in the gap."""
    sides = []
    for row, spans, outermost in zip((1, 2), clock.spans, (earlier, later), strict=True):
        slots = placement.slots[row]
        outer = take(spans, slots)
        side = limits.clip(outer)
        if is_range.any():
            inner = times_within(clock, limits, slots, placement.positions[row], starts)
            side = pc.if_else(pc.and_(is_range, inner.is_valid()), inner, side)
        sides.append(pc.if_else(outer.is_valid(), outermost(side, time), outer))
    return Times(time, *sides)


def are_ranges(dates: Dates) -> np.ndarray:
    """Those that are bounded on both sides."""
    return (dates.slots[0] > 0) & (dates.slots[1] < dates.last_slot)


def earliest_at_nodes(topology: Topology, times: pa.Array, null: int) -> pa.Array:
    """The earliest time of each node's edges. Null comes first if `null` is -1, else last."""
    distinct = pc.unique(times).drop_null().sort()
    places = pc.index_in(times, distinct).fill_null(-1 if null < 0 else len(distinct))
    return take(distinct, topology.least_at_nodes(places.to_numpy()))


def rising_with(times: pa.Array, slots: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """The same positions, swapped where a limit has moved a time past others in its slot."""
    values = counts(times)
    samples = np.zeros(slots.max() + 2, values.dtype)
    samples[slots] = values
    # Most slots have one time for all their edges, and need no sorting.
    mixed = np.flatnonzero(np.isin(slots, slots[values != samples[slots]]))
    values, slots, own = values[mixed], slots[mixed], positions[mixed]
    swapped = positions.copy()
    swapped[mixed[np.lexsort((own, values, slots))]] = own[np.lexsort((own, slots))]
    return swapped


def in_order_of(times: pa.Array, placement: Placement) -> Placement:
    guesses = rising_with(times, placement.slots[0], placement.positions[0])
    return placement._replace(positions=around(guesses, placement.positions[1:]))
