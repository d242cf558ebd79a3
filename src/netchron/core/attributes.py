"""What else the user's tables say of the edges and the nodes."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

JOINER = "; "
"""What stands between the values of a cell that has several."""
Gains = tuple[tuple[str, float], ...]
"""What each attribute added to the pairwise accuracy. It is 0 for one that went unused."""


class Attribute(NamedTuple):
    """One column, with a value for each row, edge, node or group."""

    name: str
    values: pa.Array
    """Numbers, dates or text. A gap is null."""

    def take(self, rows: np.ndarray) -> Attribute:
        return Attribute(self.name, self.values.take(rows))


class Attributes(NamedTuple):
    edges: tuple[Attribute, ...] = ()
    nodes: tuple[Attribute, ...] = ()
