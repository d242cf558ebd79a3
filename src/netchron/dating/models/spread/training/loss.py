"""How far the graph network's answer to one example is from the truth."""

import numpy as np
import torch
from torch.nn.functional import softplus

from netchron.core.ranks import bands, dense_ranks
from netchron.core.timeline import MISS_PENALTY
from netchron.dating.models.spread.network.layers import Outputs
from netchron.dating.models.spread.network.on_torch import routes_on, run_on_torch
from netchron.dating.models.spread.training.examples import TrainingExample

PAIRS = 4096
WRONG_DISTANCE = 0.2
"""As a share of the dates."""


def example_loss(
    weights: dict[str, torch.Tensor], example: TrainingExample, random: np.random.Generator
) -> torch.Tensor | None:
    """Edges are compared only with those of which the same is known. None if all of these tie."""
    encoder, known, truth, replaced = example
    groups = np.where(replaced, -1 - np.arange(len(truth)), known.groups)
    keys = groups * len(groups) + dense_ranks(truth)
    order = np.argsort(keys)
    start, stop, before, after = (
        np.searchsorted(values[order], values[order], side)
        for values in (groups, keys)
        for side in ("left", "right")
    )
    later = stop - after
    if not later.any():
        return None
    older = random.choice(len(order), PAIRS, p=later / later.sum())
    newer = after[older] + random.integers(later[older])

    # An undated edge lies within the whole history, and any other within its group.
    whole = np.array(bands(truth))
    within = (np.array([before, after]) - start) / (stop - start)
    is_open = (before > start) | (after < stop)
    targets = np.where(known.placed[order], within, whole[:, order])[:, is_open]
    firsts = encoder.structure.topology.least_at_nodes(random.uniform(*whole))

    device = weights["layers"].device
    inputs, given = encoder.inputs(known)
    outputs = run_on_torch(weights, routes_on(encoder.structure, device), inputs, given)
    centre, low, high = (places[order[is_open]] for places in outputs.places)
    return (
        softplus(outputs.scores[order[older]] - outputs.scores[order[newer]]).mean()
        + 3 * (centre - centre.new_tensor(targets.mean(axis=0))).square().mean()
        + 0.4 * _interval_score(low, high, random.uniform(targets[0], targets[1]))
        + 0.15 * _interval_score(outputs.firsts[0], outputs.firsts[1], firsts)
        + _doubt_loss(outputs, example, given)
    )


def _doubt_loss(outputs: Outputs, example: TrainingExample, given: np.ndarray) -> torch.Tensor:
    """A replaced date counts as wrong if it landed far from the truth."""
    _, known, truth, replaced = example
    dated, moved = np.flatnonzero(known.dated), np.flatnonzero(replaced)
    if not len(dated):
        return outputs.doubts.new_zeros(())
    told = np.sort(known.times.to_numpy()[known.steps[dated]])
    true = sum(told.searchsorted(truth[moved], side) for side in ("left", "right")) / (
        2 * len(told)
    )
    is_wrong = np.zeros(len(truth))
    is_wrong[moved] = abs(given[:, moved].mean(axis=0) - true) > WRONG_DISTANCE
    logits, tensor = outputs.doubts[dated], outputs.doubts.new_tensor
    surprise = (softplus(logits) - tensor(is_wrong[dated]) * logits).sum() / (len(dated) + 100)
    misses = (outputs.apparent[moved] - tensor(true)).abs().sum() / (len(moved) + 20)
    return 2 * surprise + 0.5 * misses


def _interval_score(low: torch.Tensor, high: torch.Tensor, truth: np.ndarray) -> torch.Tensor:
    values = low.new_tensor(truth)
    return (high - low + MISS_PENALTY * ((low - values).relu() + (values - high).relu())).mean()
