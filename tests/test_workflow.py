import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml

import netchron
from netchron.workflow.config import Config, parse_config, refuse_misread_yaml
from netchron.workflow.plan import Plan

ROOT = Path(__file__).parents[1]
DEFAULTS = yaml.safe_load((ROOT / "config.yaml").read_text()) | {"networks": {}}


def plan(**settings):
    return Plan(parse_config(DEFAULTS | settings), ROOT / "resources")


def snakemake(folder, *arguments, mirror="", **settings):
    (folder / "config.yaml").write_text(yaml.safe_dump(DEFAULTS | settings))
    done = subprocess.run(
        [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "--cores", "2", *arguments],
        cwd=folder,
        env=os.environ | {"NETCHRON_MIRROR": str(mirror)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return done.returncode, done.stdout


def test_the_workflow_agrees_with_the_library_and_a_second_run_does_nothing(tmp_path, partly_dated):
    partly_dated.replace({"target": {0: "<b>hub"}}).to_csv(tmp_path / "my edges.csv", index=False)
    networks = {
        "mine": {"path": "my edges.csv"},
        "grown": {"generator": "barabasi_albert", "nodes": 80, "evaluate": True},
        "copy": {"generator": "barabasi_albert", "nodes": 80, "evaluate": True, "kind": "twin"},
        "fit": {"generator": "fitness", "nodes": 80, "evaluate": True},
    }
    settings = {
        "benchmark": [],
        "runs": 2,
        "models": ["spread", "r", "gtr", "random"],
        "networks": networks,
    }
    status, output = snakemake(tmp_path, **settings)
    assert status == 0, output

    results = tmp_path / "results"
    netchron.restore(tmp_path / "my edges.csv", tmp_path / "library.csv", threads=1)
    assert (results / "restored/mine.csv").read_text() == (tmp_path / "library.csv").read_text()
    scores = netchron.evaluate(
        results / "generated/grown.parquet", model="gtr", runs=2, threads=1
    ).iloc[0]
    accuracy, errors = (
        pd.read_csv(results / f"tables/zhang2025_table{n}.csv", index_col="network") for n in (1, 2)
    )
    assert accuracy["gtr_strict"]["grown"] == pytest.approx(scores["strict"], abs=1e-4)
    assert errors["supervised"]["grown"] == pytest.approx(scores["error"], abs=1e-4)
    default = netchron.evaluate(results / "generated/grown.parquet", runs=2, threads=1).iloc[0]
    assert accuracy["spread_published"]["grown"] == pytest.approx(default["published"], abs=1e-4)
    assert errors["transfer"]["grown"] < errors["random"]["grown"]
    page = (results / "report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;hub" in page
    assert "<b>" not in page
    assert all(f"<dt>{model}</dt>" in page for model in ("Spread", "R", "GR", "GTR", "Strict"))
    assert "You gave a date for every edge" in page and "arxiv.org/abs/2512.08209" in page
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))
    assert 'href="#network-grown"' in page and 'href="restored/grown.html"' in page
    assert 'href="./../report.html"' in (results / "restored/grown.html").read_text("utf-8")

    assert "Nothing to be done" in snakemake(tmp_path, **settings)[1]


def test_the_default_target_dates_each_event(tmp_path, write):
    write("from,to,year\nA|B,C,1550\nC,A,\n", "letters.csv")
    letters = {"path": "letters.csv", "events": True, "member_separator": "|"}
    networks = {"letters": letters, "pairs": {"path": "letters.csv"}}
    status, output = snakemake(tmp_path, "-n", benchmark=[], networks=networks)
    assert status == 0, output
    assert "restored/groups/letters.csv" in output and "groups/pairs.csv" not in output


def test_a_folder_and_a_saved_model_need_no_benchmark(tmp_path, write, grown):
    write("1 2\n2 3\n", "stages/day_1.txt")
    write("2 3\n3 4\n", "stages/day_2.txt")
    netchron.train(grown, tmp_path / "grown.safetensors")
    networks = {"stages": {"path": "stages", "model": "grown.safetensors"}}
    status, output = snakemake(tmp_path, benchmark=[], networks=networks)
    assert status == 0, output
    assert pd.read_csv(tmp_path / "results/restored/stages.csv")["time"].tolist() == [1, 1, 1.5]
    assert "Rows read: 4 = edges: 3" in (tmp_path / "results/report.html").read_text("utf-8")


def test_real_networks_stand_beside_the_paper(tmp_path, shared):
    runs = {"tables": 10, "costly": 1, "sweeps": 1}
    brief = {name: {"epochs": 1} for name in ("node2vec", "deepwalk", "struc2vec", "sdne")}
    settings = {"benchmark": ["worm", "fruit_fly"], "runs": runs, "embeddings": brief}
    figures = ["zhang2025_figure2", "zhang2025_figure3", "zhang2025_figure4", "wang2024_figure2"]
    targets = ["all", "audit", "choose_sources", *(f"results/figures/{f}.svg" for f in figures)]
    settings["models"] = ["gtr", "cpnn", "random"]
    status, output = snakemake(tmp_path, *targets, mirror=shared / "data", **settings)
    assert status == 0, output
    verdicts = pd.read_parquet(tmp_path / "results/scores/verdicts").set_index("statement")
    assert set(verdicts["item"]) == set(figures)
    assert (
        verdicts["verdict"]["b: largest relative gap from the published simulation"] == "reproduced"
    )
    assert verdicts["verdict"]["a: accuracy within a kind"] == "not reproduced"
    audit = pd.read_csv(tmp_path / "results/tables/audit.csv").query(
        "model == 'gtr' and table == 3"
    )
    accuracy = audit.set_index("variant")["accuracy"]
    assert accuracy["PageRank weighted by time"] > accuracy["topology only"] + 0.1
    scores = pd.read_parquet(tmp_path / "results/scores/supervised/worm.parquet")
    assert scores["model"].value_counts().to_dict() == {"gtr": 10, "random": 10, "cpnn": 1}
    errors = pd.read_csv(tmp_path / "results/tables/zhang2025_table2.csv", index_col="network")
    assert errors["paper_supervised"].tolist() == [0.17, 0.08, 0.125]
    # A random order's error depends on the snapshots alone, so it must match the paper's.
    assert errors["random"].tolist() == pytest.approx(errors["paper_random"].tolist(), abs=0.02)


def test_a_wrong_checksum_gives_one_line_and_no_download(tmp_path, write):
    write("1 2 3\n", "mirror/wang2024/worm_edges.txt")
    status, output = snakemake(tmp_path, mirror=tmp_path / "mirror", benchmark=["worm"])
    [line] = [line for line in output.splitlines() if line.startswith("netchron:")]
    assert status != 0
    assert "wrong checksum" in line
    assert "Traceback" not in output
    assert not list(tmp_path.glob("results/downloads/*"))


def test_an_unknown_key_stops_the_workflow_with_one_line(tmp_path):
    status, output = snakemake(tmp_path, "--dry-run", rnus=3)
    assert status != 0
    assert "netchron: config.yaml, rnus: unknown key; use runs\n" in output
    assert "Traceback" not in output


@pytest.mark.parametrize("target", ["pretrained", "wider_benchmark"])
def test_the_other_targets_use_all_36_networks(tmp_path, target):
    status, output = snakemake(tmp_path, "--dry-run", target)
    assert status == 0, output
    assert all(f"cache/{name}/dates.parquet" in output for name in plan().catalogue)


def test_the_default_target_makes_every_table_and_figure(tmp_path):
    status, output = snakemake(tmp_path, "--dry-run")
    assert status == 0, output
    names = [f"zhang2025_table{n}.csv" for n in (1, 2, 3)] + ["wang2024_table1.csv", "audit.csv"]
    names += [f"zhang2025_figure{n}.svg" for n in (2, 3, 4)] + ["wang2024_figure2.svg"]
    assert all(name in output for name in [*names, "verdicts.csv"])


@pytest.mark.parametrize(
    ("settings", "message"), [({"benchmark": ["worm"]}, "two of"), ({"dated": 0.5}, "dated: 0.2")]
)
def test_no_verdict_is_given_on_another_experiment(tmp_path, settings, message):
    assert not plan(**settings).reproduces
    status, output = snakemake(tmp_path, "--dry-run", "audit", **settings)
    assert status != 0
    assert message in output
    assert "Traceback" not in output


def test_another_engine_asks_for_its_environment(tmp_path):
    status, output = snakemake(tmp_path, "--dry-run", embeddings={"hope": {"engine": "karateclub"}})
    assert status != 0
    assert "karateclub needs an environment of its own; add --sdm conda" in output


def test_no_fold_model_learns_from_its_fold():
    planned = plan()
    assert len(planned.outside_fold("all")) == 36
    assert len(planned.outside_fold("without_1")) == 24
    assert not {"chaos", "interfaces", "HepTh"} & {
        row.name for row in planned.outside_fold("without_1")
    }


def test_the_demo_needs_no_download(tmp_path):
    demo = yaml.safe_load((ROOT / "resources/demo.yaml").read_text())
    status, output = snakemake(tmp_path, "--dry-run", **demo)
    assert status == 0, output
    assert "PubMed" in output
    assert "train_gtr_family/PubMed.log" in output
    assert "download_network" not in output


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"runs": 0}, "runs: .*greater"),
        ({"runs": {"sweep": 1}}, "runs.sweep: unknown key; use sweeps"),
        ({"embeddings": {"sdne": {"engine": "karateclub"}}}, "karateclub has no sdne"),
        ({"embeddings": {"line": {"epoch": 1}}}, "line has no setting 'epoch'"),
        ({"dated": 20}, "dated: .*less than 1"),
        ({"models": ["gpt"]}, "no model 'gpt'"),
        ({"benchmark": ["wurm"]}, "no network 'wurm'"),
        ({"networks": {"a": {"pth": "x"}}}, "networks.a.pth: unknown key; use path"),
        ({"networks": {"a": "x.csv"}}, "networks.a: give its settings"),
        ({"networks": {"a": {}}}, "either a path or a generator"),
        ({"networks": {"a": {"path": "absent.csv"}}}, "absent.csv: no such file"),
        ({"networks": {"my net": {"generator": "fitness"}}}, "networks.my net: .*letters"),
        ({"networks": {"Worm": {"generator": "fitness"}}}, "name is taken"),
    ],
)
def test_bad_settings_name_their_place(settings, message):
    with pytest.raises(netchron.InputError, match=message):
        plan(**settings)


def test_transfer_stays_within_a_kind_and_within_the_benchmark():
    planned = plan(networks={"own": {"generator": "fitness", "kind": "animal", "evaluate": True}})
    assert planned.sources("ants") == ["weaver"]
    assert len(planned.sources("WTW")) == 15
    assert "own" not in planned.transferred


def test_a_second_networks_block_is_refused(write):
    path = write("networks:\n  a: {path: a.csv}\nnetworks:\n  b: {path: b.csv}\n", "config.yaml")
    with pytest.raises(netchron.InputError, match="line 3: `networks` is there twice"):
        refuse_misread_yaml(path)


@pytest.mark.parametrize("text", ["2020_01", "010", "1.10", "12:30", "no", "2020-01-01"])
@pytest.mark.parametrize("network", ["{}:\n    path: a.csv", "a:\n    path: {}"])
def test_a_name_that_yaml_would_respell_needs_quotes(write, network, text):
    with pytest.raises(netchron.InputError, match=f'write "{text}", in quotes'):
        refuse_misread_yaml(write(f"networks:\n  {network.format(text)}", "config.yaml"))
    refuse_misread_yaml(write(f"networks:\n  {network.format(repr(text))}", "config.yaml"))


def test_a_number_that_keeps_its_spelling_needs_no_quotes(write):
    path = write("networks:\n  2020: {generator: fitness, nodes: 1_000, time: 3}", "config.yaml")
    refuse_misread_yaml(path)
    assert parse_config(yaml.safe_load(path.read_text())).networks["2020"].nodes == 1000


@pytest.mark.parametrize("key", ["path", "node_times", "node_table", "categories", "model"])
def test_braces_in_a_path_are_refused(write, key):
    files = {"path": str(write("1,2\n")), key: str(write("1,2\n", "in/a{1}.csv"))}
    with pytest.raises(netchron.InputError, match=r"a\{1\}.csv: .* wildcard; rename it"):
        plan(networks={"n": files})


def test_a_network_has_attributes_and_depends_on_its_node_table(write):
    edges, nodes = str(write("source,target,a,b\nx,y,1,2\n")), str(write("node,c\nx,3\n", "n.csv"))
    planned = plan(networks={"n": {"path": edges, "attributes": ["a", 4], "node_table": nodes}})
    assert planned.files("n") == [edges, nodes]
    read = netchron.read_network(edges, **planned.reading("n")).attributes
    assert [name for name, _ in read.edges + read.nodes] == ["a", "b", "c"]


def test_a_setting_that_is_left_out_has_the_value_in_config_yaml():
    assert parse_config(DEFAULTS | {"benchmark": []}) == Config()


@pytest.mark.parametrize("key", ["path", "categories"])
def test_an_input_where_the_workflow_writes_is_refused(tmp_path, write, key):
    files = {"path": str(write("source,target\n1,2\n")), key: str(write("1,2\n", "links/n.csv"))}
    with pytest.raises(netchron.InputError, match="could delete it"):
        plan(results=str(tmp_path), networks={"n": files})
