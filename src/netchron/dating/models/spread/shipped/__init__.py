"""The pretrained models in this folder, and the default ranker, which chooses among them."""

from collections.abc import Sequence
from functools import cache

from netchron.core.network import Dates, Topology
from netchron.dating.features import Features
from netchron.dating.models.ranker import Estimate, Ranker
from netchron.dating.models.spread.card import FOLDER, fold_of
from netchron.dating.models.storage import load_model


class ShippedSpread(Ranker):
    """For each network, Spread with the shipped weights that never saw it."""

    name = "spread"

    def estimate(self, features: Features, known: Sequence[Dates]) -> list[Estimate]:
        return self.for_parts_of(features.topology).estimate(features, known)

    def for_parts_of(self, topology: Topology) -> Ranker:
        """The choice is made on the whole network, since a part of it may not be recognised."""
        return shipped_model(fold_of(topology)).using(self.seed, self.device)


@cache
def shipped_model(fold: int | None) -> Ranker:
    """The one that saw all networks but those of `fold`."""
    return load_model(
        FOLDER / ("all.safetensors" if fold is None else f"without_{fold}.safetensors")
    )
