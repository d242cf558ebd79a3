"""Learn from the dated groups where the others lie, and check that on held-out groups."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from netchron.core.attributes import Attribute, Gains
from netchron.core.groups import Groups
from netchron.core.network import Dates
from netchron.core.timeline import Timeline
from netchron.dating.attributes.encoding import encode
from netchron.dating.attributes.inputs import Inputs, as_for_undated
from netchron.dating.attributes.learning import Dated, learn
from netchron.dating.groups.distributions import LEVELS, follow, invert
from netchron.dating.groups.evidence import FOLDS, Evidence, held_out
from netchron.dating.groups.regression import Regression
from netchron.dating.groups.timeline import importances, select
from netchron.dating.models.spread.inference.cross_validation import MAX_HELD_OUT
from netchron.dating.models.spread.inference.selection import Selection

PRIOR_DATES = 50
"""How many held-out dates weigh as much as the regression's own idea of how sure it is."""


class Learned(NamedTuple):
    knots: np.ndarray
    """Each group's position among all groups, as if it had no date."""
    among_dates: np.ndarray
    """The same among the dates, given that it has one."""
    selection: Selection
    gains: Gains
    """What each attribute added."""


def learn_from_dates(
    groups: Groups, attributes: list[Attribute], known: Dates, random: np.random.Generator
) -> Learned:
    """`known` are the groups' dates to learn from."""
    evidence, ranks, placed = Evidence(groups), Timeline(known).bands(), known.placed
    positions = np.where(placed, ranks.mean(axis=0), np.nan)
    order = random.permutation(len(groups))
    folds = np.argsort(order[np.argsort(placed[order], kind="stable")]) % FOLDS
    dated, undated = order[placed[order]][:MAX_HELD_OUT], order[~placed[order]]

    def regress(bands: np.ndarray, weights: np.ndarray) -> tuple[Regression, np.ndarray]:
        model = Regression(tables[0, dated], bands[:, dated], weights, random)
        knots = model(np.where(placed[:, None], *tables))
        knots[dated] = model.left_out
        return model, knots

    tables, even = held_out(evidence.by_ties, positions, folds), np.ones(len(dated))
    gains: Gains = ()
    model, among_dates = regress(ranks, even)
    if attributes:
        guesses = among_dates.mean(axis=1)
        examples = Dated(dated, positions[dated], guesses[dated], np.arange(len(dated)), even)
        numbers, tokens, gains = _helpful(attributes, examples, guesses, known, random)
        if any(gain for _, gain in gains):
            more = [held_out(evidence.by_tokens(tokens), positions, folds)] if tokens.nnz else []
            tables = np.dstack([tables, *more, np.stack([numbers, numbers]).astype(np.float32)])
            model, among_dates = regress(ranks, even)
    if placed.all():
        return Learned(among_dates, among_dates, Selection.unchecked(0), gains)

    # Both sides are described with a fold hidden, or they would differ by that alone.
    surroundings = held_out(evidence.surroundings, positions, folds)[0].astype(float)
    among_dates[undated] = model(tables[0, undated])
    selection = select(known, dated, undated, among_dates, surroundings)
    importance = importances(selection, known, dated)
    bands = selection.timeline(known).bands()
    _, knots = regress(bands, importance)
    levels = _calibrated_levels(knots[dated], random.uniform(*bands[:, dated]), importance)
    return Learned(follow(levels, LEVELS, knots), among_dates, selection, gains)


def _helpful(
    attributes: list[Attribute],
    examples: Dated,
    guesses: np.ndarray,
    known: Dates,
    random: np.random.Generator,
) -> tuple[np.ndarray, csr_array, Gains]:
    """The numbers and the tokens of the attributes that improve the `guesses`, for every group."""
    columns, every = encode(attributes), np.arange(len(guesses))
    others = np.flatnonzero(~known.dated)
    learned = learn(columns, examples, others, guesses[others], random)
    improved = guesses.copy()
    improved[others], improved[examples.rows] = learned.guesses, learned.left_out
    used = [column for column in columns if dict(learned.gains)[column.name]]
    inputs = Inputs(np.empty((len(every), 0)), csr_array((len(every), 0)))
    if used:
        inputs = Inputs.of(as_for_undated(used, examples.rows, others, random), every)
    return np.column_stack([inputs.numbers, improved - guesses]), inputs.tokens, learned.gains


def _calibrated_levels(knots: np.ndarray, truths: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The levels below which the shares `LEVELS` of the held-out truths really lay."""
    reached = invert(truths[:, None], LEVELS, knots)[:, 0]
    found = np.quantile(reached, LEVELS, weights=weights, method="inverted_cdf")
    found[[0, -1]] = 0, 1
    count = weights.sum() ** 2 / np.square(weights).sum()
    return (count * found + PRIOR_DATES * LEVELS) / (count + PRIOR_DATES)
