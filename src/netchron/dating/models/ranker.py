"""The interface of every ranker."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from netchron.core.attributes import Gains
from netchron.core.network import Dates, Topology
from netchron.dating.features import Features


class Expectation(NamedTuple):
    """The pairwise accuracy to expect, among edges of which the same is known."""

    accuracy: float
    basis: str
    """Where the figure comes from, in words."""
    unchecked: float = 1
    """The share of the pairs for which the network's own dates could not check it."""
    items: str = "edges"
    """What the pairs are of: "nodes" where only their times could be held out."""


class Estimate(NamedTuple):
    """One run's answer. A ranker that cannot say how sure it is gives the scores alone."""

    scores: np.ndarray
    """Lower for older. With `intervals`, each is the best guess of the edge's position."""
    intervals: np.ndarray | None = None
    """Two rows: the ends of each edge's interval of positions."""
    node_intervals: np.ndarray | None = None
    """The same for each node's first edge."""
    expectation: Expectation | None = None
    held_out: tuple[np.ndarray, np.ndarray] | None = None
    """The edges that it cross-validated on, and the positions that it then gave them."""
    timeline: np.ndarray | None = None
    """The share of all edges, dated or not, in each slot of the known dates."""
    timeline_error: float = 0
    """The standard error of the position of the middle date, if dates may be missing unevenly."""
    is_uneven: bool = False
    """Whether the undated edges are clearly older or newer than the dated ones."""
    doubts: np.ndarray | None = None
    """Two rows, NaN without a date: the probability that an edge's date is wrong, and the
    position that the rest of the network suggests."""
    nodes: Estimate | None = None
    """Where times of nodes are given: the same for when each node first appeared, with positions
    that are shares of the nodes. Otherwise a node appears with its first edge."""
    groups: Estimate | None = None
    """For a table of groups: the same for each group, with positions that are shares of those."""
    gains: Gains = ()
    """Empty unless the attributes were tried on held-out dates."""


class Ranker(ABC):
    """A method of ordering edges. One that can be trained is also a `Learner`."""

    name: ClassVar[str]

    def __init__(self, seed: int = 0, device: str = "cpu") -> None:
        if device != "cpu":  # a baseline has no use for it, but a mistake should not pass unseen
            from netchron.dating.models.devices import find_device

            find_device(device)
        self.seed, self.device = seed, device
        self.trained_on: list[str] = []
        """Fingerprints of the networks whose dates went into its weights."""

    @abstractmethod
    def estimate(self, features: Features, known: Sequence[Dates]) -> list[Estimate]:
        """An answer for each run's dates. It changes nothing in the ranker."""

    def for_parts_of(self, topology: Topology) -> Ranker:
        """The ranker to use on parts of this network, which it must not have learned from."""
        return self

    def has_seen(self, topology: Topology) -> bool:
        """Whether it learned from this graph, under any node names."""
        return bool(self.trained_on) and topology.fingerprint in self.trained_on

    def arrays(self) -> dict[str, np.ndarray]:
        """Its weights, for the model file."""
        return {}

    def description(self) -> dict[str, Any]:
        """What the model file says of those weights: their inputs by name, and their sizes."""
        return {}

    def using(self, seed: int, device: str) -> Self:
        """A copy with the same weights."""
        other = copy.copy(self)
        Ranker.__init__(other, seed, device)
        other.trained_on = self.trained_on
        return other
