"""Cut the overheads of a process that is ours alone: the command, or a job of the workflow.

On a small network, imports take several times as long as the work. The library leaves its
caller's interpreter as it is, and does not call this.
"""

import atexit
import ctypes
import gc
import os
import sys

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
"""Settings of glibc's `mallopt`."""


def start_quickly(draws: bool = False, frames: bool = True) -> None:
    # Importing torch makes a great many lasting objects, which the collector would scan many times
    # over, and once more at exit.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # The verbs keep BLAS to one thread, so it need not start any more.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if not draws:
        # igraph imports matplotlib if it can. None makes that import fail at once.
        sys.modules.setdefault("matplotlib", None)  # type: ignore[arg-type]
    if not frames:
        sys.meta_path.insert(0, _WithoutPandas())
    if sys.platform == "linux":
        # Each step of training frees tables that the next asks for again. Handed back to the
        # system in between, they would have to be mapped and cleared anew.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**25)
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 2**28)


class _WithoutPandas:
    """Arrow imports pandas if it can, and would take a None in `sys.modules` for the module."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("this job runs without pandas", name=name)
