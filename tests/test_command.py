import subprocess
import sys

import networkx as nx
import pandas as pd
import pytest

import netchron
from netchron.cli import main
from netchron.core import progress
from netchron.core.scores import pairwise_accuracy
from netchron.generators import barabasi_albert
from netchron.io.files import atomic_output

GOOD = "source,target,time\na,b,1\nb,c,2\nc,d,\n"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    command = [sys.executable, "-m", "netchron", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_command_writes_what_the_library_returns(partly_dated):
    partly_dated.to_csv("edges.csv", index=False)
    done = run("restore", "edges.csv", "-o", "new/out.csv", "--threads", "1")
    assert done.returncode == 0
    assert "rows read: 444 = edges: 444 + merged: 0 + dropped: 0" in done.stderr
    pd.testing.assert_frame_equal(pd.read_csv("new/out.csv"), netchron.restore(partly_dated))


def test_a_saved_model_restores_another_undated_network(grown):
    grown.to_csv("dated.csv", index=False)
    barabasi_albert(500, seed=7)[["source", "target"]].to_csv("undated.csv", index=False)
    main(["train", "dated.csv", "-o", "model.safetensors"])
    main(["restore", "undated.csv", "--model", "model.safetensors", "-o", "out.parquet"])
    result = pd.read_parquet("out.parquet")
    assert result["time"].isna().all()
    assert not result["dated"].any()
    births = result["source"].astype(int).to_numpy()
    assert pairwise_accuracy(births, result["rank"].to_numpy()) > 0.75


def test_evaluate_prints_and_writes_the_scores(grown, capsys):
    grown.to_csv("edges.csv", index=False)
    main(["evaluate", "edges.csv", "--dated", "0.3", "--runs", "2", "-o", "scores.tsv"])
    scores = pd.read_csv("scores.tsv", sep="\t")
    assert scores["model"].tolist() == ["spread", "random", "degree_product", "onion_layer"]
    assert f"spread          {scores['strict'][0]:.3f}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (None, [], "edges.csv: no such file"),
        (GOOD, ["--time", "born"], "edges.csv: no column 'born'"),
        (GOOD + "d,e,sometime\n", [], "edges.csv, line 5: cannot read the time 'sometime'"),
        ("source,target\n", [], "edges.csv: no edges"),
        ("1 2 3\n", [], "add --time 3 or --weight 3"),
        (GOOD, ["--seed", "x"], "--seed"),
    ],
)
def test_a_mistake_gives_one_line_and_no_output(write, tmp_path, content, options, message):
    if content is not None:
        write(content)
    done = run("restore", "edges.csv", "-o", "new/out.csv", *options)
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert message in line
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("restore edges.csv -o edges.csv", "this is an input"),
        ("restore . -o out.csv", "pass for a snapshot"),
        ("restore edges.csv -o out.docx", "end it in .csv"),
        ("restore edges.csv -o edges.csv/out.csv", "cannot write"),
        ("restore edges.csv -o out.csv --model gpt", "no such model"),
        ("restore edges.csv -o out.csv --device cuda:63", "finds no device"),
        ("restore edges.csv -o out.csv --device cuda:63 --model random", "finds no device"),
        ("restore edges.csv -o out.csv --seed -1", "negative"),
        ("restore edges.csv -o out.csv --weight time --model gtr", "different dates"),
        ("train edges.csv -o m.safetensors --weight time", "different dates"),
        ("train edges.csv -o other.csv", "must end in .safetensors"),
        ("restore edges.csv -o out.csv --kind social", "use animal, brain"),
        ("restore edges.csv -o out.csv --nodes-out ./out.csv", "edges go there too"),
        ("restore edges.csv -o out.csv --nodes-out edges.csv", "this is an input"),
        ("restore other.csv -o edges.csv --node-times edges.csv", "this is an input"),
        ("suggest edges.csv -o out.csv -n 0", "give -n from 1"),
        ("evaluate edges.csv -o out.csv", "no two hidden edges"),
    ],
)
def test_unsafe_or_impossible_requests_are_refused(write, tmp_path, capsys, arguments, message):
    edges = write(GOOD)
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [edges]
    assert edges.read_text() == GOOD


def test_a_failed_write_keeps_the_old_file(write, tmp_path):
    path = write("old")
    with pytest.raises(netchron.InputError, match="No space"), atomic_output(path) as temporary:
        temporary.write_text("half")
        raise OSError(28, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_without_dates_the_summary_says_how_little_is_known(grown):
    grown[["source", "target"]].to_csv("edges.csv", index=False)
    done = run("restore", "edges.csv", "-o", "out.csv", "--kind", "Protein")
    assert "held-out protein networks" in done.stderr
    done = run("restore", "edges.csv", "-o", "out.csv")
    assert "says little about the order, so the intervals are wide" in done.stderr


def test_groups_and_node_times_go_in_and_nodes_come_out(write):
    write("paper,author,year\n1,a,2001\n1,b,2001\n1,c,2001\n2,c,\n2,d,\n3,d,2010\n3,e,2010\n")
    write("node,time\nd,2005\n", "born.csv")
    reading = "edges.csv --group paper --member author --node-times born.csv"
    main(f"restore {reading} -o out.csv --nodes-out nodes.tsv".split())
    nodes = pd.read_csv("nodes.tsv", sep="\t", index_col="node")
    assert nodes["time"].to_dict() == {"a": 2001, "b": 2001, "c": 2001, "d": 2005, "e": 2010}
    assert pd.read_csv("out.csv").query("not dated")["time_low"].tolist() == [2005]


def test_suggested_rows_can_be_filled_in_and_appended(grown):
    grown.assign(time=None).to_csv("edges.csv", index=False)
    main(["suggest", "edges.csv", "-n", "12", "-o", "next.csv"])
    filled = pd.read_csv("next.csv").drop(columns=["time", "rank"]).merge(grown)
    filled.to_csv("edges.csv", mode="a", header=False, index=False)
    assert netchron.restore("edges.csv")["dated"].sum() == 12


@pytest.mark.parametrize("trained", [False, True])
def test_edges_that_cannot_be_told_apart_share_a_position(grown, trained):
    model = netchron.train(grown) if trained else None
    result = netchron.restore(nx.balanced_tree(3, 5), model=model)
    assert sorted(result["position"].value_counts()) == [3, 9, 27, 81, 243]


def test_long_work_shows_progress(grown, capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    netchron.train(grown, model="r", progress=False)
    assert "Training" not in capsys.readouterr().err
    netchron.train(grown, model="r")
    assert "Training: 100%" in capsys.readouterr().err


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "netchron", "restore", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--date-format" in done.stdout
    assert "numpy" not in done.stderr
