"""The one reader of tables of nodes, behind node times, categories and the fly's annotations."""

import pandas as pd
import pytest

from netchron import InputError, read_network
from netchron.io.cells.node_columns import NodeLayout
from netchron.io.nodes.categories import read_categories
from netchron.io.nodes.table import read_node_table

EDGES = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"]})
KINDS = pd.DataFrame({"name": ["a", "b", "c"], "class": ["x", "x", "y"]})


def categories_of(given, edges=EDGES):
    network = read_network(edges)
    codes, names = read_categories(given, network)
    return dict(zip(network.names, names[codes], strict=True))


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_columns_with_no_role_are_handed_on(tmp_path, suffix):
    frame = pd.DataFrame({"hue": ["red", "blue"], "who": ["b", "z"], "x": "p", "y": ["q", "r"]})
    path = tmp_path / f"nodes.{suffix}"
    {"csv": frame.to_csv, "xlsx": frame.to_excel, "parquet": frame.to_parquet}[suffix](path)
    read = read_node_table(path, NodeLayout("attributes"), pd.Series(["a", "b"]))
    assert read.names.tolist() == ["b", "z"]
    others = {column.name: column.tolist() for column in read.others}
    assert others == frame.drop(columns="who").to_dict("list")


@pytest.mark.parametrize(
    "text",
    [
        "Details,Values,\nsymbol,size,function\na,1,x\nb,1,x\nc,1,y\n",
        "symbol,2010,function\na,1,x\nb,1,x\nc,1,y\n",
        "z,w\na,x\nb,x\nc,y\n",
        "A,x\na,x\nb,x\nc,y\n",
        'name class\n"1" a x\n"2" b x\n"3" c y\n',
        "Id,Label,club\n1,a,x\n2,b,x\n3,c,y\n",
        "Id,Label,club\na,,x\nb,,x\nc,,y\n",
    ],
)
def test_the_header_and_the_columns_of_categories_are_found(write, text):
    assert categories_of(write(text)) == {"a": "x", "b": "x", "c": "y"}


def test_a_category_with_a_usual_name_does_not_make_a_header(write):
    edges = pd.DataFrame({"source": [1, 2], "target": [2, 3]})
    found = categories_of(write("1.0,x\n2.0,class\n3.0,x\n"), edges)
    assert found == {1: "x", 2: "class", 3: "x"}


def test_the_sheet_of_categories_is_known_by_its_header(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "all.xlsx") as book:
        EDGES.to_excel(book, sheet_name="one", index=False)
        KINDS.to_excel(book, sheet_name="two", index=False)
    assert categories_of(path) == {"a": "x", "b": "x", "c": "y"}


def test_a_first_row_that_names_a_node_is_never_the_header(write):
    stages = pd.Categorical(["adult", "adult"], ["egg", "larva", "adult"], ordered=True)
    network = read_network(EDGES.assign(time=stages), node_times=write("a,egg\nb,larva\n"))
    births = dict(zip(network.names, network.dates.births, strict=True))
    assert [network.dates.times[births[node]].as_py() for node in "ab"] == ["egg", "larva"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,soon\nb,2001\nc,2002\n", "line 1: cannot read the time 'soon'"),
        ("when,who\n2001,a\n2002,b\n", "none of its 2 nodes"),
        ("node,time\na,\uff11\uff19\nb,20\n", "line 2: cannot read the time"),
        ("node,time\na,\uff11\uff19\nb,2.5\n", "line 2: cannot read the time"),
    ],
)
def test_node_times_that_cannot_be_read_are_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_network(EDGES, node_times=write(text))


def test_a_message_about_categories_leaves_the_name_of_the_file_alone(write):
    with pytest.raises(InputError, match=r"no node times\.csv: no categories; each row needs"):
        categories_of(write("a\nb\n", "no node times.csv"))


def test_rival_columns_of_categories_are_named(write):
    with pytest.raises(InputError, match="column class or type; choose one with --category-column"):
        categories_of(write("node,class,type\na,x,y\n"))
