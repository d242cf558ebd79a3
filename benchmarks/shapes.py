"""Time every verb on real networks, whose shapes the generated ones lack.

Usage: python benchmarks/shapes.py FILE [FILE ...] [--only PATTERN]

Each file has source, target and time, or group, member and time. A fifth of its edges or groups
keep their dates. Each figure is a new process of the command.
"""

import argparse
import re
import tempfile
from pathlib import Path

import pandas as pd
from against import ROOT, run

LINES = (
    "restore {} -o out.csv",
    "restore {} -o out.csv --report out.html",
    "suggest {} -o out.csv",
    "evaluate {} --runs 1",
    "growth {} -o growth",
    "sample {} -n 20 -o out.parquet",
    "compare {} node:{} node:{}",
    "predict-links {} -o out.csv",
    "train {} -o model.safetensors",
)


def write_fifth(path, output):
    """Returns the options that read it, and the names of two nodes."""
    rows = pd.read_csv(path).filter(["source", "target", "group", "member", "time"])
    events = rows.get("group", rows.index.to_series())
    dated = events.isin(events.drop_duplicates().sample(frac=0.2, random_state=0))
    rows.assign(time=rows["time"].astype(str).where(dated)).to_csv(output, index=False)
    if "group" in rows:
        linked = rows["member"][rows["group"].duplicated()]
        return "--group group --member member", linked.value_counts().index[:2]
    return "", rows["source"].value_counts().index[:2]


def main(files, only):
    for path in files:
        with tempfile.TemporaryDirectory() as folder:
            options, nodes = write_fifth(path, Path(folder, "fifth.csv"))
            print(path.name)
            for line in filter(re.compile(only).search, LINES):
                arguments = f"{line.format('fifth.csv', *nodes)} {options}".split()
                print(f"  {line:42}{run(ROOT, arguments, folder)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--only", default="", help="a pattern that the commands must match")
    main(**vars(parser.parse_args()))
