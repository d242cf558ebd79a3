"""The graph networks that make up a Spread model, and how a model file describes them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from netchron.dating.models.spread.inputs.table import InputNames
from netchron.dating.models.spread.network.weights import Sizes, Weights, weight_shapes


class Parts(NamedTuple):
    """Long training reads dates best, but with hardly any it trusts its own experience too far.
    Its answer is then blended with that of a briefly trained prior."""

    many_dates: Weights
    """Reads a network with enough dates to hold some out."""
    few_dates: Weights
    """Reads any other network."""
    prior: Weights
    """Reads the network with its dates hidden."""

    def on(self, device: str) -> Parts:
        return Parts(*(part._replace(device=device) for part in self))

    def description(self) -> dict[str, Any]:
        return {
            "parts": {
                role: {"inputs": part.inputs._asdict(), "sizes": part.sizes._asdict()}
                for role, part in self._asdict().items()
            }
        }

    def arrays(self) -> dict[str, np.ndarray]:
        parts = self._asdict().items()
        return {
            f"{role}/{name}": each for role, part in parts for name, each in part.arrays.items()
        }

    @classmethod
    def from_file(cls, description: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Parts:
        """A `KeyError`, `TypeError` or `ValueError` means that the two do not fit together."""
        parts = {}
        for role, about in description["parts"].items():
            inputs = InputNames(**{level: tuple(each) for level, each in about["inputs"].items()})
            sizes = Sizes(**about["sizes"])
            shapes = weight_shapes(inputs, sizes)
            own = {name: arrays[f"{role}/{name}"].astype(np.float32) for name in shapes}
            if sizes.width % 16 or {name: array.shape for name, array in own.items()} != shapes:
                raise ValueError("the weights do not have the described sizes")
            parts[role] = Weights(inputs, sizes, own)
        return cls(**parts)
