"""Serve GTR on DGL to another process. Run it by its path, with the Python that has DGL.

The first message on standard output describes the environment. Each further one is the result of
a request on standard input. Any failure ends the process with a traceback on standard error.
"""

import gc
import os
import platform
import sys
from pathlib import Path
from types import ModuleType


def serve_requests() -> None:
    # The libraries print to standard output, which would corrupt the messages.
    responses = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # An empty parent package, since netchron/__init__.py needs a newer Python.
    sys.modules["netchron"] = ModuleType("netchron")
    sys.modules["netchron"].__path__ = [str(Path(__file__).parents[1])]
    os.environ["DGLBACKEND"] = "pytorch"  # otherwise DGL writes a file in the user's home
    gc.disable()  # the imports make many lasting objects, which the collector would scan in vain

    import dgl
    import numpy as np
    import torch

    from netchron.portable.gtr import call_function
    from netchron.portable.messages import read_message, write_message

    gc.freeze()
    gc.enable()
    versions = {library.__name__: library.__version__ for library in (dgl, torch, np)}
    modules = [each for name, each in sys.modules.items() if name.startswith("netchron.")]
    environment = {
        "versions": {"python": platform.python_version(), **versions},
        "files": [__file__, *(module.__file__ for module in modules)],
    }
    write_message(responses, environment)
    while True:
        try:
            request = read_message(sys.stdin.buffer)
        except EOFError:
            return
        write_message(responses, call_function("dgl", **request))


if __name__ == "__main__":
    serve_requests()
