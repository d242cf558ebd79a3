"""Learning from attributes, and carrying them into the output."""

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import netchron
from netchron.core.attributes import Attribute
from netchron.core.errors import InputError
from netchron.core.scores import pairwise_accuracy
from netchron.dating.attributes.encoding import encode
from netchron.dating.attributes.learning import Dated, learn

COUNT, DATED = 900, 300


def learned_from(columns, truth, batches=None):
    """From guesses that say little. The first rows are the dated ones."""
    guesses = 0.4 + 0.2 * np.random.default_rng(9).random(COUNT)
    rows, batches = np.arange(DATED), np.arange(DATED) if batches is None else batches
    attributes = [Attribute(name, pa.array(pd.Series(cells))) for name, cells in columns.items()]
    dated = Dated(rows, truth[:DATED], guesses[:DATED], batches, np.ones(DATED))
    learned = learn(encode(attributes), dated, np.arange(DATED, COUNT), guesses[DATED:])
    printed = pairwise_accuracy(truth[:DATED], learned.left_out)
    return dict(learned.gains), printed, pairwise_accuracy(truth[DATED:], learned.guesses)


def telling_columns(kind, truth, random):
    noisy = (truth + random.normal(0, 0.05, COUNT)).clip(0, 0.999)
    words, turn = np.array(["steam", "radio", "laser", "cloud"]), 2 * np.pi * random.random(COUNT)
    return {
        "number": {"size": np.exp(-9 * noisy)},
        "date": {"born": pd.to_datetime(noisy * 1e9, unit="s")},
        "category": {"kind": words[(4 * noisy).astype(int)]},
        "text": {"title": [f"On {words[int(4 * each)]}, part {each}" for each in noisy]},
        "year in a text": {"title": [f"Report of {1600 + 400 * each:.0f}" for each in noisy]},
        "coordinates": {"Lat": 50 + noisy * np.sin(turn), "Lon": 8 + noisy * np.cos(turn)},
        "place": {"at": [f"{50 + each:.3f}, -8.5" for each in noisy]},
    }[kind]


@pytest.mark.parametrize(
    "kind", ["number", "date", "category", "text", "year in a text", "coordinates", "place"]
)
def test_each_kind_of_column_is_learned_from_despite_gaps(kind):
    random = np.random.default_rng(0)
    truth = random.random(COUNT)
    columns = pd.DataFrame(telling_columns(kind, truth, random))
    columns[random.random(COUNT) < 0.1] = None
    gains, printed, accuracy = learned_from(columns.assign(empty=np.nan, same="x"), truth)
    assert accuracy > 0.77
    assert printed == pytest.approx(accuracy, abs=0.04)
    assert [name for name, gain in gains.items() if gain] == [" and ".join(columns)]


def test_useless_columns_seldom_count():
    used = 0
    for random in map(np.random.default_rng, range(12)):
        columns = {f"n{place}": random.random(COUNT) for place in range(2)}
        columns["kind"] = random.choice(list("abcdef"), COUNT)
        gains, printed, _ = learned_from(columns, random.random(COUNT))
        used += any(gains.values())
        assert printed < 0.58
    assert used <= 3  # it is about one time in ten


@pytest.mark.parametrize("filler", [np.nan, 0, "unknown", "a letter"])
def test_a_column_that_is_filled_only_where_dates_are_promises_nothing(filler):
    truth = np.random.default_rng(1).random(COUNT)
    cells = (1900 + 20 * truth).round().tolist()
    if isinstance(filler, str):
        cells = [f"letter of {year:.0f}" for year in cells]
    cells[DATED:] = [
        f"{filler} {row}x" if filler == "a letter" else filler for row in cells[DATED:]
    ]
    assert learned_from({"note": cells}, truth)[1] < 0.56


def test_dates_of_one_batch_do_not_vouch_for_each_other():
    batches = np.arange(COUNT) % 30
    batches[DATED:] += 30
    truth = np.random.default_rng(2).random(60)[batches]
    code = np.random.default_rng(3).permutation(60)[batches] / 60
    assert learned_from({"code": code}, truth)[1] > 0.7
    assert learned_from({"code": code}, truth, batches[:DATED])[1] < 0.62


@pytest.fixture(scope="module")
def rows():
    """A graph that says nothing of time, beside a column that does."""
    random = np.random.default_rng(0)
    rows = nx.to_pandas_edgelist(nx.gnm_random_graph(150, 700, seed=0))
    rows["truth"] = random.random(len(rows))
    rows["size"] = (rows["truth"] + random.normal(0, 0.15, len(rows))).round(3)
    return rows


def scored(history, rows):
    undated = history.edges[~history.edges["dated"]].merge(rows[["source", "target", "truth"]])
    covered = undated["truth"].between(undated["position_low"], undated["position_high"])
    return undated, pairwise_accuracy(undated["truth"].values, undated["position"].values), covered


def test_a_good_column_takes_over_with_few_dates(rows):
    given = rows.assign(time=rows["truth"].sample(64, random_state=0))
    history = netchron.infer(given, attributes="size")
    undated, accuracy, covered = scored(history, rows)
    assert accuracy > pairwise_accuracy(undated["truth"].values, undated["size"].values) - 0.015
    assert history.accuracy == pytest.approx(accuracy, abs=0.06)
    assert 0.7 < covered.mean() < 0.93
    assert (undated["position_high"] - undated["position_low"]).mean() < 0.5
    assert any("add to the accuracy for edges: size 0." in note for note in history.notes)

    shuffled = netchron.infer(given.sample(frac=1, random_state=1), attributes="size")
    pd.testing.assert_frame_equal(shuffled.edges, history.edges)


def test_a_column_shows_that_the_undated_edges_are_older(rows):
    recent = rows["truth"].sample(200, weights=np.exp(2 * rows["truth"]), random_state=0)
    undated = scored(netchron.infer(rows.assign(time=recent), attributes="size"), rows)[0]
    assert recent.mean() - undated["truth"].mean() > 0.15
    assert abs((undated["time"] - undated["truth"]).mean()) < 0.05


def test_evaluate_uses_the_attributes(rows):
    scores = netchron.evaluate(rows, time="truth", attributes="size", runs=1)
    assert scores["strict"][0] > 0.8


def test_nodes_are_dated_by_their_attributes():
    graph, ages = nx.gnm_random_graph(150, 400, seed=0), np.random.default_rng(0).random(150)
    table = pd.DataFrame({"node": range(150), "length": ages.round(1)})
    history = netchron.infer(graph, node_times=dict(enumerate(ages[:50])), node_table=table)
    hidden = history.nodes[~history.nodes["dated"]]
    assert pairwise_accuracy(ages[list(hidden["node"])], hidden["position"].values) > 0.85
    assert any("accuracy for nodes: length" in note for note in history.notes)


ODD = {"rank": [3, 1, None], 'a,"b" <{c}>': ["=1+1", "x, y", None], "=sum": [0.5, None, 2.0]}


@pytest.fixture(scope="module")
def small():
    edges = pd.DataFrame({"source": [*"abc"], "target": [*"bcd"], "time": [1, None, 3]} | ODD)
    nodes = pd.DataFrame({"node": [*"abc"], "name": ["Al", "Bo", "Cy"], "city": ["Ur", None, "Ai"]})
    return netchron.infer(edges, attributes=list(ODD), node_table=nodes)


def cells(attributes):
    return {name: values.to_pylist() for name, values in attributes}


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "graphml", "gexf"])
def test_attributes_are_carried_and_read_back(small, suffix, tmp_path):
    path, nodes = tmp_path / f"edges.{suffix}", tmp_path / "nodes.csv"
    netchron.restore(small, path, nodes_out=nodes)
    again = netchron.read_network(path, attributes=list(ODD), node_table=nodes)
    assert cells(again.attributes.edges) == cells(small.network.attributes.edges)
    assert cells(again.attributes.nodes) == cells(small.network.attributes.nodes)
    assert again.dates.dated.sum() == 2
    with pytest.raises(InputError, match="would give the dates away"):
        netchron.read_network(path, attributes="position")
    if suffix in ("graphml", "gexf"):
        graph = getattr(nx, f"read_{suffix}")(path)
        assert graph.edges["a", "b"]['a,"b" <{c}>'] == "=1+1"
        assert graph.nodes["c"]["city"] == "Ai"


def test_a_saved_history_keeps_the_attributes_and_names_the_unused(small, tmp_path):
    small.save(tmp_path / "small.netchron")
    loaded = netchron.load(tmp_path / "small.netchron")
    pd.testing.assert_frame_equal(loaded.edges, small.edges)
    assert loaded.edges.set_index("source")["attribute_rank"].dropna().to_dict() == {"a": 3, "b": 1}
    assert loaded.nodes.set_index("node")["attribute_name"]["b"] == "Bo"
    assert any("went unused: rank," in note and "name, city." in note for note in loaded.notes)
