"""No output that is made from a history replaces a file that the history was read from."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import netchron
from netchron import InputError
from netchron.cli import main


@pytest.fixture(autouse=True)
def history(tmp_path, monkeypatch, partly_dated, write):
    """A history of project/edges.csv and two node tables, saved as project/h.netchron."""
    write(partly_dated.to_csv(index=False), "project/edges.csv")
    write("node,time\n0,0\n", "project/births.csv")
    write("node,colour\n0,red\n", "project/curves.csv")
    monkeypatch.chdir(tmp_path / "project")
    tables = {"node_times": "births.csv", "node_table": "curves.csv"}
    history = netchron.infer("edges.csv", model="random", **tables)
    history.save("h.netchron")
    return history


def read_tables():
    return {path: path.read_bytes() for path in Path().glob("*.csv")}


@pytest.mark.parametrize(
    "arguments",
    [
        "sample h.netchron -o edges.csv",
        "restore h.netchron -o edges.csv",
        "restore h.netchron -o out.csv --nodes-out births.csv",
        "predict-links h.netchron -o curves.csv",
        "compare h.netchron 1 2 -o edges.csv",
        "growth h.netchron -o .",
    ],
)
def test_a_saved_history_protects_its_inputs(arguments, capsys):
    expected = read_tables()
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    assert "this is an input" in capsys.readouterr().err
    assert read_tables() == expected


def test_a_history_in_memory_protects_its_inputs_from_any_directory(history, monkeypatch):
    loaded = netchron.load("h.netchron")
    monkeypatch.chdir("..")
    for each in (history, loaded, netchron.infer(history)):
        with pytest.raises(InputError, match="this is an input"):
            netchron.restore(each, nodes_out="project/births.csv")
    netchron.restore(history, "edges.csv")  # another file of the same name
    assert Path("edges.csv").is_file()


@pytest.mark.parametrize(
    ("source", "destination", "saved", "edges"),
    [
        ("project", "moved", "moved/h.netchron", "moved/edges.csv"),
        ("project/h.netchron", "h.netchron", "h.netchron", "project/edges.csv"),
    ],
)
def test_the_protection_survives_a_move(monkeypatch, source, destination, saved, edges):
    monkeypatch.chdir("..")
    shutil.move(source, destination)
    netchron.restore(saved, save="copy.netchron")
    for path in (saved, "copy.netchron"):
        with pytest.raises(InputError, match="this is an input"):
            netchron.sample(path, edges, n=1)


def test_the_methods_of_a_history_do_not_write_among_its_snapshots(write):
    write("1 2\n2 3\n", "project/days/1.txt")
    write("2 3\n3 4\n", "project/days/2.txt")
    history = netchron.infer("days", model="random")
    for method, path in ((history.save, "days/h.netchron"), (history.report, "days/h.html")):
        with pytest.raises(InputError, match="pass for a snapshot"):
            method(path)


def test_a_history_file_without_input_paths_protects_its_edge_list(monkeypatch):
    with np.load("h.netchron") as archive:
        arrays = dict(archive)
    description = json.loads(arrays["netchron"].tobytes())
    del description["inputs"]
    arrays["netchron"] = np.frombuffer(json.dumps(description).encode(), np.uint8)
    with Path("h.netchron").open("wb") as file:
        np.savez(file, **arrays)
    monkeypatch.chdir("..")
    with pytest.raises(InputError, match="this is an input"):
        netchron.sample("project/h.netchron", "project/edges.csv", n=1)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "parquet"])
def test_no_sampled_time_is_read_back_as_a_date(history, suffix, caplog):
    frame = netchron.sample(history, f"samples.{suffix}", n=2)
    for edges in (f"samples.{suffix}", frame):
        network = netchron.read_network(edges)
        assert network.topology.edge_count == len(history.edges)
        assert not network.dates.placed.any()
    assert "sampled by netchron" in caplog.text


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_sampled_times_stay_estimates_in_any_column_order_and_letter_case(history, suffix):
    frame = history.sample(2).iloc[:, ::-1].rename(columns=str.title)
    getattr(frame, f"to_{suffix}")(f"saved.{suffix}", index=False)
    assert not netchron.read_network(f"saved.{suffix}").dates.placed.any()
