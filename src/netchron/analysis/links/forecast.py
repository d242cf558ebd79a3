"""Predict a network's next links, with all parameters chosen on its own past."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from netchron.analysis.links.blend import find_candidates, fit_blend
from netchron.analysis.links.scores import RANKS, Weighted
from netchron.analysis.links.search import is_among, keys_of
from netchron.core.network import Dates, Topology
from netchron.core.parallel import in_threads, one_blas_thread
from netchron.core.ranks import rank
from netchron.core.timeline import Timeline
from netchron.dating.features import Features
from netchron.dating.models.learner import fit_and_estimate, needs_fitting
from netchron.dating.models.ranker import Estimate, Ranker
from netchron.dating.restoration.placement import deal_edges

HALF_LIVES = (0.2, 0.5, 0.08, np.inf, 0.03)
"""Those to choose from. The first wins a tie."""
EARLIER_SHARES = (0.1, 0.3)
ONE_SPLIT_EDGES = 50_000
"""From this size on, the first earlier split alone has enough to learn from."""
FEWEST_DATES = 100
"""With fewer, undated edges are removed too, at random."""
MOST_JUDGED = 10_000


class PredictedLinks(NamedTuple):
    keys: np.ndarray
    """The pairs, best first."""
    scores: np.ndarray
    settings: str
    """What was chosen on the earlier splits, in words."""


class Split(NamedTuple):
    past: Forecaster
    future: np.ndarray
    """The sorted keys of the removed edges that could be predicted: their ends are in the past."""
    removed: int

    def hits(self, keys: np.ndarray, count: int) -> np.ndarray:
        """How many of the first 1, 2, ... `count` predictions came true."""
        found = is_among(keys[:count], self.future)
        return np.pad(found, (0, count - len(found))).cumsum()


class Forecaster:
    """Predicts from a network as far as it has grown.

    With no `ranker` its edges are placed by dates alone. With the ranker's `estimate` of the whole,
    only the earlier splits are restored.
    """

    def __init__(
        self,
        topology: Topology,
        dates: Dates,
        ranker: Ranker | None,
        kind: str | None,
        seed: int,
        estimate: Estimate | None = None,
    ) -> None:
        self.topology, self.dates = topology, dates
        self.ranker, self.kind, self.seed, self.estimate = ranker, kind, seed, estimate

    @cached_property
    def middles(self) -> np.ndarray:
        """Each edge's position by its date or bounds alone. That of an undated edge is a half."""
        return Timeline(self.dates).bands().mean(axis=0)

    @cached_property
    def positions(self) -> np.ndarray:
        ranker, dates, estimate = self.ranker, self.dates, self.estimate
        if ranker is None or (needs_fitting(ranker) and not dates.has_order):
            return self.middles
        if estimate is None:
            features = Features(self.topology, kind=self.kind)
            [estimate] = fit_and_estimate(ranker, features, [dates])
        if estimate.intervals is None:
            return deal_edges(self.topology, dates, estimate).positions
        # An estimate that knows its doubt stays near the middle of its date, unlike a rank.
        return estimate.scores.clip(0, 1)

    def split(self, removed: int) -> Split:
        """Remove the edges that are newest by their dates, and restore the others from themselves.

        Were the restored order to say which are newest, a method would learn its own guesses.
        """
        topology, dates = self.topology, self.dates
        is_kept = rank(self.middles, self.seed) <= topology.edge_count - removed
        past, nodes = topology.part(np.flatnonzero(is_kept))
        past = replace(past, weights=None)  # a final weight tells of what came later
        bounds = None if dates.bounds is None else dates.bounds[:, is_kept]
        born = (
            each if each is None else each[..., nodes]
            for each in (dates.births, dates.birth_bounds)
        )
        known = Dates.from_steps(dates.steps[is_kept], dates.times, bounds, *born)

        numbers = np.full(topology.node_count, -1)
        numbers[nodes] = np.arange(len(nodes))
        ends = numbers[np.stack([topology.sources, topology.targets])[:, ~is_kept]]
        future = keys_of(ends[:, ends.min(axis=0) >= 0], len(nodes))
        future = np.setdiff1d(future, keys_of(past.links.T, len(nodes)))
        return Split(Forecaster(past, known, self.ranker, self.kind, self.seed), future, removed)

    @cached_property
    def earlier(self) -> list[Split]:
        """Where most edges share the oldest date, fewer are removed, so that some order remains."""
        edges, known = self.topology.edge_count, self.middles[self.dates.placed]
        shares = EARLIER_SHARES[: 1 if edges >= ONE_SPLIT_EDGES else None]
        dated = min(len(known), 2 * int((known > known.min(initial=1)).sum()))
        edges = dated if dated >= FEWEST_DATES else edges
        return [self.split(int(share * edges)) for share in shares]

    def predict(self, method: str, count: int) -> PredictedLinks:
        with one_blas_thread():
            return self._blend(count) if method == "blend" else self._tuned(method, count)

    def _blend(self, count: int) -> PredictedLinks:
        scores, formed = [], []
        for past, future, _ in self.earlier:
            candidates = find_candidates(past.topology, past.positions, 0, self.seed)
            scores.append(candidates.scores)
            formed.append(is_among(candidates.keys, future))
        weights = fit_blend(np.vstack(scores), np.concatenate(formed))
        candidates = find_candidates(self.topology, self.positions, count, self.seed)
        blended = (candidates.scores @ weights).round(9)
        order = np.argsort(rank(-blended, self.seed))[:count]
        settings = f"weights from {np.concatenate(formed).sum():,} links"
        return PredictedLinks(candidates.keys[order], blended[order], settings)

    def _tuned(self, method: str, count: int) -> PredictedLinks:
        areas = np.sum([list(_areas(split, method)) for split in self.earlier], axis=0)
        row, column = np.unravel_index(areas.argmax(), areas.shape)
        network = Weighted(self.topology, self.positions, HALF_LIVES[row], self.seed)
        [best] = network.predict(method, count, (RANKS[column],))
        settings = f"half-life {HALF_LIVES[row]}" + f", rank {RANKS[column]}" * (areas.shape[1] > 1)
        return PredictedLinks(best.keys, best.scores, settings)


def _areas(split: Split, method: str) -> Iterator[list[float]]:
    """The area under the curve of hits: a row for each half-life, and a column for each rank."""
    past, positions = split.past, split.past.positions
    count = min(max(split.removed, 1), MOST_JUDGED)

    def row(half_life: float) -> list[float]:
        network = Weighted(past.topology, positions, half_life, past.seed)
        return [
            split.hits(best.keys, count).mean() for best in network.predict(method, count, RANKS)
        ]

    return in_threads(row, HALF_LIVES)
