"""Time the largest and the hardest cases for this checkout and for another, in turns.

Usage: python benchmarks/against.py [OTHER_CHECKOUT] [--only PATTERN] [--fly FILE] [--threads N]

Each figure is a new process of the command. The rows that start with "busy" keep another process
on each core, and compare the default with one thread.
"""

import argparse
import compileall
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
# In a process of its own, since a child's peak memory starts at its parent's.
GENERATE = """
import sys, numpy as np, pandas as pd
from netchron.generators import fitness

random = np.random.default_rng(0)

def shuffled(sources, targets):
    times = random.permutation(len(sources))
    return pd.DataFrame({"source": sources, "target": targets, "time": times})

def complete(nodes):
    return shuffled(*np.triu_indices(nodes, 1)).sample(frac=0.98, random_state=0)

def grid(edges):
    side = round((edges / 2) ** 0.5)
    nodes = np.arange(side * side).reshape(side, side)
    return shuffled(np.append(nodes[:-1], nodes[:, :-1]), np.append(nodes[1:], nodes[:, 1:]))

def components(edges):
    # Each is a ring of five nodes.
    nodes = np.arange(edges).reshape(-1, 5)
    return shuffled(nodes.ravel(), np.roll(nodes, 1, axis=1).ravel())

def dated(edges, share):
    return edges.assign(time=edges["time"].sample(frac=share, random_state=0).astype("Int64"))

eval(sys.argv[1]).to_csv(sys.argv[2], index=False)
"""
RESTORE, LINKS = "restore -o out.parquet", "predict-links -o out.csv"
SMALL = "dated(fitness(2000, 3, seed=11), 0.2)"
MIDDLE = "dated(fitness(13_600, 10, seed=11), 0.2)"
LARGE = "dated(fitness(260_000, 10, seed=11), 0.2)"
CASES = {
    "restore, the undated fly": (RESTORE, None),
    "restore, 136,000 edges": (RESTORE, MIDDLE),
    "restore, 2.6 million edges": (RESTORE, LARGE),
    "restore, nearly complete, undated": (RESTORE, "complete(1500)[['source', 'target']]"),
    "restore, nearly complete, a fifth dated": (RESTORE, "dated(complete(1500), 0.2)"),
    **{
        f"predict-links, {shape}, {edges:,} edges, {words}": (LINKS, f"{shape}({edges}){columns}")
        for shape in ("grid", "components")
        for words, columns in (("dated", ""), ("undated", "[['source', 'target']]"))
        for edges in (20_000, 200_000)
    },
    "busy: restore, 136,000 edges": (RESTORE, MIDDLE),
    "busy: restore, 2,000 nodes": (RESTORE, SMALL),
    "busy: restore, GTR, 2,000 nodes": (f"{RESTORE} --model gtr", SMALL),
    "busy: predict-links, 2,000 nodes": (LINKS, SMALL),
    "busy: growth, 2,000 nodes": ("growth -o growth", SMALL),
}


class Cost(NamedTuple):
    wall: float
    cpu: float
    gib: float

    def __str__(self):
        return f"{self.wall:6.1f} s, {self.cpu:6.1f} s of CPU, {self.gib:4.2f} GiB"


def run(checkout, arguments, folder):
    """The command of that checkout, with none of the caller's settings for threads."""
    settings = {name: value for name, value in os.environ.items() if not name.startswith("OMP_")}
    settings.pop("OPENBLAS_NUM_THREADS", None)
    paths = str(checkout / "src"), settings.get("PYTHONPATH")
    settings["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    command, start = [sys.executable, "-m", "netchron", *map(str, arguments)], time.perf_counter()
    with tempfile.TemporaryFile("w+") as said:
        process = subprocess.Popen(command, cwd=folder, env=settings, stdout=said, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            said.seek(0)
            sys.exit(f"{checkout}: {said.read()}")
    gib = usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, gib)


def generated(recipe, folder):
    path = folder / (re.sub(r"\W+", "_", recipe) + ".csv")
    if not path.exists():
        subprocess.run([sys.executable, "-c", GENERATE, recipe, path], check=True)
    return path


@contextmanager
def busy_cores():
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            spinning = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: 0"]))
            stack.callback(spinning.kill)
        yield


def main(other, only, fly, threads, folder):
    checkouts, warmed = {"this": ROOT} | ({"other": other.resolve()} if other else {}), set()
    folder.mkdir(parents=True, exist_ok=True)
    for checkout in checkouts.values():  # or one might compile its modules at every start
        compileall.compile_dir(checkout / "src", quiet=1)
    for case, (line, recipe) in CASES.items():
        if not re.search(only, case) or not (recipe or fly):
            continue
        verb, *options = line.split()
        if line not in warmed:  # so that numba has compiled
            warmed.add(line)
            for checkout in checkouts.values():
                run(checkout, [verb, generated(SMALL, folder), *options], folder)
        arguments = [verb, generated(recipe, folder) if recipe else fly.resolve(), *options]
        print(case, flush=True)
        if case.startswith("busy"):
            for name, checkout in checkouts.items():
                with busy_cores():
                    ours = run(checkout, arguments, folder)
                    one = run(checkout, [*arguments, "--threads", 1], folder)
                print(f"  {name:6}{ours}: {ours.cpu / one.cpu:.2f} times the CPU of one thread")
            continue
        arguments += ["--threads", threads] if threads else []
        costs = {name: run(checkout, arguments, folder) for name, checkout in checkouts.items()}
        for name, cost in costs.items():
            print(f"  {name:6}{cost}", flush=True)
        if other:
            wall, cpu, _ = (theirs / ours for ours, theirs in zip(*costs.values(), strict=True))
            print(f"  {wall:.2f} times as fast, and {cpu:.2f} by CPU time", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "other", nargs="?", type=Path, help="a checkout of the code to compare with"
    )
    parser.add_argument("--only", default="", help="a pattern that the rows must match")
    parser.add_argument("--fly", type=Path, help="FlyWire's connections; without, no such row")
    parser.add_argument("--threads", type=int, help="(default: all cores)")
    parser.add_argument("--folder", type=Path, help="keeps the generated networks between calls")
    with tempfile.TemporaryDirectory() as scratch:
        settings = vars(parser.parse_args())
        main(**settings | {"folder": (settings["folder"] or Path(scratch)).resolve()})
