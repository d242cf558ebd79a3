"""Spread's stored predictions, which only a change to the model itself may alter.

After such a change, `python tests/test_pinned.py` stores them anew.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import netchron
from netchron.generators import duplication_divergence

PINNED = Path(__file__).parent / "data/spread_pinned.csv"
POSITIONS = ["position", "position_low", "position_high"]


def cases():
    """The edges and the options of each case."""
    whole = duplication_divergence(90, retention=0.5, seed=7)
    lots = np.random.default_rng(0).random((3, len(whole)))
    times = whole["time"].astype("Int64")
    undated = whole[["source", "target"]]
    fifth = whole.assign(time=times.where(lots[0] < 0.2))
    births = {node: node for node in range(0, 90, 3)}
    return {
        "no dates": (undated, {}),
        "a few": (whole.assign(time=times.where(lots[0] < 0.04)), {}),
        "a fifth": (fifth, {}),
        "snapshots": (whole.assign(time=times // 30), {}),
        "bounds": (whole.assign(time=times.astype(str).where(times >= 70, "<70")), {}),
        "weights": (fifth.assign(weight=lots[1] + times.to_numpy(float) / 90), {}),
        "direction": (undated, {"directed": True}),
        "node times": (undated, {"node_times": births}),
        "node times and dates": (fifth, {"node_times": births}),
        "kind": (undated, {"kind": "protein"}),
    }


def predict(case):
    edges, options = cases()[case]
    restored = netchron.restore(edges, **options).sort_values(["source", "target"])
    return restored[POSITIONS].assign(case=case, accuracy=restored.attrs["expected_accuracy"])


@pytest.mark.parametrize("case", cases())
def test_spread_gives_its_stored_predictions(case):
    stored, now = pd.read_csv(PINNED).query("case == @case"), predict(case)
    # Another processor rounds otherwise, which may swap two edges that nearly tie.
    misses = abs(now[POSITIONS].to_numpy() - stored[POSITIONS].to_numpy())
    assert misses.mean() < 3e-4
    assert misses.max() < 0.02
    assert now["accuracy"].iloc[0] == pytest.approx(stored["accuracy"].iloc[0], abs=2e-3)


if __name__ == "__main__":
    pd.concat(map(predict, cases())).to_csv(PINNED, index=False, float_format="%.4f")
