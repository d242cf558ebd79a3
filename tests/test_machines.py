"""Pipes, links and permissions, read-only installs, and forked workers."""

import io
import os
import shutil
import subprocess
import sys

import pandas as pd
import pytest

import netchron
from netchron.cli import main
from netchron.core.home import PACKAGE
from netchron.io.files import atomic_output

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's files and fork")
EDGES = "source,target,time\na,b,1\nb,c,2\nc,d,\n"


def python(*arguments, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | settings
    return subprocess.run([sys.executable, *map(str, arguments)], timeout=600, **settings)


def test_standard_input_and_output(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(EDGES.encode())))
    main(["restore", "-", "-o", "-", "--model", "random"])
    printed = capsys.readouterr()
    assert sorted(pd.read_csv(io.StringIO(printed.out))["source"]) == ["a", "b", "c"]
    assert "Wrote" not in printed.err
    assert not list(tmp_path.iterdir())


def test_printed_scores_stay_out_of_a_piped_table(grown, tmp_path, capsys):
    grown.to_csv(path := tmp_path / "edges.csv", index=False)
    main(["evaluate", str(path), "-o", "-", "--model", "random", "--runs", "1"])
    table = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert table["runs"].eq(1).all()


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = ["-m", "netchron", "restore", "-", "-o", "-", "--model", "random"]
    done = python(*command, input=EDGES, stdout=writer)
    os.close(writer)
    assert done.returncode == 141
    assert "pipe" not in done.stderr.lower()


def test_an_output_follows_a_link_and_keeps_its_mode(write, tmp_path):
    (real := write("old", "store/real.csv")).chmod(0o640)
    (link := tmp_path / "link.csv").symlink_to(real)
    with atomic_output(link) as temporary:
        temporary.write_text("new")
        assert not temporary.stat().st_mode & 0o077
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o640)


@pytest.mark.parametrize(("name", "read"), [("x", pd.read_csv), ("x.parquet", pd.read_parquet)])
def test_an_output_goes_through_a_named_pipe(write, tmp_path, name, read):
    os.mkfifo(pipe := tmp_path / name)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        netchron.restore(write(EDGES), pipe, model="random")  # it fits the pipe's buffer
        assert len(read(io.BytesIO(reader.read()))) == 3
    assert pipe.is_fifo()


def test_numba_compiles_where_the_install_and_the_home_take_no_file(write, tmp_path):
    copy = tmp_path / "site/netchron"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__", "*.safetensors"))
    # Files in the place of the folders, since permissions do not stop root.
    for package in copy.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    (scratch := tmp_path / "scratch").mkdir()
    code = """if True:
        import sys, numba, netchron
        print(len(netchron.restore(sys.argv[1], model="onion_layer")))"""
    places = {"PYTHONPATH": copy.parent, "HOME": write("", "home"), "TMPDIR": scratch}
    done = python("-c", code, write(EDGES), env=places | {"OMP_NUM_THREADS": "1"})
    assert done.stdout == "3\n", done.stderr
    assert not list(scratch.iterdir())


def test_gtr_finishes_in_a_worker_that_was_forked_after_a_fit():
    code = """if True:
        import multiprocessing, netchron
        from netchron.generators import barabasi_albert
        edges = barabasi_albert(30)
        edges.loc[::2, "time"] = None
        def fit():
            return len(netchron.restore(edges, model="gtr", threads=2))
        count = fit()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply_async(fit).get(300) == count)"""
    done = python("-c", code, env=os.environ | {"OMP_NUM_THREADS": "2"})
    assert done.stdout == "True\n", done.stderr
