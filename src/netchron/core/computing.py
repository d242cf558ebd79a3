"""How a call may use the machine."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import threadpool_limits

from netchron.core.errors import InputError
from netchron.core.parallel import limit_threads, one_blas_thread, thread_count
from netchron.core.progress import show_progress

_is_forked = False


@contextmanager
def computing(seed: int, threads: int | None, progress: bool) -> Iterator[None]:
    """Apply the settings that all verbs share, and leave the caller's libraries as they were."""
    if seed < 0:
        raise InputError(f"--seed {seed} is negative; give 0 or more")
    if threads is not None and threads < 1:
        raise InputError(f"--threads {threads} is too few; give 1 or more")
    with show_progress(progress), one_blas_thread(), ExitStack() as undo:
        undo.callback(_guard_forks)
        if threads is not None:
            undo.enter_context(limit_threads(threads))
            if torch := sys.modules.get("torch"):  # a model that needs it has loaded it by now
                undo.callback(torch.set_num_threads, torch.get_num_threads())
                torch.set_num_threads(1 if _is_forked else thread_count())
        yield


def _guard_forks() -> None:
    if "torch" in sys.modules and hasattr(os, "register_at_fork"):
        _register_fork_hook()


@cache
def _register_fork_hook() -> None:
    os.register_at_fork(after_in_child=_keep_to_one_thread)


def _keep_to_one_thread() -> None:
    """A fork has none of its parent's OpenMP threads, and torch would wait for them."""
    global _is_forked
    _is_forked = True
    sys.modules["torch"].set_num_threads(1)
    threadpool_limits(1, user_api="openmp")
