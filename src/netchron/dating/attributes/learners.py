"""Two ways to predict how far a guess misses: a linear one, and a forest."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import ridge_regression
from sklearn.tree import ExtraTreeRegressor

from netchron.dating.attributes.inputs import Inputs

FOLDS = 5
PENALTY, NUMBER_SCALE, GUESS_SCALE = 3, 3, 20
"""An input with a larger scale is held back less."""
DENSE_TOKENS = 100
TREES = 50
LEAF = 8
"""The fewest examples in a leaf, where there are a thousand."""
MOST_TRIED = 16
"""How many inputs a tree tries at each split."""
TRIED_SHARE = 0.6


class Examples(NamedTuple):
    guesses: np.ndarray
    misses: np.ndarray
    weights: np.ndarray
    batches: np.ndarray
    """Numbered from 0. A batch is held out as a whole."""

    def centred(self, weights: np.ndarray) -> np.ndarray:
        """The misses. Their mean in the other folds would foretell the opposite of one fold's."""
        return self.misses - np.average(self.misses, weights=weights)

    def take(self, rows: np.ndarray) -> Examples:
        return Examples(*(each[rows] for each in self))

    def folds(self, random: np.random.Generator) -> list[np.ndarray]:
        """A mask of each fold."""
        folds = random.permutation(self.batches.max() + 1)[self.batches] % FOLDS
        return [folds == fold for fold in range(FOLDS)]


class Ridge:
    """Ridge regression on one attribute. It can weigh thousands of words, or one exact number."""

    def __init__(self, inputs: Inputs, examples: Examples, random: np.random.Generator) -> None:
        self.centre = np.column_stack([inputs.numbers, examples.guesses]).mean(axis=0)
        table = self._table(examples.guesses, inputs)

        def solve(weights: np.ndarray) -> np.ndarray:
            misses = examples.centred(weights)
            return ridge_regression(table, misses, PENALTY, sample_weight=weights, tol=0.01)

        self.slopes, self.left_out = solve(examples.weights), np.zeros(table.shape[0])
        for fold in examples.folds(random):
            self.left_out[fold] = table[fold] @ solve(examples.weights * ~fold)

    def __call__(self, guesses: np.ndarray, inputs: Inputs) -> np.ndarray:
        return self._table(guesses, inputs) @ self.slopes

    def _table(self, guesses: np.ndarray, inputs: Inputs) -> np.ndarray | csr_array:
        # The guess is an input too, since it must count for less beside a good attribute.
        numbers = np.column_stack([inputs.numbers, guesses]) - self.centre
        numbers[:, :-1] *= NUMBER_SCALE / np.sqrt(inputs.numbers.shape[1])
        numbers[:, -1] *= GUESS_SCALE
        numbers = np.column_stack([numbers, np.ones(len(guesses))])
        if inputs.tokens.shape[1] <= DENSE_TOKENS:
            return np.hstack([numbers, inputs.tokens.toarray()])
        return hstack([csr_array(numbers), inputs.tokens], "csr")


class Forest:
    """Extremely randomised trees (Geurts et al. 2006), on several attributes together.

    scikit-learn's own forest holds out single rows, where whole batches must go.
    """

    def __init__(
        self, inputs: Sequence[Inputs], examples: Examples, random: np.random.Generator
    ) -> None:
        tables = [each.dense() for each in inputs]
        self.starts = np.cumsum([0, *(each.shape[1] for each in tables)])
        self.table = table = np.column_stack([*tables, examples.guesses]).astype(np.float32)
        settings = {
            "min_samples_leaf": round(LEAF * (len(table) / 1000) ** 0.25),
            "max_features": min(MOST_TRIED, round(TRIED_SHARE * table.shape[1])),
            "random_state": np.random.RandomState(random.integers(2**32)),
        }
        self.folds = [fold for _ in range(TREES // FOLDS) for fold in examples.folds(random)]
        self.trees, by_column = [], np.asfortranarray(table)
        for fold in self.folds:  # a tree skips the rows of no weight, so nothing is copied
            weights = examples.weights * ~fold
            tree, misses = ExtraTreeRegressor(**settings), examples.centred(weights)
            self.trees.append(tree.fit(by_column, misses, weights, check_input=False))
        self.left_out = self._left_out(table)

    def __call__(self, guesses: np.ndarray, *inputs: Inputs) -> np.ndarray:
        table = np.column_stack([*(each.dense() for each in inputs), guesses]).astype(np.float32)
        return np.mean([tree.predict(table, check_input=False) for tree in self.trees], axis=0)

    def importances(self, examples: Examples, random: np.random.Generator) -> Iterator[float]:
        """How much less of the held-out misses it foretells, with each attribute shuffled."""
        pulls = examples.weights * examples.misses
        for start, stop in pairwise(self.starts):
            table = self.table.copy()
            table[:, start:stop] = random.permutation(table[:, start:stop])
            yield float(pulls @ (self.left_out - self._left_out(table)))

    def _left_out(self, table: np.ndarray) -> np.ndarray:
        sums = np.zeros(len(table))
        for tree, fold in zip(self.trees, self.folds, strict=True):
            sums[fold] += tree.predict(table[fold], check_input=False)
        return sums * FOLDS / len(self.trees)
