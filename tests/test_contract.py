"""What every ranker promises."""

import numpy as np
import pandas as pd
import pytest

from netchron import InputError, read_network, restore
from netchron.core.scores import pairwise_accuracy
from netchron.dating.features import Features
from netchron.dating.models import BASELINES, LEARNERS, RANKERS, create
from netchron.dating.models.learner import Example, Learner, fit_and_estimate
from netchron.dating.models.storage import load_model, save_model
from netchron.dating.sampling.splits import split

pytestmark = pytest.mark.parametrize("name", RANKERS)


def fitted(name, edges, seed=0):
    network = read_network(edges)
    features = Features(network.topology)
    ranker = create(name, seed).for_parts_of(network.topology)
    if isinstance(ranker, Learner):
        ranker.fit([Example(features, [network.dates])])
    return ranker, features


def test_changing_hidden_dates_changes_no_prediction(name, grown):
    original = read_network(grown)
    [known] = split(original.dates, 0.2, runs=1, seed=0)
    ends = [original.names[end] for end in original.ends()]
    times = original.dates.times.to_numpy()[original.dates.steps]
    # The file is also sorted by its new times, and writes its hidden edges the other way round.
    tampered = pd.DataFrame(
        {
            "source": np.where(known.dated, *ends),
            "target": np.where(known.dated, *ends[::-1]),
            "time": np.where(known.dated, times, 140.5 - times),
        }
    ).sort_values("time")

    def predict(network):
        features = Features(network.topology)
        [estimate] = fit_and_estimate(create(name), features, [network.dates.keep(known.dated)])
        return estimate

    changed = read_network(tampered)
    assert (changed.dates.steps != original.dates.steps).mean() > 0.5
    np.testing.assert_equal(predict(changed), predict(original))


def test_an_undated_ring_listed_in_order_scores_chance(name, grown):
    size = 1000
    ring = pd.DataFrame({"source": np.arange(size), "target": (np.arange(size) + 1) % size})
    ranker, _ = fitted(name, grown)
    results = [restore(ring, model=ranker, seed=seed) for seed in range(2)]
    for result in results:
        # A random order of this many edges has a standard deviation of 0.011.
        accuracy = pairwise_accuracy(result["source"].to_numpy(), result["rank"].to_numpy())
        assert accuracy == pytest.approx(0.5, abs=0.04)
        # CPNN's embeddings come from random walks, which tell symmetric nodes apart.
        assert name in ("random", "cpnn") or (result["position"] == 0.5).all()
    assert not results[0].equals(results[1])


def test_the_same_seed_gives_the_same_output_in_any_row_order(name, partly_dated):
    first = restore(partly_dated, model=name, seed=5)
    assert first.equals(restore(partly_dated.sample(frac=1, random_state=1), model=name, seed=5))
    assert not first.equals(restore(partly_dated, model=name, seed=6))


def test_a_saved_ranker_predicts_the_same(name, grown, tmp_path):
    ranker, features = fitted(name, grown, seed=3)
    save_model(ranker, tmp_path / "model.safetensors")
    loaded = load_model(tmp_path / "model.safetensors")
    known = split(read_network(grown).dates, 0.3, runs=1, seed=0)
    np.testing.assert_equal(loaded.estimate(features, known), ranker.estimate(features, known))
    assert bool(loaded.arrays()) == (name not in BASELINES)


def test_estimating_fits_nothing(name, grown):
    network, ranker = read_network(grown), create(name)
    fit_and_estimate(ranker, Features(network.topology), [network.dates])
    assert not ranker.arrays()
    assert hasattr(ranker, "fit") == (name in LEARNERS)
    if name in LEARNERS:
        with pytest.raises(InputError, match="has not been fitted"):
            ranker.estimate(Features(network.topology), [network.dates])


def test_the_order_never_contradicts_a_date(name, partly_dated):
    result = restore(partly_dated, model=name).merge(partly_dated, on=["source", "target"])
    assert result["rank"].tolist() == list(range(1, len(partly_dated) + 1))
    assert (result["dated"] == result["time_y"].notna()).all()
    assert (result["time_x"] == result["time_y"])[result["dated"]].all()
    assert result["time_x"].is_monotonic_increasing
    assert result["position"].is_monotonic_increasing
    assert result["position"].between(result["position_low"], result["position_high"]).all()
    assert result["time_x"].between(result["time_low"], result["time_high"]).all()
    assert 0 <= result["position_low"].min() < result["position_high"].max() <= 1
