"""The graph network's operations in torch, which can learn, on any device."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn.functional import embedding_bag

from netchron.core.parallel import by_rows
from netchron.dating.models.spread.inputs.table import Inputs
from netchron.dating.models.spread.network.layers import Operations, Outputs, Routes, forward
from netchron.dating.models.spread.network.weights import Weights
from netchron.features.structure import Structure

EVERY = slice(None)


class _Sparse(NamedTuple):
    """A sparse matrix as plain tensors. Not every device can multiply torch's sparse ones."""

    columns: torch.Tensor
    offsets: torch.Tensor
    values: torch.Tensor

    @classmethod
    def of(cls, matrix: csr_array, device: torch.device) -> _Sparse:
        parts = matrix.indices, matrix.indptr[:-1], matrix.data.astype(np.float32, copy=False)
        return cls(*(torch.as_tensor(part, device=device) for part in parts))

    def times(self, dense: torch.Tensor) -> torch.Tensor:
        dense = dense.detach().contiguous()
        return embedding_bag(
            self.columns, dense, self.offsets, mode="sum", per_sample_weights=self.values
        )


def routes_on(structure: Structure, device: torch.device, learns: bool = True) -> Routes:
    """To learn, each matrix comes with its transpose, which carries the gradient back."""
    *matrices, edge_count = Routes.of(structure)
    pairs = [
        (_Sparse.of(each, device), _Sparse.of(each.T.tocsr(), device) if learns else None)
        for each in matrices
    ]
    return Routes._make([*pairs, edge_count])


@torch.no_grad()
def predict_on_torch(
    weights: Weights, structure: Structure, inputs: Inputs, bands: np.ndarray
) -> Outputs:
    """What `run_on_numpy` gives, computed on the device of the weights."""
    device, arrays = torch.device(weights.device), weights.for_inputs(inputs.names).arrays
    tensors = {name: torch.tensor(array, device=device) for name, array in arrays.items()}
    outputs = run_on_torch(tensors, routes_on(structure, device, learns=False), inputs, bands)
    return Outputs._make(
        (torch.stack(each) if isinstance(each, tuple) else each).numpy(force=True)
        for each in outputs
    )


def run_on_torch(
    weights: Mapping[str, torch.Tensor], routes: Routes, inputs: Inputs, bands: np.ndarray
) -> Outputs:
    """On the device of the weights, with all rows as one block."""
    tensor = partial(torch.as_tensor, dtype=torch.float32, device=weights["layers"].device)

    def at_once(function: Callable[[slice], torch.Tensor], *_: object) -> torch.Tensor:
        return function(EVERY)

    edges = tensor(by_rows(inputs.edges, routes.edge_count))
    return forward(
        weights,
        (edges.__getitem__, tensor(inputs.nodes), tensor(inputs.network)),
        lambda rows: tensor(bands[:, rows].T.copy()),
        routes,
        Operations(
            relu=torch.relu_,
            clip=torch.clip,
            exp=torch.exp_,
            by_rows=at_once,
            states=at_once,
            mean=lambda states: states.mean(0),
            gather=_gather,
            attend=_attend,
        ),
    )


def _gather(
    route: Any, _: slice, values: torch.Tensor, sums: torch.Tensor | None = None
) -> torch.Tensor:
    product = _Product.apply(values, route)
    return product if sums is None else sums.add_(product)


def _attend(
    gate: Callable[[slice, slice], torch.Tensor],
    states: torch.Tensor,
    routes: Sequence[tuple[Any, float]],
) -> list[torch.Tensor]:
    gates = gate(EVERY, EVERY)
    gated, total = gates * states, _Product.apply
    return [total(gated, route) / (total(gates, route) + floor) for route, floor in routes]


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, dense: torch.Tensor, route: tuple[_Sparse, _Sparse]) -> torch.Tensor:
        matrix, ctx.transposed = route
        return matrix.times(dense)

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, None]:
        return ctx.transposed.times(gradients[0]), None
