"""A table of results, in the user's own names."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.core.ages import as_ages
from netchron.core.attributes import Attribute
from netchron.core.network import Network
from netchron.io.cells.attributes import carried_name


class Listing(NamedTuple):
    """A result whose first columns name nodes."""

    network: Network
    nodes: dict[str, np.ndarray]
    values: dict[str, np.ndarray | pa.Array]
    """Its times rise, even where the user gave ages."""
    keys: Mapping[str, np.ndarray] = MappingProxyType({})
    """Columns that stand before the names."""

    def carrying(self, attributes: Iterable[Attribute], order: np.ndarray) -> Self:
        """With the user's own columns after ours."""
        carried = {carried_name(name): values.take(order) for name, values in attributes}
        return self._replace(values=self.values | carried)

    def table(self) -> pa.Table:
        """For a file: the names as text."""
        names = {name: self.network.name_texts.take(nodes) for name, nodes in self.nodes.items()}
        return pa.table({**self.keys, **names, **self._shown})

    def frame(self) -> pd.DataFrame:
        """For a caller: the names as they were given, of whatever type."""
        names = pd.Series(self.network.names).array
        frame = pa.table(shown := self._shown).to_pandas(date_as_object=False)
        for name, values in shown.items():  # beside a gap, a long integer would lose digits
            if isinstance(values, pa.Int64Array) and frame[name].abs().max() >= 2**53:
                frame[name] = values.to_pandas(types_mapper=lambda _: pd.Int64Dtype())
        named = {name: names.take(nodes) for name, nodes in self.nodes.items()}
        for place, (name, column) in enumerate({**self.keys, **named}.items()):
            frame.insert(place, name, column)
        return frame

    @property
    def _shown(self) -> dict[str, np.ndarray | pa.Array]:
        return as_ages(self.values) if self.network.has_ages else self.values
