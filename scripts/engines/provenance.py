"""The provenance of a job in another environment, where netchron cannot be imported."""

import json
import platform
from importlib.metadata import distributions

LIBRARIES = {"dgl", "gensim", "karateclub", "networkx", "node2vec", "numpy", "pyarrow", "torch"}


def get_provenance(backend, engine, seed):
    found = {each.name: each.version for each in distributions() if each.name in LIBRARIES}
    versions = {"python": platform.python_version(), **dict(sorted(found.items()))}
    facts = {"backend": backend, "engine": engine, "device": "cpu", "seed": seed}
    return {**facts, "versions": versions}


def log_provenance(event, provenance):
    """Print a line as `netchron.workflow.job` does. `event` is "Started" or "Finished"."""
    print(f"{event}: {json.dumps(provenance)}", flush=True)
