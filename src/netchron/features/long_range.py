"""Two coordinates that span a whole graph: a ranking by direction, and the slow modes."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import LinearOperator, cg

from netchron.core.network import Topology
from netchron.core.products import product
from netchron.features.adjacency import Adjacency

SPRING_STEPS, SPRING_PULL = 60, 0.01
MODES, FILTER_ROUNDS, FILTER_DEGREE = 6, 3, 8
RESTART = 0.1
"""A walk restarts as if each node had this share of the mean degree in links to everywhere.
Without that, the slowest modes would only mark small components and dangling chains."""
ROUNDING_ERROR = 1e-9


class SlowModes(NamedTuple):
    """The functions of the nodes that a random walk is slowest to forget, the slowest first."""

    vectors: np.ndarray
    """A column for each mode, with a variance of 1 over the edges' ends. A sign means nothing."""
    persistence: np.ndarray
    """The share of each mode that is left after one step."""


def spring_rank(topology: Topology) -> np.ndarray:
    """SpringRank (De Bacco et al. 2018): heights that put each source about 1 above its target."""
    count, (sources, targets) = topology.node_count, (topology.sources, topology.targets)
    one_way = csr_array((np.ones(len(sources)), (sources, targets)), (count, count))
    outgoing, incoming = one_way.sum(axis=1), one_way.sum(axis=0)
    both, diagonal = one_way + one_way.T, outgoing + incoming + SPRING_PULL
    springs = LinearOperator(both.shape, lambda heights: diagonal * heights - both @ heights)
    inverse = diags_array(1 / diagonal)
    return cg(springs, outgoing - incoming, rtol=1e-5, maxiter=SPRING_STEPS, M=inverse)[0]


def slow_modes(topology: Topology, starts: np.ndarray) -> SlowModes:
    """Smooth the columns of `starts` until the slow modes are left. Missing ones are 0.

    Where nodes come and go, the slowest is the axis of time. The starts are measures of the
    nodes, since random ones would tell symmetric nodes apart.
    """
    degrees, count = topology.degrees, topology.node_count
    masses = degrees + RESTART * degrees.mean()
    shares = np.repeat(1 / masses, degrees)
    offsets, neighbours, _ = Adjacency.of(topology.links, count)
    links = csr_array((shares, neighbours, offsets.astype(np.int32)), (count, count))
    weights = masses / masses.sum()

    def step(vectors: np.ndarray) -> np.ndarray:
        vectors = product(links, vectors)
        vectors -= weights @ vectors
        return vectors

    def orthonormal(vectors: np.ndarray) -> np.ndarray:
        sizes, axes = np.linalg.eigh((vectors.T * weights) @ vectors)
        kept = sizes > ROUNDING_ERROR * max(sizes[-1:].sum(), 1)
        return vectors @ (axes[:, kept] / np.sqrt(sizes[kept]))

    vectors = orthonormal(starts - weights @ starts)
    for _ in range(FILTER_ROUNDS):
        # Chebyshev's recurrence damps all that persists by less than 0.2, and lifts the rest.
        before, now = vectors, (step(vectors) + 0.4 * vectors) / 0.6
        for _ in range(FILTER_DEGREE - 1):
            before, now = now, (step(now) + 0.4 * now) / 0.3 - before
        vectors = orthonormal(now)
    persistence, axes = np.linalg.eigh((vectors.T * weights) @ step(vectors))
    found = min(MODES, len(persistence))
    modes = SlowModes(np.zeros((count, MODES), dtype=np.float32), np.zeros(MODES))
    modes.vectors[:, :found] = vectors @ axes[:, ::-1][:, :found]
    modes.persistence[:found] = persistence[::-1][:found]
    return modes
