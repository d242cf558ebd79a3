"""Tables of groups, against cliques that itertools makes."""

import itertools
import random

import numpy as np
import pandas as pd
import pytest

from netchron import InputError, read_network
from netchron.io.cells.bounds import spell_bounds

LONG = {"group": "paper", "member": "author"}
LISTS = {"member": "authors", "member_separator": ";"}
PAPERS = "paper,author,year\np,A B,2001\np,C,2001\np,D,2001\nq,C,1999\nq,D,1999\nr,E,2005\n"
LISTED = "title,authors,year\np,A B; C; D,2001\nq,C;D;,1999\nr,E,2005\n"
EXPECTED = {("A B", "C"): 2001, ("A B", "D"): 2001, ("C", "D"): 1999}


def pairs_of(network):
    ends = zip(*(network.names[end] for end in network.ends()), strict=True)
    return [tuple(sorted(pair)) for pair in ends]


def times_of(network):
    times = [*network.dates.times.to_pylist(), None]
    return dict(zip(pairs_of(network), (times[step] for step in network.dates.steps), strict=True))


@pytest.mark.parametrize(
    ("content", "reading"),
    [
        (PAPERS, LONG),
        ("Our papers\n\n" + PAPERS.replace(",", ";") + "p;C;2001\n", LONG),
        (PAPERS.replace("p,C,2001", "p,C,").replace("p,D,2001", "p,D,"), LONG),
        (PAPERS + "NA,X,2000\nNA,Y,2000\n", LONG),
        (PAPERS.partition("\n")[2], {"group": 1, "member": 2, "time": 3}),
        (LISTED, LISTS),
        ("Authors\n" + LISTED, LISTS),
        (LISTED.partition("\n")[2], {"member": 2, "member_separator": ";", "time": 3}),
        (LISTED.replace(";", "::"), LISTS | {"member_separator": "::"}),
        ('authors;year\n"A B; C; D";2001\n"C; D";1999\nE\n', LISTS),
        ("title,authors,year\np,A B; C,2001\np,D,2001\nq,C;D,1999\n", LISTS | {"group": "title"}),
    ],
)
def test_spellings_of_groups_agree(write, content, reading):
    assert times_of(read_network(write(content), **reading)) == EXPECTED


@pytest.mark.parametrize(("header", "member"), [("authors\n", "authors"), ("", 1)])
def test_one_column_of_lists(write, header, member):
    path = write(header + "A B; C; D\nC; D\nE\n")
    network = read_network(path, member=member, member_separator=";")
    assert times_of(network) == dict.fromkeys(EXPECTED)


@pytest.mark.parametrize("seed", range(10))
def test_a_pair_forms_when_the_later_member_joins(seed):
    draw = random.Random(seed)
    rows = [(draw.randrange(8), draw.randrange(12), draw.randrange(20)) for _ in range(40)]
    joined, formed = {}, {}
    for group, member, time in sorted(rows, key=lambda row: row[2]):
        joined.setdefault(group, {}).setdefault(member, time)
    for members in joined.values():
        for pair in itertools.combinations(sorted(members), 2):
            formed.setdefault(pair, []).append(max(map(members.get, pair)))

    frame = pd.DataFrame(rows, columns=["paper", "author", "time"])
    network = read_network(frame, count_rows=True, **LONG)
    assert times_of(network) == {pair: min(times) for pair, times in formed.items()}
    assert network.topology.weights.tolist() == [len(formed[pair]) for pair in pairs_of(network)]
    shuffled = read_network(frame.sample(frac=1, random_state=seed), count_rows=True, **LONG)
    assert np.array_equal(shuffled.ends(), network.ends())
    assert shuffled.account == network.account


def test_a_member_who_joined_at_no_known_time_gives_a_bound(write):
    network = read_network(write("paper,author,time\np,a,1\np,b,2\np,c,\n"), **LONG)
    slots = dict(zip(pairs_of(network), network.dates.slots.T.tolist(), strict=True))
    assert slots == {("a", "b"): [3, 3], ("a", "c"): [1, 4], ("b", "c"): [3, 4]}


def test_every_row_and_pair_is_accounted_for(write):
    assert read_network(write(PAPERS + "\ns,,2000\n"), **LONG).account == (
        "rows read: 8 = in groups: 5 + alone in a group: 1 + dropped: 2 (empty: 1, "
        "missing a group or member: 1); pairs: 4 = edges: 3 + merged: 1 + dropped: 0"
    )


def test_snapshots_may_hold_groups(write, tmp_path):
    write("paper,author\np,C\np,D\n", "years/1999.csv")
    write("paper,author\np,A B\np,C\np,D\n", "years/2001.csv")
    assert times_of(read_network(tmp_path / "years", **LONG)) == EXPECTED


def test_too_many_pairs_are_refused_before_they_are_made():
    frame = pd.DataFrame({"paper": [0, 0] + [1] * 100_000, "author": range(100_002)})
    with pytest.raises(InputError, match=r"row 3: this group has 100,000 members.*20,000,000"):
        read_network(frame, **LONG)


@pytest.mark.parametrize(
    ("content", "reading", "message"),
    [
        (PAPERS, {"group": "paper"}, "name their column with --member"),
        (PAPERS, {"member": "author"}, "add --group or --member-separator"),
        (PAPERS, LONG | {"directed": True}, "leave out --directed"),
        (PAPERS, LONG | {"source": 1}, "leave out --source"),
        (PAPERS, LONG | {"member": "writer"}, "no column 'writer'"),
        (LISTED, LISTS | {"member_separator": "|"}, "no cell of members has a"),
        ("paper,author\np,a\nq,b\n", LONG, "no edges.*alone in a group: 2"),
        ("paper,author\n", LONG, "no edges"),
        ("title,authors\n", LISTS, "no edges"),
    ],
)
def test_mistakes_name_the_cause(write, content, reading, message):
    with pytest.raises(InputError, match=message):
        read_network(write(content), **reading)


def groups_of(network):
    """Each group's members among the nodes, its edges and its time."""
    groups, times = network.groups, [*network.dates.times.to_pylist(), None]
    names, pairs = dict(enumerate(network.names)), pairs_of(network)
    return {
        name: (
            {names.get(member) for member in groups.seats[1, groups.seats[0] == place]},
            {pairs[edge] for edge in groups.pairs[1, groups.pairs[0] == place]},
            times[network.group_dates.steps[place]],
        )
        for place, name in enumerate(groups.names)
    }


def bounds_of(network):
    return dict(zip(pairs_of(network), spell_bounds(network.dates).to_pylist(), strict=True))


def test_a_pair_formed_at_its_dated_group_or_earlier(write):
    rows = "p,A,1974\nq,A,\nq,B,\nr,A,2005\nr,B,2005\ns,B,2007\ns,C,2007\nt,Z,1980\n"
    network = read_network(write("paper,author,year\n" + rows), **LONG)
    assert times_of(network) == {("A", "B"): None, ("B", "C"): 2007}
    assert bounds_of(network) == {("A", "B"): "<=2005", ("B", "C"): None}
    assert groups_of(network) == {
        "p": ({"A"}, set(), 1974),
        "q": ({"A", "B"}, {("A", "B")}, None),
        "r": ({"A", "B"}, {("A", "B")}, 2005),
        "s": ({"B", "C"}, {("B", "C")}, 2007),
        "t": ({None}, set(), 1980),
    }


LETTERS = "key,from,to,date\na,A|B,C|D,1550\nb,C,A,\nc,A,,1540\nd,,,1541\ne,B,B,1560\n"
EVENTS = {"events": True, "member_separator": "|"}


def test_an_event_joins_its_sources_to_its_targets(write):
    network = read_network(write(LETTERS), group="key", **EVENTS)
    assert groups_of(network) == {
        "a": (set("ABCD"), set(itertools.product("AB", "CD")), 1550),
        "b": (set("AC"), {("A", "C")}, None),
        "c": ({"A"}, set(), 1540),
        "e": ({"B"}, set(), 1560),
    }
    assert bounds_of(network)["A", "C"] == "<=1550"
    assert network.account.startswith("rows read: 5 = in events: 3 + with one end: 1 + dropped: 1")
    directed = read_network(write(LETTERS), directed=True, **EVENTS)
    assert (directed.topology.edge_count, directed.dates.dated.sum()) == (5, 4)
    assert sorted(directed.groups.names) == [2, 3, 4, 6]


def test_events_in_a_frame_keep_their_ends_types():
    frame = pd.DataFrame(
        {"source": [1, 1, 2, None], "target": [2, 2, 3, 3], "time": [4, None, 5, 1]}
    )
    network = read_network(frame, events=True)
    assert times_of(network) == {(1, 2): None, (2, 3): 5}
    assert groups_of(network)[4] == ({3}, set(), 1)


@pytest.mark.parametrize("reading", [LISTS, LISTS | {"group": "paper"}])
def test_groups_forget_the_order_of_the_rows(reading):
    draw = random.Random(0)
    members = [";".join(draw.sample("ABCDEFG", draw.randint(1, 3))) for _ in range(60)]
    frame = pd.DataFrame({"paper": range(60), "authors": members})
    frame["time"] = [draw.choice([None, 1, 2]) for _ in members]
    one, other = (
        read_network(rows, **reading).groups
        for rows in (frame, frame.sample(frac=1, random_state=0))
    )
    for part in ("slots", "seats", "pairs"):
        assert np.array_equal(getattr(one, part), getattr(other, part))


@pytest.mark.parametrize(
    ("content", "reading", "message"),
    [
        (LETTERS + "a,A,E,1551\n", EVENTS | {"group": "key"}, "line 7: the event 'a' has two"),
        (LETTERS, EVENTS | {"member_separator": ";"}, "leave out --member-separator"),
        (LETTERS, {"member_separator": "|"}, "add --events"),
        (PAPERS, LONG | {"events": True}, "leave out --events"),
        ("from,to\nA,\n,B\n", {"events": True}, "no edges"),
    ],
)
def test_mistakes_in_events_name_the_cause(write, content, reading, message):
    with pytest.raises(InputError, match=message):
        read_network(write(content), **reading)
