"""SDNE (Wang et al. 2016): an autoencoder of each node's row of the adjacency matrix."""

import warnings
from itertools import pairwise

import numpy as np
import torch

from netchron.core.network import Topology
from netchron.embeddings import DIMENSIONS
from netchron.portable.optimiser import AdamW

HIDDEN = 256
RATE = 0.005


@torch.inference_mode(False)
@torch.enable_grad()
def sdne(
    topology: Topology, random: np.random.Generator, epochs: int, alpha: float, beta: float
) -> np.ndarray:
    """An epoch is one step on all nodes."""
    sizes = topology.node_count, HIDDEN, DIMENSIONS, HIDDEN
    # The first layer sums a row for each neighbour, so the degree is its fan-in.
    fans = topology.degrees.mean(), HIDDEN, DIMENSIONS
    arrays = [
        random.normal(0, fan**-0.5, shape) for fan, shape in zip(fans, pairwise(sizes), strict=True)
    ]
    arrays += [np.zeros(size) for size in sizes[1:]] + [np.zeros((topology.node_count, HIDDEN))]
    weights = [torch.tensor(array, dtype=torch.float32) for array in arrays]
    first, second, third, *biases, last = weights
    optimiser, links = AdamW(weights, weight_decay=0), torch.as_tensor(topology.links.T)
    offsets, neighbours = torch.as_tensor(topology.offsets), torch.as_tensor(topology.neighbours)

    def encode() -> torch.Tensor:
        sums = torch.nn.functional.embedding_bag(neighbours, first, offsets[:-1], mode="sum")
        return ((sums + biases[0]).tanh() @ second + biases[1]).tanh()

    for _ in range(epochs):
        vectors = encode()
        one, other = (vectors.index_select(0, ends) for ends in links)
        hidden = (vectors @ third + biases[2]).tanh()
        loss = reconstruction_loss(topology, hidden, last, beta)
        (loss + alpha * (one - other).square().sum()).backward()
        optimiser.step(RATE)
    return encode().numpy(force=True)


def reconstruction_loss(
    topology: Topology, hidden: torch.Tensor, last: torch.Tensor, beta: float
) -> torch.Tensor:
    """The squared error of `hidden @ last.T`, where an error at a link counts `beta` times.

    The last layer is linear, so the sum of all its squares follows from two small Gram matrices.
    """
    with warnings.catch_warnings(), torch.sparse.check_sparse_tensor_invariants():
        warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
        offsets, neighbours = map(torch.as_tensor, (topology.offsets, topology.neighbours))
        zeros = hidden.new_zeros(len(neighbours))
        pattern = torch.sparse_csr_tensor(offsets, neighbours, zeros, (len(hidden),) * 2)
        at_links = torch.sparse.sampled_addmm(pattern, hidden, last.T).values()
    all_squares = ((hidden.T @ hidden) * (last.T @ last)).sum()
    return all_squares + (beta**2 * (1 - at_links).square() - at_links.square()).sum()
