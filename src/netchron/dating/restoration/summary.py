"""Say in plain words how far to trust a restoration."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from netchron.core.ages import users_times
from netchron.core.network import Dates, named_times
from netchron.core.timeline import COVERAGE, Timeline, slots_at
from netchron.dating.models.ranker import Estimate
from netchron.dating.restoration.gains import describe_attributes
from netchron.dating.restoration.placement import Dealt, deal_nodes, outside_edges, timeline_of
from netchron.dating.restoration.restoration import Restoration
from netchron.dating.restoration.spans import spell_span

LITTLE_ACCURACY = 0.62
FEW_DATES = 20
NAMED_DOUBTS = 3
MANY_BEYOND = 0.1


class Note(NamedTuple):
    text: str
    warns: bool = False
    topic: str = ""
    """The page puts notes on "accuracy" and "doubts" beside those, and the rest by its answer."""


def summarise(restoration: Restoration) -> Iterator[Note]:
    dates = restoration.timeline.dates
    if is_all_given(dates):
        yield Note("Every edge has a date of its own, so the order is as given.")
    else:
        yield from (note._replace(topic="accuracy") for note in _accuracy(restoration))
    for text in describe_attributes(restoration.network, restoration.estimate):
        yield Note(text, topic="accuracy")
    if dates.placed.any() and not dates.placed.all():
        yield from _gaps(restoration)
    if restoration.estimate.nodes:
        yield from _nodes(restoration, restoration.estimate.nodes)
    yield from (note._replace(topic="doubts") for note in _doubts(restoration))
    network = restoration.network
    if network.between_snapshots:
        yield Note(
            "An edge formed by the first snapshot that has it, and after the one before. Its "
            "`time` is an estimate, which takes edges to form at an even rate in between."
        )
    if network.endings:
        yield Note(
            f"Edges that have ended: {network.endings.ended.sum():,} of "
            f"{network.topology.edge_count:,}. They keep their place in the order, and `end_low` "
            "and `end_high` say when they ended."
        )


def is_all_given(dates: Dates) -> bool:
    return bool(dates.dated.all()) and len(np.unique(dates.steps)) == len(dates.steps)


def _accuracy(restoration: Restoration) -> Iterator[Note]:
    dates, expectation = restoration.timeline.dates, restoration.estimate.expectation
    if expectation is None:
        yield Note(
            "This model cannot say how sure it is, so the intervals are those of a guess. "
            "`netchron evaluate` measures its accuracy, on a network like this that has dates."
        )
        return
    undated = ~dates.placed
    if not undated.any() and dates.has_order:
        yield Note("Every edge has a date or a bound, so only the order within those is estimated.")
    pairs = (
        f"undated {expectation.items}" if undated.any() else "edges that share a date or a bound"
    )
    _, low, high = restoration.placement.positions[:, undated if undated.any() else slice(None)]
    yield Note(
        f"Expected accuracy: {expectation.accuracy:.3f}, {expectation.basis}. "
        f"That is the share of pairs of {pairs} in the right order; 0.5 is chance."
    )
    whose = "Their" if expectation.items == "edges" else "The edges'"
    yield Note(
        f"{whose} {COVERAGE:.0%} intervals span {np.mean(high - low):.1%} of the history "
        "on average."
    )
    if expectation.items == "nodes":
        return
    if dates.births is not None and expectation.unchecked == 1:
        yield Note(
            "That figure is for networks with no node times. With yours it is likely higher."
        )
    elif restoration.network.topology.directed and not dates.has_order:
        yield Note(
            "That figure is for networks without direction. It is far higher where every edge "
            "points back in time, as citations do. Otherwise do not rely on any one edge's place.",
            warns=True,
        )
    elif expectation.accuracy < LITTLE_ACCURACY and (undated.any() or not dates.has_order):
        yield Note(
            "The structure says little about the order, so the intervals are wide: do not rely on "
            "any one edge's place. More dates help most, and `netchron suggest` picks which.",
            warns=True,
        )
    elif expectation.accuracy < LITTLE_ACCURACY:
        yield Note("The structure says little about the order within a date: do not rely on it.")


def _gaps(restoration: Restoration) -> Iterator[Note]:
    """What is known of the period that the undated edges come from."""
    estimate, dates = restoration.estimate, restoration.timeline.dates
    named = named_times(dates.slots[:, dates.placed & ~outside_edges(restoration.timeline)])
    network = restoration.network
    first = users_times(network, dates.times.take([named[named >= 0].min()])).cast(pa.string())[0]
    bound = f"{'>' if network.has_ages else '<'}{first}"
    mend = f"If you know that they are older or newer, give them a bound such as {bound}."
    if estimate.timeline is None:
        yield Note(f"The undated edges are taken to come from the period of the others. {mend}")
    elif estimate.held_out is None:
        yield Note(f"So few dates cannot show whether the undated edges are like them. {mend}")
    elif estimate.is_uneven:
        yield from _shift(restoration, restoration.timeline, restoration.dealt, "edges")


def _nodes(restoration: Restoration, own: Estimate) -> Iterator[Note]:
    """What the given times of nodes say of the other nodes, and of the edges."""
    network, estimate, expectation = restoration.network, restoration.estimate, own.expectation
    timeline = timeline_of(network.dates.of_nodes(network.topology), own)
    if expectation and expectation != estimate.expectation:
        yield Note(
            f"For pairs of undated nodes it is {expectation.accuracy:.3f}, {expectation.basis}.",
            topic="accuracy",
        )
    if own.is_uneven:
        born = deal_nodes(network.topology, network.dates, estimate, own, restoration.ceilings)
        yield from _shift(restoration, timeline, born, "nodes")
    elif expectation and expectation.accuracy < LITTLE_ACCURACY:
        yield Note(
            "The structure says little about when the nodes appeared. The undated nodes are taken "
            "to be like the dated ones, which nothing here can check: do not rely on their times.",
            warns=True,
        )
    elif not expectation and not timeline.dates.placed.all():
        yield Note("The node times are too few to show whether the undated nodes are like them.")
    if not network.dates.placed.any():
        yield Note(
            "The edges' times follow from those of the nodes, which are taken to have appeared "
            "with their first edges. A few dated edges would check that."
        )
        if (beyond := restoration.timeline.shares[-1]) > MANY_BEYOND:
            yield Note(
                f"About {beyond:.0%} of the edges look newer than every given time. Nothing says "
                "by how much, so an edge that may be among them has an interval with an open end.",
                warns=True,
            )


def _shift(
    restoration: Restoration, timeline: Timeline, dealt: Dealt, items: str
) -> Iterator[Note]:
    dates, (positions, slots) = timeline.dates, dealt
    is_older = positions[~dates.placed].mean() < positions[dates.placed].mean()
    # The mean of the quantiles, since the times may be too long to add up.
    steps = [
        np.quantile(slots[edges], np.linspace(0.025, 0.975, 20), method="nearest") // 2
        for edges in (dates.placed, ~dates.placed)
    ]
    period = np.flatnonzero(~restoration.stray_times)
    span = spell_span(dates.times, *np.clip(steps, period[0], period[-1]))
    side = "older" if is_older else "newer"
    end = "time_low" if is_older != restoration.network.has_ages else "time_high"
    outermost = slots_at(timeline.shares, np.array([0.0 if is_older else 1.0]))[0]
    beyond = timeline.shares[outermost] * (outermost % 2 == 0) / (~dates.placed).mean()
    yield Note(
        f"The dates are missing unevenly: the undated {items} look {side} than the dated ones, by "
        f"{'at least' if beyond > MANY_BEYOND else 'about'} {span}. The times allow for that."
    )
    if beyond > MANY_BEYOND:
        yield Note(
            f"Many of them may be {side} than every date. Nothing says by how much, so their "
            f"`time` is just the nearest date, and their {end} is empty.",
            warns=True,
        )


def _doubts(restoration: Restoration) -> Iterator[Note]:
    if restoration.estimate.doubts is None:
        return
    network, doubts = restoration.network, restoration.estimate.doubts[0]
    # An edge with only a bound has a doubt too, if a stray group gave it that bound.
    doubted = np.flatnonzero((doubts > 0.5) & network.dates.dated)
    worst = doubted[np.argsort(-doubts[doubted], kind="stable")[:NAMED_DOUBTS]]
    if len(worst):
        ends = (network.name_texts.take(end[worst]) for end in network.ends())
        times = (
            network.dates.times.take(network.dates.steps[worst]),
            restoration.apparent_times(worst),
        )
        shown = (users_times(network, column) for column in times)
        columns = (column.cast(pa.string()).to_pylist() for column in (*ends, *shown))
        named = "; ".join(
            f"{source!r} to {target!r} is dated {given} but looks like {apparent}"
            for source, target, given, apparent in zip(*columns, strict=True)
        )
        yield Note(
            f"Dates that do not fit the rest of the network, with a `doubt` over a half: "
            f"{len(doubted):,} of {network.dates.dated.sum():,}. They are kept as given. "
            f"The worst: {named}."
        )
