import itertools
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
import torch
from scipy.stats import chisquare

from netchron import InputError
from netchron.core.network import UNDATED, Dates
from netchron.dating.sampling.splits import split
from netchron.portable.pairs import PairSampler


def dates_of(steps):
    return Dates.from_steps(np.array(steps), pa.array(range(max(steps) + 1)))


def draw(known, count):
    sampler = PairSampler([dates.get_observations() for dates in known], torch.device("cpu"))
    edges = sampler.edges.gather(1, sampler.draw(count, torch.Generator().manual_seed(0)))
    return edges.view(len(known), 2, count).numpy()


def test_few_snapshots_are_each_split_rounding_up():
    dates = dates_of([0] * 15 + [1] * 11 + [2] + [UNDATED] * 5)
    for known in split(dates, 0.2, runs=3, seed=0):
        assert np.bincount(dates.steps[known.dated]).tolist() == [3, 3, 1]


@pytest.mark.parametrize(("dated", "count"), [(0.2, 20), (64, 64), (0, 0)])
def test_many_times_are_split_at_random(dated, count):
    dates = dates_of(list(range(100)))
    first, second = split(dates, dated, runs=2, seed=0)
    # No gap in the steps tells how many hidden times lie between two known ones.
    assert first.steps[first.dated].tolist() == list(range(count))
    assert first.times.to_pylist() == np.flatnonzero(first.dated).tolist()
    assert (first.dated != second.dated).any() == bool(count)
    assert (split(dates, dated, runs=1, seed=0)[0].steps == first.steps).all()


@pytest.mark.parametrize("dated", [-0.1, 1, 2.5, 100, float("nan")])
def test_impossible_splits_are_refused(dated):
    with pytest.raises(InputError, match="--dated"):
        split(dates_of(list(range(100))), dated, runs=1, seed=0)


def test_pairs_are_uniform_over_those_with_a_known_order():
    runs = [[2, 0, UNDATED, 0, 1, 2, 0], [UNDATED, 1, 0, UNDATED, UNDATED, 1, UNDATED]]
    drawn = draw([*map(dates_of, runs), dates_of([0] * 7)], 20_000)
    for steps, (older, newer) in zip(runs, drawn, strict=False):
        counts = Counter(zip(older, newer, strict=True))
        pairs = itertools.permutations(range(7), 2)
        assert set(counts) == {(i, j) for i, j in pairs if 0 <= steps[i] < steps[j]}
        assert chisquare(list(counts.values())).pvalue > 0.001


def test_pairs_are_drawn_from_more_than_memory_could_list():
    steps = np.random.default_rng(0).permutation(500_000)
    [(older, newer)] = draw([Dates(steps, pa.array(np.sort(steps)))], 10_000)
    assert (steps[older] < steps[newer]).all()
    assert steps[older].mean() / len(steps) == pytest.approx(1 / 3, abs=0.01)
