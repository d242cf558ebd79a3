"""What a file is read for. By this a reader finds the sheet, the separator and the header."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

import pandas as pd

from netchron.io.cells.attributes import carried_name
from netchron.io.cells.columns import is_name, name_key
from netchron.io.cells.edge_columns import END_NAMES, NODE_LIKE_END_NAMES, USUAL_NAMES
from netchron.io.cells.node_columns import NodeLayout
from netchron.io.options import COLUMN_OPTIONS, Column, ReadOptions

RESULT_NAMES = ("rank", "position", "dated", "bound", "endlow", "endhigh", "sample")


@dataclass(frozen=True)
class Request:
    options: ReadOptions
    nodes: NodeLayout | None = None
    """With this a table of nodes is wanted, and without it one of edges or groups."""
    node_names: pd.Series = field(default_factory=lambda: pd.Series(dtype="str"))
    """Of the network that a table of nodes is about."""

    @property
    def given(self) -> list[Column]:
        """The columns that options name."""
        of_edges = (getattr(self.options, role) for role in COLUMN_OPTIONS)
        of_nodes = (role.given for role in self.nodes.values) if self.nodes else ()
        named = chain(of_edges, of_nodes, self.options.attribute_columns)
        return [column for column in named if column is not None]

    def is_heading(self, cells: Iterable[str], node_like: bool = False) -> bool:
        """Whether a row names the columns that the table cannot do without."""
        keys, options = {name_key(cell) for cell in cells}, self.options
        if self.nodes:
            return self.nodes.is_heading(keys)
        if options.has_groups:
            named = {name_key(name) for name in (options.group, options.member) if is_name(name)}
            return bool(named) and named <= keys
        return any(
            name_key(options.source if is_name(options.source) else source) in keys
            and name_key(options.target if is_name(options.target) else target) in keys
            for source, target in (NODE_LIKE_END_NAMES if node_like else END_NAMES)
        )

    def may_use(self, place: int, name: str) -> bool:
        """False only for a column of a table with a header that will surely not be chosen."""
        given = set(map(name_key, self.given))
        given |= {name_key(carried_name(str(each))) for each in self.options.attribute_columns}
        is_wanted = name_key(name) in {*USUAL_NAMES, *RESULT_NAMES, *given}
        return is_wanted or str(place + 1) in given or place < 3 or self.nodes is not None
