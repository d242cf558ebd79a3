"""The transfer experiments on a user's own networks, and restoring by a transferred model."""

import pandas as pd
import pytest
from test_workflow import plan, snakemake

import netchron
from netchron.embeddings import GTR_EMBEDDINGS
from netchron.generators import duplication_divergence
from netchron.reproduction.tables.transfer import build_embedding_table

SOURCES = {
    name: {"generator": name, "nodes": 80, "evaluate": True, "analyse": False}
    for name in ("barabasi_albert", "duplication_divergence")
}


def test_own_networks_are_compared_and_one_run_transfers(tmp_path):
    target = duplication_divergence(150, seed=5).drop(columns="time")
    target.to_csv(tmp_path / "target.csv", index=False)
    undated = {"path": "target.csv", "analyse": False}
    networks = SOURCES | {
        "near": undated | {"transfer_from": "nearest"},
        "named": undated | {"transfer_from": "barabasi_albert", "model": "R"},
    }
    brief = {name: {"epochs": 1} for name in ("node2vec", "deepwalk", "sdne")}
    settings = {"benchmark": [], "runs": 1, "models": ["random"], "embeddings": brief}
    status, output = snakemake(tmp_path, networks=networks, compare_embeddings=True, **settings)
    assert status == 0, output

    results = tmp_path / "results"
    page = (results / "report.html").read_text("utf-8")
    expected = {"near": ("duplication_divergence", "gtr"), "named": ("barabasi_albert", "r")}
    for name, (source, model) in expected.items():
        path = results / f"cache/{source}/sources/{model}.safetensors"
        netchron.restore(tmp_path / "target.csv", tmp_path / "library.csv", model=path, threads=1)
        restored = (results / f"restored/{name}.csv").read_text()
        assert restored == (tmp_path / "library.csv").read_text()
        assert f"The model was trained on {source}." in page

    nearest = pd.read_csv(results / "tables/nearest_sources.csv", index_col="network")
    assert nearest["source"].to_dict() == dict(zip(SOURCES, reversed(SOURCES), strict=True))
    embeddings = pd.read_csv(results / "tables/embeddings.csv", index_col="network")
    assert tuple(embeddings) == GTR_EMBEDDINGS
    assert embeddings.notna().all(axis=None)
    assert embeddings["topological"].to_dict() == nearest["accuracy"].to_dict()
    assert "Figure 4 of Zhang et al." in page
    assert pd.read_parquet(results / "scores/verdicts/zhang2025_figure4.parquet").empty


def test_an_embeddings_mean_is_over_a_kind_or_else_over_all_sources():
    kinds = {"a": "x", "b": "x", "c": "y"}
    rows = [("a", "b", 0.9), ("a", "c", 0.1), ("c", "a", 0.4), ("c", "b", 0.8)]
    runs = pd.DataFrame(rows, columns=["network", "source", "strict"]).assign(embedding="hope")
    table = build_embedding_table(runs, kinds).set_index("network")
    assert table["hope"].dropna().to_dict() == pytest.approx({"a": 0.9, "c": 0.6})


def test_an_added_network_learns_from_all_and_changes_no_verdict():
    expected = plan().get_compared_sources("hope")
    assert plan(networks=SOURCES).get_compared_sources("hope") == expected
    for embedding, asked in (("topological", False), ("hope", True)):
        sources = plan(networks=SOURCES, compare_embeddings=asked).get_compared_sources(embedding)
        assert {name: sources[name] for name in expected} == expected
        assert len(sources["barabasi_albert"]) == 17


def test_a_source_in_the_catalogue_is_told_from_a_network_of_the_same_name():
    planned = plan(
        benchmark=[], networks={"Worm": {"generator": "fitness", "transfer_from": "worm"}}
    )
    [source] = planned.transfer_sources["Worm"]
    assert planned.path(source).endswith("worm_edges.txt")


def test_one_evaluated_network_is_refused_with_the_remedy(tmp_path):
    networks = {"a": SOURCES["barabasi_albert"]}
    status, output = snakemake(tmp_path, "-n", "choose_sources", benchmark=[], networks=networks)
    assert status != 0
    assert "needs two evaluated networks, not 1; give dated networks evaluate: true" in output


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"transfer_from": "wurm"}, "networks.a.transfer_from: no other network 'wurm'.* worm"),
        ({"transfer_from": "a"}, "no other network 'a'"),
        ({"transfer_from": "nearest", "evaluate": True}, "other evaluated networks"),
        ({"transfer_from": "worm", "model": "spread"}, "cannot train the model spread"),
    ],
)
def test_a_source_that_cannot_serve_is_refused(entry, message):
    with pytest.raises(netchron.InputError, match=message):
        plan(benchmark=[], networks={"a": {"generator": "fitness", **entry}})


@pytest.mark.parametrize(
    ("source", "expected"),
    [(None, ["worm"]), ("nearest", [*SOURCES]), ("ants", ["ants", *SOURCES])],
)
def test_the_flys_sources_follow_transfer_from(source, expected):
    planned = plan(benchmark=[], networks=SOURCES, drosophila={"transfer_from": source})
    assert planned.fly_sources == expected
