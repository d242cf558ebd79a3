import os
from pathlib import Path

import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

from netchron.core.startup import start_quickly
from netchron.generators import barabasi_albert

ROOT = Path(__file__).parents[1]

# Test processes run side by side, and their threads would fight over the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
threadpool_limits(1)  # NumPy has read the variable already
start_quickly(draws=True)
SLOWEST = (
    "test_workflow.py",
    "test_installed.py",
    "test_drosophila.py",
    "test_dgl.py",
    "test_workflow_transfer.py",
)


def pytest_collection_modifyitems(items):
    """The slowest come first, so that no core is left waiting for them at the end."""
    items.sort(key=lambda item: item.path.name not in SLOWEST)


def pytest_runtest_setup(item):
    if item.get_closest_marker("cuda") and not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("needs a CUDA device")


@pytest.fixture
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the real networks in ../shared")
    return folder


@pytest.fixture
def grown():
    """A fully dated network whose order can be learned."""
    return barabasi_albert(150, seed=1)


@pytest.fixture
def partly_dated(grown):
    times = grown["time"].sample(frac=0.3, random_state=0)
    return grown.assign(time=times.astype(pd.Int64Dtype()))


@pytest.fixture
def write(tmp_path):
    def write(content, name="edges.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
