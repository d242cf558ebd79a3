"""The networks of Zhang et al. 2025, written for a batch of independent runs.

Every weight and every state has the run as its first axis. One matrix product then serves all
runs, and no run's numbers reach another.
"""

from collections.abc import Iterable

import torch
from torch.nn.functional import layer_norm

from netchron.portable.architecture import WIDTH, Architecture, Arrays
from netchron.portable.message_passing import NodeFunction

Weights = dict[str, torch.Tensor]

TINY = 1e-12  # keeps a saturated sigmoid from dividing by zero


def compute_node_states(
    architecture: Architecture, weights: Weights, measures: torch.Tensor, mean: NodeFunction
) -> torch.Tensor:
    """From measures (nodes, inputs) to states (runs, nodes, width)."""
    runs = len(weights["embed.weight"])
    states = linear(weights, "embed", measures.expand(runs, -1, -1)).relu_()
    for depth in range(architecture.neighbour_layers):
        update = linear(weights, f"own{depth}", states)
        update = update.baddbmm_(mean(states), weights[f"neighbours{depth}.weight"])
        states = states + update.relu_()
    if architecture.attention:
        states = states + linear_attention(weights, layer_norm(states, (WIDTH,)))
        hidden = linear(weights, "feed_in", layer_norm(states, (WIDTH,))).relu_()
        states = states + linear(weights, "feed_out", hidden)
    return states.contiguous()


def linear_attention(weights: Weights, states: torch.Tensor) -> torch.Tensor:
    """Each node attends to all nodes, in proportion to query · key.

    Queries and keys are positive, so no softmax is needed. The keys can then meet the states
    first, and the nodes-by-nodes matrix is never formed.
    """
    queries = linear(weights, "query", states).sigmoid_()
    keys = linear(weights, "key", states).sigmoid_()
    key_totals = keys.sum(dim=1).unsqueeze(2) + TINY
    # Averaging commutes with the value and output layers, so they see WIDTH rows, not every node.
    averages = keys.transpose(1, 2) @ states / key_totals
    values = linear(weights, "attended", linear(weights, "value", averages))
    return queries @ (values * key_totals) / (queries @ key_totals + TINY)


def edge_scores(weights: Weights, states: torch.Tensor, ends: torch.Tensor) -> torch.Tensor:
    """Scores (runs, edges) of the edges whose nodes are `ends` (2, runs, edges)."""
    runs, nodes, _ = states.shape
    rows = ends + nodes * torch.arange(runs, device=ends.device)[:, None]
    one, other = states.reshape(-1, WIDTH).index_select(0, rows.ravel()).view(*ends.shape, WIDTH)
    edges = torch.cat([one + other, (one - other).abs()], dim=2)  # the same either way round
    hidden = linear(weights, "hidden", linear(weights, "edge", edges).relu_()).relu_()
    return linear(weights, "score", hidden).squeeze(2)


def join_runs(batches: Iterable[Weights]) -> Arrays:
    """The weights of several batches of runs as one model's."""
    parts = list(batches)
    return {name: torch.cat([part[name] for part in parts]).numpy(force=True) for name in parts[0]}


def linear(weights: Weights, name: str, inputs: torch.Tensor) -> torch.Tensor:
    return torch.baddbmm(weights[f"{name}.bias"], inputs, weights[f"{name}.weight"])
