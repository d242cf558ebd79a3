"""The times of groups and events, on invented papers whose true years are known."""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import netchron
from netchron import InputError
from netchron.cli import main
from netchron.core.scores import pairwise_accuracy
from netchron.dating.groups.distributions import LEVELS, SUMMARY, within
from netchron.dating.groups.regression import Regression

LISTS = {"group": "paper", "member": "authors", "member_separator": ";"}
LONG = {"group": "paper", "member": "author"}
LETTERS = Path(__file__).parents[2] / "shared/inputs/moritz_letters.csv"


def invent_papers(count, seed=0):
    """Authors write for some ten years, and the words of the titles come and go too."""
    random = np.random.default_rng(seed)
    peaks, rows = random.uniform(1975, 2025, count // 3), []
    for paper, year in enumerate(random.integers(1980, 2021, count)):
        chances = np.exp(-(((peaks - year) / 5) ** 2))
        authors = random.choice(len(peaks), random.integers(1, 4), False, chances / chances.sum())
        words = np.rint(random.normal(year - 1970, 6, 3)).astype(int)
        title = " ".join(f"topic{word}" for word in words)
        rows.append((f"p{paper}", ";".join(f"a{each}" for each in authors), title, year))
    return pd.DataFrame(rows, columns=["paper", "authors", "title", "year"])


def hidden(papers, chances):
    is_dated = np.random.default_rng(1).random(len(papers)) < chances
    return papers.assign(year=papers["year"].where(is_dated).astype("Int64"))


def earliest(papers, times):
    """The earliest of these times for each pair, and for each author."""
    pairs, authors = {}, {}
    for paper, members in zip(papers["paper"], papers["authors"].str.split(";"), strict=True):
        for pair in itertools.combinations(members, 2):
            pairs.setdefault(frozenset(pair), []).append(times[paper])
        for member in members:
            authors.setdefault(member, []).append(times[paper])
    return ({key: min(each) for key, each in found.items()} for found in (pairs, authors))


def assert_agree(history, papers):
    groups, edges, nodes = history.groups.set_index("group"), history.edges, history.nodes
    assert sorted(groups.index) == sorted(papers["paper"])
    for column in ("position", "time")[: 1 + groups["time"].notna().all()]:
        pairs, authors = earliest(papers, groups[column])
        ends = map(frozenset, zip(edges["source"], edges["target"], strict=True))
        assert edges[column].tolist() == [pairs[pair] for pair in ends]
        assert (nodes[column] <= nodes["node"].map(authors)).all()
        for frame in (groups, edges, nodes):
            assert frame[column].is_monotonic_increasing
            assert not (frame[f"{column}_low"] > frame[column]).any()
            assert not (frame[f"{column}_high"] < frame[column]).any()


@pytest.fixture(scope="module")
def papers():
    return invent_papers(1500)


@pytest.fixture(scope="module")
def uneven(papers):
    """Mostly the recent papers have years, and one of those is wrong."""
    given = hidden(papers, np.where(papers["year"] > 2000, 0.65, 0.15))
    wrong = papers["year"].where(papers["authors"].str.count(";") == 2).idxmin()
    given.loc[wrong, "year"] = 2019
    return netchron.infer(given, attributes="title", **LISTS), given, papers["paper"][wrong]


def test_undated_papers_get_their_years_though_dates_are_uneven(papers, uneven):
    history, given, _ = uneven
    groups = history.groups.set_index("group").loc[papers["paper"]].reset_index()
    assert groups["title"].tolist() == papers["title"].tolist()
    assert groups["dated"].tolist() == given["year"].notna().tolist()
    assert (groups["time"] == given["year"]).dropna().all()
    found, years = groups[~groups["dated"]], papers["year"][~groups["dated"]]
    assert abs(found["time"] - years).mean() < 2.5
    assert abs((found["time"] - years).mean()) < 0.7
    assert 0.76 < (~(found["time_low"] > years) & ~(found["time_high"] < years)).mean() < 0.97
    assert any("missing unevenly" in note for note in history.notes)


def test_edges_come_with_their_earliest_group(papers, uneven):
    history = uneven[0]
    assert_agree(history, papers)
    pairs, _ = earliest(papers, papers.set_index("paper")["year"])
    edges = history.edges[~history.edges["dated"] & history.edges["bound"].isna()]
    years = [pairs[frozenset(pair)] for pair in zip(edges["source"], edges["target"], strict=True)]
    accuracy = pairwise_accuracy(np.array(years), edges["position"].to_numpy())
    assert history.accuracy == pytest.approx(accuracy, abs=0.04)


def test_a_wrong_year_is_doubted(uneven):
    history, _, wrong = uneven
    groups = history.groups.set_index("group")
    assert groups["doubt"].notna().equals(groups["dated"])
    assert groups["doubt"].idxmax() == wrong
    assert groups["doubt"][wrong] > 0.5 > groups["doubt"].quantile(0.98)
    assert groups["apparent_time"][wrong] < 1990
    assert any(f"{wrong!r} is dated 2019" in note for note in history.notes)


def test_a_saved_history_keeps_its_groups(uneven, tmp_path):
    history = uneven[0]
    history.save(saved := tmp_path / "papers.netchron")
    pd.testing.assert_frame_equal(netchron.load(saved).groups, history.groups)
    assert netchron.load(saved).notes == history.notes
    outputs = ["-o", str(tmp_path / "edges.csv"), "--groups-out", str(tmp_path / "groups.csv")]
    main(["restore", str(saved), *outputs])
    written = pd.read_csv(tmp_path / "groups.csv")
    assert list(written) == list(history.groups)
    assert written[["group", "time"]].equals(history.groups[["group", "time"]])


def test_a_column_that_spells_the_date_does_not_mislead():
    papers = invent_papers(400)
    given = hidden(papers, 0.5)
    given["note"] = given["title"] + (" of " + given["year"].astype("str")).fillna("")
    groups = netchron.infer(given, attributes="note", **LISTS).groups.query("not dated")
    years = groups["group"].map(papers.set_index("paper")["year"])
    assert abs(groups["time"] - years).mean() < 3
    assert (~(groups["time_low"] > years) & ~(groups["time_high"] < years)).mean() > 0.76


def test_the_order_of_the_rows_carries_nothing():
    given = hidden(invent_papers(120), 0.5)
    one, other = (netchron.infer(rows, **LISTS).groups for rows in (given, given[::-1]))
    pd.testing.assert_frame_equal(one, other)


@pytest.mark.parametrize(
    ("share", "options"),
    [
        (0, {}),
        (0.1, {}),
        (1, {}),
        (0.5, {"model": "degree_product"}),
        (0.5, {"node_times": {"a1": 1970, "a2": 1971}}),
    ],
)
def test_groups_agree_with_edges_whatever_is_known(share, options):
    papers = invent_papers(80)
    assert_agree(netchron.infer(hidden(papers, share), **LISTS, **options), papers)


def test_solo_papers_alone_can_date_the_history():
    papers = invent_papers(80)
    history = netchron.infer(hidden(papers, ~papers["authors"].str.contains(";")), **LISTS)
    assert history.edges["time"].between(1980, 2020).all()
    assert_agree(history, papers)


def test_a_mistyped_year_stays_out_of_the_whole_history():
    papers = invent_papers(80)
    typos = pd.DataFrame({"paper": ["typo", "other"], "authors": "a1;a2", "year": [1021, None]})
    history = netchron.infer(pd.concat([hidden(papers, 0.6), typos]), **LISTS)
    assert history.groups.iloc[0][["group", "time"]].tolist() == ["typo", 1021]
    assert min(history.groups["doubt"][0], history.edges["doubt"][0]) > 0.9
    whole = history.restoration().dealt_edges(history.restoration().order)
    assert whole["time"].to_numpy().min() > 1970
    assert history.at(1500)["probability"].sum() <= 1
    assert history.nodes["time"].min() > 1970


def test_a_solo_paper_counts_for_its_author(write):
    rows = "p1,Ann,1974\np2,Ann,\np2,Bo,\np3,Ann,2005\np3,Bo,2005\np4,Cy,1980\np4,Bo,1980\n"
    path = write("paper,author,year\n" + rows)
    history = netchron.infer(path, **LONG)
    assert history.nodes.set_index("node")["time"]["Ann"] == 1974
    [(_, pair)] = history.edges[~history.edges["dated"]].iterrows()
    assert (pair["bound"], pair["time_high"]) == ("<=2005", 2005)
    assert pair["time_low"] < 2005
    with pytest.raises(InputError, match="'p1' is dated before its member 'Ann'"):
        netchron.infer(path, node_times={"Ann": 1975}, **LONG)


def test_only_groups_with_one_time_each_can_be_written(write, tmp_path):
    path = write("paper,author,year\np,a,1\np,b,2\np,c,3\n")
    assert netchron.infer(path, **LONG).groups is None
    with pytest.raises(InputError, match="--groups-out needs groups that have one time each"):
        netchron.restore(path, groups_out=tmp_path / "groups.csv", **LONG)


@pytest.mark.skipif(not LETTERS.exists(), reason="the letters are not in ../shared")
def test_each_real_letter_gets_a_date_within_its_range():
    letters = pd.read_csv(LETTERS, dtype="str").iloc[:600]
    ends = {"source": "sender", "target": "addressee", "member_separator": "|"}
    groups = netchron.infer(letters, events=True, time="senderDate", **ends).groups
    times = groups.set_index("group")["time"].sort_index().set_axis(letters.index)
    assert times.notna().all()
    days = letters["senderDate"].str.fullmatch(r"\d{4}-\d\d-\d\d")
    assert (times[days] == pd.to_datetime(letters["senderDate"][days])).all()
    assert 1535 <= times[letters["senderDate"] == "1535/1537"].dt.year.item() <= 1537


def test_a_bound_cuts_a_distribution_as_it_does_a_sample():
    sample = np.random.default_rng(0).beta(2, 4, 100_000)
    knots = within(np.quantile(sample, LEVELS)[None], np.array([[0.2], [0.5]]))[0]
    expected = np.quantile(sample[(sample > 0.2) & (sample < 0.5)], [0.5, 0.1, 0.9])
    assert knots[SUMMARY] == pytest.approx(expected, abs=0.005)


def test_a_left_out_row_does_not_see_its_own_position():
    random = np.random.default_rng(0)
    noise, positions = random.normal(size=(300, 40)).astype(np.float32), random.random(300)
    guesses = [
        Regression(table, np.stack([positions, positions]), np.ones(300), random).left_out
        for table in (noise, np.float32(positions[:, None]))
    ]
    blind, told = (pairwise_accuracy(positions, each[:, SUMMARY[0]]) for each in guesses)
    assert blind < 0.56 < 0.95 < told


CHAIN = [f"n{node},n{node + 1}" for node in range(6)]


@pytest.mark.parametrize("with_header", [False, True])
@pytest.mark.parametrize(
    ("header", "rows", "reading"),
    [
        ("source,target,time", [f"{pair}," for pair in CHAIN], {}),
        ("year,note,from,to,weight", [f",x,{pair},2" for pair in CHAIN], {"min_weight": 1}),
        ("paper,author,year", [f"p{row // 2},n{(row + 1) // 2}," for row in range(12)], LONG),
        (
            "key,from,to,date",
            [f"{pair[1]},{pair}," for pair in CHAIN],
            {"events": True, "group": 1},
        ),
    ],
)
def test_suggested_rows_append_as_they_are(write, tmp_path, header, rows, reading, with_header):
    path = write("\n".join([header, *rows, ""]))
    before = netchron.read_network(path, **reading)
    netchron.suggest(path, output := tmp_path / "next.csv", n=3, **reading)
    filled = pd.read_csv(output, dtype="str").assign(time=[2001, 2002, 2003])
    filled.to_csv(path, mode="a", header=with_header, index=False)
    after = netchron.read_network(path, **reading)
    assert after.topology.fingerprint == before.topology.fingerprint
    assert after.topology.weights is None
    assert after.dates.times.take(after.dates.steps[after.dates.dated]).sum().as_py() == 6006


@pytest.mark.parametrize("row", ["Roe, A.,n1,2001", "n6,n7,2,5", "n0,n1,2001,x"])
def test_other_long_rows_are_still_refused(write, row):
    rows = ["source,target,time", *(f"{pair}," for pair in CHAIN), "n6,n7,3", row]
    with pytest.raises(InputError, match="line 9: 4 field"):
        netchron.read_network(write("\n".join(rows)))
