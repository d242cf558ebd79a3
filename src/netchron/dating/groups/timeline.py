"""Estimate how a group's chance of having a date depends on its time."""

import numpy as np

from netchron.core.network import Dates
from netchron.core.ranks import quantiles
from netchron.core.timeline import Timeline
from netchron.dating.groups.distributions import LEVELS
from netchron.dating.models.spread.inference.checking import COMPARED_DATES, MAX_IMPORTANCE
from netchron.dating.models.spread.inference.cross_validation import COMPARED_EDGES
from netchron.dating.models.spread.inference.selection import Answers, Selection, estimate_selection

ROUNDS = 3


def select(
    known: Dates,
    dated: np.ndarray,
    undated: np.ndarray,
    knots: np.ndarray,
    surroundings: np.ndarray,
) -> Selection:
    """`knots` place each group among the dates, without its own. The groups are in random order.

    The estimate takes an answer to rise evenly with the true position, which a rank among uneven
    dates does not. So each round gives the answers anew, on the timeline of the round before.
    """
    given, own, other = Timeline(known), dated[:COMPARED_DATES], undated[:COMPARED_EDGES]
    means, found = knots.mean(axis=1), []
    ranks = quantiles(means)
    answers = 0.5 + (ranks - 0.5) * means.std() * 12**0.5
    for _ in range(ROUNDS):
        sides = (Answers(answers[rows], surroundings[rows]) for rows in (own, other))
        bands, batches = given.bands()[:, own], np.arange(len(own))
        found.append(
            estimate_selection(next(sides), next(sides), bands, batches, known.placed.mean())
        )
        positions = np.interp(knots, given.starts, found[-1].timeline(known).starts)
        shares = np.diff(LEVELS) * np.diff(positions).clip(1e-9) / np.diff(knots).clip(1e-9)
        answers = np.average((positions[:, 1:] + positions[:, :-1]) / 2, axis=1, weights=shares)

    def misfit(selection: Selection) -> float:
        """A step and a slope can give the same mean and spread, but not the same distribution."""
        weights = importances(selection, known, dated)
        expected = np.quantile(ranks[dated], LEVELS, weights=weights, method="inverted_cdf")
        return float(np.square(expected - np.quantile(ranks[undated], LEVELS)).sum())

    return min(found, key=misfit)


def importances(selection: Selection, known: Dates, dated: np.ndarray) -> np.ndarray:
    """A dated group stands for the undated ones of its time, so a rare old date counts for many."""
    given = Timeline(known)
    of_undated = Timeline(known, selection.undated_shares(given.shares, known.placed.sum()))
    widths, own = (np.ptp(each.bands()[:, dated], axis=0) for each in (of_undated, given))
    return (widths / own).clip(1e-3, MAX_IMPORTANCE)
