"""The baseline of preferential attachment."""

from collections.abc import Sequence

from netchron.core.network import Dates
from netchron.dating.features import Features
from netchron.dating.models.ranker import Estimate, Ranker


class DegreeProduct(Ranker):
    """Edges between well-connected nodes come first."""

    name = "degree_product"

    def estimate(self, features: Features, known: Sequence[Dates]) -> list[Estimate]:
        topology = features.topology
        products = topology.degrees[topology.sources] * topology.degrees[topology.targets]
        return [Estimate(-products.astype(float))] * len(known)
