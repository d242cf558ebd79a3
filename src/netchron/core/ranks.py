"""Places in an order that has ties."""

import numpy as np

from netchron.core.seeds import random_stream

ROUNDING_ERROR = 1e-6


def bands(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each value, the share of values below it and the share not above it.

    >>> bands(np.array([5, 1, 5, 9]))
    (array([0.25, 0.  , 0.25, 0.75]), array([0.75, 0.25, 0.75, 1.  ]))
    """
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    ends = np.cumsum(sizes)
    return (ends - sizes)[group] / len(values), ends[group] / len(values)


def dense_ranks(values: np.ndarray) -> np.ndarray:
    """Each value's place, from 0, among the distinct values."""
    return np.unique(values, return_inverse=True)[1]


def quantiles(values: np.ndarray) -> np.ndarray:
    """The middle of each value's band, between 0 and 1."""
    low, high = bands(values)
    return (low + high) / 2


def quantiles_within(groups: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each score's quantile within its group."""
    start, stop = bands(groups)
    ranks = quantiles(dense_ranks(groups) * len(scores) + dense_ranks(scores))
    return (ranks - start) / (stop - start)


def rank(scores: np.ndarray, seed: int) -> np.ndarray:
    """Ranks from 1, lowest score first. A seeded shuffle breaks ties, never the input order."""
    shuffle = random_stream(seed, "ties").permutation(len(scores))
    ranks = np.empty(len(scores), dtype=np.int64)
    ranks[shuffle[np.argsort(scores[shuffle], kind="stable")]] = np.arange(1, len(scores) + 1)
    return ranks


def merge_near_ties(scores: np.ndarray) -> np.ndarray:
    """Give symmetric edges or nodes one score again, where rounding has told them apart."""
    distinct, group = np.unique(scores, return_inverse=True)
    starts = np.flatnonzero(np.diff(distinct, prepend=-np.inf) > ROUNDING_ERROR)
    sizes = np.diff(starts, append=len(distinct))
    first, last = (np.repeat(distinct[places], sizes) for places in (starts, starts + sizes - 1))
    # A long chain of close scores is a dense order, and no tie.
    return np.where(last - first < 10 * ROUNDING_ERROR, first, distinct)[group]
