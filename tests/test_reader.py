import csv
import datetime
import gzip
import io
import random

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from netchron import InputError, read_network, restore

CLEAN = "source,target,time\na,b,1\nb,c,2.5\nc,d,\nd,a,10\n"
EXPECTED = {("a", "b"): 1, ("b", "c"): 2.5, ("c", "d"): None, ("d", "a"): 10}


def edges_of(edges, **reading):
    network = read_network(edges, **reading)
    times = [*network.dates.times.to_pylist(), None]
    ends = zip(*(network.names[end] for end in network.ends()), strict=True)
    return {pair: times[step] for pair, step in zip(ends, network.dates.steps, strict=True)}


def path_with_times(*times):
    rows = "".join(f'n{i},n{i + 1},"{time}"\n' for i, time in enumerate(times))
    return "source,target,time\n" + rows


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " ").replace(".", ","),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\n") + ",,,\n",
        CLEAN.replace("\n", "\n\n  \n"),
        CLEAN.replace("d,\n", "d\n"),
        CLEAN.replace("d,\n", "d,NA\n"),
        CLEAN.replace("a", '"a"').replace('t"a"rget', "target"),
        CLEAN.replace("source,target,time", "From ,TO,Year"),
        CLEAN.replace("source,target", "node1,node2"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "My network\n\nExported by,Ann\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        '# a "comment\n' + CLEAN + "# another, with a comma\n",
        "#" + CLEAN,
        "# " + CLEAN.replace(",", " "),
        CLEAN + CLEAN,
        CLEAN + "\ufeff" + CLEAN.replace("source,target", "Source,Target"),
        CLEAN + "e,e,0\nTotal,,13.5\n",
        ",time,note,target,source\n0,1,x,b,a\n1,2.5,,c,b\n2,,y,d,c\n3,1e1,,a,d\n",
    ],
)
def test_spellings_of_one_file_agree(write, content):
    assert edges_of(write(content)) == EXPECTED
    ours, clean = read_network(write(content)), read_network(write(CLEAN))
    assert ours.names.tolist() == clean.names.tolist()


def test_gzip_and_parquet(write, tmp_path):
    assert edges_of(write(gzip.compress(CLEAN.encode()), "edges.CSV.GZ")) == EXPECTED
    pd.read_csv(io.StringIO(CLEAN)).to_parquet(tmp_path / "edges.parquet")
    assert edges_of(tmp_path / "edges.parquet") == EXPECTED


def test_long_ids_in_parquet_stay_whole_beside_a_gap(tmp_path):
    ids = pd.array([720575940596125868, 720575940596125869, None], "Int64")
    pd.DataFrame({"source": ids, "target": [1, 1, 1]}).to_parquet(tmp_path / "e.parquet")
    assert set(edges_of(tmp_path / "e.parquet")) == {(str(ids[0]), "1"), (str(ids[1]), "1")}


def test_names_merge_only_where_no_difference_is_visible(write, caplog):
    path = write("source,target\nSão Paulo,Rio\nSa\u0303o\xa0Paulo,rio\n")
    assert set(edges_of(path)) == {("São Paulo", "Rio"), ("São Paulo", "rio")}
    assert "such as 'Rio' and 'rio'" in caplog.text


def test_other_encodings_need_the_option(write):
    path = write("source,target\nSão Paulo,Köln\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"line 2: not utf-8.*--encoding"):
        read_network(path)
    assert edges_of(path, encoding="windows-1252") == {("São Paulo", "Köln"): None}


def test_third_column_without_a_name_is_not_guessed(write):
    path = write("1 2 7\n2 3 5\n")
    with pytest.raises(InputError, match="add --time 3 or --weight 3"):
        read_network(path)
    assert edges_of(path, time=3) == {("1", "2"): 7, ("2", "3"): 5}
    assert edges_of(path, weight="3", min_weight=6) == {("1", "2"): None}


@pytest.mark.parametrize("content", ["1 2\t7\n2 3\t5\n", "#nodes: 3\n1 2 7\n#2 4 1\n2\t3  5\n"])
def test_mixed_whitespace_and_comments(write, content):
    assert edges_of(write(content), time=3) == {("1", "2"): 7, ("2", "3"): 5}


@pytest.mark.parametrize("separator", [",", " "])
def test_hashtags_are_nodes(write, separator):
    path = write("#a,#b\n#b,#c\n".replace(",", separator))
    assert set(edges_of(path)) == {("#a", "#b"), ("#b", "#c")}


def test_a_first_row_that_may_be_a_header_is_not_guessed(write):
    assert len(edges_of(write("ann,bob\nbob,cy\n"))) == 2
    path = write("prey,predator\nmouse,owl\nvole,owl\n")
    with pytest.raises(InputError, match="may be an edge or a header"):
        read_network(path)
    assert len(edges_of(path, header=False)) == 3
    assert len(edges_of(path, source="prey", target="Predator")) == 2
    assert len(edges_of(path, source=1, target=2, header=True)) == 2


def test_rows_are_merged_and_accounted_for(write):
    path = write("title\nsource,target,time\na,b,5\nb,a,3\na,b,\n\n# no\nc,c,1\nc,,1\nb,c,4\n")
    assert edges_of(path) == {("b", "a"): 3, ("b", "c"): 4}
    assert read_network(path).account == (
        "rows read: 9 = edges: 2 + merged: 2 + dropped: 5 "
        "(comment: 1, empty: 1, title: 1, missing an end: 1, self-loop: 1)"
    )
    assert edges_of(path, directed=True) == {("a", "b"): 5, ("b", "a"): 3, ("b", "c"): 4}


def test_weights_add_up_before_the_cut(write):
    path = write("source,target,weight\na,b,0.1\nb,a,0.7\nb,c,0.5\n")
    assert [set(pair) for pair in edges_of(path, min_weight=0.8)] == [{"a", "b"}]
    assert "below --min-weight: 1" in read_network(path, min_weight=0.8).account


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"),
        *("%d-%b-%y", "%Y-%m-%dT%H:%M:%S", "%m/%d/%Y %I:%M %p"),
    ],
)
def test_date_spellings(write, spelling):
    days = [datetime.date(2019, 12, 25), datetime.date(2020, 2, 3), datetime.date(1999, 3, 2)]
    path = write(path_with_times(*(day.strftime(spelling) for day in days)))
    assert [time for _, time in sorted(edges_of(path).items())] == days


def test_ambiguous_dates_need_the_format(write):
    path = write(path_with_times("01/02/2020", "02/01/2020"))
    with pytest.raises(InputError, match=r"line 2: .* two ways; add --date-format '%m/%d/%Y'"):
        read_network(path)
    assert edges_of(path, date_format="%d/%m/%Y")["n0", "n1"] == datetime.date(2020, 2, 1)


def test_time_zones_are_compared_as_instants(write):
    times = edges_of(write(path_with_times("2020-01-01T10:00+09:00", "2020-01-01T05:00Z")))
    assert times["n1", "n2"] - times["n0", "n1"] == datetime.timedelta(hours=4)


def test_nanosecond_counts_stay_exact(write):
    path = write(path_with_times(1700000000000000001, 1700000000000000002))
    assert sorted(edges_of(path).values()) == [1700000000000000001, 1700000000000000002]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no edges"),
        ("source,target\n", "no edges"),
        ("source,target\na,a\n", "no edges"),
        ("source,year\na,1\n", "no column 'target'"),
        ("source,target,date,time\na,b,1,2\n", "choose one with --time"),
        ("source,target\na,b\na,b,c\n", "line 3: 3 field"),
        ("source,target\na,b\nb;c\n", "line 3: 1 field"),
        ('source,target\na,b\n"b,c\nc,d\n', "line 3: a stray quote"),
        ("source,target,time\na,b,1\nb,c;2\n", "line 3: 2 field"),
        ("source\ttarget\ttime\na\tb\t1\nb  c\t2\n", "line 3: 2 field"),
        ("source target weight time\na b 1 2001\nb c  2002\n", "line 3: 3 field"),
        ("node1,node2,from,to\na,b,1990,1995\n", "choose with --source and --target"),
        ("plant,bee\nrose,apis\nplant,bee\nlily,apis\n", "an edge or a header"),
        ("go to\nfrom to\nto be\n", "line 2: 'from to' may be an edge"),
        ("TP53|7157 MDM2\nTP53|7157 ATM\n", "add --separator"),
        (path_with_times("19/12/24", "20/01/15"), "two ways"),
        (path_with_times(20190505, 2021), "seem to be dates"),
        (path_with_times("31012020", "01022020"), "seem to be dates"),
        (path_with_times("12.2019", "1.2020"), "seem to be dates"),
        (path_with_times("2020.2", "2020.10"), "seem to be dates"),
        (path_with_times(1, 2, "soon"), "line 4: cannot read the time 'soon'"),
        (path_with_times(1, "inf"), "line 3: cannot read the time 'inf'"),
        (path_with_times("2020-01-01", "2020-02-30"), "line 3: cannot read the date '2020-02-30'"),
        (path_with_times("2020-01-01", "now"), "line 3: cannot read the date 'now'"),
        (path_with_times("25/01/2020", "01/25/2020"), "cannot read the date"),
        (path_with_times("25/01/99", "25/01/65"), "line 3: the century"),
        (path_with_times("1,234", "999"), "thousands or decimals"),
    ],
)
def test_bad_files_name_the_cause(write, content, message):
    with pytest.raises(InputError, match=message):
        read_network(write(content))


def test_cut_off_files_are_refused(write):
    for name in ("edges.csv.gz", "edges.parquet"):
        with pytest.raises(InputError, match="whole"):
            read_network(write(gzip.compress(CLEAN.encode())[:-9], name))


@pytest.mark.parametrize(
    ("names", "times"),
    [
        (["t2.txt", "T10.TXT"], [2, 10]),
        (["v1_1999.csv", "v1_2004.csv"], [1999, 2004]),
        (["2019-12-31.csv", "2020-01-02.csv"], ["2019-12-31", "2020-01-02"]),
        (["x_2019_12_31.csv", "x_2020_01_02.csv"], ["2019-12-31", "2020-01-02"]),
    ],
)
def test_folder_of_snapshots(write, tmp_path, names, times):
    write("1 2\n2 3\n", f"stages/{names[0]}")
    write("source,target\n3,2\n3,4\n", f"stages/{names[1]}")
    write("About these files", "stages/README.md")
    write(b"\0", "stages/.DS_Store")
    early, late = map(str, times)
    found = {pair: str(time) for pair, time in edges_of(tmp_path / "stages").items()}
    assert found == {("1", "2"): early, ("2", "3"): early, ("3", "4"): late}


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["larva", "adult"], "must differ in one number or date"),
        (["v0.9", "v0.10"], "decimals or versions"),
        (["net_1", "net_01"], "no time of its own"),
        (["part-0", "part-1"], "not a snapshot"),
    ],
)
def test_snapshots_must_have_one_clear_order(write, tmp_path, names, message):
    for name in names:
        write("1 2\n", f"stages/{name}.csv")
    with pytest.raises(InputError, match=message):
        read_network(tmp_path / "stages")


@pytest.mark.parametrize(
    ("content", "reading"),
    [
        ("0,1\na,b\nb,c\n", {}),
        ("#exported by Ann, 2020\na,b\nb,c\n", {}),
        ("a b {}\nb c {}\n", {}),
        ("a pp b\nb pp c\n", {"source": 1, "target": 3}),
        ("a b 1,5\nb c 2,5\n", {"time": 3}),
        ("a,b,NA\nb,c,2002\n", {"weight": 3}),
        ("gene_a,gene_b\na,b\nb,c\n", {"header": True}),
        ("a b x|y\nb c y|z\n", {"separator": "space", "source": 1, "target": 2}),
    ],
)
def test_files_without_the_usual_header(write, content, reading):
    assert set(edges_of(write(content), **reading)) == {("a", "b"), ("b", "c")}


def test_ids_that_pandas_turned_into_floats_stay_one_node(tmp_path):
    frame = pd.DataFrame({"source": [1, 2, 3, None], "target": [2, 3, 1, 1]})
    frame.to_csv(tmp_path / "edges.csv")
    for edges in (frame, tmp_path / "edges.csv"):
        assert sorted(map(str, read_network(edges).names)) == ["1", "2", "3"]
    with pytest.raises(InputError, match="one type"):
        read_network(pd.DataFrame({"source": [1, 2], "target": ["2", "3"]}))


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_restored_times_do_not_come_back_as_known_ones(write, tmp_path, name):
    restored = restore(write(CLEAN), tmp_path / name, model="random")
    assert edges_of(tmp_path / name) == edges_of(restored) == EXPECTED


def test_ordered_stages_and_an_index_are_times():
    stages = pd.Categorical(["adult", "L1", None], ["L1", "L2", "adult"], ordered=True)
    frame = pd.DataFrame({"source": [1, 2, 3], "target": [2, 3, 4], "time": stages})
    assert read_network(frame).dates.times.to_pylist() == ["L1", "adult"]
    indexed = frame.assign(time=[5, 6, 7]).set_index("time")
    assert edges_of(indexed) == {(1, 2): 5, (2, 3): 6, (3, 4): 7}


def test_python_objects_keep_their_own_names():
    graph = nx.Graph([((0, 1), 7, {"time": 2}), (7, "7", {"time": 1}), ("7", 2.5, {})])
    result = restore(graph, model="degree_product")
    pairs = {frozenset(pair) for pair in zip(result["source"], result["target"], strict=True)}
    assert pairs == set(map(frozenset, graph.edges))
    assert result["dated"].sum() == 2

    named = igraph.Graph.TupleList([("a", "b", 2), ("b", "c", None)], edge_attrs=["time"])
    assert edges_of(named) == {("a", "b"): 2, ("b", "c"): None}
    assert len(edges_of(nx.DiGraph([(1, 2), (2, 1)]))) == 2

    matrix = scipy.sparse.csr_array([[0, 3, 0], [3, 0, 5], [0, 5, 0]])
    assert edges_of(matrix, min_weight=4) == {(1, 2): None}
    assert edges_of(matrix, time="value") == {(0, 1): 3, (1, 2): 5}

    frame = pd.DataFrame({"source": [1, 2], "target": [2, 3]}, index=[9, 9])
    frame["time"] = pd.to_datetime(["2020-01-01 12:30", None])
    assert edges_of(frame) == {(1, 2): datetime.datetime(2020, 1, 1, 12, 30), (2, 3): None}
    assert restore(frame)["source"].dtype == np.int64


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".parquet"])
def test_names_survive_a_round_trip(tmp_path, suffix):
    names = ["NA", "nan", "007", "7", "C#", "# x", "São Paulo", "720575940596125868", "a,b"]
    names += ['say "hi"', "=1+1", "'=1+1", "@x", "-5", "two\nlines", "tab\tbed"]
    frame = pd.DataFrame({"source": names, "target": np.roll(names, 1)})
    restore(frame, tmp_path / f"out{suffix}")
    assert edges_of(tmp_path / f"out{suffix}") == edges_of(frame)
    if suffix == ".csv":
        with (tmp_path / "out.csv").open(encoding="utf-8") as file:
            assert not [row for row in csv.reader(file) if row[0][0] in "=@"]


node = st.sampled_from(["1", "01", "NA", "x y", "é", "a;b", 'q"', "a,b"])
rows = st.lists(st.tuples(node, node, st.none() | st.integers(-5, 5)), min_size=1, max_size=25)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(rows=rows, separator=st.sampled_from(",;\t"), directed=st.booleans())
def test_any_rows_merge_as_a_dictionary_would(write, rows, separator, directed):
    rows = [*rows, ("p", "q", None)]
    key = tuple if directed else frozenset
    times = {key(row[:2]): [] for row in rows if row[0] != row[1]}
    for *pair, time in rows:
        if key(pair) in times and time is not None:
            times[key(pair)].append(time)

    def read():
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows([("source", "target", "time"), *rows])
        return edges_of(write(text.getvalue()), directed=directed)

    found = read()
    assert {key(pair): time for pair, time in found.items()} == {
        pair: min(known, default=None) for pair, known in times.items()
    }
    random.Random(0).shuffle(rows)
    assert list(read().items()) == list(found.items())
