"""The inputs that the links alone give."""

import numpy as np

from netchron.dating.models.spread.inputs.table import Inputs
from netchron.features.structure import EDGE_MEASURES, Structure


def structure_inputs(structure: Structure) -> Inputs:
    topology = structure.topology
    return Inputs.of(
        lambda rows: {EDGE_MEASURES: structure.edges[rows]},
        {structure.node_measures: structure.nodes},
        {
            "size": np.log(min(topology.edge_count, 20_000) / 3000),
            "mean_degree": np.log(topology.degrees.mean()) - 2,
            "density": np.sqrt(topology.degrees.mean() / topology.node_count) * 3,
        },
    )
