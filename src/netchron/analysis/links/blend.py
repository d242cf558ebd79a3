"""Blend several scores at several half-lives, by a logistic regression on earlier splits."""

from typing import NamedTuple

import numba
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from netchron.analysis.links.scores import RANKS, Factors, Weighted
from netchron.core.network import Topology
from netchron.core.parallel import in_threads

HALF_LIVES = {np.inf: 0.3, 0.25: 0.1, 0.06: 0.01}
"""Each with what a pair that has no common neighbour counts as, since 0 has no logarithm."""
CANDIDATE_SHARE, FEWEST_CANDIDATES, MOST_CANDIDATES = 1 / 3, 1500, 20_000
PRIOR_WEIGHT, PRIOR_STRENGTH = 0.05, 20
"""With little to learn from, all scores count alike."""


class Candidates(NamedTuple):
    keys: np.ndarray
    scores: np.ndarray
    """A row for each pair, with standardised columns."""


def find_candidates(topology: Topology, positions: np.ndarray, least: int, seed: int) -> Candidates:
    """The pairs that lead by any one score: at `least` so many for each, if there are."""
    count = int(np.clip(CANDIDATE_SHARE * topology.edge_count, FEWEST_CANDIDATES, MOST_CANDIDATES))
    count, shares = max(count, least), 1 / topology.degrees

    def search(half_life: float) -> tuple[Weighted, Factors, np.ndarray]:
        network = Weighted(topology, positions, half_life, seed)
        factors, activity = network.svd(RANKS[0]), Factors(network.strengths[:, None], np.ones(1))
        leaders = [network.by_factors(count, each) for each in (factors, activity)]
        leaders.append(network.by_wedges(count, shares, multiply=True))
        return network, factors, np.concatenate([best.keys for best in leaders])

    networks, factors, leaders = zip(*in_threads(search, list(HALF_LIVES)), strict=True)
    keys = np.unique(np.concatenate(leaders))
    if not len(keys):
        return Candidates(keys, np.zeros((0, 5 * len(HALF_LIVES))))
    ends = np.stack(np.divmod(keys, topology.node_count))
    # The paths are searched from the end of lower degree.
    ends = np.take_along_axis(ends, np.argsort(topology.degrees[ends], axis=0), axis=0)
    ends, keys = ends[:, (order := np.argsort(ends[1], kind="stable"))], keys[order]
    columns = []
    for network, (vectors, values), least_sum in zip(
        networks, factors, HALF_LIVES.values(), strict=True
    ):
        matrix = network.matrix
        common, allocated = _paths(matrix.indptr, matrix.indices, matrix.data, ends[0], ends[1])
        low_rank = (vectors[ends[0]] * vectors[ends[1]]) @ values
        columns += [
            *np.sort(np.log(network.strengths[ends] + 0.01), axis=0),
            np.log(common + least_sum),
            np.log(allocated + least_sum / 30),
            np.arcsinh(low_rank / (abs(low_rank).mean() / 3 + 1e-6)),
        ]
    scores = np.column_stack(columns)
    return Candidates(keys, (scores - scores.mean(axis=0)) / (scores.std(axis=0) + 1e-6))


def fit_blend(scores: np.ndarray, formed: np.ndarray) -> np.ndarray:
    """A weight for each column of `scores`, from which of the pairs `formed`."""
    rate = (formed.sum() + 0.5) / (len(formed) + 1)
    prior = np.append(np.full(scores.shape[1], PRIOR_WEIGHT), np.log(rate / (1 - rate)))
    strengths = np.append(np.full(scores.shape[1], PRIOR_STRENGTH), 0.1)
    inputs = np.column_stack([scores, np.ones(len(scores))])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, pull = inputs @ weights, strengths * (weights - prior)
        value = np.logaddexp(0, odds).sum() - odds[formed].sum() + pull @ (weights - prior) / 2
        return value, (expit(odds) - formed) @ inputs + pull

    return minimize(loss, prior, jac=True, method="L-BFGS-B").x[:-1]


@numba.njit(cache=True, nogil=True)
def _paths(
    offsets: np.ndarray,
    neighbours: np.ndarray,
    weights: np.ndarray,
    near: np.ndarray,
    far: np.ndarray,
) -> np.ndarray:
    """Two rows: each pair's weighted common neighbours, and its resource allocation."""
    sums, to_far = np.zeros((2, len(near)), np.float64), np.zeros(len(offsets), np.float64)
    marked = far[0]
    for pair in range(len(near)):
        if not pair or far[pair] != marked:
            for slot in range(offsets[marked], offsets[marked + 1]):
                to_far[neighbours[slot]] = 0
            marked = far[pair]
            for slot in range(offsets[marked], offsets[marked + 1]):
                to_far[neighbours[slot]] = weights[slot]
        for slot in range(offsets[near[pair]], offsets[near[pair] + 1]):
            middle = neighbours[slot]
            if to_far[middle]:
                path = weights[slot] * to_far[middle]
                sums[0, pair] += path
                sums[1, pair] += path / (offsets[middle + 1] - offsets[middle])
    return sums
