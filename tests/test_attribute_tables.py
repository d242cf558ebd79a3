"""Reading `--attributes` and `--node-table`."""

import datetime

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from netchron import read_network
from netchron.core.errors import InputError


def by_edge(network):
    ends = [tuple(sorted(network.names[list(pair)])) for pair in zip(*network.ends(), strict=True)]
    return {
        name: dict(zip(ends, values.to_pylist(), strict=True))
        for name, values in network.attributes.edges
    }


def by_node(network):
    return {
        name: dict(zip(network.names, values.to_pylist(), strict=True))
        for name, values in network.attributes.nodes
    }


def test_columns_are_typed_by_their_cells(tmp_path):
    (path := tmp_path / "edges.csv").write_text(
        "source;target;time;size;zip;seen;kind;none\n"
        "a;b;1;1,5;01234;2020-03-01; x ;\n"
        "b;c;;NA;99999;;n/a;\n"
    )
    read = by_edge(read_network(path, attributes="Size, zip,6,kind,none"))
    assert {name: [cells["a", "b"], cells["b", "c"]] for name, cells in read.items()} == {
        "size": [1.5, None],
        "zip": ["01234", "99999"],
        "seen": [datetime.datetime(2020, 3, 1), None],
        "kind": ["x", None],
        "none": [None, None],
    }


@pytest.mark.parametrize("seed", range(3))
def test_several_rows_merge_whatever_their_order_and_dates(seed):
    random = np.random.default_rng(seed)
    rows = pd.DataFrame(random.integers(6, size=(60, 4)), columns=["source", "target", "n", "k"])
    rows["k"] = rows["k"].map(dict(enumerate("vwxyz")))
    rows["n"] = rows["n"].mask(random.random(60) < 0.3)
    expected = {"n": {}, "k": {}}
    ends = rows[["source", "target"]]
    for edge, own in rows.groupby([ends.min(axis=1), ends.max(axis=1)]):
        if edge[0] != edge[1]:
            numbers = sorted(set(own["n"].dropna())) or [None]
            expected["n"][edge] = numbers[(len(numbers) - 1) // 2]
            expected["k"][edge] = "; ".join(sorted(set(own["k"].dropna()))) or None
    rows = pd.concat([rows, rows[:20], ends[20:40]]).sample(frac=1, random_state=seed)
    rows["time"] = np.where(random.random(100) < 0.5, random.random(100), np.nan)
    assert by_edge(read_network(rows, attributes=["n", "k"])) == expected


def test_snapshots_give_an_edge_its_last_values(tmp_path):
    (tmp_path / "1.csv").write_text("source,target,kind,n\na,b,old,1\nc,d,gone,\n")
    (tmp_path / "2.csv").write_text("source,target,kind,n\na,b,7,2.5\n")
    assert by_edge(read_network(tmp_path, attributes="kind,n")) == {
        "kind": {("a", "b"): "7", ("c", "d"): "gone"},
        "n": {("a", "b"): 2.5, ("c", "d"): None},
    }


@pytest.mark.parametrize(
    ("attributes", "message"),
    [("colour", "no column 'colour'; give --attributes"), ("time", "holds the time; leave it")],
)
def test_a_wrong_column_is_refused(attributes, message):
    rows = pd.DataFrame({"source": ["a"], "target": ["b"], "time": [1]})
    with pytest.raises(InputError, match=message):
        read_network(rows, attributes=attributes)


def test_month_names_make_a_date_and_other_words_do_not():
    cells = {"born": ["14 Mar 1950", "2 Nov 1962"], "room": ["Hall 1950", "May 1962"]}
    rows = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"]} | cells)
    read = by_edge(read_network(rows, attributes=list(cells)))
    assert read["born"]["b", "c"] == datetime.datetime(1962, 11, 2)
    assert read["room"]["b", "c"] == "May 1962"


def test_a_weight_stays_one_as_an_attribute():
    rows = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"], "weight": [1, 5]})
    network = read_network(rows, attributes="weight", min_weight=2)
    assert by_edge(network) == {"weight": {("b", "c"): 5}}


def test_every_form_of_node_table_gives_the_same(tmp_path):
    graph = nx.path_graph("abc")
    graph.nodes["a"].update(city="Oslo", size=2)
    graph.nodes["b"].update(city="Rome")
    frame = pd.DataFrame({"city": ["Rome", "Oslo", "Bonn"], "size": [None, 2, 3]}, list("baz"))
    frame.rename_axis("who").to_csv(tmp_path / "nodes.csv")
    nx.write_graphml(graph, tmp_path / "nodes.graphml")
    for given in (frame, dict(graph.nodes(data=True)), *tmp_path.iterdir()):
        assert by_node(read_network(graph, node_table=given)) == {
            "city": {"a": "Oslo", "b": "Rome", "c": None},
            "size": {"a": 2, "b": None, "c": None},
        }


@pytest.mark.parametrize("given", [{}, {"a": {}}, pd.DataFrame({"node": ["a"]})])
def test_a_node_table_with_no_attribute_is_refused(given):
    with pytest.raises(InputError, match="each row needs a node and a value"):
        read_network(nx.path_graph("abc"), node_table=given)
