"""Times for nodes and edges from the times of some nodes."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import netchron
from netchron.core.network import UNDATED, Dates, Topology
from netchron.core.scores import pairwise_accuracy
from netchron.generators import fitness, popularity_similarity
from netchron.io.store import read_dates, write_dates

ENDS = ["source", "target"]


@pytest.fixture(scope="module")
def grown():
    """A node's number is its time."""
    return popularity_similarity(450, seed=2)


def some_nodes(count, tilt=0):
    """A third of them, and more of the late ones if `tilt` is positive."""
    keys = np.random.default_rng(0).gumbel(size=count) + tilt * np.arange(count) / count
    return np.argsort(-keys)[: count // 3]


def covers(table, truth):
    return (~(truth < table["time_low"]) & ~(truth > table["time_high"])).mean()


def test_bounds_of_nodes_keep_their_times_when_dates_are_hidden_or_cached(tmp_path):
    path = Topology(np.array([0, 1, 2]), np.array([1, 2, 3]))
    # Node 0 appeared at 20, node 1 by 30, and node 2 after 30 and by 50.
    births, spans = np.array([1, *[UNDATED] * 3]), np.array([[0, 0, 6, 0], [10, 5, 9, 10]])
    times = pa.array([10, 20, 30, 40, 50])
    dates = Dates.from_steps(np.array([3, 4, 4]), times, None, births, spans).keep(np.arange(0))
    assert dates.times.to_pylist() == [20, 30, 50]
    write_dates([dates], tmp_path / "dates.parquet")
    for each in (dates, *read_dates(tmp_path / "dates.parquet")):
        assert each.of_nodes(path).slots.tolist() == [[1, 0, 4, 0], [1, 3, 5, 6]]
        assert each.floors(path).tolist() == [1, 4, 4]


def test_node_times_alone_date_the_other_nodes_and_the_edges(grown):
    history = netchron.infer(grown[ENDS], node_times={n: 1500 + n for n in some_nodes(450)})
    nodes, edges = history.nodes, history.edges.merge(grown.rename(columns={"time": "true"}))
    hidden = nodes[~nodes["dated"]]
    assert hidden[["time", "time_low", "time_high"]].notna().mean().min() > 0.9
    accuracy = pairwise_accuracy(hidden["node"].to_numpy(), hidden["rank"].to_numpy())
    assert accuracy > 0.7 and history.accuracy == pytest.approx(accuracy, abs=0.05)
    assert any("cross-validated on 150 of the given node times" in note for note in history.notes)
    assert 0.74 < covers(hidden, 1500 + hidden["node"]) < 0.92
    errors = (nodes["rank"] - nodes["node"]).groupby(nodes["dated"]).mean()
    assert abs(errors[True] - errors[False]) < 0.04 * 450

    assert edges["time"].notna().all() and not edges["dated"].any()
    assert covers(edges, 1500 + edges["true"]) > 0.76
    formed = history.at(1725)["probability"].mean()
    assert formed == pytest.approx((grown["time"] <= 225).mean(), abs=0.15)


@pytest.mark.parametrize("tilt", [-4, 4])
def test_the_hidden_nodes_need_not_be_like_the_given_ones(grown, tilt):
    given = some_nodes(450, tilt)
    history = netchron.infer(grown[ENDS], node_times={n: n for n in given})
    hidden = history.nodes.query("not dated")
    shift = hidden["node"].mean() - given.mean()
    assert abs((hidden["time"] - hidden["node"]).mean()) < abs(shift) / 2
    assert covers(hidden, hidden["node"]) > 0.74
    if tilt < 0:  # the old nodes stand out, so this shift is clear enough to print
        assert any("undated nodes look newer" in note for note in history.notes)


@pytest.mark.parametrize("dated_share", [0, 0.3])
def test_having_a_time_does_not_move_a_node(dated_share):
    """The nodes are much older than their edges, and the structure says nothing of them."""
    random, edges = np.random.default_rng(1), fitness(300, seed=1)
    times = (10 + edges["time"] // 60).where(random.random(len(edges)) < dated_share)
    births = pd.Series(random.integers(5, size=300))
    history = netchron.infer(edges.assign(time=times), node_times=births[some_nodes(300)])
    nodes = history.nodes
    means = nodes.groupby("dated")[["rank", "time"]].mean().diff().abs().iloc[1]
    assert means["rank"] < 0.04 * 300 and means["time"] < 0.4
    whole = history.restoration().dealt_nodes(np.arange(300))["time"].to_numpy()
    assert whole.mean() == pytest.approx(births.mean(), abs=0.3)
    categories = history.growth(categories=nodes.set_index("node")["dated"], cuts=2)["categories"]
    assert np.ptp(categories["position"]) < 0.05 and np.ptp(categories["time"]) <= 1


def test_a_node_comes_with_its_dated_edges_if_all_the_given_ones_do():
    edges = fitness(60, seed=0)
    firsts = edges.melt("time", value_name="node").groupby("node")["time"].min()
    nodes = netchron.infer(edges, node_times=firsts[::4]).nodes.set_index("node").sort_index()
    for column in ("time", "time_low", "time_high"):
        assert nodes[column].tolist() == firsts.tolist()


def test_no_other_node_or_edge_gets_a_code_for_its_time():
    births = {node: 1950 + node for node in range(0, 60, 2)} | {59: 9999}
    history = netchron.infer(fitness(60, seed=0)[ENDS], node_times=births)
    others = history.nodes.query("node != 59"), history.edges.query("source != 59")
    assert max(table[["time", "time_high"]].max().max() for table in others) < 2010


@pytest.mark.parametrize("seed", range(12))
def test_no_bound_of_a_node_is_contradicted(seed):
    random, edges = np.random.default_rng(seed), fitness(40, seed=seed)
    born = np.arange(40) - random.integers(0, 1 + 5 * (seed % 2), 40)
    low, high = born - random.integers(1, 9, 40), born + random.integers(1, 9, 40)
    ways = random.choice(5, 40, p=random.dirichlet(np.full(5, 0.6)))
    rows = zip(born, low, high, ways, strict=True)
    cells = [(None, t, f">{a - 1}", f"<{b + 1}", f"{a}..{b}")[way] for t, a, b, way in rows]
    low = np.choose(ways, [-np.inf, born, low, -np.inf, low])
    high = np.choose(ways, [np.inf, born, np.inf, high, high])
    times = edges["time"].where(random.random(len(edges)) < (0, 0.04, 0.4)[seed % 3])
    model = "random" if seed > 9 else "spread"
    history = netchron.infer(
        edges.assign(time=times), node_times=dict(enumerate(cells)), model=model
    )

    nodes = history.nodes
    assert nodes["position"].is_monotonic_increasing
    assert nodes["time"].dropna().is_monotonic_increasing
    assert (np.maximum.accumulate(low[nodes["node"]]) <= high[nodes["node"]]).all()
    assert not ((nodes["time"] < nodes["time_low"]) | (nodes["time"] > nodes["time_high"])).any()
    nodes = nodes.set_index("node").sort_index()
    assert not ((nodes["time"] < low) | (nodes["time"] > high)).any()
    assert not ((nodes["time_low"] < low - 1) | (nodes["time_high"] > high + 1)).any()
    for end in ENDS:
        ends = nodes.loc[history.edges[end]].reset_index()
        assert not (history.edges["time"] < ends["time"]).any()
        assert (history.edges["position"] >= ends["position"]).all()
