"""The ensemble as a ranker."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from netchron.core.network import Dates
from netchron.core.scores import pairwise_accuracy
from netchron.core.seeds import random_stream
from netchron.dating.features import Features
from netchron.dating.models.cpnn.scorers import score_edges, train_scorers, weight_shapes
from netchron.dating.models.cpnn.views import MEASURES, WIDTHS, Views
from netchron.dating.models.cpnn.voting import VOTERS, best_mixture, borda_count
from netchron.dating.models.devices import find_device
from netchron.dating.models.learner import Example, Learner
from netchron.embeddings import CPNN_EMBEDDINGS
from netchron.embeddings.alignment import align, by_degree

KEPT_BACK_ONE_IN = 8
GRID_PAIRS, GRID_DRAWS = 4096, 200_000


class CPNN(Learner):
    """Its embeddings mean nothing in another network, unless `transfer` aligns them."""

    name = "cpnn"

    def predict(self, features: Features) -> np.ndarray:
        return self._predict(Views(features, self.seed))

    def transfer(self, source: Features, target: Features) -> np.ndarray:
        """`predict`, with the target's embeddings mapped onto those that it learned from."""
        views, random = Views(target, self.seed), random_stream(self.seed, "alignment")
        order, goal_order = by_degree(target.topology, random), by_degree(source.topology, random)
        views.vectors = {
            name: align(views.vectors[name], order, source.embedding(name, self.seed), goal_order)
            for name in CPNN_EMBEDDINGS
        }
        return self._predict(views)

    def weight_shapes(self) -> Mapping[str, tuple[int, ...]]:
        """`feature` picks the best single measure, with the sign that makes it higher for newer."""
        return weight_shapes() | {"mixture": (VOTERS,), "feature": (WIDTHS[MEASURES],)}

    def description(self) -> dict[str, Any]:
        return {"inputs": {"edge": list(WIDTHS)}, "sizes": WIDTHS}

    def parameter_count(self) -> int:
        return super().parameter_count() - WIDTHS[MEASURES]  # the best feature is only a choice

    def _predict(self, views: Views) -> np.ndarray:
        edges, counts = np.arange(views.topology.edge_count), []
        for run in range(self.runs):
            weights, random = self.weights_of_run(run), random_stream(self.seed, "rivals", run)
            counts.append(borda_count(_opinions(weights, views, edges), weights["mixture"], random))
        return np.array(counts)

    def _learn(self, examples: Sequence[Example]) -> dict[str, np.ndarray]:
        [(features, known)] = examples
        views = Views(features, self.seed)
        streams = [random_stream(self.seed, "kept back", run) for run in range(len(known))]
        taught = list(map(_without_kept_back, known, streams, strict=True))
        scorers = train_scorers(views, taught, self.seed, find_device(self.device))
        runs = []
        for run, (dates, random) in enumerate(zip(known, streams, strict=True)):
            weights = {name: array[run] for name, array in scorers.items()}
            weights["feature"] = _best_feature(views, taught[run])
            edges, time_bins = dates.get_observations()
            pairs = _grid_pairs(time_bins, ~taught[run].placed[edges], random)
            runs.append(
                weights | {"mixture": best_mixture(_opinions(weights, views, edges), *pairs)}
            )
        return {name: np.stack([weights[name] for weights in runs]) for name in runs[0]}


def _opinions(weights: Mapping[str, np.ndarray], views: Views, edges: np.ndarray) -> np.ndarray:
    feature = views.measures[edges] @ weights["feature"]
    return np.vstack([score_edges(weights, views, edges), feature])


def _without_kept_back(dates: Dates, random: np.random.Generator) -> Dates:
    """Every eighth date goes, in order of time, unless that would leave no order to learn."""
    edges = random.permutation(np.flatnonzero(dates.placed))
    edges = edges[np.argsort(dates.groups[edges], kind="stable")]
    rest = dates.keep(
        np.delete(edges, np.s_[random.integers(KEPT_BACK_ONE_IN) :: KEPT_BACK_ONE_IN])
    )
    return rest if rest.has_order else dates


def _best_feature(views: Views, dates: Dates) -> np.ndarray:
    times = dates.slots[:, dates.placed].sum(axis=0)
    accuracies = [pairwise_accuracy(times, column) for column in views.measures[dates.placed].T]
    leads = np.nan_to_num(np.array(accuracies, dtype=np.float32) - 0.5)
    return np.sign(leads) * (np.arange(len(leads)) == abs(leads).argmax())


def _grid_pairs(
    slots: np.ndarray, kept_back: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Two rows, the older and the newer edge, of pairs that no scorer has learned from."""
    if not kept_back.any():
        return np.zeros((2, 0), dtype=int)
    one = random.choice(np.flatnonzero(kept_back), GRID_DRAWS)
    other = random.integers(len(kept_back), size=GRID_DRAWS)
    pairs = np.where(slots[0, one] < slots[0, other], [one, other], [other, one])
    return pairs[:, slots[1, pairs[0]] < slots[0, pairs[1]]][:, :GRID_PAIRS]
