"""What other tools read from our GEXF and GraphML, and the times set on a caller's graph."""

from xml.etree import ElementTree

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import netchron
from netchron.output import graphs as graph_output

NAMES = ["</script><b>", "NA", "007", "7", "São Paulo", "720575940621039145", "a\tb\r\nc"]
NAMES += ['"x" & {y}', "=1+1", "back\\slash", "🙂"]
READERS = {"gexf": nx.read_gexf, "graphml": nx.read_graphml}


def restore(edges, *output, **options):
    return netchron.restore(edges, *output, model="degree_product", **options)


def chain(names, times=None):
    return pd.DataFrame({"source": names[:-1], "target": names[1:], "time": times})


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize("directed", [False, True])
def test_networkx_reads_the_table_back(tmp_path, partly_dated, suffix, directed, monkeypatch):
    monkeypatch.setattr(graph_output, "ROWS_PER_BLOCK", 100)
    names = np.array(NAMES + [f"n{node}" for node in range(150)])
    given = partly_dated.assign(**{end: names[partly_dated[end]] for end in ("source", "target")})
    path = tmp_path / f"out.{suffix}"
    edges, nodes = restore(given, path, directed=directed, with_nodes=True)

    graph = READERS[suffix](path)
    assert (graph.is_directed(), graph.size(), len(graph)) == (directed, len(edges), 150)
    for row in edges.dropna(axis=1, how="all").to_dict("records"):  # a baseline has no doubts
        ends = row.pop("source"), row.pop("target")
        assert graph.edges[ends].items() >= row.items()
    for row in nodes.to_dict("records"):
        assert graph.nodes[row.pop("node")].items() >= row.items()


def test_igraph_reads_every_name_whole(tmp_path):
    edges = restore(chain(NAMES, range(10)), tmp_path / "out.graphml")
    graph = igraph.Graph.Read_GraphML(str(tmp_path / "out.graphml"))
    ends = [{graph.vs[end]["name"] for end in edge.tuple} for edge in graph.es]
    assert ends == [set(pair) for pair in edges[["source", "target"]].to_numpy()]
    assert graph.es["time"] == list(range(10))
    assert all(graph.es["dated"])


@pytest.mark.parametrize("suffix", READERS)
def test_characters_that_xml_lacks_are_spelled_out(tmp_path, suffix, caplog):
    names = ["a\x01", "a\x02", "a\\u0001", "a\x00b", "a\uffff", "a"]
    restore(chain(names), tmp_path / f"out.{suffix}")
    graph = READERS[suffix](tmp_path / f"out.{suffix}")
    assert {name.encode().decode("unicode_escape") for name in graph} == set(names)
    assert "control characters" in caplog.text


@pytest.mark.parametrize(
    ("times", "time_format", "starts"),
    [
        (["2001", "2003", "2002"], "double", [2001, 2002, 2003]),
        (["2020-01-01", "2020-01-03", "2020-01-03"], "date", ["2020-01-01", *["2020-01-03"] * 2]),
        ([f"202{n}-01-01 23:30" for n in range(3)], "date", [f"202{n}-01-01" for n in range(3)]),
        ([f"1970-01-01 00:0{n}:01" for n in range(3)], "double", [1, 61, 121]),
        ([f"1970-01-01T01:00:0{n}.5+01:00" for n in range(3)], "double", [0.5, 1.5, 2.5]),
        (["<2015", "2015", "2016"], "double", [1 / 6, 3 / 6, 5 / 6]),
        (pd.Categorical(["<a", "&", "c"], ["c", "<a", "&"], True), "double", [1 / 6, 0.5, 5 / 6]),
        ([None] * 3, "double", [1 / 6, 2 / 3, 2 / 3]),
    ],
)
def test_gexf_has_a_timeline(tmp_path, times, time_format, starts):
    restore(chain(list("abcd"), times), path := tmp_path / "out.gexf")
    element = ElementTree.parse(path).find("{*}graph")
    assert (element.get("mode"), element.get("timeformat")) == ("dynamic", time_format)
    graph = nx.read_gexf(path)
    assert sorted(start for *_, start in graph.edges(data="start")) == pytest.approx(starts)
    for node, start in graph.nodes(data="start"):
        assert start == min(first for *_, first in graph.edges(node, data="start"))


def test_times_are_set_on_a_networkx_graph_and_none_is_overwritten():
    graph = nx.MultiGraph()
    for *ends, time in [(1, 2, 5), (2, 1, 9), (2, (3, 4), 7), ((3, 4), "x", None), (1, 1, 3)]:
        graph.add_edge(*ends, time=time)
    edges = restore(graph, annotate=True)
    assert [time for *_, time in graph.edges(data="time")] == [5, 9, 3, 7, None]
    assert [data["restored_time"] for data in graph[1][2].values()] == [5, 5]
    assert graph[1][1][0] == {"time": 3}
    assert graph["x"][3, 4][0]["restored_dated"] is False
    assert graph.nodes[1]["restored_time"] == 5
    pd.testing.assert_frame_equal(restore(graph), edges)


@pytest.mark.parametrize("named", [False, True])
def test_times_are_set_on_an_igraph_graph(named):
    graph = igraph.Graph([(2, 1), (1, 2), (0, 1), (3, 3)], directed=True)
    graph.es["time"] = [30, 10, 20, 40]
    if named:
        graph.vs["name"] = NAMES[:4]
    restore(graph, annotate=True)
    assert graph.es["restored_rank"] == [3, 1, 2, None]
    assert graph.vs["restored_time"] == [20, 10, 10, None]


def test_a_graph_is_left_alone_unless_asked_and_only_a_graph_can_be_annotated(grown):
    restore(graph := nx.path_graph(4))
    assert nx.utils.graphs_equal(graph, nx.path_graph(4))
    with pytest.raises(netchron.InputError, match="needs a networkx or igraph graph"):
        restore(grown, annotate=True)
