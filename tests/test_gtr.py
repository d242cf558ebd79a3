import json
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from safetensors.numpy import save

from netchron import InputError, evaluate, read_network, restore, train
from netchron.dating.features import Features
from netchron.dating.models import create
from netchron.dating.models.learner import Example
from netchron.dating.models.storage import load_model
from netchron.dating.sampling.splits import split
from netchron.features.nodes import node_measures
from netchron.generators import barabasi_albert, fitness
from netchron.io import store
from netchron.portable import batching, gtr, layers, message_passing

CPU = torch.device("cpu")
DATA = Path(__file__).parent / "data"


@pytest.fixture
def example(grown):
    network = read_network(grown)
    return Example(Features(network.topology), split(network.dates, 0.2, runs=3, seed=0))


def test_gtr_has_about_20000_parameters():
    assert 19_000 < create("gtr").parameter_count() < 21_000


def test_the_neighbour_mean_gives_the_dense_outputs_and_gradients(example):
    topology = example.features.topology
    graph = nx.Graph(topology.links.tolist())
    adjacency = torch.tensor(nx.to_numpy_array(graph, sorted(graph)), dtype=torch.float32)
    generator = torch.Generator().manual_seed(0)
    states, upstream = torch.randn(2, 3, topology.node_count, 8, generator=generator)
    states.requires_grad_()

    rows = {"offsets": topology.offsets, "neighbours": topology.neighbours}
    ours = message_passing.build_neighbour_mean(rows, "torch", CPU, torch.float32)(states)
    dense = adjacency / adjacency.sum(dim=1, keepdim=True) @ states

    torch.testing.assert_close(ours, dense)
    torch.testing.assert_close(
        *(torch.autograd.grad(out, states, upstream) for out in (ours, dense))
    )


def test_linear_attention_equals_the_full_attention_matrix():
    generator = torch.Generator().manual_seed(0)
    shapes = create("gtr").weight_shapes()
    weights = {k: torch.randn(2, *v, generator=generator).double() / 5 for k, v in shapes.items()}
    states = torch.randn(2, 50, layers.WIDTH, generator=generator).double()

    def linear(name, inputs):
        return inputs @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    attention = linear("query", states).sigmoid() @ linear("key", states).sigmoid().mT
    attention /= attention.sum(dim=2, keepdim=True)
    expected = linear("attended", attention @ linear("value", states))
    torch.testing.assert_close(layers.linear_attention(weights, states), expected)


@pytest.mark.parametrize("pairs", [4096, 16])  # more, then fewer, than there are dated edges
def test_batched_runs_equal_runs_trained_one_by_one(monkeypatch, example, pairs):
    # Rounding differences grow with every step, so only a short fit can be compared closely.
    monkeypatch.setattr(gtr, "MAX_STEPS", 8)
    monkeypatch.setattr(gtr, "PAIRS_PER_STEP", pairs)
    together = create("gtr").fit([example]).predict(example.features)
    monkeypatch.setitem(batching.ROWS_PER_BATCH, "cpu", 100)
    alone = create("gtr").fit([example]).predict(example.features)
    np.testing.assert_allclose(together, alone, atol=0.01)
    assert np.abs(together[0] - together[1]).max() > 0.1


def test_a_run_with_nothing_to_learn_ties_every_edge(example):
    nothing = example.known[0].keep([])
    ranker = create("gtr").fit([example._replace(known=[nothing, example.known[1]])])
    scores = ranker.predict(example.features)
    assert np.ptp(scores[0]) == 0 < np.ptp(scores[1])


@pytest.mark.parametrize("model", ["r", "gr", "gtr"])
def test_models_learn_from_the_dates_and_not_from_a_prior(model):
    backwards = barabasi_albert(300).eval("time = -time")
    scores = evaluate(backwards, model=model, runs=2).set_index("model")["strict"]
    assert scores[model] > 0.75
    assert scores["degree_product"] < 0.35


def test_shuffled_dates_score_chance():
    edges = barabasi_albert(600)
    edges["time"] = np.random.default_rng(0).permutation(edges["time"])
    assert evaluate(edges, runs=2)["strict"][0] == pytest.approx(0.5, abs=0.03)


def test_a_model_transfers_but_is_never_scored_on_what_it_saw(grown):
    model = train([grown, fitness(200)])
    assert evaluate(barabasi_albert(800, seed=9), model=model, dated=0, runs=1)["strict"][0] > 0.75
    renamed = grown.eval("source = source + 1000").eval("target = target + 1000")
    with pytest.raises(InputError, match="trained on this same graph"):
        evaluate(renamed, model=model)


def test_a_model_of_format_1_keeps_its_predictions():
    stored = pd.read_csv(DATA / "format1_restored.csv")
    result = restore(stored[["source", "target"]], model=DATA / "format1.safetensors")
    compared = result.merge(stored, on=["source", "target"])
    np.testing.assert_allclose(compared["position_x"], compared["position_y"], atol=1e-12)


def model_file(version):
    description = {"format": version, "model": "gtr", "seed": 0, "runs": 1, "trained_on": []}
    return save({"x": np.ones(1)}, {"netchron": json.dumps(description)})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"source,target\n", "not a model"),
        (save({"x": np.ones(1)}), "not a model"),
        (model_file(1), "not a model"),
        (model_file(3), "newer netchron"),
    ],
    ids=["text", "foreign", "wrong weights", "newer"],
)
def test_other_files_are_not_taken_for_models(write, content, message):
    with pytest.raises(InputError, match=message):
        load_model(write(content, "model.safetensors"))


def test_training_from_the_cache_needs_only_torch_numpy_and_pyarrow(example, tmp_path):
    store.write_topology(example.features.topology, tmp_path / "topology")
    store.write_columns(node_measures(example.features.topology), tmp_path / "measures")
    store.write_dates(example.known, tmp_path / "known")
    script = Path(__file__).parents[1] / "scripts/train_model.py"
    program = f"""
import runpy, sys
from types import SimpleNamespace as N

class Bare:
    def find_spec(self, name, *_):
        if name in "dgl igraph numba pandas pydantic safetensors scipy tqdm".split():
            raise ModuleNotFoundError(name)

class Files(N):
    def __iter__(self):
        return iter(vars(self).values())

sys.meta_path.insert(0, Bare())
snakemake = N(
    log=["log"], wildcards=N(model="gtr"), config=dict(seed=0, gtr_backend="torch"),
    params=N(runs=3, seed=0, device="cpu", get=lambda name, default: default),
    input=Files(topology="topology", measures="measures", known="known"),
    output=Files(predictions="out"),
)
runpy.run_path({str(script)!r}, {{"snakemake": snakemake}})
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    expected = create("gtr").fit([example]).predict(example.features)
    assert np.corrcoef(store.read_runs(tmp_path / "out")[0], expected[0])[0, 1] > 0.95


@pytest.mark.cuda
def test_cuda_learns_as_the_cpu_does():
    edges = barabasi_albert(500)
    cpu, cuda = (evaluate(edges, runs=5, device=name)["strict"][0] for name in ("cpu", "cuda"))
    assert cuda == pytest.approx(cpu, abs=0.02)
