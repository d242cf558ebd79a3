"""Fit the graph network's weights to a stream of examples."""

import logging
from collections.abc import Iterator
from itertools import islice

import numpy as np
import torch

from netchron.core.progress import progress_bar
from netchron.dating.models.spread.inputs.table import InputNames
from netchron.dating.models.spread.network.weights import Sizes, Weights, weight_shapes
from netchron.dating.models.spread.training.examples import TrainingExample
from netchron.dating.models.spread.training.loss import example_loss
from netchron.portable.optimiser import AdamW

log = logging.getLogger(__name__)

EXAMPLES_PER_STEP = 2
RATE, MATRIX_RATE, WEIGHT_DECAY = 1.2e-3, 3e-3, 0.03
MATRICES = ("layers", "states", "edge_in", "node_in", "edge_minor", "edge_major")
WARM_UP_STEPS = 30
LOGGED_STEPS = 500


def initial_weights(inputs: InputNames, sizes: Sizes, random: np.random.Generator) -> Weights:
    arrays = {}
    for name, shape in weight_shapes(inputs, sizes).items():
        # A kind that no example has must stay without effect, so the whole's inputs start near 0.
        size = 0.05 if name.endswith("head") or name.startswith("whole") else 0.5
        arrays[name] = random.normal(0, size / np.sqrt(shape[-2]), shape).astype(np.float32)
    return Weights(inputs, sizes, arrays)


@torch.inference_mode(False)
@torch.enable_grad()
def optimise(
    start: Weights,
    examples: Iterator[TrainingExample],
    steps: int,
    pace: float,
    device: torch.device,
    random: np.random.Generator,
) -> Weights:
    """The weights after `steps`, at `pace` times the full learning rate."""
    weights = {
        name: torch.tensor(array, device=device, requires_grad=True)
        for name, array in start.arrays.items()
    }
    others = [weight for name, weight in weights.items() if name not in MATRICES]
    adam = AdamW(others, WEIGHT_DECAY)
    momenta = {name: torch.zeros_like(weights[name]) for name in MATRICES}
    losses = (example_loss(weights, example, random) for example in examples)
    total = 0.0
    with progress_bar("Training", steps) as advance:
        for step in range(1, steps + 1):
            for loss in islice((loss for loss in losses if loss is not None), EXAMPLES_PER_STEP):
                loss.backward()
                total += loss.item() / EXAMPLES_PER_STEP
            torch.nn.utils.clip_grad_norm_(weights.values(), 2.0)
            now = pace * min(step / WARM_UP_STEPS, 1, (steps + 1 - step) / (0.7 * steps))
            adam.step(RATE * now)
            for name, momentum in momenta.items():
                _muon_step(weights[name], momentum, MATRIX_RATE * now)
            advance()
            if step % LOGGED_STEPS == 0:
                log.info(f"Step {step:,} of {steps:,}: loss {total / LOGGED_STEPS:.4f}")
                total = 0
    return start._replace(arrays={name: each.numpy(force=True) for name, each in weights.items()})


@torch.no_grad()
def _muon_step(weight: torch.Tensor, momentum: torch.Tensor, rate: float) -> None:
    """Muon (Jordan et al. 2024): step along the momentum with its singular values evened out.

    torch's own takes one matrix at a time, in a precision that is slow on a CPU.
    """
    assert weight.grad is not None
    step = weight.grad.lerp(momentum.lerp_(weight.grad, 0.05), 0.95)
    step /= step.norm(dim=(-2, -1), keepdim=True) + 1e-12
    for _ in range(5):
        square = step.mT @ step
        step = 3.4445 * step + step @ (2.0315 * square @ square - 4.775 * square)
    weight.mul_(1 - rate * WEIGHT_DECAY).sub_(step, alpha=rate)
    weight.grad = None
