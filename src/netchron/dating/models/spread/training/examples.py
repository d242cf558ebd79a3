"""Training examples: subgraphs of networks, with their dates hidden as users' are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from netchron.core.network import Dates
from netchron.core.ranks import quantiles
from netchron.dating.models.spread.inputs.encoding import Encoder
from netchron.dating.models.spread.training.knowledge import draw_knowledge, snapshots
from netchron.dating.models.spread.training.simulation.events import TimedEvents, log_uniform
from netchron.dating.models.spread.training.simulation.invented import invent_times
from netchron.dating.models.spread.training.simulation.worlds import simulate
from netchron.dating.models.spread.training.subgraphs import Subgraph, cut_subgraph

EXAMPLES_PER_SUBGRAPH = 5
KEPT_SUBGRAPHS = 100
MIN_SIMULATED_EDGES = 100


class Mixture(NamedTuple):
    odds: dict[str, float]
    """Of each amount and form of dates."""
    real_share: float
    simulated_edges: tuple[int, int]
    real_edges: tuple[int, int]
    lopsided_share: float
    """Of the examples in which nearly all edges belong to the first snapshot."""


GENERAL = Mixture(
    odds={"none": 0.12, "few": 0.22, "share": 0.48, "coarse": 0.08, "bounds": 0.06, "ranges": 0.04},
    real_share=0.4,
    simulated_edges=(1500, 6000),
    real_edges=(2500, 15_000),
    lopsided_share=0.03,
)
PARTLY_DATED = Mixture(
    odds={"few": 0.2, "share": 0.74, "bounds": 0.04, "ranges": 0.02},
    real_share=0.35,
    simulated_edges=(500, 8000),
    real_edges=(300, 20_000),
    lopsided_share=0.15,
)


class TrainingExample(NamedTuple):
    encoder: Encoder
    known: Dates
    truth: np.ndarray
    """Each edge's true time."""
    replaced: np.ndarray
    """The edges whose known date was replaced by one that has nothing to do with them."""


def training_examples(
    real: Sequence[TimedEvents], mixture: Mixture, random: np.random.Generator
) -> Iterator[TrainingExample]:
    """Endless examples. Each real network counts the same, whatever its size."""
    subgraphs: list[Subgraph] = []
    for number in count():
        if number % EXAMPLES_PER_SUBGRAPH == 0:
            if random.random() < mixture.real_share and real:
                subgraph = _real_subgraph(real, mixture.real_edges, random)
            else:
                subgraph = _simulated_subgraph(mixture.simulated_edges, random)
            subgraphs = [*subgraphs[-KEPT_SUBGRAPHS:], subgraph]
        yield _example(subgraphs[random.integers(len(subgraphs))], mixture, random)


def _real_subgraph(
    real: Sequence[TimedEvents], sizes: tuple[int, int], random: np.random.Generator
) -> Subgraph:
    while True:
        events = real[int(random.integers(len(real)))]
        for _ in range(10):
            if subgraph := cut_subgraph(events, int(log_uniform(random, *sizes)), random):
                return subgraph


def _simulated_subgraph(sizes: tuple[int, int], random: np.random.Generator) -> Subgraph:
    while True:
        events = simulate(random)
        size = int(log_uniform(random, *sizes))
        subgraph = cut_subgraph(events, size, random) if len(events.times) else None
        if subgraph and len(subgraph.times) >= MIN_SIMULATED_EDGES:
            return subgraph


def _example(subgraph: Subgraph, mixture: Mixture, random: np.random.Generator) -> TrainingExample:
    structure, truth, kind = subgraph
    topology, edges = structure.topology, len(truth)
    weights = topology.weights if random.random() < 0.2 else None
    setting = str(random.choice(list(mixture.odds), p=list(mixture.odds.values())))
    if setting in ("few", "share") and random.random() < 0.12:
        truth, kind = invent_times(topology, structure.walk, random), None
    if setting in ("few", "share") and random.random() < 0.03:  # a weight may mean anything
        noise = random.normal(0, log_uniform(random, 0.03, 1), edges)
        weights = random.choice([-1, 1]) * quantiles(truth) + noise
    if setting in ("none", "few", "share"):
        lot = random.random()
        if lot < 0.2:
            first = float(random.choice([0, random.uniform(0.3, 0.97)]))
            truth = snapshots(truth, first, 12, random)
        elif lot < 0.2 + mixture.lopsided_share:
            truth = snapshots(truth, 1 - log_uniform(random, 0.01, 0.4), 12, random)
    known, replaced = draw_knowledge(setting, topology, truth, random)
    directed = topology.directed and random.random() < 0.85
    topology = replace(topology, directed=directed, weights=weights)
    kind = kind if random.random() < 0.35 else None
    return TrainingExample(Encoder(structure, topology, kind), known, truth, replaced)
