"""The second interface of a ranker: that of one that can be trained on dated networks."""

import copy
import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from netchron.core.errors import InputError
from netchron.core.network import Dates
from netchron.dating.features import Features
from netchron.dating.models.ranker import Estimate, Ranker


class Example(NamedTuple):
    """A network to learn from, and the dates that each run may know."""

    features: Features
    known: Sequence[Dates]


class Learner(Ranker):
    """Independent runs of one method. A run's result depends on its dates, number and seed."""

    def __init__(self, seed: int = 0, device: str = "cpu") -> None:
        super().__init__(seed, device)
        self.weights: dict[str, np.ndarray] = {}
        """All that was learned, each array with the run as its first axis."""

    @property
    def is_fitted(self) -> bool:
        return bool(self.weights)

    @property
    def runs(self) -> int:
        self.require_fitted()
        return len(next(iter(self.weights.values())))

    def require_fitted(self) -> None:
        if not self.is_fitted:
            raise InputError(f"{self.name} has not been fitted; make a model with `netchron train`")

    def fit(self, examples: Sequence[Example]) -> Self:
        """Learn new weights from one network or several, which have the same number of runs."""
        self.weights = self._learn(examples)
        self.trained_on = [example.features.topology.fingerprint for example in examples]
        return self

    @abstractmethod
    def predict(self, features: Features) -> np.ndarray:
        """Scores (runs, edges) of any network, lower for older."""

    def estimate(self, features: Features, known: Sequence[Dates]) -> list[Estimate]:
        """The mean of its runs. A learner reads dates only while it is fitted."""
        return [Estimate(self.predict(features).mean(axis=0))] * len(known)

    def arrays(self) -> dict[str, np.ndarray]:
        return self.weights

    def first_runs(self, runs: int) -> Self:
        """A copy with no more than this many runs."""
        first = copy.copy(self)
        first.weights = {name: array[:runs] for name, array in self.weights.items()}
        return first

    def predict_edges(self, features: Features, edges: np.ndarray) -> np.ndarray:
        """`predict`, for some of the edges."""
        return self.predict(features)[:, edges]

    def weights_of_run(self, run: int) -> dict[str, np.ndarray]:
        return {name: array[run] for name, array in self.weights.items()}

    def parameter_count(self) -> int:
        return sum(map(math.prod, self.weight_shapes().values()))

    @abstractmethod
    def weight_shapes(self) -> Mapping[str, tuple[int, ...]]:
        """The shapes that one run's weights must have."""

    @abstractmethod
    def _learn(self, examples: Sequence[Example]) -> dict[str, np.ndarray]: ...


def needs_fitting(ranker: Ranker) -> bool:
    return isinstance(ranker, Learner) and not ranker.is_fitted


def fit_and_estimate(ranker: Ranker, features: Features, known: Sequence[Dates]) -> list[Estimate]:
    """`ranker.estimate`. For a learner that is not fitted, a copy learns each run's own dates."""
    if not isinstance(ranker, Learner) or ranker.is_fitted:
        return ranker.estimate(features, known)
    fitted = copy.copy(ranker).fit([Example(features, known)])
    return [Estimate(scores) for scores in fitted.predict(features)]
