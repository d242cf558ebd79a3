"""Hold out the given dates in turn, and see what the graph network says of those edges."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from netchron.core.network import UNDATED, Dates
from netchron.core.parallel import in_threads
from netchron.core.progress import progress_bar
from netchron.core.ranks import dense_ranks
from netchron.dating.models.spread.inference.selection import Answers
from netchron.dating.models.spread.inputs.encoding import Encoder
from netchron.dating.models.spread.inputs.table import Inputs
from netchron.dating.models.spread.network.layers import Outputs
from netchron.dating.models.spread.network.on_numpy import run_on_numpy
from netchron.dating.models.spread.network.weights import Weights
from netchron.dating.sampling.batches import (
    date_batches,
    dated_by_births,
    dating_nodes,
    is_clustered,
)
from netchron.features.structure import Structure

MIN_DATES_TO_CHECK, MAX_HELD_OUT = 10, 24_000
FOLDS, MIN_PASSES, EDGE_VISITS = 7, 3, 700_000
"""There is a pass for each fold, or as many as fit in the visits."""
CONCURRENT_EDGES = 400_000
"""Passes run side by side while they hold no more edges than this in all."""
COMPARED_EDGES = 6000


class Pass(NamedTuple):
    """One run of the graph network."""

    structure: Structure
    known: Dates
    inputs: Inputs
    outputs: Outputs

    @property
    def worth(self) -> float:
        """How many dates of edges a held-out one counts for, against the pretraining."""
        return 1

    @classmethod
    def run(cls, encoder: Encoder, weights: Weights, known: Dates) -> Pass:
        inputs, bands = encoder.inputs(known)
        if weights.device == "cpu":
            outputs = run_on_numpy(weights, encoder.structure, inputs, bands)
        else:
            from netchron.dating.models.spread.network.on_torch import predict_on_torch

            outputs = predict_on_torch(weights, encoder.structure, inputs, bands)
        return cls(encoder.structure, known, inputs, outputs)

    def places(self, edges: np.ndarray) -> np.ndarray:
        return np.array([row[edges] for row in self.outputs.places], dtype=float)

    def describe(self, edges: np.ndarray) -> np.ndarray:
        """All that the network was told of these edges, and all that it made of that."""
        own = self.places(edges).T, self.inputs.edges(edges), self.outputs.edge_states[edges]
        tables = self.inputs.nodes, self.outputs.node_states
        at_ends = chain(*(self.structure.at_ends(edges, table) for table in tables))
        return np.hstack([*own, *at_ends], dtype=np.float32)

    def answers(self, edges: np.ndarray) -> Answers:
        topology = self.structure.topology
        ends = np.stack([topology.sources[edges], topology.targets[edges]])
        counts = self.inputs.nodes[:, self.inputs.names.node.index("date_count")]
        columns = np.sort([np.log(topology.degrees[ends]), counts[ends]], axis=1).reshape(4, -1)
        return Answers(self.places(edges)[0], columns.T)


class HeldOut(NamedTuple):
    """The held-out edges in random order, each as the pass that hid its date saw it."""

    edges: np.ndarray
    batches: np.ndarray
    """Dates that came together are hidden together, and share a number here."""
    sources: np.ndarray
    """The same for dates that err together: also all of one node's, however many it has."""
    scores: np.ndarray
    places: np.ndarray
    descriptions: np.ndarray
    answers: Answers
    undated_answers: Answers
    """Those for a sample of the undated edges in the same passes, to compare with."""
    undated: np.ndarray
    """That sample."""


def cross_validate(
    encoder: Encoder, weights: Weights, known: Dates, random: np.random.Generator
) -> tuple[Pass, HeldOut]:
    """The pass with all dates shown, and what the other passes said."""
    topology = encoder.topology
    owners = dating_nodes(topology, known) if dated_by_births(topology, known) else None

    def read(hidden: np.ndarray) -> Pass:
        shown = _hide(encoder, known, hidden, owners) if len(hidden) else known
        return Pass.run(encoder, weights, shown)

    batches = date_batches(topology, known)
    whole, held_out = hold_out(read, known, batches, topology.edge_count, random)
    if is_clustered(topology, known):
        rows = np.cumsum(known.placed)[held_out.edges] - 1
        held_out = held_out._replace(sources=dense_ranks(dating_nodes(topology, known))[rows])
    return whole, held_out


def hold_out(
    read: Callable[[np.ndarray], Pass],
    known: Dates,
    batches: np.ndarray,
    edge_count: int,
    random: np.random.Generator,
) -> tuple[Pass, HeldOut]:
    """The same for the dates of edges or of nodes. `read` makes a pass with some of them hidden."""
    edges, batches, passes = _plan(known, batches, edge_count, random)
    undated = random.permutation(np.flatnonzero(~known.placed))[:COMPARED_EDGES]

    def run(number: int) -> Any:
        own = edges[batches % passes == number]
        seen = read(own)
        if number == passes:
            return seen
        answers = *seen.answers(own), *seen.answers(undated[number::passes])
        return seen.outputs.scores[own], seen.places(own).T, seen.describe(own), *answers

    with progress_bar("Checking against the dates", passes + 1) as advance:
        results = in_threads(run, range(passes + 1), most=CONCURRENT_EDGES // edge_count)
        *parts, whole = [(result, advance())[0] for result in results]

    *own, positions, surroundings = map(np.concatenate, zip(*parts, strict=True))
    order = random.permutation(len(edges))
    scores, places, descriptions, *answers = (rows[order] for rows in own)
    compared = Answers(*answers), Answers(positions, surroundings)
    seen = scores.astype(float), places.T, descriptions
    sample = np.concatenate([undated[number::passes] for number in range(passes)])
    return whole, HeldOut(edges[order], batches[order], batches[order], *seen, *compared, sample)


def _plan(
    known: Dates, batches: np.ndarray, edge_count: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, int]:
    """The edges to hold out, their batches and the passes. Batch b is in pass b mod passes."""
    placed = np.flatnonzero(known.placed)
    passes = int(np.clip(EDGE_VISITS // edge_count, MIN_PASSES, FOLDS))
    # A pass hides at most a quarter of the dates, or it would be unlike the one that counts.
    share = min(MAX_HELD_OUT / len(placed), passes / 4, 1)
    passes = 1 if share < 0.1 else passes
    batches = random.permutation(batches.max() + 1)[batches]
    kept = np.flatnonzero(batches <= np.quantile(batches, share))
    kept = kept[np.argsort(batches[kept] % passes, kind="stable")]
    return placed[kept], batches[kept], passes


def _hide(encoder: Encoder, known: Dates, edges: np.ndarray, owners: np.ndarray | None) -> Dates:
    """Where edges were dated by their `owners`' times, all that is known of those goes too."""
    topology, is_hidden = encoder.topology, np.zeros(len(known.steps), dtype=bool)
    is_hidden[edges] = True
    if owners is not None and known.births is not None:
        is_owner = np.zeros(topology.node_count, dtype=bool)
        is_owner[owners[is_hidden[known.placed]]] = True
        is_hidden |= is_owner[topology.sources] | is_owner[topology.targets]
        known = replace(known, births=np.where(is_owner, UNDATED, known.births))
    return known.keep(~is_hidden)  # numbered anew, since the gaps that they leave would betray them
