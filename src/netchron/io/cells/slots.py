"""Combine dates and bounds, as the slots that `Dates` counts in."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.network import UNDATED, Dates, named_times


def dates_in(slots: np.ndarray, times: pa.Array) -> Dates:
    """The dates with these first and last slots. Bounds that meet at one time are a date."""
    is_exact = (slots[0] == slots[1]) & (slots[0] % 2 == 1)
    return Dates(np.where(is_exact, slots[0] // 2, UNDATED), times, slots)


def standing(dates: Dates) -> int:
    """The slot in which an edge ends that still stands: one past the last."""
    return dates.last_slot + 1


def latest_slots(slots: np.ndarray, owners: np.ndarray, count: int) -> np.ndarray:
    """For each of `count` owners, the slots in which the latest of its `slots` may lie."""
    latest = np.zeros((2, count), dtype=np.int64)
    for side, given in zip(latest, slots, strict=True):
        np.maximum.at(side, owners, given)
    return latest


def limits(slots: np.ndarray, times: pa.Array, whole: bool = False) -> tuple[pa.Array, pa.Array]:
    """The earliest and the latest time in these slots, or null where they are open.

    Among days, `<2016-01-01` ends on the day before. With `whole`, any time counts in whole units.
    """
    sides = []
    for side, places, inwards in zip(slots, named_times(slots), (1, -1), strict=True):
        named = times.take(pa.array(places, mask=(places < 0) | (places >= len(times))))
        if whole or pa.types.is_date32(times.type):
            units = pa.int32() if pa.types.is_date32(times.type) else pa.int64()
            steps = pa.array(inwards * (side % 2 == 0), units)
            named = pc.add(named.cast(units), steps).cast(times.type)
        sides.append(named)
    return sides[0], sides[1]


def earliest_slots(
    dates: Dates, rows: np.ndarray, owners: np.ndarray, count: int, are_events: bool = False
) -> np.ndarray:
    """For each of `count` owners, the slots in which the earliest of its `rows` may lie.

    An empty row adds nothing, and neither does a bound that holds the date. But if the rows
    `are_events` of their own, each of those may have been the earliest.
    """
    placed = dates.placed[rows] | are_events
    rows, owners = rows[placed], owners[placed]
    slots = np.full((2, count), dates.last_slot)
    for earliest, given in zip(slots, dates.slots, strict=True):
        np.minimum.at(earliest, owners, given[rows])
    slots[0, np.bincount(owners, minlength=count) == 0] = 0
    is_date = dates.dated[rows] & (dates.slots[1, rows] == slots[1, owners]) & (not are_events)
    slots[0, owners[is_date]] = slots[1, owners[is_date]]
    return slots
