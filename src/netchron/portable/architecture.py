"""The sizes and the inputs of R, GR and GTR. This module does not load torch."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

import numpy as np

Arrays = dict[str, np.ndarray]
Observations = tuple[np.ndarray, np.ndarray]
"""The indices of the dated or bounded edges, and two rows with their first and last time bins."""

WIDTH = 32


class Graph(TypedDict):
    """A network in compressed sparse row form, with a row of `measures` for each node."""

    measures: np.ndarray
    offsets: np.ndarray
    neighbours: np.ndarray
    ends: np.ndarray
    """Two rows: the nodes of each edge."""


class TrainingGraph(Graph):
    """A network, and the observations of each run."""

    observations: Sequence[Observations]


class Architecture(NamedTuple):
    """RankNet over node states, which neighbour-mean layers and an attention block may refine."""

    neighbour_layers: int
    attention: bool
    inputs: int = 20

    def weight_shapes(self) -> dict[str, tuple[int, ...]]:
        """The shapes of one run's weights."""
        square = [f"own{depth}" for depth in range(self.neighbour_layers)]
        if self.attention:
            square += ["query", "key", "value", "attended", "feed_in", "feed_out"]
        layers = {
            "embed": (self.inputs, WIDTH),
            **dict.fromkeys(square, (WIDTH, WIDTH)),
            "edge": (2 * WIDTH, 3 * WIDTH),
            "hidden": (3 * WIDTH, WIDTH),
            "score": (WIDTH, 1),
        }
        shapes: dict[str, tuple[int, ...]] = {
            f"neighbours{depth}.weight": (WIDTH, WIDTH) for depth in range(self.neighbour_layers)
        }
        for name, (inputs, outputs) in layers.items():
            shapes |= {f"{name}.weight": (inputs, outputs), f"{name}.bias": (1, outputs)}
        return shapes

    def initial_weights(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        """One run's weights. Its scores start tied, and stay so if it has nothing to learn from."""
        weights = {}
        for name, shape in self.weight_shapes().items():
            bound = 0 if name.startswith("score") or name.endswith("bias") else shape[0] ** -0.5
            weights[name] = rng.uniform(-bound, bound, shape).astype(np.float32)
        return weights
