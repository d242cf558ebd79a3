"""Time reading and writing each format, beside what a user would call instead.

    python benchmarks/formats.py [NODES]

Each reading goes from the file to a network or a networkx graph.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import networkx as nx
import pandas as pd
import pyarrow as pa

from netchron import read_network
from netchron.generators import barabasi_albert
from netchron.output.tables import write_table


def seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def graph_from(read):
    return lambda path: nx.from_pandas_edgelist(read(path), edge_attr=True)


edges = barabasi_albert(int(sys.argv[1]) if sys.argv[1:] else 33_336)
edges = edges.astype({"source": "str", "target": "str"})
graph = nx.from_pandas_edgelist(edges, edge_attr=True)
FORMATS = {
    "csv": (edges.to_csv, graph_from(pd.read_csv)),
    "xlsx": (edges.to_excel, graph_from(partial(pd.read_excel, engine="openpyxl"))),
    "graphml": (lambda path: nx.write_graphml(graph, path), nx.read_graphml),
    "gexf": (lambda path: nx.write_gexf(graph, path), nx.read_gexf),
}
read_network(edges.head())  # its modules load on first use, and neither side counts imports
print(f"CPU seconds for {len(edges):,} edges\ntask\tnetchron\tpandas or networkx")
with tempfile.TemporaryDirectory() as folder:
    for suffix, (write, read) in FORMATS.items():
        write(path := Path(folder, f"edges.{suffix}"))
        print(f"read {suffix}\t{seconds(read_network, path):.2f}\t{seconds(read, path):.2f}")
    path = Path(folder, "out.xlsx")
    ours = seconds(write_table, pa.Table.from_pandas(edges), path)
    print(f"write xlsx\t{ours:.2f}\t{seconds(lambda: edges.to_excel(path, index=False)):.2f}")
