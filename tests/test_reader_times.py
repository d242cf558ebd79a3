"""Bounds on the times of edges, and the times of nodes."""

import datetime
import itertools
import logging
import random

import networkx as nx
import pandas as pd
import pytest

from netchron import InputError, read_network
from netchron.io.catalogue import RESOURCES
from netchron.workflow.config import parse_config
from netchron.workflow.plan import Plan

EDGES = "source,target,time\na,b,2005\nb,c,<2012\nc,d,\n"
NODES = "node,time\na,2000\nb,2005\nc,\nd,2020.5\nstranger,1\n"
BIRTHS = {"a": 2000, "b": 2005, "d": 2020.5}


def known_of(network):
    """What is known of each edge, such as '>2005 <=2012'."""
    dates, known = network.dates, {}
    times = dates.times.to_pylist()
    for source, target, first, last in zip(*network.ends(), *dates.slots, strict=True):
        low = f">{'=' * (first % 2)}{times[(first - 1) // 2]}" if first else ""
        high = f"<{'=' * (last % 2)}{times[last // 2]}" if last < dates.last_slot else ""
        text = str(times[last // 2]) if first == last and last % 2 else f"{low} {high}".strip()
        known["".join(sorted(str(network.names[end]) for end in (source, target)))] = text
    return known


def births_of(network):
    times = network.dates.times.to_pylist()
    births = zip(network.names, network.dates.births, strict=True)
    return {name: times[step] for name, step in births if step >= 0}


def one_edge(*cells):
    return "source,target,time\n" + "".join(f'a,b,"{cell}"\n' for cell in cells)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        *(([cell], "<2015") for cell in ("<2015", "< 2015", "before 2015", "Before\xa02015")),
        *(([cell], "<=2015") for cell in ("<=2015", "≤ 2015", "..2015", "?..2015")),
        *(([cell], ">2015") for cell in (">2015", "AFTER 2015")),
        *(([cell], ">=2015") for cell in (">= 2015", "≥2015", "2015..")),
        *(([cell], ">=2010 <=2015") for cell in ("2010..2015", "2010 ... 2015", "2010…2015")),
        (["-2,5..-0,5"], ">=-2.5 <=-0.5"),
        (["2015..2015"], "2015"),
        (["..", "<NA>"], ""),
        (["<2015-06-30"], "<2015-06-30"),
        (["01.02.2010..25.03.2010"], ">=2010-02-01 <=2010-03-25"),
        (["after March 3, 2010"], ">2010-03-03"),
        (["2010-03-04..2015"], ">=2010-03-04 <2016-01-01"),
        ([">2009-12", "<=2015-03-04"], "<=2015-03-04"),
        ([">2009-12", ">2015-03-04"], ">=2010-01-01"),
        (["2010-03-04 10:00..2010-03-04"], ">=2010-03-04 10:00:00 <2010-03-05 00:00:00"),
        (["2012", "<2010"], "<2010"),
        (["2012", "<2020"], "2012"),
        (["2012", ">2005"], "2012"),
        (["2012", ">=2012", ">2015"], "2012"),
        ([">2005", ""], ">2005"),
    ],
)
def test_bounds(write, cells, expected):
    assert known_of(read_network(write(one_edge(*cells)))) == {"ab": expected}


@pytest.mark.parametrize("seed", range(20))
def test_an_edge_may_lie_wherever_its_earliest_row_may(write, seed):
    # Cells name multiples of 4, so the grid has points inside every gap.
    grid, draw = range(-2, 19), random.Random(seed)

    def allowed(cell):
        return [time for time in grid if all(eval(f"{time}{part}") for part in conditions(cell))]

    def conditions(cell):
        if ".." in cell:
            return [">=" + cell.split("..")[0], "<=" + cell.split("..")[1]]
        return ["==" + cell] if cell.isdigit() else cell.split()

    def any_cell():
        low, high = sorted(draw.choices(range(0, 17, 4), k=2))
        signed = [f"{sign}{low}" for sign in ("<", "<=", ">", ">=", "")]
        return draw.choice([*signed, f"{low}..{high}", ""])

    cells = {pair: [any_cell() for _ in range(3)] for pair in ("ab", "bc", "ac", "cd")}
    rows = [f"{a},{b},{cell}\n" for (a, b), given in cells.items() for cell in given]
    draw.shuffle(rows)
    path = write("source,target,time\n" + "".join(rows))
    # Node times put further times on the axis, which must not move the bounds.
    for node_times in (None, {"a": -8, "b": -4}):
        for pair, known in known_of(read_network(path, node_times=node_times)).items():
            choices = [allowed(cell) for cell in cells[pair] if cell] or [grid]
            possible = set(map(min, itertools.product(*choices)))
            dates = possible.intersection(times[0] for times in choices if len(times) == 1)
            assert set(allowed(known)) == (dates or possible)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("2015..2010", "line 3: the range '2015..2010' runs backwards"),
        ("<soon", "line 3: cannot read the time 'soon'"),
        ("<", "line 3: cannot read the time '<'"),
        ("1..2..3", "line 3: cannot read the time '1..2..3'"),
        (">2010 <2015", "line 3: cannot read the time"),
        ("2010-15", "line 3: cannot read"),
    ],
)
def test_bad_bounds_name_the_cause(write, cell, message):
    with pytest.raises(InputError, match=message):
        read_network(write(one_edge("2000", cell, "2001")))


def test_a_first_row_with_a_bound_is_no_header(write):
    network = read_network(write("x y <2015\na b 2016\n"), time=3)
    assert known_of(network) == {"xy": "<2015", "ab": "2016"}


def test_own_output_gives_only_its_dated_rows(write):
    tail = "rank,position,position_low,position_high,dated,time,time_low,time_high\n"
    rows = "{}1,0,0,0.2,true,5,5,5\n{}2,0.5,0.1,0.9,false,7,6,9\n"
    edges = write("source,target," + tail + rows.format("a,b,", "b,c,"))
    nodes = write("node," + tail + rows.format("a,", "c,"), "nodes.csv")
    network = read_network(edges, node_times=nodes)
    assert known_of(network) == {"ab": "5", "bc": ""}
    assert births_of(network) == {"a": 5}


@pytest.mark.parametrize(
    "content",
    [
        NODES,
        NODES.partition("\n")[2],
        NODES.replace(",", " "),
        NODES.replace(",", "\t").encode("utf-16"),
        NODES.replace(",", ";").replace(".", ","),
        NODES.replace("node,time", "Protein,Birth year"),
        NODES.replace("node,time", "species,origin"),
        NODES.replace("c,\n", "c\nd,\n") + NODES,
        "Births\nExported by,Ann\n\n" + NODES,
        "c,NA\na,2000\nb,2005\nd,2020.5\n",
        "year,species\n2000,a\n2005,b\n2020.5,d\n",
        ",species,origin\n0,a,2000\n1,b,2005\n2,d,2020.5\n",
        "id,node,age,time\n1,a,5,2000\n2,b,4,2005\n3,d,1,2020.5\n",
    ],
)
def test_spellings_of_node_times_agree(write, content):
    network = read_network(write(EDGES), node_times=write(content, "nodes.csv"))
    assert births_of(network) == BIRTHS
    assert known_of(network) == {"ab": "2005.0", "bc": "<2012.0", "cd": ""}


def test_node_times_from_objects(write, caplog):
    caplog.set_level(logging.INFO, "netchron")
    series = pd.Series(BIRTHS | {"c": None, "x": 1})
    frame = series.rename_axis("neuron").to_frame("birth")
    for given in (series.to_dict(), series, frame, frame.reset_index(), frame.assign(side="left")):
        assert births_of(read_network(write(EDGES), node_times=given)) == BIRTHS
    assert "nodes with a time: 3 of 4; names not in the network: 1" in caplog.text


def test_names_match_across_files_and_objects(write):
    graph = nx.Graph([(1, 2), (2, (0, 1))])
    assert births_of(read_network(graph, node_times={(0, 1): 4, 2: 3})) == {(0, 1): 4, 2: 3}
    assert births_of(read_network(graph, node_times=write("1,5\n2,6\n"))) == {1: 5, 2: 6}
    assert births_of(read_network(write("1 2\n2 3\n"), node_times={3: 7})) == {"3": 7}


def test_dates_of_nodes_and_edges_share_an_axis(write):
    edges, nodes = write(one_edge("01/02/2020 10:30")), write("a,2020-01-31\n", "nodes.csv")
    network = read_network(edges, node_times=nodes, date_format="%d/%m/%Y %H:%M")
    assert known_of(network) == {"ab": "2020-02-01 10:30:00"}
    assert births_of(network) == {"a": datetime.datetime(2020, 1, 31)}
    zoned = read_network(write(one_edge("2020-02-01T10:30+01:00")), node_times=nodes)
    assert births_of(zoned) == {"a": datetime.datetime(2020, 1, 31, tzinfo=datetime.UTC)}
    undated = read_network(write("a,b\n"), node_times={"a": "01/02/2020"}, date_format="%d/%m/%Y")
    assert births_of(undated) == {"a": datetime.date(2020, 2, 1)}


def test_nodes_may_be_born_in_a_stage_that_no_edge_has():
    stages = pd.Categorical(["adult", "L1"], ["egg", "L1", "L2", "adult"], ordered=True)
    edges = pd.DataFrame({"source": [1, 2], "target": [2, 3], "time": stages})
    network = read_network(edges, node_times={1: "L2", 3: None})
    assert network.dates.times.to_pylist() == ["L1", "L2", "adult"]
    assert known_of(network) == {"12": "adult", "23": "L1"} and births_of(network) == {1: "L2"}
    undated = read_network(edges.drop(columns="time"), node_times=pd.Series(stages, [1, 2]))
    assert births_of(undated) == {1: "adult", 2: "L1"}
    with pytest.raises(InputError, match="no stage 'pupa'"):
        read_network(edges, node_times={1: "pupa"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no node times"),
        ("node,time\n", "none of its 0 nodes"),
        ("node,time\nA,1\n", "none of its 1 nodes is in"),
        ("node,age\na,1\n", "a larger age may be earlier or later"),
        ("gene,family,Age (Myr)\na,x,1\n", "may be earlier or later"),
        ("a,1,2\nb,1,2\n", "name them node and time"),
        ("id,name,time\n1,a,1\n", "may be column id or name"),
        ("node,time\na,1\nb,2\na,3\n", "line 4: the node 'a' has two different times"),
        ("node,time\na,<1\na,1\n", "line 3: the node 'a' has two different times"),
        ("node,time\na,>2005\n", "'a' appears after 2005.*'a' to 'b' formed at 2005"),
        ("node,time\na,2000-01-31\n", "its times are dates, but those of the edges are numbers"),
        ("node,time\nd,1\na,2006\n", "line 3: 'a' appears at 2006.*'a' to 'b' formed at 2005"),
        ("node,time\nc,2012\n", "'b' to 'c' formed before 2012"),
    ],
)
def test_bad_node_times_name_the_cause(write, content, message):
    with pytest.raises(InputError, match=f"nodes.csv.*{message}"):
        read_network(write(EDGES), node_times=write(content, "nodes.csv"))


def test_node_times_are_an_input_of_the_workflows_jobs(write):
    files = [str(write(EDGES)), str(write(NODES, "nodes.csv"))]
    entry = {"path": files[0], "node_times": files[1]}
    plan = Plan(parse_config({"networks": {"own": entry}}), RESOURCES)
    assert plan.files("own") == files
    assert births_of(read_network(plan.path("own"), **plan.reading("own"))) == BIRTHS


@pytest.mark.parametrize(
    ("scale", "times"), [({"ages": True}, [-7, -5, -3]), ({"stages": [5, 3, 7]}, ["5", "3", "7"])]
)
def test_the_workflow_takes_ages_and_stages(write, scale, times):
    files = write("a,b\nb,c\n"), write("node,age\na,3\nb,5\nc,7\n", "nodes.csv")
    entry = {"path": str(files[0]), "node_times": str(files[1]), **scale}
    plan = Plan(parse_config({"networks": {"own": entry}}), RESOURCES)
    assert read_network(plan.path("own"), **plan.reading("own")).dates.times.to_pylist() == times
