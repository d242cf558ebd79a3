"""The baseline that knows nothing."""

from collections.abc import Sequence

from netchron.core.network import Dates
from netchron.core.seeds import random_stream
from netchron.dating.features import Features
from netchron.dating.models.ranker import Estimate, Ranker


class RandomOrder(Ranker):
    """A seeded shuffle of the edges."""

    name = "random"

    def estimate(self, features: Features, known: Sequence[Dates]) -> list[Estimate]:
        streams = [random_stream(self.seed, "random order", run) for run in range(len(known))]
        return [Estimate(stream.random(features.topology.edge_count)) for stream in streams]
