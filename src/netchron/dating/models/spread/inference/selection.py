"""Estimate the true timeline, though an edge's chance of having a date may depend on its time.

If that chance follows some curve over the history, each date lies at a certain true position, and
so do the undated edges on average. The held-out dates show how the model's answer rises with the
true position, so each curve predicts the model's mean answer for the undated edges. The curves
are weighed by how well that comes true.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from netchron.core.network import Dates
from netchron.core.timeline import Timeline

KNOTS = np.linspace(0, 1, 101)
MIDDLES = (KNOTS[1:] + KNOTS[:-1]) / 2
UNEVEN_ODDS, ROUGH_DATES = 0.5, 150
"""The prior odds that time itself, and not only the structure, decides which edges have dates.
They are halved with this many independent dates, since the standard errors are then rough too."""
USUAL_SHIFT = 0.06
"""How much later or earlier the undated edges typically are if only the structure decides."""
MEAN_ERROR, SPREAD_ERROR = 0.02, 0.01
"""How far the regressions of the mean and the variance may be off, however many dates there are."""
CLEAR_SHIFT, CLEAR_PROBABILITY = 0.04, 0.9
"""The undated edges are said to differ if a shift of this size is this probable."""
SHIFT_ERROR, MAX_UNREACHED = 0.25, 0.25
"""The share of a shift that counts as its error, and the most that dateless regions add."""
TILTS = 121
UNCHECKED_ERROR = 0.06
"""Of the timeline, where too few dates are given to check that they are a fair sample."""


class Answers(NamedTuple):
    """What the model said of some edges while it saw no date of theirs."""

    positions: np.ndarray
    surroundings: np.ndarray
    """Four columns: at the two ends, the logarithms of the degrees and of the counts of dates."""


class Selection(NamedTuple):
    """The likeliest curves of the chance of having a date, each with its weight."""

    chances: np.ndarray
    """A row for each curve, and a column for each step of the history."""
    probabilities: np.ndarray
    error: float = 0
    """The standard error of a date's true position."""
    is_uneven: bool = False
    """Whether the undated edges are clearly older or newer than the dated ones."""

    @classmethod
    def unchecked(cls, undated: float) -> Selection:
        """The dates are taken for a fair sample, of a network with this share undated."""
        return cls(np.full((1, len(MIDDLES)), 0.5), np.ones(1), UNCHECKED_ERROR * undated)

    def positions(self, ranks: np.ndarray) -> np.ndarray:
        """For each curve, the true positions before which these shares of the dates lie."""
        return np.array([np.interp(ranks, row, KNOTS) for row in _cumulative(self.chances)])

    def timeline(self, known: Dates) -> Timeline:
        """That of all edges, with a date or without."""
        shares, placed = Timeline(known).shares, known.placed.mean()
        undated = self.undated_shares(shares, known.placed.sum())
        return Timeline(known, placed * shares + (1 - placed) * undated)

    def undated_shares(self, dated: np.ndarray, count: int) -> np.ndarray:
        """The share of the undated edges in each slot, given that of the `count` dated ones.

        An undated edge may lie beyond every date. That is as likely as one more date would be,
        and less so where many edges share the outermost date.
        """
        counts, filled = dated * count, np.flatnonzero(dated)
        for slot, outwards in ((filled[0], -1), (filled[-1], 1)):
            counts[slot + outwards * (slot % 2)] += 1 / max(counts[slot], 1)
        ranks, before = _cumulative(counts[None])[0], np.zeros(len(counts) + 1)
        rows = zip(_cumulative(self.chances), _cumulative(1 - self.chances), strict=True)
        for probability, (with_date, without) in zip(self.probabilities, rows, strict=True):
            before += probability * np.interp(ranks, with_date, without)
        return np.diff(before).clip(0)

    @property
    def shifts(self) -> np.ndarray:
        """For each curve, how much later the undated edges lie than the dated ones, on average."""
        return _mean(1 - self.chances, MIDDLES) - _mean(self.chances, MIDDLES)


def estimate_selection(
    held_out: Answers, undated: Answers, bands: np.ndarray, batches: np.ndarray, share: float
) -> Selection:
    """`bands` place the `held_out` edges among the dates, which are a `share` of all edges."""
    shapes, prior = _shapes()
    curves = Selection(_chances(shapes, share), prior)
    positions = (curves.positions(bands[0]) + curves.positions(bands[1])) / 2
    evidence, unreached = np.zeros(len(shapes)), _unreached(undated, share)
    # The mean tells early from late, and the spread tells the middle of the history from its ends.
    # Many dates nearby are a sign of an edge's time, but they also make an answer bolder,
    # and where no date reaches, the spread says nothing.
    for power, error in ((1, MEAN_ERROR), (2, SPREAD_ERROR + unreached)):
        own, other = (
            Answers((each.positions - 0.5) ** power, each.surroundings[:, : 2 * power])
            for each in (held_out, undated)
        )
        goals = _mean(1 - curves.chances, (MIDDLES - 0.5) ** power)
        evidence += _log_likelihoods(own, other, (positions - 0.5) ** power, goals, batches, error)

    # Where the structure decides, the model's own answers already show the shift.
    seen = undated.positions.mean() - held_out.positions.mean()
    nearest = abs(curves.shifts[:TILTS] - seen).argmin()
    dates = min(len(np.unique(batches)), len(undated.positions))
    prior = UNEVEN_ODDS * dates / (dates + ROUGH_DATES) * prior
    prior[nearest] += np.exp(-((seen / USUAL_SHIFT) ** 2) / 2)
    curves = curves._replace(probabilities=softmax(np.log(prior) + evidence))
    return _summarise(curves, dates, unreached)


def _summarise(curves: Selection, dates: int, unreached: float) -> Selection:
    """The curves around the median shift. A mean would follow every far-fetched one a little."""
    shifts, probabilities = curves.shifts, curves.probabilities
    order = np.argsort(shifts)
    below = np.append(0, np.cumsum(probabilities[order]))
    weights = np.diff(below.clip(0.4, 0.6)) / 0.2
    kept, weights = order[weights > 0], weights[weights > 0]

    positions = curves.positions(np.linspace(0.05, 0.95, 10))
    variance = (probabilities @ (positions - weights @ positions[kept]) ** 2).mean()
    # The further the undated edges lie from the dates, the less those can say of them.
    beyond = SHIFT_ERROR * abs(weights @ shifts[kept]) + unreached
    least = CLEAR_SHIFT + 0.4 / np.sqrt(dates)  # a fair sample of few dates has some shift too
    clearest = max(probabilities @ (side * shifts > least) for side in (-1, 1))
    error = float(np.sqrt(variance + beyond**2))
    return Selection(curves.chances[kept], weights, error, bool(clearest > CLEAR_PROBABILITY))


def _unreached(undated: Answers, share: float) -> float:
    """The share of undated edges with no date at either end, beyond what thin records explain."""
    degrees, counts = np.exp(undated.surroundings[:, :2]), undated.surroundings[:, 3]
    expected = (1 - share / 2) ** (degrees.sum(axis=1) - 2)
    return float(np.clip(np.mean(counts == 0) - expected.mean(), 0, MAX_UNREACHED))


def _log_likelihoods(
    held_out: Answers,
    undated: Answers,
    truths: np.ndarray,
    goals: np.ndarray,
    batches: np.ndarray,
    model_error: float,
) -> np.ndarray:
    """For each curve, regress the held-out answers on its `truths` and their surroundings. Then
    see how far that misses the undated edges' mean answer, if their truths have mean `goals`."""
    # With the surroundings taken out of both sides, one slope is left (Frisch and Waugh 1933).
    design = np.column_stack([np.ones(len(batches)), held_out.surroundings])
    solver = np.linalg.pinv(design, 1e-6)
    carried = np.append(1, undated.surroundings.mean(axis=0)) @ solver
    rest, answers = (each - each @ solver.T @ design.T for each in (truths, held_out.positions))
    spreads = np.square(rest).sum(axis=1) + 1e-9
    slopes, reaches = (rest @ answers / spreads).clip(0), goals - truths @ carried
    misses = undated.positions.mean() - carried @ held_out.positions - slopes * reaches

    influences = (answers - slopes[:, None] * rest) * (
        carried + rest * (reaches / spreads)[:, None]
    )
    variances = np.array([np.square(np.bincount(batches, row)).sum() for row in influences])
    variances += undated.positions.var() / len(undated.positions) + (slopes * model_error) ** 2
    variances += 1e-9
    return -3 * np.log1p(misses**2 / variances / 5) - np.log(variances) / 2  # Student's t


def _shapes() -> tuple[np.ndarray, np.ndarray]:
    """The log odds of having a date over the history, and each shape's prior probability."""
    tilts = np.sinh(np.linspace(-3.2, 3.2, TILTS))[:, None] * MIDDLES
    turns = np.linspace(0.08, 0.92, 15)[:, None]
    steps = [way * np.tanh((MIDDLES - turns) / 0.02) for way in (-9, -1.2, 1.2, 9)]
    peaks = [way * abs(MIDDLES - turns[3:-3:2]) for way in (-14, -7, -3, 3, 7)]
    families = [(tilts, 0.6), (np.vstack(steps), 0.25), (np.vstack(peaks), 0.05)]
    prior = np.concatenate([np.full(len(rows), odds / len(rows)) for rows, odds in families])
    return np.vstack([rows for rows, _ in families]), prior


def _chances(shapes: np.ndarray, share: float) -> np.ndarray:
    """Raise or lower each shape until it gives dates to this share of the edges."""
    levels = np.zeros((len(shapes), 1))
    for step in 32 * 0.5 ** np.arange(16):
        chances = -np.expm1(-np.exp((shapes + levels).clip(-40, 2.5)))
        levels += np.where(chances.mean(axis=1, keepdims=True) < share, step, -step)
    return chances


def _cumulative(densities: np.ndarray) -> np.ndarray:
    sums = np.cumsum(np.pad(densities, [(0, 0), (1, 0)]), axis=1)
    return sums / sums[:, -1:]


def _mean(densities: np.ndarray, values: np.ndarray) -> np.ndarray:
    return densities @ values / densities.sum(axis=1)
