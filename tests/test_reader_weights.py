"""Weights and direction, and their way through the cache."""

import math
import random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from netchron import InputError, read_network
from netchron.io import store


def weights_of(edges, **reading):
    network = read_network(edges, **reading)
    if network.topology.weights is None:
        return None
    pairs = zip(*(network.names[end].astype(str) for end in network.ends()), strict=True)
    keys = ["".join(pair if network.topology.directed else sorted(pair)) for pair in pairs]
    weights = [None if math.isnan(weight) else weight for weight in network.topology.weights]
    return dict(zip(keys, weights, strict=True))


@pytest.mark.parametrize("directed", [False, True])
def test_weights_add_up_whatever_the_row_order(directed):
    draw = random.Random(0)
    rows = [(*draw.sample("abcde", 2), draw.uniform(-1, 9)) for _ in range(300)]
    parts = {}
    for *pair, weight in rows:
        parts.setdefault("".join(pair if directed else sorted(pair)), []).append(weight)
    frame = pd.DataFrame(rows, columns=["source", "target", "weight"])
    found = weights_of(frame, directed=directed)
    assert found == pytest.approx({pair: math.fsum(part) for pair, part in parts.items()})
    assert found == weights_of(frame.sample(frac=1, random_state=0), directed=directed)
    counts = weights_of(frame, directed=directed, count_rows=True)
    assert counts == {pair: len(part) for pair, part in parts.items()}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("source,target\na,b\na,b\nb,c\n", None),
        ("source,target,weight\na,b,0.1\na,b,0.2\nb,c,0.3\nc,d,\n", None),
        ("source,target,weight\na,b,strong\nb,c,weak\n", None),
        ("source,target,weight\na,b,2\na,b,\nb,c,NA\nc,d,0\n", {"ab": 2, "bc": None, "cd": 0}),
        ("source;target;Weight\na;b;2,5\nb;c;1\n", {"ab": 2.5, "bc": 1}),
        *(
            (f"source;target;weight\na;b;{weight}\nb;c;1\n", {"ab": 1200.5, "bc": 1})
            for weight in ("1,200.5", "1.200,5", "1\xa0200,5")
        ),
    ],
)
def test_weights_are_only_what_the_user_gave(write, content, expected):
    assert weights_of(write(content)) == expected


@pytest.mark.parametrize(
    ("weight", "reading", "message"),
    [
        ("", {"min_weight": 1}, "line 3: no weight"),
        ("heavy", {}, "line 3: cannot read the weight 'heavy'"),
        ("2", {"weight": 3, "count_rows": True}, "--weight or --count-rows"),
    ],
)
def test_bad_weights_name_the_cause(write, weight, reading, message):
    with pytest.raises(InputError, match=message):
        read_network(write(f"source,target,weight\na,b,1\nb,c,{weight}\n"), **reading)


def test_objects_bring_their_weights_and_direction():
    graph = nx.DiGraph([(1, 2, {"weight": 2}), (2, 1, {"weight": 0.5}), (2, 3, {})])
    assert weights_of(graph) == {"12": 2, "21": 0.5, "23": None}
    assert weights_of(nx.MultiGraph([(1, 2), (2, 1), (2, 3)]), count_rows=True) == {
        "12": 2,
        "23": 1,
    }
    matrix = scipy.sparse.csr_array([[0, 3, 0], [3, 0, 5], [0, 5, 0]])
    assert weights_of(matrix) == {"01": 3, "12": 5}
    assert weights_of(matrix > 0) is weights_of(matrix, time="value") is None


def test_a_snapshots_weight_does_not_grow_with_age(write, tmp_path):
    write("source,target,weight\na,b,9\nc,d,4\n", "stages/2.csv")
    write("source,target,weight\na,b,1\nb,a,2\nb,c,7\n", "stages/10.csv")
    assert weights_of(tmp_path / "stages") == {"ab": 3, "bc": 7, "cd": 4}
    assert weights_of(tmp_path / "stages", min_weight=5) == {"ab": 3, "bc": 7}
    with pytest.raises(InputError, match="leave out --count-rows"):
        read_network(tmp_path / "stages", count_rows=True)


def test_the_cache_keeps_all_that_was_read(write, tmp_path):
    path = write("source,target,time,weight\na,b,1,2\nb,a,<5,\nb,c,,3\nc,d,2..9,1\n")
    network = read_network(path, directed=True, node_times={"c": 0})
    store.write_topology(network.topology, tmp_path / "topology")
    topology = store.read_topology(tmp_path / "topology")
    assert topology.directed
    np.testing.assert_array_equal(topology.weights, network.topology.weights)

    plain = read_network(write("source,target\na,b\n")).dates
    runs = [network.dates, network.dates.keep(network.dates.dated), plain]
    store.write_dates(runs, tmp_path / "dates")
    for given, stored in zip(runs, store.read_dates(tmp_path / "dates"), strict=True):
        assert len(stored.times) == len(given.times)
        for part in ("steps", "bounds", "births"):
            assert np.array_equal(getattr(stored, part), getattr(given, part))
