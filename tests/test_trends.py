"""Growth over sampled histories: the bands, the times, and what is claimed."""

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import netchron
from netchron import InputError, read_network
from netchron.analysis.growth import courses
from netchron.analysis.growth.attachment import Gains
from netchron.analysis.growth.bands import WIDENING, band, time_band
from netchron.analysis.growth.signal import LEAST_SCORE, signal_score
from netchron.analysis.growth.sweep import sweep
from netchron.analysis.growth.trends import NO_VERDICT, differs
from netchron.dating.models.ranker import Estimate
from netchron.generators import barabasi_albert

KINDS = {node: "old" if node < 40 else "new" for node in range(200)}


@pytest.fixture(autouse=True)
def few_histories(monkeypatch):
    monkeypatch.setattr(courses, "MOST_HISTORIES", 19)


@pytest.fixture
def edges():
    return barabasi_albert(200, seed=2)


def with_dates(edges, share=0.3):
    return edges.assign(time=edges["time"].sample(frac=share, random_state=0))


def shuffled(edges, seed=0):
    return edges.assign(time=np.random.default_rng(seed).permutation(edges["time"]))


@pytest.mark.parametrize("seed", range(4))
def test_a_sweep_agrees_with_networkx_on_many_components_and_long_paths(seed):
    graph = nx.disjoint_union(nx.powerlaw_cluster_graph(90, 2, 0.7, seed), nx.path_graph(70))
    topology = read_network(graph).topology
    order, cuts = np.random.default_rng(seed).permutation(graph.size()), [30, 150, graph.size()]
    for cut, row in zip(cuts, sweep(topology, order, cuts, sources=128), strict=True):
        part = nx.Graph(zip(*topology.links[topology.link_of_edge[order[:cut]]].T, strict=True))
        lengths = [d for _, to in nx.shortest_path_length(part) for d in to.values() if d]
        measures = nx.degree_assortativity_coefficient(part), nx.average_clustering(part)
        assert row == pytest.approx([len(part), *measures, np.mean(lengths)])


def test_sampled_path_lengths_have_no_bias():
    graph = nx.disjoint_union(nx.path_graph(300), nx.star_graph(99))
    topology, edges = read_network(graph).topology, graph.size()
    exact = (300 * 299 * 301 / 3 + 2 * 99 * 99) / (300 * 299 + 100 * 99)
    runs = [sweep(topology, np.arange(edges), [edges], 64, run)[0, 3] for run in range(200)]
    assert np.mean(runs) == pytest.approx(exact, rel=0.002)
    assert 0 < np.std(runs) < 0.02 * exact


@pytest.mark.parametrize("count", [9, 30])
def test_a_band_holds_another_history_four_times_in_five(count):
    other, *values = np.random.default_rng(0).normal(size=(count + 1, 20_000))
    _, low, high = band("x", np.array(values)).values()
    assert np.mean((low < other) & (other < high)) == pytest.approx(0.8, abs=0.01)


def test_stages_keep_their_own_order_in_a_band():
    times = [pa.array([stage, None]) for stage in ("larva", "adult", "egg")]
    table = time_band(times, pa.array(["egg", "larva", "adult"]))
    assert table.iloc[0].tolist() == ["larva", "egg", "adult"]
    assert table.iloc[1].isna().all()


@pytest.mark.parametrize("orders", [9, 50])
def test_chance_seldom_differs_even_if_it_is_far_from_normal(orders):
    random = np.random.default_rng(0)
    for draws in (random.normal(size=(500, orders + 1)), random.random((500, orders + 1)) < 0.03):
        assert np.mean([differs(row[:1], row[1:]) for row in draws.astype(float)]) < 0.04
    assert differs(random.normal(9, 1, orders), random.normal(0, 1, orders))


def test_the_curves_are_the_median_and_band_of_the_histories(edges):
    history = netchron.infer(with_dates(edges))
    tables, topology, sampler = history.growth(cuts=2), history.network.topology, history.sampler()
    row = tables["curves"].query("order == 'restored'").iloc[0]
    halves = [sampler.draw(number).order[: row["edges"]] for number in range(19)]
    values = sorted(nx.average_clustering(nx.Graph(topology.links[e].tolist())) for e in halves)
    ours = row[["clustering_low", "clustering", "clustering_high"]].tolist()
    wider = [values[9] + WIDENING * (values[place] - values[9]) for place in (1, 9, 17)]
    assert ours == pytest.approx(np.clip(wider, 0, 1))
    assert row["time"] == pytest.approx(edges["time"].median(), rel=0.15)
    assert row["time_low"] <= row["time"] <= row["time_high"]

    nodes = tables["trends"].set_index("measure").loc["nodes"]
    assert nodes["differs"]
    assert nodes["change_low"] <= nodes["change"] == pytest.approx(200 - nodes["early"])
    assert "rose from" in nodes["verdict"]
    assert "below a random order" in nodes["verdict"]
    assert tables.notes[: len(history.notes)] == history.notes
    assert nodes["verdict"] in tables.notes
    power = tables["power"].set_index("order").loc["restored"]
    assert power["power_low"] < power["power"] < power["power_high"]
    assert f"restored {power['power']:.2f} ({power['power_low']:.2f} to" in tables.notes[-1]


@pytest.mark.parametrize(
    ("change", "options", "reason"),
    [
        (lambda edges: edges.drop(columns="time"), {}, "nothing is known to be older"),
        (lambda edges: shuffled(with_dates(edges)), {}, "no better than shuffled"),
        (lambda edges: with_dates(edges, 0.01), {}, "no better than shuffled"),
        (with_dates, {"model": "degree_product"}, "cannot say how sure"),
    ],
)
def test_with_too_little_to_go_on_nothing_is_claimed(edges, caplog, change, options, reason):
    tables = netchron.growth(change(edges), categories=KINDS, cuts=2, **options)
    assert not tables["trends"]["differs"].any()
    assert set(tables["trends"]["verdict"]) == {NO_VERDICT}
    assert reason in tables.caveat
    assert tables.notes[-1] == tables.caveat == caplog.records[-1].message
    assert caplog.records[-1].levelname == "WARNING"


def test_given_dates_need_no_signal_and_are_read_between_snapshots(edges):
    snapshots = edges.assign(time=np.where(edges["time"] < 120, 1, 2))
    first = snapshots.query("time == 1")
    tables = netchron.growth(snapshots, categories={n: n < 20 for n in range(100)}, cuts=2)
    assert tables.notes[-1].endswith("The last are (none).")  # the others share the first date
    trends = tables["trends"].set_index("measure")
    assert set(trends["edges"]) == {len(first)}
    assert trends["early_low"].equals(trends["early_high"])
    graph = nx.from_pandas_edgelist(first)
    assert trends["early"]["clustering"] == pytest.approx(nx.average_clustering(graph))
    assert trends["differs"]["nodes"]
    assert not netchron.growth(shuffled(snapshots), cuts=2)["trends"]["differs"].any()


def test_bounds_and_node_times_can_show_a_signal(edges):
    def score(network):
        return signal_score(network.topology, network.dates, Estimate(np.zeros(len(edges))))

    def of_bounds(rows):
        return score(read_network(rows.assign(time=[f"{t}..{t + 50}" for t in rows["time"]])))

    def of_births(times):
        births = dict(zip(range(0, 200, 2), times, strict=True))
        return score(read_network(edges.drop(columns="time"), node_times=births))

    assert min(of_bounds(edges), of_births(range(100))) > LEAST_SCORE
    nulls = [of_bounds(shuffled(edges, seed)) for seed in range(10)]
    nulls += [of_births(np.random.default_rng(seed).permutation(100)) for seed in range(10)]
    assert np.mean(np.array(nulls) > LEAST_SCORE) <= 0.1


def test_nodes_keep_their_times_in_those_of_their_categories(edges):
    dated = with_dates(edges.assign(time=edges["time"] + 1800))
    births = {node: 1700 + node for node in range(5)}
    kinds = KINDS | dict.fromkeys(births, "founders")
    tables = netchron.growth(dated, categories=kinds, node_times=births, cuts=4)
    table = tables["categories"].set_index("category")
    assert table.index.tolist() == ["founders", "old", "new"]
    assert table.loc["founders", ["time_low", "time", "time_high"]].tolist() == [1702] * 3
    assert table["time_low"]["new"] <= table["time"]["new"] <= table["time_high"]["new"]
    assert table["position_low"]["new"] < table["position_high"]["new"]
    assert tables.notes[-1].endswith("the first to join are old. The last are new.")
    for name, counted, total in (("category_nodes", "joined", 200), ("category_links", "new", 594)):
        assert set(tables[name].groupby("order")[counted].sum()) == {total}


@pytest.mark.parametrize(
    ("times", "label"),
    [
        (lambda days: pd.Timestamp("2020", tz="Asia/Tokyo") + pd.to_timedelta(days, "D"), "Time"),
        (lambda days: pd.cut(days, 5, labels=list("edcba")), "Edges so far, and their time"),
    ],
)
def test_the_figures_run_along_the_times_where_those_are_a_distance_apart(edges, times, label):
    dated = with_dates(edges.assign(time=times(edges["time"])))
    tables = netchron.growth(dated, categories=KINDS, cuts=5)
    assert tables["curves"]["time"].iloc[-1] == dated["time"].max()
    for panel in (tables.plot().axes[1], tables.plot_categories().axes[1]):
        assert panel.get_xlabel() == label
        assert panel.collections
        assert label == "Time" or panel.get_xticklabels()[-1].get_text() == "594\na"


def test_ages_come_back_as_ages_with_the_past_on_the_left(edges):
    dated = with_dates(edges.assign(time=200 - edges["time"]))
    ages = netchron.growth(dated, categories=KINDS, cuts=5, ages=True)
    times = netchron.growth(dated.assign(time=-dated["time"]), categories=KINDS, cuts=5)
    for name in ("curves", "categories"):
        assert ages[name]["time"].equals(-times[name]["time"])
        assert ages[name]["time_low"].equals(-times[name]["time_high"])
    panel = ages.plot().axes[1]
    assert (panel.get_xlabel(), panel.xaxis_inverted()) == ("Age", True)


def test_a_stray_date_does_not_stretch_the_times(edges):
    dated = with_dates(edges.assign(time=1800 + edges["time"]))
    dated.loc[0, "time"] = 9999
    assert netchron.growth(dated, cuts=2)["curves"]["time_high"].max() < 2000


def test_a_star_has_no_power_of_attachment():
    star = pd.DataFrame({"source": 0, "target": range(1, 30), "time": range(1, 30)})
    assert np.isnan(netchron.growth(star, cuts=1)["power"]["power"][0])


def test_a_figure_shows_in_a_notebook_with_its_caveat():
    tables = netchron.growth(nx.karate_club_graph(), cuts=2)
    assert tables.plot()._repr_png_().startswith(b"\x89PNG")
    assert "too little to go on" in tables.plot().get_supxlabel()
    with pytest.raises(InputError, match="no categories"):
        tables.plot_categories()


@pytest.mark.parametrize("power", [-0.513, 0.777, 1.409])
def test_the_power_is_that_of_gains_which_follow_one_exactly(power):
    degrees, nodes = np.array([1, 2, 5, 40, 900]), np.array([500, 90, 30, 4, 1])
    assert Gains(degrees, nodes, nodes * degrees**power).power() == pytest.approx(power, abs=1e-3)
