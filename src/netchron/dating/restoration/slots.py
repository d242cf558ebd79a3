"""Choose a slot of the timeline for each edge or node, among those that it is allowed."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from netchron.core.ranks import dense_ranks, quantiles
from netchron.core.timeline import Timeline, slots_at

THIN_GAP = 0.05
TIE_BREAK = 1e-4
"""Best guesses that a bound pushes together stay in order, within this share of the history."""


class Allowed(NamedTuple):
    """For each edge or node, the slots in which it may lie."""

    first: np.ndarray
    last: np.ndarray


class Stops(NamedTuple):
    """The slots in which a best guess may stay. A gap has no time of its own."""

    timeline: Timeline
    given: np.ndarray
    """The share of the given dates and bounds in each slot."""
    timed: np.ndarray
    """The slots of the times that are no strays."""

    def nearest(self, slots: np.ndarray, allowed: Allowed) -> np.ndarray:
        """Leave a gap for the nearest time, where that is allowed.

        One stays where bounds say that many lie in the gap, or where it has bounds itself and
        gets a time between two others. Nothing lies between two named stages.
        """
        (timeline, given, timed), (first, last) = self, allowed
        every = np.arange(len(given))
        is_open = (every < timed[0]) | (every > timed[-1])
        filled = np.flatnonzero((given > THIN_GAP * is_open) & (timeline.shares > 0))
        slots = slots.clip(filled[0], filled[-1]).clip(first, last)
        may_stay = (given[slots] >= THIN_GAP) | timeline.dates.placed
        may_stay &= not pa.types.is_string(timeline.dates.times.type)
        in_gap = (slots % 2 == 0) & ~is_open[slots] & ~may_stay
        nearest = np.where(slots > first, slots - 1, np.minimum(slots + 1, last))
        return np.where(in_gap, nearest, slots)


def unbiased_slots(guesses: np.ndarray, timeline: Timeline) -> np.ndarray:
    """The slots that hold the guesses, with those of the undated edges right on average.

    Where one time holds most edges, nearly every guess falls in it, and all would err one way.
    """
    undated, middles = ~timeline.dates.placed, timeline.starts[:-1] + timeline.shares / 2
    if not undated.any():
        return slots_at(timeline.shares, guesses)
    sample, shift = np.quantile(guesses[undated], np.linspace(0.001, 0.999, 500)), 0.0
    for step in 0.25 * 0.5 ** np.arange(12):
        is_early = middles[slots_at(timeline.shares, sample + shift)].mean() < sample.mean()
        shift += step if is_early else -step
    return slots_at(timeline.shares, guesses + shift * undated)


def in_order(guesses: np.ndarray, slots: np.ndarray, timeline: Timeline) -> np.ndarray:
    """The guesses, moved as little as it takes for them to rise with the slots."""
    # What lies before or after every date has the slot of the nearest one.
    starts, stops = timeline.starts[slots], timeline.starts[slots + 1]
    starts[slots == slots.min()], stops[slots == slots.max()] = 0, 1
    ranks = quantiles(slots * len(slots) + dense_ranks(guesses))
    return (1 - TIE_BREAK) * guesses.clip(starts, stops) + TIE_BREAK * ranks
