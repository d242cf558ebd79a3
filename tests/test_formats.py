"""Files as their publishers and other libraries write them."""

import bz2
import datetime
import gzip
import lzma

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from test_reader import CLEAN, EXPECTED, edges_of

from netchron import InputError, read_network

PATH = {("1", "2"): None, ("2", "3"): None}


def weights_of(edges, **reading):
    network = read_network(edges, **reading)
    ends = zip(*(network.names[end] for end in network.ends()), strict=True)
    return {
        " ".join(sorted(pair)): w for pair, w in zip(ends, network.topology.weights, strict=True)
    }


@pytest.mark.parametrize(("suffix", "packing"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_packed_text(write, suffix, packing):
    packed = packing.compress(CLEAN.encode())
    assert edges_of(write(packed, f"edges.csv.{suffix}")) == EXPECTED
    with pytest.raises(InputError, match="whole"):
        read_network(write(packed[:-9], f"edges.csv.{suffix}"))


@pytest.mark.parametrize(
    "names",
    [
        "# FromNodeId\tToNodeId\ttime",
        "# FromNodeId  ToNodeId  time\n#",
        "#SrcNId\tDstNId\tUNIXTS",
        "# SRC DST UNIXTS\n",
        "% u, v, year",
    ],
)
def test_snap_names_its_columns_in_a_comment(write, names):
    text = f"# Directed graph: x.txt\n# Nodes: 3 Edges: 2\n{names}\n1\t2\t7\n2\t3\t5\n"
    assert edges_of(write(text, "x.txt")) == {("1", "2"): 7, ("2", "3"): 5}


@pytest.mark.parametrize("marks", ["   ", "\t\t\t", " \t\t", "\t  ", ",,,"])
def test_konect_has_the_weight_and_then_the_time(write, marks):
    rows = [(1, 2, 5, 30), (2, 1, 1, 10), (2, 3, 2, 20)]
    text = "".join("{}%s{}%s{}%s{}\n".format(*row) % tuple(marks) for row in rows)
    path = write("% asym posweighted\n% 3 3 3\n" + text, "out.x")
    assert edges_of(path) == {("2", "1"): 10, ("2", "3"): 20}
    assert weights_of(path) == {"1 2": 6, "2 3": 2}
    assert len(edges_of(path, directed=True)) == 3


def test_konect_keeps_its_two_modes_apart(write):
    path = write("% bip unweighted\n% 3 2 2\n1 1 \n1 2 \n2 1 \n", "out.x")
    pairs = {("left:1", "right:1"), ("left:1", "right:2"), ("left:2", "right:1")}
    assert set(edges_of(path)) == pairs


def test_konect_removals_and_unknown_times(write):
    text = (
        "% sym dynamic\n1 2 +1 1100000000\n1 2 -1 1200000000\n2 3 +1 0\n3 4 +1\n4 5 -1 1000000000\n"
    )
    path = write(text, "out.x")
    assert edges_of(path) == {("1", "2"): 1_100_000_000, ("2", "3"): None, ("3", "4"): None}
    assert "removal: 2" in read_network(path).account


def test_network_repository_edges(write):
    path = write("1,2,5,2001\n2,3,2,2002\n", "x.edges")
    assert edges_of(path) == {("1", "2"): 2001, ("2", "3"): 2002}
    assert weights_of(path) == {"1 2": 5, "2 3": 2}
    with pytest.raises(InputError, match="--time 3 or --weight 3"):
        read_network(write("1,2,5\n2,3,2\n", "x.edges"))


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
def test_matrix_market_as_scipy_writes_it(tmp_path, dense, symmetry):
    matrix = np.array([[0, 3, 0], [3, 0, 5], [0, 5, 0]])
    path = tmp_path / "x.mtx"
    scipy.io.mmwrite(path, matrix if dense else scipy.sparse.coo_array(matrix), symmetry=symmetry)
    assert weights_of(path) == {"1 2": 3, "2 3": 5}
    assert len(edges_of(path, directed=True)) == 4
    if not dense:
        assert (
            edges_of(path, time=3) == edges_of(path, time="value") == {("1", "2"): 3, ("2", "3"): 5}
        )


@pytest.mark.parametrize(
    "top",
    [
        "%%MatrixMarket matrix coordinate pattern symmetric\n% a note\n3 3 2\n",
        "%MatrixMarket matrix coordinate pattern symmetric \r\n3 3 2\r\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n% 3 3 2\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n9000000000 9000000000 2\n",
    ],
)
def test_the_sizes_of_a_matrix_are_no_edge(write, top):
    assert edges_of(write(top + "2 1\n3 2", "x.mtx")) == PATH
    assert edges_of(write(gzip.compress((top + "2 1\n3 2\n").encode()), "x.txt.gz")) == PATH
    with pytest.raises(InputError, match="not a whole Matrix Market"):
        read_network(write(top + "2 1\n", "x.mtx"))


def test_a_matrix_that_is_not_square_has_two_modes(write):
    path = write("%%MatrixMarket matrix coordinate pattern general\n1 2 2\n1 1\n1 2\n", "x.mtx")
    assert set(edges_of(path)) == {("left:1", "right:1"), ("left:1", "right:2")}


@pytest.mark.parametrize(
    "header", ["protein1 protein2 textmining combined_score", "#node1\tnode2\tx\tcombined_score"]
)
def test_string_lists_each_score_twice(write, header):
    rows = ["9606.A 9606.B 0 400", "9606.B 9606.A 0 400", "9606.C 9606.B 9 900"]
    text = "\n".join(rows).replace(" ", "\t" if "\t" in header else " ")
    path = write(f"{header}\n{text}\n", "9606.protein.links.txt")
    assert weights_of(path) == {"9606.A 9606.B": 400, "9606.B 9606.C": 900}
    assert set(edges_of(path, min_weight=700)) == {("9606.C", "9606.B")}


def test_biogrid(write):
    kinds = ("Entrez Gene", "BioGRID ID", "Official Symbol")
    header = ["#BioGRID Interaction ID", *(f"{k} Interactor {end}" for k in kinds for end in "AB")]
    rows = [
        [*header, "Author", "Qualifications"],
        ["103", "64", "23", "1", "2", "MAP2K4", "CDC42", "Marti A (1997)", '"weak" binding'],
        ["117", "84", "-", "3", "4", "CDC42", "STE20", "Bang ML (2001)", '"5 end'],
        ["183", "90", "23", "5", "2", "-", "CDC42", "Wang T (1996)", 'at 3"'],
    ]
    path = write("".join("\t".join(row) + "\n" for row in rows), "BIOGRID.tab3.txt")
    assert edges_of(path) == {("MAP2K4", "CDC42 (2)"): None, ("CDC42 (3)", "STE20"): None}
    assert set(edges_of(path, source=header[1], target=header[2])) == {("64", "23"), ("90", "23")}


@pytest.mark.parametrize(
    "content",
    [
        '"source" "target" "time"\n"1" "a" "b" 1\n"7" "b" "c" 2.5\n'
        '"3" "c" "d" NA\n"4" "d" "a" 10\n',
        "from\tto\tyear\n1\ta\tb\t1\n2\tb\tc\t2.5\n3\tc\td\t\n4\td\ta\t10\n",
        '"";"source";"target";"time"\n"1";"a";"b";1\n"2";"b";"c";2,5\n'
        '"3";"c";"d";NA\n"4";"d";"a";10\n',
    ],
)
def test_the_row_names_of_r(write, content):
    assert edges_of(write(content)) == EXPECTED


def test_an_unnamed_last_column_is_not_taken_for_row_names(write):
    with pytest.raises(InputError, match="line 2: 3 field"):
        read_network(write("source,target\n1,2,2001\n2,3,2002\n"))


@pytest.mark.parametrize("header", [",0,1", ",gene_a,gene_b", '"","V1","V2"', "Unnamed: 0,a,b"])
def test_an_index_beside_two_columns(write, header):
    assert edges_of(write(f"{header}\n0,1,2\n1,2,3\n")) == PATH


def test_an_unnamed_column_is_the_time_only_if_its_values_show_it(write):
    path = write("1,2,10,1407470400\n2,3,-1,999999999\n")
    assert edges_of(path) == {("1", "2"): 1407470400, ("2", "3"): 999999999}
    assert edges_of(write("a b 2020-01-31\n")) == {("a", "b"): datetime.date(2020, 1, 31)}
    with pytest.raises(InputError, match="columns 3, 4 have no names"):
        read_network(write("1,2,10,2001\n2,3,-1,2002\n"))
    with pytest.raises(InputError, match="--time 1 --source 2 --target 3"):
        read_network(write("1353303380 1170 1644\n"))


@pytest.mark.parametrize("time", ["1,200,000", "1.200.000", "1 200 000"])
def test_marks_between_the_thousands_of_a_time(write, time):
    path = write(f"source;target;time\na;b;{time}\nb;c;999\n")
    assert edges_of(path) == {("a", "b"): 1_200_000, ("b", "c"): 999}


@pytest.mark.parametrize(("weight", "time"), [("2,5", 1200), ("2.5", 1.2)])
def test_another_column_shows_what_a_point_means(write, weight, time):
    path = write(f"source;target;time;weight\na;b;1.200;{weight}\n")
    assert edges_of(path) == {("a", "b"): time}


def test_ids_that_a_spreadsheet_has_rounded_are_refused(write):
    with pytest.raises(InputError, match=r"line 3: the id '7.20576E\+17' .* lost digits"):
        read_network(write("source,target\na,b\n7.20576E+17,b\n"))


@pytest.mark.parametrize("empty", ["", "\n", "source,target\n", "# Nodes: 0\n"])
def test_a_snapshot_may_be_empty(write, tmp_path, empty):
    for stage, content in enumerate([empty, "1 2\n", empty, "1 2\n2 3\n"]):
        write(content, f"stages/t{stage}.txt")
    assert edges_of(tmp_path / "stages") == {("1", "2"): 1, ("2", "3"): 3}


@pytest.mark.parametrize("suffix", ["parquet", "feather"])
def test_flywire_adds_up_the_synapses_over_neuropils(tmp_path, suffix):
    one, other = 720575940596125868, 720575940596125869
    ends = {"pre_pt_root_id": [one, one, other], "post_pt_root_id": [other, other, one]}
    frame = pd.DataFrame(ends).assign(neuropil="AL_L", ach=[7, 8, 9], syn_count=[2, 3, 4], da=0.5)
    getattr(frame, f"to_{suffix}")(path := tmp_path / f"connections.{suffix}")
    assert set(edges_of(path, directed=True, min_weight=5)) == {(str(one), str(other))}
    assert list(edges_of(path, time="ACH").values()) == list(edges_of(path, time=4).values()) == [7]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
@pytest.mark.parametrize("name", ["x.graphml", "x.gexf", "x.graphml.gz"])
def test_a_graph_file_is_read_like_its_graph(tmp_path, kind, name):
    graph = kind()
    graph.add_edge("São Paulo", "007", time=2, weight=1.5)
    graph.add_edge("007", "São Paulo", time=1, weight=2.0)
    graph.add_edge("007", "<7>", weight=4.0)
    graph.add_node("alone", label="x", time=0)
    (nx.write_gexf if "gexf" in name else nx.write_graphml)(graph, tmp_path / name)
    assert edges_of(tmp_path / name) == edges_of(graph)
    assert weights_of(tmp_path / name) == weights_of(graph)


def test_igraph_keeps_names_in_an_attribute(tmp_path):
    graph = igraph.Graph.TupleList([("a", "b", 2), ("b", "c", None)], edge_attrs=["year"])
    graph.vs["time"] = [1, 2, 3]
    graph.write_graphml(str(path := tmp_path / "x.graphml"))
    assert edges_of(path) == {("a", "b"): 2, ("b", "c"): None}
    network = read_network(path, node_times=path)
    assert dict(zip(network.names, network.dates.births, strict=True)) == {"a": 0, "b": 1, "c": 2}


def test_graphml_from_yed_with_a_default_and_a_group(write):
    node = '<node id="n{}"><data key="g"><y:Shape><y:NodeLabel>{}</y:NodeLabel></y:Shape></data>'
    text = f"""<graphml xmlns:y="y"><key id="g" for="node" yfiles.type="nodegraphics"/>
        <key id="t" for="edge" attr.name="year"><default>1990</default></key>
        <graph edgedefault="undirected">{node.format(0, "a")}</node>
        {node.format(1, "b")}<graph>{node.format(2, "c")}</node></graph></node>
        <edge source="n0" target="n1"><data key="t"> 2001 </data></edge>
        <edge source="n1" target="n2"/></graph></graphml>"""
    assert edges_of(write(text, "x.graphml")) == {("a", "b"): 2001, ("b", "c"): 1990}


@pytest.mark.parametrize(
    "when",
    [
        'start="9" end="20">',
        'timestamp="9">',
        'timestamps="&lt;[9.0, 10.0]&gt;">',
        'intervals="&lt;[9.0, 9.5]; [10.0, 11.0]&gt;">',
        '><spells><spell start="10"/><spell start="9" end="9.5"/></spells>',
        '><timestamps><timestamp value="9"/><timestamp value="10"/></timestamps>',
    ],
)
def test_a_dynamic_gexf_edge_formed_at_its_first_start(write, when):
    text = f"""<gexf><graph mode="dynamic"><nodes><node id="0" label="a"/><node id="1" label="b"/>
        <node id="2" label="c" start="3"/></nodes><edges><edge source="0" target="1" {when}</edge>
        <edge source="1" target="2"/></edges></graph></gexf>"""
    assert edges_of(write(text, "x.gexf")) == {("a", "b"): 9, ("b", "c"): None}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("x.graphml", "<graphml><graph>", "not whole XML"),
        ("x.graphml", "<graphml><graph/></graphml>", "no edges"),
        ("x.graphml", "<graphml><graph/>\n<graph/></graphml>", "line 2: a second graph"),
        ("x.graphml", "<graphml><graph><hyperedge/></graph></graphml>", "hyperedge"),
        ("x.gexf", '<gexf><edge source="a" target="b" start="x"/></gexf>', "edge 1: cannot read"),
        ("x.xml", "<html/>", "neither GraphML nor GEXF"),
        ("x.mtx", "3 3 1\n1 2\n", "not a whole Matrix Market"),
        ("x.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 2,5", "3: a comma"),
        ("x.xlsx", CLEAN, "not a whole xlsx"),
        ("x.feather", CLEAN, "not a whole Feather"),
        ("x.tar.bz2", "", "unpack it"),
        ("x.xls", "", "save it as"),
        ("x.csv", CLEAN.encode("utf-16-le"), "--encoding utf-16-le"),
    ],
)
def test_bad_files_name_the_cause(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read_network(write(content, name))


def test_one_real_network_in_three_spellings(shared):
    names = ("inputs/collegemsg.csv.gz", "inputs/out.collegemsg", "data/dynamic/CollegeMsg.txt")
    clock, konect, snap = (
        pd.Series({frozenset(pair): time for pair, time in edges_of(shared / name).items()})
        for name in names
    )
    assert len(snap) == 13_838
    assert set(clock.index) == set(konect.index) == set(snap.index)
    # The three use different time zones, and one has no seconds.
    in_order = snap.sort_values().index
    assert konect[in_order].is_monotonic_increasing
    assert clock[in_order].is_monotonic_increasing


def test_a_rating_between_target_and_time(shared):
    path = shared / "inputs/soc-sign-bitcoinalpha.csv"
    rows = pd.read_csv(path, names=["a", "b", "rating", "time"], dtype={"a": str, "b": str})
    assert edges_of(path, directed=True) == rows.set_index(["a", "b"])["time"].to_dict()


def test_gexf_as_gephi_leaves_things_out(write):
    edges = """<edge source="a" target="b" weight="3.0" start="2000"/>
    <edge source="b" target="c"><spells><spell start="-Infinity" end="2002"/></spells></edge>
    <edge source="c" target="d"><attvalues><attvalue for="x" value="2" timestamp="2003"/>
    <attvalue for="x" value="1" timestamp="2001"/></attvalues></edge>"""
    network = read_network(write(f"<gexf><graph><edges>{edges}</edges></graph></gexf>", "a.gexf"))
    assert sorted(network.topology.weights) == [1, 1, 3]
    assert network.dates.times.to_pylist() == [2000, 2001]
    assert network.dates.dated.sum() == 2


def test_konects_zero_is_unknown_beside_an_early_unix_time(write):
    rows = "% sym positive\n1 2 1 0\n1 3 1 63072001\n2 3 1 1.0821e+09\n"
    assert read_network(write(rows, "out.x")).dates.times.to_pylist() == [63072001, 1082100000]
