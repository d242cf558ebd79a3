"""Join a ranker's estimate with what is known, so that none of that is contradicted.

There are two answers. `deal_edges` gives one whole history, with the right number of edges in
each period. `place_edges` gives each edge its own best guess, which stays near the middle where
little is known, and so is no history to count edges along.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from netchron.core.network import Dates, Topology, named_times
from netchron.core.ranks import dense_ranks, quantiles
from netchron.core.timeline import TAIL, Timeline, slots_at
from netchron.dating.models.ranker import Estimate
from netchron.dating.restoration.slots import (
    TIE_BREAK,
    Allowed,
    Stops,
    in_order,
    unbiased_slots,
)

UNKNOWN = -1


class Placement(NamedTuple):
    """Edges or nodes in time. Each array has three rows: the estimate, and its interval's ends."""

    positions: np.ndarray
    slots: np.ndarray
    """`UNKNOWN` where nothing dates it."""


class Dealt(NamedTuple):
    """One whole history. The positions are evenly spread."""

    positions: np.ndarray
    slots: np.ndarray


def has_times(dates: Dates, estimate: Estimate) -> bool:
    """Whether the history has any, from the dates and bounds of its edges or of its nodes."""
    return bool(dates.placed.any()) or estimate.timeline is not None


def has_period(timeline: Timeline, estimate: Estimate) -> bool:
    """Whether those are several, so that a position tells a time."""
    return timeline.dates.has_order or estimate.timeline is not None


def timeline_of(dates: Dates, estimate: Estimate) -> Timeline:
    """The ranker's own timeline, or else that of the dates."""
    strays = outside_edges(Timeline(dates, estimate.timeline))
    return Timeline(dates.without_loose_bounds(strays), estimate.timeline)


def outside_edges(timeline: Timeline) -> np.ndarray:
    """Those whose doubted date lies outside the period, where the timeline has no room."""
    return timeline.dates.dated & (timeline.shares[timeline.dates.slots[0]] == 0)


def stray_times(topology: Topology, dates: Dates, estimate: Estimate) -> np.ndarray:
    """For each of the times, whether only dates of edges or nodes outside the period name it."""
    nodes = dates.of_nodes(topology)
    is_stray = np.zeros(len(dates.times) + 1, dtype=bool)  # the extra place takes what names none
    inside = []
    for known, own in ((dates, estimate), (nodes, estimate.nodes)):
        is_outside = outside_edges(timeline_of(known, own)) if own else np.zeros_like(known.dated)
        is_stray[known.steps[is_outside]] = True
        inside.append((known, ~is_outside))
    for known, rows in inside if is_stray.any() else ():
        is_stray[named_times(known.slots[:, rows])] = False
    return is_stray[:-1]


def deal_edges(
    topology: Topology, dates: Dates, estimate: Estimate, ceilings: np.ndarray | None = None
) -> Dealt:
    """A doubted date outside the period of the others is dealt as if the edge had none.

    `ceilings` are the last slots that the edges' ends allow. If the nodes have an estimate of
    their own they are dealt first, and no edge precedes its ends.
    """
    timeline, scores = timeline_of(dates, estimate), estimate.scores
    if not has_times(dates, estimate):
        return Dealt(quantiles(scores), np.full(len(scores), UNKNOWN))
    kept = _without_outside(dates, estimate)
    if estimate.doubts is not None:
        scores = np.where(outside_edges(timeline), estimate.doubts[1], scores)
    allowed = allowed_slots(topology, kept, ceilings)
    if estimate.nodes:
        born = deal_nodes(topology, dates, estimate, estimate.nodes, ceilings)
        allowed = allowed._replace(first=_at_later_end(topology, born.slots).clip(*allowed))
    stops = _stops(topology, dates, estimate, timeline)
    return _deal(kept, scores, timeline, allowed, stops, waits=estimate.nodes is not None)


def place_edges(
    topology: Topology,
    dates: Dates,
    estimate: Estimate,
    dealt: Dealt | None = None,
    ceilings: np.ndarray | None = None,
) -> Placement:
    """`dealt` is the result of `deal_edges`, if that is at hand."""
    timeline, allowed = timeline_of(dates, estimate), allowed_slots(topology, dates, ceilings)
    dealt = dealt or deal_edges(topology, dates, estimate, ceilings)
    earliest = allowed.first
    if estimate.nodes:  # the best guess of an edge does not precede those of its ends
        born = place_births(topology, dates, estimate, estimate.nodes, ceilings)
        earliest = _at_later_end(topology, born.slots[0]).clip(*allowed)
        positions = among_edges(born, estimate.nodes, timeline)[0]
        floors = _at_later_end(topology, positions) * (1 - TIE_BREAK) + TIE_BREAK * estimate.scores
        estimate = estimate._replace(scores=np.maximum(estimate.scores, floors))
    stops = _stops(topology, dates, estimate, timeline)
    return _place(dates, estimate, dealt, allowed, earliest, stops)


def deal_nodes(
    topology: Topology, dates: Dates, edges: Estimate, nodes: Estimate, ceilings: np.ndarray | None
) -> Dealt:
    """The nodes of one whole history by their own estimate, in shares of the nodes."""
    known = dates.of_nodes(topology)
    timeline, scores = timeline_of(known, nodes), nodes.scores.copy()
    # Best guesses crowd the middle, and within a time they must mix with the given nodes.
    scores[~timeline.dates.placed] = quantiles(scores[~timeline.dates.placed])
    allowed = _allowed_births(topology, dates, edges, ceilings)
    return _deal(known, scores, timeline, allowed, _stops(topology, dates, edges, timeline))


def place_births(
    topology: Topology, dates: Dates, edges: Estimate, nodes: Estimate, ceilings: np.ndarray | None
) -> Placement:
    """The same for the best guess of each node."""
    known, allowed = dates.of_nodes(topology), _allowed_births(topology, dates, edges, ceilings)
    dealt = deal_nodes(topology, dates, edges, nodes, ceilings)
    stops = _stops(topology, dates, edges, timeline_of(known, nodes))
    return _place(known, nodes, dealt, allowed, allowed.first, stops)


def among_edges(born: Placement | Dealt, nodes: Estimate, timeline: Timeline) -> np.ndarray:
    """Shares of the nodes as shares of the edges, each within its slot of their `timeline`."""
    own = Timeline(timeline.dates, nodes.timeline)
    positions = np.interp(born.positions, own.starts, timeline.starts)
    positions = positions.clip(timeline.starts[born.slots], timeline.starts[born.slots + 1])
    return (1 - TIE_BREAK) * positions + TIE_BREAK * born.positions


def judged_scores(topology: Topology, dates: Dates, estimate: Estimate) -> np.ndarray:
    """What to score. A ranker that places edges among the dates is judged on the restored order.

    Any other is judged on its own scores: the dates written over them would lift even a guess.
    """
    if estimate.intervals is None:
        return estimate.scores
    return place_edges(topology, dates, estimate).positions[0]


def _deal(
    dates: Dates,
    scores: np.ndarray,
    timeline: Timeline,
    allowed: Allowed,
    stops: Stops,
    waits: bool = False,
) -> Dealt:
    """If one `waits` for its first slot, the next ones take its place, so no slot is overfilled."""
    slots, undated = allowed.first.copy(), ~dates.dated
    taken = np.bincount(slots[dates.dated], minlength=len(timeline.shares))
    room = (timeline.shares * len(scores) - taken).clip(0)
    if undated.any():
        shares = quantiles(scores[undated])
        if waits:
            from netchron.dating.restoration.waiting import first_free  # loads numba

            starts = np.append(0, np.cumsum(room))[slots[undated]] / room.sum()
            turns = first_free(np.ceil(starts * len(shares)).astype(np.int64), np.argsort(shares))
            shares = (turns + 0.5) / len(shares)
        slots[undated] = slots_at(room, shares)
    slots = stops.nearest(slots, allowed)
    return Dealt(quantiles(slots * len(scores) + dense_ranks(scores)), slots)


def _place(
    dates: Dates,
    estimate: Estimate,
    dealt: Dealt,
    allowed: Allowed,
    earliest: np.ndarray,
    stops: Stops,
) -> Placement:
    """No best guess lies before its `earliest` slot, though its interval may."""
    timeline, (first, last), (positions, slots) = timeline_of(dates, estimate), allowed, dealt
    placed, intervals = timeline.dates.placed, estimate.intervals
    is_timed = has_period(timeline, estimate)
    if intervals is None:
        intervals = timeline.guessed_intervals()
    elif is_timed:
        guesses = np.where(dates.dated, positions, estimate.scores)
        if not dates.dated.all() or (slots != first).any():
            slots = stops.nearest(unbiased_slots(guesses, timeline), Allowed(earliest, last))
            positions = in_order(guesses, slots, timeline)
    if is_timed:
        intervals = intervals.clip(timeline.starts[first], timeline.starts[last + 1])

    # A date gives a position, and a position a time, only as well as the timeline is known.
    widened = widen(intervals, placed, estimate.timeline_error, is_pinned=~placed)
    slot_intervals = slots_at(timeline.shares, widened).clip(first, last)
    if not has_times(dates, estimate):
        slot_rows = np.stack([slots, np.where(first > 0, first, UNKNOWN), slots])
    else:
        slot_rows = around(slots, slot_intervals)
        if not is_timed:  # one time says nothing of how far the others reach
            slot_rows[1:] = np.where(placed, slot_rows[1:], np.stack([first, last]))
    return Placement(around(positions, np.where(placed, widened, intervals)), slot_rows)


def _without_outside(dates: Dates, estimate: Estimate) -> Dates:
    if estimate.doubts is None:
        return dates
    return dates.without(outside_edges(timeline_of(dates, estimate)))


def allowed_slots(topology: Topology, dates: Dates, ceilings: np.ndarray | None) -> Allowed:
    first, last = np.maximum(dates.slots[0], dates.floors(topology)), dates.slots[1]
    return Allowed(first, last if ceilings is None else ceilings.clip(first, last))


def _allowed_births(
    topology: Topology, dates: Dates, estimate: Estimate, ceilings: np.ndarray | None
) -> Allowed:
    """No node follows its first edge. Nor does one precede it, unless some given node does."""
    edges = allowed_slots(topology, _without_outside(dates, estimate), ceilings)
    (first, last), linked = dates.of_nodes(topology).slots, map(topology.least_at_nodes, edges)
    first_link, last_link = linked
    return Allowed(first if (last < first_link).any() else first_link, np.minimum(last, last_link))


def _at_later_end(topology: Topology, values: np.ndarray) -> np.ndarray:
    return np.maximum(values[topology.sources], values[topology.targets])


def _stops(topology: Topology, dates: Dates, estimate: Estimate, timeline: Timeline) -> Stops:
    """For the edges' `timeline` or for the nodes'."""
    sources = [timeline.dates, *([dates.of_nodes(topology)] if estimate.nodes else [])]
    given = [Timeline(each).shares for each in sources if each.placed.any()]
    given = given or [timeline.shares * (np.arange(len(timeline.shares)) % 2)]  # the groups' times
    timed = 2 * np.flatnonzero(~stray_times(topology, dates, estimate)) + 1
    return Stops(timeline, np.max(given, axis=0), timed)


def widen(
    intervals: np.ndarray, placed: np.ndarray, timeline_error: float, is_pinned: np.ndarray | bool
) -> np.ndarray:
    """By the error of a fair sample of the edges, and by that of an unfair one."""
    if not placed.any() and not timeline_error:
        return intervals
    middle = intervals.mean(axis=0)
    # An edge that the dates nearby pin down keeps its time, wherever that lies in the history.
    exposure = np.where(is_pinned, (2 * np.ptp(intervals, axis=0)).clip(0, 1), 1)
    variance = (1 - placed.mean()) / placed.sum() if placed.any() else 0
    variance = variance + (2 * exposure * timeline_error) ** 2
    variance *= middle * (1 - middle)
    error = NormalDist().inv_cdf(1 - TAIL) * np.sqrt(variance.clip(0))
    reach = np.hypot(intervals[1] - middle, error)
    return np.stack([middle - reach, middle + reach]).clip(0, 1)


def around(values: np.ndarray, intervals: np.ndarray) -> np.ndarray:
    """The values above their intervals, which are stretched to hold them."""
    return np.stack([values, np.minimum(intervals[0], values), np.maximum(intervals[1], values)])
