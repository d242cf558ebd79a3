"""xlsx files, checked against openpyxl."""

import datetime

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from test_reader import EXPECTED, edges_of

from netchron import InputError, read_network, restore
from netchron.output.tables import write_table

ROWS = [["Source", "Target", "Time"], ["a", "b", 1], ["b", "c", 2.5], ["c", "d"], ["d", "a", "10"]]


@pytest.fixture
def book(tmp_path):
    def book(merged=None, **sheets):
        workbook = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = workbook.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if merged:
            sheet.merge_cells(merged)
        workbook.save(tmp_path / "edges.xlsx")
        return tmp_path / "edges.xlsx"

    return book


@pytest.mark.parametrize(
    "sheets",
    [
        {"one": ROWS},
        {"one": [["My network"], [], *ROWS[:3], [], *ROWS[3:]]},
        {"one": [[None, None, *row] for row in [[], *ROWS]]},
        {"one": [[*ROWS[0], None], [*ROWS[1], "a note with no heading"], *ROWS[2:]]},
        {"about": [["Made by", "Ann"], ["In", 2020]], "links": ROWS},
        {"old": ROWS[:2], "Edges": ROWS},
    ],
)
def test_the_table_is_found(book, sheets):
    assert edges_of(book(**sheets)) == EXPECTED


def test_numbers_dates_and_merged_cells(book):
    day, moment = datetime.datetime(2020, 2, 1), datetime.datetime(2020, 1, 2, 14, 30)
    rows = [ROWS[0], [7, "007", day], ["7", 123456789012345, moment]]
    assert edges_of(book(one=rows)) == {("7", "007"): day, ("7", "123456789012345"): moment}
    path = book(one=[["paper", "author"], ["x", "a"], [None, "b"]], merged="A2:A3")
    assert list(map(set, edges_of(path, group="paper", member="author"))) == [{"a", "b"}]


def test_nodes_and_edges_in_one_workbook(book):
    path = book(Nodes=[["Id", "Year"], ["a", 0]], Edges=ROWS)
    assert read_network(path, node_times=path).dates.times[0].as_py() == 0


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({}, "empty"),
        ({"y1": ROWS, "y2": ROWS}, "sheet 'y1' or 'y2'"),
        ({"one": [*ROWS, ["a", "c", "soon"]]}, "row 6: cannot read the time 'soon'"),
        ({"one": [*ROWS, [720575940596125868, "c"]]}, "row 6: .* lost digits"),
        ({"one": [*ROWS, ["a", "c", "=C2+1"]]}, "cell C6: its formula has no stored result"),
    ],
)
def test_bad_workbooks_name_the_cause(book, sheets, message):
    with pytest.raises(InputError, match=message):
        read_network(book(**sheets))


def test_too_many_rows_are_refused_before_the_work(tmp_path, grown, monkeypatch):
    monkeypatch.setattr("netchron.output.workbooks.MAX_SHEET_ROWS", 100)
    monkeypatch.delattr("netchron.history.history.fit_and_estimate")
    with pytest.raises(InputError, match="limit of 100"):
        restore(grown, tmp_path / "out.xlsx")


def test_names_are_written_as_text(tmp_path):
    names = ["007", "7", "=1+1", "{=A1}", "720575940596125868", "http://a.b", "1/2", "<r>&</r>"]
    frame = pd.DataFrame({"source": names, "target": "hub", "time": range(len(names))})
    restore(frame, tmp_path / "out.xlsx", model="random")
    header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows
    assert [cell.value for cell in header[:3]] == ["source", "target", "rank"]
    assert [(row[0].value, row[0].data_type) for row in rows] == [(name, "s") for name in names]
    assert [row[2].value for row in rows] == list(range(1, len(names) + 1))


@pytest.mark.parametrize(
    ("column", "message"),
    [(pa.nulls(2**20), "1,048,576 rows are over"), (["x" * 40_000], "a cell's limit")],
)
def test_what_a_sheet_cannot_hold_is_refused(tmp_path, column, message):
    with pytest.raises(InputError, match=message):
        write_table(pa.table({"node": column}), tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())
