"""The six CPNNs. Each scores both edges of a pair, and a softmax of the two says which is newer."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch.nn.functional import softplus

from netchron.core.network import Dates
from netchron.core.progress import progress_bar
from netchron.core.seeds import derive_seed, random_stream
from netchron.dating.models.cpnn.views import WIDTHS, Views
from netchron.portable.batching import run_batches, threads_for
from netchron.portable.layers import Weights, join_runs, linear
from netchron.portable.optimiser import AdamW
from netchron.portable.pairs import PairSampler

STEPS, PAIRS_PER_STEP = 150, 4096
LEARNING_RATE = 0.02
PENALTY = 0.001
EDGES_PER_BLOCK = 16_384


def weight_shapes() -> dict[str, tuple[int, ...]]:
    shapes: dict[str, tuple[int, ...]] = {}
    for view, width in WIDTHS.items():
        hidden = 2 * width // 3 + 1
        for name, shape in ((f"{view}.hidden", (width, hidden)), (f"{view}.score", (hidden, 1))):
            shapes |= {f"{name}.weight": shape, f"{name}.bias": (1, shape[1])}
    return shapes


@torch.inference_mode(False)
@torch.enable_grad()
def train_scorers(
    views: Views, known: Sequence[Dates], seed: int, device: torch.device
) -> dict[str, np.ndarray]:
    """The weights of every run."""
    dated = max(1, *(int(dates.placed.sum()) for dates in known))
    batches, trained = run_batches(len(known), len(WIDTHS) * dated, device), []
    with (
        threads_for(len(batches[0]) * len(WIDTHS) * dated),
        progress_bar("Training", len(batches) * STEPS) as advance,
    ):
        for runs in batches:
            sampler = PairSampler([known[run].get_observations() for run in runs], device)
            inputs = _on_device(views.of(sampler.edges.numpy(force=True)), device)
            weights = _initial_weights(runs, seed, device)
            # The penalty's gradient is added by hand, which is plain Adam with L2.
            optimiser = AdamW(list(weights.values()), weight_decay=0)
            generator = torch.Generator(device).manual_seed(derive_seed(seed, "pairs"))
            for step in range(STEPS):
                drawn = sampler.draw(PAIRS_PER_STEP, generator)
                older, newer = _drawn_scores(weights, inputs, drawn).chunk(2, dim=2)
                losses = softplus(older - newer).mean(dim=2, keepdim=True)
                (losses * (sampler.pair_counts > 0)).sum().backward()
                for name, weight in weights.items():
                    if name.endswith("weight") and weight.grad is not None:
                        weight.grad.add_(weight.detach(), alpha=2 * PENALTY)
                optimiser.step(LEARNING_RATE * (1 - step / STEPS))
                advance()
            trained.append(weights)
    return join_runs(trained)


@torch.no_grad()
def score_edges(weights: Mapping[str, np.ndarray], views: Views, edges: np.ndarray) -> np.ndarray:
    """Scores (views, edges) under one run's weights, higher for newer."""
    cpu = torch.device("cpu")
    run = _on_device({name: array[None] for name, array in weights.items()}, cpu)
    blocks = np.array_split(edges[None], -(-len(edges) // EDGES_PER_BLOCK), axis=1)
    return np.hstack([_scores(run, _on_device(views.of(block), cpu))[:, 0] for block in blocks])


def _scores(weights: Weights, inputs: Mapping[str, torch.Tensor]) -> torch.Tensor:
    """From inputs (runs, edges, width) to scores (views, runs, edges)."""
    hidden = {
        view: linear(weights, f"{view}.hidden", rows).relu_() for view, rows in inputs.items()
    }
    return torch.stack([linear(weights, f"{view}.score", hidden[view])[..., 0] for view in inputs])


def _drawn_scores(
    weights: Weights, inputs: Mapping[str, torch.Tensor], drawn: torch.Tensor
) -> torch.Tensor:
    if next(iter(inputs.values())).shape[1] <= drawn.shape[1]:  # scoring each once is less work
        return _scores(weights, inputs).gather(2, drawn.expand(len(inputs), -1, -1))
    runs = torch.arange(len(drawn), device=drawn.device)[:, None]
    return _scores(weights, {view: rows[runs, drawn] for view, rows in inputs.items()})


def _initial_weights(runs: range, seed: int, device: torch.device) -> Weights:
    streams = [random_stream(seed, "weights", run) for run in runs]
    weights = {}
    for name, shape in weight_shapes().items():
        bound = shape[0] ** -0.5 if name.endswith("weight") else 0
        weights[name] = np.stack([random.uniform(-bound, bound, shape) for random in streams])
    return _on_device(weights, device)


def _on_device(arrays: Mapping[str, np.ndarray], device: torch.device) -> Weights:
    return {
        name: torch.as_tensor(array, dtype=torch.float32, device=device)
        for name, array in arrays.items()
    }
