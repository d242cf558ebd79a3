"""Estimate when the nodes first appeared, from those whose time is given.

The graph network says where each node's first edge lies among the edges. That is turned into the
node's place among the nodes, and then checked against the given times just as edges are.
"""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from scipy.special import expit, logit, ndtri

from netchron.core.attributes import Attributes
from netchron.core.network import UNDATED, Dates, Topology
from netchron.core.ranks import merge_near_ties, quantiles, quantiles_within
from netchron.core.timeline import TAIL, Timeline, slots_at
from netchron.dating.models.ranker import Estimate
from netchron.dating.models.spread.inference.calibration import Calibration
from netchron.dating.models.spread.inference.checking import check_against_dates
from netchron.dating.models.spread.inference.cross_validation import (
    MIN_DATES_TO_CHECK,
    Pass,
    hold_out,
)
from netchron.dating.models.spread.inference.selection import Answers, Selection
from netchron.dating.models.spread.inference.strays import stray_distances
from netchron.dating.models.spread.inputs.encoding import Encoder
from netchron.dating.models.spread.parts import Parts

DRAWS = ndtri((np.arange(9) + 0.5) / 9)[:, None] / ndtri(1 - TAIL)
"""Equally likely points of a normal distribution whose interval runs from -1 to 1."""
LOG_ODDS = 1.5
"""A difference in the log odds of two places, times this, is the log odds of their order."""


class NodePass(Pass):
    """A reading of the nodes. Its `known` dates, scores and places are theirs."""

    @property
    def worth(self) -> float:
        """The graph network learned mostly from edges, so the nodes have more to correct."""
        return 3

    def describe(self, edges: np.ndarray) -> np.ndarray:
        return np.hstack([self.inputs.nodes[edges], self.outputs.node_states[edges]])

    def answers(self, edges: np.ndarray) -> Answers:
        """A node counts as an edge with itself at both ends."""
        topology = self.structure.topology
        counts = np.add.reduceat(self.known.placed[topology.neighbours], topology.offsets[:-1])
        columns = np.log([topology.degrees[edges], 1 + counts[edges]])
        return Answers(self.places(edges)[0], columns.repeat(2, axis=0).T)


def estimate_births(
    parts: Parts,
    encoder: Encoder,
    known: Dates,
    attributes: Attributes,
    random: np.random.Generator,
) -> Estimate | None:
    """The nodes' own estimate, in shares of the nodes. None if their edges tell as much."""
    topology = encoder.topology
    given = known.of_nodes(topology)
    nodes = given.without(stray_distances(given) != 0).without_loose_bounds()
    count, undated = nodes.placed.sum(), ~nodes.placed
    # One time is a poor guide to the others, and still better than none.
    is_guide = nodes.has_order or (nodes.dated.any() and not known.placed.any())
    if not is_guide or count < min(known.placed.sum(), MIN_DATES_TO_CHECK):
        return None

    def read(hidden: np.ndarray) -> Pass:
        shown = nodes.without(np.isin(np.arange(topology.node_count), hidden))
        return _read_nodes(parts, encoder, known, shown)

    if undated.any() and nodes.has_order and count >= MIN_DATES_TO_CHECK:
        whole, held_out = hold_out(read, nodes, np.arange(count), topology.edge_count, random)
        places = np.array(whole.outputs.places)
        columns = []
        if attributes.nodes:
            from netchron.dating.attributes.network import encode_for_nodes  # loads scikit-learn

            columns = encode_for_nodes(attributes, topology)
        checked = check_against_dates(whole, held_out, random, columns)
        places[:, undated], selection, expectation, tried, gains = checked
        if expectation:
            basis = f"cross-validated on {len(held_out.edges):,} of the given node times"
            expectation = expectation._replace(basis=basis, items="nodes")
    else:
        places = Calibration().apply(np.array(read(np.arange(0)).outputs.places))
        selection, expectation, tried, gains = Selection.unchecked(undated.mean()), None, None, ()

    timeline = selection.timeline(nodes)
    low, high = timeline.bands()
    guesses = merge_near_ties(places[0])
    scores = np.where(
        undated, guesses, low + quantiles_within(nodes.groups, guesses) * (high - low)
    )
    return Estimate(
        scores=scores,
        intervals=np.where(undated, places[1:], timeline.guessed_intervals()),
        expectation=expectation,
        held_out=tried,
        timeline=timeline.shares,
        timeline_error=selection.error,
        is_uneven=selection.is_uneven,
        gains=gains,
    )


def edge_shares(
    topology: Topology, known: Dates, nodes: Estimate, firsts: np.ndarray
) -> np.ndarray:
    """The share of the edges in each slot, if the nodes appeared with their first edges.

    By the time of the first tenth of the nodes, the history had come as far as the first tenth
    of the `firsts`, the intervals of the nodes' first edges.
    """
    given, timeline = known.of_nodes(topology), Timeline(known, nodes.timeline)
    count, slots = topology.node_count, np.arange(known.last_slot + 1)
    starts = np.quantile(_draws(firsts), timeline.starts * count / (count + 1))
    shares = np.diff(starts[1:], prepend=0)
    # A time that only one node has is a moment, and the edges formed before and after it.
    sizes = np.bincount(given.slots[0, given.dated], minlength=len(slots))
    spilled = np.divide(shares, 2 * sizes, np.zeros(len(slots)), where=sizes > 0) * (1 - TAIL)
    spilled[np.flatnonzero(shares)[0]] = 0
    shares += np.convolve(spilled, [1, -2, 1], "same")
    is_later = slots >= min(np.flatnonzero(shares)[-1] | 1, slots[-2]) + 1
    shares[is_later] += (1 - shares.sum()) / is_later.sum()

    # No more edges have formed than have both of their ends.
    born = slots_at(timeline.shares, quantiles(nodes.scores)).clip(*given.slots)
    later = np.maximum(born[topology.sources], born[topology.targets])
    possible = np.cumsum(np.bincount(later, minlength=len(slots))) / len(later)
    return np.diff(np.minimum(np.cumsum(shares), possible), prepend=0).clip(0)


def with_middle_births(known: Dates, nodes: Dates) -> Dates:
    """The graph network reads no bound of a node, so it is told the middle of each as a time.

    Every slot becomes a time of its own, since the middle may lie in a gap.
    """
    timeline = Timeline(nodes)
    middles = slots_at(timeline.shares, timeline.bands().mean(axis=0))
    return Dates.from_steps(
        np.where(known.dated, known.slots[0], UNDATED),
        pa.array(np.arange(known.last_slot + 1)),
        np.where(known.slots == [[0], [known.last_slot]], [[0], [2]], 1) + 2 * known.slots,
        np.where(nodes.placed, middles, UNDATED),
    )


def _read_nodes(parts: Parts, encoder: Encoder, known: Dates, nodes: Dates) -> NodePass:
    """The graph network carries a date much further than a node's time. So it reads twice, the
    second time with each given node's likeliest first edge dated."""
    known = with_middle_births(known, nodes)
    is_many = known.placed.sum() >= MIN_DATES_TO_CHECK
    first = Pass.run(encoder, parts.many_dates if is_many else parts.few_dates, known).outputs
    first = first._replace(edge_states=None)
    known = _with_first_edges(encoder.topology, known, merge_near_ties(first.places[0]))
    second = Pass.run(encoder, parts.many_dates, known)

    firsts = expit((logit(first.firsts) + logit(second.outputs.firsts)) / 2)
    firsts = np.array([merge_near_ties(row) for row in firsts])
    draws = _draws(firsts)
    shares = quantiles(draws.ravel()).reshape(draws.shape).mean(axis=0)
    ends = np.sort(draws.ravel()).searchsorted(np.sort(firsts, axis=0)) / draws.size
    outputs = first._replace(
        node_states=np.hstack([first.node_states, second.outputs.node_states]),
        scores=LOG_ODDS * logit(shares),
        places=np.vstack([shares, ends]),
    )
    return NodePass(encoder.structure, nodes, second.inputs, outputs)


def _with_first_edges(topology: Topology, known: Dates, scores: np.ndarray) -> Dates:
    """Of a node's edges that may have formed with it, the one with the lowest score did."""
    born = known.of_nodes(topology).slots[0]
    ends = np.stack([topology.sources, topology.targets])
    fits = (born[ends] > 0) & (born[ends] >= np.maximum(known.floors(topology), known.slots[0]))
    keys = np.where(fits, np.where(known.dated, -np.inf, scores), np.inf)
    least = np.full(topology.node_count, np.inf)
    np.minimum.at(least, ends, keys)
    slots = np.where(fits & (keys == least[ends]), born[ends], 0).max(axis=0)
    return replace(known, steps=np.where(slots > 0, slots // 2, known.steps))


def _draws(intervals: np.ndarray) -> np.ndarray:
    """For each interval of positions, a column of equally likely ones."""
    low, high = logit(np.asarray(intervals, dtype=float).clip(1e-9, 1 - 1e-9))
    return expit((low + high) / 2 + DRAWS * (high - low) / 2)
