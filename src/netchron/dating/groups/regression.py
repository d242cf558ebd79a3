"""From a group's description to the distribution of its position.

Ridge regression on random features learns the probability of lying before each point of a grid.
It needs no tuning, since it tells in closed form what it would say of each row without that row.
"""

import numpy as np

from netchron.core.parallel import by_rows
from netchron.dating.groups.distributions import LEVELS, invert

GRID = np.linspace(0, 1, 33)
FEATURES = 800
PENALTIES = 10 * 2.5 ** np.arange(8)
EVEN_SHARE = 0.002
"""No position is ruled out."""


class Regression:
    def __init__(
        self, table: np.ndarray, bands: np.ndarray, weights: np.ndarray, random: np.random.Generator
    ) -> None:
        """Each row of `table` has a position anywhere within its band. NaN is a gap."""
        masked = np.ma.masked_invalid(table)
        self.centre = masked.mean(axis=0).filled(0).astype(np.float32)
        self.scale = masked.std(axis=0).filled(0).astype(np.float32) + np.float32(1e-3)
        self.mixing = random.standard_normal((table.shape[1], FEATURES), np.float32)
        self.mixing /= table.shape[1] ** 0.5
        self.offsets = 0.7 * random.standard_normal(FEATURES, np.float32)

        shares = (weights / weights.sum()).astype(np.float32)
        roots = np.sqrt(len(shares) * shares[:, None])
        features = self._features(table)
        before = ((GRID - bands[0, :, None]) / np.diff(bands, axis=0).T.clip(1e-12)).clip(0, 1)
        self.mean, self.usual = shares @ features, shares @ before
        features, goals = roots * (features - self.mean), roots * (before - self.usual)
        variances, axes = np.linalg.eigh(features.T @ features)
        features = features @ axes
        pulls, squares = features.T @ goals.astype(np.float32), features**2

        def misses(penalty: np.float32) -> np.ndarray:
            factors = 1 / (variances.clip(0) + penalty)
            leverages = (squares @ factors + shares).clip(max=0.999)
            return (goals - features @ (factors[:, None] * pulls)) / (1 - leverages[:, None])

        penalty = min(PENALTIES.astype(np.float32), key=lambda each: np.square(misses(each)).sum())
        self.slopes = axes @ (pulls / (variances.clip(0) + penalty)[:, None])
        self.left_out = _knots(before - misses(penalty) / roots)
        """The distribution that each row gets from the others."""

    def __call__(self, table: np.ndarray) -> np.ndarray:
        def predict(rows: slice) -> np.ndarray:
            return _knots(self.usual + (self._features(table[rows]) - self.mean) @ self.slopes)

        return by_rows(predict, len(table))

    def _features(self, table: np.ndarray) -> np.ndarray:
        standard = np.nan_to_num((table - self.centre) / self.scale).clip(-5, 5)
        return np.hstack([standard, (standard @ self.mixing + self.offsets).clip(0)])


def _knots(before: np.ndarray) -> np.ndarray:
    before = (1 - EVEN_SHARE) * np.sort(before.clip(0, 1), axis=1) + EVEN_SHARE * GRID
    return invert(LEVELS, GRID, before)
