"""Odd networks, interrupted writes, damaged models, and files past the limits."""

import gzip
import json
import os
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest
import safetensors.numpy
import xlsxwriter

import netchron
from netchron import InputError
from netchron.dating.models.storage import load_model, save_model
from netchron.io import limits
from netchron.io.files import atomic_output
from netchron.io.formats import unpacking

GOOD = "source,target,time\na,b,1\nb,c,2\nc,d,\n"
SHAPES = {
    "one edge": nx.path_graph(2),
    "star": nx.star_graph(40),
    "complete": nx.complete_graph(12),
    "components": nx.Graph((2 * pair, 2 * pair + 1) for pair in range(3000)),
}
TIMES = {
    "undated": lambda count: None,
    "one date": lambda count: [2000] + [None] * (count - 1),
    "all equal": lambda count: 2000,
    "some": lambda count: [None if edge % 2 else edge for edge in range(count)],
}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("times", TIMES)
@pytest.mark.parametrize("shape", SHAPES)
def test_odd_networks_are_restored(shape, times):
    edges = nx.to_pandas_edgelist(SHAPES[shape])
    edges["time"] = TIMES[times](len(edges))
    result, nodes = netchron.restore(edges, with_nodes=True)
    assert result["rank"].tolist() == list(range(1, len(edges) + 1))
    assert len(nodes) == len(SHAPES[shape])
    low, position, high = (result[f"position{end}"] for end in ("_low", "", "_high"))
    assert ((low >= 0) & (low <= position) & (position <= high) & (high <= 1)).all()
    assert result["time"][result["dated"]].tolist() == edges["time"].dropna().tolist()
    if times in ("undated", "all equal"):  # nothing tells any two edges apart
        assert position.nunique() == 1
        assert len(edges) == 1 or (high - low).min() > 0.5


@pytest.mark.parametrize("times", ["one date", "all equal"])
@pytest.mark.parametrize("verb", ["evaluate", "train"])
def test_what_needs_two_dates_says_so(grown, verb, times):
    with pytest.raises(InputError, match="date"):
        getattr(netchron, verb)(grown.assign(time=TIMES[times](len(grown))))


def test_a_kill_in_mid_write_leaves_the_old_file_and_the_next_run_recovers(write, tmp_path):
    old = write("old", "stages/t1.csv")
    code = """if True:
        import pathlib, sys, time
        from netchron.io.files import atomic_output
        with atomic_output(pathlib.Path(sys.argv[1])) as temporary:
            temporary.write_text("source,target\\nhalf,written\\n")
            print(flush=True)
            time.sleep(60)"""
    with python(code, old) as process:
        process.stdout.readline()
        process.kill()
    assert old.read_text() == "old"
    assert [path for path in old.parent.iterdir() if not path.name.startswith(".")] == [old]
    netchron.restore(write(GOOD), old, model="random")
    assert len(pd.read_csv(old)) == 3


@on_linux
def test_a_full_disk_gives_one_line_and_no_file(grown, tmp_path):
    grown.to_csv(edges := tmp_path / "edges.csv")
    code = """if True:
        import resource, sys
        from netchron.cli import main
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
        for output in sys.argv[2:]:
            try:
                main(["restore", sys.argv[1], "-o", output, "--model", "random"])
            except SystemExit as exit:
                print(exit.code)"""
    outputs = [tmp_path / f"out.{suffix}" for suffix in ("csv", "parquet", "xlsx")]
    statuses, messages = python(code, edges, *outputs).communicate()
    assert statuses.split() == ["2"] * len(outputs)
    assert messages.count("cannot write") == len(outputs)
    assert "Traceback" not in messages
    assert list(tmp_path.iterdir()) == [edges]


def test_of_two_runs_at_once_the_last_stays_whole(tmp_path):
    path = tmp_path / "out.csv"
    with atomic_output(path) as slow, slow.open("w", buffering=1) as file:
        file.write("slow\n")
        with atomic_output(path) as quick:
            quick.write_text("quick\n")
        file.write("whole\n")
        assert path.read_text() == "quick\n"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["slow\nwhole\n"]


@pytest.mark.parametrize("output", ["soft.csv", "hard.csv", "new/../edges.csv", "here/edges.csv"])
def test_the_input_is_never_overwritten_under_another_name(write, tmp_path, output):
    edges = write(GOOD)
    (tmp_path / "soft.csv").symlink_to(edges)
    (tmp_path / "hard.csv").hardlink_to(edges)
    (tmp_path / "here").symlink_to(tmp_path)
    with pytest.raises(InputError, match="this is an input"):
        netchron.restore(edges, tmp_path / output)
    assert edges.read_text() == GOOD


class Trap:
    def __init__(self, folder):
        self.folder = folder

    def __reduce__(self):
        return os.mkdir, (self.folder,)


def test_damaged_and_foreign_models_are_refused_and_run_nothing(write, tmp_path):
    ranker = load_model(Path(__file__).parent / "data/format1.safetensors")
    save_model(ranker, path := tmp_path / "model.safetensors")
    whole = path.read_bytes()
    assert load_model(path).trained_on == ranker.trained_on

    def described(weights=ranker.weights, **changes):
        about = {
            "format": 1,
            "model": ranker.name,
            "seed": 0,
            "runs": ranker.runs,
            "trained_on": [],
        }
        return safetensors.numpy.save(weights, {"netchron": json.dumps(about | changes)})

    for content in (
        b"",
        whole[:100],
        whole[:-1],
        whole[:-4] + bytes([whole[-4] ^ 1]) + whole[-3:],
        pickle.dumps(Trap(str(tmp_path / "ran"))),
        safetensors.numpy.save({"weight": np.ones(3)}),
        described(model="os.system"),
        described(seed=-1),
        described(runs=float("inf")),
        described({"weight": np.ones(3)}),
        described({name: array * np.nan for name, array in ranker.weights.items()}),
    ):
        with pytest.raises(InputError, match=r"model.safetensors: damaged, or not a model"):
            load_model(write(content, path.name))
    assert not (tmp_path / "ran").exists()
    with pytest.raises(InputError, match="newer netchron"):
        load_model(write(described(format=99), path.name))


def test_a_file_too_large_to_keep_while_measuring_is_read_again(write, monkeypatch):
    monkeypatch.setattr(unpacking, "CHUNK_BYTES", 4)
    monkeypatch.setattr(unpacking, "KEPT_BYTES", 10)
    assert unpacking.read_bytes(write(gzip.compress(GOOD.encode()), "e.gz")) == GOOD.encode()


def test_the_limit_on_rows_holds_for_frames_and_over_snapshots(write, tmp_path, grown, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    for stage in (1, 2):
        write("1 2\n2 3\n", f"stages/{stage}.txt")
    for edges in (grown, tmp_path / "stages"):
        with pytest.raises(InputError, match="limit of 3 rows"):
            netchron.read_network(edges)


def write_oversized(folder):
    """Small files that unpack past a limit, each with what its refusal says."""
    (folder / "long.csv.gz").write_bytes(gzip.compress(b"a" * 10**7) * 201)
    (folder / "rows.csv.gz").write_bytes(gzip.compress(b"1 2\n" * 10**6) * 101)
    (folder / "wide.csv").write_text("a," * 10**5)
    (folder / "group.csv").write_text("g,m\n" + "".join(f"1,{member}\n" for member in range(10**5)))
    banner = "%%MatrixMarket matrix coordinate real general"
    (folder / "rows.mtx").write_text(f"{banner}\n9 9 {10**11}\n1 2 1\n")
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    laughs = f'<!DOCTYPE graphml [<!ENTITY e0 "ha">{entities}]><graphml>&e10;</graphml>'
    (folder / "entities.graphml").write_text(laughs)

    nothing = pa.table({"source": pa.chunked_array([pa.nulls(10**6)] * 101)})
    repeated = pa.DictionaryArray.from_arrays(np.zeros(10**6, np.int8), ["a" * 10**4])
    for name, table in {"rows": nothing, "long": pa.table({"source": repeated})}.items():
        pq.write_table(table, folder / f"{name}.parquet", store_schema=False)
        pa.feather.write_feather(table, folder / f"{name}.feather")

    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["XFD1048576"] = 1
    workbook.save(folder / "corner.xlsx")
    with xlsxwriter.Workbook(folder / "shared.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["a" * 32_000] * 32_000)
    with zipfile.ZipFile(folder / "long.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " ")
        archive.filelist[0].file_size = 2 * 10**9
    return {
        "long.csv.gz": "2 GB unpacked",
        "wide.csv": "20,000 columns",
        "group.csv": "pairs, over the limit",
        "entities.graphml": "defines entities",
        "corner.xlsx": "50,000,000 cells",
        **dict.fromkeys(["long.parquet", "long.feather"], "4 GB unpacked"),
        **dict.fromkeys(["long.xlsx", "shared.xlsx"], "1 GB unpacked"),
        **{f"rows.{end}": "100,000,000 rows" for end in ("csv.gz", "mtx", "parquet", "feather")},
    }


@on_linux
def test_files_past_a_limit_are_refused_under_a_memory_cap(tmp_path):
    messages = write_oversized(tmp_path)
    code = """if True:
        import resource, sys, netchron
        resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
        for path in sys.argv[1:]:
            try:
                groups = {"group": "g", "member": "m"} if path.endswith("group.csv") else {}
                netchron.read_network(path, **groups)
            except netchron.InputError as error:
                print(error)
        print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""
    printed, errors = python(code, *(tmp_path / name for name in messages)).communicate()
    assert not errors
    *lines, peak_kilobytes = printed.splitlines()
    for line, (name, message) in zip(lines, messages.items(), strict=True):
        assert name in line
        assert message in line
    assert int(peak_kilobytes) < 2**20
