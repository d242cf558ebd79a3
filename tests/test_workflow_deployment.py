"""The workflow as a module and as a container, and its checks before any job starts."""

import os
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from test_cluster import MOCKS
from test_workflow import ROOT, plan, snakemake

from netchron import InputError
from netchron.workflow.config import parse_config
from netchron.workflow.environments import provide_conda, resolve_environments

# The form that snakedeploy writes, with a rule of the importing workflow after it.
IMPORTER = """
configfile: "config/config.yaml"

module dating:
    snakefile: "{snakefile}"
    config: config

use rule * from dating {renaming}

rule count:
    input: "results/restored/a.csv"
    output: "count.txt"
    shell: "wc -l < {{input}} > {{output}}"
"""


@pytest.fixture
def run_importer(tmp_path, write):
    def run_importer(snakefile, settings, *arguments, renaming=""):
        write(IMPORTER.format(snakefile=snakefile, renaming=renaming), "workflow/Snakefile")
        write(settings, "config/config.yaml")
        command = [sys.executable, "-m", "snakemake", "--cores", "2", *arguments]
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "NETCHRON_MIRROR": "mirror"}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
        )
        return done.returncode, done.stdout + done.stderr

    return run_importer


@pytest.fixture
def repository_url(monkeypatch):
    """The URL of the checkout, on a server of the test's own."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=ROOT)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_module_from_a_url_runs_under_other_rule_names(run_importer, repository_url, tmp_path):
    snakefile = f"{repository_url}/Snakefile"
    settings = "networks: {a: {generator: fitness, nodes: 30, model: random, analyse: false}}"
    arguments = snakefile, settings, "dating_all", "count"
    status, output = run_importer(*arguments, renaming="as dating_*")
    assert status == 0, output
    assert int((tmp_path / "count.txt").read_text()) == 1 + 3 * 28
    assert (tmp_path / "results/report.html").exists()
    assert "Nothing to be done" in run_importer(*arguments, renaming="as dating_*")[1]


def test_a_module_with_the_deployed_settings_checks_its_downloads(run_importer):
    status, output = run_importer(ROOT / "Snakefile", (ROOT / "config/config.yaml").read_text())
    assert status != 0
    assert "the mirror mirror lacks" in output
    assert "wang2024/worm_edges.txt" in output


def test_all_that_the_mirror_lacks_is_named_before_any_job(tmp_path, write):
    write("1 2 3\n", "mirror/wang2024/ants_edges.txt")
    write("1 2 3\n", "results/downloads/coach_edges.txt")
    settings = {
        "benchmark": ["worm", "ants", "coach", "WTW"],
        "networks": {"a": {"generator": "fitness"}},
    }
    status, output = snakemake(tmp_path, mirror=tmp_path / "mirror", **settings)
    [line] = [line for line in output.splitlines() if line.startswith("netchron:")]
    assert status != 0
    assert "lacks wang2024/WTW_edges.txt, wang2024/worm_edges.txt. No job" in line
    assert "remove worm, WTW from benchmark" in line
    assert "Exception" not in output
    assert not list(tmp_path.glob("results/logs/**/*.log"))


def test_a_download_that_no_job_needs_is_not_checked(tmp_path, write):
    for name in ("topology", "dates"):
        write("", f"results/cache/worm/{name}.parquet")
    write("", "mirror/wang2024/ants_edges.txt")
    targets = "results/cache/worm/topology.parquet", "results/downloads/ants_edges.txt"
    status, output = snakemake(tmp_path, "--dry-run", *targets, mirror=tmp_path / "mirror")
    assert status == 0, output


def test_a_renamed_rule_gets_the_resources_that_are_set_for_it(run_importer):
    settings = "networks: {a: {generator: fitness}}"
    arguments = "results/cache/a/predictions/gtr.parquet", "--dry-run"
    arguments += "--set-resources", "dating_train_model:mem_mb=77777"
    _, output = run_importer(ROOT / "Snakefile", settings, *arguments, renaming="as dating_*")
    assert "mem_mb=77777" in output


def test_all_missing_files_of_the_user_are_named_at_once():
    networks = {"a": {"path": "a.csv", "node_times": "b.csv"}, "c": {"path": "c.csv"}}
    with pytest.raises(InputError, match=r"^a\.csv, b\.csv, c\.csv: no such file"):
        plan(networks=networks)


@pytest.mark.parametrize(
    ("resources", "gpu_count"), [([], 1), (["mem_mb=64000"], 1), (["mem_mb=64000", "gpu=3"], 3)]
)
def test_only_a_gpu_count_changes_the_limit_of_one_gpu_job(tmp_path, resources, gpu_count):
    arguments = ["results/generated/a.parquet", *["--resources"] * bool(resources), *resources]
    settings = {"device": "cuda", "networks": {"a": {"generator": "fitness", "nodes": 10}}}
    status, output = snakemake(tmp_path, *arguments, **settings)
    assert status == 0, output
    assert re.search(rf"Provided resources: .*gpu=\D*{gpu_count}\b", output)


def test_containerize_lists_every_environment(tmp_path, write, monkeypatch):
    write(f"#!/bin/sh\n{MOCKS['conda']}\n", "bin/conda").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    status, output = snakemake(tmp_path, "--containerize")
    assert status == 0, output
    names = set(re.findall(r"COPY \S*envs/([\w-]+)\.yaml", output))
    assert names == {"netchron", "dgl", "node2vec", "karateclub"}


@pytest.mark.parametrize(
    ("settings", "uses_conda", "expected"),
    [
        ({}, False, "torch"),
        ({}, True, "dgl"),
        ({"gtr_backend": "torch"}, True, "torch"),
        ({"dgl_python": sys.executable}, False, "dgl"),
    ],
)
def test_the_default_backend_is_dgl_where_there_is_one(settings, uses_conda, expected):
    assert resolve_environments(parse_config(settings), uses_conda).gtr_backend == expected


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"gtr_backend": "dgl"}, "add --sdm conda"),
        ({"dgl_python": "absent"}, "absent is no program"),
    ],
)
def test_dgl_without_an_environment_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        resolve_environments(parse_config(settings), uses_conda=False)


def test_micromamba_installs_conda_once(tmp_path, write, monkeypatch):
    script = f"""#!{sys.executable}
import pathlib, sys
conda = pathlib.Path(sys.argv[sys.argv.index("--prefix") + 1], "condabin/conda")
conda.parent.mkdir(parents=True)
conda.touch(0o755)
open("calls", "a").write(".")
"""
    write(script, "bin/micromamba").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))
        provide_conda()
        assert Path(shutil.which("conda")).is_relative_to(tmp_path / ".snakemake")
    assert Path("calls").read_text() == "."


def test_the_environments_are_pinned_and_the_cuda_one_differs_only_in_its_builds():
    texts = {path.stem: path.read_text() for path in ROOT.glob("envs/*.yaml")}
    assert texts["dgl-cuda"] == re.sub(r"=(py311|cpu)\*", "=cuda*", texts["dgl"])
    for text in texts.values():
        packages = re.findall(r"(?m)^ +- (\S+)", text.partition("dependencies:")[2])
        assert all(re.match(r"[\w-]+==?\d|pip:$", package) for package in packages), packages
