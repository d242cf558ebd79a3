"""Mix the seven opinions on each pair of edges, and turn the pairs into one order.

`opinions` has a column for each edge: the scores of the six CPNNs, and then the best feature.
"""

from functools import cache
from itertools import combinations

import numba
import numpy as np
from scipy.special import expit

VOTERS, TENTHS = 7, 10
MAX_RIVALS = 10_000
"""Up to this many edges the Borda count is exact. Beyond, each meets a sample of this size."""


def best_mixture(opinions: np.ndarray, older: np.ndarray, newer: np.ndarray) -> np.ndarray:
    """The weights on the grid that order most of these pairs rightly; of those, the evenest."""
    gaps = opinions[:, newer] - opinions[:, older]
    leads = np.vstack([expit(gaps[:-1]) - 0.5, np.sign(gaps[-1:]) / 2]).astype(np.float32)
    grid = weight_grid()
    right = [np.sign(part @ leads).sum(axis=1) for part in np.array_split(grid, 100)]
    return grid[np.concatenate(right).argmax()]


@cache
def weight_grid() -> np.ndarray:
    """The 8,008 ways to share ten tenths among seven voters, the most even first."""
    walls = np.array(list(combinations(range(TENTHS + VOTERS - 1), VOTERS - 1)))
    tenths = np.diff(walls, axis=1, prepend=-1, append=TENTHS + VOTERS - 1) - 1
    return (tenths[np.argsort(tenths.var(axis=1), kind="stable")] / TENTHS).astype(np.float32)


def borda_count(
    opinions: np.ndarray, mixture: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """For each edge, the share of the others that the mixture takes to be older, less the newer."""
    scores = opinions[:-1] - np.median(opinions[:-1], axis=1, keepdims=True)
    odds = np.vstack([np.exp(scores.clip(-40, 40)), opinions[-1:]]).astype(np.float32)
    rivals = np.ascontiguousarray(odds[:, random.permutation(odds.shape[1])[:MAX_RIVALS]])
    return _count_wins(odds, rivals, mixture) / rivals.shape[1]


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def _count_wins(odds: np.ndarray, rivals: np.ndarray, mixture: np.ndarray) -> np.ndarray:
    """One row of the table of pairs is held at a time."""
    wins, leads = np.zeros(odds.shape[1]), np.empty(rivals.shape[1], dtype=np.float32)
    for edge in range(odds.shape[1]):
        own, theirs, weight = odds[-1, edge], rivals[-1], mixture[-1]
        for rival in range(len(leads)):
            leads[rival] = weight * (
                np.float32(own > theirs[rival]) - np.float32(own < theirs[rival])
            )
        for voter in np.flatnonzero(mixture[:-1]):
            own, theirs, weight = odds[voter, edge], rivals[voter], mixture[voter]
            for rival in range(len(leads)):
                leads[rival] += weight * (own - theirs[rival]) / (own + theirs[rival])
        won = 0
        for rival in range(len(leads)):
            won += int(leads[rival] > 0) - int(leads[rival] < 0)
        wins[edge] = won
    return wins
