"""Seeded properties: however a table is saved, the same network comes back."""

import csv
import datetime
import io

import networkx as nx
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from test_reader import edges_of

from netchron import InputError, read_network, restore

OUTPUTS = [".csv", ".tsv", ".xlsx", ".parquet", ".graphml", ".gexf"]
NAMES = ["NA", "nan", "007", "7", "C#", "#tag", "São Paulo", "東京", "a,b", "a;b", 'say "hi"', '"']
NAMES += ["720575940596125868", "720575940596125869", "=1+1", "@x", "-5", "<a&b>", "TRUE", "1e5"]
HARD_NAMES = [*NAMES, "# x", "'=1+1", "two\nlines", "tab\tbed", "_x0041_", "<r>&</r>", "7.0"]
TIMES = [
    st.integers(-5, 5),
    st.integers(2**60, 2**60 + 5),
    st.integers(-20, 20).map(lambda quarters: quarters / 4),
    st.dates(datetime.date(1850, 1, 1), datetime.date(2020, 1, 1)),
    st.datetimes(datetime.datetime(1990, 1, 1), datetime.datetime(2020, 1, 1)),
    st.integers(0, 10**9).map(lambda second: pd.Timestamp(second, unit="s", tz="UTC")),
    st.integers(0, 10**9).map(lambda second: pd.Timestamp(second, unit="s")),
]


def seeded(count):
    return settings(
        max_examples=count, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )


def tables(names, times):
    pairs = st.lists(st.sampled_from(names), min_size=2, max_size=2, unique=True)
    rows = st.tuples(pairs, st.none() | times).map(lambda row: (*row[0], row[1]))
    return st.lists(rows, min_size=1, max_size=12, unique_by=lambda row: frozenset(row[:2]))


def frame_of(rows):
    return pd.DataFrame(rows, columns=["source", "target", "time"], dtype=object)


def unordered(edges):
    return {frozenset(pair): time for pair, time in edges.items()}


@pytest.mark.parametrize("suffix", OUTPUTS)
@pytest.mark.parametrize("times", range(len(TIMES)))
@seeded(3)
@given(data=st.data())
def test_every_output_reads_back(tmp_path, suffix, times, data):
    rows = [(name, "hub", None) for name in HARD_NAMES] + data.draw(tables(NAMES, TIMES[times]))
    restore(frame_of(rows), tmp_path / f"out{suffix}", model="random")
    assert edges_of(tmp_path / f"out{suffix}") == edges_of(frame_of(rows))


@pytest.mark.parametrize("suffix", [".csv", ".tsv"])
def test_the_summary_says_when_a_formula_is_escaped(tmp_path, caplog, suffix):
    for name in ("-5", "=1+1"):
        assert "formulas" not in caplog.text
        restore(frame_of([(name, "b", 1)]), tmp_path / f"out{suffix}", model="random")
    assert "formulas" in caplog.text
    assert "\n'=1+1" in (tmp_path / f"out{suffix}").read_text()


@pytest.mark.parametrize("suffix", [".graphml", ".gexf"])
def test_a_graph_output_keeps_its_direction_and_its_node_times(tmp_path, suffix):
    edges, path = (
        frame_of([("a", "b", 3), ("b", "a", 4), ("b", "c", None)]),
        tmp_path / f"o{suffix}",
    )
    restore(edges, path, directed=True, node_times={"a": 1}, model="random")
    assert edges_of(path) == edges_of(edges, directed=True)
    network = read_network(path, node_times=path)
    assert dict(zip(network.names, network.dates.births, strict=True)) == {"a": 0, "b": -1, "c": -1}


@pytest.mark.parametrize("suffix", [".graphml", ".gexf", ".feather", ".xlsx"])
@seeded(10)
@given(rows=tables([name for name in NAMES if name[0] != "="], TIMES[2]))
def test_what_other_libraries_write(tmp_path, suffix, rows):
    graph = nx.Graph([(*pair, {} if time is None else {"time": time}) for *pair, time in rows])
    {
        ".graphml": lambda path: nx.write_graphml(graph, path),
        ".gexf": lambda path: nx.write_gexf(graph, path),
        ".feather": frame_of(rows).to_feather,
        ".xlsx": frame_of(rows).to_excel,
    }[suffix](tmp_path / f"edges{suffix}")
    assert unordered(edges_of(tmp_path / f"edges{suffix}")) == {
        frozenset(r[:2]): r[2] for r in rows
    }


@seeded(60)
@given(
    rows=tables(NAMES, TIMES[2]),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    ending=st.sampled_from(["\n", "\r\n", "\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    order=st.permutations(range(3)),
    title=st.sampled_from(["", "My network\n\n", "Exported on 1 May, 2020\n"]),
    index=st.booleans(),
)
def test_any_mix_of_habits(
    write, rows, separator, quoting, ending, encoding, case, order, title, index
):
    table = [[case(name) for name in ("source", "target", "time")]]
    for *pair, time in rows:
        has_comma = separator == ";" and time is not None
        table.append([*pair, str(time).replace(".", ",") if has_comma else time])
    table = [[row[place] for place in order] for row in table]
    if index:
        table = [[number or "", *row] for number, row in enumerate(table)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(table)
    path = write((title + text.getvalue()).encode(encoding))
    assert edges_of(path) == {row[:2]: row[2] for row in rows}


@seeded(150)
@given(text=st.lists(st.sampled_from([*'ab12,;\t "#%\n\n', "source,target\n", "% bip x\n"])))
def test_any_text_is_read_or_refused_in_one_line(write, text):
    try:
        network = read_network(path := write("".join(text)))
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        assert network.topology.edge_count > 0


@pytest.mark.parametrize("suffix", OUTPUTS)
@pytest.mark.parametrize(
    "cells",
    [
        ["3", "<3", "<=3", ">3", ">=3", "-1.5..4", ">1..<4", ""],
        ["2012-03-04", "<=2015", ">2015-02", "2010..2015", "2012-03-04..2012-03-05"],
        ["2012-03-04 10:30", "<=2015-01-02", ">2013-01-01 00:00"],
        ["<2000", ">2000"],
    ],
)
def test_bounds_come_back_from_an_output(tmp_path, suffix, cells):
    edges = frame_of([("hub", f"n{place}", cell) for place, cell in enumerate(cells)])
    network = read_network(edges)
    restore(edges, tmp_path / f"o{suffix}", model="random")
    again = read_network(tmp_path / f"o{suffix}").dates
    assert again.times.to_pylist() == network.dates.times.to_pylist()
    assert again.slots.tolist() == network.dates.slots.tolist()
