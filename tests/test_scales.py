"""Ages and named stages: in, out, and back in again."""

import numpy as np
import pandas as pd
import pytest

import netchron
from netchron import InputError
from netchron.cli import main
from netchron.generators import barabasi_albert

STAGES = ["egg", "stage 10", "after L1", "adult"]  # in no order that their names could tell


@pytest.fixture(scope="module")
def grown():
    """Each edge formed with its source, whose number is its time."""
    return barabasi_albert(40, seed=1)


def some(values, every):
    return pd.Series(values).astype(object).where(np.arange(len(values)) % every == 0)


def test_ages_give_the_mirror_image_of_times(grown):
    times, births = some(grown["time"], 9), {0: 0, 9: 9, 18: "15..18", 30: "<=30", 39: ">35"}
    ages = {0: 100, 9: 91, 18: "85..82", 30: ">=70", 39: "after 65"}
    ends = some(grown["time"] + 3, 11)
    forwards = netchron.infer(grown.assign(time=times, end=ends), end="end", node_times=births)
    backwards = netchron.infer(
        grown.assign(time=100 - times, end=100 - ends), end="end", node_times=ages, ages=True
    )
    for table in ("edges", "nodes"):
        one, other = getattr(forwards, table), getattr(backwards, table)
        assert one.iloc[:, 0].equals(other.iloc[:, 0])
        assert np.allclose(100 - one["time"], other["time"], atol=1, equal_nan=True)
        assert np.allclose(100 - one["time_low"], other["time_high"], atol=1, equal_nan=True)
    assert np.allclose(100 - forwards.edges["end_low"], backwards.edges["end_high"], equal_nan=True)
    assert set(backwards.nodes["bound"].dropna()) == {">=82..<=85", ">=70", "<65"}
    pd.testing.assert_frame_equal(forwards.at(20), backwards.at(80))
    assert backwards.plot().axes[0].xaxis_inverted()


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
@pytest.mark.parametrize("scale", ["ages", "stages"])
def test_results_read_back_with_no_option(grown, tmp_path, scale, suffix):
    names = np.array(STAGES if scale == "stages" else [900, 450.5, 30, 0], dtype=object)
    flags = ["--ages"] if scale == "ages" else ["--stages", ",".join(STAGES)]
    times = some(names[grown["time"] // 10], 5)
    times[3] = f"{names[0]}..{names[1]}"
    grown.assign(time=times).to_csv(edges := tmp_path / "edges.csv", index=False)
    births = pd.DataFrame({"gene": range(40), "age": some(names[np.arange(40) // 10], 6)})
    births.to_csv(nodes := tmp_path / "nodes.csv", index=False)
    outputs = [str(tmp_path / f"{name}{suffix}") for name in ("restored", "born")]
    arguments = ["-o", outputs[0], "--nodes-out", outputs[1], "--node-times", str(nodes)]
    assert not main(["restore", str(edges), *arguments, *flags])

    options = {"ages": True} if scale == "ages" else {"stages": STAGES}
    first = netchron.read_network(edges, node_times=nodes, **options)
    again = netchron.read_network(outputs[0], node_times=outputs[1])
    assert again.has_ages == (scale == "ages")
    assert again.dates.times == first.dates.times
    assert (again.dates.slots == first.dates.slots).all()
    assert (again.dates.births == first.dates.births).all()


def test_bounds_among_stages_and_a_saved_history(grown, tmp_path):
    births = {0: "egg", 5: "<stage 10", 15: "egg..after L1", 25: ">stage 10", 39: "adult"}
    history = netchron.infer(grown[["source", "target"]], node_times=births, stages=STAGES)
    history.save(tmp_path / "saved.netchron")
    nodes = netchron.load(tmp_path / "saved.netchron").nodes.set_index("node")
    assert nodes["time"].map(STAGES.index).is_monotonic_increasing
    assert nodes["time"][5] == "egg" and nodes["time"][25] in STAGES[2:]
    assert history.edges["time"].isin(STAGES).all()


@pytest.mark.parametrize(
    ("time", "options", "message"),
    [
        ("pupa", {"stages": "egg,adult"}, "row 1: there is no stage 'pupa'; use egg, adult"),
        ("adult..egg", {"stages": "egg,adult"}, "no stage lies in"),
        ("egg", {"stages": "egg,adult,egg"}, "each of the --stages once"),
        ("egg", {"stages": "egg adult"}, "each of the --stages once"),
        ("5", {"stages": "5,6", "ages": True}, "only one of"),
        ("2020-01-31", {"ages": True}, "are dates, and no ages"),
    ],
)
def test_a_wrong_scale_names_its_cause(time, options, message):
    with pytest.raises(InputError, match=message):
        netchron.read_network(
            pd.DataFrame({"source": [1], "target": [2], "time": [time]}), **options
        )


def test_years_that_are_typed_into_a_result_are_not_taken_for_ages(grown):
    result = netchron.restore(grown[["source", "target"]], model="random")
    result.loc[:1, "time"], result.loc[:1, "dated"] = [2001, 1999], True
    assert netchron.read_network(result).dates.times.to_pylist() == [1999, 2001]
