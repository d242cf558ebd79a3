"""The six ways in which the ensemble sees an edge."""

from collections.abc import Mapping

import numpy as np

from netchron.dating.features import Features
from netchron.embeddings import CPNN_EMBEDDINGS, DIMENSIONS

MEASURES = "measures"
WIDTHS = {**dict.fromkeys(CPNN_EMBEDDINGS, DIMENSIONS), MEASURES: 11}


class Views:
    """An embedding gives an edge the product of its ends' vectors. The sixth is its measures."""

    def __init__(self, features: Features, seed: int) -> None:
        self.topology = features.topology
        self.vectors: Mapping[str, np.ndarray] = {
            name: features.embedding(name, seed) for name in CPNN_EMBEDDINGS
        }
        measures = np.column_stack(list(features.edge_measures.values()))
        spans = np.ptp(measures, axis=0)
        # Blown up, rounding error would order symmetric edges.
        spans[spans <= 1e-9 * measures.max(axis=0)] = np.inf
        self.measures = ((measures - measures.min(axis=0)) / spans).astype(np.float32)

    def of(self, edges: np.ndarray) -> dict[str, np.ndarray]:
        """Each view of `edges`, an array of any shape, along one more axis."""
        ends = self.topology.sources[edges], self.topology.targets[edges]
        products = {name: rows[ends[0]] * rows[ends[1]] for name, rows in self.vectors.items()}
        return products | {MEASURES: self.measures[edges]}
