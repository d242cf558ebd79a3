"""Skip-gram with negative sampling (Mikolov et al. 2013), with gensim's defaults.

All the contexts of a word share its negatives (Ji et al. 2016). That leaves the expected loss as it
is, and lets six output vectors stay in the processor's cache.
"""

import numba
import numpy as np

from netchron.core.progress import progress_bar
from netchron.embeddings import DIMENSIONS

TARGETS = 6
"""The word itself, and five negatives. `_learn_pair` is written out for this many."""
WORDS_PER_CALL = 200_000
"""Between calls, Python can show progress and hear Ctrl-C."""
MAX_LOG_ODDS, STEPS_PER_LOG_ODDS = 6, 64
SIGMOID = 1 / (1 + np.exp(-np.arange(-MAX_LOG_ODDS, MAX_LOG_ODDS + 1, 1 / STEPS_PER_LOG_ODDS)))
SIGMOID[0] = 0  # a settled pair must stop pushing, or the vectors grow without end


def skip_gram(
    walks: np.ndarray,
    node_count: int,
    window: int,
    epochs: int,
    random: np.random.Generator,
    rate: float = 0.025,
    frequent: float = 1e-3,
) -> np.ndarray:
    """A vector for each node in `walks`. Those with a share above `frequent` are thinned out."""
    counts = sum(
        np.bincount(part.ravel(), minlength=node_count) for part in np.array_split(walks, 16)
    )
    rarity = frequent * walks.size / counts
    noise = np.cumsum(counts**0.75)
    negatives = noise.searchsorted(np.linspace(0, noise[-1], 100 * node_count, endpoint=False))
    vectors = (2 * random.random((node_count, DIMENSIONS), dtype=np.float32) - 1) / DIMENSIONS
    odds = np.sqrt(rarity) + rarity, negatives.astype(np.int32), SIGMOID.astype(np.float32)
    outputs, steps = np.zeros_like(vectors), epochs * len(walks)
    starts = range(0, steps, WORDS_PER_CALL // walks.shape[1] + 1)
    with progress_bar("Embedding nodes", len(starts)) as advance:
        for start in starts:
            part = np.arange(start, min(start + starts.step, steps))
            rates = rate * (1 - 0.996 * part / steps)
            _learn(vectors, outputs, walks[part % len(walks)], rates, window, *odds, random)
            advance()
    return vectors


@numba.njit(cache=True, fastmath=True)
def _learn(
    vectors: np.ndarray,
    outputs: np.ndarray,
    walks: np.ndarray,
    walk_rates: np.ndarray,
    window: int,
    keep_odds: np.ndarray,
    negatives: np.ndarray,
    sigmoid: np.ndarray,
    random: np.random.Generator,
) -> None:
    near, before = np.empty((2, TARGETS * DIMENSIONS), dtype=np.float32)
    targets, rates = np.empty(TARGETS, dtype=np.int32), np.empty(TARGETS, dtype=np.float32)
    kept = np.empty(walks.shape[1], dtype=np.int32)
    for step, now in enumerate(walk_rates):
        length = 0
        for node in walks[step]:
            kept[length] = node
            length += keep_odds[node] >= 1 or random.random() < keep_odds[node]
        for centre in range(length):
            for k in range(TARGETS):
                targets[k] = negatives[int(random.random() * len(negatives))] if k else kept[centre]
                rates[k] = now * (k == 0 or targets[k] != targets[0])
                output, start = outputs[targets[k]], k * DIMENSIONS
                for axis in range(DIMENSIONS):
                    near[start + axis] = before[start + axis] = output[axis]
            reach = 1 + int(random.random() * window)
            for place in range(max(centre - reach, 0), min(centre + reach + 1, length)):
                if place != centre:
                    _learn_pair(vectors[kept[place]], near, rates, sigmoid)
            for k in range(TARGETS):
                output, start = outputs[targets[k]], k * DIMENSIONS
                for axis in range(DIMENSIONS):
                    output[axis] += near[start + axis] - before[start + axis]


@numba.njit(fastmath=True, inline="always")
def _learn_pair(vector: np.ndarray, near: np.ndarray, rates: np.ndarray, table: np.ndarray) -> None:
    """One step for a context and six outputs. As scalars, the six sums stay in registers."""
    n = DIMENSIONS
    a = b = c = d = e = f = np.float32(0)
    for i in range(n):
        x = vector[i]
        a, b, c = a + x * near[i], b + x * near[n + i], c + x * near[2 * n + i]
        d, e, f = d + x * near[3 * n + i], e + x * near[4 * n + i], f + x * near[5 * n + i]
    a, b = rates[0] * _look_up(table, -a), -rates[1] * _look_up(table, b)
    c, d = -rates[2] * _look_up(table, c), -rates[3] * _look_up(table, d)
    e, f = -rates[4] * _look_up(table, e), -rates[5] * _look_up(table, f)
    for i in range(n):
        x, p, q, r = vector[i], near[i], near[n + i], near[2 * n + i]
        s, t, u = near[3 * n + i], near[4 * n + i], near[5 * n + i]
        vector[i] = x + a * p + b * q + c * r + d * s + e * t + f * u
        near[i], near[n + i], near[2 * n + i] = p + a * x, q + b * x, r + c * x
        near[3 * n + i], near[4 * n + i], near[5 * n + i] = s + d * x, t + e * x, u + f * x


@numba.njit(fastmath=True, inline="always")
def _look_up(sigmoid: np.ndarray, log_odds: np.float32) -> np.float32:
    last = 2 * MAX_LOG_ODDS * STEPS_PER_LOG_ODDS
    return sigmoid[min(max(int(log_odds * STEPS_PER_LOG_ODDS + last / 2 + 0.5), 0), last)]
