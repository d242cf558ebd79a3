"""Histories that commit 54c0746 saved, beside the tables that it then gave for them.

The networks are generated. These files stand for what users have stored, so never renew them.
"""

import json
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest

import netchron

DATA = Path(__file__).parent / "data/history_format1"
KINDS = [
    *("ages", "attributes", "bounds", "dates", "ends", "events", "groups", "learner"),
    *("node_times", "snapshots", "stages"),
]


@pytest.mark.parametrize("kind", KINDS)
def test_a_history_of_format_1_gives_its_stored_results(kind):
    expected = json.loads((DATA / f"{kind}.json").read_text())
    history = netchron.load(DATA / f"{kind}.netchron")
    tables = {"edges": history.edges, "nodes": history.nodes, "groups": history.groups}
    tables |= {"at": history.at(expected["time"]), "sample": history.sample(2)}
    assert history.accuracy == expected["accuracy"]
    for name, lines in expected["tables"].items():
        pd.testing.assert_frame_equal(
            pd.read_csv(StringIO(tables[name].to_csv(index=False))),
            pd.read_csv(StringIO("\n".join(lines))),
            atol=1e-4,
            obj=name,
        )
