import itertools
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import netchron
from netchron import InputError, read_network
from netchron.analysis.growth import curves as curves_module
from netchron.analysis.growth.attachment import attachment_table, degree_gains, pure_attachment
from netchron.analysis.growth.courses import real_course
from netchron.analysis.growth.curves import growth_curves, modularity
from netchron.cli import main
from netchron.core.network import Topology
from netchron.generators import barabasi_albert
from netchron.io.nodes.categories import read_categories
from netchron.io.sources import read_benchmark
from netchron.reproduction.choices import ATTACHMENT_STARTS
from netchron.reproduction.experiments.functions import FUNCTIONS, read_functions
from netchron.reproduction.experiments.growth import read_fungi, restored_growth
from netchron.reproduction.figures.wang_functions import draw
from netchron.reproduction.figures.wang_growth import draw_structure

SQUARE = pd.DataFrame({"source": list("abcd"), "target": list("bcda"), "time": [1, 2, 3, 4]})


def real_growth(network):
    topology, [order], cuts = real_course(network.topology, network.dates, 20, seed=0)
    return topology, order, cuts


def published(shared, name):
    return pd.read_csv(shared / "expected" / f"wang2024_figure{name}.csv")


@pytest.mark.parametrize(
    ("name", "panels"), [("bacteria", "adg"), ("WTW", "beg"), ("weaver", "cfi")]
)
def test_the_real_curves_are_the_published_ones(shared, name, panels):
    real = real_growth(read_benchmark(name, shared / "data"))
    ours = growth_curves(*real).drop(columns="nodes")
    np.testing.assert_allclose(ours, published(shared, f"5{panels}_{name}_real"), rtol=0, atol=1e-9)


@pytest.mark.parametrize(("name", "panel"), [("fungi", "a"), ("WTW", "b"), ("interfaces", "c")])
def test_the_real_gains_are_the_published_ones(shared, name, panel):
    topology, order, _ = real_growth(read_benchmark(name, shared / "data"))
    ours = attachment_table([degree_gains(topology, order, ATTACHMENT_STARTS[name])]).set_index(
        "degree"
    )
    theirs = published(shared, f"4{panel}_{name}_real_increase")
    gains = ours["gain"].loc[theirs["degree_x"].min() :]  # for interfaces they start at degree 4
    assert gains.index.tolist() == theirs["degree_x"].tolist()
    np.testing.assert_allclose(gains, theirs["degree_increase"], rtol=0, atol=1e-9)


def test_the_fungi_functions_and_their_modularity_are_the_published_ones(shared):
    folder = shared / "data/wang2024"
    ours = read_functions(folder / "4932_out.dat").astype({"protein_id": int})
    assert ours.equals(pd.read_csv(shared / "expected/fungi_node_functions.csv")[ours.columns])
    assert set(ours["function"]) == set(FUNCTIONS)
    fungi, functions = read_fungi(folder / "fungi_edges.txt", folder / "4932_out.dat")
    growth = restored_growth(fungi.topology, fungi.dates, 1, seed=0)
    topology, [order], cuts = growth["real"]
    theirs = published(shared, "4g_fungi_real")["modularity"]
    np.testing.assert_allclose(
        modularity(topology, order, functions.codes, cuts), theirs, atol=1e-9
    )
    assert draw(growth, functions)[1][0].holds


@pytest.mark.parametrize("directed", [False, True])
def test_the_curves_agree_with_networkx(directed):
    topology = read_network(nx.gnm_random_graph(40, 150, seed=3, directed=directed)).topology
    random = np.random.default_rng(0)
    order, groups = random.permutation(150), random.integers(3, size=topology.node_count)
    ours = growth_curves(topology, order, 6)
    ours["modularity"] = modularity(topology, order, groups, ours["edges"])
    for row in ours.itertuples():
        edges = order[: row.edges]
        graph = nx.Graph(zip(topology.sources[edges], topology.targets[edges], strict=True))
        lengths = [d for _, to in nx.shortest_path_length(graph) for d in to.values() if d]
        parts = [{node for node in graph if groups[node] == group} for group in range(3)]
        assert row.nodes == len(graph)
        assert row.assortativity == pytest.approx(nx.degree_assortativity_coefficient(graph))
        assert row.clustering == pytest.approx(nx.average_clustering(graph))
        assert row.path_length == pytest.approx(np.mean(lengths))
        assert row.modularity == pytest.approx(nx.community.modularity(graph, parts))


def test_sampled_path_lengths_are_near_the_exact_ones(monkeypatch):
    topology = read_network(barabasi_albert(1000)).topology
    order = np.arange(topology.edge_count)
    [exact] = growth_curves(topology, order, 1)["path_length"]
    monkeypatch.setattr(curves_module, "VISIT_BUDGET", 200_000)
    [sampled] = growth_curves(topology, order, 1)["path_length"]
    assert sampled != exact
    assert sampled == pytest.approx(exact, rel=0.01)


@pytest.mark.parametrize(
    "graph",
    [
        nx.complete_graph(12),
        nx.complete_graph(5, nx.DiGraph),
        nx.path_graph(2),
        nx.Graph([(0, 1), (2, 3), (4, 5)]),
    ],
)
def test_pure_attachment_gives_a_simple_graph_of_the_same_size(graph):
    topology = read_network(graph).topology
    pure = pure_attachment(topology, np.arange(topology.edge_count), seed=0)
    grown = type(graph)(zip(pure.sources, pure.targets, strict=True))
    assert grown.number_of_edges() == topology.edge_count
    assert not nx.number_of_selfloops(grown)


def test_the_exponent_tells_preferential_from_uniform_growth():
    new = np.repeat(np.arange(1, 4001), 2)
    old = (np.random.default_rng(0).random(len(new)) * new).astype(int)
    uniform, order = Topology(new, old), np.arange(len(new))
    pure = pure_attachment(uniform, order, seed=0)
    assert len(np.union1d(pure.sources[:4000], pure.targets[:4000])) == 2001
    assert degree_gains(uniform, order, 4000).power() == pytest.approx(0, abs=0.15)
    assert degree_gains(pure, order, 4000).power() == pytest.approx(1, abs=0.1)


def test_the_category_tables_count_what_there_is(grown):
    kinds = {node: "xyz"[node % 3] if node >= 10 else "early" for node in range(150)}
    grown = grown.assign(time=grown["time"].rank(method="first"))
    tables = netchron.growth(grown, categories=kinds, cuts=4)
    assert tables["categories"]["category"][0] == "early"
    assert tables["categories"]["nodes"].sum() == 150
    nodes, links = (
        tables[name].query("order == 'restored'") for name in ("category_nodes", "category_links")
    )
    for cut, rows in links.groupby("edges"):
        so_far = grown.nsmallest(cut, "time")[["source", "target"]]
        pairs = pd.Series([tuple(sorted(pair)) for pair in so_far.map(kinds.get).to_numpy()])
        assert (
            rows.set_index(["category", "other"])["links"].to_dict()
            == pairs.value_counts().to_dict()
        )
        present = pd.Series(np.unique(so_far)).map(kinds).value_counts().to_dict()
        counted = nodes[(nodes["edges"] == cut) & (nodes["nodes"] > 0)]
        assert counted.set_index("category")["nodes"].to_dict() == present


def test_only_a_wholly_dated_network_has_a_real_order(grown, partly_dated):
    orders = ["real", "restored", "random", "preferential"]
    assert netchron.growth(grown, cuts=2)["curves"]["order"].unique().tolist() == orders
    assert netchron.growth(partly_dated, cuts=2)["curves"]["order"].unique().tolist() == orders[1:]


def test_the_order_of_the_rows_changes_nothing(grown):
    one, other = (netchron.growth(rows, cuts=3) for rows in (grown, grown[::-1]))
    for name in one:
        pd.testing.assert_frame_equal(one[name], other[name])


def test_a_true_order_reproduces_the_curves(grown):
    network = read_network(grown)
    _, claims = draw_structure({"grown": restored_growth(network.topology, network.dates, 1, 0)})
    assert [claim.holds for claim in claims] == [True] * 3


def test_the_command_writes_tables_and_figures(write, tmp_path):
    kinds = write("node,category\na,$x^{$\nb,_low\nc,=1+1\n", "kinds.csv")
    given = [
        "growth",
        write(SQUARE.to_csv(index=False)),
        "--categories",
        kinds,
        "-o",
        tmp_path / "out",
    ]
    subprocess.run([sys.executable, "-m", "netchron", *given], check=True)
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        *("attachment.csv", "categories.csv", "categories.svg", "category_links.csv"),
        *("category_nodes.csv", "curves.csv", "growth.svg", "power.csv", "trends.csv"),
    ]
    written = set(pd.read_csv(tmp_path / "out/categories.csv")["category"])
    assert written == {"$x^{$", "_low", "'=1+1", "(none)"}


def test_one_edge_is_enough(tmp_path):
    tables = netchron.growth(SQUARE[:1], tmp_path, categories={"a": 1})
    assert tables["curves"]["path_length"].tolist() == [1, 1, 1]


def categories_of(given, edges=SQUARE, **options):
    network = read_network(edges)
    codes, names = read_categories(given, network, **options)
    return dict(zip(network.names, names[codes], strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "node,category\na,red\nb,NA\nc,red\nd,\nstranger,blue\n",
        "a,red\nb,NA\nc,red\n",
        "Colour;Thing\r\nred;a\r\nNA;b\r\n red ;c\r\nred;c\r\n",
        "My table,,\n,name,class\n0,a,red\n1,b,NA\n2,c,red\n",
        "id\tsize\tfunction\na\t1\tred\nb\t2\tNA\nc\t3\tred\n",
    ],
)
def test_categories_are_read_as_people_save_them(write, text):
    assert categories_of(write(text)) == {"a": "red", "b": "NA", "c": "red", "d": "(none)"}


def test_categories_come_from_objects_and_from_a_chosen_column(write):
    edges = pd.DataFrame(itertools.pairwise(range(4)), columns=["source", "target"])
    series = pd.Series([1, 1, 2, None])
    for given in (series, series.to_dict(), series.to_frame("kind"), write("1,0\n1,1\n2,2\n")):
        assert categories_of(given, edges) == {0: "1", 1: "1", 2: "2", 3: "(none)"}
    wide = write("who,hue,size\na,red,big\n")
    assert categories_of(wide, column="Size")["a"] == categories_of(wide, column=3)["a"] == "big"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("node,category\na,red\na,blue\n", [], "line 3: the node 'a' has two categories"),
        ("node,hue,size\na,red,big\n", [], "name it with --category-column"),
        ("node,hue,size\na,red,big\n", ["--category-column", "age"], "no column 'age'; give --cat"),
        ("node,category\nx,red\n", [], "none of its 1 nodes"),
        ("a\nb\n", [], "each row needs a node and a category"),
        ("a,red\n", ["--cuts", "0"], "give --cuts from 1"),
    ],
)
def test_a_mistake_gives_one_line_and_no_output(write, tmp_path, capsys, text, options, message):
    edges, kinds = write(SQUARE.to_csv(index=False)), write(text, "kinds.csv")
    with pytest.raises(SystemExit, match="2"):
        main(
            [
                "growth",
                str(edges),
                "--categories",
                str(kinds),
                "-o",
                str(tmp_path / "out"),
                *options,
            ]
        )
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_no_input_is_overwritten(write, tmp_path):
    with pytest.raises(InputError, match="this is an input"):
        netchron.growth(SQUARE, tmp_path, categories=write("a,red\n", "categories.csv"))


@pytest.mark.parametrize(
    "header", ["Id,Label,modularity_class", "Id,Label,club", "symbol,length,function"]
)
def test_a_column_of_names_is_not_taken_for_the_categories(write, header):
    network = read_network(write("source,target\na,b\nb,c\n"))
    table = write(f"{header}\na,1,x\nb,2,x\nc,3,y\n", "nodes.csv")
    assert list(read_categories(table, network).names) == ["x", "y"]
