"""Pairwise accuracy and the prediction error, computed exactly in O(E log E)."""

import math

import numba
import numpy as np

from netchron.core.ranks import bands, dense_ranks
from netchron.core.timeline import MISS_PENALTY


def pairwise_accuracy(
    times: np.ndarray, scores: np.ndarray, excluded: np.ndarray | None = None
) -> float:
    """The share of pairs with different `times` that `scores` puts in order. A tie counts half.

    Pairs with both edges in the mask `excluded` are left out. With no pair to score, it is NaN.

    >>> pairwise_accuracy(np.array([1, 2, 2, 3]), np.array([0.1, 0.5, 0.9, 0.9]))
    0.9
    """
    lead, pairs = _concordance(times, scores)
    if excluded is not None:
        excluded_lead, excluded_pairs = _concordance(times[excluded], scores[excluded])
        lead, pairs = lead - excluded_lead, pairs - excluded_pairs
    return (pairs + lead) / (2 * pairs) if pairs else math.nan


def prediction_error(times: np.ndarray, ranks: np.ndarray) -> float:
    """The ε of Zhang et al. 2025, for `ranks` from 1 to E.

    It is the root mean square distance from an edge's predicted position to the middle of its
    true snapshot. An edge that lands anywhere within its snapshot counts as 0.
    """
    low, high = bands(times)
    predicted = (ranks - 0.5) / len(ranks)
    misses = np.where((low < predicted) & (predicted < high), 0, predicted - (low + high) / 2)
    return float(np.sqrt(np.mean(misses**2)))


def accuracy_within(times: np.ndarray, scores: np.ndarray, groups: np.ndarray) -> float:
    """`pairwise_accuracy` over the pairs whose edges are in one group.

    >>> accuracy_within(np.array([1, 2, 3, 4]), np.array([8, 9, 1, 0]), np.array([0, 0, 1, 1]))
    0.5
    """
    # With the groups set apart in both orders, every pair across groups is right, and can go.
    groups, times, scores = (dense_ranks(values) for values in (groups, times, scores))
    lead, pairs = _concordance(groups * len(times) + times, groups * len(times) + scores)
    across = untied_pairs(groups)
    return (pairs + lead - 2 * across) / (2 * (pairs - across)) if pairs > across else math.nan


def interval_quality(truth: np.ndarray, intervals: np.ndarray) -> tuple[float, float]:
    """The coverage and the mean Winkler score of `intervals`, for a truth uniform within its band.

    >>> np.round(interval_quality(np.array([[0.0], [1.0]]), np.array([[0.1], [0.9]])), 6)
    array([0.8, 0.9])
    """
    (start, stop), (low, high) = truth, intervals
    covered = high.clip(start, stop) - low.clip(start, stop)
    # Each miss is a distance integrated over the part of the band beyond that end.
    misses = (low - start).clip(0) ** 2 - (low - stop).clip(0) ** 2
    misses += (stop - high).clip(0) ** 2 - (start - high).clip(0) ** 2
    scores = high - low + MISS_PENALTY * misses / (2 * (stop - start))
    return float(np.mean(covered / (stop - start))), float(scores.mean())


def _concordance(times: np.ndarray, scores: np.ndarray) -> tuple[int, int]:
    """Right minus wrong pairs, and the count of pairs with different times.

    SciPy's Kendall's tau would give it too, but takes longer to load than a small restoration.
    """
    order = np.argsort(times)
    return _lead(dense_ranks(times)[order], dense_ranks(scores)[order]), untied_pairs(times)


@numba.njit(cache=True)
def _lead(times: np.ndarray, scores: np.ndarray) -> int:
    """Go through the edges by time, counting the scores of the older ones in a Fenwick tree."""
    tree = np.zeros(len(scores) + 1, dtype=np.int64)
    lead = older = 0
    for edge in range(len(times)):
        while times[older] < times[edge]:
            place = scores[older] + 1
            while place < len(tree):
                tree[place] += 1
                place += place & -place
            older += 1
        # Those below, less those above, is those below and those not above, less all.
        for place in (scores[edge], scores[edge] + 1):
            while place:
                lead += tree[place]
                place -= place & -place
        lead -= older
    return lead


def untied_pairs(values: np.ndarray) -> int:
    sizes = np.unique(values, return_counts=True)[1]
    return (len(values) ** 2 - int(sizes @ sizes)) // 2
