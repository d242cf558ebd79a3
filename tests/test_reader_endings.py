"""When edges ended: by a column, a later snapshot, a removal or an interval."""

import logging
from dataclasses import replace

import pandas as pd
import pytest
from test_reader_times import known_of

from netchron import InputError, read_network


def endings_of(network):
    """The earliest and the latest end of each edge that ended, as text."""
    rows = zip(*network.ends(), *network.endings, network.endings.ended, strict=True)
    return {
        "".join(sorted(map(str, network.names[[source, target]]))): f"{low} {high}"
        for source, target, low, high, ended in rows
        if ended
    }


def test_an_edge_ends_with_its_last_row(write, caplog):
    caplog.set_level(logging.INFO, "netchron")
    rows = "a,b,2001,2003\nb,a,2005,2006\nb,c,2002,2004\nb,c,2007,\nc,d,,1990s\nd,e,2002,>2009\n"
    network = read_network(write("source,target,time,until\n" + rows), end="until")
    assert endings_of(network) == {"ab": "2006 2006", "cd": "1990 1999", "de": "2009 None"}
    assert "ended edges: 3" in caplog.text
    # What a ranker sees is as it would be with no ends.
    assert known_of(network) == {"ab": "2001", "bc": "2002", "cd": "", "de": "2002"}
    assert network.dates.times.to_pylist() == [2001, 2002]


def test_starts_and_ends_settle_each_others_spelling(write):
    path = write("a,b,01/02/2020,2021\nb,c,03/02/2020,25/12/2020\n")
    network = read_network(path, time=3, end=4)
    assert known_of(network) == {"ab": "2020-02-01", "bc": "2020-02-03"}
    assert endings_of(network) == {"ab": "2021-01-01 2021-12-31", "bc": "2020-12-25 2020-12-25"}


def test_ends_in_a_frame():
    edges = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"]})
    days = pd.to_datetime(["2020-01-01", "2020-02-01", "2020-03-01", None])
    stages = pd.Categorical(["L1", "L2", "L2", None], ["L1", "L2"], ordered=True)
    for times, end in ((days, "2020-03-01"), (stages, "L2")):
        for frame in (edges.assign(time=times[:2]), edges):
            network = read_network(frame.assign(gone=times[2:]), end="gone")
            assert endings_of(network) == {"ab": f"{end} {end}"}
    assert read_network(edges.assign(time=[1, 2], gone=None), end="gone").endings is None


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b,c,2005,2003", "line 3: the edge ends at 2003, before it formed at 2005"),
        ("b,c,2005,soon", "line 3: cannot read the time 'soon'"),
        ("b,c,2005,1300000000", "line 3: 1300000000 seems to be a Unix time"),
    ],
)
def test_bad_ends_name_the_cause(write, row, message):
    with pytest.raises(InputError, match=message):
        read_network(write(f"source,target,time,end\na,b,2001,2002\n{row}\n"), end="end")


def test_a_pair_in_a_group_ends_when_the_first_leaves(write):
    rows = "board,who,time,left\nx,a,2000,2004\nx,b,2002,\nx,c,2006,\n"
    network = read_network(write(rows), group="board", member="who", end="left")
    assert known_of(network) == {"ab": "2002", "bc": "2006"}
    assert endings_of(network) == {"ab": "2004 2004"}
    assert "never together: 1" in network.account


def test_snapshots_bound_when_edges_formed_and_ended(write, tmp_path):
    years = {2004: "a b\nb c\nc d\n", 2009: "a b\nc d\n", 2014: "b c\na b\nd e\n", 2019: "b c\n"}
    for year, rows in years.items():
        write("source target\n" + rows, f"routes/{year}.txt")
    network = read_network(tmp_path / "routes")
    assert endings_of(network) == {"ab": "2014 2019", "cd": "2009 2014", "de": "2014 2019"}
    assert known_of(network) == {"ab": "2004", "bc": "2004", "cd": "2004", "de": "2014"}
    bounded = known_of(replace(network, dates=network.given))
    assert bounded == {"ab": "<=2004", "bc": "<=2004", "cd": "<=2004", "de": ">2009 <=2014"}


@pytest.mark.parametrize(("kind", "more"), [("sym", {"34": "40 40"}), ("asym", {})])
def test_konect_removes_an_edge_until_it_is_added_again(write, kind, more):
    rows = "1 2 -1 30\n1 2 +1 10\n2 3 +1 10\n2 3 -1 20\n2 3 +1 25\n3 4 +1 15\n4 3 -1 40\n"
    network = read_network(write(f"% {kind} dynamic\n{rows}", "out.x"))
    assert endings_of(network) == {"12": "30 30"} | more


def test_konects_zero_is_before_all_other_times(write):
    rows = "% sym positive\n1 2 1 0\n2 3 1 1200000000\n1 2 1 1240000000\n"
    assert known_of(read_network(write(rows, "out.x"))) == {"12": "<1200000000", "23": "1200000000"}


def gephi_table(*cells):
    rows = (f'{a},{b},"{cell}"\n' for a, b, cell in zip("abcd", "bcde", cells, strict=False))
    return "Source,Target,timeset\n" + "".join(rows)


def test_gephis_intervals_and_moments(write):
    cells = "<[2001.0, 2003.0]; [2005.0, 2006.0)>", "<[2004.0, Infinity]>", "<[-Infinity, 2002]>"
    network = read_network(write(gephi_table("<empty>", *cells)))
    assert known_of(network) == {"ab": "", "bc": "2001", "cd": "2004", "de": ""}
    assert endings_of(network) == {"bc": "2006 2006", "de": "2002 2002"}
    days = read_network(write(gephi_table("<[2001-02-03, 2002-03-04]>")))
    assert endings_of(days) == {"ab": "2002-03-04 2002-03-04"}
    moments = read_network(write(gephi_table("<[1.0, 2.0]>", "<[3.0, 4.0, 5.0]>", "<[6.0]>")))
    assert known_of(moments) == {"ab": "1", "bc": "3", "cd": "6"} and moments.endings is None


def test_a_gexf_edge_ends_with_its_last_spell(write):
    edges = """<edge source="a" target="b" start="1" end="5"/>
    <edge source="b" target="c"><spells><spell start="9" end="10"/><spell start="2" end="3"/>
    </spells></edge>
    <edge source="c" target="d"><spells><spell start="2" end="3"/><spell start="4"/></spells></edge>
    <edge source="d" target="e" intervals="&lt;[1.0, 2.0]; [4.0, 7.0]&gt;"/>
    <edge source="e" target="f" intervals="&lt;[1.0, Infinity]&gt;"/>
    <edge source="f" target="g" timestamps="&lt;[1.0, 2.0]&gt;"/>"""
    network = read_network(write(f"<gexf><graph><edges>{edges}</edges></graph></gexf>", "a.gexf"))
    assert endings_of(network) == {"ab": "5 5", "bc": "10 10", "de": "7 7"}
