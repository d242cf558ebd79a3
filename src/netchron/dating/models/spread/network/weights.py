"""The weights of one graph network, with the names of the inputs that they are for."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from netchron.core.errors import InputError
from netchron.dating.models.spread.inputs.table import InputNames
from netchron.dating.models.spread.network.layers import Layer

READS = {
    "whole_in": "network",
    "node_in": "node",
    "edge_in": "edge",
    "edge_minor": "node",
    "edge_major": "node",
}
"""The matrices that have a row for each input, and whose inputs those are."""


class Sizes(NamedTuple):
    width: int
    """Of a state. It is a multiple of 16, the numbers in a line of the cache."""
    layers: int
    line_width: int


def weight_shapes(inputs: InputNames, sizes: Sizes) -> dict[str, tuple[int, ...]]:
    width, layers, line = sizes
    return {name: (len(getattr(inputs, level)), width) for name, level in READS.items()} | {
        "whole_bias": (1, width),
        "node_whole": (width, width),
        "edge_whole": (width, width),
        "layers": (layers * len(Layer._fields), width, width),
        "states": (width, width),
        "line_whole": (width, line),
        "line_band": (2, line),
        "line_head": (line, 2),
        "edge_head": (width, 5),
        "node_head": (width, 2),
    }


class Weights(NamedTuple):
    inputs: InputNames
    sizes: Sizes
    arrays: Mapping[str, np.ndarray]
    device: str = "cpu"
    """Where it is to run. For any other than this, that needs torch."""

    @property
    def can_doubt(self) -> bool:
        """Whether it learned to find wrong dates. One from a file of format 1 did not."""
        return bool(self.arrays["edge_head"][:, 3:].any())

    def for_inputs(self, inputs: InputNames) -> Weights:
        """The same network, reading these inputs. One that it never learned gets zero weights."""
        if inputs == self.inputs:
            return self
        arrays = dict(self.arrays)
        for name, level in READS.items():
            learned, wanted = getattr(self.inputs, level), getattr(inputs, level)
            if unknown := set(learned) - set(wanted):
                raise InputError(
                    f"the model reads {min(unknown)!r}, an input of a newer netchron; upgrade"
                )
            arrays[name] = np.zeros((len(wanted), self.sizes.width), dtype=np.float32)
            arrays[name][[wanted.index(each) for each in learned]] = self.arrays[name]
        return self._replace(inputs=inputs, arrays=arrays)
