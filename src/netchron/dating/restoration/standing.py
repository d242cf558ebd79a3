"""The probability that each edge stood at a time: it had formed, and had not yet ended."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.ages import users_times
from netchron.core.errors import InputError
from netchron.core.network import Network
from netchron.core.timeline import TAIL
from netchron.dating.restoration.clock import Clock, Limits, counts
from netchron.dating.restoration.listing import Listing
from netchron.dating.restoration.restoration import Restoration
from netchron.io.cells.table import Table
from netchron.io.cells.times import join_times, kind_of, parse_times
from netchron.io.cells.units import refuse_mixed_units

LEVELS = (0, TAIL, 0.5, 1 - TAIL, 1)
DIGITS = 4


def standing_at(restoration: Restoration, time: Any) -> Listing:
    """Every edge, in the order of the table."""
    network, moment = _on_one_scale(restoration, time)
    clock = Clock(network, restoration.stray_times, moment)
    [now] = counts(moment.cast(clock.type, safe=False))
    probability = _formed(restoration, clock, now)
    if clock.endings:
        probability *= _not_ended(clock, clock.endings, now)
    values = {"probability": probability[restoration.order].round(DIGITS)}
    return restoration.edges._replace(values=values)


def _on_one_scale(restoration: Restoration, time: Any) -> tuple[Network, pa.Array]:
    """Named stages become their numbers."""
    network, dates = restoration.network, restoration.network.dates
    if not restoration.has_times:
        raise InputError(
            f"{network.label}: no edge has a date or a bound, so the history has no times; "
            "use the `position` of its edges, or give the times of several nodes"
        )
    if kind_of(dates.times) == "stages":
        stages = dates.times.to_pylist()
        if network.endings:
            raise InputError("the ends of edges need times that are numbers; number the stages")
        if str(time) not in stages:
            raise InputError(f"nothing has the stage {time!r}; use {', '.join(stages[:12])}")
        numbered = replace(dates, times=pa.array(np.arange(len(stages))))
        return replace(network, dates=numbered), pa.array([stages.index(str(time))])
    column = pd.Series([time], [None])
    table = Table(column.to_frame(), f"the time {time!r}", "object")
    moment = parse_times(table, column, None).times
    if not len(moment) or kind_of(moment) != kind_of(dates.times):
        raise table.error(
            f"the times of the edges are {kind_of(dates.times)}; write one like "
            f"{users_times(network, dates.times)[0]}"
        )
    if kind_of(moment) == "numbers":
        both = join_times(moment, dates.times)[1].to_pandas()
        refuse_mixed_units(table, both.set_axis([None] * len(both)))
    return network, users_times(network, moment)


def position_knots(restoration: Restoration, clock: Clock | None) -> np.ndarray:
    """A row for each of the `LEVELS`: the position by which an edge has formed that probably.

    Its distribution runs evenly between its limits, its interval and its best guess.
    """
    timeline = restoration.timeline
    first, last = timeline.bands()
    if clock:
        low, high = clock.limits()
        first, last = (clock.formed_by(counts(side), timeline.starts) for side in (low, high))
        if not clock.network.between_snapshots:  # an edge may be among those of its lowest time
            slots = clock.slots_of(counts(low))
            first = np.where(slots % 2, timeline.starts[slots], first)
        first, last = np.where(low.is_valid(), first, 0), np.where(high.is_valid(), last, 1)
    guess, lower, upper = restoration.placement.positions.clip(first, last)
    return np.stack([first, lower, guess, upper, last])


def _formed(restoration: Restoration, clock: Clock, now: float) -> np.ndarray:
    knots, (low, high) = position_knots(restoration, clock), clock.limits()
    has_low, has_high = np.array(low.is_valid()), np.array(high.is_valid())
    [share] = clock.formed_by(np.array([now]), restoration.timeline.starts)
    widths, passed = np.diff(knots, axis=0), (share >= knots[1:]) & (share > knots[0])
    parts = np.divide(share - knots[:-1], widths, passed.astype(float), where=widths > 0)
    formed = np.diff(LEVELS) @ parts.clip(0, 1)
    formed[has_low & (now < counts(low))] = 0
    formed[has_high & (now >= counts(high))] = 1
    return formed


def _not_ended(clock: Clock, endings: Limits, now: float) -> np.ndarray:
    """An edge stands through its end, which lies anywhere in its range.

    An open range reaches as far as the times that are known.
    """
    known = counts(pa.concat_arrays([clock.trusted_times, *endings]).drop_null())
    low = np.where(endings.low.is_valid(), counts(endings.low), known.min())
    high = np.where(endings.high.is_valid(), counts(endings.high), known.max())
    left = np.divide(high - now, high - low, (now <= high).astype(float), where=high > low)
    return np.where(pc.coalesce(*endings).is_valid(), left.clip(0, 1), 1)
