"""Networks as other tools save them: their formats, their marks and their damage."""

import datetime
import gzip
import logging

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from test_formats import weights_of
from test_reader import edges_of

from netchron import InputError, read_network


def pairs_of(edges, **reading):
    return {" ".join(sorted(pair)) for pair in edges_of(edges, **reading)}


def births_of(network):
    times = [*network.dates.times.to_pylist(), None]
    return dict(zip(network.names, (times[step] for step in network.dates.births), strict=True))


def test_marks_of_a_missing_end_are_dropped_and_counted(write):
    path = write("from,to\nx,y\nx,NULL\n#N/A,y\nz,\\N\nz,-\nNone,x\n")
    assert pairs_of(path) == {"x y"}
    assert "missing an end: 5" in read_network(path).account
    assert pairs_of(write("from,to\n8,9\n7,NA\nnan,9\n")) == {"8 9"}


def test_marks_that_may_be_names_stay_among_names(write, caplog):
    assert pairs_of(write("from,to\nnan,iav\nNA,ZA\nZA,NULL\n")) == {"iav nan", "NA ZA"}
    assert "'NA' is read as a node" in caplog.text
    assert pairs_of(pd.DataFrame({"source": ["NULL"], "target": ["-"]})) == {"- NULL"}


def test_lists_of_authors_gain_no_false_author(write):
    def names(rows, mark):
        path = write("authors,PY\n" + rows)
        network = read_network(path, member="authors", member_separator=mark)
        assert network.dates.dated.all()
        return set(network.names)

    assert names("A7|None|A8,1999\nNone|A9,2000\n", "|") == {"A7", "A8"}
    assert names('"Wu A., Jr., Li B., III, et al.",1999\n', ",") == {"Wu A., Jr.", "Li B., III"}
    assert names('"I,II,III",1999\n', ",") == {"I", "II", "III"}


def test_ids_that_r_has_shortened(write):
    assert pairs_of(write("from,to\n2e+05,5\n5,200000\n1.2e+07,5\n")) == {"200000 5", "12000000 5"}
    assert pairs_of(write("from,to\n2e+05,x\nx,y\n")) == {"2e+05 x", "x y"}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("123456789012345000,123456789012346000", "A spreadsheet rounds"),
        ("123456789012345000,123456789012346001", None),
        ("2-Sep,TP53\nTP53,ATM", "genes such as SEPT7"),
        ("2-Sep,3-Sep", None),
    ],
)
def test_a_spreadsheets_damage_gets_a_warning(write, caplog, rows, cause):
    caplog.set_level(logging.WARNING, "netchron")
    read_network(write(f"source,target\n{rows}\n"))
    assert cause in caplog.text if cause else not caplog.text


def test_nodes_with_internal_ids_go_by_their_names(write, caplog):
    def graphml(*names):
        nodes = "".join(
            f'<node id="{70 + 3 * place}"><data key="name">{name}</data></node>'
            for place, name in enumerate(names)
        )
        edges = '<edge source="70" target="73"/><edge source="73" target="70"/>'
        text = f'<graphml><graph edgedefault="directed">{nodes}{edges}</graph></graphml>'
        return write(text, "x.graphml")

    assert set(edges_of(graphml("p", "q"))) == {("p", "q"), ("q", "p")}
    assert len(edges_of(graphml("p", "q"), directed=False)) == 1
    assert len(edges_of(nx.DiGraph([(1, 2), (2, 1)]), directed=False)) == 1
    assert pairs_of(graphml("p", "q", "q")) == {"70 73"}
    assert "not each has a name of its own" in caplog.text


def test_yeds_labels_hold_other_elements(write):
    node = """<node id="{}"><data key="g"><y:NodeLabel hasText="false"/>
        <y:NodeLabel>{}<y:LabelModel>
        <y:Smart/></y:LabelModel><y:ModelParameter/></y:NodeLabel></data></node>"""
    text = f"""<graphml xmlns:y="y"><graph>{node.format("n0", "p")}{node.format("n4::n0", "q")}
        <edge source="n0" target="n4::n0"/></graph></graphml>"""
    assert pairs_of(write(text, "x.graphml")) == {"p q"}


def test_a_time_that_comes_first_is_not_taken_for_a_node(write):
    path = write("140 15 31\n160 15 22\n500 22 31\n520 15 31\n", "tij.dat")
    for reading in ({}, {"time": 3}):
        with pytest.raises(InputError, match="come first; add --time 1 --source 2 --target 3"):
            read_network(path, **reading)
    assert sorted(edges_of(path, time=1, source=2, target=3).values()) == [140, 160, 500]
    assert len(edges_of(path, time=3, source=1, target=2)) == 4


def test_node_times_with_padded_ids_and_a_stranger_twice(write):
    edges = write("1 42\n1 7\n1 07\n1 5\n")
    times = write("node,time\n0042,3\n007,4\n5,1\n05,2\n99,1\n99,2\n", "times.csv")
    births = births_of(read_network(edges, node_times=times))
    assert births == {"1": None, "42": 3, "7": None, "07": None, "5": 1}


@pytest.mark.parametrize(
    ("columns", "cells", "time"),
    [
        ("ts", "36", 36),
        ("ts,time", "36,5", 5),
        ("publication_date,publication_year", "1999-01-01,1999", 1999),
        ("px,py", "0.5,0.7", None),
    ],
)
def test_further_names_of_the_time(write, columns, cells, time):
    assert edges_of(write(f"source,target,{columns}\np,q,{cells}\n")) == {("p", "q"): time}


def test_a_column_that_looks_like_times_is_pointed_out(write, caplog):
    read_network(write("source,target,size,opened\np,q,3,1999-05-06\n"))
    assert "column opened seems to hold times" in caplog.text


@pytest.mark.parametrize("delimiter", [" ", "\t", ","])
def test_edge_lists_of_networkx(tmp_path, delimiter):
    graph = nx.Graph()
    graph.add_edge("p", "q", weight=np.float64(2.5), date=datetime.date(2020, 1, 31), x="a, {b}")
    graph.add_edge("q", "r", date=pd.Timestamp("2021-02-03"), weight=1, source="survey")
    graph.add_edge("r", "s", weight=4, date=None)
    nx.write_edgelist(graph, path := tmp_path / "x.edgelist", delimiter=delimiter)
    days = [datetime.date(2020, 1, 31), datetime.date(2021, 2, 3), None]
    assert edges_of(path) == dict(zip(graph.edges, days, strict=True))
    assert weights_of(path) == {"p q": 2.5, "q r": 1, "r s": 4}


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (",p,q,r\np,0,2,0\nq,2,0,5\nr,0,5,0\n", "pqr"),
        ("Ties\n\nwho;r;q;p\np;;2,0;\nq;5;;2,0\nr;;5;\n", "pqr"),
        ('"i" "j" "k"\n"i" 0 2 0\n"j" 2 0 5\n"k" NA 5 0\n', "ijk"),
        ("p,q,r\n0,2,0\n2,0,5\n0,5,0\n", "pqr"),
        (",0,1,2\n0,0.0,2.0,0.0\n1,2.0,0.0,5.0\n2,0.0,5.0,0.0\n", "012"),
        ("0.0e+00 2.0e+00 0.0e+00\n2.0e+00 0.0e+00 5.0e+00\n0.0e+00 5.0e+00 0.0e+00\n", "123"),
        (",p,r,t\nq,2,5,0\ns,0,0,0\n", "pqr"),
    ],
)
def test_adjacency_matrices(write, content, names):
    one, two, three = names
    assert weights_of(write(content)) == {f"{one} {two}": 2, f"{two} {three}": 5}


def test_a_matrix_of_times_with_direction(tmp_path):
    frame = pd.DataFrame([[0, 2001, 0], [1999, 0, 0], [2005, 0, 0]], list("pqr"), list("pqr"))
    frame.to_excel(path := tmp_path / "x.xlsx")
    expected = {("p", "q"): 2001, ("q", "p"): 1999, ("r", "p"): 2005}
    assert edges_of(path, time=3, directed=True) == expected


def test_the_first_row_of_a_bare_matrix_is_no_header(write):
    assert len(edges_of(write("0 1 2 3\n1 0 4 5\n2 4 0 6\n3 5 6 0\n"))) == 6


def test_a_square_edge_list_is_no_matrix(write):
    assert sorted(edges_of(write("0 1 2\n1 2 3\n2 3 4\n"), time=3).values()) == [2, 3, 4]
    assert pairs_of(write("0 1 1\n2 0 1\n1 2 0\n"), source=1, target=2) == {"0 1", "0 2", "1 2"}


def test_sif(write):
    path = write("p x\tbinds\tq\tr\nalone\nq\tpd\tr\t\n", "x.sif")
    assert set(edges_of(path)) == {("p x", "q"), ("p x", "r"), ("q", "r")}
    assert "node alone: 1" in read_network(path).account
    assert pairs_of(write("p pp q  r\n", "x.sif"), source=1, target=3) == {"p q", "p r"}


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize(("name", "save"), [("x.gml", nx.write_gml), ("x.net.gz", nx.write_pajek)])
def test_gml_and_pajek_are_read_like_their_graph(tmp_path, kind, name, save):
    graph = kind()
    graph.add_edge("São Paulo", "007", time="2001", weight=1.5)
    graph.add_edge("007", "São Paulo", time="1999", weight=2.0)
    graph.add_edge("007", "R&amp;D", weight=4.0)
    save(graph, tmp_path / name)
    assert edges_of(tmp_path / name) == edges_of(graph)
    assert weights_of(tmp_path / name) == weights_of(graph)


def test_gml_from_igraph_gives_node_times_too(tmp_path):
    graph = igraph.Graph.TupleList([("p&q", "r", 1300000000123)], edge_attrs=["time"])
    graph.vs["time"] = [5, 6]
    graph.write_gml(str(path := tmp_path / "x.gml"))
    assert edges_of(path) == {("p&q", "r"): 1300000000123}
    assert births_of(read_network(path, node_times=path)) == {"p&q": 5, "r": 6}


def test_pajek_as_pajek_writes_it(write):
    top = '*Network x\r\n*Vertices 3\r\n1 "p" [1-*]\r\n2 "q" 0.1 0.2 [2]\r\n3 "r"\r\n\r\n'
    path = write(top + '*Arcs :1 "likes"\n1 2 1 [5-10,12]\n\n2 1 1 [7-*]\n3 1\n*Edges\n', "x.net")
    assert edges_of(path) == {("p", "q"): 5, ("q", "p"): 7, ("r", "p"): None}
    assert births_of(read_network(path, node_times=path)) == {"p": 1, "q": 2, "r": None}
    mixed = write(gzip.compress(b"*Vertices 3\n*Edges\n1 2\n*Arcs\n2 3\n3 2\n"), "x.net.gz")
    assert pairs_of(mixed) == {"1 2", "2 3"}
    assert not read_network(mixed).topology.directed


@pytest.mark.parametrize("features", ["0.5", "0.5,0.1", "0.5,0.1,0.2"])
def test_jodie_numbers_users_and_items_apart(write, features):
    header = "user_id,item_id,timestamp,state_label,comma_separated_list_of_features"
    path = write(f"{header}\n0,0,0.0,0,{features}\n1,0,9.0,0,{features}\n")
    assert edges_of(path) == {("left:0", "right:0"): 0, ("left:1", "right:0"): 9}


def test_mitab_and_neuprint(write):
    rows = "db:P1\tdb:P2\tpubmed:7\ndb:P2\t-\tpubmed:8\n"
    header = "#ID(s) interactor A\tID(s) interactor B\tPublication Identifier(s)\n"
    assert pairs_of(write(header + rows)) == {"db:P1 db:P2"}
    assert pairs_of(write(rows), source=1, target=2, header=False) == {"db:P1 db:P2"}
    assert pairs_of(write("bodyId_pre,bodyId_post,roi\n11,12,EB\n")) == {"11 12"}


def test_strings_two_scales(write, caplog):
    header = "#node1\tnode2\tcombined_score\n"
    with pytest.raises(InputError, match=r"from 0 to 1; give --min-weight 0\.4"):
        read_network(write(header + "p\tq\t0.8\n"), min_weight=400)
    read_network(write(header + "p\tq\t800\n"), min_weight=0.4)
    assert "try --min-weight 400" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("x.gml", "graph [ node [ id 1 ]", "cannot be read .*line 1"),
        ("x.gml", "graph [ ]", "no edges"),
        ("x.net", "*Vertices 2\n\n*Edges\n1 x y z\n", "cannot be read .*line [45]"),
        ("x.csv", ",p,q,r\np,0,1,0\nq,1,0,0\nTotal,1,1,0\n", "remove the matrix's totals"),
        ("x.csv", ",p,q,r\np,0,1,0\nq,1,0,0\nR,1,1,0\n", "'R' names a row or a column"),
        ("x.sif", "p pp q\nq r\n", "line 2: 2 fields"),
        ("x.txt", "p q {'time': 1}\nNew York q {}\n", "line 2: not two nodes"),
        ("x.txt", "p q {'time': <Thing>}\n", "line 1: cannot read"),
        ("x.txt", '<?xml version="1.0"?>\n<gexf/>', "this is XML"),
    ],
)
def test_bad_files_name_the_cause(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read_network(write(content, name))
