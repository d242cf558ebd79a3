"""How likely each given date is to be wrong, and where the rest of the network puts its edge."""

import numpy as np
from scipy.special import expit

from netchron.core.network import Dates
from netchron.core.timeline import TAIL
from netchron.dating.models.spread.inference.strays import far_distances

STRAY_ODDS = 10
"""The odds that a date which is just far enough out to be a stray is wrong, by that alone."""
TYPO_DOUBT, TYPO_ODDS = 0.35, 4
"""If the far dates on one side are doubted this much on average, each has at least these odds."""


def date_doubts(
    known: Dates, logits: np.ndarray, apparent: np.ndarray, strays: np.ndarray, places: np.ndarray
) -> np.ndarray:
    """Two rows, as in `Estimate.doubts`. `logits` and `apparent` are the graph network's own.

    It never saw the dates of the `strays`, so for those it gives `places` as for undated edges.
    """
    sides, logits = np.sign(far_distances(known)) * (strays == 0), logits.copy()
    for tail in (sides < 0, sides > 0):
        # Far dates with no gap before them are a true tail, or else typos that lie close together.
        if tail.any() and expit(logits[tail]).mean() > TYPO_DOUBT:
            logits[tail] = logits[tail].clip(np.log(TYPO_ODDS))
    doubts = np.where(known.dated, np.stack([expit(logits), apparent], dtype=np.float32), np.nan)
    edges = np.flatnonzero(strays)
    centre, low, high = places[:, edges]
    # A true outlier is also one of the first or last edges. How much likelier than chance is that?
    outer, middle = np.where(strays[edges] < 0, [low, centre], [1 - high, 1 - centre])
    support = np.where(middle < TAIL, 1 / TAIL, (TAIL / outer.clip(1e-3)).clip(0, 5))
    odds = STRAY_ODDS * strays[edges] ** 2
    doubts[:, edges] = odds / (odds + support), centre
    return doubts


def outside_period(known: Dates, doubts: np.ndarray) -> np.ndarray:
    """The doubted dates that lie before or after all the trusted ones."""
    trusted = known.steps[doubts <= 0.5]
    if not len(trusted):
        return np.zeros_like(known.dated)
    return known.dated & ((known.steps < trusted.min()) | (known.steps > trusted.max()))
