"""Find the dates that lie far outside the period of the others, as typos and codes do.

The graph network sees dates only by rank, so to it the year 9999 is just the latest.
"""

import numpy as np
import pyarrow as pa

from netchron.core.network import Dates

FEWEST_TIMES = 5
"""Fewer distinct times make no period to be outside of."""
RARE_SHARE = 0.03
"""The period leaves out this share of the dates at either end."""
GAP = 0.5
"""In the unit of `far_distances`, which is about half a period."""
CODE_DISTANCE = 5
"""One time that lies this many periods away is a code, however many edges have it."""


def stray_distances(known: Dates) -> np.ndarray:
    """`far_distances`, for the dates that a gap cuts off from the period.

    Dates that lead up to the period without a gap may be its thin but true beginning.
    """
    distances = far_distances(known)
    for side in (-1, 1):
        far = np.unique(side * distances[side * distances > 0])
        [gaps] = np.nonzero(np.diff(far, prepend=1) > GAP)
        linked = far[: gaps[0]] if len(gaps) else far
        distances[np.isin(side * distances, linked)] = 0
    return distances


def far_distances(known: Dates) -> np.ndarray:
    """How far each edge's date lies outside the period, where 1 is just far enough to count.

    It is negative for a date that is too early, and 0 for one that is not far out, or for none.
    """
    distances, steps = np.zeros(len(known.steps)), known.steps[known.dated]
    used = np.flatnonzero(np.bincount(steps))
    if len(used) <= FEWEST_TIMES or pa.types.is_string(known.times.type):
        return distances
    axis = known.times.to_numpy(zero_copy_only=False)
    if axis.dtype.kind != "f":  # counted from the middle, or long integers would round to one
        axis = (axis - axis[used[len(used) // 2]]).astype(np.int64)
    times = axis.astype(float)[steps]
    codes = _outside(times, times[(used[0] < steps) & (steps < used[-1])], CODE_DISTANCE)
    is_code = (codes != 0) & np.isin(steps, used[[0, -1]])
    # The ends of a small sample say less about where the period ends.
    distances[known.dated] = _outside(times, times[~is_code], 0.5 + 30 / len(times))
    return distances


def _outside(times: np.ndarray, sample: np.ndarray, periods: float) -> np.ndarray:
    sample, rare = np.sort(sample), max(1, int(RARE_SHARE * len(sample)))
    start, stop = sample[rare], sample[-1 - rare]
    if len(np.unique(sample[rare:-rare])) < FEWEST_TIMES - 2:
        start, stop = sample[0], sample[-1]
    distances = (times - times.clip(start, stop)) / (periods * (stop - start))
    return np.where(abs(distances) >= 1, distances, 0)
