"""The mean over each node's neighbours, by DGL's kernel or by torch's."""

from collections.abc import Callable
from typing import Any

import torch
from torch.nn.functional import embedding_bag

from netchron.portable.architecture import Graph

NodeFunction = Callable[[torch.Tensor], torch.Tensor]


def build_neighbour_mean(
    graph: Graph, backend: str, device: torch.device, dtype: torch.dtype
) -> NodeFunction:
    """Build a differentiable map from node states (runs, nodes, width) to their neighbour means.

    `backend` is "dgl" or "torch". Neither falls back on the other.
    """
    offsets = torch.as_tensor(graph["offsets"], device=device)
    neighbours = torch.as_tensor(graph["neighbours"], device=device)
    inverse_degrees = 1 / offsets.diff().to(dtype)[:, None]
    add_up = {"dgl": _build_dgl_sum, "torch": _build_torch_sum}[backend](offsets, neighbours)

    def mean(states: torch.Tensor) -> torch.Tensor:
        runs, nodes, width = states.shape
        side_by_side = states.transpose(0, 1).reshape(nodes, runs * width)
        sums = _SymmetricProduct.apply(side_by_side, add_up)
        return (sums * inverse_degrees).view(nodes, runs, width).transpose(0, 1)

    return mean


class _SymmetricProduct(torch.autograd.Function):
    """The adjacency matrix is its own transpose, so the gradient needs no second matrix."""

    @staticmethod
    def forward(ctx: Any, states: torch.Tensor, add_up: NodeFunction) -> torch.Tensor:
        ctx.add_up = add_up
        return add_up(states.detach().contiguous())

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, None]:
        return ctx.add_up(gradients[0].contiguous()), None


def _build_dgl_sum(offsets: torch.Tensor, neighbours: torch.Tensor) -> NodeFunction:
    import dgl

    no_edge_ids = offsets.new_empty(0)  # on the same device, which a list would not be
    graph = dgl.graph(("csc", (offsets, neighbours, no_edge_ids)), num_nodes=len(offsets) - 1)
    return lambda states: dgl.ops.copy_u_sum(graph, states)


def _build_torch_sum(offsets: torch.Tensor, neighbours: torch.Tensor) -> NodeFunction:
    """On the CPU, summing bags of rows is six times as fast as torch's sparse product."""
    neighbours, starts = neighbours.int(), offsets[:-1].int()
    return lambda states: embedding_bag(neighbours, states, starts, mode="sum")
