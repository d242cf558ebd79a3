"""Estimate each group's time, and from those the edges' times.

A ranker reads the graph of pairs, which forgets every meeting but the first. It knows networks at
large, so it counts while dates are few. With more, what is learned from them takes over.
"""

import numpy as np
from scipy.special import logit

from netchron.core.attributes import Attribute
from netchron.core.network import Dates, Network
from netchron.core.ranks import quantiles
from netchron.core.seeds import random_stream
from netchron.core.timeline import GUESS, TAIL, Timeline, slots_at
from netchron.dating.features import Features
from netchron.dating.groups.accuracy import Accuracy
from netchron.dating.groups.distributions import SUMMARY, within
from netchron.dating.groups.pairs import (
    draw_edges,
    earliest_known,
    floors_of,
    from_edges,
    groups_of,
    mean_over,
    own_edges,
)
from netchron.dating.models.learner import fit_and_estimate
from netchron.dating.models.ranker import Estimate, Ranker
from netchron.dating.models.spread.inference.doubt import date_doubts, outside_period
from netchron.dating.models.spread.inference.selection import Selection
from netchron.dating.models.spread.inference.strays import stray_distances
from netchron.dating.restoration.placement import outside_edges
from netchron.io.assembly.attributes import merge_attributes

MIN_DATES, RANKER_DATES = 20, 60
"""It learns from so many dates or more, and the ranker counts for as much as so many."""
WRONG_SHARE = 0.02
THIN_SHARE = 1e-3
"""The edges' timeline has this much of the groups', so that it has room for every group."""


def estimate_groups(network: Network, ranker: Ranker, features: Features, seed: int) -> Estimate:
    """The edges' estimate, which holds that of the groups."""
    groups, given, dates = groups_of(network), network.group_dates, earliest_known(network)
    [ranked] = fit_and_estimate(ranker, features, [dates])
    chances, random = own_edges(network, dates), random_stream(seed, "groups")
    if ranked.intervals is None:  # it cannot say how sure it is, so there is nothing to weigh
        scores = quantiles(ranked.scores)
        places = np.vstack([scores, np.broadcast_to(GUESS, (2, len(scores)))])
        own = Estimate(from_edges(network, chances, places)[:, SUMMARY[0]])
        return ranked._replace(groups=own)

    strays = stray_distances(given)
    known, learned = given.without(strays != 0).without_loose_bounds(), None
    if known.has_order and known.placed.sum() >= MIN_DATES:
        from netchron.dating.groups.learning import learn_from_dates  # loads scikit-learn

        learned = learn_from_dates(groups, _attributes(network), known, random)
    selection = learned.selection if learned else Selection.unchecked(np.mean(~known.placed))

    def timeline_of(trusted: Dates) -> Timeline:
        if learned or (known.has_order and not ranked.nodes):
            return selection.timeline(trusted)
        placed = 1 if ranked.timeline is None else trusted.placed.mean()
        others = Timeline(dates, ranked.timeline).shares
        return Timeline(trusted, placed * Timeline(trusted).shares + (1 - placed) * others)

    # An edge keeps its place within its date. Any other keeps its share of the history, since
    # the ranker's own timeline takes the dates of a group's many pairs for as many dates.
    places, starts = np.vstack([ranked.scores, ranked.intervals]), timeline_of(known).starts
    ranked_starts = Timeline(dates, ranked.timeline).starts
    places[:, dates.placed] = np.interp(places[:, dates.placed], ranked_starts, starts)
    knots = from_edges(network, chances, places)
    if learned:
        share = known.placed.sum() / (known.placed.sum() + RANKER_DATES)
        knots += share * ~known.dated[:, None] * (learned.knots - knots)

    trusted, doubts = given.without_loose_bounds(strays != 0), None
    if known.has_order and known.dated.any():
        if learned:
            logits, apparent = _misfits(learned.among_dates, Timeline(known).bands())
            apparent = np.interp(apparent, Timeline(known).starts, starts)
        else:
            of_edges = np.nan * places[:2] if ranked.doubts is None else ranked.doubts
            doubt, apparent = mean_over(chances, of_edges)
            logits = logit(np.nan_to_num(doubt, nan=WRONG_SHARE))
            apparent = np.where(np.isnan(apparent), knots[:, SUMMARY[0]], apparent)
        doubts = date_doubts(given, logits, apparent, strays, knots[:, SUMMARY].T)
        is_outside = outside_period(given, doubts[0])
        trusted, given = trusted.without(is_outside), given.without(is_outside)

    timeline = timeline_of(trusted)
    first = np.maximum(given.slots[0], floors_of(network))
    bands = timeline.starts[np.stack([first, given.slots[1] + 1])]
    has_timeline = known.has_order or ranked.timeline is not None
    knots = within(knots, bands) if has_timeline else knots
    own = Estimate(
        scores=knots[:, SUMMARY[0]],
        intervals=knots[:, SUMMARY[1:]].T,
        timeline=timeline.shares if has_timeline else None,
        timeline_error=selection.error if learned else max(selection.error, ranked.timeline_error),
        is_uneven=selection.is_uneven,
        doubts=doubts,
    )
    expectation = None
    if learned:  # the held-out dates checked these alone, and the ranker's share only adds to them
        checked, placed = within(learned.knots, bands), np.flatnonzero(known.placed)
        expect = Accuracy(learned.knots, known, selection, random).expect
        own = own._replace(
            expectation=expect(checked[:, 1:-1], checked[:, SUMMARY[0]], given),
            held_out=(placed, learned.knots[placed, SUMMARY[0]]),
            gains=learned.gains,
        )
        guesses = groups.earliest_at_edges(checked[:, SUMMARY[0]])
        expectation = expect(draw_edges(groups, checked, random), guesses, network.dates)
    edges = _of_edges(network, own, draw_edges(groups, knots, random), timeline)
    return edges._replace(
        node_intervals=ranked.node_intervals,
        expectation=expectation or ranked.expectation,
        nodes=ranked.nodes,
    )


def _attributes(network: Network) -> list[Attribute]:
    """A group has its own, and those of its members."""
    groups = groups_of(network)
    own, members = groups.seats[:, groups.seats[1] < network.topology.node_count]
    return [
        *groups.attributes,
        *merge_attributes(network.attributes.nodes, members, own, len(groups)),
    ]


def _misfits(knots: np.ndarray, bands: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The log odds that each date is wrong, and the position that the other dates suggest.

    A wrong date may lie anywhere, and a right one falls off exponentially from the best guess.
    """
    guess, low, high = knots[:, SUMMARY].T
    misses = guess.clip(*bands) - guess
    rates = -np.log(2 * TAIL) / np.where(misses < 0, guess - low, high - guess).clip(0.02)
    return logit(WRONG_SHARE) + rates * abs(misses) - np.log(rates / 2), guess


def _of_edges(network: Network, own: Estimate, draws: np.ndarray, timeline: Timeline) -> Estimate:
    """`own` is the groups' estimate, and the `draws` of the edges lie on their `timeline`."""
    groups, shares = groups_of(network), None
    if own.timeline is not None:
        counts = np.bincount(slots_at(own.timeline, draws).ravel(), minlength=len(own.timeline))
        shares = (1 - THIN_SHARE) * counts / counts.sum() + THIN_SHARE * own.timeline

    def among_edges(positions: np.ndarray) -> np.ndarray:
        if shares is None:
            return positions
        return np.interp(positions, timeline.starts, Timeline(network.dates, shares).starts)

    places = among_edges(np.sort(draws, axis=1)[:, np.subtract(SUMMARY, 1)].T)
    first, doubts, held_out = groups.first_of_edges(groups.slots[1], own.scores), None, None
    if own.doubts is not None:
        # An edge that formed by a date outside the period is as doubtful as that date.
        has_doubt = (
            network.dates.dated | outside_edges(Timeline(network.group_dates, own.timeline))[first]
        )
        doubt, apparent = np.where(has_doubt, own.doubts[:, first], np.nan)
        doubts = np.stack([doubt, among_edges(apparent)])
    if own.held_out is not None:
        guesses = np.full(len(groups), np.nan)
        guesses[own.held_out[0]] = own.held_out[1]
        edges = np.flatnonzero(network.dates.dated & ~np.isnan(guesses[first]))
        held_out = edges, among_edges(guesses[first[edges]])
    return own._replace(
        scores=places[0],
        intervals=places[1:],
        expectation=None,
        held_out=held_out,
        timeline=shares,
        doubts=doubts,
        groups=own,
    )
