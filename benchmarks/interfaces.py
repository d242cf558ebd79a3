"""Time each verb through the command, the library and the workflow, with its peak memory.

The networks are generated, with a fifth of their edges dated. Every figure is a new process.
Usage: python benchmarks/interfaces.py [EDGES ...] [--only PATTERN]
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[1]
LINKS = 10
MAX_EDGES_BY_HAND = 200_000

GENERATE = """
import sys
from netchron.generators import fitness
edges = fitness(int(sys.argv[1]), int(sys.argv[2]), seed=11)
edges.to_csv("all.csv", index=False)
edges[["source", "target"]].to_csv("undated.csv", index=False)
edges["time"] = edges["time"].sample(frac=0.2, random_state=0).astype("Int64")
edges.to_csv("fifth.csv", index=False)
"""
# A session has paid for its imports by the second call, so the library is timed after a first.
IN_SESSION = """
import sys, time, netchron
sys.path.append({folder!r})
from netchron.features.edges import edge_measures
from netchron.features.nodes import node_measures
from netchron.generators import fitness
netchron.restore(fitness(50).assign(time=lambda edges: edges['time'][::2]))
edge_measures(netchron.read_network(fitness(20)).topology)
{setup}
start = time.perf_counter()
{call}
print(time.perf_counter() - start)
"""


def in_session(call, setup=""):
    return ["-c", IN_SESSION.format(call=call, setup=setup, folder=str(ROOT / "benchmarks"))]


def command(line):
    return ["-m", "netchron", *line.split()]


def workflow(target):
    return command(f"workflow {target} --cores all --force")


TOPOLOGY = "topology = netchron.read_network('fifth.csv').topology"
GRAPH = "import by_hand, networkx; graph = networkx.Graph(topology.links.tolist())"
FITS = """
import by_hand, numpy, torch
from netchron.dating.features import Features
from netchron.dating.models import create
from netchron.dating.models.learner import fit_and_estimate
network = netchron.read_network('fifth.csv')
features, dates = Features(network.topology), network.dates
ours = lambda runs: fit_and_estimate(create('gtr'), features, [dates] * runs)
times = numpy.where(dates.dated, dates.steps, numpy.nan)
tensors = [torch.tensor(x) for x in (features.nodes.astype('f'), network.topology.links.T, times)]
netchron.restore(fitness(50), model='gtr'), torch.optim.AdamW([torch.zeros(1)])
"""
CASES = {
    "command: --help": command("--help"),
    "library: read": in_session("netchron.read_network('fifth.csv')"),
    "library: node measures": in_session("node_measures(topology)", TOPOLOGY),
    "by hand: node measures": in_session("by_hand.node_measures(graph)", f"{TOPOLOGY}; {GRAPH}"),
    "library: edge measures": in_session("edge_measures(topology)", TOPOLOGY),
    "library: restore": in_session("netchron.restore('fifth.csv', 'out.csv')"),
    "command: restore": command("restore fifth.csv -o out.csv"),
    "command: restore, report": command("restore fifth.csv -o out.csv --report out.html"),
    "workflow: restore, report": workflow("results/restored/timed.csv"),
    "command: restore, undated": command("restore undated.csv -o out.csv"),
    "library: suggest": in_session("netchron.suggest('fifth.csv')"),
    "command: suggest": command("suggest fifth.csv -o out.csv"),
    "command: evaluate, 1 run": command("evaluate all.csv --runs 1"),
    "command: sample": command("sample fifth.csv -o samples.parquet"),
    "library: growth": in_session("netchron.growth('fifth.csv')"),
    "command: growth": command("growth fifth.csv -o growth"),
    "workflow: growth": workflow("results/growth/timed"),
    "library: predict-links": in_session("netchron.predict_links('fifth.csv')"),
    "command: predict-links": command("predict-links fifth.csv -o out.csv"),
    "workflow: predict-links": workflow("results/links/timed.csv"),
    "library: GTR, 5 fits": in_session("ours(5)", FITS),
    "by hand: GTR, 5 fits": in_session("[by_hand.fit_and_score(*tensors) for _ in range(5)]", FITS),
    "command: restore, GTR": command("restore fifth.csv --model gtr -o out.csv"),
    "by hand: restore, GTR": [str(ROOT / "benchmarks/by_hand.py"), "fifth.csv", "out.csv"],
    "command: train": command("train fifth.csv -o model.safetensors"),
    "command: restore, saved model": command(
        "restore undated.csv --model model.safetensors -o out.csv"
    ),
}


def measure(arguments, folder):
    """Seconds, and the peak GiB of the largest process."""
    with open(folder / "stdout", "w+") as output:  # noqa: PTH123
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *arguments], cwd=folder, stdout=output, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            sys.exit(f"failed: {arguments}")
        output.seek(0)
        if arguments[0] == "-c":
            seconds = float(output.read())
    return seconds, usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)


def main(sizes, only):
    config = yaml.safe_load((ROOT / "config.yaml").read_text())
    config |= {"benchmark": [], "networks": {"timed": {"path": "fifth.csv"}}}
    for edges in sizes:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "config.yaml").write_text(yaml.safe_dump(config))
            generate = [sys.executable, "-c", GENERATE, str(edges // LINKS), str(LINKS)]
            subprocess.run(generate, cwd=folder, check=True)
            for case, arguments in CASES.items():
                is_too_slow = edges > MAX_EDGES_BY_HAND and re.search("by hand|fits", case)
                if re.search(only, case) and not is_too_slow:
                    seconds, memory = measure(arguments, folder)
                    print(f"{edges:>9,}  {case:32}{seconds:7.2f} s{memory:6.2f} GiB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[6_000, 136_000, 2_600_000])
    parser.add_argument("--only", default="", help="a pattern that the cases must match")
    main(**vars(parser.parse_args()))
