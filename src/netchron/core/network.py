"""The core types: a topology that holds no time, and dates that are kept apart from it."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from netchron.core.attributes import Attributes
from netchron.core.groups import Groups

UNDATED = -1
LOOSE_SHARE = 0.8


@dataclass(frozen=True, eq=False)
class Topology:
    """Who is linked to whom, among nodes numbered from 0. No node is isolated, and no edge a loop.

    In a directed network a→b and b→a are two edges over one *link*. The measures and the
    neighbourhoods are those of the links.
    """

    sources: np.ndarray
    targets: np.ndarray
    directed: bool = False
    weights: np.ndarray | None = None
    """Each edge's weight, NaN where it is missing, if the user gave weights."""

    @property
    def edge_count(self) -> int:
        return len(self.sources)

    @cached_property
    def node_count(self) -> int:
        return int(max(self.sources.max(), self.targets.max())) + 1

    @cached_property
    def _merged(self) -> tuple[np.ndarray, np.ndarray]:
        low, high = np.minimum(self.sources, self.targets), np.maximum(self.sources, self.targets)
        keys, places = np.unique(low.astype(np.int64) * self.node_count + high, return_inverse=True)
        return np.column_stack(np.divmod(keys, self.node_count)), places.astype(np.int32)

    @property
    def links(self) -> np.ndarray:
        """Each linked pair of nodes once, as sorted rows (lower, higher)."""
        return self._merged[0]

    @property
    def link_of_edge(self) -> np.ndarray:
        """Each edge's row in `links`."""
        return self._merged[1]

    @cached_property
    def degrees(self) -> np.ndarray:
        return np.bincount(self.links.ravel())

    @cached_property
    def offsets(self) -> np.ndarray:
        """Node i's neighbours are `neighbours[offsets[i]:offsets[i + 1]]`."""
        return np.concatenate([[0], np.cumsum(self.degrees)])

    @cached_property
    def neighbours(self) -> np.ndarray:
        low, high = self.links.T
        keys = np.concatenate([low * self.node_count + high, high * self.node_count + low])
        return np.sort(keys) % self.node_count

    def least_at_nodes(self, values: np.ndarray) -> np.ndarray:
        """For each node, the least of its edges' values."""
        least = np.full(self.node_count, values.max())
        for end in (self.sources, self.targets):
            np.minimum.at(least, end, values)
        return least

    def first_edges(self, order: np.ndarray) -> np.ndarray:
        """For each node, how many edges of `order` formed before its first."""
        return self.least_at_nodes(np.argsort(order))

    def part(self, edges: np.ndarray) -> tuple[Topology, np.ndarray]:
        """The network of these edges alone, and the number here of each of its nodes."""
        sources, targets = self.sources[edges], self.targets[edges]
        present = np.zeros(self.node_count, dtype=bool)
        present[sources] = present[targets] = True
        numbers = (np.cumsum(present) - 1).astype(sources.dtype)
        weights = None if self.weights is None else self.weights[edges]
        part = Topology(numbers[sources], numbers[targets], self.directed, weights)
        return part, np.flatnonzero(present)

    @cached_property
    def fingerprint(self) -> str:
        """A hash that is the same for every copy of this graph, however its nodes are numbered."""
        colours = self.degrees.astype(np.uint64)
        for _ in range(3):  # colour refinement; the arithmetic wraps around on purpose
            mixed = (colours ^ (colours >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)
            mixed ^= mixed >> np.uint64(32)
            colours = colours + np.add.reduceat(mixed[self.neighbours], self.offsets[:-1])
        return hashlib.sha256(np.sort(colours).astype("<u8").tobytes()).hexdigest()


@dataclass(frozen=True, eq=False)
class Dates:
    """When each edge formed, as far as that is known.

    `times` holds the distinct times, oldest first, in the user's own type: numbers, dates or
    snapshot names. `steps` holds each edge's place in `times`, or `UNDATED`.

    A bound needs the gaps too, so it counts in *slots*: slot 2k + 1 is `times[k]` itself, slot 2k
    is the gap before it, and the last slot is all that follows the last time.
    """

    steps: np.ndarray
    times: pa.Array
    bounds: np.ndarray | None = None
    """Two rows: the first and the last slot in which each edge may lie, if it is undated."""
    births: np.ndarray | None = None
    """Each node's known first appearance, as a place in `times`, or `UNDATED`."""
    birth_bounds: np.ndarray | None = None
    """Two rows: the first and the last slot of each node's first appearance, if that is undated."""

    @classmethod
    def unknown(cls, edges: int) -> Self:
        return cls(np.full(edges, UNDATED), pa.array([], pa.int64()))

    @classmethod
    def from_steps(
        cls,
        steps: np.ndarray,
        times: pa.Array,
        bounds: np.ndarray | None = None,
        births: np.ndarray | None = None,
        birth_bounds: np.ndarray | None = None,
    ) -> Self:
        """Keep only the times in use, since a gap in the steps would betray a hidden date."""
        bounds = _open_where_dated(bounds, steps, len(times))
        birth_bounds = _open_where_dated(birth_bounds, births, len(times))
        used = np.zeros(len(times) + 1, dtype=bool)  # the extra place takes all that names none
        named = [named_times(slots) for slots in (bounds, birth_bounds) if slots is not None]
        for places in (steps, births, *named):
            if places is not None:
                used[places] = True
        used = used[:-1]
        renumbered = np.append(np.cumsum(used) - 1, UNDATED)
        bounds, birth_bounds = (
            None if slots is None else move_slots(slots, renumbered[:-1], used.sum())
            for slots in (bounds, birth_bounds)
        )
        births = None if births is None else renumbered[births]
        return cls(renumbered[steps], times.filter(used), bounds, births, birth_bounds)

    @property
    def dated(self) -> np.ndarray:
        return self.steps != UNDATED

    @property
    def last_slot(self) -> int:
        return 2 * len(self.times)

    @cached_property
    def slots(self) -> np.ndarray:
        """Two rows: the first and the last slot that each edge's own date or bounds allow."""
        if not self.last_slot:  # all the same, and then they need no memory
            return np.broadcast_to(0, (2, len(self.steps)))
        bounds = np.array([[0], [self.last_slot]]) if self.bounds is None else self.bounds
        return np.where(self.dated, 2 * self.steps + 1, bounds)

    @property
    def placed(self) -> np.ndarray:
        """The edges that have a date or a bound."""
        return (self.slots[0] > 0) | (self.slots[1] < self.last_slot)

    @property
    def groups(self) -> np.ndarray:
        """A number that is the same for edges of which the same is known."""
        return self.slots[0] * (self.last_slot + 1) + self.slots[1]

    @property
    def has_order(self) -> bool:
        """Whether some edge is known to be older than another."""
        return bool(self.slots[1].min() < self.slots[0].max())

    @property
    def has_births(self) -> bool:
        """Whether some node has a time or a bound."""
        return self.births is not None or self.birth_bounds is not None

    def get_observations(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the indices of the edges that have a date or a bound, and their `slots`."""
        edges = np.flatnonzero(self.placed)
        return edges, self.slots[:, edges]

    def of_nodes(self, topology: Topology) -> Self:
        """The nodes' first appearances as dates of their own, on the same axis of times."""
        births = np.full(topology.node_count, UNDATED) if self.births is None else self.births
        return type(self)(births, self.times, self.birth_bounds)

    def floors(self, topology: Topology) -> np.ndarray:
        """For each edge, the first slot in which both of its ends may be there."""
        if not self.has_births:
            return np.zeros(len(self.steps), dtype=np.int64)
        first = self.of_nodes(topology).slots[0]
        return np.maximum(first[topology.sources], first[topology.targets])

    def without(self, edges: np.ndarray) -> Self:
        """The same axis of times, with nothing known of the edges in this mask."""
        if not edges.any():
            return self
        bounds = self.bounds
        if bounds is not None:
            bounds = np.where(edges, [[0], [self.last_slot]], bounds)
        return replace(self, steps=np.where(edges, UNDATED, self.steps), bounds=bounds)

    def without_loose_bounds(self, strays: np.ndarray | None = None) -> Self:
        """A bound that holds nearly all the dates says hardly more than no bound does.

        The dates of the edges in the mask `strays` are typos or codes, and do not count.
        """
        counted = self.dated if strays is None else self.dated & ~strays
        if self.bounds is None or not counted.any():
            return self
        counts = np.bincount(self.slots[0, counted], minlength=self.last_slot + 1)
        before = np.append(0, np.cumsum(counts))
        held = before[self.slots[1] + 1] - before[self.slots[0]]
        return self.without(~self.dated & (held > LOOSE_SHARE * before[-1]))

    def keep(self, edges: np.ndarray) -> Self:
        """These dates and bounds with all hidden but those of `edges`, a mask or indices."""
        kept = np.zeros(len(self.steps), dtype=bool)
        kept[edges] = True
        unbounded = [[0], [self.last_slot]]
        bounds = None if self.bounds is None else np.where(kept, self.bounds, unbounded)
        steps = np.where(kept, self.steps, UNDATED)
        return self.from_steps(steps, self.times, bounds, self.births, self.birth_bounds)


def _open_where_dated(
    bounds: np.ndarray | None, steps: np.ndarray | None, count: int
) -> np.ndarray | None:
    """A date needs no bounds. None if nothing else has any, on this axis of `count` times."""
    unbounded = [[0], [2 * count]]
    if bounds is not None and steps is not None:
        bounds = np.where(steps == UNDATED, bounds, unbounded)
    return None if bounds is None or (bounds == unbounded).all() else bounds


def move_slots(slots: np.ndarray, places: np.ndarray, count: int) -> np.ndarray:
    """The same slots on an axis of `count` times, where the present times lie at `places`."""
    named = named_times(slots)
    return slots + 2 * (np.append(places, [count, -1])[named] - named)


def named_times(slots: np.ndarray) -> np.ndarray:
    """Both `>t` and `>=t` name t, as do `<t` and `<=t`. An open end is just off the axis."""
    return (slots - [[1], [0]]) // 2


class Endings(NamedTuple):
    """The earliest and the latest time at which each edge may have ended. Null is open.

    No ranker sees these. An edge that still stands has neither.
    """

    low: pa.Array
    high: pa.Array

    @property
    def ended(self) -> np.ndarray:
        return np.array(self.low.is_valid()) | np.array(self.high.is_valid())


@dataclass(frozen=True, eq=False)
class Network:
    """A user's network: the topology, the dates, and what is needed to answer in their terms."""

    topology: Topology
    dates: Dates
    names: np.ndarray
    """Each node's name."""
    flipped: np.ndarray
    """The edges that the user wrote the other way round. Files tend to put the newer node on one
    side, so an undirected topology does not know which side that was."""
    label: str
    """What messages call the network."""
    account: str
    """One line that says what became of every row."""
    endings: Endings | None = None
    """None if no edge ended."""
    between_snapshots: Dates | None = None
    """For a folder: each edge's bounds, after one snapshot and by the next. In `dates` the
    snapshots are ordered steps, which is what a ranker learns from and is scored on."""
    attributes: Attributes = field(default_factory=Attributes)
    groups: Groups | None = None
    """For a table of groups or events, in which each of those has one time."""
    has_ages: bool = False
    """Whether the user gave ages. All times here are then their negatives: see `core.ages`."""
    layout: tuple[str, ...] = ()
    """For text or a sheet: what each column was read as, such as "time", or "" for any other."""

    @property
    def given(self) -> Dates:
        """What the input says of when each edge formed."""
        return self.between_snapshots or self.dates

    @cached_property
    def group_dates(self) -> Dates:
        """What the input says of each group's time, on the axis of `dates`."""
        slots = self.groups.slots if self.groups else np.zeros((2, 0), dtype=np.int64)
        is_exact = (slots[0] == slots[1]) & (slots[0] % 2 == 1)
        return Dates(np.where(is_exact, slots[0] // 2, UNDATED), self.dates.times, slots)

    @cached_property
    def name_texts(self) -> pa.Array:
        """Each node's name as a file spells it."""
        return pa.array([str(name) for name in self.names], pa.large_string())

    def ends(self) -> tuple[np.ndarray, np.ndarray]:
        """Each edge's source and target node, the way round that the user wrote them."""
        sources, targets = self.topology.sources, self.topology.targets
        return np.where(self.flipped, targets, sources), np.where(self.flipped, sources, targets)
