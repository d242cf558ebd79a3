"""Score the runs of an experiment, and sum them up."""

import logging
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from netchron.core.network import Dates, Topology
from netchron.core.ranks import bands, rank
from netchron.core.scores import (
    accuracy_within,
    interval_quality,
    pairwise_accuracy,
    prediction_error,
)
from netchron.core.timeline import Timeline
from netchron.dating.features import Features
from netchron.dating.models.learner import Learner
from netchron.dating.models.ranker import Estimate, Ranker
from netchron.dating.restoration.placement import place_edges

log = logging.getLogger(__name__)

TIME_SCORES = ["bias", "time_error", "time_coverage"]
SCORES = ["strict", "published", "error", "coverage", "interval_score", "expected", *TIME_SCORES]


def score_runs(
    topology: Topology,
    truth: Dates,
    known: Sequence[Dates],
    estimates: Iterable[Estimate],
    seed: int,
) -> pd.DataFrame:
    """A row for each run, with each of `SCORES`. docs/methods.md defines them."""
    rows = [
        (run, *_score(topology, truth, dates, estimate, seed + run))
        for run, (dates, estimate) in enumerate(zip(known, estimates, strict=True))
    ]
    return pd.DataFrame(rows, columns=["run", *SCORES], dtype=float).astype({"run": int})


def _score(
    topology: Topology, truth: Dates, known: Dates, estimate: Estimate, seed: int
) -> tuple[float, ...]:
    scored = truth.dated
    times, scores = truth.steps[scored], estimate.scores[scored]
    coverage, relative_score, of_times = np.nan, np.nan, (np.nan,) * len(TIME_SCORES)
    if estimate.intervals is not None:  # as in `judged_scores`
        placement = place_edges(topology, known, estimate)
        positions = placement.positions[:, scored]
        if known.has_order and not known.placed.all():
            of_times = _score_times(truth, known, placement.slots)
        scores = positions[0]
        # Where every edge has a date, as with coarse ones, they are all still open within it.
        hidden = ~known.dated[scored] | known.dated.all()
        true_bands = np.array(bands(times))[:, hidden]
        coverage, score = interval_quality(true_bands, positions[1:, hidden])
        guess = Timeline(known).guessed_intervals()[:, scored][:, hidden]
        relative_score = score / interval_quality(true_bands, guess)[1]
    return (
        accuracy_within(times, scores, known.groups[scored]),
        pairwise_accuracy(times, scores, excluded=known.dated[scored]),
        prediction_error(times, rank(scores, seed)),
        coverage,
        relative_score,
        estimate.expectation.accuracy if estimate.expectation else np.nan,
        *of_times,
    )


def _score_times(truth: Dates, known: Dates, slots: np.ndarray) -> tuple[float, ...]:
    """`TIME_SCORES` of the hidden edges, in shares of the true history. An open end covers."""
    hidden = truth.dated & ~known.placed
    counts = np.bincount(truth.steps[truth.dated], minlength=len(truth.times))
    shares = (np.cumsum(counts) - counts / 2) / counts.sum()
    # Each known time's true share, between those of the two open ends.
    scale = np.concatenate([[-np.inf], shares[pc.index_in(known.times, truth.times)], [np.inf]])
    true, (slot, first, last) = shares[truth.steps[hidden]], slots[:, hidden]
    misses = scale[slot // 2 + 1].clip(0, 1) - true
    covered = (scale[(first + 1) // 2] <= true) & (true <= scale[last // 2 + 1])
    return abs(misses.mean()), abs(misses).mean(), covered.mean()


def score_models(
    topology: Topology,
    truth: Dates,
    known: Sequence[Dates],
    estimates: Iterable[tuple[str, Sequence[Estimate]]],
    seed: int,
) -> pd.DataFrame:
    """`score_runs` for each named model's estimates, which may be of the first runs only."""
    return pd.concat(
        score_runs(topology, truth, known[: len(runs)], runs, seed).assign(model=name)
        for name, runs in estimates
    )


def score_transfer(
    sources: Iterable[tuple[str, Ranker]], features: Features, truth: Dates
) -> pd.DataFrame:
    """Score rankers, each named for the network it was fitted on, with no date of this one."""
    topology, nothing = features.topology, truth.keep(np.zeros_like(truth.dated))
    # It starts with no rows, so that it has its columns even if every source is left out.
    scored = [score_runs(topology, truth, [], [], 0).assign(model="", source="")]
    for source, ranker in sources:
        if ranker.has_seen(topology):
            log.warning(f"{source} is the same graph, so its model is left out of the transfer.")
            continue
        if isinstance(ranker, Learner):
            estimates = [Estimate(scores) for scores in ranker.predict(features)]
        else:
            estimates = [Estimate(ranker.estimate(features, [nothing])[0].scores)]
        runs = score_runs(topology, truth, [nothing] * len(estimates), estimates, ranker.seed)
        scored.append(runs.assign(model=ranker.name, source=source))
    return pd.concat(scored)


def summarise(runs: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Each score's mean over runs, with its standard deviation beside it."""
    columns: dict[str, tuple[str, str]] = {}
    for score in SCORES:
        columns |= {score: (score, "mean"), f"{score}_sd": (score, "std")}
    return runs.groupby(by, sort=False).agg(runs=("strict", "count"), **columns).reset_index()
