"""Correct and calibrate the graph network's answer by its mistakes on the held-out dates."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.special import expit, logit

from netchron.core.attributes import Gains
from netchron.core.network import Dates
from netchron.core.parallel import by_rows
from netchron.core.scores import pairwise_accuracy, untied_pairs
from netchron.core.timeline import Timeline
from netchron.dating.models.ranker import Expectation
from netchron.dating.models.spread.inference.calibration import Calibration, centred_on
from netchron.dating.models.spread.inference.correction import Correction
from netchron.dating.models.spread.inference.cross_validation import FOLDS, HeldOut, Pass
from netchron.dating.models.spread.inference.selection import Answers, Selection, estimate_selection

if TYPE_CHECKING:
    from netchron.dating.attributes.encoding import Encoded

CORRECTED_ROWS = 1024
COMPARED_DATES, RESAMPLED = 3000, 12_000
MAX_IMPORTANCE = 20
EDGE_OF_ODDS = 0.01
"""Nearer to an end of the history than this, the log odds of a place mean little."""
CONFIDENCE_DATES = 20
"""How many held-out dates weigh as much as the accuracy that the network itself expects."""


class Checked(NamedTuple):
    places: np.ndarray
    """For the undated edges, three rows: the best guess of the position, and its interval."""
    selection: Selection
    expectation: Expectation | None
    """None if the held-out dates are all the same."""
    held_out: tuple[np.ndarray, np.ndarray]
    gains: Gains


def check_against_dates(
    whole: Pass, held_out: HeldOut, random: np.random.Generator, columns: Sequence[Encoded] = ()
) -> Checked:
    """`columns` are the attributes, which correct the answer further if they can."""
    known, edges, given = whole.known, held_out.edges, Timeline(whole.known)
    undated, times = np.flatnonzero(~known.placed), given.bands()[:, edges].mean(axis=0)
    selection, of_undated, importance = _weigh_dates(known, held_out)
    scores = _corrected_scores(whole, held_out, times, importance, undated)
    places = _reorder(np.hstack([held_out.places, whole.places(undated)]), scores)

    plain, explained = places[0, : len(edges)], 0.0
    gains: Gains = ()
    if columns:
        from netchron.dating.attributes.learning import Dated, learn  # loads scikit-learn

        truths = selection.timeline(known).bands()[:, edges].mean(axis=0)
        dated = Dated(edges, truths, plain, held_out.batches, importance)
        tried, guesses, gains = learn(columns, dated, undated, places[0, len(edges) :], random)
    if any(gain for _, gain in gains):
        before, after = (np.cov(truths - each, aweights=importance) for each in (plain, tried))
        explained, guesses = max(0.0, float(1 - after / before)), np.append(tried, guesses)
        # The attributes also show whether the undated edges are older or newer than the dated.
        shifts = np.zeros(len(known.steps))
        shifts[np.append(edges, undated)] = guesses - places[0]
        selection, of_undated, importance = _weigh_dates(known, _shifted(held_out, shifts))
        places = _around(guesses, places, np.sqrt(1 - explained))

    timeline = selection.timeline(known)
    bands, independent = timeline.bands()[:, edges], len(np.unique(held_out.batches))
    mean = of_undated @ (timeline.starts[:-1] + timeline.shares / 2)
    places = centred_on(places, mean, random.choice(places[0, len(edges) :], RESAMPLED))
    tried, places = np.hsplit(places, [len(edges)])

    drawn = _resample(importance)
    effective = independent * importance.mean() ** 2 / np.square(importance).mean()
    calibration = Calibration.fit(tried[:, drawn], bands[:, drawn], effective, random, explained)
    without, reached = (pairwise_accuracy(times[drawn], each[drawn]) for each in (plain, tried[0]))
    # The undated edges may have less to go by than the held-out ones had, or more.
    surplus = without - _confidence(held_out.scores[drawn])
    # A few held-out edges join in, since a handful of undated ones make too few pairs.
    own = np.append(whole.outputs.scores[undated], held_out.scores[drawn[:: len(drawn) // 20]])
    # Where most dates are the same, only the others can check the order.
    checks = min(effective, 2 * (len(times) - np.unique(times, return_counts=True)[1].max()))
    accuracy = _confidence(own) + surplus * checks / (checks + CONFIDENCE_DATES)
    # What the attributes add is a share of the pairs that were still wrong.
    accuracy += (1 - accuracy) * (reached - without) / max(1 - without, 1e-9)
    expectation = _expectation(accuracy, known, edges, times)
    return Checked(calibration.apply(places), selection, expectation, (edges, tried[0]), gains)


def _weigh_dates(known: Dates, held_out: HeldOut) -> tuple[Selection, np.ndarray, np.ndarray]:
    """The selection, the undated edges' share in each slot, and each held-out edge's importance."""
    given, edges, first = Timeline(known), held_out.edges, slice(COMPARED_DATES)
    ranks, answers = given.bands()[:, edges], Answers(*(rows[first] for rows in held_out.answers))
    batches, share = held_out.sources[first], known.placed.mean()
    selection = estimate_selection(
        answers, held_out.undated_answers, ranks[:, first], batches, share
    )
    of_undated = selection.undated_shares(given.shares, known.placed.sum())
    # A held-out edge stands for the undated ones of its time, so a rare old date counts for many.
    importance = np.ptp(Timeline(known, of_undated).bands()[:, edges], axis=0) / np.ptp(ranks, 0)
    return selection, of_undated, importance.clip(1e-3, MAX_IMPORTANCE)


def _shifted(held_out: HeldOut, shifts: np.ndarray) -> HeldOut:
    """With each edge's answer moved by its shift."""
    own, other = held_out.answers, held_out.undated_answers
    return held_out._replace(
        answers=own._replace(positions=own.positions + shifts[held_out.edges]),
        undated_answers=other._replace(positions=other.positions + shifts[held_out.undated]),
    )


def _around(guesses: np.ndarray, places: np.ndarray, factor: float) -> np.ndarray:
    """Move the intervals to new guesses, and narrow them by a factor in their log odds."""
    odds = logit(places.clip(EDGE_OF_ODDS, 1 - EDGE_OF_ODDS))
    return expit(logit(guesses.clip(1e-9, 1 - 1e-9)) + factor * (odds - odds[0]))


def _corrected_scores(
    whole: Pass, held_out: HeldOut, times: np.ndarray, importance: np.ndarray, undated: np.ndarray
) -> np.ndarray:
    """Those of the held-out edges, each corrected from the other folds, and then the undated."""
    weights = np.sqrt(importance)  # full weights would leave too few dates that count
    correction = Correction(
        held_out.descriptions,
        held_out.scores,
        times,
        held_out.batches % FOLDS,
        whole.worth * len(np.unique(held_out.batches)),
        (weights / weights.mean()).astype(np.float32),
    )

    def corrected(rows: slice) -> np.ndarray:
        edges = undated[rows]
        return whole.outputs.scores[edges].astype(float) + correction(whole.describe(edges))

    scores = by_rows(corrected, len(undated), block=CORRECTED_ROWS)
    return np.append(held_out.scores + correction.left_out, scores)


def _reorder(places: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Move the places, with their intervals, into the order of `scores`. They spread as before."""
    knots = np.linspace(0, 1, 17)
    centres = np.interp(scores, np.quantile(scores, knots), np.quantile(places[0], knots))
    return places - places[0] + centres


def _resample(weights: np.ndarray) -> np.ndarray:
    """Rows that repeat in proportion to their weights."""
    count = max(RESAMPLED, len(weights))
    return np.cumsum(weights).searchsorted((np.arange(count) + 0.5) / count * weights.sum())


def _confidence(scores: np.ndarray) -> float:
    """The accuracy that the network itself expects, since a difference of scores is log odds."""
    knots = np.quantile(scores, np.linspace(0.0025, 0.9975, 200))
    return float(expit(abs(knots[:, None] - knots)).mean())


def _expectation(
    accuracy: float, known: Dates, held_out: np.ndarray, times: np.ndarray
) -> Expectation | None:
    if np.isnan(accuracy):
        return None
    # Edges under one bound have a true order too, though nothing here can check it.
    bounded = known.groups[held_out][~known.dated[held_out]]
    unchecked = math.comb(len(bounded), 2) - untied_pairs(bounded)
    basis = f"cross-validated on {len(held_out):,} of the given dates"
    basis += " and bounds" * bool(len(bounded))
    return Expectation(
        float(np.clip(accuracy, 0.5, 1)), basis, unchecked / (unchecked + untied_pairs(times))
    )
