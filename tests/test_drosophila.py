"""The fly's two layouts, its checks and its target, on a small made-up brain."""

import itertools

import numpy as np
import pandas as pd
import pytest
from test_workflow import snakemake

import netchron
from netchron.dating.features import Features
from netchron.generators import fitness
from netchron.reproduction.fly import checks
from netchron.reproduction.fly.agreement import agreement
from netchron.reproduction.fly.connectome import read_connectome
from netchron.reproduction.fly.extent import describe
from netchron.reproduction.fly.marks import check_with_marks
from netchron.reproduction.fly.olfaction import commonest_types
from netchron.reproduction.fly.orders import Source, by_gtr

FIRST_ID = 720575940600000001  # a float would merge its neighbours
TYPES = ["ORN_DA1", "ORN_VM6l", "ORN_VM6v", "DP1m_adPN", "DL1_adPN", "KCg-m", "KCab", ""]


@pytest.fixture
def brain(tmp_path):
    """The rows, with one for each pair and neuropil, and both layouts of them in `tmp_path`."""
    random = np.random.default_rng(0)
    pre, post = FIRST_ID + (80 * random.random((2, 2500)) ** 1.5).astype(int)
    rows = pd.DataFrame(
        {"pre": pre, "post": post, "neuropil": random.choice(["AL_L", "LH_R"], 2500)}
    )
    rows = rows.drop_duplicates(ignore_index=True)
    rows["syn_count"] = random.integers(1, 7, len(rows))
    zenodo = rows.rename(columns={"pre": "pre_pt_root_id", "post": "post_pt_root_id"})
    zenodo.assign(gaba_avg=0.1, ach_avg=0.9).to_feather(tmp_path / "zenodo.feather")
    codex = rows.rename(columns={"pre": "pre_root_id", "post": "post_root_id"})
    codex.assign(nt_type="ACH").to_csv(tmp_path / "codex.csv.gz", index=False)
    neurons = pd.DataFrame({"root_id": FIRST_ID + np.arange(78), "cell_type": np.resize(TYPES, 78)})
    neurons["cell_class"] = np.where(neurons["cell_type"].str.endswith("PN"), "ALPN", "")
    neurons["super_class"] = np.where(neurons["cell_type"].str.match("ORN"), "sensory", "central")
    neurons["ito_lee_hemilineage"] = np.where(neurons.index < 20, "putative_primary", "ALad1")
    neurons.to_csv(tmp_path / "neurons.tsv", sep="\t", index=False)
    return rows


def strong_pairs(rows):
    sums = rows.query("pre != post").groupby(["pre", "post"])["syn_count"].sum()
    return {(str(pre), str(post)): n for (pre, post), n in sums.items() if n >= 5}


@pytest.mark.parametrize("layout", ["zenodo.feather", "codex.csv.gz"])
def test_both_layouts_are_summed_over_neuropils_and_then_cut(tmp_path, brain, layout):
    topology, neurons = read_connectome(tmp_path / layout, tmp_path / "neurons.tsv")
    ids = neurons["root_id"].to_numpy()
    pairs = zip(ids[topology.sources], ids[topology.targets], strict=True)
    assert dict(zip(pairs, topology.weights, strict=True)) == strong_pairs(brain)
    assert neurons.set_index("root_id")["cell_type"][str(FIRST_ID + 3)] == "DP1m_adPN"
    assert f"partial connectome: {topology.edge_count:,} connections" in describe(topology)
    restored = netchron.restore(tmp_path / layout, directed=True, min_weight=5)
    assert set(zip(restored["source"], restored["target"], strict=True)) == set(strong_pairs(brain))

    expected = [
        TYPES[(int(pre) - FIRST_ID) % 8][4:7]
        for pre, post in strong_pairs(brain)
        if (int(pre) - FIRST_ID) % 8 < 3
        and (int(post) - FIRST_ID) % 8 in (3, 4)
        and max(int(pre), int(post)) < FIRST_ID + 78
    ]
    assert sorted(commonest_types(topology, neurons)) == sorted(expected)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows.drop(columns="super_class"), "no column super_class"),
        (lambda rows: rows.assign(root_id=rows["root_id"] + 1000), "from one release"),
    ],
)
def test_unfit_annotations_are_refused(tmp_path, brain, change, message):
    change(pd.read_csv(tmp_path / "neurons.tsv", sep="\t")).to_csv(tmp_path / "other.csv")
    with pytest.raises(netchron.InputError, match=message):
        read_connectome(tmp_path / "codex.csv.gz", tmp_path / "other.csv")


def test_birth_checks_agree_with_a_count_of_pairs(tmp_path, brain):
    topology, neurons = read_connectome(tmp_path / "codex.csv.gz", tmp_path / "neurons.tsv")
    order = np.random.default_rng(1).random(topology.edge_count)
    ranks = pd.Series({"DP1m_adPN": 1, "DL1_adPN": 17})
    table = checks.check_neurons(topology, pd.DataFrame({"any": order}), neurons, ranks, seed=0)
    row = table.set_index(["check", "model", "time", "control"]).sort_index()
    row = row.loc["Kenyon cells", "any", "first", "none"]

    def firsts(kind):
        cells = np.flatnonzero(neurons["cell_type"] == kind)
        return [order[(topology.sources == n) | (topology.targets == n)].min() for n in cells]

    pairs = itertools.product(firsts("KCg-m"), firsts("KCab"))
    assert row["accuracy"] == pytest.approx(np.mean([(a < b) + (a == b) / 2 for a, b in pairs]))
    assert row["low"] < row["accuracy"] < row["high"]


def test_a_neuron_without_a_lineage_has_no_known_birth():
    lineages = ["putative_primary", "ALad1", "no_lineage", ""]
    neurons = pd.DataFrame({"ito_lee_hemilineage": lineages, "cell_type": "a", "root_id": "1"})
    [known] = checks.birth_orders(neurons, pd.Series(dtype=float))
    assert (known.rows.tolist(), known.times.tolist()) == ([0, 1], [0, 1])


def test_a_source_that_is_the_brain_itself_is_left_out():
    graphs = {"same": fitness(60), "other": fitness(60, seed=1)}
    sources = {
        name: Source(Features(netchron.read_network(edges).topology), netchron.train(edges))
        for name, edges in graphs.items()
    }
    orders, repeats = by_gtr(sources["same"].features, sources, "same", seed=0)
    assert list(orders) == ["gtr_nearest", "nearest_source"]
    assert set(orders["nearest_source"]) == {"other"}
    assert list(repeats) == ["gtr_other/0"]


def test_marked_neurons_are_not_scored_and_their_class_dates_the_others(tmp_path, brain):
    topology, neurons = read_connectome(tmp_path / "codex.csv.gz", tmp_path / "neurons.tsv")
    neurons["cell_class"] = np.random.default_rng(0).choice(["old", "new"], len(neurons))
    neurons["ito_lee_hemilineage"] = neurons["cell_class"].map({"old": "primary", "new": "ALad1"})
    table = check_with_marks(topology, neurons, seed=0).query("control == 'none'")
    accuracy = table.set_index("model")["accuracy"]
    assert accuracy["spread"] > 0.8 > accuracy["degree"]
    assert table["count"].between(0.5 * len(neurons), 0.8 * len(neurons)).all()


def test_orders_that_share_only_degree_agree_until_it_is_taken_out():
    topology = netchron.read_network(fitness(5000)).topology
    degree = np.log(topology.degrees[topology.links]).sum(axis=1)
    noise = np.random.default_rng(0).normal(0, 0.5, (2, len(degree)))
    repeats = pd.DataFrame({"a/0": degree + noise[0], "b/0": degree + noise[1]})
    table = agreement(repeats, topology, np.arange(len(degree)))
    means = table.set_index(["comparison", "control"])["mean"]
    assert means["GTR: between sources", "none"] > 0.8
    assert abs(means["GTR: between sources", "degree"]) < 0.1


def test_degree_gives_the_known_figures_on_the_real_brain(shared):
    folder = shared / "data/flywire"
    topology, neurons = read_connectome(
        folder / "same_side_connections.csv.gz", folder / "annotations.csv.gz"
    )
    ranks = pd.read_csv(folder / "adpn_birth_order.csv").dropna().set_index("cell_type")
    found = [
        (len(rows), round(checks.pairwise_accuracy(times, -topology.degrees[rows]), 2))
        for _, rows, times, _ in checks.birth_orders(neurons, ranks["birth_rank"])
    ]
    assert found == [(36_962, 0.81), (132, 0.76), (5177, 0.27)]


def test_the_target_runs_offline_and_says_what_went_in(tmp_path, brain, shared):
    fly = {"connections": "zenodo.feather", "annotations": "neurons.tsv"}
    own = {"generator": "fitness", "nodes": 60, "model": "random", "analyse": False}
    settings = {"benchmark": [], "runs": 2, "networks": {"own": own}}
    settings["drosophila"] = fly | {"transfer_from": "own"}
    status, output = snakemake(tmp_path, mirror=shared / "data", **settings)
    assert status == 0, output
    results, count = tmp_path / "results", len(strong_pairs(brain))
    listed = pd.read_parquet(results / "drosophila/connections.parquet")
    alone = netchron.restore(tmp_path / "codex.csv.gz", directed=True, min_weight=5, kind="brain")
    both = listed.merge(
        alone, left_on=["pre_root_id", "post_root_id"], right_on=["source", "target"]
    )
    assert len(both) == count
    assert list(listed.filter(like="gtr_")) == ["gtr_own", "gtr_nearest"]
    assert not (results / "cache/worm").exists()
    assert both["spread"].to_numpy() == pytest.approx(both["position"].to_numpy(), abs=0.01)
    for name in ("olfaction", "classes", "checks", "agreement", "marks"):
        table = pd.read_csv(results / f"tables/fly_{name}.csv")
        assert (table["of_connections"] == count).all()
        assert not table["whole_connectome"].any()
    for name in ("zhang2025_figure5", "fly_growth", "fly_checks"):
        assert "partial connectome" in (results / f"figures/{name}.svg").read_text(encoding="utf-8")
    assert "partial connectome" in (results / "report.html").read_text(encoding="utf-8")
