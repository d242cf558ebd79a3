"""The accuracy to expect of the groups and their edges."""

import numpy as np

from netchron.core.network import Dates
from netchron.core.scores import pairwise_accuracy
from netchron.core.timeline import Timeline, slots_at
from netchron.dating.groups.distributions import SUMMARY
from netchron.dating.groups.timeline import importances
from netchron.dating.models.ranker import Expectation
from netchron.dating.models.spread.inference.checking import CONFIDENCE_DATES
from netchron.dating.models.spread.inference.selection import Selection

DRAWS = 20_000


class Accuracy:
    """How well guesses order draws from their own distributions, corrected by how far that is
    off on the held-out dates."""

    def __init__(
        self, knots: np.ndarray, known: Dates, selection: Selection, random: np.random.Generator
    ) -> None:
        """`knots` place each group as if it had none of the `known` dates."""
        self._timeline, self._random = selection.timeline(known), random
        placed = np.flatnonzero(known.placed)
        weights = importances(selection, known, placed)
        rows = random.choice(placed, DRAWS, p=weights / weights.sum())
        guesses, times = knots[:, SUMMARY[0]], Timeline(known).bands().mean(axis=0)
        surplus = pairwise_accuracy(times[rows], guesses[rows])
        surplus -= self._on_draws(knots[:, 1:-1], guesses, rows)
        count, self._dates = weights.sum() ** 2 / np.square(weights).sum(), len(placed)
        self._surplus = np.nan_to_num(surplus) * count / (count + CONFIDENCE_DATES)

    def expect(self, draws: np.ndarray, guesses: np.ndarray, given: Dates) -> Expectation | None:
        """For those of which `given` says nothing. Each has a row of equally likely `draws`."""
        given = given.without_loose_bounds() if given.placed.all() else given
        if given.placed.all():
            return None
        rows = np.flatnonzero(~given.placed)
        accuracy = self._on_draws(draws, guesses, np.resize(rows, max(DRAWS, len(rows))))
        if np.isnan(accuracy):
            return None
        basis = f"cross-validated on the dates of {self._dates:,} groups"
        return Expectation(float(np.clip(accuracy + self._surplus, 0.5, 1)), basis, 0)

    def _on_draws(self, draws: np.ndarray, guesses: np.ndarray, rows: np.ndarray) -> float:
        drawn = draws[rows, self._random.integers(draws.shape[1], size=len(rows))]
        return pairwise_accuracy(slots_at(self._timeline.shares, drawn), guesses[rows])
