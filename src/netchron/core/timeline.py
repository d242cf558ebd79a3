"""Convert between the user's times and positions, the share of edges that formed before."""

import numpy as np

from netchron.core.network import Dates
from netchron.core.parallel import by_rows

COVERAGE = 0.8
"""The share of true positions that the intervals are to hold."""
TAIL = (1 - COVERAGE) / 2
GUESS = np.array([[TAIL], [1 - TAIL]])
MISS_PENALTY = 1 / TAIL
"""An interval's score is its width, and this times the distance by which it misses."""
ROUNDS = 200


class Timeline:
    """How the edges are spread over time.

    Without `shares`, it is the timeline of the edges that have a date or a bound. That is the
    whole network's only if those are a fair sample.
    """

    def __init__(self, dates: Dates, shares: np.ndarray | None = None) -> None:
        self.dates = dates
        self.shares = _slot_shares(dates) if shares is None else shares
        """The share of all edges in each slot."""
        ends = np.cumsum(self.shares)
        self.starts = np.append(0, ends / ends[-1])
        """The position at which each slot starts, and then exactly 1, whatever the rounding."""

    def bands(self) -> np.ndarray:
        """Two rows: the lowest and the highest position that each edge's date or bounds allow."""
        if not self.dates.last_slot:  # as for the slots
            return np.broadcast_to([[0.0], [1.0]], self.dates.slots.shape)
        return self.starts[self.dates.slots + np.array([[0], [1]])]

    def guessed_intervals(self) -> np.ndarray:
        """The intervals that need no model: the middle of each edge's band."""
        low, high = self.bands()
        return low + GUESS * (high - low)


def slots_at(shares: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """The slot that holds each position, where the slots have these `shares`, in any unit."""
    filled = np.flatnonzero(shares > 0)
    ends = np.cumsum(shares[filled]) / shares.sum()
    flat = np.ravel(positions)
    found = by_rows(
        lambda rows: ends[:-1].searchsorted(flat[rows], "right"), len(flat), block=2**16
    )
    return filled[found].reshape(np.shape(positions))


def _slot_shares(dates: Dates) -> np.ndarray:
    """Each bound is shared out over its slots as the other edges are (Turnbull 1976)."""
    count = dates.last_slot + 1
    exact = np.bincount(dates.slots[0, dates.dated], minlength=count)
    first, last = dates.slots[:, dates.placed & ~dates.dated]
    if not len(first):
        return exact / exact.sum() if exact.any() else np.full(count, 1 / count)
    ranges, sizes = np.unique(first * count + last, return_counts=True)
    first, last = np.divmod(ranges, count)
    # Slots under the same bounds grow alike, so the rounds go over such runs, and not all times.
    cuts, places = np.unique(np.concatenate([first, last + 1, [0, count]]), return_inverse=True)
    start, stop = places[:-2].reshape(2, -1)

    def over_ranges(values: np.ndarray) -> np.ndarray:
        changes = np.bincount(start, values, len(cuts)) - np.bincount(stop, values, len(cuts))
        return np.cumsum(changes)[:-1].clip(0)

    # The gaps within bounds share one made-up edge, or a single date would draw in all the bounds.
    gaps = np.repeat(over_ranges(sizes) > 0, np.diff(cuts)) & (np.arange(count) % 2 == 0)
    certain = exact + gaps / max(gaps.sum(), 1)
    totals, factors = np.add.reduceat(certain, cuts[:-1]), np.ones(len(cuts) - 1)
    for _ in range(ROUNDS):
        before = np.append(0, np.cumsum(totals * factors))
        factors = 1 + factors * over_ranges(sizes / (before[stop] - before[start]))
    shares = certain * np.repeat(factors, np.diff(cuts))
    return shares / shares.sum()
