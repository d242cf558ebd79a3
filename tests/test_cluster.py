"""What the workflow asks of a mock `sbatch`. check_slurm.sh runs it on a real Slurm."""

import argparse
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
import yaml

from netchron.core.network import Dates, Topology
from netchron.io.store import write_dates, write_topology
from netchron.workflow import costs

ROOT = Path(__file__).parents[1]
GROWN = {"generator": "fitness", "evaluate": True}
# sbatch notes each request and refuses it, so that the workflow has nothing to wait for.
MOCKS = {
    "sbatch": 'printf "%s\\n" "$*" >>requests; exit 1',
    "sinfo": "echo 'main*'",
    "sacctmgr": "echo lab",
    "scontrol": "echo 'MaxArraySize = 1001'",
    "conda": """case $1 in
        --version) echo conda 25.1.0;;
        info) echo '{"conda_prefix": ".", "platform": "linux-64"}';;
        config) echo '{"get": {"channel_priority": "strict"}}';;
    esac""",
    **dict.fromkeys(["sacct", "squeue", "scancel", "sshare", "srun"], ""),
}
QUICK = "--retries 0 --seconds-between-status-checks 1 --slurm-init-seconds-before-status-checks 1"
SBATCH = argparse.ArgumentParser(allow_abbrev=False)
SBATCH.add_argument("--mem", type=int)
SBATCH.add_argument("-t", dest="minutes", type=int)
SBATCH.add_argument("--cpus-per-task", "--cpus-per-gpu", dest="cores", type=int)
SBATCH.add_argument("-p", dest="partition")
SBATCH.add_argument("-A", dest="account")
SBATCH.add_argument("--gpus")


@pytest.fixture
def workflow(tmp_path, write):
    for name, script in MOCKS.items():
        write(f"#!/bin/sh\n{script}\n", f"bin/{name}").chmod(0o755)

    def workflow(arguments, **settings):
        write(yaml.safe_dump(settings), "config.yaml")
        return subprocess.run(
            [sys.executable, "-m", "netchron", "workflow", *shlex.split(arguments)],
            cwd=tmp_path,
            env=os.environ | {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        ).stdout

    return workflow


@pytest.fixture
def requests(workflow, tmp_path):
    def requests(arguments, **settings):
        """Each call of sbatch, with its `jobs`, such as "train_model a gtr"."""
        output = workflow(f"{QUICK} {arguments}", **settings)
        assert (tmp_path / "requests").exists(), output
        calls = []
        for line in (tmp_path / "requests").read_text().splitlines():
            options, command = line.split(" --wrap=")
            call, _ = SBATCH.parse_known_args(options.split())
            targets = shlex.split(command.split("--target-jobs")[1].split(" --")[0])
            call.jobs = {re.sub(r'[:,]"?\w+=', " ", job).strip(':"') for job in targets}
            calls.append(call)
        return calls

    return requests


def of(job, calls):
    return [call for call in calls if job in call.jobs]


@pytest.fixture
def prepared(write):
    """The settings of eight networks, for whose training all files are there."""
    for name in "abcdefgh":
        write("", f"results/generated/{name}.parquet")
        for file in ("topology", "dates", "node_measures", "known_supervised"):
            write("", f"results/cache/{name}/{file}.parquet")
    return {"networks": dict.fromkeys("abcdefgh", GROWN), "models": ["gtr", "spread", "random"]}


def test_a_small_networks_jobs_are_grouped_and_a_large_one_asks_for_more(requests, write):
    os.truncate(write("", "large.csv"), 3_000_000 * costs.BYTES_PER_TEXT_ROW)
    write("1,2,3\n", "small.csv")
    networks = {name: {"path": f"{name}.csv", "evaluate": True} for name in ("small", "large")}
    calls = requests("--profile slurm --retries 1", networks=networks, models=["gtr"])

    small, _ = of("measure_nodes small", calls)
    assert small.jobs == {
        "parse_network small",
        "measure_nodes small",
        "embed_nodes small topological",
        *(f"sample_pairs small {setting}" for setting in ("supervised", "source")),
    }
    # The parsing, and then the other four side by side.
    assert (small.cores, small.mem, small.minutes) == (4, 4 * 2000, 2 * 15)
    large, retry = of("parse_network large", calls)
    assert len(large.jobs) == 1
    assert (large.cores, large.mem, large.minutes) == (4, 2000 + 3 * 2040, 15 + 3 * 3)
    assert (retry.mem, retry.minutes) == (2 * large.mem, 2 * large.minutes)
    assert not any(call.gpus for call in calls)


def test_a_rule_gets_what_is_set_for_it(requests, prepared):
    own = "--set-resources train_model:mem_mb=64000 train_model:runtime=600"
    calls = requests(f"make_table1 --profile slurm {own} --set-threads train_model=3", **prepared)
    assert len(calls) == 24
    assert {(call.mem, call.minutes, call.cores) for call in calls} == {(64000, 600, 3)}


def test_an_account_and_a_partition_leave_the_sizes_and_the_groups(requests, prepared):
    own = "--default-resources slurm_account=lab slurm_partition=long"
    calls = requests(f"make_table1 --profile slurm {own}", **prepared)
    assert len(calls) == 8
    assert {(call.account, call.partition, call.mem, call.minutes) for call in calls} == {
        ("lab", "long", 3 * 2000, 2 * 15)
    }


def test_default_resources_replace_the_formula(requests, prepared):
    own = "--default-resources mem_mb=9000 runtime=100"
    calls = requests(f"make_table1 --profile slurm {own}", **prepared)
    assert {(call.mem, call.minutes) for call in calls} == {(9000, 100)}


def test_only_the_learners_ask_for_a_gpu(requests, prepared, write):
    write("", "results/cache/h/predictions/gtr.parquet")  # which its group would wait for
    prepared["networks"]["a"] = GROWN | {"model": "gtr"}
    own = " ".join(
        f"{rule}:{setting}"
        for rule in ("train_model", "restore_network")
        for setting in ("slurm_partition=gpu", "gpu_model=a100", "runtime=600")
    )
    # In place of conda, which would build the environments first.
    profile = "--profile slurm-gpu --sdm env-modules"
    targets = "make_table1 results/restored/a.csv results/restored/b.csv"
    calls = requests(f"{targets} {profile} --set-resources {own}", **prepared)
    on_gpu = {"restore_network a", *(f"train_model {name} gtr" for name in "abcdefg")}
    assert all(of(job, calls) for job in [*on_gpu, "train_model_on_cpu h random"])
    assert of("restore_network_on_cpu b", calls)
    for call in calls:
        if call.jobs & on_gpu:
            assert (call.partition, call.gpus, call.minutes) == ("gpu", "a100:1", 600)
        else:
            assert (call.partition, call.gpus) == ("main", None)


@pytest.mark.parametrize(
    ("model", "environment"), [("gtr", "dgl-cuda"), ("cpnn", "netchron"), ("spread", "netchron")]
)
def test_only_gtr_runs_in_dgls_environment(workflow, model, environment):
    target = f"results/cache/a/predictions/{model}.parquet"
    output = workflow(f"{target} --profile slurm-gpu --list-conda-envs", networks={"a": GROWN})
    assert set(re.findall(r"([\w-]+)\.yaml\t", output)) == {"netchron", environment}, output


def test_a_baseline_runs_on_a_node_without_a_gpu(workflow, tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    target = "results/cache/a/predictions/random.parquet"
    output = workflow(target, device="cuda", networks={"a": GROWN | {"nodes": 30}})
    assert (tmp_path / target).exists(), output


def test_a_download_stays_on_the_login_node(workflow, tmp_path, write, monkeypatch):
    write("", "mirror/wang2024/worm_edges.txt")
    monkeypatch.setenv("NETCHRON_MIRROR", "mirror")
    output = workflow(f"results/cache/worm/dates.parquet --profile slurm {QUICK}")
    assert "worm_edges.txt: wrong checksum" in output
    assert not (tmp_path / "requests").exists()


def test_every_rule_states_its_needs_and_its_own_code():
    text = "".join(path.read_text() for path in (ROOT / "rules").glob("*.smk"))
    rules = re.findall(r"(?m)^rule (\w+):\n((?:    .*\n)+)", text)
    scripted = {name: body for name, body in rules if "\n    script:" in body}
    del scripted["download_network"]
    assert len(scripted) > 40
    for name, body in scripted.items():
        assert all(each in body for each in ("mem_mb=", "runtime=", f'code_of("{name}")')), name
        assert set(re.findall(r'group_of\("(\w+)', body)) <= {name}
        assert ("gpu=GPUS" in body) == ("GPU_ENVIRONMENT" in body), name


def test_the_gpu_profile_has_all_of_the_plain_one():
    plain, gpu = (
        yaml.safe_load((ROOT / f"profiles/{name}/config.yaml").read_text())
        for name in ("slurm", "slurm-gpu")
    )
    assert gpu.items() > plain.items()


def test_a_parsed_network_is_sized_by_its_edges(tmp_path, write):
    count = 100_000
    files = [tmp_path / name for name in ("topology.parquet", "dates.parquet", "absent.csv")]
    write_topology(Topology(np.arange(count), np.arange(count) + 1), files[0])
    write_dates([Dates(np.arange(count), pa.array(range(count)))], files[1])
    assert costs.edge_count(files) == costs.edge_count(files[1:]) == count
    assert costs.edge_count([write(b"damaged" * count, "damaged.parquet")]) > 0
