"""GTR on DGL through Snakemake, with the environment that `make dgl` builds."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from test_workflow import snakemake

from netchron import InputError, evaluate
from netchron.dating.models.gtr.backends import use_dgl
from netchron.portable.messages import read_message, write_message

ROOT = Path(__file__).parents[1]
PYTHON = ROOT / "build/dgl/bin/python"
needs_dgl = pytest.mark.skipif(not PYTHON.exists(), reason="needs DGL, from `make dgl`")
GROWN = {"generator": "barabasi_albert", "nodes": 150, "evaluate": True, "analyse": False}
# In place of DGL's Python. Each worker counts its calls of DGL's kernel in a file of its own.
SPY = f"""#!{PYTHON}
import os, runpy, sys

del sys.argv[:2]
sys.path[0] = os.path.dirname(sys.argv[0]) if "describe" in sys.argv[0] else os.devnull
if "worker" in sys.argv[0]:
    os.environ["DGLBACKEND"] = "pytorch"
    import dgl

    kernel = dgl.ops.copy_u_sum

    def record_call(*arguments):
        with open(f"kernel_calls/{{os.getpid()}}", "a") as file:
            file.write(".")
        return kernel(*arguments)

    dgl.ops.copy_u_sum = record_call
runpy.run_path(sys.argv[0], run_name="__main__")
"""
DENSE_CHECK = f"""
import sys, types
sys.modules["netchron"] = types.ModuleType("netchron")
sys.modules["netchron"].__path__ = [{str(ROOT / "src/netchron")!r}]
import torch
from netchron.portable.message_passing import build_neighbour_mean

torch.manual_seed(0)
adjacency = (torch.rand(50, 50) < 0.1) | torch.eye(50).roll(1, 0).bool()
adjacency = (adjacency | adjacency.T).float()
rows = adjacency.to_sparse_csr()
graph = dict(offsets=rows.crow_indices(), neighbours=rows.col_indices())
states, upstream = torch.randn(2, 3, 50, 8)
mean = build_neighbour_mean(graph, "dgl", torch.device("cpu"), torch.float32)
actual = mean(states.requires_grad_())
expected = adjacency / adjacency.sum(dim=1, keepdim=True) @ states
torch.testing.assert_close(actual, expected)
torch.testing.assert_close(*(torch.autograd.grad(y, states, upstream) for y in (actual, expected)))
"""


def read_provenance(log):
    event, _, record = log.read_text().splitlines()[-1].partition(": ")
    assert event == "Finished", log
    return json.loads(record)


@needs_dgl
def test_dgl_gives_the_dense_outputs_and_gradients(monkeypatch):
    monkeypatch.setenv("DGLBACKEND", "pytorch")
    subprocess.run([PYTHON, "-I", "-c", DENSE_CHECK], check=True)


@needs_dgl
def test_every_job_of_gtr_runs_dgls_kernel_and_agrees_with_torch(tmp_path, write):
    write(SPY, "spy").chmod(0o755)
    (tmp_path / "kernel_calls").mkdir()
    networks = {"a": GROWN, "b": GROWN | {"generator": "fitness", "transfer_from": "a"}}
    settings = {"benchmark": [], "networks": networks, "models": ["gtr", "random"], "seed": 3}
    settings |= {"runs": {"tables": 4, "costly": 1, "sweeps": 1}, "dgl_python": "./spy"}
    status, output = snakemake(tmp_path, "all", "results/links/b.csv", **settings)
    assert status == 0, output

    results = tmp_path / "results"
    logs = {
        log.relative_to(results / "logs").with_suffix("").as_posix(): read_provenance(log)
        for log in results.glob("logs/**/*.log")
    }
    workers = {name for name, record in logs.items() if "backend_versions" in record}
    rules = ["train_model/{}/gtr", "train_source/{}", "score_transfer/{}"]
    assert workers == {rule.format(name) for rule in rules for name in networks} | {
        "restore_network/b",
        "predict_links/b",
        "transfer_embedding/topological",
    }
    call_counts = [len(path.read_text()) for path in tmp_path.glob("kernel_calls/*")]
    assert len(call_counts) == len(workers)
    assert max(call_counts) >= 60 * 4  # steps, each with two layers forward and backward
    for name, record in logs.items():
        assert (record["device"], record["seed"], record["engine"]) == ("cpu", 3, "netchron")
        assert (record["backend"] == "dgl") == (name in {*workers, "locate_dgl"})

    for path in results.rglob("*.parquet"):
        record = json.loads(pq.read_schema(path).metadata[b"netchron"])
        assert (record["seed"], record["versions"]["numpy"]) == (3, np.__version__)
        if path.match("predictions/gtr.parquet"):
            assert (record["backend"], record["backend_versions"]["dgl"]) == ("dgl", "2.3.0")
    page = (results / "report.html").read_text("utf-8")
    assert "R, GR and GTR is DGL, and the seed is 3" in page
    assert "dgl 2.3.0" in page

    on_dgl = pd.read_csv(results / "tables/zhang2025_table1.csv", index_col="network")["gtr_strict"]
    for name in networks:
        edges = results / f"generated/{name}.parquet"
        on_torch = evaluate(edges, model="gtr", runs=4, seed=3).iloc[0]
        assert on_dgl[name] == pytest.approx(on_torch["strict"], abs=on_torch["strict_sd"])

    settings["gtr_backend"] = "torch"
    status, output = snakemake(tmp_path, **settings)
    assert status == 0, output
    assert "dgl" not in (results / "report.html").read_text("utf-8").partition('id="provenance"')[2]
    assert "train_model/a/gtr.log" in output
    assert "train_model/a/random.log" not in output


def test_a_job_fails_with_the_cause_if_dgl_does_not_load(tmp_path):
    settings = {"benchmark": [], "networks": {"a": GROWN}, "dgl_python": sys.executable}
    status, output = snakemake(tmp_path, "results/cache/a/predictions/r.parquet", **settings)
    assert status != 0
    assert "GTR failed on DGL" in output
    assert "No module named 'dgl'" in output
    assert "Traceback" not in output
    assert "import dgl" in (tmp_path / "results/logs/train_gtr_family/a.log").read_text()
    assert not list(tmp_path.glob("results/cache/a/predictions/*"))


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("kill -KILL $$", "exit status -9"),
        ("echo 'OSError: no libstdc++' >&2; exit 1", r"OSError: no libstdc\+\+"),
        ("""echo '{"files": [], "versions": {}}'; echo MemoryError >&2""", "MemoryError"),
    ],
)
def test_a_worker_that_dies_is_never_replaced_by_torch(grown, write, script, cause):
    python = write(f"#!/bin/sh\n{script}\n", "python")
    python.chmod(0o755)
    with use_dgl(lambda: str(python)), pytest.raises(InputError, match=cause):
        evaluate(grown, model="gtr", runs=1)


def test_a_message_keeps_its_arrays_and_a_cut_one_is_refused():
    rng = np.random.default_rng(0)
    arrays = [rng.random((3, 4)).T, np.zeros((2, 0), np.int32), rng.random(5).astype(np.float32)]
    message = {"first": [arrays[0], {"nested": arrays[1]}], "text": "a\nb", "last": arrays[2]}
    stream = BytesIO()
    write_message(stream, message)
    content = stream.getvalue()
    np.testing.assert_equal(read_message(BytesIO(content)), message)
    for length in range(len(content)):
        with pytest.raises(EOFError):
            read_message(BytesIO(content[:length]))
