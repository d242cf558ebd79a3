"""Spread as a ranker."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from netchron.core.network import Dates
from netchron.core.seeds import random_stream
from netchron.dating.features import Features
from netchron.dating.models.ranker import Estimate, Expectation, Ranker
from netchron.dating.models.spread.card import held_out_accuracy
from netchron.dating.models.spread.inference.estimation import estimate_positions
from netchron.dating.models.spread.inference.strays import stray_distances
from netchron.dating.models.spread.parts import Parts


class Spread(Ranker):
    """A pretrained model. It is never fitted: a network's dates are an input of `estimate`."""

    name = "spread"

    def __init__(self, parts: Parts, seed: int = 0, device: str = "cpu") -> None:
        super().__init__(seed, device)
        self.parts = parts

    def estimate(self, features: Features, known: Sequence[Dates]) -> list[Estimate]:
        estimates = []
        for run, dates in enumerate(known):
            random = random_stream(self.seed, "held out", run)
            estimate = estimate_positions(self.parts.on(self.device), features, dates, random)
            given = dates.without_loose_bounds(stray_distances(dates) != 0)
            expectation = _expectation(estimate.expectation, given, features)
            if estimate.nodes and estimate.expectation is None and not given.placed.all():
                expectation = estimate.nodes.expectation or expectation
            estimates.append(estimate._replace(expectation=expectation))
        return estimates

    def arrays(self) -> dict[str, np.ndarray]:
        return self.parts.arrays()

    def description(self) -> dict[str, Any]:
        return self.parts.description()


def _expectation(checked: Expectation | None, known: Dates, features: Features) -> Expectation:
    """What could not be cross-validated comes from the benchmark's setting that is most alike."""
    if checked is not None and not known.placed.all():  # or it would be that of the strays alone
        within = held_out_accuracy("latest", features.kind).accuracy
        accuracy = checked.accuracy + checked.unchecked * (within - checked.accuracy)
        return checked._replace(accuracy=accuracy)
    setting = "none"
    if known.has_order and known.placed.all():
        setting = "coarse" if known.dated.all() else "latest"
    return held_out_accuracy(setting, features.kind)
