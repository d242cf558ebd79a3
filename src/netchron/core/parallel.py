"""Share work out over the cores. NumPy and our numba kernels let other threads run meanwhile."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

ROWS_PER_BLOCK = 4096
"""The tables of a block stay in a core's cache."""
_threads: ContextVar[int | None] = ContextVar("threads", default=None)


def thread_count() -> int:
    """The cores that we may use. Snakemake and batch systems give OMP_NUM_THREADS."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    given = os.environ.get("OMP_NUM_THREADS", "")
    wanted = _threads.get() or (int(given) if given.isdecimal() else 0)
    return min(wanted or cores or 1, cores or 1)


@contextmanager
def limit_threads(threads: int) -> Iterator[None]:
    token = _threads.set(threads)
    try:
        yield
    finally:
        _threads.reset(token)


def one_blas_thread() -> AbstractContextManager[object]:
    """BLAS's own threads spin while they wait for each other, which a busy machine makes long."""
    return _libraries("scipy.linalg" in sys.modules).limit(limits=1, user_api="blas")


def in_threads[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item], most: int | None = None
) -> Iterator[Result]:
    """`map`, with at `most` this many items side by side. They share the cores between them."""
    threads = thread_count()
    workers = min(threads, len(items), threads if most is None else most)
    if workers <= 1:
        yield from map(function, items)
        return
    with (
        one_blas_thread(),
        ThreadPoolExecutor(workers, "netchron", _threads.set, (threads // workers,)) as pool,
    ):
        yield from pool.map(function, items)


def for_blocks[Result](
    function: Callable[[slice], Result], count: int, block: int = ROWS_PER_BLOCK
) -> list[Result]:
    blocks = [slice(start, min(start + block, count)) for start in range(0, count, block)]
    return list(in_threads(function, blocks))


def by_rows(
    function: Callable[[slice], np.ndarray],
    count: int,
    out: np.ndarray | None = None,
    block: int = ROWS_PER_BLOCK,
) -> np.ndarray:
    """`function` of `count` rows, a block at a time, so that no step holds them all.

    >>> by_rows(lambda rows: np.arange(5)[rows] ** 2, 5, block=2)
    array([ 0,  1,  4,  9, 16])
    """
    if count <= block:
        return function(slice(0, count))
    if out is None:
        first = function(slice(0, 1))
        out = np.empty((count, *first.shape[1:]), first.dtype)
    for_blocks(lambda rows: out.__setitem__(rows, function(rows)), count, block)
    return out


@cache
def _libraries(has_scipy: bool) -> Any:
    """Finding them takes longer than a small job. SciPy brings a BLAS of its own."""
    return ThreadpoolController()
