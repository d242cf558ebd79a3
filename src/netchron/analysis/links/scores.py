"""The classic link scores, on a network whose newer links weigh more (Wang et al. 2024, 2.6)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import ArpackNoConvergence, eigsh

from netchron.analysis.links.modes import find_sides
from netchron.analysis.links.search import Best, search_products, search_wedges
from netchron.core.network import Topology
from netchron.core.seeds import random_stream

RANKS = (12, 1, 4, 32)
"""Those to choose from. The first wins a tie."""
DENSE_NODES = 200
TOLERANCE, RESTARTS, LOOSE_TOLERANCE = 1e-4, 12, 2e-2
ROUNDING_ERROR = 1e-9
PERTURBED_SHARE, PERTURBATIONS = 0.1, 3


class Factors(NamedTuple):
    """The scores `vectors @ diag(values) @ vectors.T`."""

    vectors: np.ndarray
    values: np.ndarray


class Weighted:
    """The collapsed weighted tensor: a link's weight halves with each `half_life` of its age.

    Both are shares of the history. Of E edges, Wang et al.'s (1 - θ)^E is 0.5^(1 / half_life).
    """

    def __init__(
        self, topology: Topology, positions: np.ndarray, half_life: float, seed: int
    ) -> None:
        self.topology, self.sides, self.seed = topology, find_sides(topology), seed
        formed = np.full(len(topology.links), np.inf)
        np.minimum.at(formed, topology.link_of_edge, positions)
        self.weights = 0.5 ** ((formed.max() - formed) / half_life)
        self.matrix = self._symmetric(self.weights)
        self.strengths = self.matrix.sum(axis=1)

    def predict(self, method: str, count: int, ranks: tuple[int, ...]) -> Iterator[Best]:
        """The best pairs at each rank, or just once for a method that has no rank."""
        if method == "common_neighbours":  # both as in Lü and Zhou 2010
            yield self.by_wedges(count, np.ones_like(self.strengths))
        elif method == "adamic_adar":
            yield self.by_wedges(count, 1 / np.log1p(self.strengths))
        else:
            parts = [self.svd(max(ranks))] if method == "svd" else self._perturbed(max(ranks))
            for rank in ranks:
                vectors = np.hstack([part.vectors[:, :rank] for part in parts])
                values = np.hstack([part.values[:rank] for part in parts]) / len(parts)
                yield self.by_factors(count, Factors(vectors, values))

    def by_wedges(self, count: int, shares: np.ndarray, multiply: bool = False) -> Best:
        best = Best(self.topology, self.sides, count, self.seed)
        if self.sides is None:  # or each path of two links ends on its own side
            search_wedges(best, self.matrix, shares, multiply)
        return best

    def by_factors(self, count: int, factors: Factors) -> Best:
        best = Best(
            self.topology, self.sides, count, self.seed, ROUNDING_ERROR * abs(factors.values).max()
        )
        search_products(best, *factors)
        return best

    def svd(self, rank: int) -> Factors:
        return self._truncate(self.matrix, rank)

    def _perturbed(self, rank: int) -> list[Factors]:
        """Lü et al. 2015: take some links out, and correct the eigenvalues to first order."""
        parts = []
        for run in range(PERTURBATIONS):
            draws = random_stream(self.seed, "perturbation", run).permutation(len(self.weights))
            kept = draws >= int(PERTURBED_SHARE * len(draws))
            vectors = self._truncate(self._symmetric(self.weights * kept), rank).vectors
            parts.append(Factors(vectors, (vectors * (self.matrix @ vectors)).sum(axis=0)))
        return parts

    def _truncate(self, matrix: csr_array, rank: int) -> Factors:
        """A symmetric matrix's truncated SVD keeps the eigenvalues that are largest in size."""
        if matrix.shape[0] <= DENSE_NODES:
            values, vectors = np.linalg.eigh(matrix.toarray())
        else:
            start = random_stream(self.seed, "eigenvectors").random(matrix.shape[0])
            try:
                values, vectors = eigsh(matrix, rank, v0=start, tol=TOLERANCE, maxiter=RESTARTS)
            except ArpackNoConvergence:
                # A grid's eigenvalues crowd together, and telling them apart takes ever more steps.
                # Any mixture of their vectors serves as well.
                values, vectors = eigsh(matrix, rank, v0=start, tol=LOOSE_TOLERANCE)
        order = np.argsort(-abs(values))[:rank]
        return Factors(vectors[:, order], values[order])

    def _symmetric(self, weights: np.ndarray) -> csr_array:
        ends = self.topology.links.T.astype(np.int32)
        one_way = csr_array((weights, ends), (self.topology.node_count,) * 2)
        return one_way + one_way.T
