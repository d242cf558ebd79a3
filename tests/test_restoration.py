"""From scores and partial knowledge to a history that contradicts none of it."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import netchron
from netchron.core.timeline import Timeline
from netchron.dating.sampling.settings import known_in
from netchron.generators import fitness


def chain(times):
    return pd.DataFrame(
        {"source": range(len(times)), "target": range(1, len(times) + 1), "time": times}
    )


def tell(edges, random):
    """Each edge's true time as a date, a bound or nothing, with the limits that this sets."""
    time, slack = edges["time"], random.integers(0, 15, len(edges))
    ways = [
        (time.astype(str), time, time),
        ("<" + (time + slack + 1).astype(str), -np.inf, time + slack + 0.5),
        ("<=" + (time + slack).astype(str), -np.inf, time + slack),
        (">" + (time - slack - 1).astype(str), time - slack - 0.5, np.inf),
        ((time - slack).astype(str) + ".." + (time + 2).astype(str), time - slack, time + 2),
        ("", -np.inf, np.inf),
    ]
    way = random.choice(len(ways), len(edges), p=random.dirichlet(np.full(len(ways), 0.5)))
    time, least, most = (np.choose(way, options) for options in zip(*ways, strict=True))
    return edges[["source", "target"]].assign(time=time, least=least, most=most)


@pytest.mark.parametrize("model", ["spread", "random"])
@pytest.mark.parametrize("seed", range(15))
def test_no_date_bound_or_node_time_is_contradicted(model, seed):
    random = np.random.default_rng(seed)
    told = tell(fitness(60, seed=seed), random)
    births = {node: node for node in range(60) if random.random() < 0.3} if seed % 2 else None
    edges, nodes = netchron.restore(told, model=model, node_times=births, with_nodes=True)
    edges = edges.merge(told.drop(columns="time"))
    nodes = nodes.set_index("node")

    assert (edges["least"].cummax() <= edges["most"]).all()
    assert not ((edges["time"] < edges["least"]) | (edges["time"] > edges["most"])).any()
    assert not (edges["time_low"] < edges["least"] - 0.5).any()
    assert not (edges["time_high"] > edges["most"] + 0.5).any()
    for table in (edges, nodes):
        assert table["position"].is_monotonic_increasing
        assert table["time"].dropna().is_monotonic_increasing
        assert table["position"].between(table["position_low"], table["position_high"]).all()
        assert not (
            (table["time"] < table["time_low"]) | (table["time"] > table["time_high"])
        ).any()
    for end in ("source", "target"):
        ends = nodes.loc[edges[end]].reset_index()
        assert not (edges["time"] < ends["time"]).any()
        assert (edges["position"] >= ends["position"]).all()
    assert nodes["time"][nodes["dated"]].to_dict() == (births or {})


def test_a_node_appears_with_its_first_edge(partly_dated):
    edges, nodes = netchron.restore(partly_dated, with_nodes=True)
    firsts = edges.melt(["position", "time"], ["source", "target"], value_name="node")
    firsts = firsts.groupby("node")[["position", "time"]].min()
    nodes = nodes.set_index("node").sort_index()[["position", "time"]]
    assert (nodes <= firsts).all().all()  # the first of many is earlier than any one's best guess
    assert (nodes["time"] == firsts["time"]).mean() > 0.4

    edges, nodes = netchron.restore(partly_dated, with_nodes=True, model="degree_product")
    firsts = edges.melt(["position", "time"], ["source", "target"], value_name="node")
    firsts = firsts.groupby("node")[["position", "time"]].min()
    pd.testing.assert_frame_equal(
        nodes.set_index("node").sort_index()[["position", "time"]], firsts
    )


def test_edges_known_to_be_earlier_get_no_made_up_time():
    result = netchron.restore(chain(["<2015"] * 7 + ["2015", "2016", "2017"]))
    assert result["time"][7:].tolist() == [2015, 2016, 2017]
    assert result["position"][7:].tolist() == [0.75, 0.85, 0.95]
    assert result[["time", "time_low"]][:7].isna().all().all()
    assert (result["time_high"][:7] == 2015).all()


def test_one_early_date_does_not_draw_in_all_the_bounds():
    result = netchron.restore(chain(["<2015"] * 50 + ["1990", "2015", "2016"]))
    assert (result["time_high"][~result["dated"]] == 2015).mean() > 0.9


def test_one_time_alone_does_not_bound_the_undated_edges():
    result = netchron.restore(chain([2010] * 30 + [None] * 30))
    assert result[["time_low", "time_high"]][~result["dated"]].isna().all().all()


def test_long_times_stay_whole_beside_an_empty_one():
    result = netchron.restore(chain([f"<{2**60}", str(2**60 + 1), str(2**60 + 3)]))
    assert result["time"].dropna().tolist() == [2**60 + 1, 2**60 + 3]


def test_node_times_alone_date_the_edges(grown):
    result = netchron.restore(grown[["source", "target"]], node_times={n: n for n in range(150)})
    assert not result["dated"].any()
    assert (result["time"] - result["source"]).mean() < 12
    assert (result["time_low"] >= result["source"]).all()
    assert result["rank"].corr(result["source"]) > 0.9


def test_bounds_are_shared_out_as_the_dates_are():
    times = ["1"] * 100 + ["2"] * 300 + ["<=2"] * 400 + ["3"] * 200
    timeline = Timeline(netchron.read_network(chain(times)).dates)
    assert timeline.shares[1::2] == pytest.approx([0.2, 0.6, 0.2], abs=0.005)


def test_a_date_gives_a_position_only_as_well_as_the_sample_does():
    result = netchron.restore(chain([*range(25), *[None] * 2000]), model="random")
    middle = result[result["dated"] & (result["time"] == 12)].iloc[0]
    # The median of 25 uniform draws has a standard deviation of 0.096.
    assert middle["position_high"] - middle["position_low"] == pytest.approx(0.25, abs=0.02)


@pytest.mark.parametrize(
    "graph", [nx.path_graph(2), nx.star_graph(40), nx.complete_graph(12), nx.ladder_graph(30)]
)
@pytest.mark.parametrize("times", [[None], [5], [5, None], [1, 2, None], ["<3", None]])
def test_degenerate_networks_get_a_whole_answer(graph, times):
    edges = nx.to_pandas_edgelist(graph)
    result = netchron.restore(edges.assign(time=np.resize(np.array(times, object), len(edges))))
    assert len(result) == len(edges)
    assert result[["position", "position_low", "position_high"]].stack().between(0, 1).all()


def test_the_settings_know_what_they_say():
    network = netchron.read_network(chain(range(300)))
    given, truth = (network.topology, network.dates), network.dates
    [coarse], [latest], [none] = (known_in(s, *given, 3, 0) for s in ("coarse", "latest", "none"))
    assert (coarse.steps == truth.steps // 100).all()
    assert (latest.dated == (truth.steps >= 210)).all()
    assert (latest.slots[1, ~latest.dated] < latest.slots[0, latest.dated].min()).all()
    assert not none.placed.any()
    assert [known.dated.sum() for known in known_in("64", *given, 2, 0)] == [64, 64]
