"""Read the network, correct that reading by the dates, and say how sure it is."""

from typing import TYPE_CHECKING

import numpy as np

from netchron.core.attributes import Gains
from netchron.core.network import UNDATED, Dates, Topology
from netchron.core.ranks import merge_near_ties
from netchron.core.timeline import Timeline
from netchron.dating.features import Features
from netchron.dating.models.ranker import Estimate
from netchron.dating.models.spread.inference.births import (
    edge_shares,
    estimate_births,
    with_middle_births,
)
from netchron.dating.models.spread.inference.calibration import Calibration
from netchron.dating.models.spread.inference.checking import check_against_dates
from netchron.dating.models.spread.inference.cross_validation import (
    MIN_DATES_TO_CHECK,
    Pass,
    cross_validate,
)
from netchron.dating.models.spread.inference.doubt import date_doubts, outside_period
from netchron.dating.models.spread.inference.selection import Selection
from netchron.dating.models.spread.inference.strays import stray_distances
from netchron.dating.models.spread.inputs.encoding import Encoder
from netchron.dating.models.spread.network.weights import Weights
from netchron.dating.models.spread.parts import Parts

if TYPE_CHECKING:
    from netchron.dating.attributes.encoding import Encoded

PRIOR_DATES = 32
"""The prior's share is a half with no date or hint, and a quarter with this many."""
MIN_PRIOR_SHARE = 0.02
BIRTHS_ERROR = 0.07
"""Of a timeline of the edges that follows from the times of nodes."""
TRUST_IN_BIRTHS = 0.5


def estimate_positions(
    parts: Parts, features: Features, given: Dates, random: np.random.Generator
) -> Estimate:
    """It has an expectation only if that could be cross-validated."""
    encoder = Encoder(features.structure, features.topology, features.kind)
    strays = stray_distances(given)
    known = given.without(strays != 0).without_loose_bounds()
    undated, checked = ~known.placed, None
    if undated.any() and known.has_order and known.placed.sum() >= MIN_DATES_TO_CHECK:
        whole, held_out = cross_validate(encoder, weights := parts.many_dates, known, random)
        checked = check_against_dates(whole, held_out, random, _edge_columns(features))
    else:
        whole = Pass.run(encoder, weights := parts.few_dates, _readable(encoder.topology, known))
    outputs = whole.outputs._replace(edge_states=None, node_states=None, scores=None)
    if not known.dated.any():
        outputs = outputs._replace(doubts=None, apparent=None)
    del whole  # the states take most of the memory

    places = outputs.places
    if checked is None and undated.any():
        places = _with_prior(places, parts.prior, encoder, known)
    calibration = _unchecked(known)
    places = calibration.apply(np.array(places, dtype=float))
    # No date can check a place within a date, so it is trusted no more than its interval is.
    places[0, known.dated] = 0.5 + calibration.trust * (places[0, known.dated] - 0.5)
    selection, expectation, tried = Selection.unchecked(undated.mean()), None, None
    gains: Gains = ()
    if checked is not None:
        places[:, undated], selection, expectation, tried, gains = checked

    shares = doubts = None
    if known.has_order:
        trusted = given.without_loose_bounds(strays != 0)
        if known.dated.any() and weights.can_doubt:
            doubts = date_doubts(given, outputs.doubts, outputs.apparent, strays, places)
            trusted = trusted.without(outside_period(given, doubts[0]))
        shares = selection.timeline(trusted).shares
    firsts = np.sort(np.array(outputs.firsts, dtype=float), axis=0)
    error = selection.error if known.has_order else 0
    nodes = None
    if known.has_births:
        nodes = estimate_births(parts, encoder, known, features.attributes, random)
    # Where few edges have dates, the timeline rests on the nodes.
    own = max(known.has_order * known.placed.sum() / MIN_DATES_TO_CHECK, known.placed.mean())
    if nodes is not None and own < 1:
        by_nodes = edge_shares(encoder.topology, known, nodes, firsts)
        shares = own * Timeline(known, shares).shares + (1 - own) * by_nodes
        error = own * error + (1 - own) * np.hypot(BIRTHS_ERROR, nodes.timeline_error)
    timeline = Timeline(known, shares)
    if doubts is not None:  # the network places a date among the other dates
        apparent = doubts[1, known.dated]
        doubts[1, known.dated] = np.interp(apparent, Timeline(known).starts, timeline.starts)
    low, high = timeline.bands()
    places = low + places * (high - low)
    return Estimate(
        scores=merge_near_ties(places[0]),
        intervals=places[1:],
        node_intervals=firsts,
        expectation=expectation,
        held_out=tried,
        timeline=shares,
        timeline_error=error,
        is_uneven=selection.is_uneven,
        doubts=doubts,
        nodes=nodes,
        gains=gains,
    )


def _edge_columns(features: Features) -> list[Encoded]:
    if not any(features.attributes):
        return []
    from netchron.dating.attributes.network import encode_for_edges  # loads scikit-learn

    return encode_for_edges(features.attributes, features.topology)


def _readable(topology: Topology, known: Dates) -> Dates:
    nodes = known.of_nodes(topology)
    has_bounds = known.birth_bounds is not None and nodes.has_order
    return with_middle_births(known, nodes) if has_bounds else known


def _with_prior(places: np.ndarray, prior: Weights, encoder: Encoder, known: Dates) -> np.ndarray:
    """The places, with those of the undated edges drawn towards what the prior gives them."""
    share = _prior_share(encoder.topology, known)
    if known.has_order:  # where most edges share one date, the prior's spread would drown the rest
        share *= 12 * Timeline(known).bands().mean(axis=0)[known.placed].var()
    if share <= MIN_PRIOR_SHARE:
        return places
    blind = known.keep(np.zeros_like(known.placed)) if known.placed.any() else known
    expected = Pass.run(encoder, prior, _readable(encoder.topology, blind)).outputs.places
    shares = np.where(known.placed, 0, share)
    return (1 - shares) * places + shares * expected


def _prior_share(topology: Topology, known: Dates) -> float:
    """A node's time counts as a date, and direction or weights as `PRIOR_DATES` of them."""
    evidence = known.placed.sum() * known.has_order
    if known.births is not None:
        evidence += (known.births != UNDATED).sum()
    if topology.directed or topology.weights is not None:
        evidence += PRIOR_DATES
    return float(PRIOR_DATES / (PRIOR_DATES + evidence) / 2)


def _unchecked(known: Dates) -> Calibration:
    """Node times say much in any network, so the more there are, the more the reading counts."""
    born = 0 if known.births is None else np.mean(known.births != UNDATED)
    return Calibration(Calibration().trust + TRUST_IN_BIRTHS * float(born))
