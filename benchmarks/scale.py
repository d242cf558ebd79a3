"""Time `netchron restore` on undated networks of the largest sizes and the hardest shapes.

Usage: python benchmarks/scale.py [FILE ...]. It needs 20 GiB. Files, such as FlyWire's, come first.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from interfaces import command, measure

HUBS = "frame(np.arange(10**6) // 10**5, np.arange(10**6) % 250_000 + 10)"
SHAPES = {
    "2.6 million edges": "fitness(260_000, 10, seed=11)",
    "26 million edges": "fitness(2_600_000, 10, seed=11)",
    "2.6 million, with ten hubs": f"pd.concat([fitness(260_000, 6, seed=11), {HUBS}])",
    "a path of a million nodes": "frame(range(10**6), range(1, 10**6 + 1))",
}
GENERATE = """
import numpy as np, pandas as pd
from netchron.generators import fitness
frame = lambda sources, targets: pd.DataFrame({{"source": sources, "target": targets}})
{shape}[["source", "target"]].to_csv("edges.csv", index=False)
"""


def main(files):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for case in [*files, *SHAPES]:
            if case in SHAPES:
                generate = [sys.executable, "-c", GENERATE.format(shape=SHAPES[case])]
                subprocess.run(generate, cwd=folder, check=True)
            edges = "edges.csv" if case in SHAPES else str(Path(case).resolve())
            seconds, memory = measure([*command("restore -o out.parquet"), edges], folder)
            print(f"{case:32}{seconds:7.1f} s{memory:6.2f} GiB", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
