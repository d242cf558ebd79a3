"""What the dates of the other groups say of a group: those with its members, or with its pairs."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.special import softmax
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from netchron.core.groups import Groups
from netchron.core.parallel import in_threads

FOLDS = 10
TERMS = 3
"""A regression learns this many cosines of the position, so a name may speak for the middle."""
GRID, WIDTHS = np.linspace(0, 1, 24), (0.08, 0.2)
PRIOR_DATES = 0.7
"""The history at large counts for as much as this many of a member's own dates."""
STEPS, RESTART = 4, 0.1

Description = Callable[[np.ndarray], Iterator[np.ndarray]]
"""From the groups' positions, NaN where they are not shown, to columns with a row for each."""


def held_out(describe: Description, positions: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Two tables. In the first each group is described without the dates of its fold.

    The second has all dates shown, so it tells more, but holds only for the undated groups.
    """

    def run(fold: int) -> np.ndarray:
        shown = np.where(folds == fold, np.nan, positions)
        rows = folds == fold if fold < FOLDS else slice(None)
        return np.column_stack([each[rows] for each in describe(shown)]).astype(np.float32)

    *parts, whole = in_threads(run, range(FOLDS + 1))
    tables = np.stack([whole, whole])
    for fold, part in enumerate(parts):
        tables[0, folds == fold] = part
    return tables


class Ties:
    """What groups have in common: their members, or their edges."""

    def __init__(self, incidence: np.ndarray, count: int) -> None:
        self.groups, self.ties = incidence
        shape = count, self.ties.max() + 1
        self.matrix = csr_array((np.ones(len(self.ties)), (self.groups, self.ties)), shape)
        self.sizes, self.totals = self.matrix.sum(axis=1), self.matrix.sum(axis=0)
        self.unit = normalize(self.matrix)

    def describe(self, positions: np.ndarray) -> Iterator[np.ndarray]:
        shown, values = ~np.isnan(positions), np.nan_to_num(positions)
        counts, sums, squares = (self.matrix.T @ each for each in (shown, values, values**2))
        means, first, last = _summarise(positions[self.groups], self.ties, len(counts))
        spreads = np.sqrt((squares / counts.clip(1) - means**2).clip(0))
        # Where old groups lack dates, a member with few dates is an old one.
        shares = (counts + shown.mean()) / self.totals
        for each in (means, first, last, spreads, shares, np.log(self.totals)):
            yield from self.over_ties(each)
        others = self.totals - 1
        yield (self.matrix @ counts + shown.mean()) / (self.matrix @ others + 1)
        for weights in (1, others.clip(1) ** -1.5):  # one who has few groups tells more of each
            total = self.matrix @ (weights * counts)
            yield self.matrix @ (weights * sums) / np.where(total > 0, total, np.nan)
            yield from (np.log1p(total), total > 0)
        for width in WIDTHS:
            yield self._periods(values, shown, width)

    def over_ties(self, values: np.ndarray) -> np.ndarray:
        """For each group the mean, the least and the greatest of its ties' values."""
        return _summarise(values[self.ties], self.groups, len(self.sizes))

    def of_others(self, values: np.ndarray) -> np.ndarray:
        """The same of each tie's mean over its other groups."""
        sums, others = (self.matrix.T @ values)[self.ties], self.totals[self.ties] - 1
        means = (sums - values[self.groups]) / np.where(others > 0, others, np.nan)
        return _summarise(means, self.groups, len(self.sizes))

    def spread(self, positions: np.ndarray) -> Iterator[np.ndarray]:
        """The share of dates, and their mean, at each number of steps from a group."""
        shown = ~np.isnan(positions)
        values = np.column_stack([shown, np.nan_to_num(positions)])
        weights = (self.totals - 1).clip(1)[:, None] ** -1.5
        own, total = self.matrix @ weights, self.matrix @ (weights * (self.totals[:, None] - 1))
        prior = RESTART * values.mean(axis=0)
        for _ in range(STEPS):
            near = self.matrix @ (weights * (self.matrix.T @ values)) - own * values
            values = (near + prior) / (total + RESTART)
            yield from (values[:, 0], values[:, 1] / values[:, 0])

    def _periods(self, values: np.ndarray, shown: np.ndarray, width: float) -> np.ndarray:
        """The probability of lying before some points, if all its ties are active at its time."""
        kernels = softmax(-abs(values[:, None] - GRID) / width, axis=1) * shown[:, None]
        usual = kernels.sum(axis=0) / shown.sum()
        odds = np.log(self.matrix.T @ kernels / usual + PRIOR_DATES)
        return softmax(self.unit @ odds, axis=1).cumsum(axis=1)[:, 2:-1:4]


class Evidence:
    """Describes each group by the dates of others."""

    def __init__(self, groups: Groups) -> None:
        self.members, self.edges = Ties(groups.seats, len(groups)), Ties(groups.pairs, len(groups))
        self.ties = hstack([self.members.unit, 0.7 * self.edges.unit], "csr")

    def by_ties(self, positions: np.ndarray) -> Iterator[np.ndarray]:
        yield np.log(self.members.sizes.clip(1))
        yield from self.members.describe(positions)
        yield from self.edges.describe(positions)
        yield from self.members.spread(positions)
        yield from self._regress(self.ties, positions, 0.7)

    def by_tokens(self, own: csr_array) -> Description:
        """`own` has each group's words and categories. A title dates its authors' others too."""
        joint = hstack([self.ties, 0.6 * own], "csr")

        def describe(positions: np.ndarray) -> Iterator[np.ndarray]:
            yield from self._regress(own, positions, 1.5)
            yield from self._regress(joint, positions, 0.7)

        return describe

    def surroundings(self, positions: np.ndarray) -> Iterator[np.ndarray]:
        """The logarithms of its members' least and greatest numbers of groups, and of dates."""
        counts = self.members.matrix.T @ ~np.isnan(positions)
        for each in (np.log(self.members.totals), np.log1p(counts)):
            yield from np.nan_to_num(self.members.over_ties(each)[1:])

    def _regress(self, table: csr_array, positions: np.ndarray, penalty: float) -> list[np.ndarray]:
        shown = ~np.isnan(positions)
        terms = np.cos(np.pi * np.outer(positions[shown], np.arange(1, TERMS + 1)))
        model = Ridge(penalty, solver="sparse_cg", tol=0.02).fit(table[shown], terms)
        guesses = model.predict(table)
        filled = guesses[:, 0].copy()
        filled[shown] = terms[:, 0]
        return [guesses, *self.members.of_others(filled)]


def _summarise(values: np.ndarray, owners: np.ndarray, count: int) -> np.ndarray:
    """Three rows: each owner's mean, least and greatest value, or NaN if it has none."""
    given = ~np.isnan(values)
    values, owners = values[given], owners[given]
    counts, rows = np.bincount(owners, minlength=count), np.full((3, count), np.inf)
    rows[0], rows[2] = np.bincount(owners, values, count) / counts.clip(1), -np.inf
    np.minimum.at(rows[1], owners, values)
    np.maximum.at(rows[2], owners, values)
    return np.where(counts > 0, rows, np.nan)
