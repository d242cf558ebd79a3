"""The papers' experiments, against published data, networkx and SciPy."""

import re
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

import netchron
from netchron.dating.distance import distances_from
from netchron.dating.evaluation.experiments import SCORES
from netchron.dating.features import Features
from netchron.dating.models.learner import Example
from netchron.features.nodes import node_measures
from netchron.features.scaling import scale
from netchron.generators import barabasi_albert, duplication_divergence, popularity_similarity
from netchron.reproduction.experiments import audit, overall_error
from netchron.reproduction.experiments.synthetic import score_alignment
from netchron.reproduction.tables.verdicts import alignment_table, all_verdicts
from netchron.reproduction.tables.zhang import transfer_table

ROOT = Path(__file__).parents[1]


def published(name):
    return pd.read_table(ROOT / f"resources/{name}.tsv")


def measured(edges):
    network = netchron.read_network(edges)
    return network, node_measures(network.topology)


def test_the_simulation_matches_the_published_one(shared):
    random = np.random.default_rng(0)
    rows = pd.read_csv(shared / "expected/wang2024_figure2b_overall_error.csv")
    assert len(rows) == 40
    for edges, accuracy, mean, spread in rows.itertuples(index=False):
        errors = overall_error.overall_error(
            overall_error.simulated_misses(edges, accuracy, random)
        )
        standard_error = spread * np.sqrt(1 / len(errors) + 1 / 100)
        assert errors.mean() == pytest.approx(mean, abs=4 * standard_error)


def test_the_simulation_follows_equation_2_and_one_snapshot_hides_everything():
    random = np.random.default_rng(0)
    simulated = overall_error.overall_error(
        overall_error.simulated_misses(1000, 0.8, random)
    ).mean()
    assert simulated == pytest.approx(overall_error.theoretical_error(1000, 0.8), rel=0.05)
    # Two independent shuffles lie 1 / √6 apart.
    times = np.zeros(300)
    for misses in (
        overall_error.coarse_misses(times, 0.9, random),
        overall_error.real_misses(times, np.arange(300), random),
    ):
        assert overall_error.overall_error(misses).mean() == pytest.approx(6**-0.5, abs=0.01)
    assert not overall_error.real_misses(np.arange(300), np.arange(300), random).any()


def test_the_distance_compares_spearman_correlations():
    # With a second component, no measure is constant.
    graphs = [nx.disjoint_union(nx.gnm_random_graph(60, m, 1), nx.path_graph(3)) for m in (90, 300)]
    one, other = (Features(netchron.read_network(graph).topology) for graph in graphs)
    gaps = spearmanr(one.nodes.round(9))[0] - spearmanr(other.nodes.round(9))[0]
    expected = np.sqrt((gaps**2).sum() / (20 * 19))
    assert distances_from(one, [one, other]) == pytest.approx([0, expected])


def test_training_picks_the_source_of_the_same_growth_model():
    models = (barabasi_albert, duplication_divergence, popularity_similarity)
    sources = [grow(300).set_axis(["a", "b", "when"], axis=1) for grow in models]
    for grow, source in zip(models, sources, strict=True):
        target = grow(500, seed=5).set_axis(["a", "b", "when"], axis=1)[["a", "b"]]
        ranker = netchron.train(
            sources, nearest_to=target, model="r", source="a", target="b", time="when"
        )
        assert ranker.trained_on == [netchron.read_network(source[["a", "b"]]).topology.fingerprint]


@pytest.mark.parametrize(
    ("target", "options"),
    [
        ("source,target,time\na,b,01/02/2001\nb,c,\n", {"date_format": "%d/%m/%Y"}),
        ("source,target\na,b\nb,c\n", {"date_format": "%d/%m/%Y", "weight": "w", "time": "time"}),
        ("a,b,7\nb,c,8\n", {"date_format": "%d/%m/%Y", "time": 3}),
    ],
)
def test_the_target_needs_none_of_the_sources_times_or_weights(write, caplog, target, options):
    source = write("source,target,time,w\na,b,01/02/2001,1\nb,c,02/02/2001,2\n")
    assert netchron.train(source, nearest_to=write(target, "target.csv"), **options).trained_on
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


def test_the_leaks_are_what_networkx_gives_when_time_is_read_as_a_weight(grown):
    network, measures = measured(grown.eval("time = time + 1990"))
    graph = nx.Graph()
    graph.add_weighted_edges_from(grown.eval("time = time + 1990").to_numpy())
    for variant, name, values in (
        (audit.PAGERANK, "pagerank", nx.pagerank(graph, tol=1e-12, max_iter=500)),
        (audit.DEGREE, "degree", graph.degree(weight="weight")),
    ):
        expected = scale(measures | {name: np.array([values[node] for node in network.names])})
        np.testing.assert_allclose(
            audit.leaky_features(variant, network, measures).nodes, expected, atol=1e-6
        )


def test_each_leak_lifts_a_network_whose_topology_says_nothing():
    def shuffled(seed):
        edges = nx.to_pandas_edgelist(nx.gnm_random_graph(100, 200, seed))
        return edges.assign(time=1 + np.maximum(edges["source"], edges["target"]))

    rows = audit.audit(measured(shuffled(0)), [measured(shuffled(1))], (0.2, 0.5), 2, 0, "cpu")
    means = rows.groupby(["table", "variant"])["accuracy"].mean()
    honest = netchron.evaluate(shuffled(0), model="gtr", runs=2)["published"][0]
    assert rows.query("model == 'gtr'")["accuracy"].iloc[0] == pytest.approx(honest)
    assert means[3, audit.HONEST] == pytest.approx(0.5, abs=0.07)
    for table, variant in means.index:
        lift = {audit.HONEST: -1, audit.BEST_EPOCH: 0}.get(variant, 0.05)
        assert means[table, variant] > means[table, audit.HONEST] + lift, (table, variant)


def test_only_the_audits_own_job_can_reach_the_leaks():
    files = [*ROOT.glob("src/**/*.py"), *ROOT.glob("scripts/**/*.py")]
    imports = re.compile(r"reproduction\.audit|import .*\baudit\b")
    assert [f.name for f in files if imports.search(f.read_text("utf-8"))] == ["audit_network.py"]


def test_table_3_averages_over_a_sources_targets_of_its_own_kind():
    rows = [("a", "b", "gtr", 0.6), ("a", "c", "gtr", 0.8), ("a", "x", "gtr", 0.1)]
    rows += [("", "a", "spread", 0.1), ("", "b", "spread", 0.5), ("", "c", "spread", 0.6)]
    runs = pd.DataFrame(rows, columns=["source", "network", "model", "strict"])
    runs = runs.assign(**dict.fromkeys(["run", *SCORES[1:]], 0))
    kinds = {"a": "one", "b": "one", "c": "one", "x": "other"}
    [row] = transfer_table(runs, pd.DataFrame(), kinds).to_pylist()
    assert (row["network"], row["gtr_strict"], row["spread_strict"]) == ("a", 0.7, 0.55)


@pytest.mark.parametrize(("shift", "verdict"), [(0.015, "reproduced"), (-0.03, "not reproduced")])
def test_verdicts_follow_the_figures(shift, verdict):
    def beside(name, suffix=""):
        paper = published(name).select_dtypes("number")
        return (paper + shift).add_suffix(suffix).join(paper.add_prefix("paper_"))

    zhang = [beside(f"zhang2025_table{n}", "_published" * (n != 2)) for n in (1, 2, 3)]
    verdicts = all_verdicts(zhang, beside("wang2024_table1"), pd.DataFrame())
    means = verdicts[verdicts["statement"].str.startswith("Mean")]
    assert len(means) == 12
    assert set(means["verdict"]) == {verdict}
    assert means["published"].iloc[0] == "0.784"
    leads = verdicts["published"][verdicts["statement"] == "Networks where GTR leads"]
    assert leads.tolist() == ["12 of 16", "12 of 15"]  # as the paper's text says


def test_aligned_and_direct_scores_stand_beside_wang_et_als():
    source, target = (netchron.read_network(barabasi_albert(60, seed=seed)) for seed in (0, 1))
    targets = [("Fitness_500", Features(target.topology), target.dates)]
    scores = score_alignment(Example(Features(source.topology), [source.dates]), targets, 0, "cpu")
    table = alignment_table(scores.assign(source="PSO_500"), published("wang2024_table1"))
    [row] = table.to_dict("records")
    assert row["transfer"] == scores["transfer"][0] > 0.6
    assert (row["paper_transfer"], row["paper_direct"]) == (0.83, 0.682)
