"""A network and its known dates, as the graph network is given them."""

import numpy as np

from netchron.core.network import Dates, Topology
from netchron.core.timeline import Timeline
from netchron.dating.models.spread.inputs.dates import birth_inputs, date_inputs
from netchron.dating.models.spread.inputs.hints import birth_ranks, hint_inputs
from netchron.dating.models.spread.inputs.long_range import hierarchy_inputs
from netchron.dating.models.spread.inputs.structure import structure_inputs
from netchron.dating.models.spread.inputs.table import InputNames, Inputs
from netchron.features.structure import Structure


class Encoder:
    """`topology` is that of `structure`, though it may lack the weights or the direction."""

    def __init__(self, structure: Structure, topology: Topology, kind: str | None) -> None:
        self.structure, self.topology, self.kind = structure, topology, kind
        self._fixed = Inputs.join(
            structure_inputs(structure), hint_inputs(structure, topology, kind)
        )
        self._hierarchy = hierarchy_inputs(structure, topology)

    def inputs(self, known: Dates) -> tuple[Inputs, np.ndarray]:
        """All inputs, and each edge's band of positions among the `known` dates."""
        timeline = Timeline(known)
        bands = timeline.bands()
        undated = Inputs.join(self._fixed, birth_ranks(self.topology, timeline))
        dated = date_inputs(self.structure, undated, bands), birth_inputs(self.structure, known)
        return Inputs.join(undated, *dated, self._hierarchy), bands


def input_names() -> InputNames:
    """Every network has the same inputs, so the smallest one can tell their names."""
    pair = Topology(np.array([0]), np.array([1]))
    return Encoder(Structure(pair), pair, None).inputs(Dates.unknown(1))[0].names
