"""The default model: its parts against independent answers, and what it promises."""

import itertools
import json
import subprocess
import sys
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch

import netchron
from netchron.core.network import Topology
from netchron.core.scores import accuracy_within, pairwise_accuracy
from netchron.dating.features import Features
from netchron.dating.models import create
from netchron.dating.models.spread.card import FOLDER
from netchron.dating.models.spread.inference.correction import (
    CONFIDENCE,
    Correction,
    _decay,
    ranking_slopes,
)
from netchron.dating.models.spread.inputs.encoding import input_names
from netchron.dating.models.spread.network.on_numpy import run_on_numpy
from netchron.dating.models.spread.network.on_torch import routes_on, run_on_torch
from netchron.dating.models.spread.shipped import shipped_model
from netchron.dating.models.spread.training.examples import GENERAL, training_examples
from netchron.dating.models.spread.training.loss import example_loss
from netchron.dating.models.spread.training.pretraining import complete, pretrain
from netchron.dating.models.storage import load_model, save_model
from netchron.features.triangles import KEPT
from netchron.generators import duplication_divergence, fitness
from netchron.io.catalogue import read_catalogue
from netchron.io.sources import read_benchmark
from netchron.reproduction.benchmark.model_card import card_entry
from netchron.reproduction.benchmark.settings import score_hints, score_settings, score_suggestions
from netchron.reproduction.benchmark.tables import wider_tables


def strict(edges, **options):
    return netchron.evaluate(edges, **{"runs": 2} | options)["strict"][0]


def communities(seed):
    """Tight groups that each form in their own period, which the structure does not reveal."""
    random = np.random.default_rng(seed)
    edges = nx.to_pandas_edgelist(nx.planted_partition_graph(25, 20, 0.3, 0.001, seed=seed))
    periods = random.random(25)[edges["source"] // 20]
    return edges.assign(time=periods + random.normal(0, 0.1, len(edges)))


@pytest.mark.parametrize("seed", range(4))
def test_the_tightest_triangles_agree_with_networkx(seed):
    topology = netchron.read_network(nx.gnp_random_graph(40, 0.15 * (seed + 1), seed=seed)).topology
    structure, graph = Features(topology).structure, nx.Graph(topology.links.tolist())

    def strength(u, v):
        near, far = {u, *graph[u]}, {v, *graph[v]}
        return len(near & far) / len(near | far)

    rows = np.split(
        structure.triangles.indices.reshape(-1, 2), structure.triangles.indptr[1:-1] // 2
    )
    for (u, v), sides in zip(topology.links, rows, strict=True):
        every = [strength(u, w) + strength(v, w) for w in nx.common_neighbors(graph, u, v)]
        assert structure.strengths[sides].sum(axis=1) == pytest.approx(sorted(every)[::-1][:KEPT])
        assert all(len({u, v, *topology.links[pair].ravel()}) == 3 for pair in sides)


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)])
def test_numpy_and_torch_give_the_same_answer(device):
    weights = shipped_model(None).parts.many_dates.for_inputs(input_names())
    tensors = {name: torch.tensor(array, device=device) for name, array in weights.arrays.items()}
    for example in itertools.islice(training_examples([], GENERAL, np.random.default_rng(0)), 5):
        structure, inputs = example.encoder.structure, example.encoder.inputs(example.known)
        learned = run_on_torch(tensors, routes_on(structure, torch.device(device)), *inputs)
        expected = run_on_numpy(weights, structure, *inputs).places
        np.testing.assert_allclose([row.cpu() for row in learned.places], expected, atol=1e-4)


@pytest.mark.parametrize("device", ["cpu:0", pytest.param("cuda", marks=pytest.mark.cuda)])
@pytest.mark.parametrize("dated", [0, 0.3])
def test_a_device_restores_as_numpy_does(device, dated, grown, monkeypatch):
    """Only the plain name `cpu` means NumPy, so `cpu:0` takes the way that a GPU takes."""
    edges = grown.assign(time=grown["time"].sample(frac=dated, random_state=0))
    expected = netchron.restore(edges)
    monkeypatch.setattr("netchron.dating.models.devices.find_device", torch.device)
    monkeypatch.delattr("netchron.dating.models.spread.inference.cross_validation.run_on_numpy")
    both = netchron.restore(edges, device=device).merge(expected, on=["source", "target"])
    misses = abs(both["position_x"] - both["position_y"])
    assert len(both) == len(edges)
    assert misses.mean() < 3e-4
    assert misses.max() < 0.02


def test_training_stays_on_the_device_of_the_weights():
    """torch's meta device holds no numbers, so any step through NumPy or SciPy would fail."""
    arrays, random = (
        shipped_model(None).parts.many_dates.for_inputs(input_names()).arrays,
        np.random.default_rng(0),
    )
    weights = {
        name: torch.tensor(array, device="meta", requires_grad=True)
        for name, array in arrays.items()
    }
    example_loss(weights, next(training_examples([], GENERAL, random)), random).backward()
    assert {weight.grad.device.type for weight in weights.values()} == {"meta"}


def test_a_held_out_correction_equals_a_fit_without_that_fold():
    random = np.random.default_rng(0)
    described, (scores, times) = random.normal(size=(50, 4)).astype("f"), random.random((2, 50))
    correction = Correction(described, scores, times, np.arange(50) // 10, 50, landmarks=50)
    kernel = np.exp(-np.linalg.norm(described[:, None] - described, axis=2) / correction.length)
    pushes, stiffness, _ = ranking_slopes(CONFIDENCE * scores, times)
    noises, targets = np.diag(correction.noise / stiffness[10:]), (pushes / stiffness)[10:]
    refitted = kernel[:10, 10:] @ np.linalg.solve(kernel[10:, 10:] + noises, targets) / CONFIDENCE
    assert correction.left_out[:10] == pytest.approx(refitted, abs=0.002)


@pytest.mark.parametrize("snapshots", [2, 5, 1000])
def test_sampled_ranking_slopes_agree_with_all_pairs(snapshots):
    random = np.random.default_rng(snapshots)
    scores, times = random.normal(size=300), (random.random(300) ** 4 * snapshots).astype(int)
    untied = times[:, None] != times
    counts = untied.sum(axis=1)
    weights = untied / np.maximum(counts[:, None], counts)
    believed = 1 / (1 + np.exp(scores - scores[:, None]))
    pushes, stiffness, share = ranking_slopes(scores, times)
    assert pushes == pytest.approx(
        (weights * ((times[:, None] > times) - believed)).sum(1), abs=0.1
    )
    assert stiffness == pytest.approx((weights * believed * (1 - believed)).sum(1), abs=0.03)
    assert share == pytest.approx(untied.mean())


def test_more_dates_do_better_and_few_do_no_harm():
    amounts = (0, 4, 16, 64, 0.2, 0.7)
    # On pure duplication a handful of dates does mislead, as docs/model.md says.
    cases = [(communities(0), amounts), (fitness(500, seed=4), amounts)]
    for edges, tried in [*cases, (duplication_divergence(500, seed=4), amounts[2:])]:
        scores = [strict(edges, dated=dated, runs=4) for dated in tried]
        assert (np.diff(scores) > -0.01).all(), scores
        assert scores[-1] > 0.8


def test_the_intervals_cover_and_the_printed_accuracy_holds():
    [row] = netchron.evaluate(communities(1), runs=4).head(1).to_dict("records")
    assert 0.75 < row["coverage"] < 0.86
    assert row["interval_score"] < 0.7  # the interval from 0.1 to 0.9 for all edges scores 0.9
    assert row["expected"] == pytest.approx(row["strict"], abs=0.03)


def test_dates_that_mean_nothing_give_wide_intervals_and_say_so(caplog):
    caplog.set_level("INFO")
    edges = fitness(1000, seed=2)
    noise = np.random.default_rng(0).random((2, len(edges)))
    result = netchron.restore(edges.assign(time=np.where(noise[0] < 0.2, noise[1], np.nan)))
    assert result.attrs["expected_accuracy"] == pytest.approx(0.5, abs=0.05)
    assert (result["position_high"] - result["position_low"])[~result["dated"]].mean() > 0.75
    assert "says little" in caplog.text


def test_the_printed_accuracy_holds_when_whole_papers_are_dated():
    random = np.random.default_rng(0)
    authors = [random.choice(20 + paper, 4, replace=False) for paper in range(600)]
    papers = pd.DataFrame({"time": np.repeat(range(600), 4), "author": np.ravel(authors)})
    papers["paper"] = papers["time"]
    truth = netchron.restore(papers, group="paper", member="author")
    papers["time"] = papers["time"].where(np.repeat(random.random(600) < 0.25, 4))
    result = netchron.restore(papers, group="paper", member="author")
    both = result.merge(truth, on=["source", "target"], suffixes=("", "_true")).query("not dated")
    accuracy = pairwise_accuracy(both["time_true"].to_numpy(), both["position"].to_numpy())
    assert result.attrs["expected_accuracy"] == pytest.approx(accuracy, abs=0.05)
    misses = (both["time_true"] < both["time_low"]) | (both["time_true"] > both["time_high"])
    assert misses.mean() < 0.28


def test_edges_are_ordered_within_snapshots():
    edges = fitness(600, seed=3)
    result = netchron.restore(edges.assign(time=edges["time"] // 200))
    assert accuracy_within(*result[["source", "rank", "time"]].to_numpy().T) > 0.65


def test_weights_direction_and_kind_are_used():
    edges = communities(2)
    edges["time"] = np.random.default_rng(0).random(len(edges))
    assert strict(edges) < 0.54
    assert strict(edges.assign(weight=edges["time"] * 7)) > 0.85
    grown = fitness(400, seed=5)
    assert strict(grown, dated=0, directed=True) > strict(grown, dated=0)
    undated = grown[["source", "target"]]
    assert not netchron.restore(undated, kind="protein").equals(netchron.restore(undated))


def test_suggested_edges_reach_more_communities_than_random_ones():
    edges = communities(3)
    undated = edges[["source", "target"]]
    chosen = netchron.suggest(undated, n=25)
    assert chosen["source"].floordiv(20).nunique() >= 22  # 25 random edges reach about 16
    partly = edges.assign(time=edges["time"].where(edges["source"] < 200))
    assert (netchron.suggest(partly, n=15)["source"] >= 200).all()
    assert len(netchron.suggest(nx.path_graph(4), n=10)) == 3


def test_restoring_needs_no_torch():
    code = "import sys, netchron, networkx; netchron.restore(networkx.karate_club_graph())"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'torch' not in sys.modules"], check=True)


def test_the_shipped_models_are_small_and_saw_what_the_card_says():
    card = json.loads((FOLDER / "card.json").read_text())["networks"]
    assert {row["name"]: row["fold"] for row in card} == {
        name: row.fold for name, row in read_catalogue().items()
    }
    for name, fold in {"all": 0, "without_1": 1, "without_2": 2, "without_3": 3}.items():
        seen = load_model(FOLDER / f"{name}.safetensors").trained_on
        assert seen == [row["fingerprint"] for row in card if row["fold"] != fold]
    assert sum(path.stat().st_size for path in FOLDER.glob("*.*")) < 12_000_000


def test_no_network_or_near_copy_gets_a_model_that_saw_it(shared):
    random = np.random.default_rng(0)
    for name in read_catalogue():
        topology = read_benchmark(name, shared / "data").topology
        kept = topology.links[random.random(topology.edge_count) > 0.05]
        thinned = Topology(*np.unique(kept, return_inverse=True)[1].reshape(-1, 2).T)
        assert not create("spread").for_parts_of(topology).has_seen(topology), name
        assert not create("spread").for_parts_of(thinned).has_seen(topology), name


def test_pretraining_from_scratch_learns_and_the_result_can_be_used(tmp_path, grown):
    network = netchron.read_network(grown)
    base = pretrain([], steps=60, seed=0)
    model = complete(base, base, [(network.topology, network.dates, "citation")], 5, seed=0)
    save_model(model, tmp_path / "own.safetensors")
    assert strict(communities(0), model=tmp_path / "own.safetensors", dated=16) > 0.56
    with pytest.raises(netchron.InputError, match="trained on this same graph"):
        strict(grown, model=tmp_path / "own.safetensors")
    entry = card_entry(read_catalogue()["worm"], network.topology, network.dates, base)
    assert set(entry["accuracy"]) == {"none", "coarse", "latest"}


def test_the_benchmark_tables_agree_with_evaluate(grown):
    network = netchron.read_network(grown)
    features, truth = Features(network.topology), network.dates
    runs = pd.concat(
        [score_settings(features, truth, 2, 0, "cpu"), score_suggestions(features, truth, 2, 0)]
    )
    hinted = score_hints(replace(network.topology, directed=True), truth, "citation", 0)
    about = {"network": "grown", "set": "wider", "kind": "citation", "format": "rows", "times": 149}
    tables = wider_tables(*(rows.assign(**about).reset_index(drop=True) for rows in (runs, hinted)))
    means = tables["settings"].to_pandas().set_index(["set", "setting", "model"])
    row, alone = means.loc["wider", "20%", "spread"], netchron.evaluate(grown, runs=2).iloc[0]
    assert row["strict"] == pytest.approx(alone["strict"], abs=1e-4)
    assert row["strict_ci"] == pytest.approx(12.706 * alone["strict_sd"] / 2**0.5, abs=1e-3)
    assert ("wider", "none", "gtr") not in means.index
    assert set(tables["hints"]["hint"].to_pylist()) == {"kind", "direction"}


def test_the_kernels_series_agrees_with_the_exponential():
    distances = np.append(0, np.geomspace(1e-3, 1e6, 1000))
    values = np.square(distances, dtype=np.float32)
    _decay(values)
    assert values == pytest.approx(np.exp(-distances), abs=3e-5)
