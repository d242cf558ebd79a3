import inspect
import json
import logging
import re
from dataclasses import fields
from typing import NamedTuple

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import netchron
from netchron import InputError, infer, load
from netchron.cli import COMMANDS, main
from netchron.dating.models.spread.ranker import Spread
from netchron.history.packing import pack, unpack
from netchron.io.options import ReadOptions

FUNCTIONS = [name for name in netchron.__all__ if name.islower()]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def restored_sizes(monkeypatch):
    """The count of edges of each network that Spread restores, with that of its dates."""
    sizes, estimate = [], Spread.estimate

    def counted(self, features, known):
        sizes.append((features.topology.edge_count, known[0].dated.sum()))
        return estimate(self, features, known)

    monkeypatch.setattr(Spread, "estimate", counted)
    return sizes


def reloaded(history):
    history.save("saved.netchron")
    return load("saved.netchron")


def test_infer_writes_nothing_and_holds_what_restore_prints(partly_dated, tmp_path, caplog):
    caplog.set_level(logging.INFO, "netchron")
    history = infer(partly_dated, seed=3)
    assert not list(tmp_path.iterdir())
    reading = caplog.messages
    caplog.clear()
    edges, nodes = netchron.restore(partly_dated, with_nodes=True, seed=3)
    assert caplog.messages == reading + history.notes
    assert f"Expected accuracy: {history.accuracy:.3f}" in caplog.text
    assert_frame_equal(history.edges, edges)
    assert_frame_equal(history.nodes, nodes)


def test_there_is_no_accuracy_where_none_is_printed(partly_dated):
    assert infer(partly_dated, model="random").accuracy is None
    assert infer(partly_dated.assign(time=range(len(partly_dated)))).accuracy is None


def test_the_whole_network_is_restored_once(partly_dated, restored_sizes):
    history = infer(partly_dated)
    history.growth(cuts=3)
    history.predict_links(5)
    history.report("page.html")
    history.save("saved.netchron")
    for given in (history, "saved.netchron"):
        netchron.restore(given)
        netchron.growth(given, cuts=3)
        netchron.predict_links(given, n=5)
    assert restored_sizes.count((len(partly_dated), partly_dated["time"].count())) == 1


def test_a_saved_history_gives_the_files_that_the_edge_list_gives(partly_dated, tmp_path):
    partly_dated.to_csv("edges.csv", index=False)
    edges = "edges.csv --seed 2 --kind citation"
    main(f"restore {edges} -o first.csv --save saved.netchron".split())
    files = {}
    for folder, given in (("anew", edges), ("saved", "saved.netchron --threads 1")):
        outputs = f"-o {folder}/e.gexf --nodes-out {folder}/n.csv --report {folder}/page.html"
        main(f"restore {given} {outputs}".split())
        main(f"growth {given} -o {folder} --cuts 3".split())
        main(f"predict-links {given} -o {folder}/links.csv".split())
        files[folder] = {path.name: path.read_bytes() for path in (tmp_path / folder).iterdir()}
    assert len(files["anew"]) == 9
    assert files["anew"] == files["saved"]


def test_the_methods_give_what_the_verbs_give_and_print(partly_dated, caplog):
    caplog.set_level(logging.INFO, "netchron")
    history, kinds = infer(partly_dated), {node: node % 3 for node in range(150)}
    tables = history.growth(categories=kinds, cuts=3)
    links = history.predict_links(7, method="svd")
    for name, table in netchron.growth(partly_dated, categories=kinds, cuts=3).items():
        assert_frame_equal(tables[name], table)
    assert_frame_equal(links, netchron.predict_links(partly_dated, n=7, method="svd"))
    for note in (tables.notes[0], links.attrs["notes"][0]):
        assert caplog.messages.count(note) == 1


def test_a_saved_history_carries_its_model(grown, partly_dated, tmp_path):
    netchron.train(grown.iloc[:200], "model.safetensors", model="r")
    history = infer(partly_dated, model="model.safetensors")
    (tmp_path / "model.safetensors").unlink()
    again = reloaded(history)
    assert again.notes == history.notes
    assert_frame_equal(again.predict_links(20), history.predict_links(20))


@pytest.mark.parametrize(
    "names",
    [
        ["007", "7", "=1+1", "Łódź\n"],
        [1, 2, 2**62 + 1, -4],
        [0.5, 1.5, 2.0, 3.25],
        [(0, 1), (0, ("a", 2.5)), "0", 2**70],
    ],
)
def test_names_keep_their_types(names):
    again = reloaded(infer(nx.path_graph(names), model="random"))
    assert sorted(map(repr, again.nodes["node"].tolist())) == sorted(map(repr, names))


@pytest.mark.parametrize(
    "times",
    [
        ["2001-02-03", "<2005-01-01", None, "2010-01-01"],
        pd.to_datetime(["2001-02-03 10:00", None, None, "2002-02-03 11:00"], utc=True),
        [0.5, None, 2.5, None],
        [None] * 4,
    ],
)
def test_all_that_was_given_survives_saving(times):
    rows = {
        "source": list("abcb"),
        "target": list("bcda"),
        "time": times,
        "weight": [1, None, 3, 4],
    }
    history = infer(pd.DataFrame(rows), directed=True)
    again = reloaded(history)
    assert_frame_equal(again.edges, history.edges)
    assert_frame_equal(again.nodes, history.nodes)
    assert (again.accuracy, again.notes) == (history.accuracy, history.notes)
    assert again.network.topology.directed
    np.testing.assert_equal(again.network.topology.weights, history.network.topology.weights)


def test_a_name_that_cannot_be_saved_is_refused_with_no_file(tmp_path):
    graph = nx.path_graph([frozenset([1]), "b", "c"])
    with pytest.raises(InputError, match=r"frozenset.*text, numbers or tuples"):
        netchron.restore(graph, "out.csv", save="saved.netchron", model="random")
    assert not list(tmp_path.iterdir())


def test_a_field_that_a_file_lacks_takes_its_default():
    class Before(NamedTuple):
        scores: np.ndarray

    class After(NamedTuple):
        scores: np.ndarray
        inner: Before | None = None
        shift: float = 0.5

    def through_json(record):
        packed = json.dumps(pack(record, arrays := {}, "record"))
        return unpack(json.loads(packed), arrays, After)

    assert through_json(Before(np.ones(1))) == (1, None, 0.5)
    assert through_json(After(np.ones(1), Before(np.zeros(1)), np.float32(2))) == (1, (0,), 2)


def test_damaged_and_newer_files_are_refused(partly_dated, tmp_path, monkeypatch):
    history, path = infer(partly_dated), tmp_path / "saved.netchron"
    history.save(path)
    whole = path.read_bytes()
    place = whole.index(history.estimate.scores.tobytes())
    changed = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]
    for content in (b"", b"source,target\na,b\n", whole[:-100], whole[100:], changed):
        path.write_bytes(content)
        with pytest.raises(InputError, match="damaged, or not a history"):
            load(path)
    with monkeypatch.context() as later:
        later.setattr("netchron.history.storage.HISTORY_FORMAT", 99)
        history.save(path)
    with pytest.raises(InputError, match="newer netchron"):
        load(path)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("restore h.netchron -o out.csv --seed 0", "--seed would change nothing"),
        ("restore h.netchron -o out.csv --device cpu", "--device would change nothing"),
        ("growth h.netchron -o out --model r --directed", "--directed, --model would change"),
        ("growth h.netchron -o out --encoding latin-1", "--encoding would change nothing"),
        ("predict-links h.netchron -o out.csv --kind trade", "--kind would change nothing"),
        ("restore h.netchron -o out.csv --threads 0", "too few"),
        ("restore h.netchron -o out.csv --save h.netchron", "this is an input"),
        ("restore h.netchron -o out.csv --save h.csv", "end it in .netchron"),
        ("restore absent.netchron -o out.csv", "no such file"),
        ("evaluate h.netchron", "give the edge list instead"),
    ],
)
def test_what_a_saved_history_cannot_do_is_refused(grown, tmp_path, capsys, arguments, message):
    infer(grown, model="random").save("h.netchron")
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["h.netchron"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_shows_and_describes_every_keyword(name):
    function = getattr(netchron, name)
    parameters = inspect.signature(function).parameters
    described = re.findall(r"(?m)^(\w+) : ", function.__doc__.partition("\nReturns\n")[0])
    assert sorted(described) == sorted(parameters)
    assert name == "load" or {field.name for field in fields(ReadOptions)} <= set(parameters)


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_each_option_of_a_verb_is_a_keyword(command):
    keywords = inspect.signature(command.function).parameters
    assert all(argument.keyword in keywords for argument in command.arguments)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_mistyped_keyword_gets_the_nearest_name(name):
    wrong, right = ("thread", "threads") if name == "load" else ("min_wieght", "min_weight")
    with pytest.raises(InputError, match=f"no keyword '{wrong}'; did you mean '{right}'"):
        getattr(netchron, name)("edges.csv", **{wrong: 1})


def test_a_method_refuses_a_keyword_too(grown):
    history = infer(grown, model="random")
    with pytest.raises(InputError, match="did you mean 'cuts'"):
        history.growth(cut=3)
    with pytest.raises(InputError, match=r"help\(netchron.History.predict_links\)"):
        history.predict_links(zzz=3)


@pytest.mark.parametrize("times", ["numbers", "dates", "none"])
def test_the_plot_counts_the_given_and_the_estimated_edges(partly_dated, times):
    numbers = partly_dated["time"].astype(float)
    column = {"numbers": numbers, "dates": pd.to_datetime(numbers, unit="D"), "none": None}[times]
    edges = partly_dated.assign(time=column)
    figure = infer(edges).plot()
    figure.savefig("history.png", dpi=30)
    tops = [area.get_paths()[0].vertices[:, 1].max() for area in figure.axes[0].collections]
    assert tops == [edges["time"].count(), len(edges)]
    assert figure.axes[0].get_xlabel() == ("Position" if times == "none" else "Time")
