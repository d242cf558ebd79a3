"""`netchron workflow` from an unpacked wheel, whose code a test may edit to see what reruns."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
CACHE = "results/cache/grown"


@pytest.fixture
def package(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site packages")
    return tmp_path / "site packages/netchron"


@pytest.fixture
def workflow(tmp_path, package):
    folder = tmp_path / "any folder"
    folder.mkdir()

    def workflow(*arguments, **settings):
        if settings:
            (folder / "config.yaml").write_text(yaml.safe_dump(settings))
        done = subprocess.run(
            [sys.executable, "-m", "netchron", "workflow", *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(package.parent)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout
        return done.stdout

    return workflow


def written(dry_run):
    """The jobs of a dry run, by their logs."""
    return set(re.findall(r"log: results/logs/(\S+)\.log", dry_run))


def test_a_folder_without_settings_gets_the_papers_and_the_demo_ignores_any(workflow, package):
    output = workflow("--dry-run")
    assert "zhang2025_figure4.svg" in output
    assert f"{package}/bundled/resources/zhang2025_table1.tsv" in output

    output = workflow("--demo", "--dry-run", "--config", "results=shown", foreign="setting")
    assert "shown/restored/PubMed.csv" in output
    assert "download_" not in output

    more = package.parent / "more.yaml"
    more.write_text("results: other")
    assert "other/restored/PubMed.csv" in workflow(f"--configfile={more}", "--demo", "--dry-run")


def test_only_what_depends_on_a_change_runs_again(workflow, package, tmp_path):
    # The checkout's copy comes with what numba has compiled.
    unfinished = shutil.ignore_patterns("*.tmp.*", "*.pyc.*")
    shutil.copytree(ROOT / "src/netchron", package, ignore=unfinished, dirs_exist_ok=True)
    grown = {"generator": "barabasi_albert", "nodes": 40}
    settings = {"runs": 1, "models": ["degree_product", "random"]}
    settings["networks"] = {"grown": grown | {"evaluate": True}}
    targets = ["all", *(f"{CACHE}/embeddings/{name}.parquet" for name in ("grarep", "topological"))]
    workflow(*targets, **settings)
    summaries = {"score_models/grown", "make_table1", "make_table2", "make_report"}

    def after(*arguments, **changes):
        return written(workflow(*targets, "--dry-run", *arguments, **settings | changes))

    def after_editing(*names):
        paths = {package / name: (package / name).read_bytes() for name in names}
        for path, content in paths.items():
            path.write_bytes(content + b"\n")
        jobs = after()
        for path, content in paths.items():
            path.write_bytes(content)
        return jobs

    # No job loaded GTR or LINE. The shipped weights are Spread's, which only restores here.
    unused = "dating/models/gtr/ranker.py", "embeddings/line.py"
    assert after_editing("dating/models/baselines/degree_product.py", *unused) == summaries | {
        "train_model/grown/degree_product"
    }
    assert after_editing(
        "embeddings/factors.py", "dating/models/spread/shipped/all.safetensors"
    ) == {
        "embed_nodes/grown/grarep",
        *(f"{rule}/grown" for rule in ("restore_network", "measure_growth", "predict_links")),
        "make_report",
    }
    added = settings["networks"] | {"added": grown}
    assert after(networks=added, embeddings={"grarep": {"steps": 2}}) == {
        "embed_nodes/grown/grarep",
        "generate_network/added",
        *(f"{rule}/added" for rule in ("restore_network", "measure_growth", "predict_links")),
        "make_report",
    }
    assert after("--forcerun", "score_models") == summaries

    # One change gives one rerun.
    with (package / "reproduction/report/page.html").open("a") as page:
        page.write("<!-- edited -->")
    assert written(workflow(*targets)) == {"make_report"}
    assert "Nothing to be done" in workflow(*targets)

    workflow("--report", "report.html")
    assert "pairwise accuracy on each network" in (tmp_path / "any folder/report.html").read_text()


def test_every_table_and_figure_has_a_caption():
    rules = "".join(path.read_text() for path in (ROOT / "rules").glob("*.smk"))
    outputs = "".join(re.findall(r"(?s)\n    output:\n.*?\n    log:", rules))
    names = re.findall(r'(captioned\(\s*)?f"\{(?:TABLES|FIGURES|WIDER)\}/(\w+)\.', outputs)
    assert len(names) >= 16
    for is_captioned, name in names:
        assert is_captioned, name
        assert (ROOT / f"rules/captions/{name}.rst").read_text().strip()
