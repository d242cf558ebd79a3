"""Time the page and the graph files, beside the restoration itself and networkx's writers.

python benchmarks/page.py EDGES [--model degree_product] [--networkx]
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from netchron import infer
from netchron.output.graphs import GRAPH_FORMATS, write_graph


@contextmanager
def timed(label: str, path: Path | None = None) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    size = f"{path.stat().st_size / 1e6:9.2f} MB" if path else ""
    print(f"{label:20}{wall:7.1f} s{cpu:7.1f} s of CPU{size}", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("edges")
parser.add_argument("--model", default="spread")
parser.add_argument("--networkx", action="store_true", help="it needs about 5 kB an edge")
options = parser.parse_args()

with timed("restore"):
    history = infer(options.edges, model=options.model, progress=False)
    network, restoration = history.network, history.restoration()
    nodes, edges = restoration.nodes.table(), restoration.edges.table()

with tempfile.TemporaryDirectory() as folder:
    with timed("page", path := Path(folder, "page.html")):
        history.report(path)
    for suffix in GRAPH_FORMATS:
        with timed(suffix, path := Path(folder, f"graph{suffix}")):
            write_graph(nodes, edges, network.topology.directed, path)
        if options.networkx:
            import networkx as nx

            with timed(f"{suffix} by networkx", path):
                frame = edges.to_pandas().dropna(axis="columns")
                graph = nx.from_pandas_edgelist(frame, edge_attr=True)
                getattr(nx, f"write_{suffix[1:]}")(graph, path)
        path.unlink()
