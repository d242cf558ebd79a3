"""Vague dates, and times in units that do not go together."""

import pandas as pd
import pytest
from test_reader_times import births_of, known_of

from netchron import InputError, read_network
from netchron.io.cells.bounds import spell_bounds


def star(*cells):
    """The first cell is the time of the edge '0a'."""
    return "source,target,time\n" + "".join(f'0,{"abcd"[i]},"{c}"\n' for i, c in enumerate(cells))


def read_beside(write, cell, *others, **reading):
    return known_of(read_network(write(star(cell, *others)), **reading))["0a"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1990s", "1990's", "199X", "199x"], ">=1990 <=1999"),
        (["1800s", "18XX"], ">=1800 <=1899"),
        (["2000s"], ">=2000 <=2009"),
        (["c. 1995", "ca 1995", "Circa 1995", "~1995", "1995?", "[1995~]"], ">=1994 <=1996"),
        (["1990-1995", "1990\u20131995", "1990 \u2013 95", "1990 to 1995"], ">=1990 <=1995"),
        (["1990/1995", "[1995,1990, 1992]", "[1990..1995]", "{1990,1995}"], ">=1990 <=1995"),
        (["c. 1990-1995", "1990~/1995"], ">=1989 <=1995"),
        (["1990/", "1990/..", "1990/?", "[1990..]"], ">=1990"),
        (["after 1980s"], ">1989"),
        (["/1990", "../1990", "[..1990]"], "<=1990"),
        (["before 1990s"], "<1990"),
        (["1993-XX-XX", "1993-XX", "[1993]"], "1993"),
        (["n.d.", "N.D.", "[n.d.]", "s.d.", "undated", "XXXX-XX-XX", "XXXX-03-02"], ""),
    ],
)
def test_vague_years_among_years_stay_numbers(write, cells, expected):
    for cell in cells:
        assert read_beside(write, cell, "2001") == expected, cell


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("1547", ">=1547-01-01 <1548-01-01"),
        ("1548-02", ">=1548-02-01 <1548-03-01"),
        ("February 1548", ">=1548-02-01 <1548-03-01"),
        ("02/1548", ">=1548-02-01 <1548-03-01"),
        ("2020-01-XX", ">=2020-01-01 <2020-02-01"),
        ("2020-02-2X", ">=2020-02-20 <2020-03-01"),
        ("2020-XX-15", ">=2020-01-15 <2020-12-16"),
        ("154X", ">=1540-01-01 <1550-01-01"),
        ("1547?", ">=1546-01-01 <1549-01-01"),
        ("1547-01%", ">=1546-12-01 <1547-03-01"),
        ("1547-03-01~", ">=1547-02-28 <1547-03-03"),
        ("1547?-03-02", ">=1546-03-02 <1548-03-03"),
        ("2001-21", ">=2001-03-01 <2001-06-01"),
        ("2001-24", ">=2001-12-01 <2002-03-01"),
        ("1547-03-02/", ">=1547-03-02"),
        ("1547-03-02/?", ">=1547-03-02"),
        ("/1547-03-02", "<=1547-03-02"),
        ("1547-03-02/1547-05", ">=1547-03-02 <1547-06-01"),
        ("1547-03-02/1547-05-31?", ">=1547-03-02 <1547-06-02"),
        ("[1547,1548]", ">=1547-01-01 <1549-01-01"),
        ("[1547-03,1547]", ">=1547-01-01 <1548-01-01"),
        ("[1552-11,1552-12-07]", ">=1552-11-01 <=1552-12-07"),
    ],
)
def test_vague_dates_among_days(write, cell, expected):
    assert read_beside(write, cell, "1999-05-06") == expected


@pytest.mark.parametrize(
    ("others", "reading"),
    [
        (["13/05/2019", "14/07/2018"], {}),
        (["May 13, 2019"], {}),
        (["2019-05"], {}),
        (["20190513"], {"date_format": "%Y%m%d"}),
        (["[13/May/2019]"], {"date_format": "[%d/%b/%Y]"}),
    ],
)
def test_a_year_among_finer_dates_is_the_whole_year(write, others, reading):
    assert read_beside(write, "2019", *others, **reading) == ">=2019-01-01 <2020-01-01"


def test_the_finest_dates_are_exact_and_keep_their_zone(write):
    assert read_beside(write, "2019-05", "2019") == "2019-05-01"
    assert read_beside(write, "2019-05-06", "2019-05-07 10:00") == "2019-05-06 00:00:00"
    zoned = read_beside(write, "2019", "2019-05-07T10:00+02:00")
    assert zoned == ">=2019-01-01 00:00:00+00:00 <2020-01-01 00:00:00+00:00"


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1300000000", "1400000000", ">2015"], "line 4: 2015 seems to be a year, but 13.* Unix"),
        (["0", "1300000000000", "1400000000", "1500000000"], "line 3: .*milliseconds, but"),
        (["2020", "201905", "201807"], "line 2: 2020 seems to be a year, but 201807"),
        (["202003", "20190501", "20180702"], "line 2: 202003 seems to be a year and a month"),
        (["20190501", "1300000000", "1400000000"], "line 2: 20190501 seems to be"),
        (["2018", "42885", "43173"], "line 2: 2018 seems to be a year, but 42885 a spreadsheet"),
        (["012021", "122019"], "line 2: .*seem to be dates.*--date-format"),
        (["1995-1990"], "line 2: the range '1995-1990' runs backwards"),
        (["2019-05-06", "2019-13"], "line 3: cannot read the date '2019-13'"),
        (["2019-05-06", "2020-21"], "line 3: cannot read the date '2020-21'"),
        (["2019-05-06", "2019-02-30?"], "line 3: cannot read the date"),
        (["2019-05", "7"], "line 3: cannot read the date '7'"),
        (["1547", "2021-03-04T09:10:11.000000900"], "beside nanoseconds"),
    ],
)
def test_times_that_do_not_go_together_name_the_cause(write, cells, message):
    with pytest.raises(InputError, match=message):
        read_network(write(star(*cells)))


def test_units_are_checked_in_frames_and_against_node_times(write):
    frame = pd.DataFrame({"source": [1, 2], "target": [2, 3], "time": [2015, 1_300_000_000]})
    with pytest.raises(InputError, match="seems to be a year"):
        read_network(frame)
    with pytest.raises(InputError, match=r"nodes\.csv: 2010 seems to be a year"):
        read_network(write(star("1300000000")), node_times=write("a,2010\n", "nodes.csv"))


def test_a_nodes_year_among_days_is_the_whole_year(write):
    nodes = write("node,time\na,2019\nb,13/05/2019\n", "nodes.csv")
    network = read_network(write("a,b\n"), node_times=nodes)
    bounds = spell_bounds(network.dates.of_nodes(network.topology)).drop_null().to_pylist()
    assert bounds == [">=2019-01-01..<2020-01-01"]
    assert {name: str(day) for name, day in births_of(network).items()} == {"b": "2019-05-13"}


def test_plain_counts_of_any_size_are_one_scale(write):
    for cells in (["2000", "9000", "201905"], ["12000", "22000"], ["-1", "0", "1300000000"]):
        assert read_network(write(star(*cells))).dates.times.to_pylist() == list(map(int, cells))
    assert read_beside(write, "012021", "122019", date_format="%m%Y") == "2021-01-01"


@pytest.mark.parametrize("day", ["2021-03-14T", "14/03/2021 "])
def test_nanoseconds_are_kept(write, day):
    cells = [f"{day}09:10:11.000000{nanos}" for nanos in (900, 500, 100)]
    times = read_network(write(star(*cells))).dates.times
    assert [time.nanosecond for time in times.to_pandas()] == [100, 500, 900]


def test_digits_that_a_float_loses_get_a_warning(write, caplog):
    read_network(write(star("1614849011.5000000000", "1614849011.500000000000")))
    assert "15th digit" not in caplog.text
    read_network(write(star("1614849011.000000900", "1614849011.000000901")))
    assert "differ only after their 15th digit" in caplog.text
