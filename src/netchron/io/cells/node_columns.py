"""Decide which columns of a table of nodes hold the nodes, and what is wanted of them."""

from typing import NamedTuple

import pandas as pd

from netchron.io.cells.columns import ColumnChoice, Role
from netchron.io.cells.names import as_text, is_named
from netchron.io.cells.table import Table

NODE_NAMES = (
    *("node", "name", "id", "nodeid", "nodename", "vertex"),
    *("protein", "gene", "neuron", "rootid", "author", "member", "user"),
)
NODE = Role("node", (("node",), NODE_NAMES))


class NodeLayout(NamedTuple):
    """One kind of table of nodes."""

    content: str
    """What the table gives, in the plural, for messages."""
    values: tuple[Role, ...] = ()
    node: Role | None = None
    """Without this, the nodes are in the column named `node`, or else the one that has most."""

    @property
    def nothing_given(self) -> str:
        value = self.values[0].name if self.values else "value"
        return f"no {self.content}; each row needs a node and a {value}"

    @property
    def columns_unclear(self) -> str:
        wanted = " and ".join(role.name for role in (self.node or NODE, *self.values[:1]))
        return f"cannot tell which columns to use; name them {wanted} in a header"

    def names_a_value(self, keys: set[str]) -> bool:
        return any(keys & role.keys for role in self.values)

    def is_heading(self, keys: set[str]) -> bool:
        names_node = bool(keys & (self.node or NODE).keys)
        return names_node and (self.names_a_value(keys) or not self.values)


class NodeColumns(NamedTuple):
    node: pd.Series
    values: dict[str, pd.Series]
    """By role. A role that no column has is left out."""
    others: list[pd.Series]
    """The columns with no role, apart from row numbers and empty ones."""


def choose_node_columns(table: Table, layout: NodeLayout, node_names: pd.Series) -> NodeColumns:
    choice = ColumnChoice(table)
    roles = [layout.node, *layout.values] if layout.node else layout.values
    choice.take_given(roles)
    choice.take_usual(roles)
    places, rest = choice.places, choice.free
    if len(choice.names) > 2:
        rest = [place for place in rest if _has_cells(choice.at(place))]
    if len(places) + len(rest) > 2:  # row numbers come without a name, and might pass for nodes
        named = choice.named
        rest = [place for place in rest if place in named]
    width = len(places) + len(rest)
    if width < 2:
        raise table.error(layout.nothing_given)

    if layout.node and layout.node.name in places:
        node = places.pop(layout.node.name)
    elif not layout.node and rest:
        node = _with_most_nodes(choice, rest, node_names)
    elif width == 2 and rest:
        node = rest[0]
    else:
        raise table.error(layout.columns_unclear)
    rest = [place for place in rest if place != node]
    if width == 2 and rest and len(layout.values) == 1:
        places[layout.values[0].name] = rest.pop()
    return NodeColumns(choice.at(node), choice.columns(), [choice.at(place) for place in rest])


def _has_cells(column: pd.Series) -> bool:
    """Most columns show it at their first."""
    return bool(is_named(column.iloc[:1]).any() or is_named(column).any())


def _with_most_nodes(choice: ColumnChoice, places: list[int], node_names: pd.Series) -> int:
    if len(places) == 1:
        return places[0]
    spelled = set(as_text(node_names).tolist())

    def fit(place: int) -> tuple[bool, int, bool]:
        found = spelled.intersection(as_text(choice.at(place).dropna().map(str)).tolist())
        return choice.keys[place] == "node", len(found), choice.keys[place] in NODE_NAMES

    return max(places, key=fit)
