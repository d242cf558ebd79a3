"""Times between snapshots and within ranges, ends in the results, and `History.at`."""

import datetime

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from test_reader_endings import endings_of

import netchron
from netchron import InputError, read_network
from netchron.generators import barabasi_albert

YEARS = (2004, 2009, 2014)


def frame_of(*rows):
    return pd.DataFrame(rows, columns=["source", "target", "time", "end"][: len(rows[0])])


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    """Edges that formed evenly from 1999 to 2014. The last snapshot lacks 20 of the first."""
    edges = barabasi_albert(150, seed=1).sort_values("time", ignore_index=True)
    edges["time"] = np.linspace(1999.01, 2013.99, len(edges))
    edges[["source", "target"]] = edges[["source", "target"]].astype(str)
    folder = tmp_path_factory.mktemp("routes")
    for year in YEARS:
        standing = edges[edges["time"] <= year][20 * (year == 2014) :]
        standing[["source", "target"]].to_csv(folder / f"{year}.csv", index=False)
    return folder, edges, netchron.infer(folder)


def test_a_snapshot_is_a_bound_with_an_estimate_inside(routes):
    _, truth, history = routes
    edges = history.edges.merge(truth, on=["source", "target"], suffixes=("", "_true"))
    assert len(edges) == len(truth) and not edges["dated"].any()
    assert edges["time"].is_monotonic_increasing
    first, last = edges[edges["time_true"] <= 2004], edges[edges["time_true"] > 2009]
    assert set(first["bound"]) == {"<=2004"} and set(last["bound"]) == {">2009..<=2014"}
    assert (first["time_high"] == 2004).all() and first["time_low"].isna().all()
    assert (last["time_low"] >= 2009).all() and (last["time_high"] <= 2014).all()
    assert last["time"].between(last["time_low"], last["time_high"]).all()
    assert (last["time"] - last["time_true"]).abs().mean() < 2  # the snapshot's own year has 2.5
    ended = edges.dropna(subset="end_low")
    assert len(ended) == 20 and set(zip(ended["end_low"], ended["end_high"], strict=True)) == {
        (2009, 2014)
    }
    assert any("ended: 20 of" in note for note in history.notes)
    firsts = edges.melt("time", ["source", "target"]).groupby("value")["time"].min()
    nodes = history.nodes.set_index("node")
    assert nodes["time"].is_monotonic_increasing and nodes["time"].equals(firsts[nodes.index])


def test_a_ranker_and_its_score_take_snapshots_as_steps(routes):
    folder, truth, _ = routes
    steps = truth.assign(time=np.array(YEARS)[np.searchsorted(YEARS, truth["time"])])
    scores = [netchron.evaluate(edges, model="random", runs=2) for edges in (folder, steps)]
    pd.testing.assert_frame_equal(*scores)


def test_what_stood_at_a_time_between_snapshots(routes):
    folder, _, history = routes
    for year in YEARS:
        edges = history.at(year)
        assert set(edges["probability"]) <= {0, 1}
        stood = edges.loc[edges["probability"] == 1, ["source", "target"]]
        given = pd.read_csv(folder / f"{year}.csv", dtype=str)
        assert set(map(tuple, stood.to_numpy())) == set(map(tuple, given.to_numpy()))
    edges = history.edges.assign(probability=history.at(2010)["probability"])
    assert set(edges.dropna(subset="end_low")["probability"]) == {0.8}
    new = edges[edges["bound"] == ">2009..<=2014"]
    assert new["probability"].mean() == pytest.approx(0.2, abs=0.1)
    assert (new.loc[new["time_low"] > 2010.01, "probability"] <= 0.1).all()


def test_an_undated_edge_is_likelier_as_time_goes_on(partly_dated):
    history = netchron.infer(partly_dated)
    edges, times = history.edges, partly_dated["time"].quantile([0.1, 0.5, 0.9]).round()
    chances = np.array([history.at(int(time))["probability"] for time in times])
    assert (np.diff(chances, axis=0) >= 0).all()
    assert (chances[1] == (edges["time"] <= times[0.5]))[edges["dated"]].all()
    assert (chances[1][edges["time_low"] > times[0.5]] < 0.15).all()
    assert (chances[1][edges["time_high"] < times[0.5]] > 0.85).all()


def test_at_takes_dates_and_stages_and_names_a_mistake():
    days = frame_of(("a", "b", "2020-01-01", "2020-01-05"), ("b", "c", "2020-01-03", None))
    history = netchron.infer(days, end="end", model="random")
    moments = {"2019-12-31": [0, 0], datetime.date(2020, 1, 2): [1, 0], "2020-01-05": [1, 1]}
    for moment, expected in (moments | {pd.Timestamp("2020-01-05 12:00"): [0, 1]}).items():
        assert history.at(moment)["probability"].tolist() == expected
    staged = days.assign(time=pd.Categorical(["egg", "adult"], ["egg", "adult"], ordered=True))
    assert netchron.infer(staged, model="random").at("egg")["probability"].tolist() == [1, 0]
    for edges, message in (
        (days, "are dates; write one like 2020-01-01"),
        (staged, "nothing has the stage"),
        (days.assign(time=[1_300_000_000, 1_400_000_000]), "2020 seems to be a year"),
        (days.drop(columns="time"), "the history has no times"),
    ):
        with pytest.raises(InputError, match=message):
            netchron.infer(edges, model="random").at(2020)


@pytest.mark.parametrize("model", ["spread", "random"])
def test_a_vague_date_gets_a_time_within_its_range(grown, model):
    days = pd.Timestamp("1540-01-01") + pd.to_timedelta(8 * grown["time"].rank(method="first"), "D")
    months = days.dt.to_period("M")
    cells = days.dt.strftime("%Y-%m-%d").mask(days.dt.year % 2 == 1, months.astype(str))
    known = grown.assign(time=cells, first=months.dt.start_time, last=months.dt.end_time)
    edges = netchron.restore(known, model=model).drop(columns="dated")
    assert edges["time"].is_monotonic_increasing
    edges = edges.merge(known.drop(columns="time"), on=["source", "target"])
    assert len(edges) == len(grown) and edges.dropna(subset="bound")["time"].dt.day.nunique() > 5
    for column in ("time", "time_low", "time_high"):
        assert edges[column].between(edges["first"], edges["last"]).all()


@pytest.mark.parametrize("model", ["spread", "random"])
def test_no_edge_forms_after_its_end_or_before_its_nodes(partly_dated, routes, model):
    end = int(partly_dated["time"].quantile(0.2))
    ends = pd.Series(end, partly_dated.index).where(partly_dated["time"].isna())[::4]
    edges = netchron.restore(partly_dated.assign(end=ends), end="end", model=model)
    assert edges["time"].is_monotonic_increasing
    assert (edges.dropna(subset="end_high")["time_high"] <= end).all()
    folder, truth, _ = routes
    born = truth.melt("time", ["source", "target"]).groupby("value")["time"].min()[::3]
    history = netchron.infer(folder, node_times=born, model=model)
    edges, nodes = history.edges, history.nodes.set_index("node")
    assert edges["time"].is_monotonic_increasing and nodes["time"][born.index].equals(born)
    for side in ("source", "target"):
        assert (edges["time"] >= edges[side].map(nodes["time"])).all()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet", ".graphml", ".gexf"])
@pytest.mark.parametrize(
    "cells",
    [("2001", "2003", "2004..2006", ">2005"), ("2001-02-03", "2002-03-04", "2004", "<2005")],
)
def test_ends_come_back_from_an_output(tmp_path, suffix, cells):
    start, *ends = cells
    edges = frame_of(*(("hub", f"n{i}", start, end) for i, end in enumerate([*ends, None])))
    netchron.restore(edges, tmp_path / f"o{suffix}", end="end", model="random")
    expected = endings_of(read_network(edges, end="end"))
    assert len(expected) == 3 and endings_of(read_network(tmp_path / f"o{suffix}")) == expected


def test_the_gexf_and_a_saved_history_keep_the_ends(routes, tmp_path):
    history = routes[2]
    history.save(tmp_path / "h.netchron")
    pd.testing.assert_frame_equal(netchron.load(tmp_path / "h.netchron").edges, history.edges)
    netchron.restore(history, tmp_path / "h.gexf")
    edges = nx.to_pandas_edgelist(nx.read_gexf(tmp_path / "h.gexf"))
    assert edges["end"].dropna().tolist() == [2011.5] * 20
    assert edges["start"].between(2004, 2014).all() and edges["start"].nunique() > 100
    again = read_network(tmp_path / "h.gexf")
    assert again.dates.slots.tolist() == history.network.given.slots.tolist()


def test_snapshots_named_by_compact_days_are_dates(write, tmp_path):
    write("1 2\n", "days/net_20191231.txt")
    write("1 2\n2 3\n", "days/net_20200110.txt")
    times = netchron.restore(tmp_path / "days", model="random")["time"]
    assert times.astype(str).tolist() == ["2019-12-31", "2020-01-05"]


@pytest.mark.parametrize("start", [pd.Timestamp("2020-01-01", tz="UTC"), pd.Timedelta(0)])
def test_times_with_a_zone_and_durations_may_end(start):
    one, two, three = (start + pd.Timedelta(hours=hours) for hours in (1, 2, 3))
    edges = frame_of(("a", "b", one, two), ("b", "c", three, None))
    history = netchron.infer(edges, end="end", model="random")
    assert history.at(three)["probability"].tolist() == [0, 1]
    assert history.nodes["time"].tolist() == [one, one, three]


def test_the_hint_is_in_the_files_own_unit():
    edges = frame_of(("a", "b", 1_300_000_000), ("b", "c", 1_400_000_000), ("c", "d", None))
    assert "such as <1300000000." in " ".join(netchron.infer(edges, model="random").notes)
