"""Train and apply an experiment's runs together, as one batched model, with the RankNet loss."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
import torch
from torch.nn.functional import softplus

from netchron.portable.architecture import Architecture, Arrays, Graph, TrainingGraph
from netchron.portable.batching import ROWS_PER_BATCH, run_batches, threads_for
from netchron.portable.layers import Weights, compute_node_states, edge_scores
from netchron.portable.message_passing import build_neighbour_mean
from netchron.portable.optimiser import AdamW
from netchron.portable.pairs import PairSampler

ProgressBar = Callable[[str, int], AbstractContextManager[Callable[[], object]]]

# docs/methods.md says on which networks these were chosen.
LEARNING_RATE = 0.01
WEIGHT_DECAY = 1.0
DROPOUT = 0.3
WARM_UP_STEPS = 5
MIN_STEPS, MAX_STEPS = 60, 120
DATED_EDGES_PER_STEP = 20
PAIRS_PER_STEP = 4096


@torch.inference_mode(False)
@torch.enable_grad()
def train_runs(
    architecture: Architecture,
    initial_weights: Arrays,
    device: torch.device,
    backend: str,
    *,
    graphs: Sequence[TrainingGraph],
    seed: int,
    checkpoint_interval: int | None = None,
    progress_bar: ProgressBar = lambda label, step_count: nullcontext(lambda: None),
) -> list[Arrays]:
    """Train every run from its `initial_weights`, on its own observations of the `graphs`.

    `seed` is that of the pairs and the dropout. The result has the weights after every
    `checkpoint_interval` steps, or by default after the last step alone.
    """
    dated = sum(len(graph["observations"][0][0]) for graph in graphs)
    steps = min(max(dated // DATED_EDGES_PER_STEP, MIN_STEPS), MAX_STEPS)
    rows = max(len(graph["measures"]) for graph in graphs) + min(dated, 2 * PAIRS_PER_STEP)
    batches = run_batches(len(graphs[0]["observations"]), rows, device)
    checkpoints = {
        step: {name: np.empty_like(array) for name, array in initial_weights.items()}
        for step in range(checkpoint_interval or steps, steps + 1, checkpoint_interval or steps)
    }
    with (
        threads_for(len(batches[0]) * rows),
        progress_bar("Training", len(batches) * steps) as advance,
    ):
        for runs in batches:
            objectives = [_Objective(architecture, each, runs, device, backend) for each in graphs]
            weights = _select_runs(initial_weights, runs, device, torch.float32)
            optimiser = AdamW(list(weights.values()), WEIGHT_DECAY)
            generator = torch.Generator(device).manual_seed(seed)
            for step in range(steps):
                for objective in objectives:
                    objective.loss(weights, generator).backward()
                scale = min((step + 1) / WARM_UP_STEPS, (steps - step) / (steps - WARM_UP_STEPS))
                optimiser.step(LEARNING_RATE * scale)
                advance()
                for name, array in checkpoints.get(step + 1, {}).items():
                    array[runs] = weights[name].numpy(force=True)
    return list(checkpoints.values())


@torch.no_grad()
def predict_runs(
    architecture: Architecture, weights: Arrays, device: torch.device, backend: str, *, graph: Graph
) -> np.ndarray:
    """Return the scores (runs, edges) of the edges in `graph["ends"]`, lower for older."""
    # In double precision and rounded, symmetric edges get the very same score.
    measures = torch.as_tensor(graph["measures"], dtype=torch.float64, device=device)
    mean = build_neighbour_mean(graph, backend, device, torch.float64)
    links = torch.as_tensor(graph["ends"], dtype=torch.int64, device=device)
    scores = []
    for runs in run_batches(len(weights["embed.weight"]), 2 * len(measures), device):
        batch = _select_runs(weights, runs, device, torch.float64)
        states = compute_node_states(architecture, batch, measures, mean)
        ends = links[:, None].expand(-1, len(runs), -1)
        parts = ends.split(max(1, ROWS_PER_BATCH[device.type] // (2 * len(runs))), dim=2)
        scores.append(torch.cat([edge_scores(batch, states, part) for part in parts], dim=1))
    return torch.cat(scores).round_(decimals=9).numpy(force=True)


def call_function(
    backend: str,
    function: str,
    architecture: Sequence[Any],
    weights: Arrays,
    device: str,
    **arguments: Any,
) -> Any:
    """Call `train_runs` or `predict_runs` by name, with arguments that a message can carry."""
    target: Any = {"train_runs": train_runs, "predict_runs": predict_runs}[function]
    return target(Architecture(*architecture), weights, torch.device(device), backend, **arguments)


def _select_runs(weights: Arrays, runs: range, device: torch.device, dtype: torch.dtype) -> Weights:
    return {
        name: torch.tensor(array[runs], dtype=dtype, device=device)
        for name, array in weights.items()
    }


class _Objective:
    """One network on the device, with the pairs that a batch of runs may learn from."""

    def __init__(
        self,
        architecture: Architecture,
        graph: TrainingGraph,
        runs: range,
        device: torch.device,
        backend: str,
    ) -> None:
        self.architecture = architecture
        self.measures = torch.as_tensor(graph["measures"], dtype=torch.float32, device=device)
        self.mean = build_neighbour_mean(graph, backend, device, torch.float32)
        self.sampler = PairSampler([graph["observations"][run] for run in runs], device)
        self.dated_ends = torch.as_tensor(graph["ends"], device=device)[:, self.sampler.edges]

    def loss(self, weights: Weights, generator: torch.Generator) -> torch.Tensor:
        states = compute_node_states(self.architecture, weights, self.measures, self.mean)
        # One mask serves all runs, so that a run's dropout does not depend on its batch.
        uniform_samples = torch.rand(states.shape[1:], generator=generator, device=states.device)
        states = states * uniform_samples.ge_(DROPOUT).div_(1 - DROPOUT)
        drawn = self.sampler.draw(PAIRS_PER_STEP, generator)
        if self.dated_ends.shape[2] <= drawn.shape[1]:  # then scoring each edge once is less work
            scores = edge_scores(weights, states, self.dated_ends).gather(1, drawn)
        else:
            scores = edge_scores(
                weights, states, self.dated_ends.gather(2, drawn.expand(2, -1, -1))
            )
        older, newer = scores.chunk(2, dim=1)
        losses = softplus(older - newer).mean(dim=1, keepdim=True)
        # A sum, so that each run gets the gradient that it would get alone.
        return (losses * (self.sampler.pair_counts > 0)).sum()
