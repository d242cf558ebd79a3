"""What the engines share. They run beside old versions of NumPy, where netchron cannot."""

import json
import sys

import networkx as nx
import pyarrow as pa
import pyarrow.parquet as pq
from provenance import get_provenance, log_provenance


def serve(engine, embed):
    """Call `embed(graph, method, settings, seed)` as the command line says, and store its rows."""
    topology, output, method, settings, seed = sys.argv[1:]
    provenance = get_provenance("numpy", engine, int(seed))
    log_provenance("Started", provenance)
    edges = pq.read_table(topology)
    graph = nx.Graph(zip(edges["source"].to_pylist(), edges["target"].to_pylist(), strict=True))
    vectors = embed(graph, method, {"p": 1, "q": 1, **json.loads(settings)}, int(seed) % 2**32)
    columns = {str(axis): values for axis, values in enumerate(vectors.T)}
    file_format = json.loads(edges.schema.metadata[b"netchron"])["format"]
    metadata = {"netchron": json.dumps({"format": file_format, **provenance})}
    pq.write_table(pa.table(columns, metadata=metadata), output)
    log_provenance("Finished", {**provenance, "inputs": [topology], "outputs": [output]})
