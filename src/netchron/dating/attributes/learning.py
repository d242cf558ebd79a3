"""Improve guesses of when things happened by their attributes, and check that on held-out dates.

Each attribute in turn may correct the guesses linearly, and then a forest may, from all together.
A correction counts only as far as it comes true for dates that it has not seen.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from netchron.core.attributes import Gains
from netchron.core.parallel import by_rows
from netchron.core.ranks import dense_ranks
from netchron.core.scores import pairwise_accuracy
from netchron.dating.attributes.encoding import CONTEXT, Encoded
from netchron.dating.attributes.inputs import Inputs, as_for_undated
from netchron.dating.attributes.learners import Examples, Forest, Ridge

STRENGTHS = np.linspace(0, 1.5, 7)
STRENGTH_PRIOR = np.array([2, 4, 6, 6, 2, 1]) / 21
"""Of each strength but 0, for a correction that is of any use."""
MAX_DOUBT = 1 / 3
"""A correction that is useless with this probability is left out."""
MIN_IMPORTANCE = 0.05
"""An attribute stays in the forest with this share of the greatest importance."""
SCREENED_ROWS = 4000
"""The first forest sees no more, since it has every attribute to go through."""
MIN_GAIN = 0.0002
MIN_BATCHES = 10
MANY_UNDATED, MIN_SPREAD = 30, 0.3
"""A correction that is nearly the same for all the undated tells only the dated apart."""
ROWS_PER_BLOCK = 16_384
SOFTNESS = 0.03


class Dated(NamedTuple):
    """The things to learn from."""

    rows: np.ndarray
    positions: np.ndarray
    """Their true positions, from 0 to 1."""
    guesses: np.ndarray
    """Their positions as guessed without attributes, and without their batch's own dates."""
    batches: np.ndarray
    """A number that is shared by those whose dates give each other away."""
    importance: np.ndarray
    """How many of the undated each stands for."""


class Learned(NamedTuple):
    left_out: np.ndarray
    """The new guesses of the dated, each made without the dates of its batch."""
    guesses: np.ndarray
    """The new guesses of the undated."""
    gains: Gains


def learn(
    columns: Sequence[Encoded],
    dated: Dated,
    undated: np.ndarray,
    guesses: np.ndarray,
    random: np.random.Generator | None = None,
) -> Learned:
    """`guesses` are those of the `undated` rows. They are kept if no attribute helps.

    Columns of one name are views of one attribute.
    """
    random = random or np.random.default_rng(0)
    gains = dict.fromkeys((column.name for column in columns if column.name != CONTEXT), 0.0)
    if gains and len(undated) and len(np.unique(dated.batches)) >= MIN_BATCHES:
        views = {
            name: as_for_undated(
                [column for column in columns if column.name == name], dated.rows, undated, random
            )
            for name in sorted({column.name for column in columns})
        }
        stack = _Stack(views, dated, undated, guesses, random)
        for name, gain in chain(stack.add_ridges(sorted(gains)), stack.add_forest()):
            gains[name] += gain
        if any(gains.values()):
            return Learned(_within(stack.left_out), _within(stack.guesses), tuple(gains.items()))
    return Learned(dated.guesses, guesses, tuple(gains.items()))


class _Stack:
    """The guesses so far, of the dated things and of the undated."""

    def __init__(
        self,
        views: dict[str, list[Encoded]],
        dated: Dated,
        undated: np.ndarray,
        guesses: np.ndarray,
        random: np.random.Generator,
    ) -> None:
        self.views, self.positions, self.undated = views, dated.positions, undated
        self.inputs = {name: Inputs.of(views[name], dated.rows) for name in views}
        self.batches, self.random = dense_ranks(dated.batches), random
        weights = np.sqrt(dated.importance)  # full weights would leave too few dates that count
        self.weights = weights / weights.mean()
        # Guesses that are too bold must not drown the attributes, nor timid ones be drowned.
        old, new = (np.average(each, weights=weights) for each in (dated.guesses, self.positions))
        spread = self.weights * (dated.guesses - old)
        slope = max(0.1, (spread @ self.positions + 0.1) / (spread @ dated.guesses + 0.1))
        self._move(*(new + slope * (each - old) for each in (dated.guesses, guesses)))

    def add_ridges(self, names: list[str]) -> Iterator[tuple[str, float]]:
        """The most promising attribute first, so that a weaker copy of it goes unused."""
        odds, start = 1 / len(names), self.examples  # among many, most are of no use
        fits = {name: Ridge(self.inputs[name], start, self.random) for name in names}
        promise = {
            name: strength(fit.left_out, start, odds) * fit.left_out.std()
            for name, fit in fits.items()
        }
        for name in sorted(filter(promise.get, names), key=promise.__getitem__, reverse=True):
            if self.examples is not start:
                fits[name] = Ridge(self.inputs[name], self.examples, self.random)
            yield name, self._add(fits[name], [name], odds)

    def add_forest(self) -> Iterator[tuple[str, float]]:
        """A first forest shows which attributes matter, and the one that counts has only those."""
        names, rows = list(self.inputs), self.random.permutation(len(self.batches))[:SCREENED_ROWS]
        sample = self.examples.take(rows := np.sort(rows))
        forest = Forest([each.take(rows) for each in self.inputs.values()], sample, self.random)
        worth = dict(zip(names, forest.importances(sample, self.random), strict=True))
        least = MIN_IMPORTANCE * max(0, *worth.values())
        worth = {name: each for name, each in worth.items() if each > least and name != CONTEXT}
        if not worth:
            return
        kept = [name for name in names if name in worth or name == CONTEXT]
        if kept != names or len(rows) < len(self.batches):
            forest = Forest([self.inputs[name] for name in kept], self.examples, self.random)
        gain = self._add(forest, kept, odds=1)
        yield from ((name, gain * each / sum(worth.values())) for name, each in worth.items())

    def _add(self, model: Ridge | Forest, names: list[str], odds: float) -> float:
        """Apply a correction if it helps, and say what it adds to the accuracy."""
        factor = strength(model.left_out, self.examples, odds)
        tried = self.left_out + factor * model.left_out
        before, after = (pairwise_accuracy(self.positions, each) for each in (self.left_out, tried))
        if not after > before + MIN_GAIN:
            return 0.0

        def corrections(rows: slice) -> np.ndarray:
            inputs = (Inputs.of(self.views[name], self.undated[rows]) for name in names)
            return model(self.guesses[rows], *inputs)

        changes = by_rows(corrections, len(self.undated), block=ROWS_PER_BLOCK)
        own, other = (
            _beyond(each, guesses, np.ones(len(each))).std()
            for each, guesses in ((model.left_out, self.left_out), (changes, self.guesses))
        )
        if len(changes) >= MANY_UNDATED and other < MIN_SPREAD * own:
            return 0.0
        self._move(tried, self.guesses + factor * changes)
        return after - before

    def _move(self, left_out: np.ndarray, guesses: np.ndarray) -> None:
        misses = _beyond(self.positions - left_out, left_out, self.weights)
        self.left_out, self.guesses = left_out, guesses
        self.examples = Examples(left_out, misses, self.weights, self.batches)


def strength(correction: np.ndarray, examples: Examples, odds: float) -> float:
    """What to multiply a held-out correction by: the posterior mean, or 0 if it is in doubt.

    `odds` are the prior ones that it is of any use.
    """
    _, misses, weights, batches = examples
    pulls = weights * correction
    size = pulls @ correction + 1e-12
    slope = pulls @ misses / size
    rest = misses - slope.clip(0, STRENGTHS[-1]) * correction
    # A batch errs together, and a few large terms must not make the error look small.
    together = np.square(np.bincount(batches, pulls * rest)).sum()
    apart = pulls @ pulls * np.average(rest**2, weights=weights)
    # Two folds each predict the other, so a chance likeness between them is counted twice.
    variance = 2 * max(together, apart) / size**2 + 1e-12
    prior = np.append(1, odds * STRENGTH_PRIOR)
    chances = softmax(np.log(prior) - (STRENGTHS - slope) ** 2 / variance / 2)
    return float(chances @ STRENGTHS) if chances[0] < MAX_DOUBT else 0.0


def _beyond(values: np.ndarray, guesses: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Without what the guesses alone foretell of them, for which no attribute earns credit."""
    powers, roots = np.vander(guesses - 0.5, 4), np.sqrt(weights)
    return values - powers @ np.linalg.lstsq(powers * roots[:, None], values * roots)[0]


def _within(guesses: np.ndarray) -> np.ndarray:
    """Between 0 and 1, without the ties that clipping would make."""
    low, high = (np.logaddexp(0, (guesses - end) / SOFTNESS) for end in (0, 1))
    return SOFTNESS * (low - high)
