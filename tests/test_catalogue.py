"""The benchmark networks: their table, their files, and their place in the workflow's plan."""

import csv
import itertools
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from netchron import InputError, read_network
from netchron.io.catalogue import RESOURCES, read_catalogue, read_pinned
from netchron.io.sources import TABULATORS, read_benchmark
from netchron.io.store import write_frame
from netchron.reproduction.fly.files import DOWNLOADS
from netchron.workflow.config import parse_config
from netchron.workflow.plan import Plan

CATALOGUE = read_catalogue()
WIDER_EDGES = {
    "HepTh": 136_190,
    "Patents-DK": 29_983,
    "CollegeMsg": 13_838,
    "email-Eu": 1_938,
    "reality-call": 7_680,
    "chess": 55_899,
    "mathoverflow": 87_178,
    "bitcoin-alpha": 14_124,
    "wiki-elec": 100_753,
    "high-school": 2_220,
    "hypertext": 2_196,
    "wildbird": 4_574,
    "tortoise": 1_197,
    "as-topology": 107_720,
    "nber": 41_354,
    "vis": 66_168,
    "s-pombe": 56_789,
    "a-thaliana": 34_429,
    "celegans": 3_049,
}


def test_every_download_has_a_name_of_its_own():
    names = Counter(Path(pinned.file).name for pinned in read_pinned())
    assert max(names.values()) == 1
    assert set(DOWNLOADS.values()) < set(names)


def test_the_catalogue_is_whole():
    networks = CATALOGUE.values()
    assert Counter(network.set for network in networks) == {"papers": 16, "wider": 19, "other": 1}
    assert Counter(network.fold for network in networks) == {1: 12, 2: 12, 3: 12}
    # The workflow keeps all downloads in one folder.
    files = [Path(pinned.file).name for network in networks for pinned in network.files]
    assert len(files) == len(set(files)) == 46


@pytest.mark.parametrize(("name", "edges"), WIDER_EDGES.items())
def test_the_wider_networks_have_their_known_edge_counts(shared, name, edges):
    network = read_benchmark(name, shared / "data")
    assert network.topology.edge_count == edges
    assert network.dates.dated.all() and network.dates.births is None
    assert not network.topology.directed and network.topology.weights is None


def test_full_networks_have_direction_or_weights(shared):
    rows = (shared / "data/dynamic/email-Eu-Dept1.txt").read_text().splitlines()
    counts = Counter(tuple(row.split()[:2]) for row in rows)
    network = read_benchmark("email-Eu.full", shared / "data")
    ends = zip(*(network.names[end] for end in network.ends()), strict=True)
    assert dict(zip(ends, network.topology.weights, strict=True)) == counts

    worm = read_benchmark("celegans.full", shared / "data")
    assert worm.topology.directed and worm.topology.weights is None
    assert worm.dates.times.to_pylist() == [1, 2, 3, 4, 5, 6, 7]
    with pytest.raises(InputError, match="no network"):
        read_benchmark("wildbird.full", shared / "data")


def test_coauthors_date_from_their_first_paper(shared):
    with (shared / "data/vis/VIS-author-articles.csv").open(encoding="utf-8") as file:
        years = {}
        for _, _, authors, year, _ in list(csv.reader(file))[1:]:
            for pair in itertools.combinations(set(authors.split("::")), 2):
                years.setdefault(frozenset(pair), []).append(int(year))
    network = read_benchmark("vis.full", shared / "data")
    pairs = list(map(frozenset, zip(*(network.names[end] for end in network.ends()), strict=True)))
    times = network.dates.times.take(network.dates.steps).to_pylist()
    assert times == [min(years[pair]) for pair in pairs]
    assert network.topology.weights.tolist() == [len(years[pair]) for pair in pairs]


@pytest.mark.parametrize("name", ["nber", "vis", "s-pombe", "celegans"])
def test_the_workflows_table_gives_the_same_network(shared, tmp_path, name):
    benchmark = CATALOGUE[name]
    files = [shared / "data" / pinned.file for pinned in benchmark.files]
    write_frame(TABULATORS[benchmark.format](*files), tmp_path / "table.parquet")
    stored = read_network(tmp_path / "table.parquet", **benchmark.reading)
    direct = read_benchmark(name, shared / "data")
    assert np.array_equal(stored.ends(), direct.ends())
    assert np.array_equal(stored.dates.steps, direct.dates.steps)


def test_the_plan_has_every_network_beside_a_users_own_of_the_same_name():
    own = {"CollegeMsg": {"generator": "fitness"}}
    plan = Plan(parse_config({"benchmark": ["worm"], "networks": own}), RESOURCES)
    assert plan.evaluated == list(plan.credits) == ["worm"]
    assert plan.files("CollegeMsg") == ["results/generated/CollegeMsg.parquet"]
    assert plan.files(plan.cache_name("CollegeMsg")) == ["results/downloads/CollegeMsg.txt"]
    assert plan.files("nber.full") == plan.files("nber") == ["results/tabulated/nber.parquet"]
    assert plan.reading("nber.full")["count_rows"] and not plan.reading("nber")["count_rows"]
