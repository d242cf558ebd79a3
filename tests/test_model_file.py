"""A model file describes itself, and those of earlier releases still open."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from safetensors import safe_open
from safetensors.numpy import save_file

import netchron
from netchron.dating.features import Features
from netchron.dating.models.spread.inputs.encoding import Encoder, input_names
from netchron.dating.models.spread.network.on_numpy import run_on_numpy
from netchron.dating.models.spread.network.weights import Sizes
from netchron.dating.models.spread.parts import Parts
from netchron.dating.models.spread.ranker import Spread
from netchron.dating.models.spread.training.optimisation import initial_weights
from netchron.dating.models.storage import load_model, save_model
from netchron.generators import duplication_divergence

DATA = Path(__file__).parent / "data"
FORMAT1_SHAPES = {
    "whole_in": (26, 48),
    "whole_bias": (1, 48),
    "node_in": (51, 48),
    "node_whole": (48, 48),
    "edge_in": (49, 48),
    "edge_minor": (51, 48),
    "edge_major": (51, 48),
    "edge_whole": (48, 48),
    "layers": (60, 48, 48),
    "states": (48, 48),
    "line_whole": (48, 16),
    "line_band": (2, 16),
    "line_head": (16, 2),
    "edge_head": (48, 3),
    "node_head": (48, 2),
}


def write_format1(path):
    """Three runs of made-up weights, laid out as release 0.1.0 stored Spread."""
    weights = {
        name: np.sin(np.arange(3 * np.prod(shape)) ** 2.0 + place).reshape(3, *shape).astype("f")
        / 9
        for place, (name, shape) in enumerate(FORMAT1_SHAPES.items())
    }
    about = {"format": 1, "model": "spread", "seed": 0, "runs": 3, "trained_on": []}
    save_file(weights, path, {"netchron": json.dumps(about)})


def hinted_network():
    """One in which no input is all zeros."""
    edges = duplication_divergence(40, retention=0.6, seed=1)
    edges = pd.concat([edges, edges[::3].assign(target=lambda rows: rows["target"] // 2)])
    edges = edges.assign(weight=edges["target"] % 5, time=edges["time"].where(edges.index % 3 == 0))
    return netchron.read_network(edges, directed=True, node_times={3: 3, 8: 8, 20: 20})


def scores_of(weights):
    network = hinted_network()
    structure = Features(network.topology).structure
    encoder = Encoder(structure, network.topology, "protein")
    return run_on_numpy(weights, structure, *encoder.inputs(network.dates)).scores


def test_spread_of_format_1_gives_the_scores_that_its_release_gave(tmp_path, partly_dated):
    write_format1(tmp_path / "old.safetensors")
    save_model(load_model(tmp_path / "old.safetensors"), tmp_path / "new.safetensors")
    stored = pd.read_csv(DATA / "format1_spread_scores.csv")
    for path in tmp_path.iterdir():
        for role, weights in load_model(path).parts._asdict().items():
            np.testing.assert_allclose(scores_of(weights), stored[role], atol=1e-4)
    own = netchron.restore(partly_dated, model=tmp_path / "old.safetensors")
    assert not own.equals(netchron.restore(partly_dated))  # though it names no training network


def test_an_input_that_a_model_lacks_gets_zero_weights():
    names = input_names()
    fewer = names._replace(edge=names.edge[:0:-1], node=names.node[3:])
    lacking = initial_weights(fewer, Sizes(32, 2, 8), np.random.default_rng(0))
    whole = lacking.for_inputs(names)
    assert not whole.arrays["edge_in"][0].any()
    assert not whole.arrays["edge_major"][:3].any()
    np.testing.assert_array_equal(whole.arrays["edge_in"][1:], lacking.arrays["edge_in"][::-1])
    np.testing.assert_array_equal(scores_of(lacking), scores_of(whole))
    with pytest.raises(netchron.InputError, match="newer netchron"):
        whole.for_inputs(fewer)


def test_a_file_names_its_inputs_sizes_and_parts(tmp_path, partly_dated, grown):
    random = np.random.default_rng(0)
    parts = Parts(*(initial_weights(input_names(), Sizes(16, n, 4), random) for n in (1, 2, 3)))
    save_model(Spread(parts), path := tmp_path / "own.safetensors")
    with safe_open(path, "numpy") as file:
        described = json.loads(file.metadata()["netchron"])["parts"]
    assert list(described) == ["many_dates", "few_dates", "prior"]
    assert described["prior"]["sizes"] == {"width": 16, "layers": 3, "line_width": 4}
    assert "mean_date" in described["prior"]["inputs"]["node"]
    saved, given = (netchron.restore(partly_dated, model=each) for each in (path, Spread(parts)))
    assert saved.equals(given)
    assert not saved.equals(netchron.restore(partly_dated))

    netchron.train(grown, path, model="r")
    with safe_open(path, "numpy") as file:
        assert json.loads(file.metadata()["netchron"])["inputs"]["node"][0] == "degree"


def test_no_two_inputs_share_a_name():
    assert all(len(set(level)) == len(level) for level in input_names())
