import itertools
import math

import numpy as np
import pyarrow as pa
import pytest

from netchron.core.network import UNDATED, Dates, Topology
from netchron.core.scores import (
    accuracy_within,
    interval_quality,
    pairwise_accuracy,
    prediction_error,
)
from netchron.dating.evaluation.experiments import score_runs
from netchron.dating.models.ranker import Estimate


def count_all_pairs(times, scores, counted):
    credits = [
        1 if scores[i] < scores[j] else 0.5 if scores[i] == scores[j] else 0
        for i, j in itertools.permutations(range(len(times)), 2)
        if 0 <= times[i] < times[j] and counted(i, j)
    ]
    return np.mean(credits) if credits else math.nan


@pytest.mark.parametrize("seed", range(40))
def test_both_protocols_agree_with_an_all_pairs_count(seed):
    random = np.random.default_rng(seed)
    edges, snapshots, distinct = random.integers([3, 1, 1], [60, 12, 20])
    steps = np.append(random.integers(UNDATED, snapshots, edges), 0)
    truth = Dates.from_steps(steps, pa.array(range(snapshots)))
    scores = random.integers(0, distinct, edges + 1) / 3
    seen = random.random(edges + 1) < 0.3

    path = Topology(np.arange(edges + 1), np.arange(edges + 1) + 1)
    [row] = score_runs(path, truth, [truth.keep(seen)], [Estimate(scores)], seed).to_dict("records")

    strict = count_all_pairs(steps, scores, lambda i, j: not seen[i] and not seen[j])
    published = count_all_pairs(steps, scores, lambda i, j: not seen[i] or not seen[j])
    assert [row["strict"], row["published"]] == pytest.approx(
        [strict, published], 1e-12, nan_ok=True
    )


@pytest.mark.parametrize("seed", range(20))
def test_accuracy_within_groups_agrees_with_an_all_pairs_count(seed):
    times, scores, groups = np.random.default_rng(seed).integers(0, [[6], [9], [4]], (3, 40))
    expected = count_all_pairs(times, scores, lambda i, j: groups[i] == groups[j])
    assert accuracy_within(times, scores, groups) == pytest.approx(expected)


def test_interval_quality_agrees_with_drawing_the_truth():
    random = np.random.default_rng(0)
    bands, (low, high) = np.sort(random.random((2, 2, 30)), axis=1)
    truth = random.uniform(*bands, (40_000, 30))
    misses = np.maximum(low - truth, 0) + np.maximum(truth - high, 0)
    drawn = (misses == 0).mean(), (high - low + 10 * misses).mean()
    assert interval_quality(bands, np.array([low, high])) == pytest.approx(drawn, abs=0.005)


def test_accuracy_is_exact_among_half_a_trillion_pairs():
    times = np.arange(1_000_000)
    scores = np.concatenate([[1, 0], times[2:]])
    pairs = math.comb(len(times), 2)
    assert pairwise_accuracy(times, scores) == (pairs - 1) / pairs


def test_prediction_error_by_the_papers_definition():
    times = np.array([0, 0, 1, 1])
    assert prediction_error(times, np.array([2, 1, 4, 3])) == 0
    # Two edges land 0.375 from the middle of their snapshot, and two within theirs.
    assert prediction_error(times, np.array([1, 3, 2, 4])) == pytest.approx(0.375 / math.sqrt(2))
    shuffled = np.random.default_rng(0).permutation(50_000) + 1
    assert prediction_error(np.arange(50_000), shuffled) == pytest.approx(6**-0.5, abs=0.005)
