"""Preferential attachment: how to measure it, and a network that grows by nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

import numba
import numpy as np
import pandas as pd

from netchron.analysis.growth.bands import band
from netchron.analysis.growth.sweep import links_along
from netchron.core.network import Topology
from netchron.core.seeds import random_stream

POWERS = np.linspace(-5, 5, 401)
"""A steeper one only says that the nodes of one degree gained all, as the centre of a star does."""
PATIENCE = 100
"""After this many draws of pairs that are linked already, the network counts as full."""


class Gains(NamedTuple):
    """For each degree that nodes have at the start: how many do, and what they gain in all."""

    degrees: np.ndarray
    nodes: np.ndarray
    gains: np.ndarray

    def power(self) -> float:
        """The likeliest power in gain ∝ degree^power, if the gains are Poisson counts."""
        if len(self.degrees) < 2 or not self.gains.any():
            return np.nan
        # It is the one under which a gain's degree has, on average, the logarithm that it had.
        logs = np.log(self.degrees)
        rates = self.nodes * np.exp(POWERS[:, None] * logs)
        expected, seen = rates @ logs / rates.sum(axis=1), np.average(logs, weights=self.gains)
        return float(np.interp(seen, expected, POWERS, left=np.nan, right=np.nan))


def degree_gains(topology: Topology, order: np.ndarray, start: int) -> Gains:
    """What the nodes gain in degree from the first `start` edges of `order` to the end."""
    early, _ = links_along(topology, order, np.array([start]))
    degrees = np.bincount(early.ravel(), minlength=topology.node_count)
    nodes, gains = np.bincount(degrees), np.bincount(degrees, topology.degrees - degrees)
    found = np.flatnonzero(nodes[1:]) + 1
    return Gains(found, nodes[found], gains[found])


def attachment_table(histories: Sequence[Gains]) -> pd.DataFrame:
    """For each degree: the mean count of its nodes, their mean gain, and its running sum κ(k).

    With no preference κ grows like k, and with linear preference like k².

    >>> star = Topology(np.array([0, 0, 0]), np.array([1, 2, 3]))
    >>> attachment_table([degree_gains(star, np.arange(3), 2)])[["degree", "nodes", "gain"]]
       degree  nodes  gain
    0       1    2.0   0.0
    1       2    1.0   1.0
    """
    degrees = np.unique(np.concatenate([each.degrees for each in histories]))
    nodes, gains = np.zeros(len(degrees)), np.full((len(histories), len(degrees)), np.nan)
    for row, each in zip(gains, histories, strict=True):
        places = degrees.searchsorted(each.degrees)
        nodes[places] += each.nodes
        row[places] = each.gains / each.nodes
    return pd.DataFrame(
        {"degree": degrees, "nodes": nodes / len(histories)}
        | band("gain", gains)
        | band("cumulative_gain", np.nancumsum(gains, axis=1))
    )


def pure_attachment(topology: Topology, order: np.ndarray, seed: int) -> Topology:
    """As many edges, oldest first, that choose their ends by degree alone.

    The nodes arrive when they do along `order`, so the mean degree keeps pace. Each joins by one
    edge, and waits its turn if two arrive at once.
    """
    ends = np.column_stack([topology.sources, topology.targets])[order]
    random = random_stream(seed, "pure attachment")
    nodes, firsts = np.unique(random.permuted(ends, axis=1), return_index=True)
    queue = np.argsort(firsts)
    grown = _attach(
        nodes[queue].astype(np.int64), firsts[queue] // 2, len(order), topology.directed, random
    )
    return Topology(grown[::2], grown[1::2], topology.directed)


@numba.njit(cache=True)
def _attach(
    queue: np.ndarray, due: np.ndarray, edges: int, directed: bool, random: np.random.Generator
) -> np.ndarray:
    """The edges' ends in turn. A draw from those so far is a draw by degree."""
    ends, nodes, joined = np.zeros(2 * edges, np.int64), len(queue), 2
    ends[0], ends[1] = queue[0], queue[1]
    linked = {-1}
    for edge in range(edges):
        one, other, tries = ends[0], ends[1], 0
        while True:
            if edge:
                one, other = _draw(ends, 2 * edge, random), _draw(ends, 2 * edge, random)
            if edge and joined < nodes and (due[joined] <= edge or tries >= PATIENCE):
                one, joined = queue[joined], joined + 1
            elif tries >= PATIENCE:
                one, other = _draw(queue, nodes, random), _draw(queue, nodes, random)
            key = one * nodes + other if directed else min(one, other) * nodes + max(one, other)
            if one != other and key not in linked:
                break
            tries += 1
        linked.add(key)
        ends[2 * edge], ends[2 * edge + 1] = one, other
    return ends


@numba.njit(cache=True)
def _draw(values: np.ndarray, count: int, random: np.random.Generator) -> int:
    """One of the first `count`. The generator's own `integers` takes a second to compile."""
    return values[int(random.random() * count)]
