"""torch's AdamW through its function. Its class imports the compiler, which takes over 1 s."""

import torch
from torch.optim.adamw import adamw


class AdamW:
    def __init__(self, weights: list[torch.Tensor], weight_decay: float) -> None:
        self.weight_decay = weight_decay
        self.weights = [weight.requires_grad_() for weight in weights]
        self.means = [torch.zeros_like(weight) for weight in weights]
        self.squares = [torch.zeros_like(weight) for weight in weights]
        self.counts = [weight.new_zeros(()) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        gradients = [weight.grad for weight in self.weights if weight.grad is not None]
        adamw(
            self.weights,
            gradients,
            self.means,
            self.squares,
            [],
            self.counts,
            fused=self.weights[0].is_cuda or torch.__version__ >= "2.4",  # DGL's torch is older
            amsgrad=False,
            beta1=0.9,
            beta2=0.99,
            lr=rate,
            weight_decay=self.weight_decay,
            eps=1e-8,
            maximize=False,
        )
        for weight in self.weights:
            weight.grad = None
