"""Wang et al.'s ensemble, against all-pairs computations."""

import itertools

import numpy as np
import pytest
from scipy.special import expit

import netchron
from netchron.core.scores import pairwise_accuracy
from netchron.dating.features import Features
from netchron.dating.models import create
from netchron.dating.models.cpnn import ranker, scorers, voting
from netchron.dating.models.learner import Example
from netchron.dating.sampling.splits import split
from netchron.generators import barabasi_albert, fitness
from netchron.portable import batching


def chance_of_being_newer(opinions, mixture):
    gaps = opinions[:, :, None] - opinions[:, None, :]
    return np.tensordot(mixture, [*expit(gaps[:6]), np.heaviside(gaps[6], 0.5)], 1)


def test_it_has_the_published_number_of_parameters():
    assert create("cpnn").parameter_count() == 56_017


def test_the_grid_holds_every_way_to_share_ten_tenths():
    every = itertools.combinations_with_replacement(range(7), 10)
    expected = {tuple(np.bincount(voters, minlength=7)) for voters in every}
    assert set(map(tuple, np.rint(10 * voting.weight_grid()))) == expected


def test_the_grid_search_finds_the_voter_who_knows():
    opinions = np.random.default_rng(0).normal(size=(7, 60))
    older, newer = np.nonzero(opinions[3, :, None] < opinions[3])
    assert voting.best_mixture(opinions, older, newer)[3] >= 0.9


@pytest.mark.parametrize("seed", range(5))
def test_the_borda_count_equals_the_table_of_all_pairs_and_a_sample_comes_close(monkeypatch, seed):
    random = np.random.default_rng(seed)
    opinions, mixture = random.normal(0, 2, (7, 300)), random.choice(voting.weight_grid())
    opinions[6] = opinions[6].round()
    expected = np.sign((chance_of_being_newer(opinions, mixture) - 0.5).round(6)).mean(axis=1)
    assert voting.borda_count(opinions, mixture, random) == pytest.approx(expected, abs=0.007)
    monkeypatch.setattr(voting, "MAX_RIVALS", 100)
    assert np.corrcoef(voting.borda_count(opinions, mixture, random), expected)[0, 1] > 0.98


def test_an_eighth_of_the_dates_is_kept_back_and_the_grid_sees_only_new_pairs(grown):
    random = np.random.default_rng(0)
    [known] = split(netchron.read_network(grown).dates, 160, 1, 0)
    taught, edges = ranker._without_kept_back(known, random), np.flatnonzero(known.dated)
    assert taught.dated.sum() == 140
    pairs = edges[ranker._grid_pairs(known.slots[:, edges], ~taught.dated[edges], random)]
    assert (known.steps[pairs[0]] < known.steps[pairs[1]]).all()
    assert not taught.dated[pairs].all(axis=0).any()


def test_it_learns_from_the_dates_and_not_from_a_prior():
    edges = barabasi_albert(200).eval("time = -time")
    assert netchron.evaluate(edges, model="cpnn", runs=1)["strict"][0] > 0.75
    edges["time"] = np.random.default_rng(0).permutation(edges["time"])
    assert netchron.evaluate(edges, model="cpnn", runs=2)["strict"][0] == pytest.approx(
        0.5, abs=0.05
    )


@pytest.mark.parametrize("pairs", [4096, 16])  # more, then fewer, than there are dated edges
def test_batched_runs_equal_runs_trained_one_by_one(monkeypatch, grown, pairs):
    monkeypatch.setattr(scorers, "STEPS", 5)
    monkeypatch.setattr(scorers, "PAIRS_PER_STEP", pairs)
    network = netchron.read_network(grown)
    example = Example(Features(network.topology), split(network.dates, 0.2, 3, 0))
    together = create("cpnn").fit([example]).predict(example.features)
    monkeypatch.setitem(batching.ROWS_PER_BATCH, "cpu", 1)
    alone = create("cpnn").fit([example]).predict(example.features)
    assert abs(together - alone).mean() < 0.01 < abs(together[0] - together[1]).mean()


def test_an_aligned_model_transfers_between_growth_models():
    source, target = (netchron.read_network(grow(200)) for grow in (barabasi_albert, fitness))
    features = Features(source.topology)
    model = create("cpnn").fit([Example(features, [source.dates])])
    [scores] = model.transfer(features, Features(target.topology))
    assert pairwise_accuracy(target.dates.steps, scores) > 0.65
    with pytest.raises(netchron.InputError, match="cannot be trained for other networks"):
        netchron.train(fitness(200), model="cpnn")


@pytest.mark.cuda
def test_cuda_learns_as_the_cpu_does():
    edges, options = barabasi_albert(300), {"model": "cpnn", "runs": 5}
    cpu, cuda = (netchron.evaluate(edges, device=name, **options) for name in ("cpu", "cuda"))
    assert cuda["strict"][0] == pytest.approx(cpu["strict"][0], abs=0.02)
