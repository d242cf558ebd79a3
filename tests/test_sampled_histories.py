import networkx as nx
import numpy as np
import pandas as pd
import pytest

import netchron
from netchron import InputError
from netchron.cli import main
from netchron.generators import barabasi_albert

GROWN = barabasi_albert(120, seed=2)
SOME = np.random.default_rng(0).random(len(GROWN)) < 0.3
BIRTHS = pd.concat([GROWN.groupby(end)["time"].min() for end in ("source", "target")])
BIRTHS = BIRTHS.groupby(level=0).min()


def with_times(times):
    return GROWN.assign(time=times)


def keyed(frame):
    ends = np.sort(frame[["source", "target"]].to_numpy(), axis=1)
    return frame.set_index(pd.MultiIndex.from_arrays(ends.T))


@pytest.fixture(scope="module")
def history():
    return netchron.infer(with_times(GROWN["time"].where(SOME) + 1900))


@pytest.fixture(scope="module")
def papers():
    random = np.random.default_rng(1)
    rows = [
        (f"paper {number}", f"author {author}", 1980 + number // 5 if number % 3 == 0 else None)
        for number in range(150)
        for author in number // 3 + random.choice(12, random.integers(1, 4), replace=False)
    ]
    table = pd.DataFrame(rows, columns=["paper", "author", "year"])
    return table, netchron.infer(table, group="paper", member="author")


TIMES = GROWN["time"]
RANGES = (TIMES // 20 * 20).astype(str) + ".." + (TIMES // 20 * 20 + 19).astype(str)
CASES = {
    "numbers": (TIMES.where(SOME), {}),
    "dates": ((pd.Timestamp("2001") + pd.to_timedelta(TIMES * 31, "h")).where(SOME), {}),
    "coarse": (TIMES // 30, {}),
    "ranges": (TIMES.astype(str).where(SOME, RANGES.where(TIMES % 2 == 0)), {}),
    "node times": (TIMES.where(SOME & (TIMES % 3 == 0)), {"node_times": BIRTHS[::3].to_dict()}),
    "node times alone": (np.nan, {"node_times": BIRTHS[::3].to_dict()}),
    "one date": (TIMES.where(TIMES == 50), {}),
    "directed": (TIMES.where(SOME), {"directed": True}),
    "another model": (TIMES.where(SOME), {"model": "onion_layer"}),
}


@pytest.mark.parametrize("case", CASES)
def test_each_history_is_whole_and_keeps_all_that_is_known(case):
    times, options = CASES[case]
    given = keyed(with_times(times))
    samples = netchron.sample(with_times(times), n=12, **options)
    assert list(samples) == ["sample", "source", "target", "position", "time"]
    assert samples["sample"].unique().tolist() == list(range(1, 13))
    for _, rows in samples.groupby("sample"):
        assert sorted(keyed(rows).index) == sorted(given.index)
        assert rows["position"].is_monotonic_increasing
        assert rows["time"].dropna().is_monotonic_increasing
        assert rows["position"].mean() == pytest.approx(0.5)
        drawn, told = keyed(rows)["time"].loc[given.index], given["time"]
        if case == "ranges":
            limits = told.dropna().str.split("..", regex=False)
            assert (
                drawn[told.notna()].between(*(limits.str[end].astype(int) for end in (0, -1))).all()
            )
        else:
            assert (drawn == told)[told.notna()].all()
        for end in ("source", "target") if "node_times" in options else ():
            assert not (rows["time"] < rows[end].map(options["node_times"])).any()
    assert samples.groupby("sample")["source"].agg(tuple).nunique() == 12


def test_named_stages_and_ages_come_back_as_they_were_given():
    stages = pd.cut(TIMES, 3, labels=["egg", "larva", "adult"])
    staged = netchron.sample(with_times(stages.where(SOME)), n=2).query("sample == 2")
    assert staged["time"].unique().tolist() == ["egg", "larva", "adult"]
    aged = netchron.infer(with_times((500 - TIMES).where(SOME)), ages=True)
    assert aged.sample(1)["time"].is_monotonic_decreasing
    assert aged.compare(5, 110)["gap"].item() > 50


def test_the_times_between_snapshots_lie_between_them(tmp_path):
    for year in (40, 80, 120):
        GROWN.query("time <= @year")[["source", "target"]].to_csv(
            tmp_path / f"{year}.csv", index=False
        )
    drawn = keyed(netchron.sample(tmp_path, n=1).astype({"source": int, "target": int}))["time"]
    seen = keyed(GROWN)["time"].loc[drawn.index].map(lambda time: -(-time // 40) * 40)
    assert ((drawn <= seen) & (drawn > seen - 40)).all()
    assert drawn.nunique() > 20


def test_a_code_stays_in_its_row_and_does_not_age_its_ends():
    times = (TIMES + 1900).where(SOME)
    times.iloc[-1] = 0
    history, last = netchron.infer(with_times(times)), GROWN.iloc[-1]
    samples = history.sample(10)
    assert (samples["time"] < 1900).sum() == (samples["time"] == 0).sum() == 10
    assert history.before(5, max(last["source"], last["target"])) > 0.9


def test_the_seed_alone_settles_the_histories(history, tmp_path):
    history.save(tmp_path / "saved.netchron")
    first = history.sample(3)
    again = netchron.sample(tmp_path / "saved.netchron", n=5, threads=2)
    pd.testing.assert_frame_equal(first, again.query("sample <= 3"))


def test_the_histories_cover_the_truth_and_fill_each_period(history):
    samples = keyed(history.sample(100))
    low, high = (samples.groupby(level=[0, 1])["time"].quantile(q) for q in (0.1, 0.9))
    truth = keyed(GROWN[~SOME])["time"] + 1900
    assert 0.65 < truth.between(low[truth.index], high[truth.index]).mean() < 0.97
    formed = (samples["time"] <= 1960).groupby(samples["sample"].to_numpy()).mean()
    assert formed.mean() == pytest.approx((TIMES <= 60).mean(), abs=0.08)
    assert 0.01 < formed.std() < 0.1  # the timeline is uncertain too


def test_the_edges_of_a_late_node_move_together():
    positions = keyed(netchron.sample(with_times(np.nan), n=60)).pivot(columns="sample")["position"]
    last = GROWN[["source", "target"]].max(axis=None)
    own = positions.loc[[last in edge for edge in positions.index]]
    assert np.corrcoef(own).min() > 0.5


def test_with_no_dates_time_may_run_either_way_along_a_line():
    line = nx.to_pandas_edgelist(nx.power(nx.path_graph(150), 3))
    undated = netchron.infer(line)
    assert 0.2 < undated.before(list(range(30)), list(range(120, 150))) < 0.8
    dated = netchron.infer(line.assign(time=line["source"].where(line.index % 10 == 0)))
    assert dated.before(list(range(30)), list(range(120, 150))) > 0.99


def test_the_edges_of_one_paper_move_together(papers):
    table, history = papers
    authors = table.groupby("paper")["author"].agg(sorted)
    pairs = [[(a, b) for a in each for b in each if a < b] for each in authors]
    counts = pd.Series([pair for each in pairs for pair in each]).value_counts()
    own = [each for each in pairs if len(each) == 3 and (counts[each] == 1).all()]
    samples = keyed(history.sample(10)).pivot(columns="sample")["position"]
    assert own and all((samples.loc[each].nunique() == 1).all() for each in own)
    assert any(samples.loc[each[0]].nunique() > 1 for each in own)


def test_groups_are_compared_by_their_own_times(papers):
    _, history = papers
    [row] = history.compare("paper 3", "paper 30").to_dict("records")
    assert (row["probability"], row["gap"], row["gap_low"], row["gap_high"]) == (1, 6, 6, 6)
    assert history.before("paper 10", "paper 140") > 0.9
    assert history.before("author 5", ["paper 130", "paper 140"]) > 0.9


def test_before_is_the_share_of_the_sampled_histories(history):
    positions = keyed(history.sample(400)).pivot(columns="sample")["position"]
    edges = keyed(GROWN[~SOME]).index[100:140]
    shares = []
    for one, other in zip(edges[::2], edges[1::2], strict=True):
        shares.append((np.sign(positions.loc[other] - positions.loc[one]).mean() + 1) / 2)
        assert history.before(one, other[::-1]) == pytest.approx(shares[-1], abs=0.01)
        assert history.before(other, one) == pytest.approx(1 - history.before(one, other))
    assert any(0.2 < share < 0.8 for share in shares)
    firsts = [positions.loc[[node in edge for edge in positions.index]].min() for node in (60, 64)]
    assert history.before(60, 64) == pytest.approx((np.sign(firsts[1] - firsts[0]).mean() + 1) / 2)


def test_what_is_asked_about_may_be_spelled_in_several_ways(history):
    source, target, _ = GROWN.iloc[200]
    expected = history.before((source, target), [70, 71, 72])
    for edge in (f"{source},{target}", f"{target} -- {source}", f"edge:{source}->{target}"):
        assert history.before(edge, "70; 71;node:72") == expected
    assert history.before(GROWN.iloc[[200]], np.arange(70, 73)) == expected
    categories = dict.fromkeys((70, 71, 72), "three") | {5: "7"}
    assert history.before((source, target), "three", categories=categories) == expected
    assert history.before(9, 9) == 0.5
    with pytest.raises(InputError, match="write node:7 or category:7"):
        history.before("7", 9, categories=categories)
    assert history.before("category:7", 9, categories=categories) == history.before(5, 9)


@pytest.mark.parametrize(
    ("given", "message"),
    [("nobody", "nothing called 'nobody'"), ((118, 119), "no edge leads"), ([], "empty list")],
)
def test_what_is_not_there_is_named(history, given, message):
    with pytest.raises(InputError, match=message):
        history.before(given, 3)


@pytest.mark.parametrize(("count", "message"), [(0, "from 1"), (10**6, "over the limit")])
def test_a_count_that_cannot_be_drawn_is_refused(history, count, message):
    with pytest.raises(InputError, match=message):
        history.sample(count)


def test_the_commands_sample_compare_and_cut_at_a_time(tmp_path, capsys):
    days = pd.Timestamp("2001") + pd.to_timedelta(TIMES, "D")
    with_times(days.where(SOME)).to_csv(edges := tmp_path / "edges.csv", index=False)
    saved, then = str(tmp_path / "h.netchron"), tmp_path / "then.graphml"
    main(["restore", str(edges), "--at", "2001-03-01", "-o", str(then), "--save", saved])
    standing = netchron.load(saved).at("2001-03-01").query("probability >= 0.5")
    graph = nx.read_graphml(then)
    assert nx.utils.edges_equal(graph.edges, standing[["source", "target"]].to_numpy().tolist())
    assert not nx.number_of_isolates(graph)
    assert len(netchron.restore(saved, at="2001-03-01")) == len(standing) < len(GROWN)

    main(["sample", saved, "-n", "3", "-o", str(tmp_path / "samples.csv")])
    assert len(pd.read_csv(tmp_path / "samples.csv")) == 3 * len(GROWN)
    capsys.readouterr()
    main(["compare", saved, "110", "20", "-o", str(tmp_path / "answer.csv")])
    printed = capsys.readouterr().out
    assert "'110' came before '20' is under 0.01" in printed
    assert "'110' came later by" in printed and "80% interval" in printed
    answer = pd.read_csv(tmp_path / "answer.csv")
    assert -120 < answer["gap"].item() < -50


BORN = BIRTHS[::3] + 1900
STAGES = ["egg", "larva", "adult"]


@pytest.fixture
def few_histories(monkeypatch):
    monkeypatch.setattr("netchron.history.comparison.MOST_HISTORIES", 40)


def test_no_edge_lies_between_two_stages_or_after_its_end():
    stages, ends = BIRTHS[::3] // 40, (TIMES // 40)[SOME]
    born, named = stages.map(STAGES.__getitem__).to_dict(), ends.map(STAGES.__getitem__)
    samples = netchron.sample(
        with_times(np.nan).assign(end=named), n=8, node_times=born, stages=STAGES, end="end"
    )
    assert samples["time"].notna().all()
    last = keyed(GROWN[SOME]).assign(end=ends.to_numpy())["end"]
    assert (keyed(samples)["time"].map(STAGES.index).groupby(level=[0, 1]).max() - last).max() == 0


def test_an_end_counts_with_a_model_that_gives_no_times(few_histories):
    edges = with_times(np.nan).assign(end=(TIMES + 1900).where(TIMES < 20))
    history = netchron.infer(edges, node_times=BORN.to_dict(), end="end", model="random")
    ended = edges.dropna(subset="end")[["source", "target"]].itertuples(index=False, name=None)
    assert all(history.before(edge, BORN.index[10]) == 1 for edge in ended)


def test_a_code_among_the_node_times_draws_no_other_edge_to_it():
    samples = netchron.sample(with_times(np.nan), n=8, node_times=BORN.to_dict() | {100: 9999})
    is_own = samples[["source", "target"]].eq(100).any(axis=1)
    assert (samples["time"][is_own] == 9999).all()
    assert samples["time"][~is_own].le(BORN.max()).all()


def test_two_node_times_do_not_make_all_nodes_come_at_once(few_histories):
    history = netchron.infer(with_times(np.nan), node_times={40: 1940, 80: 1980})
    assert history.sample(10).groupby("sample")["position"].nunique().median() > 100
    assert history.compare(115, 117)["together"].item() < 0.1


def test_a_code_for_a_paper_is_named_in_the_notes():
    pairs = [(f"p{n}", n + step, 1900 + n) for n in range(60) for step in (0, 1, 2)]
    table = pd.DataFrame(pairs, columns=["paper", "author", "year"])
    table["year"] = table["year"].where(table["year"] % 2 == 0).replace(1930, 0)
    notes = netchron.infer(table, group="paper", member="author").notes
    assert "'p30' is dated 0" in notes[-1]


def test_a_gap_is_open_where_a_time_may_lie_beyond_every_date(few_histories):
    history = netchron.infer(with_times((TIMES + 1900).where(TIMES > 60, "<1961")))
    known = netchron.infer(with_times((TIMES + 1900).where((TIMES > 60) & SOME)))
    assert history.compare(5, 110)[["gap", "gap_low", "gap_high"]].isna().all(axis=None)
    forward, backward = known.compare(5, 110), known.compare(110, 5)
    assert forward["gap_high"].isna().item() and backward["gap_low"].isna().item()
    assert forward["gap_low"].item() == -backward["gap_high"].item() > 0
    assert all(each.attrs["notes"][-1].endswith("or more).") for each in (forward, backward))


def test_the_gap_is_told_as_exactly_as_it_is_known(few_histories):
    rows = [("a", "b", 1880), ("c", "d", 1881), ("e", "f", 2005), ("g", "h", 2005)]
    history = netchron.infer(pd.DataFrame(rows, columns=["source", "target", "year"]))
    told = {pair: history.compare(*pair).attrs["notes"][-1] for pair in ("ab", "ac", "ae", "eg")}
    assert told["ab"].startswith("In 100% of them both came at once")
    assert told["ac"] == "'c' came later by 1 year."
    assert told["ae"] == "'e' came later by about 120 years."
    assert "% of the edges" in told["eg"]
    with pytest.raises(InputError, match="no edge 'a,c'"):
        history.before("a,c", "e")


def test_strict_bounds_on_whole_years_are_kept_in_the_order_too(few_histories):
    years = 2000 + TIMES // 24 * 3 // 2  # some follow each other, and some leave a year out
    bounds = (">" + (years - 1).astype(str)).where(TIMES % 2 == 0, "<" + (years + 1).astype(str))
    history = netchron.infer(
        with_times(bounds.where(SOME, years.astype(str).where(TIMES % 9 == 0)))
    )
    for _, rows in history.sample(20).dropna().groupby("sample"):
        assert rows["time"].is_monotonic_increasing
        assert rows.groupby("position")["time"].nunique().max() == 1
    early, late = (
        list(GROWN[SOME & (bounds == bound)].iloc[:, :2].itertuples(index=False, name=None))
        for bound in ("<2004", ">2003")
    )
    assert {history.before(one, other) for one in early for other in late} == {1}


def test_groups_may_end_in_named_stages():
    columns = ["id", "authors", "year", "left"]
    rows = [(1, "a;b", "egg", "adult"), (2, "b;c", None, "larva"), (3, "c;d", "larva", None)]
    table = pd.DataFrame([*rows, (4, "d;e", "adult", None)], columns=columns)
    options = {"group": "id", "member": "authors", "member_separator": ";", "end": "left"}
    samples = netchron.sample(table, n=20, stages=["egg", "larva", "adult"], **options)
    assert set(keyed(samples)["time"].sort_index()["b", "c"]) <= {"egg", "larva"}
