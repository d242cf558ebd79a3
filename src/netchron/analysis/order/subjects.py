"""Find what a user asks about: nodes, edges, groups and categories, by their names."""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from netchron.core.errors import InputError
from netchron.core.network import Network
from netchron.io.nodes.categories import Categories

BETWEEN_ENDS, BETWEEN_ITEMS = re.compile(",|--|->"), ";"
KINDS = ("node", "edge", "group", "category")
HOW = "name a node, a group or a category, an edge as A,B, or several of those as A;B;C"


class Subject(NamedTuple):
    """One side of a comparison, by numbers. It came when the middle one of all these did."""

    nodes: np.ndarray
    edges: np.ndarray
    groups: np.ndarray

    @classmethod
    def of(cls, kind: str, numbers: Iterable[int]) -> Subject:
        return cls(*(np.fromiter(numbers if each == kind else (), int) for each in cls._fields))

    @property
    def size(self) -> int:
        return sum(map(len, self))


class Names:
    """A file can only spell a name, so its spelling stands for it."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._nodes = _numbered(network.names)
        self._groups = _numbered(network.groups.names if network.groups else ())

    def find(self, given: Any, categories: Categories | None = None) -> Subject:
        if found := self._find_one(given, categories):
            return found
        items = given
        if isinstance(given, pd.DataFrame) and {"source", "target"} <= set(given):
            items = zip(given["source"], given["target"], strict=True)
        elif isinstance(given, str) and BETWEEN_ITEMS in given:
            items = filter(str.strip, given.split(BETWEEN_ITEMS))
        elif isinstance(given, tuple) and len(given) == 2:
            raise self._error(f"no edge leads from {given[0]!r} to {given[1]!r}")
        elif isinstance(given, str) and self._names_two_nodes(given):
            raise self._error(f"it has no edge {given!r}; for a list of the two nodes, write A;B")
        elif isinstance(given, str | pd.DataFrame) or not isinstance(given, Iterable):
            raise self._error(f"it has nothing called {given!r}; {HOW}")
        parts = [self.find(item, categories) for item in items]
        if not parts:
            raise self._error(f"cannot compare an empty list; {HOW}")
        return Subject(*(np.unique(np.concatenate(each)) for each in zip(*parts, strict=True)))

    def _find_one(self, given: Any, categories: Categories | None) -> Subject | None:
        meanings = dict(self._meanings(given, categories))
        if not meanings and isinstance(given, str):
            kind, _, name = given.strip().partition(":")
            is_marked = kind.lower() in KINDS
            meanings = dict(self._meanings((name if is_marked else given).strip(), categories))
            if is_marked:
                return meanings.get(kind.lower())
        # A name such as "Roe, A." that could be taken apart is still a name.
        named = [kind for kind in meanings if kind != "edge"] or list(meanings)
        if len(named) > 1:
            marked = " or ".join(f"{kind}:{given}" for kind in named)
            raise self._error(f"{given!r} is both a {' and a '.join(named)}; write {marked}")
        return meanings[named[0]] if named else None

    def _meanings(self, given: Any, categories: Categories | None) -> Iterator[tuple[str, Subject]]:
        if not isinstance(given, Hashable):
            return
        for kind, numbers in (("node", self._nodes), ("group", self._groups)):
            if (number := _number(numbers, given)) is not None:
                yield kind, Subject.of(f"{kind}s", [number])
        if categories and (is_named := categories.names == str(given)).any():
            yield "category", Subject.of("nodes", np.flatnonzero(is_named[categories.codes]))
        pairs = [given] if isinstance(given, tuple) and len(given) == 2 else []
        if isinstance(given, str):
            pairs = _pairs(given)
        if len(edges := {edge for pair in pairs for edge in self._edges(*pair)}) == 1:
            yield "edge", Subject.of("edges", edges)

    def _names_two_nodes(self, given: str) -> bool:
        return any(set(pair) <= self._nodes.keys() for pair in _pairs(given))

    def _edges(self, source: Hashable, target: Hashable) -> Iterator[int]:
        topology, ends = (
            self.network.topology,
            [_number(self._nodes, end) for end in (source, target)],
        )
        for one, other in (ends, ends[::-1])[: 2 - topology.directed]:
            if one is not None and other is not None:
                [edge] = self._edge_keys.get_indexer([one * topology.node_count + other])
                yield from [edge] * int(edge >= 0)

    @cached_property
    def _edge_keys(self) -> pd.Index:
        topology = self.network.topology
        return pd.Index(topology.sources.astype(np.int64) * topology.node_count + topology.targets)

    def _error(self, problem: str) -> InputError:
        return InputError(f"{self.network.label}: {problem}")


def _pairs(given: str) -> list[tuple[str, str]]:
    """Each way to cut a text into the two ends of an edge."""
    cuts = (cut.span() for cut in BETWEEN_ENDS.finditer(given))
    return [(given[:start].strip(), given[stop:].strip()) for start, stop in cuts]


def _numbered(names: Iterable[Hashable]) -> dict[Hashable, int]:
    numbers = {name: number for number, name in enumerate(names)}
    return {str(name): number for name, number in numbers.items()} | numbers


def _number(numbers: dict[Hashable, int], name: Hashable) -> int | None:
    return numbers.get(name, numbers.get(str(name)))
