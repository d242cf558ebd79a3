"""Tell in which order a network's edges formed, from its structure and the dates that are known."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from netchron.core.compiled import provide_cache
from netchron.core.errors import InputError
from netchron.core.version import VERSION
from netchron.verbs import VERBS

if TYPE_CHECKING:
    from netchron.history.history import History
    from netchron.verbs.compare import compare
    from netchron.verbs.evaluate import evaluate
    from netchron.verbs.growth import growth
    from netchron.verbs.infer import infer
    from netchron.verbs.load import load
    from netchron.verbs.predict_links import predict_links
    from netchron.verbs.read_network import read_network
    from netchron.verbs.restore import restore
    from netchron.verbs.sample import sample
    from netchron.verbs.suggest import suggest
    from netchron.verbs.train import train

__version__ = VERSION
__all__ = [
    "History",
    "InputError",
    "compare",
    "evaluate",
    "growth",
    "infer",
    "load",
    "predict_links",
    "read_network",
    "restore",
    "sample",
    "suggest",
    "train",
]

# Loaded on first use, so that `netchron --help` and a training job import only what they need.
_HOMES = {"History": "history.history"} | {
    name: f"verbs.{name}" for name in (*VERBS, "infer", "load", "read_network")
}

provide_cache()  # before any module can hand a function to numba
# torch's idle threads are to sleep, since on a busy machine one that spins takes the core from the
# thread that it waits for. torch reads this when it is loaded.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
