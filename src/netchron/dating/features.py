"""What a ranker sees of a network. It holds no date."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from netchron.core.attributes import Attributes
from netchron.core.network import Topology
from netchron.embeddings import embed_nodes
from netchron.features import Measures
from netchron.features.scaling import scale
from netchron.io.store import read_columns, read_topology, read_vectors

if TYPE_CHECKING:
    from netchron.features.structure import Structure


class Features:
    """What a ranker sees of a network: its topology, kind and attributes, and its measures."""

    def __init__(
        self,
        topology: Topology,
        nodes: np.ndarray | None = None,
        kind: str | None = None,
        attributes: Attributes | None = None,
    ) -> None:
        """`nodes`, a row for each node, takes the place of the scaled node measures."""
        self.topology, self.kind, self._nodes = topology, kind, nodes
        self.attributes = attributes or Attributes()
        self._cached: dict[str, np.ndarray] = {}
        self._made: dict[tuple[str, int], np.ndarray] = {}

    @classmethod
    def from_cache(
        cls,
        topology: str | Path,
        node_measures: str | Path | None = None,
        edge_measures: str | Path | None = None,
        embeddings: Iterable[str | Path] = (),
    ) -> Self:
        """An embedding's file is named for its method."""
        nodes = scale(read_columns(node_measures)) if node_measures else None
        features = cls(read_topology(topology), nodes)
        features._cached = {Path(path).stem: read_vectors(path) for path in embeddings}
        if edge_measures:
            features.edge_measures = read_columns(edge_measures)
        return features

    @property
    def nodes(self) -> np.ndarray:
        """The scaled node measures, a row for each node."""
        if self._nodes is None:
            # Training from cached measures must work without numba and SciPy.
            from netchron.features.nodes import node_measures

            self._nodes = scale(node_measures(self.topology))
        return self._nodes

    @cached_property
    def edge_measures(self) -> Measures:
        from netchron.features.edges import edge_measures  # as above

        return edge_measures(self.topology)

    def embedding(self, name: str, seed: int) -> np.ndarray:
        """The cached one, or else one with the default settings, which is then kept."""
        if name in self._cached:
            return self._cached[name]
        if (name, seed) not in self._made:
            self._made[name, seed] = embed_nodes(name, self.topology, seed)
        return self._made[name, seed]

    @cached_property
    def structure(self) -> Structure:
        from netchron.features.structure import Structure  # as above

        return Structure(self.topology)
