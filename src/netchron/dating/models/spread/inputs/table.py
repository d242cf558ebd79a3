"""The form of the graph network's inputs. A model stores each one's weights by name."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from netchron.core.network import Topology

Rows = slice | np.ndarray
Named = Mapping[Any, Any]
"""A column under its name, or a table of columns under a tuple of names."""


class InputNames(NamedTuple):
    edge: tuple[str, ...]
    node: tuple[str, ...]
    network: tuple[str, ...]


class Inputs(NamedTuple):
    """A row for each edge, a row for each node, and one row for the whole network."""

    names: InputNames
    edge_columns: Callable[[Rows], Named]
    """Those of the edges would fill the memory, so they are made for some rows at a time."""
    nodes: np.ndarray
    network: np.ndarray

    @classmethod
    def of(cls, edges: Callable[[Rows], Named], nodes: Named, network: Named) -> Inputs:
        names = InputNames(_names(edges(slice(0, 1))), _names(nodes), _names(network))
        whole = np.array(list(network.values()), dtype=np.float32)
        return cls(names, edges, _side_by_side(nodes.values()), whole)

    @classmethod
    def join(cls, *parts: Inputs) -> Inputs:
        names, makers, nodes, network = zip(*parts, strict=True)
        return cls(
            InputNames(*(sum(level, ()) for level in zip(*names, strict=True))),
            lambda rows: {name: column for make in makers for name, column in make(rows).items()},
            np.hstack(nodes),
            np.hstack(network),
        )

    def edges(self, rows: Rows) -> np.ndarray:
        return _side_by_side(self.edge_columns(rows).values())


def absent(
    topology: Topology, edge: tuple[str, ...], node: tuple[str, ...], network: tuple[str, ...]
) -> Inputs:
    """Columns of zeros with these names, which take no memory."""
    zeros = np.broadcast_to(np.float32(0), (topology.edge_count, len(edge)))
    nodes = {node: np.zeros((topology.node_count, len(node)), dtype=np.float32)}
    return Inputs.of(lambda rows: {edge: zeros[rows]}, nodes, dict.fromkeys(network, 0))


def correlation(one: np.ndarray, other: np.ndarray, weights: np.ndarray | None = None) -> float:
    """0 where either is constant."""
    if len(one) < 2:
        return 0
    (variance, covariance), (_, other_variance) = np.cov(one, other, aweights=weights, ddof=0)
    return covariance / np.sqrt(variance * other_variance + 1e-6)


def prefixed(prefix: str, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"{prefix}_{name}" for name in names)


def _names(columns: Named) -> tuple[str, ...]:
    return sum(((key,) if isinstance(key, str) else key for key in columns), ())


def _side_by_side(columns: Iterable[np.ndarray]) -> np.ndarray:
    tables = [part[:, None] if part.ndim == 1 else part for part in columns]
    return np.concatenate(tables, 1, dtype=np.float32)
