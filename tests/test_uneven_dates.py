"""The times must be right however the dates went missing, and wrong dates must be found."""

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import netchron
from netchron.core.network import Dates
from netchron.core.ranks import quantiles
from netchron.core.scores import pairwise_accuracy
from netchron.dating.models.spread.inference.selection import Answers, estimate_selection
from netchron.dating.models.spread.inference.strays import stray_distances
from netchron.dating.restoration.spans import spell_span
from netchron.dating.sampling import MISSING
from netchron.dating.sampling.patterns import PATTERNS
from netchron.features.long_range import SPRING_PULL, spring_rank
from netchron.features.structure import Structure
from netchron.generators import barabasi_albert, duplication_divergence, fitness


@pytest.fixture(scope="module")
def careers():
    """People who work for a few years with their contemporaries, from 1971 to 2010."""
    random = np.random.default_rng(0)
    starts, years = random.uniform(1961, 2010, 500), random.integers(1971, 2011, 3000)
    pairs = [
        random.choice(np.flatnonzero(abs(starts + 5 - year) <= 5), 2, replace=False)
        for year in years
    ]
    edges = pd.DataFrame(np.sort(pairs), columns=["source", "target"]).assign(year=years)
    return edges.groupby(["source", "target"], as_index=False).min()


def restored(truth, times):
    """The history, and its edges beside their true years."""
    history = netchron.infer(truth[["source", "target"]].assign(time=times))
    return history, history.edges.merge(truth)


def covers(edges):
    return (~(edges["year"] < edges["time_low"]) & ~(edges["year"] > edges["time_high"])).mean()


def tilted(truth, tilt):
    chances = np.exp(tilt * quantiles(truth["year"].to_numpy()))
    lots = np.random.default_rng(1).random(len(truth))
    return truth["year"].where(lots < 0.2 * chances / chances.mean())


@pytest.mark.parametrize(("tilt", "finding"), [(2.5, "older"), (-3.5, "newer"), (0, None)])
def test_the_years_are_right_wherever_the_dates_lie(careers, tilt, finding):
    history, edges = restored(careers, tilted(careers, tilt))
    undated, notes = edges[~edges["dated"]], " ".join(history.notes)
    assert abs((undated["time"] - undated["year"]).mean()) < 1.5
    assert covers(undated) > 0.76
    accuracy = pairwise_accuracy(undated["year"].to_numpy(), undated["rank"].to_numpy())
    assert history.accuracy == pytest.approx(accuracy, abs=0.035)
    if finding is None:
        assert "undated edges look" not in notes
        assert "period" not in notes
    else:
        said = float(notes.split(f"look {finding} than the dated ones, by about ")[1].split()[0])
        true = abs(undated["year"].mean() - edges["year"][edges["dated"]].mean())
        assert said == pytest.approx(true, abs=2)


def test_edges_older_than_every_date_get_an_open_end(careers):
    times = tilted(careers, 0).where(careers["year"] > 1990)
    history, edges = restored(careers, times)
    old = edges[edges["year"] < 1985]
    assert old["time_low"].isna().mean() > 0.8
    assert edges["time_low"][edges["year"] > 2000].notna().mean() > 0.8
    assert "older than every date" in " ".join(history.notes)


def test_a_bound_that_says_nothing_changes_nothing(careers):
    times = tilted(careers, 3)
    _, plain = restored(careers, times)
    _, bounded = restored(careers, times.astype("Int64").astype(str).where(times.notna(), "<=2010"))
    same = ["source", "target", "time", "time_low", "doubt"]
    pd.testing.assert_frame_equal(plain[same], bounded[same], check_dtype=False)
    assert (plain["time_high"].fillna(2010) == bounded["time_high"]).all()


def test_the_best_guess_beats_a_whole_history_which_still_has_the_right_counts(careers, tmp_path):
    noise = careers.assign(year=np.random.default_rng(0).permutation(careers["year"]))
    history, edges = restored(noise, tilted(noise, 0))
    netchron.restore(history, tmp_path / "history.gexf")
    starts = nx.to_pandas_edgelist(nx.read_gexf(tmp_path / "history.gexf"))["start"]
    assert (starts < 1981).mean() == pytest.approx((noise["year"] < 1981).mean(), abs=0.04)
    # Dealt out by rank, the error would be a third of the 40 years, and not a quarter.
    assert abs(edges["time"] - edges["year"])[~edges["dated"]].mean() < 11


def test_wrong_dates_are_doubted_and_named(careers):
    lots = np.random.default_rng(2).random((2, len(careers)))
    is_wrong = lots[0] < 0.02
    times = careers["year"].where(~is_wrong, 1971 + (careers["year"] - 1971 + 20) % 40)
    history, edges = restored(careers.assign(wrong=is_wrong), times.where(lots[1] < 0.5))
    assert (edges["doubt"].notna() == edges["dated"]).all()
    assert (edges["apparent_time"].notna() == edges["dated"]).all()
    wrong, right = (edges[edges["dated"] & (edges["wrong"] == flag)] for flag in (True, False))
    assert (wrong["doubt"] > 0.5).mean() > 0.6
    assert (right["doubt"] > 0.5).mean() < 0.01
    assert abs(wrong["apparent_time"] - wrong["year"]).median() <= 5
    assert (abs(wrong["time"] - wrong["year"]) == 20).all()  # each stays in its own row
    worst = edges.loc[edges["doubt"].idxmax()]
    assert f"is dated {worst['time']:.0f} but looks like" in history.notes[-1]


@pytest.mark.parametrize(
    ("share", "typos"),
    [
        (0.01, [1893, 2090, 1799, 2091]),
        (0.02, list(range(1880, 1950))),
        (0.03, [0]),
        (0.3, [0, 9999]),
    ],
)
def test_typos_and_codes_stay_in_their_own_rows(careers, share, typos):
    random = np.random.default_rng(3)
    is_typo = random.random(len(careers)) < share
    times = careers["year"].where(~is_typo, random.choice(typos, len(careers)))
    history, edges = restored(careers, times.where(random.random(len(careers)) < 0.4))
    is_typo = edges["time"].isin(typos)
    assert edges["dated"][is_typo].all()
    assert (edges["doubt"][is_typo] > 0.5).all()
    for table in (edges[~is_typo], history.nodes):
        assert table[["time", "time_low", "time_high"]].stack().dropna().between(1971, 2010).all()
    assert abs(edges["apparent_time"] - edges["year"])[is_typo].median() <= 4


def test_a_long_tail_and_a_first_snapshot_are_no_strays():
    def strays(times):
        distinct, steps = np.unique(times, return_inverse=True)
        return np.mean(stray_distances(Dates(steps, pa.array(distinct))) != 0)

    years = np.arange(1975, 2022)
    assert strays(np.repeat(years, np.exp((years - 1975) / 6).astype(int))) == 0
    assert strays(np.random.default_rng(0).exponential(size=5000)) < 0.01
    assert strays(np.repeat([-4000, -1500, -900, -400, -100, -50, -10], 100)) == 0
    assert strays(np.repeat([0, 1, 2, 3, 4, 5, 6], [3000, 5, 5, 5, 5, 5, 5])) == 0
    assert strays(np.repeat([0, 1990, 1991, 1992, 1993, 1994], 100)) == pytest.approx(1 / 6)


def test_the_printed_accuracy_holds_where_node_times_dated_the_edges():
    edges = duplication_divergence(700, 0.5, seed=1)
    known = np.random.default_rng(0).random(700) < 0.5
    ages = {node: node // 50 for node in np.flatnonzero(known)}
    edges["year"] = edges.pop("time") // 50
    times = edges["year"].where(known[edges["source"]] & known[edges["target"]])
    history = netchron.infer(edges[["source", "target"]].assign(time=times), node_times=ages)
    undated = history.edges.merge(edges).query("not dated")
    accuracy = pairwise_accuracy(undated["year"].to_numpy(), undated["rank"].to_numpy())
    assert history.accuracy == pytest.approx(accuracy, abs=0.05)


@pytest.mark.parametrize(
    "chance", [lambda q: 0.2 + 0 * q, lambda q: 0.05 + 0.5 * q**2, lambda q: 0.4 - 0.35 * q]
)
def test_the_shift_is_found_from_noisy_answers_alone(chance):
    random = np.random.default_rng(0)
    truth = random.random(12_000)
    dated = random.random(len(truth)) < chance(truth)
    answers = 0.3 + 0.4 * truth + random.normal(0, 0.1, len(truth))
    sides = (Answers(answers[rows], random.random((rows.sum(), 4))) for rows in (dated, ~dated))
    bands, batches = np.tile(quantiles(truth[dated]), (2, 1)), np.arange(dated.sum())
    selection = estimate_selection(*sides, bands, batches, dated.mean())
    shift = truth[~dated].mean() - truth[dated].mean()
    assert selection.probabilities @ selection.shifts == pytest.approx(shift, abs=0.035)
    assert selection.is_uneven == (abs(shift) > 0.1)


def test_each_pattern_dates_the_edges_that_it_says(careers):
    assert tuple(PATTERNS) == MISSING
    network = netchron.read_network(careers)
    topology, steps, random = network.topology, network.dates.steps, np.random.default_rng(0)
    keys = {name: pattern(topology, steps, random) for name, pattern in PATTERNS.items()}
    dated = {name: each >= np.quantile(each, 0.8) for name, each in keys.items()}
    means = {name: quantiles(steps)[each].mean() for name, each in dated.items()}
    assert means["early"] < 0.35 < 0.45 < means["random"] < 0.55 < 0.65 < means["recent"]
    ends = np.stack([topology.sources, topology.targets])
    is_whole = np.bincount(ends[:, ~dated["by node"]].ravel(), minlength=ends.max() + 1) == 0
    assert (is_whole[ends].any(axis=0) == dated["by node"]).all()
    assert (np.isin(ends, ends[:, dated["among nodes"]]).all(axis=0) == dated["among nodes"]).all()
    products = topology.degrees[ends].prod(axis=0)
    assert products[dated["famous"]].mean() > 1.08 * products.mean()


def test_evaluate_follows_the_gaps_of_the_file(careers, caplog):
    caplog.set_level("INFO")
    options = {"runs": 1, "model": "degree_product"}
    netchron.evaluate(careers.assign(year=tilted(careers, 0)), **options)
    assert "missing by" not in caplog.text
    netchron.evaluate(careers.assign(year=tilted(careers, 3)), **options)
    assert "missing by time" in caplog.text
    assert netchron.evaluate(careers, missing="Recent", runs=1)["bias"][0] < 0.06
    with pytest.raises(netchron.InputError, match="--missing late is unknown; use own, random"):
        netchron.evaluate(careers, missing="late")


def test_spring_rank_agrees_with_a_dense_solution():
    topology = netchron.read_network(fitness(80), directed=True).topology
    springs = np.zeros((topology.edge_count, topology.node_count))
    springs[np.arange(len(springs)), topology.sources] = 1
    springs[np.arange(len(springs)), topology.targets] = -1
    exact = np.linalg.solve(springs.T @ springs + SPRING_PULL * np.eye(80), springs.sum(axis=0))
    assert spring_rank(topology) == pytest.approx(exact, abs=0.01)


def test_the_slowest_mode_is_the_axis_of_time(careers):
    network = netchron.read_network(careers)
    mode = Structure(network.topology).modes.vectors[network.topology.links, 0].sum(axis=1)
    assert abs(np.corrcoef(mode, network.dates.steps)[0, 1]) > 0.9


def test_a_span_is_spelled_in_a_fitting_unit():
    days = pa.array(pd.to_datetime(["2020-01-01", "2020-01-11", "2026-01-01"])).cast(pa.date32())
    assert spell_span(days, np.array([0]), np.array([1])) == "10 days"
    assert spell_span(days, np.array([0]), np.array([2])) == "6 years"
    assert spell_span(pa.array([3, 1240]), np.array([0]), np.array([1])).startswith("1,200 in")


@pytest.fixture(scope="module")
def grown():
    """A small network of 1980 to 2009, in which every third edge has its year as `time`."""
    edges = barabasi_albert(150, seed=1)
    edges["year"] = 1980 + np.arange(len(edges)) * 30 // len(edges)
    return edges.assign(time=edges["year"].astype(str).where(edges.index % 3 == 0))


@pytest.mark.parametrize("bound", [None, "<1985", ">=2005"])
def test_a_code_is_no_end_of_a_gap(grown, bound):
    is_within = grown["year"] < 1985 if bound == "<1985" else grown["year"] >= 2005
    times = grown["time"].mask(is_within & grown["time"].isna(), bound)
    times[[150, 210]] = "0", "9999"
    history, edges = restored(grown[["source", "target", "year"]], times)
    for table in (edges[~edges["dated"]], history.nodes):
        assert table[["time", "time_low", "time_high"]].stack().dropna().between(1980, 2009).all()
    whole = history.restoration().dealt_edges(np.arange(len(edges))).to_pandas()
    assert whole["time"].dropna().between(1980, 2009).all()
    for year, count in ((1979, 1), (2010, len(edges) - 1)):
        assert history.at(year)["probability"].sum() == count


def test_bounds_that_hold_dates_leave_the_gexf_its_years(grown, tmp_path):
    times = grown["time"].mask((grown["year"] > 2005) & grown["time"].isna(), ">2005")
    netchron.restore(grown[["source", "target"]].assign(time=times), tmp_path / "history.gexf")
    starts = nx.to_pandas_edgelist(nx.read_gexf(tmp_path / "history.gexf"))["start"]
    assert starts.between(1980, 2009).all()


def test_a_typo_leaves_the_accuracy_of_a_wholly_dated_file(grown):
    clean = grown[["source", "target", "year"]]
    with_typo = restored(clean, clean["year"].mask(clean.index == 100, 9999))[0]
    assert with_typo.accuracy == restored(clean, clean["year"])[0].accuracy


def test_a_code_is_found_among_integers_too_long_for_a_float():
    times = pa.array([0, *range(2**62, 2**62 + 99)])
    distances = stray_distances(Dates(np.arange(100), times))
    assert np.isfinite(distances).all()
    assert np.flatnonzero(distances).tolist() == [0]


def test_the_bound_that_the_summary_suggests_is_no_code(grown):
    times = grown["year"].where(grown.index % 60 == 0).mask(grown.index == 200, 0)
    history, _ = restored(grown[["source", "target", "year"]], times)
    assert "a bound such as <1980." in " ".join(history.notes)


def test_a_bound_says_nothing_though_many_codes_lie_beyond_it(grown):
    truth, times = (
        grown[["source", "target", "year"]],
        grown["time"].mask(grown.index % 9 == 0, "9999"),
    )
    plain, bounded = (restored(truth, each)[0] for each in (times, times.fillna("<=2009")))
    assert (bounded.accuracy, bounded.notes[1]) == (plain.accuracy, plain.notes[1])


def test_a_few_missing_dates_are_no_pattern(careers):
    for seed, count in enumerate((2, 5, 12)):
        missing = careers["year"].sample(count, random_state=seed).index
        history, _ = restored(careers, careers["year"].drop(missing))
        assert "unevenly" not in " ".join(history.notes)
        assert history.accuracy > 0.85
