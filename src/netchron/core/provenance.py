"""What made a result: the backend, the engine, the device, the seed and the libraries' versions."""

import platform
import sys
from typing import Any

from netchron.core.version import VERSION

LIBRARIES = (
    *("igraph", "matplotlib", "numba", "numpy", "pandas", "pyarrow", "safetensors", "scipy"),
    *("sklearn", "torch"),
)
LOG_PREFIX = "Finished: "
"""Starts the last line of a successful job's log, which has its provenance as JSON."""
_recorded: dict[str, Any] = {}
"""Only a job of the workflow records anything, and it has the process to itself."""


def record_provenance(**facts: Any) -> None:
    """Add `facts` to the provenance of all that this process writes from now on."""
    _recorded.update(facts)


def get_provenance() -> dict[str, Any]:
    """Return the recorded facts, with the `versions` of the libraries that have been loaded."""
    loaded = {name: module.__version__ for name in LIBRARIES if (module := sys.modules.get(name))}
    versions = {"python": platform.python_version(), "netchron": VERSION, **loaded}
    backend = {"backend": "torch" if "torch" in loaded else "numpy"} if _recorded else {}
    return backend | _recorded | {"versions": versions}
