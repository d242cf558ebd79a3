"""Distributions of positions. Each is a row of *knots*: its quantiles at the `LEVELS`."""

import numpy as np

from netchron.core.timeline import TAIL

LEVELS = np.concatenate([[0], (np.arange(25) + 0.5) / 25, [1]])
SUMMARY = [abs(LEVELS - level).argmin() for level in (0.5, TAIL, 1 - TAIL)]
"""The knots that are the best guess and the ends of its interval."""


def follow(points: np.ndarray, steps: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Each row's value at its own `points`, where all rows have their values at the same `steps`.

    >>> follow(np.array([[0.25], [1]]), np.array([0, 0.5, 1]), np.array([[0, 2, 3], [0, 1, 5]]))
    array([[1.],
           [5.]])
    """
    places = np.interp(points, steps, np.arange(len(steps)))
    places = np.broadcast_to(places, (len(rows), places.shape[-1]))
    left = places.astype(int).clip(max=len(steps) - 2)
    low, high = (np.take_along_axis(rows, left + side, axis=1) for side in (0, 1))
    return low + (places - left) * (high - low)


def invert(values: np.ndarray, steps: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The reverse, for rows that rise.

    >>> invert(np.array([[1], [5]]), np.array([0, 0.5, 1]), np.array([[0, 2, 3], [0, 1, 5]]))
    array([[0.25],
           [1.  ]])
    """
    left = np.asarray(sum(column[:, None] < values for column in rows.T[1:-1]))
    low, high = (np.take_along_axis(rows, left + side, axis=1) for side in (0, 1))
    return steps[left] + np.diff(steps)[left] * ((values - low) / (high - low + 1e-12)).clip(0, 1)


def within(knots: np.ndarray, bands: np.ndarray) -> np.ndarray:
    """The distributions, given that each position lies in its band."""
    low, high = invert(bands.T, LEVELS, knots).T[..., None]
    return follow(low + LEVELS * (high - low), LEVELS, knots).clip(*bands[..., None])


def from_summary(places: np.ndarray) -> np.ndarray:
    """The distributions that run evenly between 0, an interval, its best guess, and 1."""
    guess, low, high = places
    rows = np.sort(np.column_stack([0 * guess, low, guess, high, 0 * guess + 1]), axis=1)
    return follow(LEVELS, np.array([0, TAIL, 0.5, 1 - TAIL, 1]), rows)
