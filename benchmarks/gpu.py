"""Check a GPU against the CPU, and time everything that can use one.

Usage: python benchmarks/gpu.py [LARGE_NETWORK] [--device cuda] [--only PATTERN]

Give the fly's brain as the large network. Without one, 2.6 million edges are generated.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from against import LARGE, MIDDLE, ROOT, SMALL, generated, run

PRETRAINING_STEPS, HISTORIES = 200, 100
CASES = {
    "Spread: restore, 136,000 edges": ("restore", MIDDLE),
    "Spread: restore, the large network": ("restore", None),
    "GTR: restore, 136,000 edges": ("restore --model gtr", MIDDLE),
    "GTR: a saved model, the large network": ("restore --model gtr.safetensors", None),
    "CPNN: restore, 2,000 nodes": ("restore --model cpnn", SMALL),
}


def agreement(paths):
    """The correlation of two restorations' positions."""
    import pandas as pd

    one, other = (
        pd.read_parquet(path).set_index(["source", "target"])["position"] for path in paths
    )
    return one.corr(other)


def time_commands(large, devices, only, folder):
    run(ROOT, ["train", generated(SMALL, folder), "-o", "gtr.safetensors"], folder)
    run(ROOT, ["restore", generated(SMALL, folder), "-o", "out.csv"], folder)  # numba compiles
    for case, (line, recipe) in CASES.items():
        if re.search(only, case):
            verb, *options = line.split()
            edges = large.resolve() if large and not recipe else generated(recipe or LARGE, folder)
            print(case, flush=True)
            outputs = [folder / f"{side}.parquet" for side in range(len(devices))]
            for device, output in zip(devices, outputs, strict=True):
                cost = run(ROOT, [verb, edges, *options, "--device", device, "-o", output], folder)
                print(f"  {device:7}{cost.wall:7.1f} s", flush=True)
            print(f"  the positions correlate by {agreement(outputs):.4f}")


def time_pretraining(devices):
    from netchron.dating.models.spread.training.pretraining import pretrain

    print(f"Spread: {PRETRAINING_STEPS} steps of pretraining")
    for device in devices:
        pretrain([], 5, 0, device)
        start = time.perf_counter()
        pretrain([], PRETRAINING_STEPS, 0, device)
        print(f"  {device:7}{time.perf_counter() - start:7.1f} s", flush=True)


def time_histories(edges, device):
    """They are drawn on the CPU, and not written: the fly's would make 215 million rows."""
    import netchron

    start = time.perf_counter()
    history = netchron.infer(edges, device=device, progress=False)
    restored = time.perf_counter()
    sum(history.sampler().draw_many(HISTORIES, lambda drawn: 1))
    print(f"Spread: {HISTORIES} histories of the large network")
    print(f"  {restored - start:7.1f} s to restore, {time.perf_counter() - restored:.1f} s to draw")


def main(large, device, only):
    # Only these files are loaded, since a GPU node may lack what the other tests import.
    tests = [
        path for path in ROOT.glob("tests/test_*.py") if "mark.cuda" in path.read_text("utf-8")
    ]
    subprocess.run([sys.executable, "-m", "pytest", "-qm", "cuda", *tests], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        time_commands(large, ("cpu", device), only, Path(folder))
        if re.search(only, "histories"):
            time_histories(large or generated(LARGE, Path(folder)), device)
    if re.search(only, "pretraining"):
        time_pretraining(("cpu", device))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("large", nargs="?", type=Path)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--only", default="", help="a pattern that the rows must match")
    main(**vars(parser.parse_args()))
