"""GTR (graph network, transformer, RankNet) of Zhang et al. 2025, and its two reductions."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from netchron.core.seeds import derive_seed, random_stream
from netchron.dating.features import Features
from netchron.dating.models.gtr.backends import get_backend
from netchron.dating.models.learner import Example, Learner
from netchron.features import NODE_MEASURES
from netchron.portable.architecture import WIDTH, Architecture, Arrays, Graph


class GTR(Learner):
    """Node measures, refined by two neighbour-mean layers and attention, then RankNet."""

    name = "gtr"
    architecture: ClassVar = Architecture(neighbour_layers=2, attention=True)

    def __init__(self, seed: int = 0, device: str = "cpu") -> None:
        super().__init__(seed, device)
        self._backend = get_backend()

    def predict(self, features: Features) -> np.ndarray:
        return self.predict_edges(features, np.arange(features.topology.edge_count))

    def predict_edges(self, features: Features, edges: np.ndarray) -> np.ndarray:
        self.require_fitted()
        return self._backend.call(
            "predict_runs",
            architecture=self.architecture,
            weights=self.weights,
            device=self.device,
            graph=_build_graph(features, edges),
        )

    def weight_shapes(self) -> dict[str, tuple[int, ...]]:
        return self.architecture.weight_shapes()

    def description(self) -> dict[str, Any]:
        layers = self.architecture.neighbour_layers
        sizes = {"width": WIDTH, "layers": layers, "attention": int(self.architecture.attention)}
        return {"inputs": {"node": list(NODE_MEASURES)}, "sizes": sizes}

    def train_checkpoints(
        self, examples: Sequence[Example], checkpoint_interval: int | None = None
    ) -> list[Arrays]:
        """Return the weights after every `checkpoint_interval` steps, or else after the last."""
        architecture = self.architecture._replace(inputs=examples[0].features.nodes.shape[1])
        runs = [
            architecture.initial_weights(random_stream(self.seed, "weights", run))
            for run in range(len(examples[0].known))
        ]
        return self._backend.call(
            "train_runs",
            architecture=architecture,
            weights={name: np.stack([run[name] for run in runs]) for name in runs[0]},
            device=self.device,
            graphs=[
                {
                    **_build_graph(features),
                    "observations": [dates.get_observations() for dates in known],
                }
                for features, known in examples
            ],
            seed=derive_seed(self.seed, "pairs"),
            checkpoint_interval=checkpoint_interval,
        )

    def _learn(self, examples: Sequence[Example]) -> Arrays:
        [weights] = self.train_checkpoints(examples)
        return weights


class GR(GTR):
    """GTR without attention."""

    name = "gr"
    architecture = Architecture(neighbour_layers=2, attention=False)


class R(GTR):
    """RankNet on the two ends' own measures."""

    name = "r"
    architecture = Architecture(neighbour_layers=0, attention=False)


def _build_graph(features: Features, edges: np.ndarray | slice = slice(None)) -> Graph:
    topology = features.topology
    return Graph(
        measures=features.nodes,
        offsets=topology.offsets,
        neighbours=topology.neighbours,
        ends=np.stack([topology.sources[edges], topology.targets[edges]]),
    )
