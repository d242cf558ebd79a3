"""Equation 2 and Algorithms 1 to 3 of Wang et al.: how far edges land from their true places.

The equation takes every mistake to be independent. A real model's are not, so it is no measure of
how sure a restoration is.
"""

import math

import numba
import numpy as np

from netchron.core.ranks import rank

PAIR_BUDGET = 100_000_000
MIN_REPEATS, MAX_REPEATS = 3, 100


def theoretical_error(edges: int, accuracy: np.ndarray) -> np.ndarray:
    """Equation 2.

    >>> float(theoretical_error(100, np.array(0.9)).round(4))
    0.0375
    """
    return np.sqrt(accuracy * (1 - accuracy)) / (2 * accuracy - 1) / np.sqrt(edges)


def overall_error(misses: np.ndarray) -> np.ndarray:
    """Equation 1, for each row of misses."""
    return np.sqrt(np.mean(misses**2, axis=-1))


def simulated_misses(edges: int, accuracy: float, random: np.random.Generator) -> np.ndarray:
    """Algorithm 1: a row of D / E for each repeat. A large network needs few, and gets few."""
    pairs = math.comb(edges, 2)
    repeats = np.clip(PAIR_BUDGET // pairs, MIN_REPEATS, MAX_REPEATS)
    counts = (_borda_counts(edges, int(pairs * accuracy), random) for _ in range(repeats))
    # Equal counts stay in their true order, which the published errors show to be the authors' way.
    restored = np.array([np.argsort(np.argsort(each, kind="stable")) for each in counts])
    return (np.arange(edges) - restored) / edges


def real_misses(times: np.ndarray, scores: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Algorithm 2: a model's order against random orders within the true snapshots."""
    truths = np.array([_random_ranks(times, random) for _ in range(MAX_REPEATS)])
    return (truths - _random_ranks(scores, random)) / len(times)


def coarse_misses(times: np.ndarray, accuracy: float, random: np.random.Generator) -> np.ndarray:
    """Algorithm 3: Algorithm 1's order against random orders within the true snapshots."""
    misses, edges = simulated_misses(len(times), accuracy, random), len(times)
    truths = np.array([_random_ranks(np.sort(times), random) for _ in misses])
    return misses + (truths - np.arange(1, edges + 1)) / edges


def _random_ranks(values: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return rank(values, int(random.integers(2**32)))


@numba.njit(cache=True)
def _borda_counts(edges: int, right: int, random: np.random.Generator) -> np.ndarray:
    """Exactly `right` pairs are in order. They are drawn in one pass, and never stored."""
    counts, left = np.zeros(edges, dtype=np.int64), edges * (edges - 1) // 2
    for newer in range(edges):
        for older in range(newer):
            is_right = int(random.random() * left < right)
            counts[newer] += is_right
            counts[older] += 1 - is_right
            left, right = left - 1, right - is_right
    return counts
