"""Sum up, for each edge and node, the dates that are known nearby.

A date enters as the middle of its band of positions, scaled to run from -1 to 1, so that 0 is
also what no date says.
"""

import numpy as np

from netchron.core.network import UNDATED, Dates
from netchron.core.parallel import by_rows
from netchron.core.products import product
from netchron.core.ranks import quantiles
from netchron.dating.models.spread.inputs.gaps import gap_inputs
from netchron.dating.models.spread.inputs.long_range import mode_inputs
from netchron.dating.models.spread.inputs.neighbours import (
    SIBLING_DATES,
    TRIANGLE_DATES,
    sibling_dates,
    triangle_dates,
)
from netchron.dating.models.spread.inputs.table import Inputs, Named, Rows, prefixed
from netchron.features.structure import Structure

WALK_STEPS, BIRTH_STEPS = (1, 2, 4, 8, 16, 32), (1, 4)
MISFITS = tuple(
    f"{end}_{misfit}"
    for misfit in ("after_mean", "before_first", "after_last")
    for end in ("least", "most")
)
RIDGE = 150
MINOR_SIBLINGS, MAJOR_SIBLINGS = (prefixed(end, SIBLING_DATES) for end in ("minor", "major"))


def date_inputs(structure: Structure, fixed: Inputs, bands: np.ndarray) -> Inputs:
    """`bands` holds each edge's lowest and highest position: 0 and 1 where nothing is known."""
    topology = structure.topology
    low, high = 2 * bands - 1
    dates, shown = (low + high) / 2, high - low < 2 - 1e-6
    edges = np.flatnonzero(shown)
    ends = np.concatenate([topology.sources[edges], topology.targets[edges]])
    twice = np.tile(edges, 2)

    def at_nodes(combine: np.ufunc, values: np.ndarray, start: float) -> np.ndarray:
        combined = np.full(topology.node_count, start)
        combine.at(combined, ends, values[twice])
        return combined

    counts, sums, squares = (at_nodes(np.add, dates**power, 0.0) for power in range(3))
    means, has_date = sums / np.maximum(counts, 1), counts > 0
    first, last = at_nodes(np.minimum, dates, 1.0), at_nodes(np.maximum, dates, -1.0)
    nodes = {
        "has_date": has_date,
        "date_count": np.log1p(counts) / 2,
        "dated_share": counts / np.maximum(topology.degrees, counts),
        "mean_date": 2 * means,
        "shrunken_mean_date": 2 * sums / (counts + 2),
        "date_deviation": 3 * np.sqrt((squares / np.maximum(counts, 1) - means**2).clip(0)),
        "first_date": 2 * first * has_date,
        "last_date": 2 * last * has_date,
        **_diffuse(structure, sums, counts, "date", WALK_STEPS),
    }

    link_dates = np.broadcast_to(np.nan, len(topology.links))
    if len(edges):
        link_shown = structure.link_mean(shown)
        link_dates = structure.link_mean(dates) / np.where(link_shown, link_shown, np.nan)
    siblings = sibling_dates(structure, ends, dates[twice], dates)
    trend, trend_fit = _trend(structure, fixed, dates, edges)
    # The runners-up stand in for a node's first and last date at the edge that gave it.
    second, last_but_one = (
        _runner_up(ends, sign * dates[twice], sign * extreme) * sign
        for sign, extreme in ((1, first), (-1, last))
    )
    first, last = np.where(has_date, first, -1), np.where(has_date, last, 1)

    def from_others(rows: Rows) -> Named:
        """How a date fits with the other dates at its two ends. 0 for an undated edge."""
        own, chosen = dates[rows], np.flatnonzero(shown[rows])
        columns = np.zeros((len(own), len(MISFITS)), dtype=np.float32)
        pair = np.stack([topology.sources[rows][chosen], topology.targets[rows][chosen]])
        own, others = own[chosen], counts[pair] - 1
        misses = (own * others - sums[pair] + own) / (others + 0.5)
        before = np.where(first[pair] < own, first[pair], second[pair]) - own
        after = own - np.where(last[pair] > own, last[pair], last_but_one[pair])
        certainty = others / (others + 2)
        before, after = (np.where(others, each, 0) * certainty for each in (before, after))
        columns[chosen] = (
            2 * np.vstack([np.sort(each, axis=0) for each in (misses, before, after)]).T
        )
        return {MISFITS: columns}

    def per_edge(rows: Rows) -> Named:
        links, (low, high) = topology.link_of_edge[rows], 2 * bands[:, rows] - 1
        pair = topology.sources[rows], topology.targets[rows]
        alike, minor_first = siblings[:, rows], structure.source_is_minor[rows, None]
        return {
            "is_placed": shown[rows],
            "band_low": 2 * low,
            "band_high": 2 * high,
            "link_date": 2 * np.nan_to_num(link_dates[links]),
            # An edge is seldom much older than its younger end, or younger than both ends' last.
            "later_first_date": 2 * np.maximum(first[pair[0]], first[pair[1]]),
            "earlier_last_date": 2 * np.minimum(last[pair[0]], last[pair[1]]),
            TRIANGLE_DATES: 2 * triangle_dates(structure, links, link_dates, len(edges) > 0),
            MINOR_SIBLINGS: minor_first * alike[0] + (1 - minor_first) * alike[1],
            MAJOR_SIBLINGS: minor_first * alike[1] + (1 - minor_first) * alike[0],
            "trend": trend[rows],
            **from_others(rows),
        }

    # How far the dates at one node agree, and how coarse they are.
    pairs, variance = (counts * (counts - 1)).sum(), (dates[edges] ** 2).sum() / max(len(edges), 1)
    partners = np.maximum(counts - 1, 1)
    agreement = ((sums**2 - squares) / partners).sum() / (counts[counts > 1].sum() * variance + 3)
    widths = (high - low)[edges].sum() / max(len(edges), 1)
    network = {
        "has_dates": len(edges) > 0,
        "date_count": np.log1p(min(len(edges), 5000)) / 4,
        "dated_share": 2 * np.sqrt(shown.mean()),
        "adjacent_dates": np.log1p(min(pairs, 5000)) / 4,
        "date_agreement": 2 * agreement,
        "trend_fit": 2 * trend_fit,
        "band_width": widths,
        "date_deviation": 4 * np.sqrt(variance),
    }
    return Inputs.join(
        Inputs.of(per_edge, nodes, network),
        gap_inputs(structure, shown, dates),
        mode_inputs(structure, edges, dates[edges]),
    )


def birth_inputs(structure: Structure, known: Dates) -> Inputs:
    """The nodes' known times by rank, spread as the dates are."""
    ranks, given = np.zeros((2, structure.topology.node_count))
    if known.births is not None:
        born = known.births != UNDATED
        given[born] = structure.topology.degrees[born]
        ranks[born] = 2 * quantiles(known.births[born]) - 1
    nodes = _diffuse(structure, ranks * given, given, "birth", BIRTH_STEPS)
    return Inputs.of(lambda rows: {}, nodes, {})


def _runner_up(ends: np.ndarray, dates: np.ndarray, least: np.ndarray) -> np.ndarray:
    """Each node's second least date, which is the `least` where two edges share that."""
    is_least, second = dates == least[ends], np.ones(len(least))
    np.minimum.at(second, ends[~is_least], dates[~is_least])
    return np.where(np.bincount(ends[is_least], minlength=len(least)) > 1, least, second)


def _diffuse(
    structure: Structure, sums: np.ndarray, counts: np.ndarray, what: str, steps: tuple[int, ...]
) -> Named:
    """The mean date that random walks of several lengths meet, and how many dates they meet."""
    degrees = structure.topology.degrees[:, None]
    carried = (np.column_stack([sums, counts]) / degrees).astype(np.float32)
    usual = counts.sum() / degrees.sum() + 1e-9
    columns = {}
    for step in range(1, steps[-1] + 1):
        carried = product(structure.walk, carried) if counts.any() else carried
        if step in steps:
            total, met = carried.T
            columns[f"{what}_within_{step}"] = 3 * total / (met + 0.1 * usual)
            columns[f"{what}s_met_within_{step}"] = np.log1p(met / usual)
    return columns


def _trend(
    structure: Structure, fixed: Inputs, dates: np.ndarray, edges: np.ndarray
) -> tuple[np.ndarray, float]:
    """A ridge regression of the dates on the structure, and how well it predicts left-out dates."""
    if len(edges) < 2:
        return np.zeros(len(dates)), 0
    edges = edges[:: 1 + len(edges) // 4000]
    minor, major = structure.ends
    inputs = np.hstack([fixed.edges(edges), *structure.at_ends(edges, fixed.nodes)], dtype=float)
    inputs -= inputs.mean(axis=0)
    targets = (dates[edges] - dates[edges].mean()) / (dates[edges].std() + 1e-9)
    solved = inputs @ np.linalg.inv(inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1]))
    slopes, leverage = targets @ solved, (solved * inputs).sum(axis=1)
    left_out = (inputs @ slopes - leverage * targets) / (1 - leverage)
    fit = left_out @ targets / np.sqrt((left_out @ left_out + 1e-9) * (len(edges) + 20))
    width = len(slopes) - 2 * fixed.nodes.shape[1]
    node_slopes = fixed.nodes @ slopes[width:].reshape(2, -1).T.astype(np.float32)
    trend = by_rows(lambda rows: fixed.edges(rows) @ slopes[:width].astype(np.float32), len(dates))
    trend += minor @ node_slopes[:, 0] + major @ node_slopes[:, 1]
    return 2 * (trend - trend.mean()).clip(-2, 2), fit
