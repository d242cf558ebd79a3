"""The embeddings that factorise a matrix of proximities, which is never held whole."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack
from scipy.sparse.linalg import LinearOperator, eigsh

from netchron.core.network import Topology
from netchron.embeddings import DIMENSIONS

KEPT_ENTRIES = 10_000_000
"""Of each of GraRep's matrices: all up to 3,162 nodes, and beyond that each row's largest."""
ROWS_PER_BLOCK = 64
KATZ_DECAY, KATZ_STEPS = 0.5, 20
"""The decay is relative to the largest at which the sum over walks converges."""
EXTRA_COLUMNS, POWER_STEPS = 16, 8


def grarep(topology: Topology, random: np.random.Generator, steps: int) -> np.ndarray:
    """GraRep (Cao et al. 2015): a share of the dimensions for each length of walk."""
    matrices = log_odds_matrices(topology, steps)
    return np.hstack([_factorise(each, DIMENSIONS // steps, random)[0] for each in matrices])


def log_odds_matrices(topology: Topology, steps: int) -> list[csr_array]:
    """How much likelier a walk of each length is to end at a node than one from anywhere."""
    count = topology.node_count
    forward = (adjacency(topology) @ diags_array(1 / topology.degrees)).astype(np.float32).tocsr()
    usual = [np.full((count, 1), 1 / count, dtype=np.float32)]
    for _ in range(steps):
        usual.append(forward @ usual[-1])
    blocks: list[list[csr_array]] = [[] for _ in range(steps)]
    for first in range(0, count, ROWS_PER_BLOCK):
        reached = np.eye(count, min(ROWS_PER_BLOCK, count - first), -first, dtype=np.float32)
        for step in range(steps):
            reached = forward @ reached
            blocks[step].append(_largest_logs((reached / usual[step + 1]).T, KEPT_ENTRIES // count))
    return [vstack(rows, format="csr") for rows in blocks]


def _largest_logs(ratios: np.ndarray, kept: int) -> csr_array:
    """The positive logarithms. Ties at a row's cut all go, so that no node number breaks one."""
    ratios, floor = np.ascontiguousarray(ratios), np.ones((len(ratios), 1))
    crowded = np.count_nonzero(ratios > 1, axis=1) > kept
    if crowded.any():
        floor[crowded, 0] = np.partition(ratios[crowded], -kept - 1, axis=1)[:, -kept - 1]
    places = np.flatnonzero(ratios > floor.astype(np.float32))
    rows, columns = np.divmod(places.astype(np.int32), np.int32(ratios.shape[1]))
    return csr_array((np.log(ratios.ravel()[places]), (rows, columns)), ratios.shape)


def hope(topology: Topology, random: np.random.Generator) -> np.ndarray:
    """HOPE (Ou et al. 2016) with Katz proximity: a source vector and a target vector."""
    links = adjacency(topology)
    [largest] = eigsh(links, 1, which="LA", v0=np.ones(links.shape[0]), return_eigenvectors=False)
    step = (links * (KATZ_DECAY / largest)).astype(np.float32)

    def katz(vectors: np.ndarray) -> np.ndarray:
        total = np.zeros_like(vectors)
        for _ in range(KATZ_STEPS):
            total = step @ (total + vectors)
        return total

    proximity = LinearOperator(step.shape, katz, katz, katz, np.float32, katz)
    return np.hstack(_factorise(proximity, DIMENSIONS // 2, random))


def adjacency(topology: Topology) -> csr_array:
    return csr_array((np.ones(len(topology.neighbours)), topology.neighbours, topology.offsets))


def _factorise(matrix: Any, rank: int, random: np.random.Generator) -> list[np.ndarray]:
    """U√Σ and V√Σ, by a randomised SVD (Halko et al. 2011), with zeros where the rank runs out.

    ARPACK needs more nodes than dimensions, and can miss the equal values of equal components.
    """
    basis = random.standard_normal((matrix.shape[1], rank + EXTRA_COLUMNS), dtype=np.float32)
    for _ in range(POWER_STEPS):
        basis = np.linalg.qr(matrix @ np.linalg.qr(matrix.T @ basis)[0])[0]
    right, values, turn = np.linalg.svd(matrix.T @ basis, full_matrices=False)
    sides = (side[:, :rank] * np.sqrt(values[:rank]) for side in (basis @ turn.T, right))
    return [np.pad(side, [(0, 0), (0, rank - side.shape[1])]) for side in sides]
