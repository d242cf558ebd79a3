"""Gather what the learners are told of some of the things."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, hstack

from netchron.dating.attributes.encoding import Encoded

COMMON_TOKENS = 12
MIN_EXCESS = 0.1


class Inputs(NamedTuple):
    """One attribute, with a row for each thing."""

    numbers: np.ndarray
    tokens: csr_array
    """The commonest first."""

    @classmethod
    def of(cls, views: Sequence[Encoded], things: np.ndarray) -> Self:
        numbers, tokens = zip(*(_gather(view, things) for view in views), strict=True)
        return cls(np.hstack(numbers), hstack(tokens, "csr"))

    def take(self, rows: np.ndarray) -> Inputs:
        return Inputs(self.numbers[rows], self.tokens[rows])

    def dense(self) -> np.ndarray:
        return np.hstack([self.numbers, self.tokens[:, :COMMON_TOKENS].toarray()])


def as_for_undated(
    views: list[Encoded], dated: np.ndarray, undated: np.ndarray, random: np.random.Generator
) -> list[Encoded]:
    """The attribute, without what it says only of the dated things.

    A column may be filled in just where the date is known, or spell the date out. It would then
    pass every check on the dates, and say nothing of the undated.
    """
    matched = [view if view.is_mean else _matched(view, dated, undated, random) for view in views]
    if all(new.rows is old.rows for new, old in zip(matched, views, strict=True)):
        return matched
    return [view for view in matched if not view.is_mean]  # a mean would give hidden values away


def _matched(
    view: Encoded, dated: np.ndarray, undated: np.ndarray, random: np.random.Generator
) -> Encoded:
    """Keep the tokens that both sides have, and give the dated as many gaps as the undated."""
    counts = [
        np.bincount(view.rows[:, things].ravel(), minlength=len(view.numbers))
        for things in (dated, undated)
    ]
    both = np.minimum(*(each @ (view.tokens > 0) for each in counts))
    shared = np.argsort(-both, kind="stable")[: np.count_nonzero(both)]
    view = view._replace(tokens=view.tokens[:, shared])

    with_date, without = (each / each.sum() for each in counts)
    is_gap = with_date < without / 10  # as a 0 or a "none" is, if it stands for one
    is_gap[-1] = True
    gap = np.argmax(excess := (without - with_date) * is_gap)
    error = np.sqrt(1 / len(dated) + 1 / len(undated)) / 2
    if excess[gap] < max(MIN_EXCESS, 3 * error):
        return view
    rows = view.rows.copy()
    is_hidden = random.random((len(rows), len(dated))) < excess[gap] / (1 - with_date[gap])
    rows[:, dated] = np.where(is_hidden, gap, rows[:, dated])
    return view._replace(rows=rows)


def _gather(view: Encoded, things: np.ndarray) -> tuple[np.ndarray, csr_array]:
    """Of two ends, it must not matter which is which."""
    rows = view.rows[:, things]
    numbers, tokens = view.numbers[rows], [view.tokens[row] for row in rows]
    if len(rows) == 1:
        return numbers[0], tokens[0]
    columns = [numbers.min(axis=0), numbers.max(axis=0)]
    if view.points.shape[1]:
        columns.append(np.sqrt(np.linalg.norm(np.subtract(*view.points[rows]), axis=1)))
    if view.tokens.shape[1]:
        columns.append(tokens[0].multiply(tokens[1]).sum(axis=1))
    return np.column_stack(columns), tokens[0] + tokens[1]
